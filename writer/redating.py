"""Moving what a wrong clock dated in the future back to today, in the tracker and in the history alike.

Each such answer is undone and recorded again. The tracker is saved first: after a kill its rows are right,
and running this again mends the history.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from typing import NamedTuple

from weakspot.engine.answers import PointState, apply_answer, count_answer
from weakspot.engine.days import now_at
from weakspot.engine.future_dates import brought_back, future_dates, is_future
from weakspot.home.places import Subject
from weakspot.trackers.index import indexed, with_row_edited
from weakspot.trackers.model import Point, Tracker
from weakspot.trackers.read import read_tracker
from weakspot.writer import changes, history
from weakspot.writer.catching_up import catch_up
from weakspot.writer.drain import Drain, checked_change
from weakspot.writer.records import EVERY_POINT, RESET, Change, Record, new_id
from weakspot.writer.save import undoing
from weakspot.writer.tracker_file import TRIES, keeps_changing, swap, tracker_lock


class Redated(NamedTuple):
    today: date
    points: list[str]  # whose rows were in the future
    answers: dict[str, Record]  # as they are recorded now, by their former IDs


def redate(subject: Subject, time: datetime) -> Redated:
    """Leave the rows, their weak spots and the history as if the future's answers had been given now."""
    read_tracker(subject)  # refuses before the lock makes a state folder for a mistyped name
    with tracker_lock(subject):
        Drain(subject).run()
        for _ in range(TRIES):
            found = read_tracker(subject)
            work = _Redating(found, time, history.size(subject))
            done = work.run(future_answers(subject, found, time))
            if work.tracker.data == found.data or swap(subject, found.data, work.tracker.data):
                history.append(subject, *work.records)
                break
        else:
            raise keeps_changing(subject)
    if done.answers:  # the rows may have had answers from Anki or another device meanwhile
        catch_up(subject, {answer.point for answer in done.answers.values()})
    return done


def future_answers(subject: Subject, tracker: Tracker, time: datetime) -> list[Record]:
    """The standing answers that are dated in the future, bar any from before their row began afresh."""
    records, day_starts = history.read(subject), tracker.settings.day_starts
    today, resets = now_at(time, day_starts).day, [one for one in records if one.kind == RESET]
    return [
        answer
        for answer in history.standing(records)
        if is_future(now_at(answer.time, day_starts).day, today)
        and not any(one.id > answer.id and one.point in (answer.point, EVERY_POINT) for one in resets)
    ]


@dataclass
class _Redating:
    """One try, in memory. Its `tracker` changes with each record that it makes."""

    tracker: Tracker
    time: datetime
    history_from: int
    records: list[Record] = field(default_factory=list)

    @property
    def today(self) -> date:
        return now_at(self.time, self.tracker.settings.day_starts).day

    def run(self, future: Sequence[Record]) -> Redated:
        found = future_dates(self.tracker, self.today)
        frozen = [one for one in (found.points if found else ()) if self._row(one)]
        ids = dict.fromkeys([*frozen, *(answer.point for answer in future)])
        rows = [*filter(None, map(self._row, ids))]
        # A row with no history, or one that was rescheduled by hand or by a merge, only has its dates moved.
        left = {one.point: changes.state_in(one.change.after) for one in future if one.change}
        states = {row.id: changes.state_of(self.tracker, row) for row in rows}
        moved = {
            one: brought_back(state, self.today) for one, state in states.items() if state != left.get(one)
        }
        self.tracker = indexed(self.tracker, states)
        for answer in reversed(future):
            self._undo(answer)
        last = {one.point: one.id for one in future if one.change}
        outcomes = {last[one]: state for one, state in moved.items() if one in last}
        answers = {one.id: self._record_again(one, outcomes.get(one.id)) for one in future}
        for point_id, state in moved.items():
            self._set(point_id, state)
        return Redated(self.today, frozen, answers)

    def _undo(self, answer: Record) -> None:
        change = None
        if answer.change and (row := self._row(answer.point)):
            if changes.stands_as(self.tracker, row, answer.change.after):
                change = self._apply(row.id, changes.undo_edit(self.tracker, row.id, answer.change))
            else:
                change = self._set(row.id, changes.state_in(answer.change.before))
        undo = replace(self._dated_now(undoing(answer)), change=change)
        self.records.append(replace(undo, saved="written" if change else "practice"))

    def _record_again(self, answer: Record, outcome: PointState | None) -> Record:
        """`outcome` is where it is to leave the row, if that is not to be worked out."""
        again = replace(self._dated_now(answer), id=new_id(), redoes=answer.id, change=None)
        if answer.change and (row := self._row(answer.point)):
            before = brought_back(changes.state_of(self.tracker, row), self.today)
            given, settings = changes.answer_in(again, self.tracker), self.tracker.settings
            # It counted then, so it keeps its mark even if it is now the day's second.
            step = apply_answer if answer.probe else count_answer
            after = outcome or step(before, given, settings.scheduler, settings.exam)
            again = replace(again, change=self._set(row.id, after or before))
        self.records.append(again)
        return again

    def _dated_now(self, record: Record) -> Record:
        return replace(record, at=self.time.isoformat(), history_from=self.history_from)

    def _row(self, point_id: str) -> Point | None:
        """The row, if it is there and has the columns of a schedule."""
        point = self.tracker.points.get(point_id)
        return point if point and not point.within.lacks else None

    def _set(self, point_id: str, state: PointState) -> Change:
        return self._apply(point_id, changes.edit_to(self.tracker, self.tracker.points[point_id], state))

    def _apply(self, point_id: str, edit: changes.Edit) -> Change:
        before, self.tracker = self.tracker, with_row_edited(self.tracker, point_id, edit.splices)
        return checked_change(before, self.tracker, point_id, edit)
