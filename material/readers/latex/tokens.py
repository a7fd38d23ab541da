"""LaTeX source as tokens that know their file and line, and a stream that takes arguments from them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from textwrap import dedent
from typing import NamedTuple

from weakspot.material.limits import CannotRead
from weakspot.material.text import UNREAD, code

PAR, LISTING = r"\par", r"\@listing"  # a listing's language and its code follow it, as two tokens

_TOKEN = re.compile(
    r"(?P<par>(?:[ \t]*+\n|%[^\n]*+\n)(?:[ \t]*+%[^\n]*+\n)*+[ \t]*+\n\s*)"
    r"|(?P<comment>(?:%[^\n]*+\n?[ \t]*+)++)"
    r"|(?P<space>[ \t]+\n?[ \t]*|\n[ \t]*)"
    r"|\\begin\{(?P<name>(?i:\w*(?:verbatim|listing)|[a-z]+code(?<!pseudocode))"
    r"|minted|comment|filecontents)\*?\}"
    r"(?:\[(?P<options>[^\]]{0,500})\])?(?:\{(?P<language>[^{}\n]*)\})?"
    r"(?P<listing>(?s:.*?))(?:\\end\{(?P=name)\*?\}|\Z)"
    r"|\\(?:verb\*?|lstinline(?:\[[^\]\n]*\])?|mintinline(?:\[[^\]\n]*\])?\{\w+\})"
    r"(?:\{(?P<braced>(?:[^{}\n#]|\{[^{}\n]*\})*)\}|(?P<sign>[^\w\s{\[])(?P<quoted>[^\n]*?)(?P=sign))"
    r"|\\url\{(?P<address>[^{}\s#][^{}\s]*)\}|(?P<link>\\href\{[^{}\s]*\})"
    r"|\\(?:[A-Za-z@]+|(?s:.))|#+[1-9]?|\$\$?"
    r"|[^\\{}$%&#~\[\]()<>*\s](?:[^\\{}$%&#~\[\]()<>\n]*[^\\{}$%&#~\[\]()<>\s])?"
    r"|(?s:.)"
)
_OVERLAY = re.compile(r"<(?:[\d+.,()| -]|[a-z]+[:@]|handout|beamer|article|presentation|all)+>")


class Token(NamedTuple):
    """A command, a special sign, a space or a run of words."""

    text: str
    line: int = 0
    file: int = 0  # its number among the document's files

    @property
    def is_word_command(self) -> bool:
        return self.text[:1] == "\\" and self.text[-1].isalpha()

    def unread(self, what: str) -> "Token":
        """A token in this place that stands for something that can't be read."""
        return self._replace(text=UNREAD + what)


class NeverClosed(CannotRead):
    def __init__(self, opener: Token) -> None:
        super().__init__(f"the {opener.text} on line {opener.line} is never closed")
        self.file = opener.file


def tokens_of(source: str, file: int = 0) -> Iterator[Token]:
    """Without comments. Code is set apart, so that nothing in it is taken for a command."""
    line = 1
    for found in _TOKEN.finditer(source):
        if not found.lastgroup:
            yield Token(found[0].replace("\n", " "), line, file)
        else:
            yield from (Token(text, line, file) for text in _texts(found))
        line += found[0].count("\n")


def _texts(found: re.Match[str]) -> Sequence[str]:
    match found.lastgroup:
        case "par":
            return [PAR]
        case "space":
            return [" "]
        case "listing" if found["name"] not in ("comment", "filecontents"):
            named = re.search(r"language *= *\{?(\w+)", found["options"] or "")
            language = named[1] if named else found["language"] or ""
            return [LISTING, code(language.lower()), code(dedent(found["listing"]).rstrip())]
        case "braced" | "quoted" | "address":
            return [code(found[found.lastgroup])]
    return []


def written(tokens: Iterable[Token]) -> str:
    """The tokens as LaTeX again."""
    parts, needs_space = [], False
    for token in tokens:
        parts.append(f" {token.text}" if needs_space and token.text[:1].isalpha() else token.text)
        needs_space = token.is_word_command
    return "".join(parts)


class TokenStream:
    """Tokens still to be read. What a macro stands for is put back in front of them."""

    def __init__(self, tokens: Iterable[Token] = ()) -> None:
        self.ahead = list(tokens)[::-1]

    def __iter__(self) -> Iterator[Token]:
        while self.ahead:
            yield self.ahead.pop()

    def put_back(self, tokens: Sequence[Token]) -> None:
        self.ahead += reversed(tokens)

    def peek(self, *, past_spaces: bool = True) -> str:
        return next((one.text for one in reversed(self.ahead) if one.text != " " or not past_spaces), "")

    def skip_spaces(self) -> None:
        while self.ahead and self.ahead[-1].text == " ":
            self.ahead.pop()

    def takes(self, sign: str) -> bool:
        """Whether this sign came next."""
        if not self.peek().startswith(sign):
            return False
        self.skip_spaces()
        return bool(self.single())

    def single(self) -> list[Token]:
        """The next command or letter, or nothing at the end."""
        if not self.ahead:
            return []
        token = self.ahead.pop()
        if len(token.text) == 1 or token.text[0] in f"\\#{UNREAD}" or not token.text[0].isprintable():
            return [token]
        rest = token.text[1:]
        self.put_back([token._replace(text=text) for text in re.findall(r"^ |\S.*", rest)])
        return [token._replace(text=token.text[0])]

    def argument(self) -> list[Token]:
        self.skip_spaces()
        if self.peek() == "{":
            return self.until("}", self.ahead.pop())
        return [] if self.peek() == "}" else self.single()

    def name(self) -> str:
        """The next argument, as it is written."""
        return written(self.argument()).strip()

    def optional(self, opener: str = "[", closer: str = "]") -> list[Token] | None:
        """The next argument, if it is in these brackets and they close within the paragraph."""
        if self.peek() != opener:
            return None
        depth = 0
        for size, token in enumerate(reversed(self.ahead), 1):
            depth += (token.text == "{") - (token.text == "}")
            if depth < 0 or size > 2000:
                break
            if token.text == closer and not depth:
                self.skip_spaces()
                return self.until(closer, self.ahead.pop(), nests=False)
        return None

    def overlay(self) -> str:
        """Beamer's `<2->`, if one comes next."""
        ahead = self.ahead[:-12:-1] if self.peek(past_spaces=False) == "<" else []
        size = next((n for n, token in enumerate(ahead, 1) if token.text == ">"), 0)
        if not (size and _OVERLAY.fullmatch(steps := written(ahead[:size]))):
            return ""
        del self.ahead[-size:]
        return steps

    def until(self, closer: str, opener: Token, *, nests: bool = True) -> list[Token]:
        """What lies between an opener that was just taken and its closer."""
        taken: list[Token] = []
        depth, (inner, end) = 0, (opener.text, closer) if nests else ("{", "}")
        for token in self:
            if token.text == closer and not depth:
                return taken
            depth += (token.text == inner) - (token.text == end)
            taken.append(token)
        raise NeverClosed(opener)

    def environment(self, begin: Token) -> list[Token]:
        return self.until(begin.text.replace("begin", "end", 1), begin)
