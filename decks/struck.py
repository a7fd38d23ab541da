"""Text that a card's writer struck out or hid.

A reader only marks it. It is taken out once the card has its key, so that striking a word makes no new card.
"""

import re

from weakspot.decks.model import Deck, DeckCard
from weakspot.trackers.markup import GAP

START, END = "\x05\x06"  # a deck's text is cleared of control characters before it is read
ALL_STRUCK = "a card whose question or answer is struck out"

_STRUCK = re.compile(f"(?P<before> ?){START}[^{START}{END}]*{END}(?P<after> ?)")
_EMPTY_EMPHASIS = re.compile(rf"(?<![\\*])(\*\*?)({START}[^{START}{END}]*{END})\1")
_PLAIN = str.maketrans("", "", START + END)


def struck(text: str) -> str:
    """The text, marked to be taken out. Each line has its own marks, since cards are cut up by lines."""
    lines = unmarked(text).split("\n")
    return "\n".join(f"{START}{line}{END}" if line.strip() else line for line in lines)


def unmarked(text: str) -> str:
    """The text with what is struck left in."""
    return text.translate(_PLAIN) if START in text or END in text else text


def unstruck(text: str) -> str:
    """The text with what is struck taken out, and without the lines that held nothing else."""
    if START not in text:
        return unmarked(text)
    lines = []
    for line in text.split("\n"):
        left = _STRUCK.sub(_space_for, _EMPTY_EMPHASIS.sub(r"\2", line.replace(END + START, "")))
        if left == line or not re.fullmatch(r"\s*(?:-|\d+\.)?\s*", left):
            lines.append(left.rstrip())
    return unmarked("\n".join(lines)).strip()


def _space_for(found: re.Match[str]) -> str:
    is_before_a_stop = found.string[found.end() :].startswith((".", ",", ";", "?", "!"))
    return "" if is_before_a_stop or not found.start() else found["before"] or found["after"]


def remove_struck(deck: Deck) -> None:
    """Take what is struck out of each card, and list it. A card that loses a whole side is left out."""
    deck.cards = [new for card in deck.cards if (new := _without_struck(deck, card))]


def _without_struck(deck: Deck, card: DeckCard) -> DeckCard | None:
    if not re.search(
        f"[{START}{END}]", "".join([card.cue, card.answer, card.notes, *card.topic, *card.tags])
    ):
        return card
    cue, answer = unstruck(card.cue), unstruck(card.answer)
    if not cue or (card.answer and not answer) or (GAP in card.cue and GAP not in cue):
        deck.lose(card.place, ALL_STRUCK)
        return None
    deck.lose(card.place, "struck-out or hidden text")
    topic, tags = (tuple(filter(None, map(unstruck, names))) for names in (card.topic, card.tags))
    return card._replace(cue=cue, answer=answer, notes=unstruck(card.notes), topic=topic, tags=tags)
