"""The rows that can still be made out in a tracker that can't be read as a whole."""

import re
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from itertools import count

from weakspot.home.encoding import decode
from weakspot.trackers.cells import split_cells
from weakspot.trackers.fields import Cells, read_id, read_schedule, read_spot
from weakspot.trackers.model import QUEUE_COLUMNS, Point, Schedule, Tracker, WeakSpot
from weakspot.trackers.read import column_names, named_cells

_AN_ID = re.compile(r"[A-Za-z]*\d\w*")


class Salvage:
    """Each line of the damaged file is read by itself, with a good copy to say what its columns are."""

    def __init__(self, good: Tracker, damaged: bytes) -> None:
        self.good = good
        self.schedules: dict[str, list[Schedule]] = defaultdict(list)  # merge markers give a row two
        self.spots: dict[str, WeakSpot] = {}
        self.new_rows: list[tuple[Point, Cells]] = []  # each with the good copy's row that it follows
        self._by_cue = {named_cells(one.line, one.within)["Point"]: one for one in good.points.values()}
        self._above = next(iter(good.points.values()), None)
        lines: list[str] = []
        with suppress(UnicodeError):  # it is no text at all
            lines = decode(damaged).text.split("\n")
        numbers = re.findall(r"\bP([0-9]{1,9})\b", "\n".join([*good.points, *lines]))
        self._fresh = (f"P{number}" for number in count(max(map(int, numbers), default=0) + 1))
        self._new: dict[str, str] = {}  # the ID of each new row, by its question
        columns: list[str] = []
        for line in lines:
            if {"ID", "Marks"} <= {*(names := column_names(line))}:
                columns = names
            elif _AN_ID.fullmatch(read_id((cells := split_cells(line))[0])) or len(cells) == len(columns):
                self._read(cells, columns)

    def _read(self, cells: list[str], columns: list[str]) -> None:
        if len(cells) == len(QUEUE_COLUMNS):
            with suppress(ValueError):
                if (spot := read_spot(dict(zip(QUEUE_COLUMNS, cells, strict=True)))).retest:
                    self.spots[read_id(cells[0])] = spot
                    return
        if not (like := self.good.points.get(read_id(cells[0])) or self._above):
            return
        places = {name: place for place, name in enumerate(columns) if name} or like.within.columns
        named = _by_name(cells, places, len(columns) or like.within.width)
        if name := self._point_of(named, is_whole=len(cells) == (len(columns) or like.within.width)):
            self.schedules[name].append(_schedule(named))

    def _point_of(self, cells: Cells, *, is_whole: bool) -> str:
        """A row is known by its question before its ID, since the damage may be to that."""
        name, cue = read_id(cells.get("ID", "")), cells.get("Point", "")
        own = self.good.points.get(name)
        is_alike = own and named_cells(own.line, own.within)["Point"] == cue
        is_reworded = own and (name not in self.schedules or own.answer == cells.get("Answer"))
        if point := own if is_alike else self._by_cue.get(cue) or (own if is_reworded else None):
            self._above = point
            return point.id
        if cue not in self._new and self._above and is_whole and cue and _AN_ID.fullmatch(name):
            self._new[cue] = next(self._fresh) if own or name in self._new.values() else name
            unstudied = dict.fromkeys(("Marks", "Last", "Due", "Memory"), "")
            self.new_rows.append((self._above, {**cells, **unstudied, "ID": self._new[cue]}))
        return self._new.get(cue, "")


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
