"""Where a row stands once the answers of every device are counted, in time order."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from functools import reduce
from typing import NamedTuple

from weakspot.engine.answers import RETEST_AFTER, PointState, apply_answer
from weakspot.engine.guessing import best_guess, descends, includes, is_cleared
from weakspot.trackers.model import SIGNS, Schedule, Tracker, WeakSpot
from weakspot.writer import changes, history
from weakspot.writer.records import FROM_ANKI, RESET, Record

_NEW = PointState(Schedule(), None)


class Standing(NamedTuple):
    state: PointState
    is_guessed: bool = False


class RowReplay:
    """One row's records, replayed.

    Each record has the row as its device found it and left it. While one takes up where the last left off,
    it is believed, so a change of scheduler or an edit by hand holds. One that found an older row was given
    without knowing of the answers between, and is worked out again on top of them.
    """

    def __init__(self, tracker: Tracker, records: Sequence[Record], *, is_one_devices: bool) -> None:
        self.tracker, self.is_one_devices = tracker, is_one_devices
        self.state: PointState | None = None
        self.seen: set[PointState] = set()  # what any device's row has said
        self.has_forked = self.has_probes = False
        self.signs, self.days, self.notes = Counter[str](), set[date | None](), {""}
        answers = [one for one in records if one.result and (one.change or one.kind == FROM_ANKI)]
        answers.sort(key=lambda one: (one.time, one.id))
        if reset := max((one.id for one in records if one.kind == RESET), default=""):
            self.state = _NEW
        elif answers:
            found = (changes.state_in(one.sides[0]) for one in answers if one.change)
            self.state = next(found, changes.state_of(tracker, tracker.points[answers[0].point]))
            self.signs.update(self.state.schedule.marks)
        self.given = self.state.schedule.marks if self.state else ""  # in time order, with the undone too
        self.is_complete = self.state in (None, _NEW)
        standing = {one.id for one in history.standing(records) if one.id > reset}
        for record in answers:
            self._take(record, counts=record.id in standing, is_since_reset=record.id > reset)

    def explains(self, copies: Sequence[PointState]) -> bool:
        """Whether these answers alone, given to a new row, led to each of these."""
        return self.is_complete and all(copy == _NEW or self._accounted_for(copy) for copy in copies)

    def caught_up(self, shown: PointState) -> PointState:
        """The row with the answers that it lacks. One that the history can't account for is left alone."""
        return self._accounted_for(shown) or shown

    def joined(self, copies: Sequence[PointState]) -> Standing:
        """What copies of the row come to."""
        if len({*copies}) == 1:
            return Standing(self.caught_up(copies[0]))
        known = [state for copy in copies if (state := self._accounted_for(copy))]
        if len(known) == len(copies):
            return Standing(max(known, key=lambda state: (state != self.state, repr(state))))
        # This device's history alone is left out if it adds no mark, so that the other guesses the same.
        guess = reduce(self._guess, copies)
        if (
            self.state
            and guess.schedule.marks
            and not includes(guess.schedule.marks, self.state.schedule.marks)
        ):
            guess = self._guess(guess, self.state)
        return Standing(guess, guess not in copies or not all(descends(guess, copy) for copy in copies))

    def _take(self, record: Record, *, counts: bool, is_since_reset: bool) -> None:
        assert self.state
        before, after = (changes.state_in(one) for one in record.sides) if record.change else (None, None)
        self.seen.add(self.state)
        if before and is_since_reset:  # the marks that an undone answer found are not undone with it
            self.state = self._accounted_for(before) or self._going_on_from(self.state, before)
        self.seen.update(filter(None, (before, after)))
        answer, settings = changes.answer_in(record, self.tracker), self.tracker.settings
        if not record.probe:
            self.given += SIGNS[answer.result]
            self.signs[SIGNS[answer.result]] += counts
        self.days.add(answer.now.day)
        self.notes.add(record.note or "")
        self.has_probes |= record.probe
        if counts and after and before == self.state:
            self.state = after
            return
        self.has_forked = True  # by an undone answer too, which may have travelled first
        if counts:
            self.state = apply_answer(self.state, answer, settings.scheduler, settings.exam) or self.state

    def _going_on_from(self, state: PointState, found: PointState) -> PointState:
        """What to count an answer on, if its device found a row that no record accounts for."""
        self.is_complete = False
        self.signs |= Counter(found.schedule.marks)
        self.given = self.given if includes(self.given, found.schedule.marks) else found.schedule.marks
        ours, theirs = state.schedule, found.schedule
        is_by_hand = ours.last == theirs.last or ours.marks == theirs.marks
        return found if is_by_hand else self._guess(state, found)

    def _accounted_for(self, shown: PointState) -> PointState | None:
        """What a row comes to, if it is one that these answers led to, with or without an edit by hand."""
        if not self.state:
            return None
        if shown == self.state or shown in self.seen:
            return self.state
        if is_cleared(shown.schedule) and shown.schedule.last == self.state.schedule.last:
            return shown
        if shown.schedule._replace(due=None) == self.state.schedule._replace(due=None):
            is_stale = self.has_forked and self._could_be_earlier(shown.spot)
            return shown._replace(spot=self.state.spot) if is_stale else shown
        # A join of some of the answers, or git's of one copy's row with the other's weak spot.
        marks, last = shown.schedule.marks, shown.schedule.last
        # With no history from the other device, a mark like one that was undone here may well be its own.
        may_have_undone = not self.is_one_devices and includes(self.given, marks)
        is_of_these = last in self.days and (Counter(marks) <= self.signs or may_have_undone)
        is_earlier = any(shown.schedule == one.schedule for one in self.seen)
        is_partial = is_earlier or (self.has_forked and is_of_these)
        return self.state if is_partial and (not shown.spot or self._could_be_earlier(shown.spot)) else None

    def _could_be_earlier(self, spot: WeakSpot | None) -> bool:
        """Whether only some of these answers could have left the weak spot so."""
        if not spot:
            return self.has_probes
        is_from_these = spot.note in self.notes and spot.retest and spot.retest - RETEST_AFTER in self.days
        return bool(is_from_these) or any(one.spot == spot for one in self.seen)

    def _guess(self, one: PointState, other: PointState) -> PointState:
        return best_guess(one, other, self.tracker.settings)
