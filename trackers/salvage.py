"""The rows that can still be made out in a tracker that can't be read as a whole."""

import re
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from itertools import count
from typing import NamedTuple

from weakspot.home.encoding import decode
from weakspot.trackers.cells import split_cells
from weakspot.trackers.fields import Cells, read_id, read_schedule, read_spot
from weakspot.trackers.model import QUEUE_COLUMNS, SIGNS, TAGS, Point, Schedule, Tracker, WeakSpot
from weakspot.trackers.read import column_names, named_cells

_AN_ID = re.compile(r"[A-Za-z]*\d\w*")
_EDITED = ("Point", "Answer", "Source", "Status", "Needs", TAGS)


class _DamagedRow(NamedTuple):
    cells: Cells
    is_whole: bool  # it has as many cells as its table has columns


class Salvage:
    """Each line of the damaged file is read by itself, with a good copy to say what its columns are.

    Points are named by the good copy's IDs, which the damage or another device's join may have changed.
    """

    def __init__(self, good: Tracker, damaged: bytes) -> None:
        self.good = good
        self.schedules: dict[str, list[Schedule]] = defaultdict(list)  # merge markers give a row two
        self.spots: dict[str, WeakSpot] = {}
        self.new_rows: list[tuple[Point, Cells]] = []  # each with the good copy's row that it follows
        self.edited: list[str] = []  # the rows whose words or links are not as the good copy has them

        lines = _lines(damaged)
        rows, spots = self._read(lines)
        numbers = re.findall(r"\bP([0-9]{1,9})\b", "\n".join([*good.points, *lines]))
        self._fresh = (f"P{number}" for number in count(max(map(int, numbers), default=0) + 1))
        self._cells = {name: named_cells(one.line, one.within) for name, one in good.points.items()}
        self._by_wording = {_wording(cells): name for name, cells in self._cells.items()}
        shown = {_wording(row.cells) for row in rows}
        # The rows of the good copy that the file does not show word for word, and so may have reworded.
        self._unseen = {name for name, cells in self._cells.items() if _wording(cells) not in shown}
        self._by_cue = {self._cells[name]["Point"]: name for name in sorted(self._unseen)}
        self._above = next(iter(good.points.values()), None)
        points_under = defaultdict[str, list[str]](list)  # each ID of the damaged file
        for row in rows:
            if name := self._known_point(row) or self._new_point(row):
                self._take(name, row)
                points_under[read_id(row.cells.get("ID", ""))].append(name)
        for point_id, spot in spots.items():
            self.spots[max(points_under[point_id], key=self._has_a_miss, default=point_id)] = spot

    def _read(self, lines: list[str]) -> tuple[list[_DamagedRow], dict[str, WeakSpot]]:
        rows, spots, columns = [], {}, list[str]()
        like = next(iter(self.good.points.values()), None)
        for line in lines:
            cells = split_cells(line)
            if {"ID", "Marks"} <= {*(names := column_names(line))}:
                columns = names
            elif not (_AN_ID.fullmatch(read_id(cells[0])) or len(cells) == len(columns)):
                continue
            elif spot := _spot(cells):
                spots[read_id(cells[0])] = spot
            elif like := self.good.points.get(read_id(cells[0]), like):
                places = {name: place for place, name in enumerate(columns) if name} or like.within.columns
                width = len(columns) or like.within.width
                rows.append(_DamagedRow(_by_name(cells, places, width), len(cells) == width))
        return rows, spots

    def _known_point(self, row: _DamagedRow) -> str:
        """A row is known by its words before its ID."""
        name, (cue, answer) = read_id(row.cells.get("ID", "")), _wording(row.cells)
        own = _wording(self._cells[name]) if name in self._cells else None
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
        # With other words and marks of its own, it is a point that another device added under this ID.
        marks, known = _schedule(row.cells).marks, self.good.points[name].schedule.marks
        is_another = row.is_whole and marks and not (known and marks.startswith(known))
        return name if own[1] == answer or not (is_another or name in self.schedules) else ""

    def _new_point(self, row: _DamagedRow) -> str:
        name = read_id(row.cells.get("ID", ""))
        if not (self._above and row.is_whole and row.cells.get("Point") and _AN_ID.fullmatch(name)):
            return ""
        if name in self.good.points or name in self.schedules:
            name = next(self._fresh)
        unstudied = dict.fromkeys(("Marks", "Last", "Due", "Memory"), "")
        self.new_rows.append((self._above, {**row.cells, **unstudied, "ID": name}))
        self._by_wording[_wording(row.cells)] = name
        return name

    def _take(self, name: str, row: _DamagedRow) -> None:
        self.schedules[name].append(_schedule(row.cells))
        if name not in self.good.points:
            return
        self._above, good = self.good.points[name], self._cells[name]
        is_edited = any(row.cells[column] != good.get(column, "") for column in row.cells.keys() & _EDITED)
        if row.is_whole and is_edited and name not in self.edited:
            self.edited.append(name)

    def _has_a_miss(self, name: str) -> bool:
        return any({SIGNS["missed"], SIGNS["weak"]} & {*one.marks} for one in self.schedules[name])


def _lines(damaged: bytes) -> list[str]:
    if b"Marks" in damaged:  # so it is not UTF-16, and any zero bytes are the damage
        damaged = damaged.replace(b"\0", b"")
    try:
        return decode(damaged).text.split("\n")
    except UnicodeError:  # it is no text at all
        return []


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
