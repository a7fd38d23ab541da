"""A tracker taken apart into the things that can be edited one by one, all but its schedules."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from sys import intern
from typing import Literal, NamedTuple

from weakspot.trackers.cells import split_cells
from weakspot.trackers.fields import read_id
from weakspot.trackers.model import SCHEDULE_COLUMNS, UNDER, NamedTable, Tracker
from weakspot.trackers.scan import Line, lines
from weakspot.trackers.sections import COVERAGE, WEAK_SPOTS, name_key
from weakspot.writer.changes import state_of

TOPIC, ROW = "its topic", "its row"  # what a point has besides its cells
THERE = "there"

PartKind = Literal["cell", "setting", "coverage", "heading", "line", "table"]


class PartName(NamedTuple):
    """Names one thing in a tracker. `within` is a point's ID for a cell, and otherwise a section."""

    kind: PartKind
    within: str
    name: str
    repeat: int = 0  # how many like it come before


Values = dict[PartName, str]  # a part that is missing is empty


@dataclass
class CopiedRow:
    text: str
    columns: list[str]  # of the table that it is in
    cells: dict[str, str]  # with each ID as it is to be


@dataclass
class CopiedLines:
    """A line, a setting or a table's header, with the blank lines above it."""

    above: list[str]
    lines: list[str]
    columns: list[str] = field(default_factory=list)
    rows: dict[str, CopiedRow] = field(default_factory=dict)  # by ID or, if it can't be read, by its text
    is_queue: bool = False


class TakenApart:
    """`names` gives the ID that each point is to have."""

    def __init__(self, tracker: Tracker, names: Mapping[str, str]) -> None:
        self.tracker, self.names = tracker, names
        self.sections: dict[str, dict[PartName, CopiedLines]] = {"": {}}
        self.values = Values()
        self.rows: dict[str, CopiedRow] = {}
        self.states = {names[row.id]: state_of(tracker, row) for row in tracker.points.values()}
        self.blank: list[str] = []  # since the last piece, so at last those that end the file
        self._is_renumbered = any(own != name for own, name in names.items())
        self._section, self._repeats = "", Counter[object]()
        self._read()

    def _read(self) -> None:
        tracker, taken = self.tracker, set[int]()
        tables = {one.table.header.number: one for one in (*tracker.tables, *tracker.queues)}
        settings = {one.lines[0].number: name for name, one in tracker.front.keys.items()}
        headings = dict(self._headings())
        for line in lines(tracker.data):
            if line.number in taken:
                continue
            if table := tables.get(line.number):
                self._table(table)
                taken.update(one.number for one in (table.table.delimiter, *table.table.rows))
            elif name := settings.get(line.number):
                setting = tracker.front.keys[name]
                self._add("setting", name, [one.text for one in setting.lines], ", ".join(setting.values))
                taken.update(one.number for one in setting.lines)
            elif line.number in headings:
                self._section = headings[line.number]
                self._add("heading", "", [line.text])
            elif line.text.strip():
                self._line(line.text)
            else:
                self.blank.append(line.text)

    def _headings(self) -> Iterator[tuple[int, str]]:
        """Each heading's line, and a name for its section. The title is no part of the other names."""
        path: dict[int, str] = {}
        for level, title, line in self.tracker.outline.headings:
            path = {outer: text for outer, text in path.items() if 1 < outer < level} | {level: title}
            self._repeats[name := UNDER.join(path.values())] += 1
            yield (
                line.number,
                name if name and self._repeats[name] == 1 else f"{name} ({self._repeats[name]})",
            )

    def _line(self, text: str) -> None:
        words = " ".join(text.split())
        if name_key(self._section) == name_key(COVERAGE):  # whose figures each ingest works out again
            self._add("coverage", re.sub(r"\d+|(?<=%\)).*", "", words), [text], words)
        else:
            self._add("line", words, [text])

    def _add(
        self, kind: PartKind, name: str, texts: list[str], value: str = THERE
    ) -> tuple[PartName, CopiedLines]:
        part = PartName(kind, self._section, name, self._repeats[kind, self._section, name])
        self._repeats[kind, self._section, name] += 1
        piece = self.sections.setdefault(self._section, {})[part] = CopiedLines(self.blank, texts)
        self.blank = []
        # The first miss brings the weak spots' heading and table with it, and is no edit.
        if kind not in ("heading", "table") or name_key(self._section.split(UNDER)[-1]) != name_key(
            WEAK_SPOTS
        ):
            self.values[part] = value
        return part, piece

    def _table(self, table: NamedTable) -> None:
        is_queue = any(table is one for one in self.tracker.queues)
        part, piece = self._add("table", "", [table.table.header.text, table.table.delimiter.text])
        piece.is_queue, piece.columns = is_queue, _columns(table)
        for line in table.table.rows:
            name, row = self._row(line, piece)
            piece.rows[name or line.text] = row
            if name and not is_queue:
                self.rows[name] = row
                cells = {ROW: THERE, TOPIC: place_of(part), **row.cells}
                for column in cells.keys() - {"ID", *SCHEDULE_COLUMNS}:
                    if cells[column]:
                        self.values[PartName("cell", name, column)] = cells[column]

    def _row(self, line: Line, piece: CopiedLines) -> tuple[str, CopiedRow]:
        """The row, and its point's ID, which is empty if it can't be read."""
        # Interned, so that the copies and their versions hold each cell once.
        cells = dict(zip(piece.columns, map(intern, split_cells(line.text)), strict=False))
        row = CopiedRow(line.text, piece.columns, cells)
        own = read_id(cells.get("ID", ""))
        read = (self.tracker.queue if piece.is_queue else self.tracker.points).get(own)
        if not read or read.line.number != line.number:
            return "", row
        for column in cells.keys() & {"ID", "Needs", "Status"} if self._is_renumbered else ():
            cells[column] = re.sub(r"[\w-]+", lambda word: self.names.get(word[0], word[0]), cells[column])
        return self.names.get(own, own), row


def place_of(table: PartName) -> str:
    return f"{table.within}, table {table.repeat + 1}" if table.repeat else table.within or "no topic"


def _columns(table: NamedTable) -> list[str]:
    """Each column's name, which for a column of the learner's own is its header."""
    known = {column: name for name, column in table.columns.items()}
    names: list[str] = []
    for column, header in enumerate(split_cells(table.table.header.text)):
        name = known.get(column, header)
        names.append(f"{name} {column + 1}" if name in names else name)
    return names
