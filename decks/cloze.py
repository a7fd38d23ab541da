"""Anki's cloze deletions, `{{c1::hidden::hint}}`, as one gap question for each number."""

import re
from collections.abc import Iterable

from weakspot.decks.html import TEX
from weakspot.trackers.markup import GAP

_TOKEN = re.compile(r"\{\{c(?P<numbers>\d{1,3}(?:,\d{1,3})*)::|\}\}")
_DRAWN_GAP = re.compile(r"(?<!!)\[([^\[\]]+)\](?!\()")


def cloze_numbers(text: str) -> list[int]:
    openers = (token for token in _TOKEN.finditer(text) if token["numbers"])
    return sorted({number for opener in openers for number in _numbers(opener)} - {0})


def _numbers(opener: re.Match[str]) -> list[int]:
    return [int(number) for number in opener["numbers"].split(",")]


def gap(hint: str = "") -> str:
    hint = hint.strip()
    if not hint:
        return GAP
    return f"{GAP} {hint}" if hint[0] + hint[-1] == "()" else f"{GAP} ({hint})"


def gapped(text: str, number: int, *, minds_braces: bool = True) -> tuple[str, list[str]]:
    """The text with this number's deletions hidden and the others shown, and what each one hides.

    Anki ends a deletion at its first `}}`, as version 0.1 did, even where that is a formula's own.
    """
    formulas = [found.span() for found in TEX.finditer(text) if not found["code"]]
    stack: list[tuple[re.Match[str], str]] = []  # they may nest: each open one, with the text before it
    shown, position = "", 0
    hidden: list[str] = []
    while token := _TOKEN.search(text, position):
        shown, position = shown + text[position : token.start()], token.end()
        if minds_braces and stack and not token["numbers"] and _closes_a_brace(shown, token, formulas):
            shown, position = shown + "}", position - 1
        elif token["numbers"]:
            stack.append((token, shown))
            shown = ""
        elif not stack:
            shown += token[0]
        else:
            opener, before = stack.pop()
            words, _, hint = shown.partition("::")
            if number in _numbers(opener) and not any(number in _numbers(outer) for outer, _ in stack):
                in_maths = any(start < opener.start() < end for start, end in formulas)
                hidden.append(rf"\({words}\)" if in_maths else words)
                words = gap("" if in_maths else hint)
            shown = before + words
    unclosed = "".join(before + opener[0] for opener, before in stack)
    return unclosed + shown + text[position:], hidden


def _closes_a_brace(hidden: str, token: re.Match[str], formulas: list[tuple[int, int]]) -> bool:
    """Whether this `}}` begins with the end of a brace that the deletion's own maths has opened."""
    is_open = hidden.count("{") - hidden.count("\\{") > hidden.count("}") - hidden.count("\\}")
    in_maths = hidden.count("$") % 2 or any(start < token.start() < end for start, end in formulas)
    return bool(is_open and in_maths and "}}" in token.string[token.start() + 1 :])


def joined(hidden: Iterable[str]) -> str:
    """The answer to a cloze, from what its gaps hide. The same word in all of them is given once."""
    answers = list(hidden)
    return answers[0] if len(set(answers)) == 1 else "; ".join(answers)


def as_a_gap(front: str, back: str) -> tuple[str, str, str] | None:
    """The question, answer and rest of a card that Anki has drawn: `A [...]`, and then `A ledger`."""
    first, *pieces = _DRAWN_GAP.split(front)
    if not pieces or not back.startswith(first):
        return None
    cue, hidden, rest = first, [], back[len(first) :]
    for hint, following in zip(pieces[::2], pieces[1::2], strict=True):
        end = rest.find(following, 1) if following else len(re.split(r"\n|  ", rest)[0])
        if end < 1:
            return None
        if rest[:end] == f"[{hint}]":  # a bracket of the text's own
            cue += rest[:end] + following
        else:
            cue += gap("" if hint == "..." else hint) + following
            hidden.append(rest[:end])
        rest = rest[end + len(following) :]
    return (cue, joined(hidden), rest.strip()) if hidden else None
