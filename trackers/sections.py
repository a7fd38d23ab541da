"""The sections that a tracker knows by name."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from operator import attrgetter

from weakspot.trackers.model import UNDER, NamedTable, Point, Tracker
from weakspot.trackers.scan import Heading, Line

WEAK_SPOTS = "Weak spots"
COVERAGE = "Coverage"
POINTS = "Points"
INFERRED = "Inferred"
NEXT = ". Next: "  # in a line of Coverage, before what to do about the gap

_BULLET = re.compile(r"\s*(?:[-+*]|\d+[.)])\s+")


@lru_cache(maxsize=4096)  # it is asked of the headings above every row
def name_key(name: str) -> str:
    """A heading's or a column's name without its case, spacing and punctuation."""
    return re.sub(r"[\W_]", "", name).casefold()


def is_named(heading: Heading, name: str) -> bool:
    return name_key(heading.title) == name_key(name)


def find_section(tracker: Tracker, name: str) -> Heading | None:
    return next((heading for heading in tracker.outline.headings if is_named(heading, name)), None)


def section_end(tracker: Tracker, heading: Heading | None = None, *, with_subsections: bool = False) -> int:
    """The byte at which a section's text, or the whole file's, must have ended."""
    if heading:
        for later in tracker.outline.headings:
            nested = with_subsections and later.level > heading.level
            if later.line.start > heading.line.start and not nested:
                return later.line.start
    return tracker.outline.unclosed.start if tracker.outline.unclosed else len(tracker.data)


def without_step(gap: str) -> str:
    """A line of Coverage without what to do about it."""
    return gap.partition(NEXT)[0]


def coverage_items(tracker: Tracker) -> list[tuple[str, Line]]:
    """What the Coverage section says that the material lacks: each item's text and first line."""
    if not (heading := find_section(tracker, COVERAGE)):
        return []
    end = section_end(tracker, heading)
    items: list[tuple[str, Line]] = []
    previous = 0
    for line in tracker.outline.prose:
        if not heading.line.start < line.start < end:
            continue
        if (bullet := _BULLET.match(line.text)) or line.number != previous + 1:
            items.append((line.text[bullet.end() if bullet else 0 :].strip(), line))
        else:
            items[-1] = (f"{items[-1][0]} {line.text.strip()}", items[-1][1])
        previous = line.number
    return items


def by_table(points: Iterable[Point]) -> Iterator[list[Point]]:
    """The points in runs that share a table, and so a topic, which is slow to work out for each row."""
    return (list(run) for _, run in groupby(points, key=attrgetter("within")))


def topic_path(point: Point) -> tuple[str, ...]:
    """The headings above a point, without the tracker's title or the Points section."""
    return _path(point.within)


def full_topic(point: Point) -> str:
    """A point's topic with the headings above it, since two decks may each have a "Chapter 1"."""
    return table_topic(point.within)


def table_topic(within: NamedTable) -> str:
    """The `full_topic` of a table's rows."""
    return UNDER.join(_path(within) or within.topics[-1:])


def _path(within: NamedTable) -> tuple[str, ...]:
    return tuple(one.title for one in within.table.headings if one.level > 1 and not is_named(one, POINTS))
