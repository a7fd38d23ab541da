"""The rows that some decks add to a tracker."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from weakspot.decks.model import Deck, DeckCard, Loss, wording
from weakspot.engine.days import Now
from weakspot.points.importing.identity import known_rows, source_of
from weakspot.points.importing.placing import Cells, Topic, as_topic
from weakspot.points.importing.schedule import schedule_of
from weakspot.trackers.fields import schedule_cells
from weakspot.trackers.markup import escape, to_cell
from weakspot.trackers.model import NOTES, TAGS, Point, Tracker
from weakspot.trackers.splice import Splice
from weakspot.writer import splices

_REWORDED = "a new answer to a card that has a row; edit the row if you want it"


class Additions(NamedTuple):
    rows: dict[Topic, list[Cells]]
    ids: dict[str, str]  # of every card's row, by the card's key
    known: int
    deleted: int
    losses: list[Loss]
    progress: list[Splice]  # for rows that first came in without it


def additions(
    tracker: Tracker,
    decks: Sequence[tuple[str, Deck]],
    seen: Mapping[str, str],
    ids: Iterator[str],
    now: Now,
    answered: Collection[str],
) -> Additions:
    """What the decks add. Each comes with the name by which the tracker finds its file."""
    known, reworded = known_rows(tracker, [(name, card) for name, deck in decks for card in deck.cards])
    rows_of = {**seen, **known}
    new: dict[Topic, list[tuple[str, Deck, DeckCard]]] = defaultdict(list)
    losses, there, deleted = [], 0, 0
    met: set[object] = set()
    for name, deck in decks:
        for card in deck.cards:
            words = wording(card.cue), wording(card.answer)
            if card.key in met or words in met:
                losses.append(Loss(str(deck.file), card.place, "a card that repeats another"))
            elif card.key not in rows_of:
                new[as_topic(card.topic)].append((name, deck, card))
            elif card.key in known or seen[card.key] in tracker.points:
                there += 1
                if card.key in reworded:
                    losses.append(Loss(str(deck.file), card.place, _REWORDED))
            else:
                deleted += 1
            met |= {card.key, words}
    for entries in new.values():
        # New points are asked in file order, and a note's first card would give away its second.
        entries.sort(key=lambda entry: entry[2].sibling)
        rows_of |= {card.key: next(ids) for _, _, card in entries}
    labels = {(name, card.label): rows_of.get(card.key) for name, deck in decks for card in deck.cards}

    def cells(name: str, deck: Deck, card: DeckCard) -> Cells:
        needs = []
        for need in card.needs:
            if row := labels.get((name, need.removesuffix("?"))):
                needs.append(f"{row}?" if need.endswith("?") else row)
            else:
                losses.append(
                    Loss(str(deck.file), f"{card.place} ({need})", "a prerequisite that names no row")
                )
        text = {
            "ID": rows_of[card.key],
            "Point": card.cue,
            "Answer": card.answer,
            "Source": source_of(name, card),
            "Status": ", ".join(["imported", *card.status]),
            "Needs": ", ".join(needs),
            TAGS: ", ".join(escape(re.sub(r"[,;\s]+", "-", tag)) for tag in dict.fromkeys(card.tags)),
            NOTES: card.notes,
        }
        schedule = schedule_of(card, tracker.settings.scheduler, now)
        return {column: to_cell(value) for column, value in text.items()} | schedule_cells(schedule)

    rows = {topic: [cells(*entry) for entry in entries] for topic, entries in new.items()}
    studied = {known[card.key]: card for _, deck in decks for card in deck.cards if card.key in known}
    progress = [
        edit
        for row, card in studied.items()
        if row in tracker.points and row not in answered
        for edit in _progress(tracker, tracker.points[row], card, now)
    ]
    return Additions(rows, rows_of, there, deleted, losses, progress)


def _progress(tracker: Tracker, point: Point, card: DeckCard, now: Now) -> list[Splice]:
    """The edit that gives an unstudied row its card's progress, which often comes with a second export."""
    if point.schedule.marks or point.within.lacks:
        return []
    schedule = schedule_of(card, tracker.settings.scheduler, now)
    is_reworded = wording(point.cue) != wording(card.cue) or wording(point.answer) != wording(card.answer)
    if not schedule.marks or is_reworded:
        return []  # a row that was reworded has been reset on purpose
    return [splices.rewrite(point.line, splices.fill(point.line, point.within, schedule_cells(schedule)))]
