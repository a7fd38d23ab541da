"""The running text of a LaTeX document: words, emphasis, formulas, notes and headings."""

import re
from collections.abc import Iterable, Sequence

from weakspot.material.blocks import Block, Zone
from weakspot.material.readers.latex import notation
from weakspot.material.readers.latex.overlays import EARLIER
from weakspot.material.readers.latex.page import Graphic, LatexPage
from weakspot.material.readers.latex.tokens import LISTING, PAR, Token, TokenStream, written
from weakspot.material.readers.runs import Style
from weakspot.material.text import (
    END_STRONG,
    REFERENCE,
    START_CODE,
    STRONG,
    UNREAD,
    unmask,
    unwrapped,
    word_count,
)

HEADINGS = [
    r"\part",
    r"\chapter",
    r"\section",
    r"\subsection",
    r"\subsubsection",
    r"\paragraph",
    r"\subparagraph",
]

_BOLD, _ITALIC, _MONO = Style(bold=True), Style(italic=True), Style(mono=True)
_STYLES = {
    r"\textbf": _BOLD,
    r"\emph": _ITALIC,
    r"\textit": _ITALIC,
    r"\underline": _ITALIC,
    r"\texttt": _MONO,
}
_STYLES |= {r"\textsuperscript": Style(shift="sup"), r"\textsubscript": Style(shift="sub")}
_STYLES |= dict.fromkeys((r"\text", r"\textrm"), Style())
_DECLARATIONS = dict.fromkeys((r"\bf", r"\bfseries"), _BOLD) | dict.fromkeys((r"\tt", r"\ttfamily"), _MONO)
_DECLARATIONS |= dict.fromkeys((r"\em", r"\it", r"\itshape", r"\sl", r"\slshape"), _ITALIC)
_DECLARATIONS |= dict.fromkeys((r"\normalfont", r"\upshape", r"\rmfamily", r"\mdseries"), Style())
_FORMULAS = {"$": "$", r"\(": r"\)", r"\begin{math}": r"\end{math}", "$$": "$$", r"\[": r"\]"}
_LENGTHS = re.compile(r"\\(?:[vh]skip|kern|itemsep|parskip|parindent|baselineskip|tabcolsep)")
_LONGEST_TERM_WORDS, _SHORTEST_NOTE_WORDS = 8, 12


