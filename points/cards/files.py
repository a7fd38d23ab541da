"""Which file is a row's card."""

from pathlib import Path
from typing import NamedTuple

from weakspot.material.cards import Card, card_in
from weakspot.material.limits import CannotRead
from weakspot.trackers.bounds import bounds_of
from weakspot.trackers.model import Point, Tracker
from weakspot.trackers.sources import read_sources


class CardFile(NamedTuple):
    path: Path
    card: Card


def card_file(tracker: Tracker, point: Point) -> CardFile | None:
    """The card that this row, and no other, was read from."""
    sources = read_sources(point.source)
    if not sources or sources[0][1:] != ("L", 1) or {"imported", "inferred"}.intersection(point.status):
        return None
    path = bounds_of(tracker).find(sources[0].file)
    try:
        card = path and card_in(path)
    except (CannotRead, OSError):
        return None
    if not path or not card:
        return None
    others = (row for row in tracker.points.values() if row.id != point.id and path.name in row.source)
    cited = (one.file for row in others if "inferred" not in row.status for one in read_sources(row.source))
    return None if sources[0].file in cited else CardFile(path, card)
