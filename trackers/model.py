"""What a tracker holds. Rows are named tuples because ten thousand of them are made at a time."""

from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Literal, NamedTuple

from weakspot.trackers.markup import pictures
from weakspot.trackers.problems import Problem
from weakspot.trackers.scan import Line, Outline, Table

Result = Literal["correct", "easy", "weak", "missed"]
SIGNS: dict[Result, str] = {"correct": "✓", "easy": "★", "weak": "△", "missed": "✗"}
RIGHT: tuple[Result, ...] = ("correct", "easy")

POINT_COLUMNS = ("ID", "Point", "Answer", "Source", "Status", "Needs", "Marks", "Last", "Due", "Memory")
SCHEDULE_COLUMNS = ("Marks", "Last", "Due", "Memory")
TAGS = "Tags"  # a column that a points table may have besides
CORE, DETAIL, EXAM_HINT = "core", "detail", "exam-hint"  # the tags that give a point its weight
NOTES = "Notes"  # another, in which an import keeps what came with a card
QUEUE_COLUMNS = ("ID", "Since", "Re-test", "Note")
NOT_ASKED = ("unverified", "proposed", "retired")
UNDER = " › "  # between a heading and one below it
EXERCISE = "exercise"
NOT_READ = ("inferred", "corrected", "imported", EXERCISE)  # their answers are not their sources' words
RECALL = "recall"  # its answer is a passage, marked line by line
BY_OCR = "ocr"  # its words were read off a picture, which its Notes show
SOURCE_GONE = "source gone"
MERGED_INTO = "merged into "


class Setting(NamedTuple):
    """One key of the front matter: its value or its list's items, as text, and the lines that they fill."""

    values: list[str]
    lines: list[Line]


class FrontMatter(NamedTuple):
    keys: dict[str, Setting]  # in lower case, with hyphens between words
    closing: Line | None  # None if the file has no front matter

    def values(self, key: str) -> list[str]:
        return self.keys[key].values if key in self.keys else []


class TrackerSettings(NamedTuple):
    subject: str
    scheduler: str
    day_starts: int
    material: tuple[str, ...]
    exam: date | None = None


class Memory(NamedTuple):
    stability_days: float
    difficulty: float


class Schedule(NamedTuple):
    marks: str = ""  # the four signs alone
    last: date | None = None
    due: date | None = None  # a datetime after sm2's short wait
    memory: Memory | None = None

    @property
    def streak(self) -> int:
        """How many of the latest answers in a row were right."""
        return len(self.marks) - len(self.marks.rstrip("✓★"))

    @property
    def was_ever_right(self) -> bool:
        return "✓" in self.marks or "★" in self.marks


class WeakSpot(NamedTuple):
    since: date | None
    retest: date | None
    note: str = ""


class NamedTable(NamedTuple):
    """A points table or a queue, with its columns found."""

    table: Table
    columns: Mapping[str, int]
    width: int
    lacks: tuple[str, ...]  # columns that the writer needs

    @property
    def topics(self) -> tuple[str, ...]:
        return tuple(heading.title for heading in self.table.headings)


def _tag_path(tag: str) -> list[str]:
    return tag.casefold().removeprefix("#").replace("::", "/").split("/")


class Point(NamedTuple):
    id: str
    cue: str
    answer: str
    source: str
    status: tuple[str, ...]
    needs: tuple[str, ...]  # a proposed link keeps its question mark
    schedule: Schedule
    line: Line
    within: NamedTable
    tags: tuple[str, ...] = ()

    def moved_to(self, line: Line, within: NamedTable) -> "Point":
        """The same row at another place. It is twice as quick as `_replace`."""
        point_id, cue, answer, source, status, needs, schedule, _, _, tags = self
        return Point(point_id, cue, answer, source, status, needs, schedule, line, within, tags)

    def has_tag(self, wanted: str) -> bool:
        """Whether it has this tag, or one nested under it, as Anki's `a::b` and Obsidian's `a/b` are."""
        outer = _tag_path(wanted)
        return any(_tag_path(tag)[: len(outer)] == outer for tag in self.tags)

    @property
    def topic(self) -> str:
        return self.within.topics[-1] if self.within.topics else ""

    @property
    def merged_into(self) -> str | None:
        return next((s.removeprefix(MERGED_INTO) for s in self.status if s.startswith(MERGED_INTO)), None)

    @property
    def set_aside(self) -> str | None:
        """The status that keeps this row from being asked, if it has one."""
        if not self.status:
            return None
        return next((s for s in self.status if s in NOT_ASKED or s.startswith(MERGED_INTO)), None)

    @property
    def is_live(self) -> bool:
        """Whether it is asked or may yet be: it is neither retired nor merged."""
        return "retired" not in self.status and not self.merged_into

    @property
    def is_waiting(self) -> bool:
        """Whether it came from captions, and waits for written material to confirm it."""
        return "unverified" in self.status and self.is_live

    @property
    def has_weight(self) -> bool:
        """Whether it is tagged as core or as detail, as every point that a model writes is."""
        return CORE in self.tags or DETAIL in self.tags

    @property
    def weight_tags(self) -> list[str]:
        return [tag for tag in (CORE, DETAIL, EXAM_HINT) if tag in self.tags]

    @property
    def can_be_trusted(self) -> bool:
        """Whether trusting the captions would let it be asked."""
        return self.is_waiting and self.has_weight

    @property
    def is_exercise(self) -> bool:
        return EXERCISE in self.status

    @property
    def is_recall(self) -> bool:
        return RECALL in self.status

    @property
    def shows_picture(self) -> bool:
        """Whether its question does. It is then asked as it stands, since a new wording would lose that."""
        return bool(pictures(self.cue))

    @property
    def askable(self) -> bool:
        return not self.set_aside and not self.within.lacks


class QueueEntry(NamedTuple):
    spot: WeakSpot
    line: Line
    within: NamedTable


@dataclass(eq=False)  # each reading is its own key in a cache
class Tracker:
    """A tracker's bytes, and what was read from them."""

    path: Path
    data: bytes
    front: FrontMatter
    settings: TrackerSettings
    outline: Outline
    tables: list[NamedTable] = field(default_factory=list)
    queues: list[NamedTable] = field(default_factory=list)
    points: Mapping[str, Point] = field(default_factory=dict)  # in file order
    queue: Mapping[str, QueueEntry] = field(default_factory=dict)
    left_out: dict[str, Problem] = field(default_factory=dict)  # rows that can't be read, by ID
    problems: list[Problem] = field(default_factory=list)

    def with_points(self, points: Mapping[str, Point]) -> "Tracker":
        """A copy that has these points in place of its own, for working out what would happen."""
        imagined = copy(self)
        imagined.points = points
        return imagined

    def spot(self, point_id: str) -> WeakSpot | None:
        return entry.spot if (entry := self.queue.get(point_id)) else None

    def note(self, point_id: str) -> str:
        """The note of the point's weak spot, if it has one."""
        return spot.note if (spot := self.spot(point_id)) else ""
