"""hashcards decks: `Q:` and `A:` cards, and `C:` cards whose deletions stand in square brackets."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from weakspot.decks.hashcards_history import DATABASE, basic_hash, cloze_hashes, read_history
from weakspot.decks.model import LONGEST_CARD_LETTERS, Deck, DeckCard, LeftOut, check_size, wording
from weakspot.decks.text import VERBATIM, from_note
from weakspot.material.text import clean
from weakspot.trackers.fences import markdown_lines
from weakspot.trackers.markup import GAP

_LABEL = re.compile(r"(?:\*\*(?=[QA]:\*\*|[QA]\*\*:))?([QAC])(?:\*\*:|:\*\*(?=\s)|:)(.*)")
_NAME = re.compile(r"""\A---\n(?:(?!---)[^\n]*\n){0,50}?name *= *(["'])(.+)\1""")
_DELETION = re.compile(
    rf"\\[\[\]]|!?\[[^\[\]]*\]\([^()]*\)|{VERBATIM}|\[(?P<hidden>(?:\\.|\$[^$\n]+\$|[^\[\]\\]){{1,2000}}+)\]"
)
_BRACKETED = re.compile(r"\\[\[\]]|\[(?P<hidden>[^\[\]]+)\]")


class _Part(NamedTuple):
    label: str  # Q, A or C
    line: int
    body: str


_NO_PART = _Part("", 0, "")


def is_hashcards(text: str) -> bool:
    labels = {part.label for part in _parts(text)}
    return "Q" in labels or ("C" in labels and "[" in text and "A" not in labels)


def read_hashcards(deck: Deck, text: str) -> None:
    topic = (named[2],) if (named := _NAME.match(text)) else ()
    parts = [_NO_PART, *_parts(text), _NO_PART]
    in_threes = zip(parts, parts[1:], parts[2:], strict=False)
    for before, (label, line, body), after in deck.each(in_threes, len(parts)):
        place = f"line {line}"
        answer = after.body if label == "Q" and after.label == "A" else ""
        with deck.reading(place):
            check_size(letters=len(body) + len(answer))
            if label == "C":
                deck.cards += [DeckCard(place, *pair, topic, sibling=n) for n, pair in enumerate(_gaps(body))]
            elif label == "Q" and from_note(body) and from_note(answer):
                deck.cards.append(DeckCard(place, from_note(body), from_note(answer), topic))
            elif label == "Q":
                deck.lose_one_sided(place, from_note(body))
            elif before.label != "Q":
                deck.lose_one_sided(place, cue="")


def add_history(deck: Deck, database: Path) -> None:
    """Give the cards their reviews, which hashcards files under hashes of the text before any tidying."""
    parts = _parts(deck.file.read_text("utf-8-sig", errors="replace"))
    hashes: dict[tuple[str, str], list[str]] = defaultdict(list)  # by place and, for a gap, its words
    for (label, line, body), (_, _, following) in pairwise([*parts, _NO_PART]):
        if label == "Q":
            hashes[f"line {line}", ""].append(basic_hash(body, following))
        elif label == "C":
            for words, key in cloze_hashes(body[:LONGEST_CARD_LETTERS]):
                hashes[f"line {line}", _bare(from_note(clean(words)))].append(key)
    try:
        history = read_history(database, (key for keys in hashes.values() for key in keys))
    except ValueError as error:
        deck.lose(DATABASE, f"a review history that can't be read ({error})")
        return
    for number, card in enumerate(deck.cards):
        keys = hashes[card.place, ""] or hashes[card.place, _bare(card.answer)]
        if keys and (past := history.get(keys.pop(0))):
            deck.cards[number] = card._replace(schedule=past.schedule, reviews=tuple(past.reviews))


def _bare(markdown: str) -> str:
    return wording(markdown).replace("\\", "")


def _parts(text: str) -> list[_Part]:
    """Each `Q:`, `A:` and `C:` with its text, which runs to the next label or rule."""
    parts: list[tuple[str, int, list[str]]] = [("", 0, [])]
    for number, (line, kind, _) in enumerate(markdown_lines(text.split("\n")), 1):
        if kind == "prose" and (found := _LABEL.match(line)):
            parts.append((found[1], number, [found[2].strip()]))
        elif kind == "prose" and line.strip() == "---":
            parts.append(("", number, []))
        else:
            parts[-1][2].append(line)
    return [_Part(label, number, "\n".join(lines)) for label, number, lines in parts if label]


def _gaps(body: str) -> Iterator[tuple[str, str]]:
    """A card for each deletion. Brackets in code or maths count only if there are no others."""
    check_size(gaps=body.count("[") - body.count("\\["))
    text = from_note(body)
    deletions = [found for found in _DELETION.finditer(text) if found["hidden"]]
    deletions = deletions or [found for found in _BRACKETED.finditer(text) if found["hidden"]]
    if not deletions:
        raise LeftOut("a C: card with nothing in square brackets")
    for asked in deletions:
        parts, position = [], 0
        for found in deletions:
            parts += [text[position : found.start()], GAP if found is asked else found["hidden"]]
            position = found.end()
        yield "".join([*parts, text[position:]]), asked["hidden"].strip()
