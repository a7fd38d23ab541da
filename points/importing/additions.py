"""The rows that some decks add to a tracker."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from datetime import timedelta
from typing import NamedTuple

from weakspot.decks.keys import key_of_words
from weakspot.decks.model import DeckCard, Loss, wording
from weakspot.engine.days import Now, now_at
from weakspot.engine.spacing import reschedule
from weakspot.points.importing.identity import FiledCard, known_rows
from weakspot.points.importing.placing import Cells, Topic, as_topic
from weakspot.trackers.fields import schedule_cells
from weakspot.trackers.markup import escape, to_cell
from weakspot.trackers.model import NOTES, SIGNS, TAGS, Point, Schedule, Tracker
from weakspot.trackers.sources import Source
from weakspot.trackers.splice import Splice
from weakspot.writer import splices

_REWORDED = "an answer that differs from the one in its card's row; edit the row if you want it"


class Additions(NamedTuple):
    rows: dict[Topic, list[Cells]]
    ids: dict[str, str]  # of every card's row, by the card's key
    known: int
    deleted: int
    losses: list[Loss]
    progress: list[Splice]  # for rows that first came in without it


def additions(
    tracker: Tracker,
    cards: Sequence[FiledCard],
    seen: Mapping[str, str],
    ids: Iterator[str],
    now: Now,
    answered: Collection[str],
    tell: Callable[[float], None],
) -> Additions:
    """What the cards add. `seen` has the rows that cards once had, and `answered` those with a history.

    `tell` is given the share of the new rows that are made.
    """
    known = known_rows(tracker, cards, seen)
    rows_of = {**seen, **known}
    new: dict[Topic, list[FiledCard]] = defaultdict(list)
    losses, there, deleted, met = [], 0, 0, set[object]()
    for one in cards:
        card, words = one.card, (wording(one.card.question), wording(one.card.answer))
        if card.key in met or words in met:
            losses.append(Loss(one.path, card.place, "a card that repeats another"))
        elif card.key not in rows_of:
            new[as_topic(card.topic)].append(one)
        elif card.key in known or seen[card.key] in tracker.points:
            there += 1
            if _has_new_answer(tracker.points.get(rows_of[card.key]), card):
                losses.append(Loss(one.path, card.place, _REWORDED))
        else:
            deleted += 1
        met |= {card.key, words}
    for own in new.values():
        # New points are asked in file order, and a note's first card would give away its second.
        own.sort(key=lambda one: one.card.sibling)
        rows_of |= {one.card.key: next(ids) for one in own}
    labelled = {(one.name, one.card.label): rows_of.get(one.card.key) for one in cards}
    rows: dict[Topic, list[Cells]] = {topic: [] for topic in new}
    to_add = [(topic, one) for topic, own in new.items() for one in own]
    for done, (topic, one) in enumerate(to_add, 1):
        needs, lost = _needs(one, labelled)
        schedule = _schedule_of(one.card, tracker.settings.scheduler, now)
        rows[topic].append(_cells(one, rows_of[one.card.key], needs) | schedule_cells(schedule))
        losses += lost
        tell(done / len(to_add))
    studied = {known[one.card.key]: one.card for one in cards if one.card.key in known}
    progress = [
        edit
        for row, card in studied.items()
        if row in tracker.points and row not in answered
        for edit in _progress(tracker, tracker.points[row], card, now)
    ]
    return Additions(rows, rows_of, there, deleted, losses, progress)


def _has_new_answer(point: Point | None, card: DeckCard) -> bool:
    """Whether the answers differ, unless the keys show that it was the learner who changed the row."""
    if not point or "#card=" not in point.source or point.answer == card.answer:
        return False
    is_same_card = key_of_words(card.cue, card.answer) in point.source
    return not is_same_card and wording(point.answer) != wording(card.answer)


def _needs(one: FiledCard, labelled: Mapping[tuple[str, str], str | None]) -> tuple[list[str], list[Loss]]:
    """The card's prerequisites as the IDs of rows, and those that name no card of its file."""
    needs, lost = [], []
    for need in one.card.needs:
        if row := labelled.get((one.name, need.removesuffix("?"))):
            needs.append(f"{row}?" if need.endswith("?") else row)
        else:
            lost.append(Loss(one.path, f"{one.card.place} ({need})", "a prerequisite that names no row"))
    return needs, lost


def _cells(one: FiledCard, point_id: str, needs: Sequence[str]) -> dict[str, str]:
    card = one.card
    text = {
        "ID": point_id,
        "Point": card.question,
        "Answer": card.answer,
        "Source": f"{Source(one.name)}#card={card.key}",
        "Status": ", ".join(["imported", *card.status]),
        "Needs": ", ".join(needs),
        TAGS: ", ".join(escape(re.sub(r"[,;\s]+", "-", tag)) for tag in dict.fromkeys(card.tags)),
        NOTES: card.notes,
    }
    return {column: to_cell(value) for column, value in text.items()}


def _progress(tracker: Tracker, point: Point, card: DeckCard, now: Now) -> list[Splice]:
    """The edit that gives an unstudied row its card's progress, which often comes with a second export."""
    if point.schedule.marks or point.within.lacks:
        return []
    schedule = _schedule_of(card, tracker.settings.scheduler, now)
    is_reworded = wording(point.cue) not in map(wording, (card.question, card.cue)) or wording(
        point.answer
    ) != wording(card.answer)
    if not schedule.marks or is_reworded:
        return []  # a row that was reworded has been reset on purpose
    return [splices.rewrite(point.line, splices.fill(point.line, point.within, schedule_cells(schedule)))]


def _schedule_of(card: DeckCard, scheduler: str, now: Now) -> Schedule:
    """The other tool's record of the card, whose due date stands. Only a day's first answer counts."""
    stated, replayed = card.schedule, Schedule()
    needs_memory = scheduler == "fsrs" and not stated.memory
    for time, result in card.reviews:
        then = now_at(time, now.day_starts)
        if then.day == replayed.last:
            continue
        if needs_memory or not stated.due:
            replayed = reschedule(replayed, result, then, scheduler)
        else:
            replayed = Schedule(replayed.marks + SIGNS[result], then.day)
    # A row with no marks is new, whatever its dates, so one mark stands for the answers that led to them.
    marks = replayed.marks or stated.marks or (SIGNS["correct"] if stated.last or stated.due else "")
    if not marks:
        return Schedule()
    # A gap can put the last answer after today, and no answer before Last would count.
    last = replayed.last or (min(stated.last, now.day) if stated.last else None)
    due = now.day_of(stated.due) if stated.due else replayed.due or (last + timedelta(1) if last else now.day)
    return Schedule(marks, last, due, (stated.memory or replayed.memory) if scheduler == "fsrs" else None)
