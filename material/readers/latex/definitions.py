"""The macros, environments and switches that a document defines, each until the end of its group."""

import re

from weakspot.material.readers.latex.commands import BUILT_IN, FIXED, HOLE
from weakspot.material.readers.latex.environments import keeps_its_meaning
from weakspot.material.readers.latex.macros import Macro, Parameter, read_parameters
from weakspot.material.readers.latex.tokens import Token, TokenStream, tokens_of, written

DEFINES = re.compile(
    r"\\(?:[egx]?def|let|newif|(?:new|renew|provide)(?:command|robustcmd)|DeclareRobustCommand|(?:re)?newenvironment"
    r"|(?:New|Renew|Provide|Declare)Document(?:Command|Environment)|Declare(?:MathOperator|PairedDelimiter|SIUnit)"
    r"|(?:sp)?new(?:md|tcb)?theorem(?:env)?|declaretheorem)"
)
IN_DOUBT = Macro(body=list(tokens_of(f"{HOLE}{{text that depends on a condition}}")))


class Definitions:
    def __init__(self) -> None:
        self.macros = dict(BUILT_IN)  # an environment has two, named as its \begin and its \end are written
        self.switches = {r"\iftrue": True, r"\iffalse": False, r"\ifprintanswers": True}
        self.theorems: dict[str, str] = {}  # the title of each such environment
        self.is_in_doubt = False  # within a condition that can't be decided
        self._hidden: list[dict[str, Macro | None]] = []  # for each open group, what its definitions replace

    def open_group(self) -> None:
        self._hidden.append({})

    def close_group(self) -> None:
        for name, macro in self._hidden.pop().items() if self._hidden else ():
            if macro is None:
                self.macros.pop(name, None)
            else:
                self.macros[name] = macro

    def read(self, command: str, stream: TokenStream) -> None:
        """Take the definition that this command begins."""
        is_starred = stream.takes("*")
        stream.optional(*"<>")
        options, name = written(stream.optional() or ()), stream.name()
        if "theorem" in command:
            self._theorem(command, name, options, stream)
        elif command.lower().endswith("environment"):
            self._environment(command, name, stream)
        elif command == r"\newif":
            self.switches[name] = False
        elif command == r"\let":
            stream.takes("=")
            other = stream.argument()
            if written(other) in self.switches:
                self.switches[name] = self.switches[written(other)]
            else:
                self._set(name, self.macros.get(written(other), Macro(body=other, is_alias=True)))
        else:
            macro = self._macro(command, stream, is_starred=is_starred)
            is_own = self.macros.get(name) is not BUILT_IN.get(name)
            if not (is_own and command.lower().startswith(r"\provide")):
                self._set(name, macro, is_global=command in (r"\gdef", r"\xdef"))

    def _macro(self, command: str, stream: TokenStream, *, is_starred: bool) -> Macro:
        if command == r"\DeclareMathOperator":
            return Macro(body=list(tokens_of(rf"\operatorname{'*' * is_starred}{{{stream.name()}}}")))
        if command == r"\DeclarePairedDelimiter":
            body = tokens_of(rf"\left{stream.name()} #3\right{stream.name()} ")
            return Macro([Parameter("s"), Parameter("o"), Parameter("m")], list(body))
        parameters, tokens = read_parameters(command, stream), stream.argument()
        if command in (r"\edef", r"\xdef"):  # it may be defined by what it has meant until now
            tokens = [part for token in tokens for part in self.meaning(token)][:10_000]
        return Macro(parameters, tokens)

    def meaning(self, token: Token) -> list[Token]:
        """The body of a macro that takes no arguments, or else the token itself."""
        macro = self.macros.get(token.text)
        return list(macro.body) if macro and not macro.parameters else [token]

    def _environment(self, command: str, name: str, stream: TokenStream) -> None:
        parameters, begin, end = read_parameters(command, stream), stream.argument(), stream.argument()
        if keeps_its_meaning(name):  # its arguments are then taken for a title
            title = " ".join(f"#{n}" for n, one in enumerate(parameters, 1) if one.kind == "m")
            begin, end = list(tokens_of(f"[{{{title or '#1'}}}]" if parameters else "")), []
        self._set(rf"\begin{{{name}}}", Macro(parameters, begin))
        self._set(rf"\end{{{name}}}", Macro(body=end))

    def _theorem(self, command: str, name: str, options: str, stream: TokenStream) -> None:
        options += written(stream.optional() or ())
        named = re.search(r"\b(?:name|title) *= *\{?([^,{}]+)", options)
        title = (named[1] if named else name.capitalize()) if command == r"\declaretheorem" else stream.name()
        stream.optional()
        self.theorems[name] = title

    def _set(self, name: str, macro: Macro, *, is_global: bool = False) -> None:
        if name in FIXED or name[:1] != "\\":
            return
        old = self.macros.get(name)
        if (
            self.is_in_doubt
            and old
            and old is not BUILT_IN.get(name)
            and written(old.body) != written(macro.body)
        ):
            macro = IN_DOUBT._replace(parameters=macro.parameters)
        if self._hidden and not is_global:
            self._hidden[-1].setdefault(name, old)
        self.macros[name] = macro