class Prose:
    """Reads tokens whose macros have been expanded. `BodyReader` adds the environments."""

    def __init__(self, page: LatexPage) -> None:
        self.page = page

    def read(self, tokens: Iterable[Token], style: Style | None = None) -> None:
        page, stream, outer = self.page, TokenStream(tokens), self.page.style
        page.style = style or outer
        for token in stream:
            text = token.text
            if text in _FORMULAS:
                self._formula(token, stream)
            elif text == "{":
                self.read(stream.until("}", token))
            elif text[0] == "\\" or text == "~":
                self.command(token, stream)
            elif text[0] == UNREAD:
                page.miss(text[1:], token)
            elif text[0] in (START_CODE, REFERENCE):
                page.write(text, token, is_ready=True)
            elif text != "}":
                page.write(text if page.style.mono else notation.typeset(text), token)
        page.style = outer

    def text_of(self, tokens: Iterable[Token]) -> str:
        """A heading, a label or a cell, on one line."""
        outer, self.page = self.page, self.page.inset()
        missed = len(outer.unread)
        self.read(tokens)
        outer.notes += self.page.notes
        self.page.notes = []
        self.page.end_paragraph()
        inner, self.page = self.page, outer
        texts = [
            one.block.text or " ".join(cell for row in one.block.rows for cell in row.cells)
            for one in inner.printed
        ]
        text = unwrapped(" ".join(texts))
        return text + UNREAD if len(outer.unread) > missed and UNREAD not in text else text

    def command(self, token: Token, stream: TokenStream) -> None:
        name, page = token.text, self.page
        if name == PAR:
            page.end_paragraph()
        elif name == "\\\\":
            self._line_break(token, stream)
        elif name in _STYLES:
            argument = stream.argument()
            is_a_passage = _STYLES[name] == _ITALIC and word_count(written(argument)) > _LONGEST_TERM_WORDS
            self.read(argument, None if is_a_passage or _STYLES[name] == Style() else _STYLES[name])
        elif name in _DECLARATIONS:
            page.style = _DECLARATIONS[name]
            stream.skip_spaces()
        elif name in HEADINGS:
            stream.takes("*"), stream.optional()
            self.heading(stream.argument(), HEADINGS.index(name) + 1, token)
        elif name in (r"\footnote", r"\caption", r"\note"):
            self._note(token, stream)
        elif name == LISTING:
            language, listing = (unmask(written(stream.single())) for _ in range(2))
            page.end_paragraph(goes_on=True)
            page.add(
                Block("code", token.line + listing.startswith("\n"), listing.strip("\n"), language=language),
                token,
            )
        elif name in (r"\includegraphics", r"\includesvg", r"\includestandalone"):
            _, options, path = stream.takes("*"), written(stream.optional() or ()), written(stream.argument())
            if name == r"\includegraphics":
                page.graphics.append(Graphic(path, options, token, page.slide))
            page.miss("pictures", token, in_sentence=False)
        elif name == EARLIER:
            self._earlier(stream.argument(), token)
        elif _LENGTHS.fullmatch(name):
            stream.skip_spaces()
            if stream.ahead and (length := re.match(r"=? ?-?[\d.]+ ?(?:[a-z]{2})?", stream.peek())):
                rest = stream.ahead.pop().text[length.end() :]
                stream.put_back([token._replace(text=rest)] if rest else [])
        else:
            self._sign(token, stream)

    def heading(self, title: Sequence[Token], level: int, at: Token) -> None:
        self.page.end_paragraph()
        self.page.zone = Zone()
        self.page.add(Block("heading", 0, notation.with_plain_signs(self.text_of(title)), level), at)

    def _sign(self, token: Token, stream: TokenStream) -> None:
        name = token.text
        sign = notation.sign(f"{name}{{{stream.name()}}}" if name in notation.ACCENTS else name)
        # Documents give the names of rare signs to macros of their own.
        has_argument = stream.peek(past_spaces=False) == "{" and written(stream.ahead[-2:]) != "}{"
        if sign is not None and not (has_argument and notation.is_rare(name, sign)):
            self.page.write(sign, token)
            if token.is_word_command:
                stream.skip_spaces()
            return
        # Its arguments may be words or settings, or be struck out, so its sentence is not to be trusted.
        stream.takes("*"), stream.optional()
        arguments = []
        while stream.peek(past_spaces=False) == "{":
            arguments.append(stream.argument())
        rest = next((one for one in reversed(stream.ahead) if one.text != " "), None)
        stands_alone = not self.page.runs and (not rest or rest.text == PAR or rest.line > token.line)
        is_wordy = any(word_count(written(one)) > 2 for one in arguments)
        self.page.miss("unknown LaTeX commands", token, in_sentence=is_wordy or not stands_alone)
        for argument in arguments if is_wordy or not stands_alone else ():
            self.read([*argument, token._replace(text=" ")] if argument is not arguments[-1] else argument)

    def _line_break(self, token: Token, stream: TokenStream) -> None:
        """It ends a paragraph, unless the sentence goes on."""
        stream.takes("*"), stream.optional()
        self.page.write(" ", token)
        ending = "".join(run.text for run in self.page.runs[-3:]).rstrip()
        if not (stream.peek()[:1].islower() or re.search(r"(?:,|(?<!\S)[a-z]{1,3})$", ending)):
            self.page.end_paragraph()

    def _formula(self, opener: Token, stream: TokenStream) -> None:
        tokens, depth = list[Token](), 0
        for token in stream:
            if token.text == _FORMULAS[opener.text] and depth <= 0:
                break
            if token.text == PAR and opener.text == "$" and depth <= 0:
                self.page.miss("formulas that are never closed", opener)
                self.page.end_paragraph()
                return
            depth += (token.text == "{") - (token.text == "}")
            tokens.append(token)
        if opener.text in ("$$", r"\["):
            self.display(tokens, "", opener)
        elif formula := notation.inline_formula(self._checked(tokens)):
            self.page.write(formula, opener, is_ready=True)

    def display(self, tokens: Sequence[Token], environment: str, at: Token) -> None:
        self.page.end_paragraph(goes_on=True)
        if formula := notation.displayed_formula(self._checked(tokens), environment):
            self.page.add(Block("maths", 0, formula), at)

    def _checked(self, formula: Sequence[Token]) -> Sequence[Token]:
        for token in formula:
            if token.text[0] == UNREAD:
                self.page.miss(token.text[1:], token, in_sentence=False)
            elif token.text.startswith((r"\begin{tikz", r"\includegraphics")):
                self.page.miss("drawings", token, in_sentence=False)
                return [token.unread("")]
            elif token.is_word_command and not notation.is_known_in_formulas(token.text):
                self.page.miss("commands in formulas that are not defined", token, in_sentence=False)
        return formula

    def _note(self, token: Token, stream: TokenStream) -> None:
        """A caption needs its picture, and a short footnote its sentence, so neither is taken for a fact."""
        stream.takes("*"), stream.optional()
        page, text = self.page, self.text_of(stream.argument())
        page.caption = text if token.text == r"\caption" else page.caption
        is_a_fact = token.text != r"\caption" and word_count(text) >= _SHORTEST_NOTE_WORDS
        if text:
            page.note(Block("text", token.line, text, zone=Zone("" if is_a_fact else "aside")), token)

    def _earlier(self, passage: Sequence[Token], at: Token) -> None:
        if self.page.runs and not re.search(r"[.:!?]\s*$", "".join(run.text for run in self.page.runs[-3:])):
            self.page.miss("words that a later step of the slide replaces", at, in_sentence=False)
        else:
            self.page.end_paragraph()
            self.read(passage)
            self.page.end_paragraph()


def bold(text: str) -> str:
    return f"{STRONG}{text.replace(STRONG, '').replace(END_STRONG, '')}{END_STRONG}"
