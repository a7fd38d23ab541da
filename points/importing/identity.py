"""Which cards have a row already.

A row's Source ends in its card's key, so the tracker alone can tell, whatever the learner does to the
words. The state folder adds the cards whose rows were deleted, or were there before the import.
"""

import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from weakspot.decks.model import OUR_GUID, DeckCard, digest, guid_key, wording
from weakspot.home.places import Subject
from weakspot.trackers.fields import read_id
from weakspot.trackers.markup import from_cell
from weakspot.trackers.model import Tracker
from weakspot.trackers.read import named_cells
from weakspot.trackers.sources import Source
from weakspot.writer import deletions
from weakspot.writer.disk import replace_file
from weakspot.writer.tracker_file import tracker_lock

_KEY = re.compile(r"#card=([0-9a-f]{12})")


class FiledCard(NamedTuple):
    card: DeckCard
    name: str  # by which the tracker finds its file
    path: str  # of its file, as the learner gave it


def export_guid(tracker: Tracker, point_id: str) -> str:
    return OUR_GUID + digest(tracker.settings.subject.casefold(), point_id)


def known_rows(tracker: Tracker, cards: Sequence[FiledCard]) -> tuple[dict[str, str], set[str]]:
    """The row of each card that has one, by its key, and the keys of those since reworded in their files."""
    by_key = {}
    for table in tracker.tables:  # a row with a mistake in it is still that card's row
        for line in table.table.rows:
            for key in _KEY.findall(line.text):
                by_key[key] = read_id(named_cells(line, table)["ID"])
    by_key |= {guid_key(export_guid(tracker, one), 0): one for one in (*tracker.points, *tracker.left_out)}
    known = {card.key: by_key[card.key] for card, _, _ in cards if card.key in by_key}
    if len(known) == len(cards):
        return known, set()
    points, taken = tracker.points.values(), set(known.values())
    by_words = {(wording(point.cue), wording(point.answer)): point.id for point in points}
    orphans = {
        (point.source.partition("#card=")[0], wording(point.cue)): point.id
        for point in points
        if point.id not in taken and "#card=" in point.source
    }
    reworded = set()
    for card, name, _ in (one for one in cards if one.card.key not in known):
        cue, answer = wording(card.cue), wording(card.answer)
        if (cue, answer) in by_words:
            known[card.key] = by_words[cue, answer]
        elif card.key == digest(cue, answer) and (row := orphans.pop((str(Source(name)), cue), None)):
            known[card.key] = row
            reworded.add(card.key)
    return known, reworded


def deleted_cards(subject: Subject, tracker: Tracker, cards: Sequence[FiledCard]) -> dict[str, str]:
    """The deleted row of each card that had one, by its key, whichever file it comes in now."""
    rows = [row for deletion in deletions.read(subject) for row in deletion.rows]
    by_key = {key: row.id for row in rows for key in _KEY.findall(row.text)}
    by_key |= {guid_key(export_guid(tracker, row.id), 0): row.id for row in rows}
    by_words = {
        tuple(wording(from_cell(row.cells.get(name, ""))) for name in ("Point", "Answer")): row.id
        for row in rows
    }
    found = (
        (card.key, by_key.get(card.key) or by_words.get((wording(card.cue), wording(card.answer))))
        for card, _, _ in (cards if rows else ())
    )
    return {key: row for key, row in found if row}


def load_seen(subject: Subject) -> dict[str, str]:
    with suppress(OSError, ValueError, AttributeError):
        return {
            key: str(row) for key, row in json.loads((subject.state / "imported.json").read_bytes()).items()
        }
    return {}


def save_seen(subject: Subject, seen: Mapping[str, str]) -> None:
    if seen != load_seen(subject):
        with tracker_lock(subject):
            replace_file(subject.state / "imported.json", json.dumps(seen, sort_keys=True).encode())
