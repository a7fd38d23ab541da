"""Turn a row's cells into a point or a weak spot, and back."""

import re
from collections.abc import Mapping
from datetime import date
from functools import lru_cache

from weakspot.trackers.dates import day_of, read_date, write_date
from weakspot.trackers.markup import from_cell, plain, to_cell
from weakspot.trackers.model import MERGED_INTO, TAGS, Memory, NamedTable, Point, Schedule, WeakSpot
from weakspot.trackers.scan import Line

Cells = Mapping[str, str]

_NOT_A_SIGN = re.compile("[^✓★△✗]")
_MEMORY = re.compile(r"([0-9]{1,6}(?:[.,][0-9]+)?)\s*/\s*([0-9]{1,2}(?:[.,][0-9]+)?)")
_MERGED = re.compile(r"merged\s+into\s+(.+)", re.I)
_NOTHING = ("", "-", "–", "—")


def read_point(cells: Cells, line: Line, within: NamedTable) -> Point:
    """The point that a row's cells hold. Raises ValueError with the cause if a date can't be read."""
    return Point(
        read_id(cells["ID"]),
        from_cell(cells["Point"]),
        from_cell(cells.get("Answer", "")),
        from_cell(cells.get("Source", "")),
        _status(cells.get("Status", "")),
        _listed(cells.get("Needs", "")),
        read_schedule(cells),
        line,
        within,
        tuple(tag.removeprefix("#") for tag in _listed(cells[TAGS])) if TAGS in cells else (),
    )


def read_schedule(cells: Cells) -> Schedule:
    marks = _NOT_A_SIGN.sub("", cells.get("Marks", ""))
    return Schedule(marks, _day(cells, "Last"), _when(cells, "Due"), read_memory(cells.get("Memory", "")))


def read_spot(cells: Cells) -> WeakSpot:
    return WeakSpot(_day(cells, "Since"), _day(cells, "Re-test"), from_cell(cells.get("Note", "")))


def read_id(cell: str) -> str:
    return cell if cell.isalnum() else plain(cell).strip()


@lru_cache(maxsize=1024)  # rows with the same history have the same memory
def read_memory(cell: str) -> Memory | None:
    """A Memory cell's stability and difficulty, or None if it is empty or out of range."""
    if not cell or not (found := _MEMORY.fullmatch(cell)):
        return None
    memory = Memory(float(found[1].replace(",", ".")), float(found[2].replace(",", ".")))
    return memory if memory.stability_days > 0 and 1 <= memory.difficulty <= 10 else None


def schedule_cells(schedule: Schedule) -> dict[str, str]:
    memory = schedule.memory
    return {
        "Marks": schedule.marks,
        "Last": write_date(schedule.last),
        "Due": write_date(schedule.due),
        "Memory": f"{memory.stability_days:.4f}/{memory.difficulty:.4f}" if memory else "",
    }


def spot_cells(spot: WeakSpot) -> dict[str, str]:
    return {"Since": write_date(spot.since), "Re-test": write_date(spot.retest), "Note": to_cell(spot.note)}


def _when(cells: Cells, column: str) -> date | None:
    try:
        return read_date(cells.get(column, ""))
    except ValueError as error:
        raise ValueError(f"the {column} date {error}") from None


def _day(cells: Cells, column: str) -> date | None:
    return day_of(when) if (when := _when(cells, column)) else None


@lru_cache(maxsize=256)
def _status(cell: str) -> tuple[str, ...]:
    words = [word.strip() for word in re.split("[,;]", plain(cell))]
    return tuple(
        MERGED_INTO + merged[1] if (merged := _MERGED.fullmatch(word)) else word.lower()
        for word in words
        if word not in _NOTHING
    )


def _listed(cell: str) -> tuple[str, ...]:
    if not cell:
        return ()
    return tuple(word for word in re.split(r"[,;\s]+", plain(from_cell(cell))) if word not in _NOTHING)
