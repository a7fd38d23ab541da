"""A cell's Markdown as nodes.

markdown-it finds the lists, tables and fences. Within a line the tracker's own reader is used, so that what
the page shows is the very text that code marks against.
"""

import re
from collections.abc import Iterator
from itertools import groupby
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from weakspot.dashboard.maths import maths
from weakspot.dashboard.nodes import Element, Node
from weakspot.decks.pictures import LINK
from weakspot.trackers.markup import GAP, MATHS, Span, spans

# No quotes and no headings: in a cell, `>>>` is a prompt and `#` is a comment.
_BLOCKS = MarkdownIt("zero").enable(["list", "table", "fence"])
_FENCE = re.compile(r"\s*(?:```[^`]*|~~~.*)")
_BARE_MARKER = re.compile(r"^(\s*\d*)([-+*.)])\s*$")
_RULE = re.compile(r"[\s:-]*\|[\s|:-]*")
_PIPE = re.compile(rf"(?P<verbatim>`[^`]*`|{MATHS})|\\\||(?P<between> \|(?= |$))")
_MATHS_OVER_LINES = re.compile(r"^\$\$[^$]+\$\$$", re.M)
_ALIGNMENTS = {"text-align:right": "right", "text-align:center": "centre"}


def rich(markdown: str) -> list[Node]:
    """Blocks, each with its own direction of writing."""
    if "\n" in markdown:
        one_line_each = _MATHS_OVER_LINES.sub(lambda found: found[0].replace("\n", " "), markdown)
        tokens = _BLOCKS.parse("\n".join(_as_gfm(one_line_each.split("\n"))))
        if all(token.level < _BLOCKS.options["maxNesting"] - 1 for token in tokens):  # or it has dropped text
            return [node for block in SyntaxTreeNode(tokens).children for node in _block(block)]
    return [Element("p", {"dir": "auto"}, _lines(markdown))] if markdown.strip() else []


def inline(markdown: str) -> list[Node]:
    """For a list's row or a sentence, where nothing may stand on a line of its own."""
    nodes: list[Node] = []
    position = 0
    for found in (found for found in LINK.finditer(markdown) if found["target"]):
        nodes += [*_spans(markdown[position : found.start()]), _picture(found["alt"], found["target"])]
        position = found.end()
    return [*nodes, *_spans(markdown[position:])]


def code_block(code: str) -> Element:
    return Element("pre", {"dir": "ltr"}, [code])


def _as_gfm(lines: list[str]) -> Iterator[str]:
    """A tracker keeps code as a span a line, and a table without the rule under its first row."""
    for kind, group in groupby(zip(_kinds(lines), lines, strict=True), key=lambda pair: pair[0]):
        run = [line for _, line in group]
        if kind == "code":
            fence = "~" * (3 + max(line.count("~") for line in run))
            yield from (fence, *(_only_code(line) or "" for line in run), fence)
        elif isinstance(kind, int) and len(run) > 1:
            first, *rest = (_PIPE.sub(_within_a_cell, line) for line in run)
            yield from ("", f"| {first} |", "|---" * (kind + 1) + "|", *(f"| {row} |" for row in rest), "")
        else:
            yield from run if kind == "fenced" else (_BARE_MARKER.sub(r"\1\\\2", line) for line in run)


def _kinds(lines: list[str]) -> list[str | int]:
    """A number is how many pipes stand between a row's cells."""
    kinds: list[str | int] = []
    is_fenced, has_rule = False, any("-" in line and _RULE.fullmatch(line) for line in lines)
    for line in lines:
        is_fence = bool(_FENCE.fullmatch(line))
        is_fenced ^= is_fence
        pipes = 0 if has_rule else sum(bool(found["between"]) for found in _PIPE.finditer(line))
        kinds.append("fenced" if is_fenced or is_fence else "code" if _only_code(line) else pipes or "text")
    for at, line in enumerate(lines):
        if at and not line.strip() and kinds[at - 1] == "code":
            following = next((kinds[n] for n in range(at, len(lines)) if lines[n].strip()), "")
            kinds[at] = "code" if following == "code" else kinds[at]
    return kinds


def _only_code(line: str) -> str | None:
    found = [span for span in spans(line) if span.text] if line.startswith("`") else []
    return found[0].text if len(found) == 1 and found[0].kind == "code" else None


def _within_a_cell(found: re.Match[str]) -> str:
    return found[0].replace("|", "\\|") if found["verbatim"] else found[0]


def _block(node: SyntaxTreeNode) -> list[Node]:
    if node.type == "inline":
        return _lines(node.content)
    if node.type == "fence":
        return [code_block(node.content.rstrip("\n"))]
    children = [made for child in node.children for made in _block(child)]
    if node.hidden:  # the paragraph of a tight list's item
        return children
    attributes = {"dir": "auto"} if node.level == 0 else {}
    if "start" in node.attrs:
        attributes["start"] = str(node.attrs["start"])
    if alignment := _ALIGNMENTS.get(str(node.attrs.get("style"))):
        attributes["class"] = alignment
    return [Element(node.tag, attributes, children)]


def _lines(markdown: str) -> list[Node]:
    """Notes write `$$` for inline maths too, so only a formula with a line to itself is displayed."""
    nodes: list[Node] = []
    needs_break = False
    for line in (line.strip() for line in markdown.split("\n")):
        if shown := re.fullmatch(r"\$\$([^$`]+)\$\$([.,]?)", line):
            nodes.append(maths(shown[1] + shown[2], is_block=True))
        else:
            nodes += [*[Element("br", {}, [])] * needs_break, *inline(line)]
        needs_break = not shown
    return nodes


def _spans(markdown: str) -> Iterator[Node]:
    for span in (span for span in spans(markdown) if span.text):
        if span.kind == "maths":
            yield maths(_latex(span))
        elif span.kind == "code":
            yield Element("code", {"dir": "ltr"}, [span.text])
        elif span.kind == "text":
            yield from _with_gaps(span.text)
        else:
            yield Element("strong" if span.kind == "strong" else "em", {}, [*_with_gaps(span.text)])


def _latex(span: Span) -> str:
    return span.text[2:-2] if span.text.startswith(("$$", "\\(")) else span.text[1:-1]


def _with_gaps(text: str) -> Iterator[Node]:
    for number, part in enumerate(text.split(GAP)):
        yield from [Element("span", {"class": "gap", "role": "img", "aria-label": "gap"}, [])] * bool(number)
        yield from [part] * bool(part)


def _picture(description: str, target: str) -> Node:
    if re.match(r"[A-Za-z][\w+.-]*:|//", target):
        return Element("span", {"class": "absent"}, [f"A picture at {target[:80]}, which is not loaded"])
    return Element("img", {"alt": description or "A picture", "data-picture": unquote(target)}, [])
