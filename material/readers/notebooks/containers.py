"""Quarto's divs and code chunks, and MyST's directives, as plain Markdown."""

import re
from collections.abc import Callable, Sequence
from itertools import groupby, takewhile

from weakspot.material.readers.notebooks.draft import Draft, DraftLine, StatedRange
from weakspot.material.readers.notebooks.spans import COMPUTED, is_unseen, plain_spans
from weakspot.material.readers.statements import is_stated
from weakspot.trackers.fences import FENCE

_COLONS = re.compile(r"(?P<margin>[ \t]*)(?P<signs>:{3,})")
_DIRECTIVE = re.compile(r"\{(?P<name>=?[A-Za-z][\w:-]*)(?P<options>[ ,].*)?\}(?P<argument>.*)")
_OPTION = re.compile(r"\s*(?::([\w-]+):|(?:#|//|%%|--)\| *([\w.-]*):?)(.*)")
_ATTRIBUTE = re.compile(r"""([\w.-]+) *= *(?:"([^"]*)"|'([^']*)'|([^\s,}]+))""")
_HEADING = re.compile(r"(#{1,6}) +(.*?)(?:\{((?:[#.-]|[\w-]+=)[^{}]*)\})? *$")
_TABLE_RULE = re.compile(r"\s*(?:\+[-=:]+(?:\+[-=:]+)*\+|-{3,}(?: +-{3,})+)\s*")
_LAYOUT_LINE = re.compile(r"\. \. \.|\([\w:.-]+\)=|\+\+\+.*")

_KINDS = {"thm": "theorem", "lem": "lemma", "cor": "corollary", "prp": "proposition", "cnj": "conjecture"}
_KINDS |= {"def": "definition", "exr": "exercise", "sol": "solution", "exm": "example", "rem": "remark"}
_ROLES = {
    "solution": r"(?:(?:click (?:here )?(?:for|to \w+)|show) (?:the )?)?(?:solution|answer)s?(?: [\d.]+)?\W*",
    "exercise": r"(?:exercise|problem|question|challenge|your turn)s?(?: [\d.]+)?\W*",
}
_BOXES = re.compile(
    r"callout.*|admonition|attention|caution|danger|error|hint|important|notes?|seealso|tip|warning|dropdown|toggle"
    r"|margin|sidebar|topic|card|epigraph|example|remark|proof|block2?|(?:panel-)?tab-?(?:set|item)"
)
_WRAPPERS = re.compile(r"glossary|div|grid.*|container|only|table|asis|markdown|=html")
_NOT_READ = {
    "pictures": "figure|image|figure-md",
    "diagrams": "mermaid|dot|tikz|graphviz",
    "videos and embedded pages": "youtube|video|iframe|embed",
    "tables": "list-table|csv-table",
    "included files": "include|literalinclude",
    "blocks in another markup": r"=\w+|raw|eval-rst",
    COMPUTED: "glue.*",
    "": "toctree|tableofcontents|contents|bibliography|footbibliography|index|comment|css",
}


