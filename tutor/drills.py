"""Drill cards: rows asked as they stand, to fill the wait for a question that is being written."""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice

from weakspot.engine.days import Now
from weakspot.engine.questions import mentions
from weakspot.engine.waiting import waiting
from weakspot.engine.words import words
from weakspot.trackers.markup import plain
from weakspot.trackers.model import Point, Tracker

_CARDS = 12
_LOOKED_AT = 200
_SAME_FACT = 0.6


def drill_bank(tracker: Tracker, now: Now, topics: Sequence[str], coming: Collection[str]) -> list[Point]:
    """Rows already studied, and then new ones. A due row is left for its re-test, which must be cold."""
    left = waiting(tracker, now, topics, coming)
    studied = sorted(left.later, key=lambda point: (point.schedule.streak, point.schedule.last or now.day))
    to_come = [point for point_id in coming if (point := tracker.points.get(point_id))]
    return list(islice(_harmless([*studied, *left.new][:_LOOKED_AT], to_come), _CARDS))


def gives_away(card: str, point: Point) -> bool:
    """Whether seeing this text would answer the point, word for word or as the same fact turned round."""
    ours, theirs = set(words(plain(card))), set(words(plain(f"{point.cue} {point.answer}")))
    telling = {word for word in words(plain(point.answer)) if len(word) > 3}
    is_same_fact = len(ours & theirs) >= _SAME_FACT * len(theirs) and len(telling & ours) * 2 > len(telling)
    return (
        mentions(plain(card), point.answer)
        or plain(point.answer).strip() in plain(card).split()
        or is_same_fact
    )


def _harmless(cards: Sequence[Point], to_come: Sequence[Point]) -> Iterator[Point]:
    dealt: list[str] = []
    for card in cards:
        if not card.answer or card.is_exercise:
            continue
        text = f"{card.cue}\n{card.answer}"
        spoils = any(gives_away(text, point) for point in to_come)
        if not spoils and not any(gives_away(other, card) for other in dealt):
            dealt.append(text)
            yield card
