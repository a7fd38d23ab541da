"""The reviews that were made in Anki on a subject's exported notes, as answers to their rows."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from weakspot.decks.model import AnkiReview, Deck, ExportedNote, Loss, digest, wording
from weakspot.engine.prerequisites import survivor
from weakspot.points.importing.identity import export_guid, rows_by_key
from weakspot.trackers.markup import without_pictures
from weakspot.trackers.model import Point, Tracker
from weakspot.writer.records import FROM_ANKI, Record

_NOT_ITS_ROW = "the reviews of a note whose row has another question and another answer by now"


class Homecoming(NamedTuple):
    """What some decks hold of a subject's own exports."""

    rows: dict[str, str]  # that have a note in them, by the note's key
    answers: list[Record]  # all their reviews, those that came back earlier too
    strangers: set[str]  # the keys of the exported notes beside them that have no row here
    losses: list[Loss]


def homecoming(tracker: Tracker, decks: Sequence[Deck], exported: Collection[str]) -> Homecoming:
    """`exported` has the GUIDs that the subject is known to have given out."""
    found = Homecoming({}, [], set(), [])
    if not any(deck.exported for deck in decks):
        return found
    by_guid = {export_guid(tracker, point.id): point for point in tracker.points.values()}
    by_words = defaultdict(list)
    for point in tracker.points.values():
        by_words[_words(point)].append(point)
    imported = rows_by_key(tracker)  # a row that was made from a note has its progress already
    for deck in decks:
        notes = [note for note in deck.exported if note.key not in imported]
        is_ours = any(note.guid in by_guid for note in notes)
        for note in notes:
            if row := _row_of(note, by_guid.get(note.guid), by_words, exported):
                found.rows[note.key] = row.id
                heir = survivor(row.id, tracker.points) or row
                found.answers.extend(_answer(heir.id, note.guid, review) for review in note.reviews)
            elif note.guid in by_guid and note.reviews:
                found.losses.append(Loss(str(deck.file), by_guid[note.guid].id, _NOT_ITS_ROW))
            elif note.guid not in by_guid and is_ours:
                found.strangers.add(note.key)
    return found


def _row_of(
    note: ExportedNote,
    own: Point | None,
    by_words: Mapping[tuple[str, str], Sequence[Point]],
    exported: Collection[str],
) -> Point | None:
    """A GUID comes from a title and an ID, which another tracker may have too. So the words count as well."""
    cue, answer = words = _words(note)
    if own and _words(own)[0] == cue:
        return own
    if len(alike := by_words.get(words, ())) == 1:
        return alike[0]
    return own if own and (_words(own)[1] == answer or note.guid in exported) else None


def _words(one: Point | ExportedNote) -> tuple[str, str]:
    return wording(without_pictures(one.cue)), wording(without_pictures(one.answer))


def _answer(point_id: str, guid: str, review: AnkiReview) -> Record:
    """Its ID has the form of `new_id`, and is the same at each import and on each device."""
    record_id = f"{review.milliseconds * 10**6:016x}{digest(guid)[:8]}"
    at = datetime.fromtimestamp(review.milliseconds / 1000).astimezone().isoformat()
    return Record(record_id, point_id, at, review.result, 0, kind=FROM_ANKI, seconds=review.seconds)