class Rewriter:
    """`is_pandoc` says that the text is Quarto or R Markdown, whose chunks have no saved output."""

    def __init__(self, draft: Draft, *, is_pandoc: bool, has_file: Callable[[str], bool]) -> None:
        self.draft, self.is_pandoc, self.has_file = draft, is_pandoc, has_file
        self._exercise = ""  # the label of the last one

    def read(self, lines: Sequence[DraftLine]) -> None:
        """A fence that is never closed ends with these lines."""
        start = at = 0
        in_comment = False
        while at < len(lines):
            text = lines[at].text
            opener = None if in_comment else FENCE.match(text) or _COLONS.match(text)
            in_comment = (in_comment or text.lstrip().startswith("<!--")) and "-->" not in text
            if not opener:
                at += 1
                continue
            self._prose(lines[start:at])
            info = text[opener.end() :].strip(" :\t")
            end = _end_of(lines, at, opener["signs"]) if info or opener["signs"][0] != ":" else at
            self._container(lines[at], opener, info, list(lines[at + 1 : end]))
            start = at = end + 1
        self._prose(lines[start:])

    def _container(self, first: DraftLine, opener: re.Match[str], info: str, body: list[DraftLine]) -> None:
        margin, is_code = re.sub(r"[^\s>]", " ", opener["margin"]), opener["signs"][0] != ":"
        named = _DIRECTIVE.fullmatch(info)
        if not named and is_code:
            self.draft.lines += [
                first,
                *body,
                DraftLine(margin + opener["signs"], (body or [first])[-1].place),
            ]
            return
        options = {found[1]: "".join(found.groups("")[1:]) for found in _ATTRIBUTE.finditer(info)}
        if not named or (not is_code and "=" in (named["options"] or "") + named["name"]):
            label = re.search(rf"#({'|'.join(_KINDS)})-", info)
            names = [_KINDS[label[1]]] if label else re.findall(r"(?:^|(?<=[ {])\.)([\w-]+)", info)
            if is_unseen(f".{info}"):
                self.draft.note_macros("\n".join(line.text for line in body))
            else:
                self._box(names, options.get("title") or options.get("name", ""), first, body)
            return
        given = list(takewhile(bool, (_OPTION.match(line.text) for line in body)))
        options |= {found[1] or found[2]: found[3].strip() for found in given if found}
        name, argument, body = (
            named["name"].removeprefix("prf:"),
            named["argument"].strip(),
            body[len(given) :],
        )
        lost = next((what for what, names in _NOT_READ.items() if re.fullmatch(names, name)), None)
        if name == "math":
            self._prose(
                [first._replace(text=f"$${argument}"), *body, (body or [first])[-1]._replace(text="$$")]
            )
        elif name in ("code", "code-block", "code-cell", "sourcecode"):
            self.draft.add_code(body, argument, margin)
        elif name in _ROLES:
            self._work(name, argument, options, first, body)
        elif lost is not None and name != "=html":
            if lost:
                self.draft.miss(lost, first.place)
        elif not is_code or _BOXES.fullmatch(name) or _WRAPPERS.fullmatch(name) or is_stated(name):
            self._box(
                [name, *options.get("class", "").split()], argument or options.get("name", ""), first, body
            )
        else:
            self._chunk(name, options, first, body, margin)

    def _chunk(
        self, language: str, options: dict[str, str], first: DraftLine, code: list[DraftLine], margin: str
    ) -> None:
        off = {name for name, value in options.items() if value.lower() in ("false", "f")}
        if off.isdisjoint(("include", "echo")):
            self.draft.add_code(code, language, margin)
        if self.is_pandoc and off.isdisjoint(("include", "eval", "output")):
            self.draft.miss("what its code would print or draw", first.place)
        self.draft.add("", first.place)

    def _work(
        self, name: str, argument: str, options: dict[str, str], first: DraftLine, body: list[DraftLine]
    ) -> None:
        """MyST's solution names its exercise, which may be any."""
        if name == "exercise":
            self._exercise = options.get("label", "")
        elif argument and argument != self._exercise:
            self.draft.miss("solutions that stand apart from their exercises", first.place)
            return
        self._box([name], "", first, body)

    def _box(self, names: Sequence[str], title: str, first: DraftLine, body: list[DraftLine]) -> None:
        draft, kind = self.draft, next(filter(is_stated, names), "")
        is_box = kind or any(map(_BOXES.fullmatch, names))
        role = next(
            (role for role, pattern in _ROLES.items() if any(re.fullmatch(pattern, n) for n in names)), ""
        )
        opening = next((n for n, line in enumerate(body) if line.text.strip()), None)
        if (is_box or role) and opening is not None and (heading := _HEADING.match(body[opening].text)):
            title, body = title or heading[2].strip(), body[opening + 1 :]
        role = role or next((role for role, says in _ROLES.items() if re.fullmatch(says, title, re.I)), "")
        is_a_quiz = title.endswith("?") and any(re.search("callout|dropdown|toggle", name) for name in names)
        draft.add(f"\n::: {role or ('note' if is_box else 'plain')}", first.place)
        start = len(draft.lines)
        if title and not role and not kind:
            self._prose([first._replace(text=f"###### {title}" if is_box or is_a_quiz else title)])
        draft.add("", first.place)
        self.read(body)
        if kind:
            draft.statements.append(StatedRange(kind, title, start, len(draft.lines)))
        draft.add("\n:::\n", draft.lines[-1].place)

    def _prose(self, lines: Sequence[DraftLine]) -> None:
        if not (lines := self._without_layout(lines)):
            return
        prose = "\n".join(line.text for line in lines)
        self.draft.note_macros(prose)

        def miss(what: str, lines_down: int) -> None:
            self.draft.miss(what, lines[lines_down].place)

        texts = plain_spans(prose, miss, is_pandoc=self.is_pandoc, has_file=self.has_file).split("\n")
        self.draft.lines += (DraftLine(text, line.place) for text, line in zip(texts, lines, strict=True))

    def _without_layout(self, lines: Sequence[DraftLine]) -> list[DraftLine]:
        """Also without the tables that are drawn with dashes, whose cells would run together as prose."""
        kept: list[DraftLine] = []
        for _, group in groupby(lines, key=lambda line: bool(line.text.strip())):
            paragraph = list(group)
            if self.is_pandoc and any(_TABLE_RULE.fullmatch(line.text) for line in paragraph):
                self.draft.miss("tables that are drawn with dashes", paragraph[0].place)
            elif self.is_pandoc and re.match(r"(?:Table)?: ", paragraph[0].text) and _ends_in_a_table(kept):
                kept += [paragraph[0]._replace(text=paragraph[0].text.partition(": ")[2]), *paragraph[1:]]
            else:
                kept += (line._replace(text=_plain_line(line.text)) for line in paragraph)
        return kept


def _ends_in_a_table(lines: Sequence[DraftLine]) -> bool:
    return any(line.text.startswith("|") for line in lines[-2:])


def _plain_line(text: str) -> str:
    if heading := _HEADING.match(text):
        return f"{heading[1]} {heading[2]}"
    return (
        ""
        if _LAYOUT_LINE.fullmatch(text.strip())
        else re.sub(r"^(\s*)(?:#\.|\(@[\w-]*\)) ", r"\g<1>1. ", text)
    )


def _end_of(lines: Sequence[DraftLine], start: int, signs: str) -> int:
    """The index of the line that closes the fence at `start`. Divs nest, however long their fences."""
    depth, at = 1, start + 1
    while at < len(lines):
        text = lines[at].text.lstrip(" \t>").rstrip()
        if signs[0] != ":":
            depth -= text.startswith(signs) and not text.strip(signs[0])
        elif text.startswith(":::"):
            depth += 1 if text.strip(": ") else -1
        elif fence := FENCE.match(text):
            at = _end_of(lines, at, fence["signs"])
        if not depth:
            break
        at += 1
    return min(at, len(lines))
