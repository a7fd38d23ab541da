"""Read a formula into a tree. It is a small language of its own, and nothing here reaches Python."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

LONGEST_FORMULA, _DEEPEST = 500, 30
COMPARISONS = ("=", "<>", "<", "<=", ">", ">=")
NAME = r"[^\W\d]\w*"

_TOKEN = re.compile(
    rf"\s*(?:(?P<number>(?:[0-9]+(?:_[0-9]+)*(?:\.[0-9]+)?|\.[0-9]+)(?:[eE][-+]?[0-9]{{1,2}}(?![0-9]))?)"
    rf"|(?P<name>{NAME})|(?P<sign>\*\*|[<>=!]=|<>|\S))"
)
_SPELLINGS = {
    "**": "^",
    "×": "*",
    "÷": "/",
    "−": "-",
    "–": "-",
    "==": "=",
    "!=": "<>",
    "≠": "<>",
    "≤": "<=",
    "≥": ">=",
}
_BINDING = {**dict.fromkeys(COMPARISONS, 1), "+": 2, "-": 2, "*": 3, "/": 3, "^": 5}
_BINDING_OF_A_SIGN = 4  # so that -2^2 is -4
_FIXES = {",": "write decimals with a point, as in 0.19", "to": "write a range as { from = 5, to = 50 }"}


class FormulaError(ValueError):
    def __init__(self, cause: str, fix: str) -> None:
        super().__init__(cause)
        self.cause, self.fix = cause, fix


class Node(NamedTuple):
    kind: str  # number, name, call, cell, or an operator
    start: int
    end: int
    name: str = ""
    parts: tuple["Node", ...] = ()
    number: Fraction = Fraction()

    def walk(self) -> Iterator["Node"]:
        yield self
        for part in self.parts:
            yield from part.walk()


def parse(text: str) -> Node:
    """The tree of a formula. Raises FormulaError."""
    if len(text) > LONGEST_FORMULA:
        raise FormulaError(f"the formula is over {LONGEST_FORMULA} letters long", "split it into steps")
    if found := re.search(r"(?<![\w.])[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])", text):
        fix = f"write {found[0].replace(',', '')}, or put a space after a comma that parts two figures"
        raise FormulaError(f"{found[0]} could be one figure or two", fix)
    if found := re.search(r"[⁰¹²³⁴-⁹√;]", text):
        raise FormulaError(
            f"“{found[0]}” is out of place", "write h^2, sqrt(n), and commas between arguments"
        )
    parser = _Parser(text)
    tree = parser.expression()
    if parser.next.name:
        usual_fix = "put an operator such as * before it, or leave units out"
        raise parser.unexpected(_FIXES.get(parser.next.name, usual_fix))
    return tree


class _Parser:
    def __init__(self, text: str) -> None:
        self.tokens = [Node("end", len(text), len(text)), *reversed(list(map(_token, _TOKEN.finditer(text))))]
        self.depth = 0

    @property
    def next(self) -> Node:
        return self.tokens[-1]

    def expression(self, least_binding: int = 1) -> Node:
        self.depth += 1
        if self.depth > _DEEPEST:
            raise FormulaError("the formula is nested too deeply", "split it into steps")
        left = self._operand()
        while (binding := _BINDING.get(self.next.kind, 0)) >= least_binding:
            operator = self.tokens.pop().kind
            if operator in COMPARISONS and left.kind in COMPARISONS:
                raise FormulaError("it compares three things at once", "compare two at a time")
            right = self.expression(_BINDING_OF_A_SIGN if operator == "^" else binding + 1)
            left = Node(operator, left.start, right.end, parts=(left, right))
        self.depth -= 1
        return left

    def unexpected(self, fix: str) -> FormulaError:
        cause = f"“{self.next.name}” is out of place" if self.next.name else "the formula ends too soon"
        return FormulaError(cause, fix)

    def _operand(self) -> Node:
        if self.next.kind not in ("number", "name", "(", "-", "+"):
            raise self.unexpected("a figure, a name or a bracket belongs there")
        node = self.tokens.pop()
        if node.kind in ("-", "+"):
            signed = self.expression(_BINDING_OF_A_SIGN)
            return Node(node.kind, node.start, signed.end, parts=(node._replace(kind="number"), signed))
        if node.kind == "(":
            inner = self.expression()
            node = Node("(", node.start, self._close(")"), parts=(inner,))
        elif node.kind == "name" and self._takes("("):
            parts = [self.expression()]
            while self._takes(","):
                parts.append(self.expression())
            node = Node("call", node.start, self._close(")"), node.name.lower(), tuple(parts))
        elif node.kind == "name" and self._takes("["):
            row = self.expression()
            node = Node("cell", node.start, self._close("]"), node.name, (row,))
        if self.next.kind == "%":
            hundred = self.tokens.pop()._replace(kind="number", number=Fraction(100))
            return Node("/", node.start, hundred.end, parts=(node, hundred))
        return node

    def _takes(self, sign: str) -> bool:
        return self.next.kind == sign and bool(self.tokens.pop())

    def _close(self, bracket: str) -> int:
        if self.next.kind != bracket:
            raise self.unexpected(f"close the bracket with {bracket}")
        return self.tokens.pop().end


def _token(found: re.Match[str]) -> Node:
    kind = str(found.lastgroup)
    text, (start, end) = found[kind], found.span(kind)
    number = Fraction(text.replace("_", "") if kind == "number" else 0)
    return Node(_SPELLINGS.get(text, text) if kind == "sign" else kind, start, end, text, number=number)
