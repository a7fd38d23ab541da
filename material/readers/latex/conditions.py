"""TeX's `\\if…`: which branch is taken, where the source alone can tell."""

import operator
import re

from weakspot.material.readers.latex.definitions import Definitions
from weakspot.material.readers.latex.tokens import Token, TokenStream, written

_COMPARISONS = {"<": operator.lt, "=": operator.eq, ">": operator.gt}
_UNDEFINED = (r"\undefined", r"\@undefined")


def is_condition(name: str, known: Definitions) -> bool:
    """Commands such as `\\iff` and `\\ifthenelse` only look like one, and have no `\\fi`."""
    looks_like_one = re.fullmatch(r"\\if(?:f|thenelse|toggle|bool\w*|str\w+|blank|def|undef|\w+empty)", name)
    return name.startswith(r"\if") and (
        name in known.switches or not (looks_like_one or name in known.macros)
    )


def decided(name: str, stream: TokenStream, known: Definitions) -> bool | None:
    """Whether the condition holds, or None if only running TeX would tell."""
    if name == r"\ifdefined":
        return stream.name() in known.macros
    if name == r"\ifx":
        one, other = stream.name(), stream.name()
        if other in _UNDEFINED or one in _UNDEFINED:
            return one not in known.macros and other not in known.macros
        if one in known.macros and other in known.macros:
            return written(known.macros[one].body) == written(known.macros[other].body)
    if name == r"\if" and stream.peek() == "0":  # as people write for \iffalse
        return False
    if name == r"\ifnum":
        return _compared(stream, known)
    return known.switches.get(name)


def _compared(stream: TokenStream, known: Definitions) -> bool | None:
    text = ""
    while stream.ahead and len(text) < 30:
        if (found := re.fullmatch(r" *(\d+) *([<=>]) *(\d+)", text)) and not stream.ahead[-1].text[
            0
        ].isdecimal():
            return bool(_COMPARISONS[found[2]](int(found[1]), int(found[3])))
        if stream.peek()[:1] == "\\" and stream.peek() not in known.macros:
            break
        (token,) = stream.single()
        text += written(known.macros[token.text].body) if token.text in known.macros else token.text
    return None


def skip_branch(stream: TokenStream, known: Definitions, *, stops_at_else: bool) -> list[Token]:
    """Pass over the tokens up to the `\\else` or the `\\fi`, which comes last in what is returned."""
    depth, skipped = 0, list[Token]()
    for token in stream:
        skipped.append(token)
        if not depth and (token.text == r"\fi" or (stops_at_else and token.text == r"\else")):
            break
        is_declared = len(skipped) > 1 and skipped[-2].text == r"\newif"
        depth += (is_condition(token.text, known) and not is_declared) - (token.text == r"\fi")
    return skipped
