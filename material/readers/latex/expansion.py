"""A document's tokens with its macros, conditions and included files worked out."""

import re
from pathlib import Path

from weakspot.material.limits import LARGEST_TEXT_MIB, MIB, CannotRead
from weakspot.material.readers.latex import notation
from weakspot.material.readers.latex.commands import CANCEL, COLOUR, HOLE
from weakspot.material.readers.latex.conditions import decided, is_condition, skip_branch
from weakspot.material.readers.latex.definitions import DEFINES, IN_DOUBT, Definitions
from weakspot.material.readers.latex.environments import keeps_its_meaning
from weakspot.material.readers.latex.inputs import Inputs
from weakspot.material.readers.latex.macros import NO_VALUE, TRUE, Macro
from weakspot.material.readers.latex.tokens import PAR, Token, TokenStream, tokens_of, written

_INCLUDES = re.compile(r"\\(?:input|include|subfile(?:include)?|(?:sub)?(?:import|inputfrom|includefrom))")
_PACKAGES = {
    r"\usepackage": ".sty",
    r"\RequirePackage": ".sty",
    r"\documentclass": ".cls",
    r"\LoadClass": ".cls",
}
_NOTATIONS = {r"\si": notation.unit, r"\ce": notation.chemistry, r"\ch": notation.chemistry}
_CLOSERS = {"$": "$", "$$": "$$", r"\(": r"\)", r"\[": r"\]"}
_CLOSERS |= {
    rf"\begin{{{name}{star}}}": rf"\end{{{name}{star}}}"
    for name in (*notation.DISPLAYS, "math")
    for star in ("", "*")
}
_END_OF_FILE = r"\@endoffile"
# Macros may make this many tokens in a row, and earn some more with each token of the source that is read.
_MOST_TOKENS_MADE, _EARNED_BY_A_TOKEN = 100_000, 40


