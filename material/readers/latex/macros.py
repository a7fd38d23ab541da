"""A macro: how it is defined, how it takes its arguments, and what it then stands for."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from weakspot.material.readers.latex.tokens import Token, TokenStream, tokens_of, written

NO_VALUE, TRUE = r"\NoValue", r"\BooleanTrue"


class Parameter(NamedTuple):
    kind: str  # xparse's letter for it, "<" for Beamer's overlays, or "u" for all up to a delimiter
    given: Sequence[Token] = ()  # its default, or its delimiter


class Macro(NamedTuple):
    parameters: Sequence[Parameter] = ()
    body: Sequence[Token] = ()
    is_alias: bool = False  # of one of LaTeX's own commands, whatever that name comes to mean later

    def called(self, call: Token, stream: TokenStream) -> list[Token]:
        """Its body, at the place of the call, with the arguments that follow in the stream."""
        arguments = [_argument(parameter, call, stream) for parameter in self.parameters]
        tokens: list[Token] = []
        for text, _, _ in self.body:
            if text[0] == "#" and text[1:].isdecimal() and int(text[1:]) <= len(arguments):
                tokens += arguments[int(text[1:]) - 1]
            else:
                tokens.append(Token(text.replace("##", "#") if text[0] == "#" else text, *call[1:]))
        return tokens


def _argument(parameter: Parameter, call: Token, stream: TokenStream) -> list[Token]:
    match parameter.kind:
        case "s":
            return [call._replace(text=TRUE)] if stream.takes("*") else []
        case "<":
            return [call._replace(text=stream.overlay() or "<>")]
        case "o" | "(" | "g":
            if parameter.kind == "g":
                found = stream.argument() if stream.peek(past_spaces=False) == "{" else None
            else:
                found = stream.optional(*("()" if parameter.kind == "(" else "[]"))
            return [call._replace(text=one.text) for one in parameter.given] if found is None else found
        case "u":
            return _delimited(written(parameter.given).strip() or " ", stream)
    return stream.argument()


def _delimited(delimiter: str, stream: TokenStream) -> list[Token]:
    taken: list[Token] = []
    while stream.ahead and len(taken) < 2000:
        if stream.peek(past_spaces=False) == "{":
            brace = stream.ahead[-1]
            taken += [brace, *stream.argument(), brace._replace(text="}")]
            continue
        taken += stream.single()
        for size in range(1, min(len(delimiter), len(taken)) + 1):
            if written(taken[-size:]) == delimiter:
                return taken[:-size]
    return taken


def parameters_of(signature: str) -> list[Parameter]:
    """From xparse's form, as in `s O{default} m`."""
    parameters = []
    for kind, default in re.findall(r"(d<>|d\(\)|[A-Za-z<(])(?:\{((?:[^{}]|\{[^{}]*\})*)\})?", signature):
        given = list(tokens_of(NO_VALUE if kind in ("o", "g", "d()", "(") else default))
        parameters.append(Parameter(kind[1] if len(kind) > 1 else kind.lower(), given))
    return parameters


def read_parameters(command: str, stream: TokenStream) -> list[Parameter]:
    """The parameters that follow a macro's name, in the form that this defining command has for them."""
    if "Document" in command:
        return parameters_of(stream.name())
    if command.endswith("def"):
        parameters: list[Parameter] = []
        while stream.peek() not in ("{", ""):
            token = stream.ahead.pop()
            if token.text[0] == "#":
                parameters.append(Parameter("m"))
            elif parameters:
                parameters[-1] = Parameter("u", [*parameters[-1].given, token])
        return parameters
    number, default = written(stream.optional() or ()).strip(), stream.optional()
    parameters = [Parameter("m")] * (int(number[0]) if number.isdecimal() else 0)
    return parameters if default is None else [Parameter("o", default), *parameters[1:]]
