"""How a card with no ID of its own is known again: by its words, and by the headings that it needs."""

from collections import defaultdict

from weakspot.decks.model import KEY_LETTERS, Deck, DeckCard, digest, wording
from weakspot.decks.struck import unmarked, unstruck
from weakspot.decks.text import from_plain

_CONTEXT_LETTERS = 6


def key_of_words(cue: str, answer: str) -> str:
    return digest(wording(unmarked(cue)), wording(unmarked(answer)))


def without_context(key: str) -> str:
    """The part of a key that stays the same when a card's note or heading is renamed."""
    return key[:KEY_LETTERS]


def add_keys(deck: Deck) -> None:
    """Give each card its key. A question that comes under several topics is also given its topic to show."""
    topics: dict[str, set[tuple[str, ...]]] = defaultdict(set)
    answers: dict[str, set[str]] = defaultdict(set)
    for card in deck.cards:
        topics[card.cue].add(card.topic)
        answers[card.cue].add(card.answer)
    for number, card in enumerate(deck.cards):
        needs_topic = len(topics[card.cue]) > 1 and (len(answers[card.cue]) > 1 or not card.answer)
        topic = tuple(from_plain(unstruck(name).strip()) for name in card.topic) if needs_topic else ()
        if not card.key:
            card = _with_key(card, card.context if card.answer else topic)
        deck.cards[number] = card._replace(context=card.context or topic)


def _with_key(card: DeckCard, context: tuple[str, ...]) -> DeckCard:
    ending = digest(*context)[:_CONTEXT_LETTERS] if context else ""
    return card._replace(key=key_of_words(card.cue, card.answer) + ending, is_known_by_words=True)
