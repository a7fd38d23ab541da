"""The rows that can still be made out in a tracker that can't be read as a whole."""

import re
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from weakspot.trackers.cells import set_cells, split_cells
from weakspot.trackers.damaged import DamagedText
from weakspot.trackers.fields import Cells, read_id, read_schedule, read_spot
from weakspot.trackers.model import QUEUE_COLUMNS, SCHEDULE_COLUMNS, SIGNS, Point, Schedule, Tracker, WeakSpot
from weakspot.trackers.read import column_names

AN_ID = re.compile(r"[A-Za-z]*\d\w*")


class _DamagedRow(NamedTuple):
    at: int  # its line
    cells: Cells
    is_whole: bool  # it has as many cells as its table has columns
    id_column: int


class Salvage:
    """Each line of the damaged file is read by itself, with a good copy to say what its columns are.

    Points are named by the good copy's IDs, which the damage or another device's join may have changed.
    """

    def __init__(self, good: Tracker, damaged: bytes) -> None:
        self.good, self.damaged = good, DamagedText(damaged, good.data)
        self.good_cells = {name: row_cells(one) for name, one in good.points.items()}
        self.schedules: dict[str, list[Schedule]] = defaultdict(list)  # merge markers give a row two
        self.spots: dict[str, WeakSpot] = {}
        self.new_rows: dict[str, str] = {}  # for each, the good copy's row that it follows
        self.edits = defaultdict[str, dict[str, str]](dict)  # cells that the good copy lacks, bar schedules
        self.rows_at: dict[int, str] = {}  # the point on each line that is the first to show it
        self.passed_over: set[int] = set()  # the lines of weak spots, and of points that are shown again
        self.left: set[int] = set()  # the lines of rows with a difference that can't be trusted

        self._rows, spots = self._read(self.damaged.lines)
        numbers = re.findall(r"\bP([0-9]{1,9})\b", "\n".join([*good.points, *self.damaged.lines]))
        self._fresh = (f"P{number}" for number in count(max(map(int, numbers), default=0) + 1))
        self._by_wording = {_wording(cells): name for name, cells in self.good_cells.items()}
        shown = {_wording(row.cells) for row in self._rows.values()}
        # The rows of the good copy that the file does not show word for word, and so may have reworded.
        self._unseen = {name for name, cells in self.good_cells.items() if _wording(cells) not in shown}
        self._last_seen = max(((len(one), one) for one in good.points.keys() - self._unseen), default=(0, ""))
        self._by_cue = {self.good_cells[name].get("Point"): name for name in sorted(self._unseen)}
        self._above = next(iter(good.points), "")
        found: list[tuple[str, _DamagedRow]] = []
        under = defaultdict[str, list[str]](list)  # the points under each ID of the damaged file
        for row in self._rows.values():
            if name := self._known_point(row) or self._new_point(row):
                self._take(name, row)
                found.append((name, row))
                under[read_id(row.cells.get("ID", ""))].append(name)
        for point_id, spot in spots.items():
            self.spots[max(under[point_id], key=self._has_a_miss, default=point_id)] = spot
        names = {point_id: points[0] for point_id, points in under.items() if len(points) == 1}
        for name, row in found:
            self._take_edits(name, row, names)

    def text_at(self, at: int) -> str:
        """The line. If it is a new row, it has the ID that its point is to have."""
        text, name = self.damaged.lines[at], self.rows_at.get(at)
        return set_cells(text, {self._rows[at].id_column: name}) if name else text

    def _read(self, lines: list[str]) -> tuple[dict[int, _DamagedRow], dict[str, WeakSpot]]:
        rows, spots, header = {}, {}, ""
        like = next(iter(self.good.points.values()), None)
        for at, line in enumerate(lines):
            cells = split_cells(line)
            if is_a_header(line):
                below = lines[at + 1 : at + 2]
                header = line if [len(split_cells(one)) for one in below] == [len(cells)] else ""
            elif not (AN_ID.fullmatch(read_id(cells[0])) or (header and len(cells) == _width(header))):
                continue
            elif spot := _spot(cells):
                spots[read_id(cells[0])] = spot
                self.passed_over.add(at)
            elif like := self.good.points.get(read_id(cells[0]), like):
                own = header or like.within.table.header.text
                places, width = columns_of(own), _width(own)
                rows[at] = _DamagedRow(at, _by_name(cells, places, width), len(cells) == width, places["ID"])
        return rows, spots

    def _known_point(self, row: _DamagedRow) -> str:
        """A row is known by its words before its ID."""
        name, (cue, answer) = read_id(row.cells.get("ID", "")), _wording(row.cells)
        own = _wording(self.good_cells[name]) if name in self.good_cells else None
        if own == (cue, answer):
            return name
        if found := self._by_wording.get((cue, answer)):
            return found
        if own and own[0] == cue:
            return name
        if found := self._by_cue.get(cue):
            return found
        if not own or name not in self._unseen:
            return ""
        is_another = row.is_whole and self._is_another(name, row)
        return name if own[1] == answer or not (is_another or name in self.schedules) else ""

    def _is_another(self, name: str, row: _DamagedRow) -> bool:
        """Whether a row with all other words is a point that another device added under this ID."""
        marks, known = _schedule(row.cells).marks, self.good.points[name].schedule.marks
        if known and marks.startswith(known):
            return False
        # IDs are given in order, so one that is below a row that both have is of a point that both have.
        return (len(name), name) > self._last_seen and self._is_sound(row)

    def _is_sound(self, row: _DamagedRow) -> bool:
        return row.is_whole and self.damaged.is_sure(row.at, self.damaged.lines[row.at])

    def _new_point(self, row: _DamagedRow) -> str:
        name = read_id(row.cells.get("ID", ""))
        if not (self._above and row.is_whole and row.cells.get("Point") and AN_ID.fullmatch(name)):
            return ""
        if row.at in self.damaged.torn:
            return ""
        if name in self.good.points or name in self.schedules:
            name = next(self._fresh)
        self.new_rows[name], self._by_wording[_wording(row.cells)] = self._above, name
        return name

    def _take(self, name: str, row: _DamagedRow) -> None:
        if name in self.schedules:
            self.passed_over.add(row.at)
        else:
            self.rows_at[row.at] = name
        shown, known = _schedule(row.cells), self.good.points.get(name)
        is_no_news = known and not self._is_sound(row) and known.schedule.marks.startswith(shown.marks)
        self.schedules[name].append(known.schedule if known and is_no_news else shown)
        self._above = name if name in self.good.points else self._above

    def _take_edits(self, name: str, row: _DamagedRow, names: Mapping[str, str]) -> None:
        """`names` has the point that each ID of the damaged file stands for."""
        good, known = self.good_cells.get(name, {}), self.good.points.get(name)
        # A row may always have been short. One that has gained or lost a pipe has its cells out of place.
        width = len(split_cells(self.damaged.lines[row.at]))
        is_in_place = row.is_whole or (known and width == len(split_cells(known.line.text)))
        for column, cell in row.cells.items():
            is_a_link, was = column in ("Needs", "Status"), good.get(column, "")
            value = re.sub(r"[\w-]+", lambda word: names.get(word[0], word[0]), cell) if is_a_link else cell
            if value == was or column in ("ID", *SCHEDULE_COLUMNS):
                continue
            is_sure = is_in_place and self.damaged.is_sure(row.at, value, was)
            if (is_sure or not known) and (value or column != "Point"):
                self.edits[name].setdefault(column, value)  # of two sides of a merge, the first
            if not is_sure or self.edits[name].get(column) != value:
                self.left.add(row.at)

    def _has_a_miss(self, name: str) -> bool:
        return any({SIGNS["missed"], SIGNS["weak"]} & {*one.marks} for one in self.schedules[name])


