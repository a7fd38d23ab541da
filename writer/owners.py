"""Which row each record of the history is about, when two devices have used one ID for different points."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import timedelta
from functools import partial

from weakspot.engine.answers import PointState
from weakspot.home.clock import local_time
from weakspot.trackers.cells import split_cells
from weakspot.trackers.fields import Cells
from weakspot.trackers.model import Point, Tracker
from weakspot.trackers.read import named_cells
from weakspot.writer import history
from weakspot.writer.records import EVERY_POINT, MOVED, RESET, Record, new_id
from weakspot.writer.replaying import RowReplay

TELLING_LETTERS = 15  # of an answer that tells its point from any other
_PRACTICE_FOLLOWS = timedelta(days=1)


class Owners:
    """The records by the row that they belong to, judged by the copy of the row that an answer keeps.

    `wordings` has other questions and answers that a row is known to have had.
    """

    def __init__(
        self,
        tracker: Tracker,
        histories: Sequence[Sequence[Record]],
        wordings: Mapping[str, Collection[tuple[str, str]]] = {},
    ) -> None:
        self.tracker, self.wordings = tracker, wordings
        self.is_one_devices = len(histories) < 2
        self._replay_of = partial(RowReplay, tracker, is_one_devices=self.is_one_devices)
        self._telling: dict[str, tuple[str, list[tuple[str, str]]]] = {}  # each row's source and wordings
        self.by_text: dict[str, list[Point]] = {}
        self.moves: dict[str, str] = {}  # each record that is under another point's ID, and its own point
        self.records: dict[str, list[Record]] = defaultdict(list)
        records = history.united(histories)
        afresh = max((one.id for one in records if (one.kind, one.point) == (RESET, EVERY_POINT)), default="")
        by_id = {record.id: record for record in records if record.id > afresh}
        self.strangers: set[str] = set()
        for record in by_id.values():
            if record.change and (owner := self._owner(record)) != record.point:
                if owner:
                    self.moves[record.id] = owner
                else:
                    self.strangers.add(record.id)
        for one in histories if self.moves else ():
            self._move_practice([by_id[record.id] for record in one if record.id in by_id])
        for record in by_id.values():
            if record.id in self.moves:
                self.records[self.moves[record.id]].append(replace(record, point=self.moves[record.id]))
            else:
                self.records[record.point].append(record)

    def replay(self, point_id: str, shown: Sequence[PointState]) -> RowReplay:
        """The replay of a row that copies of the tracker show in these states.

        A record with other words is from before an edit, or else about a point that another device has just
        added under this ID. It is taken for the second if the row is accounted for without it.
        """
        records = self.records.get(point_id, [])
        own = [record for record in records if record.undoes or record.id not in self.strangers]
        replay = self._replay_of(own)
        return replay if len(own) == len(records) or replay.explains(shown) else self._replay_of(records)

    def replay_as_one(self, point_ids: Sequence[str]) -> RowReplay:
        """The replay of the answers to the first row, and to the others, which were merged into it."""
        records = (record for point_id in point_ids for record in self.records.get(point_id, ()))
        return self._replay_of([one for one in records if one.kind != RESET or one.point == point_ids[0]])

    def move_records(self) -> list[Record]:
        """What to add to the history, for it to have these records under their own points."""
        moved = defaultdict(list)
        for record_id, point in self.moves.items():
            moved[point].append(record_id)
        at = local_time().isoformat()
        return [
            Record(new_id(), point, at, None, 0, kind=MOVED, words=" ".join(ids), saved="practice")
            for point, ids in moved.items()
        ]

    def _owner(self, record: Record) -> str | None:
        """None if no row has its words."""
        cells, own = set(split_cells(record.sides[1].row)), self.tracker.points.get(record.point)
        if own and (fit := self._fit(own, cells)) == 3:
            return own.id
        best = own if own and fit else None
        for other in self._rows_with(cells):
            if self._fit(other, cells) > (self._fit(best, cells) if best else 0):
                best = other
        # A row that is gone was deleted, and its answers are no other row's unless that has its very words.
        return best.id if best and (own or self._fit(best, cells) == 3) else None

    def _fit(self, point: Point, cells: Collection[str]) -> int:
        """3 for the row's question and answer, 2 for its question, 1 for an answer that tells, or else 0."""
        if point.id not in self._telling:
            own = named_cells(point.line, point.within)
            self._telling[point.id] = own.get("Source", ""), self._wordings_of(point.id, own)
        source, wordings = self._telling[point.id]
        has_source = bool(source) and source in cells

        def fit(cue: str, answer: str) -> int:
            if cue in cells:
                return 3 if answer in cells or not answer else 2
            return answer in cells and (len(answer) >= TELLING_LETTERS or has_source)

        return max(fit(*wording) for wording in wordings)

    def _wordings_of(self, point_id: str, cells: Cells) -> list[tuple[str, str]]:
        return [(cells["Point"], cells.get("Answer", "")), *self.wordings.get(point_id, ())]

    def _rows_with(self, cells: Iterable[str]) -> list[Point]:
        if not self.by_text:
            for point in self.tracker.points.values():
                for cue, answer in self._wordings_of(point.id, named_cells(point.line, point.within)):
                    for text in (cue, answer) if len(answer) >= TELLING_LETTERS else (cue,):
                        self.by_text.setdefault(text, []).append(point)
        return [point for cell in sorted(cells) for point in self.by_text.get(cell, ())]

    def _move_practice(self, records: Iterable[Record]) -> None:
        """Practice keeps no copy of its row, so it goes with the answer that it followed on its device."""
        last: dict[str, Record] = {}
        for record in records:
            if record.change:
                last[record.point] = record
            first = last.get(record.point)
            if first and first.id in self.moves and abs(record.time - first.time) < _PRACTICE_FOLLOWS:
                self.moves[record.id] = self.moves[first.id]
