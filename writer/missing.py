"""Answers that were saved, but that a copy of the tracker is too old to hold."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from weakspot.trackers.model import Tracker
from weakspot.trackers.splice import Splice
from weakspot.writer import changes
from weakspot.writer.records import EVERY_POINT, RESET, Record


def missing_saves(tracker: Tracker, history: Iterable[Record]) -> dict[str, list[Record]]:
    """The saves that each row lacks: any that found the row just as it stands, and those after it."""
    saves: dict[str, list[Record]] = {}
    for record in history:
        if record.kind == RESET:
            saves = {point: kept for point, kept in saves.items() if record.point not in (point, EVERY_POINT)}
        elif record.change and record.point in tracker.points and tracker.points[record.point].askable:
            saves.setdefault(record.point, []).append(record)
    lacking = {point: _lacking(tracker, point, records) for point, records in saves.items()}
    return {point: records for point, records in lacking.items() if records}


def _lacking(tracker: Tracker, point_id: str, saves: Sequence[Record]) -> list[Record]:
    now = _without_note(changes.snapshot(tracker, tracker.points[point_id]).cells)
    for number, save in reversed(list(enumerate(saves))):
        assert save.change
        if now == _without_note(save.change.after.cells):
            return list(saves[number + 1 :])
        if now == _without_note(save.change.before.cells):
            return list(saves[number:])
    return []


def _without_note(cells: Mapping[str, str]) -> dict[str, str]:
    return {name: value for name, value in cells.items() if name != "Note"}


def steps_to_put_back(missing: Mapping[str, Sequence[Record]]) -> list[partial[list[Splice]]]:
    """A step for each row, oldest first, so that weak spots come in the order that they did."""
    latest = sorted((saves[-1] for saves in missing.values()), key=lambda save: save.id)
    return [partial(_put_back, save) for save in latest]


def _put_back(save: Record, tracker: Tracker) -> list[Splice]:
    assert save.change
    return changes.edit_to(tracker, tracker.points[save.point], changes.state_in(save.change.after)).splices