def is_a_header(line: str) -> bool:
    """Whether it names the columns of a table of points."""
    return "marks" in line.lower() and {"ID", "Point", "Marks"} <= {*column_names(line)}


@lru_cache(maxsize=64)
def columns_of(header: str) -> dict[str, int]:
    """The place of each column by its name, which for a column of the learner's own is its header."""
    names = [known or own for known, own in zip(column_names(header), split_cells(header), strict=True)]
    return {name: names.index(name) for name in names if name}


def row_cells(point: Point) -> Cells:
    """Those that are not empty, in the learner's own columns too."""
    cells, places = split_cells(point.line.text), columns_of(point.within.table.header.text)
    return {name: cells[place] for name, place in places.items() if place < len(cells) and cells[place]}


def _width(header: str) -> int:
    return len(column_names(header))


def _wording(cells: Cells) -> tuple[str, str]:
    return cells.get("Point", ""), cells.get("Answer", "")


def _spot(cells: list[str]) -> WeakSpot | None:
    with suppress(ValueError):
        spot = read_spot(dict(zip(QUEUE_COLUMNS, cells, strict=True)))
        return spot if spot.retest else None
    return None


def _by_name(cells: list[str], places: Mapping[str, int], width: int) -> Cells:
    """A stray pipe is likeliest in the text, so the schedule is then counted from the right."""
    extra, marks = max(len(cells) - width, 0), places.get("Marks", width)
    shifted = {name: place + extra * (place >= marks) for name, place in places.items()}
    return {name: cells[place] for name, place in shifted.items() if place < len(cells)}


def _schedule(cells: Cells) -> Schedule:
    """As much as can be read. The marks always can be."""
    for spoilt in ((), ("Due",), ("Last",)):
        with suppress(ValueError):
            return read_schedule({name: value for name, value in cells.items() if name not in spoilt})
    return read_schedule({"Marks": cells.get("Marks", "")})
