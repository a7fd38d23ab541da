"""Putting into a tracker the answers that its histories have and that it lacks."""

import json
import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from weakspot.engine.answers import PointState
from weakspot.home.places import Subject
from weakspot.trackers.model import Tracker
from weakspot.trackers.splice import Splice
from weakspot.writer import changes, history
from weakspot.writer.edit import after_steps, edit_tracker
from weakspot.writer.owners import Owners
from weakspot.writer.records import EVERY_POINT, MOVED, Record
from weakspot.writer.tracker_file import tracker_lock

_RECENT_BYTES = 200_000  # some 300 answers, so that a start costs the same however long a history is
_ID_OR_POINT = re.compile(rb'"(?:id|point)": ?("(?:[^"\\]|\\.)*")')


class Lag(NamedTuple):
    """How a tracker differs from the ends of its histories."""

    rows: list[str]  # that lack an answer
    renumbered: set[str]  # IDs that answers are under, and whose points have others by now


def whole_histories(subject: Subject) -> list[list[Record]]:
    return [*map(history.read_whole, history.files(subject))]


def histories_of(subject: Subject, names: Collection[str]) -> dict[Path, list[Record]]:
    """Each history with only what could bear on these points or records, which spares decoding the rest."""
    files = history.files(subject)
    moves = [record for file in files for record in _records_in(file, lambda line: MOVED.encode() in line)]
    moved = {name for move in moves if move.kind == MOVED for name in (move.words or "").split()}
    wanted = {json.dumps(name, ensure_ascii=False).encode() for name in (*names, *moved, EVERY_POINT)}

    def is_wanted(line: bytes) -> bool:
        return not wanted.isdisjoint(_ID_OR_POINT.findall(line)) or MOVED.encode() in line

    return {file: _records_in(file, is_wanted) for file in files}


def _records_in(file: Path, is_wanted: Callable[[bytes], bool]) -> list[Record]:
    with file.open("rb") as stream:
        return list(history.decoded(filter(is_wanted, stream)))


def rows_behind(tracker: Tracker, owners: Owners) -> dict[str, PointState]:
    """What each row that lacks an answer should say, in the order of their latest answers."""
    behind = {}
    for point_id in sorted(owners.records, key=lambda point: owners.records[point][-1].time):
        if (point := tracker.points.get(point_id)) and point.askable:
            shown = changes.state_of(tracker, point)
            if (state := owners.replay(point_id, [shown]).caught_up(shown)) != shown:
                behind[point_id] = state
    return behind


def rows_to_catch_up(tracker: Tracker, owners: Owners) -> dict[str, PointState]:
    """Those that are behind. One device's history may only add marks, or two would undo each other's work."""
    return {
        point: state
        for point, state in rows_behind(tracker, owners).items()
        if not owners.is_one_devices or len(state.schedule.marks) > len(tracker.points[point].schedule.marks)
    }


def recent_histories(subject: Subject) -> list[list[Record]]:
    starts = {file: max(file.stat().st_size - _RECENT_BYTES, 0) for file in history.files(subject)}
    return [list(history.read_file(file, start)) for file, start in starts.items()]


def recently_behind(subject: Subject, tracker: Tracker) -> Lag:
    owners = Owners(tracker, histories := recent_histories(subject))
    # A row that lacks only a probe's weak spot is likelier to have had it deleted on purpose.
    behind = rows_to_catch_up(tracker, owners).items()
    rows = [point for point, state in behind if state.schedule != tracker.points[point].schedule]
    rows.sort(key=lambda point: tracker.points[point].line.number)
    return Lag(rows, {record.point for one in histories for record in one if record.id in owners.moves})


def with_states(tracker: Tracker, states: Mapping[str, PointState]) -> Tracker:
    """The tracker with these schedules and weak spots. Nothing is written."""

    def edits(points: Sequence[str], now: Tracker) -> list[Splice]:
        return [
            one for name in points for one in changes.edit_to(now, now.points[name], states[name]).splices
        ]

    # New weak spots go under the queue's last row, so that row must have its table, and must be staying.
    closed = [point for point, state in states.items() if tracker.spot(point) and not state.spot]
    opened = [point for point, state in states.items() if state.spot and not tracker.spot(point)]
    apart = {*closed, *opened[:1]}
    rest = [point for point in states if point not in apart]
    return after_steps(tracker, *(partial(edits, points) for points in (closed, opened[:1], rest)))


def catch_up(subject: Subject, points: Collection[str]) -> list[str]:
    """Bring these rows up to the histories. Returns those that changed."""
    return _catch_up(subject, points, lambda: histories_of(subject, points).values())


def add_answers(subject: Subject, records: Sequence[Record], *, dry_run: bool = False) -> list[Record]:
    """Count answers that were given in another program, each once. Returns those that were new.

    They are looked for by their IDs too, since one that came before its row was merged is under that row.
    """
    points, new = {record.point for record in records}, dict[str, Record]()

    def with_the_new() -> Iterable[list[Record]]:
        histories = histories_of(subject, {*points, *(record.id for record in records)})
        known = {record.id for one in histories.values() for record in one}
        fresh = {record.id: replace(record, saved="written") for record in records if record.id not in known}
        new.update(fresh)
        if fresh and not dry_run:
            history.append(subject, *(in_order := sorted(fresh.values(), key=lambda record: record.time)))
            histories.setdefault(subject.history, []).extend(in_order)
        return histories.values()

    if records and dry_run:
        with_the_new()
    elif records:  # with none new too, since a kill may have come between the history and the tracker
        _catch_up(subject, points, with_the_new)
    return list(new.values())


def _catch_up(
    subject: Subject, points: Collection[str], histories: Callable[[], Iterable[list[Record]]]
) -> list[str]:
    """`histories` is called under the lock."""
    behind: dict[str, PointState] = {}
    moves: list[Record] = []

    def step(tracker: Tracker) -> list[Splice]:
        owners = Owners(tracker, list(histories()))
        moves[:] = owners.move_records()
        behind.clear()
        behind.update(item for item in rows_behind(tracker, owners).items() if item[0] in points)
        return [Splice(0, len(tracker.data), with_states(tracker, behind).data)] if behind else []

    edit_tracker(subject, step)
    with tracker_lock(subject):
        history.append(subject, *moves)
    return list(behind)
