"""Which cards have a row already.

A row's Source ends in its card's key, so the tracker alone can tell, whatever the learner does to the
words. The state folder adds the cards whose rows were deleted, or were there before the import.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import PurePosixPath
from typing import NamedTuple

from weakspot.decks.keys import without_context
from weakspot.decks.model import OUR_GUID, DeckCard, digest, guid_key, wording
from weakspot.home.places import Subject
from weakspot.trackers.fields import read_id
from weakspot.trackers.markup import from_cell
from weakspot.trackers.model import Point, Tracker
from weakspot.trackers.read import named_cells
from weakspot.trackers.sources import Source, find_source, material_folders, source_files
from weakspot.writer import deletions
from weakspot.writer.shared_records import latest_records, store_record
from weakspot.writer.tracker_file import tracker_lock

_KEY = re.compile(r"#card=([0-9a-f]{12,18})")


class FiledCard(NamedTuple):
    card: DeckCard
    name: str  # by which the tracker finds its file
    path: str  # of its file, as the learner gave it


def export_guid(tracker: Tracker, point_id: str) -> str:
    title = ", ".join(tracker.front.values("exported-as")) or tracker.settings.subject
    return OUR_GUID + digest(title.casefold(), point_id)


def rows_by_key(tracker: Tracker) -> dict[str, Point]:
    """The rows that came from cards, by the keys in their Source cells."""
    return {key: point for point in tracker.points.values() for key in _KEY.findall(point.source)}


def known_rows(tracker: Tracker, cards: Sequence[FiledCard], seen: Mapping[str, str]) -> dict[str, str]:
    """The row of each card that has one, by its key. `seen` has the rows that earlier imports found."""
    by_key = {}
    for table in tracker.tables:  # a row with a mistake in it is still that card's row
        for line in table.table.rows:
            for key in _KEY.findall(line.text):
                by_key[key] = read_id(named_cells(line, table)["ID"])
    by_key |= {guid_key(export_guid(tracker, one), 0): one for one in (*tracker.points, *tracker.left_out)}
    known = {card.key: by_key[card.key] for card, _, _ in cards if card.key in by_key}
    if len(known) == len(cards):
        return known
    rows = {*tracker.points, *tracker.left_out}
    known = {card.key: seen[card.key] for card, _, _ in cards if seen.get(card.key) in rows} | known
    _add_moved(known, tracker, cards, by_key)
    _add_alike(known, tracker, cards)
    return known


def _add_moved(
    known: dict[str, str], tracker: Tracker, cards: Sequence[FiledCard], by_key: Mapping[str, str]
) -> None:
    """Add the cards whose rows came in under another note's name or heading, or under none.

    A row whose own note is still there, and is not being read, belongs to a twin of the card in that note.
    """
    taken, free = set(known.values()), defaultdict(list)
    for key, row in by_key.items():
        if row not in taken:
            free[without_context(key)].append(row)
    folders, names = material_folders(tracker), {PurePosixPath(one.name).name for one in cards}

    def file_of(row: str) -> str:
        return "".join(source_files(tracker.points[row].source)[:1]) if row in tracker.points else ""

    def is_loose(file: str) -> bool:
        return not file or PurePosixPath(file).name in names or not find_source(file, folders)

    for in_own_file in (True, False):
        for card, name, _ in (one for one in cards if one.card.key not in known):
            for row in (row for key in _bare_keys(card) for row in free.get(key, ()) if row not in taken):
                if file_of(row) == name or (not in_own_file and is_loose(file_of(row))):
                    known[card.key] = row
                    taken.add(row)
                    break


def _add_alike(known: dict[str, str], tracker: Tracker, cards: Sequence[FiledCard]) -> None:
    """Add the cards that read as a row does, and those whose answers have changed in their files."""
    points, taken = tracker.points.values(), set(known.values())
    by_words = {(wording(point.cue), wording(point.answer)): point for point in points}
    orphans = {
        (point.source.partition("#card=")[0], wording(point.cue)): point.id
        for point in points
        if point.id not in taken and "#card=" in point.source
    }
    for card, name, _ in (one for one in cards if one.card.key not in known):
        question, cue, answer = wording(card.question), wording(card.cue), wording(card.answer)
        bare = by_words.get((cue, answer))
        if point := by_words.get((question, answer)):
            known[card.key] = point.id
        elif bare and bare.id not in taken and without_context(card.key) not in bare.source:
            known[card.key] = bare.id
            taken.add(bare.id)
        elif card.is_known_by_words:
            for place in ((str(Source(name)), question), (str(Source(name)), cue)):
                if (row := orphans.get(place)) and row not in taken:
                    known[card.key] = row
                    taken.add(row)
                    break


def _bare_keys(card: DeckCard) -> list[str]:
    return [without_context(card.key), *filter(None, [card.former_key])]


def deleted_cards(
    subject: Subject, tracker: Tracker, cards: Sequence[FiledCard], seen: Mapping[str, str]
) -> dict[str, str]:
    """The deleted row of each card that had one, by its key, whichever file it comes in now."""
    rows = [row for deletion in deletions.read(subject) for row in deletion.rows]
    by_key = {without_context(key): row.id for row in rows for key in _KEY.findall(row.text)}
    by_key |= {guid_key(export_guid(tracker, row.id), 0): row.id for row in rows}
    by_key |= {without_context(key): row for key, row in seen.items() if row not in tracker.points}
    by_words = {
        tuple(wording(from_cell(row.cells.get(name, ""))) for name in ("Point", "Answer")): row.id
        for row in rows
    }
    found = {}
    for card, _, _ in cards if by_key or rows else ():
        own = [*map(by_key.get, _bare_keys(card))]
        own += [by_words.get((wording(cue), wording(card.answer))) for cue in (card.question, card.cue)]
        if row := next(filter(None, own), None):
            found[card.key] = row
    return found


def load_exported(subject: Subject) -> dict[str, tuple[str, int]]:
    """Each note that has been exported, by its GUID: a digest of what it said, and when that last changed."""
    with suppress(ValueError, TypeError):
        stored = (note for record in latest_records(subject, "exported") for note in record.items())
        notes = sorted((int(time), guid, str(said)) for guid, (said, time) in stored)
        return {guid: (said, time) for time, guid, said in notes}
    return {}


def load_seen(subject: Subject) -> dict[str, str]:
    return {key: str(row) for record in latest_records(subject, "imported") for key, row in record.items()}


def save_seen(subject: Subject, seen: Mapping[str, str]) -> None:
    if seen != load_seen(subject):
        with tracker_lock(subject):
            store_record(subject, "imported", dict(seen))
