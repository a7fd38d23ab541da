"""Anki's cloze deletions, `{{c1::hidden::hint}}`, as one gap question for each number."""

import re
from typing import NamedTuple

from weakspot.material.decks.html import TEX, from_html
from weakspot.trackers.markup import GAP

_TOKEN = re.compile(r"\{\{c(?P<numbers>\d{1,3}(?:,\d{1,3})*)::|\}\}")
_DRAWN_GAP = re.compile(r"(?<!!)\[([^\[\]]+)\](?!\()")


class Gapped(NamedTuple):
    text: str
    hidden: list[str]  # in the same markup as the text


def cloze_numbers(text: str) -> list[int]:
    listed = (found["numbers"].split(",") for found in _TOKEN.finditer(text) if found["numbers"])
    return sorted({int(number) for numbers in listed for number in numbers} - {0})


def gap(hint: str = "") -> str:
    hint = hint.strip()
    return f"{GAP} {hint if hint[0] + hint[-1] == '()' else f'({hint})'}" if hint else GAP


def gapped(text: str, number: int) -> Gapped:
    """The text with this number's deletions hidden, and the others shown. They may be nested."""
    formulas = [found.span() for found in TEX.finditer(text) if not found["code"]]
    stack: list[tuple[re.Match[str], str]] = []  # each open deletion, with the text before it
    shown, position = "", 0
    hidden: list[tuple[int, str]] = []
    for token in _TOKEN.finditer(text):
        shown, position = shown + text[position : token.start()], token.end()
        if token["numbers"]:
            stack.append((token, shown))
            shown = ""
        elif not stack:
            shown += token[0]
        else:
            opener, before = stack.pop()
            words, _, hint = shown.partition("::")
            is_asked = number in map(int, opener["numbers"].split(","))
            in_maths = any(start < opener.start() < end for start, end in formulas)
            if is_asked:
                hidden.append((opener.start(), rf"\({words}\)" if in_maths else words))
            is_inside_one_asked = any(number in map(int, one["numbers"].split(",")) for one, _ in stack)
            if is_asked and is_inside_one_asked:
                hidden.pop()
            shown = before + (
                gap("" if in_maths else hint) if is_asked and not is_inside_one_asked else words
            )
    unclosed = "".join(before + opener[0] for opener, before in stack)
    return Gapped(unclosed + shown + text[position:], [words for _, words in sorted(hidden)])


def hidden_answer(hidden: list[str]) -> str:
    """From HTML. The same word in several gaps is given once."""
    return joined([from_html(words) for words in hidden])


def joined(answers: list[str]) -> str:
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
        is_own_bracket = rest[:end] == f"[{hint}]"
        cue += (rest[:end] if is_own_bracket else gap(hint * (hint != "..."))) + following
        hidden += [] if is_own_bracket else [rest[:end]]
        rest = rest[end + len(following) :]
    return (cue, joined(hidden), rest.strip()) if hidden else None
