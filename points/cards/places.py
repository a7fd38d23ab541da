"""Which subject a command means when it names none, and which file is a row's card."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from weakspot.home.errors import Refusal
from weakspot.home.places import Subject, find_subject, home_folder
from weakspot.material.cards import Card, card_in
from weakspot.material.limits import CannotRead
from weakspot.trackers.library import home_trackers
from weakspot.trackers.model import Point, Tracker
from weakspot.trackers.sources import find_source, material_folders, read_sources


class CardFile(NamedTuple):
    path: Path
    card: Card


def subject_and_ids(words: Sequence[str]) -> tuple[Subject, Sequence[str]]:
    """The first word is a subject, or else they are all IDs that one subject alone has."""
    if is_subject(words[0]):
        return find_subject(words[0]), words[1:]
    readable = {one.file: (one, read) for one, read in home_trackers() if isinstance(read, Tracker)}
    holders = [subject for subject, tracker in readable.values() if words[0] in tracker.points]
    if not holders:
        cause = f"{words[0]} is neither a subject nor the ID of a point"
        raise Refusal("unknown-point", f"{home_folder()}: {cause}; see `weakspot find`")
    if len(holders) > 1:
        cause = f"{words[0]} is in {' and '.join(subject.name for subject in holders)}"
        raise Refusal("bad-name", f"{home_folder()}: {cause}; put the subject before the ID")
    return holders[0], words


def is_subject(word: str) -> bool:
    return os.path.isfile(find_subject(word).file)  # noqa: PTH113 - Path.is_file raises for a long name


def card_file(tracker: Tracker, point: Point) -> CardFile | None:
    """The card that this row, and no other, was read from."""
    sources = read_sources(point.source)
    if not sources or sources[0][1:] != ("L", 1) or {"imported", "inferred"}.intersection(point.status):
        return None
    path = find_source(sources[0].file, material_folders(tracker))
    try:
        card = path and card_in(path)
    except (CannotRead, OSError):
        return None
    if not path or not card:
        return None
    others = (row for row in tracker.points.values() if row.id != point.id and path.name in row.source)
    cited = (one.file for row in others if "inferred" not in row.status for one in read_sources(row.source))
    return None if sources[0].file in cited else CardFile(path, card)
