"""The environments of a LaTeX document: frames, statements, problems, tables and figures."""

import re
from collections.abc import Mapping, Sequence

from weakspot.material.blocks import Block, Role, Row, Zone
from weakspot.material.limits import MOST_PAGES, CannotRead
from weakspot.material.readers.latex import environments
from weakspot.material.readers.latex.lists import read_list, split
from weakspot.material.readers.latex.macros import Macro, parameters_of
from weakspot.material.readers.latex.notation import DISPLAYS
from weakspot.material.readers.latex.overlays import as_one_slide
from weakspot.material.readers.latex.page import LatexPage, PlacedBlock
from weakspot.material.readers.latex.prose import HEADINGS, Prose, bold
from weakspot.material.readers.latex.tokens import PAR, Token, TokenStream, tokens_of, written
from weakspot.material.readers.statements import as_statement, is_stated

FRAME_LEVEL = len(HEADINGS) + 1
_BOX_LEVEL = FRAME_LEVEL + 2
_TYPED_TITLE = re.compile(r"(?P<kind>\w+)[ \d.]*(?:(?:: *|(\())(?P<name>.+?)(?(2)\)))?")


class BodyReader(Prose):
    def __init__(self, theorems: Mapping[str, str]) -> None:
        super().__init__(LatexPage())
        self.theorems = theorems
        self.frames = 0

    def command(self, token: Token, stream: TokenStream) -> None:
        name, page = token.text, self.page
        if name.startswith(r"\begin{"):
            self._environment(name[7:-1], token, TokenStream(stream.environment(token)))
        elif name == r"\frame":
            stream.overlay(), stream.optional()
            content = stream.argument()
            if self.frames or not written(content[:2]).lstrip().startswith(r"\includegraphics"):
                self._frame(token, TokenStream([token._replace(text=PAR), *content]))
            else:  # LaTeX's own, which draws a line round a picture
                self.read(content)
        elif name == r"\frametitle":
            stream.optional()
            self.heading(stream.argument(), FRAME_LEVEL, token)
        elif name == r"\framesubtitle":
            self.heading(stream.argument(), FRAME_LEVEL + 1, token)
        elif name == r"\column":
            stream.optional(), stream.argument()
            page.end_paragraph()
        elif name == r"\setcounter":
            stream.argument(), stream.argument()
        elif name == r"\fillin":
            answer, _ = stream.optional(), stream.optional()
            page.write("_____", token)
            page.blanks.append(self.text_of(answer or ()))
        elif name == r"\item":  # of a list that is not known
            page.end_paragraph()
            self.read(stream.optional() or ())
        elif not name.startswith(r"\end{"):
            super().command(token, stream)

    def _environment(self, written_name: str, begin: Token, inside: TokenStream) -> None:
        page, name = self.page, written_name.removesuffix("*")
        if name == "frame":
            self._frame(begin, inside)
            return
        layout = environments.LAYOUT.get(written_name) or environments.LAYOUT.get(name, "")
        Macro(parameters_of(layout)).called(begin, inside)
        if name in DISPLAYS:
            self.display(list(inside), name, begin)
            return
        option = inside.optional() or []
        title = self.theorems.get(written_name) or environments.title_of(name)
        if environments.LISTS.fullmatch(name):
            read_list(self, name, written(option), list(inside))
        elif environments.TABLES.fullmatch(name):
            self._table(inside, begin)
        elif environments.FLOATS.fullmatch(name):
            self._float(list(inside), is_table="table" in name)
        elif environments.DRAWINGS.fullmatch(name):
            page.miss("algorithms" if "algo" in name else "drawings", begin, in_sentence=False)
        elif role := environments.role_of(name, title) or ("solution" if _solves(name, option) else ""):
            self._zone(role, inside)
        elif environments.BOXES.fullmatch(name):
            self._box(inside.argument(), inside, begin)
        elif title:
            self._statement(self.text_of(tokens_of(title)), option or _boxed_title(inside), inside, begin)
        elif not environments.LEFT_OUT.fullmatch(name):
            page.end_paragraph()
            if named := re.search(r"\btitle *= *(\{.*?\}|[^,]*)", written(option)):
                self._box([begin._replace(text=one.text) for one in tokens_of(named[1])], inside, begin)
                return
            while (
                not (layout or environments.PLAIN.fullmatch(name)) and inside.peek(past_spaces=False) == "{"
            ):
                inside.argument()
                page.miss("the arguments of unknown environments", begin, in_sentence=False)
            self.read(inside)
            page.end_paragraph()

    def _frame(self, begin: Token, inside: TokenStream) -> None:
        if inside.overlay() == "<0>":
            return
        self.frames += 1
        if self.frames > MOST_PAGES:
            raise CannotRead(f"it has over {MOST_PAGES} slides, which is the limit")
        self.page.end_paragraph()
        self.page.slide = self.frames
        inside.optional(), inside.optional()
        title = inside.argument() if inside.peek() == "{" else []
        self.heading(as_one_slide(title), FRAME_LEVEL, begin)
        if title and inside.peek(past_spaces=False) == "{":
            self.heading(as_one_slide(inside.argument()), FRAME_LEVEL + 1, begin)
        self.read(as_one_slide(list(inside)))
        self.page.end_paragraph()
        self.page.slide = self.frames + 1  # a section's heading belongs to the frame after it

    def _zone(self, role: Role, inside: TokenStream) -> None:
        page, outer = self.page, self.page.zone
        page.end_paragraph()
        page.blanks = []
        page.zone = outer if role == outer.role == "solution" else Zone(role, len(page.printed))
        level, page.level = page.level, 0
        self.read(inside)
        page.end_paragraph()
        page.zone, page.level = outer, level

    def _statement(self, kind: str, title: Sequence[Token], inside: TokenStream, begin: Token) -> None:
        """A theorem, a definition, an example or the like."""
        page, name = self.page, self.text_of(title)
        page.end_paragraph()
        start, missed = len(page.printed), len(page.unread)
        self.read(inside)
        page.end_paragraph()
        own = page.printed[start:]
        body = [one.block for one in own if one.block.zone.role != "aside"]
        is_whole = len(page.unread) == missed and all(one.file == begin.file for one in own)
        if is_whole and (stated := as_statement(kind, name, body, begin.line)):
            notes = [one for one in own if one.block.zone.role == "aside"]
            page.printed[start:] = [*(PlacedBlock(block, begin.file, page.slide) for block in stated), *notes]
        elif own and (name or kind != "Definition"):
            label, first = bold(f"{kind} ({name})." if name else f"{kind}."), own[0].block
            if first.kind == "text" and not first.marker:
                page.printed[start] = own[0]._replace(block=first._replace(text=f"{label} {first.text}"))
            else:
                block = Block("text", begin.line, label, page.level, zone=page.zone)
                page.printed.insert(start, PlacedBlock(block, begin.file, page.slide))

    def _box(self, title: Sequence[Token], inside: TokenStream, begin: Token) -> None:
        """Such as Beamer's block. Its title is a heading, unless it names a theorem or a definition."""
        typed = _TYPED_TITLE.fullmatch(written(title).strip())
        if typed and is_stated(typed["kind"]):
            self._statement(typed["kind"], list(tokens_of(typed["name"] or "")), inside, begin)
        elif self.page.zone.role or not title:
            self.read([*title, begin._replace(text=PAR), *inside, begin._replace(text=PAR)])
        else:
            self.heading(title, _BOX_LEVEL, begin)
            self.read(inside)
            self.page.end_paragraph()
            self.page.add(Block("heading", self.page.printed[-1].block.line, "", _BOX_LEVEL), begin)

    def _float(self, tokens: Sequence[Token], *, is_table: bool) -> None:
        """It may stand in the middle of a sentence, which goes on after it."""
        outer, self.page = self.page, self.page.inset()
        self.read(tokens)
        self.page.end_paragraph()
        inner, self.page = self.page, outer
        tables = [one for one in inner.printed if one.block.rows]
        for one in inner.printed:
            if is_table and len(tables) == 1 and not one.block.rows and one.block.text == inner.caption:
                continue
            if tables == [one]:
                one = one._replace(block=one.block._replace(text=inner.caption if is_table else ""))
            is_content = one.block.kind in ("table", "code") or (is_table and not one.block.zone.role)
            outer.notes.append(
                one._replace(block=one.block._replace(zone=Zone("" if is_content else "aside")))
            )

    def _table(self, inside: TokenStream, begin: Token) -> None:
        self.page.end_paragraph(goes_on=True)
        inside.argument()
        rows: list[Row] = []
        above: dict[int, tuple[str, int]] = {}  # by column: a cell, and how many more rows it spans
        for tokens in split(list(inside), {"\\\\"}):
            stream = TokenStream(tokens)
            if stream.peek() == "\\\\":
                stream.single(), stream.optional()
            cells: list[str] = []
            own, columns = list(stream), 0
            for cell in split(own, {"&"}):
                text, columns, height = self._cell(TokenStream(cell[bool(cells) :]))
                for row in rows[height + 1 :] if height < -1 else ():  # it spans upwards
                    row.cells[len(cells) : len(cells) + 1] = [text]
                carried, left = above.get(len(cells), ("", 0))
                above[len(cells)] = (carried, left - 1) if left > 0 and not text else (text, height - 1)
                cells += [above[len(cells)][0]] * columns
            first = next((one for one in own if one.text not in (" ", PAR)), begin)
            if rows and columns == len(cells) == len(rows[0].cells):  # a band across the table
                del cells[1:]
            if any(cells):
                rows.append(Row(first.line if first.file == begin.file else begin.line, cells))
        if rows and max(len(row.cells) for row in rows) > 1:
            self.page.add(Block("table", 0, rows=rows), begin)
        else:
            for row in rows:
                self.page.add(Block("text", row.line, row.cells[0]), begin)

    def _cell(self, stream: TokenStream) -> tuple[str, int, int]:
        """Its text, and how many columns and rows it spans."""
        spans = {r"\multicolumn": 1, r"\multirow": 1}
        while stream.peek() in (*spans, PAR):
            if (command := stream.name()) in spans:
                stream.optional()
                size, _, _, content = stream.name(), stream.optional(), stream.argument(), stream.argument()
                spans[command] = int(size) if re.fullmatch(r"-?\d\d?", size) else 1
                stream.put_back(content)
        return self.text_of(stream), spans[r"\multicolumn"], spans[r"\multirow"]


def _solves(name: str, option: Sequence[Token]) -> bool:
    """As `\\begin{proof}[Solution]` does."""
    return name == "proof" and environments.role_of(written(option).strip("{}. ")) == "solution"


def _boxed_title(inside: TokenStream) -> list[Token]:
    """tcolorbox's theorems take a title and a label."""
    if inside.peek(past_spaces=False) != "{":
        return []
    brace, title = inside.ahead[-1], inside.argument()
    if inside.peek(past_spaces=False) == "{":
        inside.argument()
        return title
    inside.put_back([brace, *title, brace._replace(text="}")])
    return []
