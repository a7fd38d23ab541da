"""The Markdown inside a cell: code, maths, emphasis and line breaks.

This much is enough to mark an answer and print it. `rendering.py` lays a cell out, with a slower import.
"""

import re
from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

GAP = "_____"

# As in Pandoc, `$5 or $6` is money: a formula hugs its dollars, and no digit follows it.
MATHS = r"\$\$.+?\$\$|(?<![A-Za-z0-9$\\])\$(?![\s$])[^$\n]+?(?<![\s\\])\$(?!\d)"
FORMULA = rf"{MATHS}|\\\(.{{1,500}}?\\\)"
SHIELDED = r"(?P<dollars>\${1,2})`(?P<shielded>[^`]+)`(?P=dollars)"  # GitHub's form of a formula
# Narrower than CommonMark's, so that `2*3*4` and `__init__` are text.
EMPHASIS = (
    r"\*\*(?P<strong>[^\s*][^\n]{0,500}?)(?<!\s)\*\*(?![\d*])"
    r"|(?<![\w*])(?P<sign>[*_])(?P<stress>[^\s*_][^*_\n]*?)(?<!\s)(?P=sign)(?![\w*])"
)
_VERBATIM = (
    rf"{SHIELDED}"
    r"|(?<!`)(?P<ticks>`+)(?!`)(?P<code>.+?)(?<!`)(?P=ticks)(?!`)"
    rf"|(?P<maths>{FORMULA})"
    r"|\\(?P<escaped>[!-/:-@\[-`{-~])"
)
# Saying first which signs a match can begin with makes these several times faster.
_CELL = re.compile(rf"(?=[$`\\<])(?:{_VERBATIM}|(?P<line_break>(?i:<br ?/?>)))")
_SPAN = re.compile(
    rf"(?=[$`\\*_\[&])(?:{_VERBATIM}|{EMPHASIS}"
    r"|(?<![\w!\]])\[(?P<label>[^\[\]\n]+)\]\([^()\s]+\)"
    r"|(?P<entity>&#?\w+;))"
)
_OPENER = re.compile(r"[$`\\*_\[&]")  # every match of _SPAN begins with one
_MARKDOWN_WOULD_CHANGE = re.compile(r"\\[!-/:-@\[-`{-~]|\*|<[A-Za-z/]|(?<![A-Za-z0-9])_|&#?\w+;|\]\(")
_PICTURE = rf"{_VERBATIM}|!\[[^\[\]\n]*\]\((?P<picture>[^()\s]+)\)"  # compiled only if there is one
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


class Span(NamedTuple):
    kind: Literal["text", "strong", "stress", "code", "maths"]
    text: str


def spans(markdown: str) -> Iterator[Span]:
    """The text that a reader sees, in runs of one kind. Maths keeps its dollars."""
    position = 0
    for found in _SPAN.finditer(markdown) if _OPENER.search(markdown) else ():
        yield Span("text", markdown[position : found.start()])
        position = found.end()
        if code := found["code"]:
            padded = code[0] == code[-1] == " " and code.strip()
            yield Span("code", code[1:-1] if padded else code)
        elif found["maths"] or found["shielded"]:
            yield Span("maths", _unshield(found))
        elif inner := found["strong"] or found["stress"]:
            for span in spans(inner):
                if span.kind == "text":
                    span = Span("strong" if found["strong"] else "stress", span.text)
                yield span
        elif found["label"]:
            yield from spans(found["label"])
        elif found["escaped"]:
            yield Span("text", found["escaped"])
        else:
            from html import unescape  # its table of names is slow to load, and seldom needed

            yield Span("text", unescape(found["entity"]))
    yield Span("text", markdown[position:])


def plain(markdown: str) -> str:
    """The text that a reader sees, with no Markdown."""
    if not _OPENER.search(markdown):
        return markdown
    return "".join(span.text for span in spans(markdown))


def pictures(markdown: str) -> list[str]:
    """The path or address of each picture that the Markdown shows."""
    if "![" not in markdown:
        return []
    return [found["picture"] for found in re.finditer(_PICTURE, markdown) if found["picture"]]


def without_pictures(markdown: str) -> str:
    """The Markdown with `[picture]` in place of each picture."""
    return with_pictures_as(markdown, lambda *_: "[picture]")


def with_pictures_as(markdown: str, instead: Callable[[str, str], str]) -> str:
    """The Markdown with each picture replaced by what is made of its description and its path."""

    def replaced(found: re.Match[str]) -> str:
        return instead(found[0][2:].partition("]")[0], found["picture"]) if found["picture"] else found[0]

    return re.sub(_PICTURE, replaced, markdown) if "![" in markdown else markdown


def in_brief(markdown: str) -> str:
    """Plain text on one line."""
    return " ".join(plain(without_pictures(markdown)).split())


def printable(text: str) -> str:
    """The text without the control characters that would steer a terminal or damage a file."""
    if text.isprintable():
        return text
    return _CONTROL.sub("\ufffd", text.replace("\r\n", "\n").replace("\r", "\n"))


def escape(text: str) -> str:
    """Markdown that shows exactly this text, with no backslash unless one is needed."""
    if _OPENER.search(text) and _would_be_markup(text):
        text = re.sub(r"[\\`*$&\[]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", text)
    return re.sub(r"<(?=[A-Za-z/!])", r"\\<", text) if "<" in text else text


def _would_be_markup(text: str) -> bool:
    return plain(text) != text or "`" in text or bool(re.search(rf"{MATHS}|\S\*.*\*|__\w+__", text))


def code_lines(code: str) -> str:
    """Code as one code span a line, with its spaces kept."""
    return "\n".join(_code_span(line) if line.strip() else "" for line in code.split("\n"))


def _code_span(code: str) -> str:
    ticks = "`" * (1 + max(map(len, re.findall("`+", code)), default=0))
    pad = " " if "`" in (code[0], code[-1]) or code[0] == code[-1] == " " else ""
    return f"{ticks}{pad}{code}{pad}{ticks}"


def to_cell(markdown: str) -> str:
    """Markdown as it is written between two pipes."""
    text = printable(markdown).strip()
    shielded = _CELL.sub(_shield, text) if "$" in text else text
    return shielded.replace("|", "\\|").replace("\n", "<br>")


def from_cell(cell: str) -> str:
    """The Markdown that a cell holds, with its pipes and line breaks restored."""
    cell = cell.replace("\\|", "|")
    if "<" not in cell and "$`" not in cell:
        return cell
    return _CELL.sub(lambda found: "\n" if found["line_break"] else _unshield(found), cell)


def _shield(found: re.Match[str]) -> str:
    """GitHub's form for maths that Markdown must leave alone, used only where it would not."""
    maths = found["maths"] or ""
    if not maths.startswith("$") or "`" in maths or not _MARKDOWN_WOULD_CHANGE.search(maths):
        return found[0]
    dollars = "$$" if maths.startswith("$$") else "$"
    return f"{dollars}`{maths[len(dollars) : -len(dollars)]}`{dollars}"


def _unshield(found: re.Match[str]) -> str:
    return f"{found['dollars']}{found['shielded']}{found['dollars']}" if found["shielded"] else found[0]


def as_prose(text: str) -> str:
    """Markdown for a model's or the course's plain text, in which a formula is still a formula."""
    parts = re.split(f"({FORMULA})", text)
    return "".join(part if n % 2 else escape(part) for n, part in enumerate(parts))