class Expansion:
    """Without `inputs`, as for the formulas of a notebook, no file is opened."""

    def __init__(self, inputs: Inputs | None = None) -> None:
        self.inputs, self.known, self.stream = inputs, Definitions(), TokenStream()
        self.out: list[Token] = []
        self.title: list[Token] = []
        self._open: dict[Path, int] = {}  # each included file that is being read, and its start in `out`
        self._in_preamble = self._has_begun = self._is_german = False
        self._closer = ""  # of the formula that is open
        self._doubts: list[bool] = []  # for each open condition, whether both branches are being read
        self._allowance, self._source_left, self._letters_made = _MOST_TOKENS_MADE, 0, 0

    def of(self, source: str) -> list[Token]:
        """What the source comes to. Its definitions hold for the next source too."""
        self.out, self._closer = [], ""
        self._put_source(list(tokens_of(source)))
        for token in self.stream:
            if token.text[0] == "\\":
                self._command(token)
            else:
                self._emit(token)
        return self.out

    def _put_source(self, tokens: list[Token]) -> None:
        self.stream.put_back(tokens)
        self._source_left = len(self.stream.ahead)

    def _emit(self, token: Token) -> None:
        text = token.text
        if text == "$$" and self._closer == "$":
            self.stream.put_back([token._replace(text="$")] * 2)
            return
        if text == self._closer or (text == PAR and self._closer == "$"):
            self._closer = ""
        elif not self._closer and text in _CLOSERS:
            self._closer = _CLOSERS[text]
        elif text == "{":
            self.known.open_group()
        elif text == "}":
            self.known.close_group()
        elif '"' in text and self._is_german and not self._closer:
            token = token._replace(text=notation.with_umlauts(text))
        self.out.append(token)

    def _command(self, token: Token) -> None:
        name, stream = token.text, self.stream
        if name in (r"\begin", r"\end"):
            self._environment(token._replace(text=f"{name}{{{stream.name()}}}"))
        elif macro := self.known.macros.get(name):
            if token.is_word_command and not self._closer:
                stream.skip_spaces()
            self._call(macro, token)
        elif DEFINES.fullmatch(name):
            self.known.read(name, stream)
        elif name in (r"\else", r"\fi") or is_condition(name, self.known):
            self._condition(token)
        elif (
            switch := re.fullmatch(r"\\(\w+)(true|false)", name)
        ) and rf"\if{switch[1]}" in self.known.switches:
            self.known.switches[rf"\if{switch[1]}"] = switch[2] == "true"
        elif _INCLUDES.fullmatch(name) or name in _PACKAGES:
            self._include(token)
        else:
            self._primitive(token)

    def _primitive(self, token: Token) -> None:
        name, stream = token.text, self.stream
        if name == HOLE:
            self.out.append(token.unread(stream.name()))
        elif name == COLOUR:
            self._colour(token, stream.name())
        elif name == CANCEL:
            self.out.append(token._replace(text=r"\cancel"))
        elif name == r"\title":
            stream.optional()
            self.title = stream.argument()
        elif name == r"\xspace":
            self.out += [token._replace(text=" ")] * (stream.peek()[:1] not in ".,;:!?'-/)}~")
        elif name in (r"\IfValueTF", r"\IfBooleanTF"):
            value, yes, no = stream.name(), stream.argument(), stream.argument()
            stream.put_back(yes if (value != NO_VALUE if "Value" in name else value == TRUE) else no)
        elif name == r"\num" or name in _NOTATIONS:
            self._notation(token)
        elif name == r"\endinput":
            while stream.peek(past_spaces=False) not in ("", _END_OF_FILE):
                stream.ahead.pop()
        elif name == _END_OF_FILE:
            self._open = dict([*self._open.items()][:-1])
        elif name != NO_VALUE:
            self._emit(token)

    def _colour(self, token: Token, colour: str) -> None:
        """White text may be hidden, or may stand on a colour. So the rest of its group is unread."""
        if colour.lower() in ("white", "bg"):
            depth = 0
            while self.stream.ahead and (
                depth or self.stream.ahead[-1].text not in ("}", "&", r"\end", r"\color", self._closer)
            ):
                text = self.stream.ahead.pop().text
                depth += (text in ("{", r"\begin")) - (text in ("}", r"\end"))
            self.out.append(token.unread("text in white"))

    def _call(self, macro: Macro, call: Token) -> None:
        if macro.is_alias and written(macro.body) in self.known.macros:
            self.out += macro.called(call, self.stream)
            return
        tokens, left = macro.called(call, self.stream), len(self.stream.ahead)
        earned, self._source_left = max(self._source_left - left, 0), min(self._source_left, left)
        self._allowance = (
            min(self._allowance + earned * _EARNED_BY_A_TOKEN, _MOST_TOKENS_MADE) - len(tokens) - 1
        )
        self._letters_made += sum(len(token.text) for token in tokens)
        if self._allowance < 0 or self._letters_made > LARGEST_TEXT_MIB * MIB:
            raise CannotRead(
                f"the macro {call.text}, used on line {call.line}, expands without end or past the limit"
            )
        self.stream.put_back(tokens)

    def _environment(self, token: Token) -> None:
        """One of the document's own gives way to its definition, unless its name tells what it is."""
        is_begin, name = token.text.startswith(r"\begin"), token.text.partition("{")[2][:-1]
        if name == "document":
            self._document(token, is_begin=is_begin)
            return
        macro = self.known.macros.get(token.text)
        if macro:
            self._call(macro, token)
        if not macro or keeps_its_meaning(name):
            self._emit(token)
        self.known.open_group() if is_begin else self.known.close_group()

    def _document(self, token: Token, *, is_begin: bool) -> None:
        """What stands before `\\begin{document}` prints nothing, in an included file either."""
        if is_begin:
            del self.out[max(self._open.values(), default=0) if self._has_begun else 0 :]
            self._in_preamble, self._has_begun, self._closer = False, True, ""
        else:
            self._primitive(token._replace(text=r"\endinput"))

    def _condition(self, token: Token) -> None:
        name, known = token.text, self.known
        if name == r"\else" and any(self._doubts[-1:]):
            return
        if name in (r"\else", r"\fi"):
            if name == r"\else":
                skip_branch(self.stream, known, stops_at_else=False)
            del self._doubts[-1:]
        else:
            holds = bool(self._closer) if name == r"\ifmmode" else decided(name, self.stream, known)
            if holds or (holds is None and self._in_preamble):
                self._doubts.append(not holds)
            elif written(skip_branch(self.stream, known, stops_at_else=holds is False)[-1:]) == r"\else":
                self._doubts.append(False)
            elif holds is None:
                self._call(IN_DOUBT, token)
        known.is_in_doubt = any(self._doubts)

    def _notation(self, token: Token) -> None:
        self.stream.optional()
        source = self._spelt(self.stream.argument())
        if token.text == r"\num":
            latex = notation.number(source)
            text = latex if re.fullmatch(r"[\d.,]+", latex) else rf"\ensuremath{{{latex}}}"
        elif (plain := _NOTATIONS[token.text](source)) is None:
            text = f"{HOLE}{{{'units' if token.text[1] == 's' else 'chemical formulas'}}}"
        else:
            text = rf"\textup{{{plain}}}".replace("%", r"\%")
        self._call(Macro(body=list(tokens_of(text))), token)

    def _spelt(self, tokens: list[Token]) -> str:
        """A name as it is written, with any macro in it that takes no arguments."""
        for _ in range(5):
            tokens = [part for token in tokens[:200] for part in self.known.meaning(token)]
        return "".join(token.text for token in tokens).strip()

    def _include(self, token: Token) -> None:
        stream, suffix = self.stream, _PACKAGES.get(token.text, ".tex")
        options = written(stream.optional() or ())
        self._in_preamble |= token.text == r"\documentclass"
        stream.skip_spaces()
        name = self._spelt(stream.argument() if stream.peek() in ("{", "") else [stream.ahead.pop()])
        self._is_german |= suffix != ".tex" and bool(
            re.search(r"\bn?(?:german|austrian)\b", f"{options} {name}")
        )
        if re.search("import|from", token.text):
            name = f"{name or '.'}/{self._spelt(stream.argument())}"
        for one in reversed(name.split(",")) if suffix != ".tex" else [name]:
            beside = self.inputs.files[token.file] if self.inputs else Path()
            path = self.inputs and self.inputs.find(one.strip(' "'), suffix, beside)
            if self.inputs and suffix == ".tex" and path in (self.inputs.files[0], *self._open):
                self.out.append(token.unread("files that include themselves"))
            elif self.inputs and path and not (suffix != ".tex" and path in self.inputs.files):
                self._read_file(token, path, *self.inputs.open(path))
            elif suffix == ".tex":
                self.out.append(token.unread("included files that are not in the course's folder"))

    def _read_file(self, call: Token, path: Path, number: int, source: str) -> None:
        tokens = list(tokens_of(source.rstrip(), number))
        if path.suffix in (".sty", ".cls"):
            self._read_package(TokenStream(tokens))
            return
        is_a_word_or_two = "\n" not in source.strip() and len(source) < 40
        if path.suffix != ".tex" or is_a_word_or_two:  # then it has no places of its own
            tokens = [call._replace(text=token.text) for token in tokens]
        else:
            tokens = [call._replace(text=PAR), *tokens, call._replace(text=PAR)]
        self._open[path] = len(self.out)
        self._put_source([*tokens, call._replace(text=_END_OF_FILE)])

    def _read_package(self, package: TokenStream) -> None:
        """Only for its definitions, and those of the packages that it loads."""
        outer, self.stream = self.stream, package
        for token in package:
            if token.text == "{":
                package.until("}", token)
            elif DEFINES.fullmatch(token.text):
                self.known.read(token.text, package)
            elif token.text in _PACKAGES:
                self._include(token)
            elif token.text in (r"\else", r"\fi") or is_condition(token.text, self.known):
                self._condition(token)
        self.stream = outer
