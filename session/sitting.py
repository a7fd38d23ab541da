"""One call's hold on a session: it saves marks and moves from question to question."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING

from weakspot.engine.answers import after_hint
from weakspot.engine.days import Now, now_at
from weakspot.engine.order import Pick, first_tries, left_for, next_pick
from weakspot.engine.questions import choices
from weakspot.engine.reach import within_reach
from weakspot.home.clock import local_time
from weakspot.home.errors import Refusal, disk_cause
from weakspot.home.places import Subject, SubjectName, find_subject
from weakspot.home.settings import Settings, load_settings
from weakspot.session import state, wording
from weakspot.session.overview import Overview, overview
from weakspot.session.questions import new_token, own_question
from weakspot.session.state import Focus, Open, Session, Step
from weakspot.trackers.markup import escape
from weakspot.trackers.model import RIGHT, Result, Tracker
from weakspot.trackers.problems import Unreadable
from weakspot.trackers.read import read_tracker
from weakspot.trackers.window import window_on
from weakspot.tutor.written import row_key
from weakspot.writer import pending
from weakspot.writer.lock import locked
from weakspot.writer.records import Record
from weakspot.writer.save import new_record, submit, tidy, undoing

if TYPE_CHECKING:
    from weakspot.session.tutoring import Tutor

# Longer than the tracker's lock, which the turn ahead may be waiting for.
_GUARD_WAIT_SECONDS = 30
_MOST_SECONDS_A_STEP = 300


@contextmanager
def guarded(subject: SubjectName) -> Iterator[Subject]:
    """Let one turn at a time at a subject's session."""
    place = find_subject(subject)
    try:
        if not place.state.exists():
            read_tracker(place)  # refuses before a state folder is made for a mistyped name
        with locked(place.session_guard, _GUARD_WAIT_SECONDS):
            yield place
    except OSError as error:
        cause = f"this step may not have been saved ({disk_cause(error)})"
        fix = f"make {place.state} writable, with room to spare, and start again"
        raise Refusal("not-saved", f"{place.path}:1: {cause}; {fix}") from None


def _reason(question: Open) -> str:
    """For the weak spot's note, if the learner gives none."""
    if question.work:
        slips = [f"step {one.number} ({one.name})" for one in question.work.marks if one.finding == "wrong"]
        return f"Slipped at {', '.join(slips)}" * bool(slips)
    if question.verdict:
        return escape(question.verdict.reason)
    picked = choices(question.posed.text).get((question.words or "").strip(" ().").lower())
    return f"Chose: {picked}" if picked and question.pooled and picked != question.answer else ""


@dataclass
class Sitting:
    subject: Subject
    session: Session
    at: datetime
    notes: list[str] = field(default_factory=list)
    tracker: Tracker | None = None  # as last read or saved
    unreadable: Unreadable | None = None

    @cached_property
    def settings(self) -> Settings:
        try:
            return load_settings()
        except Refusal as refusal:
            self.notes += [] if self.session.knows_of_trouble else [f"No model is used: {refusal.message}"]
            self.session.knows_of_trouble = True
            return Settings()

    @cached_property
    def tutor(self) -> "Tutor | None":
        if not self.settings.has_model and not self.subject.pool.is_dir():
            return None
        from weakspot.session.tutoring import Tutor  # here, so that a turn with no model skips the import

        return Tutor(self.subject, self.session, self.settings)

    def store(self) -> None:
        state.store(self.subject, self.session)

    def now(self, tracker: Tracker) -> Now:
        return now_at(self.at, tracker.settings.day_starts)

    def queued_points(self) -> set[str]:
        """Points whose answer has yet to reach the tracker, which would otherwise be asked again."""
        records, _ = pending.read(self.subject)
        undone = {record.undoes for record in records}
        return {record.point for record in records if record.result and record.id not in undone}

    def overview(self, tracker: Tracker, without: Collection[str] = ()) -> Overview:
        hidden = self.session.focus.hidden if self.session.focus and not tracker.is_whole else None
        without = self.queued_points().union(without)
        return overview(
            tracker, self.now(tracker), self.session.plan.topics, without, hidden, self.session.plan.tag
        )

    def read(self) -> Tracker | None:
        """The tracker, through the session's window while that holds. None if it can't be read."""
        focus = self.session.focus
        try:
            tracker = self.tracker or read_tracker(self.subject, focus.window if focus else None)
            if not tracker.is_whole and not (focus and focus.day == self.now(tracker).day.isoformat()):
                tracker = read_tracker(self.subject)
            self.tracker, self.unreadable = tracker, None
        except Unreadable as error:
            self.tracker, self.unreadable = None, error
        return self.tracker

    def save_mark(self, result: Result, note: str | None = None) -> None:
        question = self.session.open
        assert question
        counted = after_hint(result) if question.hint else result
        # The schedule runs from when the learner answered, however late the mark comes.
        record = new_record(self.subject, question.pick.point, counted, local_time(question.answered_at))
        kind, reason = question.pick.kind, "" if result in RIGHT else _reason(question)
        record = replace(record, note=tidy(note or reason), words=question.words, kind=kind)
        record = replace(record, seconds=question.seconds + self.seconds_on(question))
        self._send(replace(record, practice=kind in ("comeback", "drill"), probe=kind == "probe"))

    def seconds_on(self, question: Open) -> int:
        """Past a few minutes a step, the learner has surely been away."""
        seconds = (self.at - local_time(question.opened_at or self.at)).total_seconds()
        return round(
            min(max(seconds, 0), _MOST_SECONDS_A_STEP * (len(question.work.asks) if question.work else 1))
        )

    def pass_over(self) -> None:
        assert self.session.open
        self.keep_unmarked()
        self.session.steps.append(Step(self.session.open, None))
        self.session.open = self.session.focus = None

    def keep_unmarked(self) -> None:
        """Words that will get no mark still go to the history."""
        question = self.session.open
        if question and (words := question.words or question.steps_so_far) and not question.undone:
            record = new_record(self.subject, question.pick.point, None, local_time(question.answered_at))
            submit(self.subject, replace(record, words=words, kind=question.pick.kind))
            self.tracker = None  # queued answers may have gone in with it

    def undo_step(self) -> None:
        if record := self.session.steps[-1].record:
            self._send(undoing(record))
        else:
            self._reopen()

    def _send(self, record: Record) -> None:
        self.session.in_flight = record
        self.store()
        self.settle()

    def settle(self) -> None:
        """See the record in flight through, whether this call made it or one that was killed."""
        session = self.session
        record, session.in_flight = session.in_flight, None
        assert record
        try:
            record, others = submit(self.subject, record, session.focus.window if session.focus else None)
            if record.undoes and record.saved == "refused":
                raise Refusal("row-changed", record.reason)
        except Refusal:
            with suppress(OSError):
                self.store()  # with the learner's words, ready to be marked again
            raise
        self.notes += wording.replayed(others)
        if session.focus and others.window and record.saved in ("written", "practice"):
            session.focus.window, self.tracker = others.window, others.tracker
        else:
            session.focus = self.tracker = None
        if record.undoes:
            self._reopen()
            self.notes += [f"The undo is queued. {record.reason}"] * (record.saved == "queued")
        else:
            assert session.open
            session.steps.append(Step(session.open, replace(record, change=None)))
            session.open = None

    def _reopen(self) -> None:
        session = self.session
        step = session.steps.pop()
        seconds = step.record.seconds if step.record else 0
        if session.is_marking and session.open:  # a mock's next answer goes back to wait its turn
            session.held.insert(0, session.open)
        session.open = replace(step.question, token=new_token(), undone=True, opened_at=None, seconds=seconds)
        session.focus, session.ended = None, False
        self.notes.append(f"Undone: {wording.name_of(session.open.pick)} is open again.")

    def advance(self) -> None:
        """Open the next question unless one is open, or end the session if none is left; then store it."""
        session, tracker, tutor = self.session, self.read(), self.tutor
        if not tracker or session.ended:
            self.store()
            return
        self._refresh(tracker)
        drilled = {step.question.pick.point for step in session.steps if step.question.pick.kind == "drill"}
        held = {asked.pick.point for asked in session.held}
        now, without = self.now(tracker), self.queued_points() | drilled | held
        if tracker.is_whole:
            session.focus = self._focus(tracker, without)
        if tutor and session.steps:
            tutor.use_up(session.steps[-1].question)
        if not session.open and not (session.closing or session.is_marking):
            session.open = tutor.probe(tracker) if tutor else None
            if not session.open and (pick := next_pick(tracker, now, session.plan, session.asked, without)):
                session.open = self._question(tracker, now, pick._replace(number=pick.number + len(held)))
        if not session.open and session.held:
            self._mark_held()
            self.advance()
            return
        if session.open and not session.open.opened_at:
            session.open.opened_at = self.at.isoformat()
        session.ended = not session.open
        self.notes += filter(None, [tutor.trouble()] if tutor else [])
        self.store()
        if tutor:
            tutor.look_ahead(tracker, now, self.at, without)

    def _mark_held(self) -> None:
        """Save a mock's marks, up to the first answer that the learner must mark."""
        session = self.session
        self.notes += ["That was the last question. Now for the marks."] * (not session.is_marking)
        session.is_marking = True
        while session.held and not session.open:
            session.open = asked = session.held.pop(0)
            if asked.held_result:
                self.save_mark(asked.held_result)
                self.notes += wording.held_mark(asked, session.steps[-1].result or asked.held_result)

    def _question(self, tracker: Tracker, now: Now, pick: Pick) -> Open:
        if tracker.points[pick.point].is_exercise:
            from weakspot.session.working import (
                exercise_question,
            )  # here, so that other turns skip the solver

            try:
                return exercise_question(tracker, pick)
            except Refusal as refusal:
                self.notes.append(f"{pick.point} is asked without its figures: {refusal.message}")
        return (self.tutor and self.tutor.question(tracker, now, pick)) or own_question(tracker, pick)

    def _refresh(self, tracker: Tracker) -> None:
        """Let a question that has no answer yet follow the learner's edits to its row."""
        question = self.session.open
        if not question or question.words is not None or question.steps_so_far or question.pick.is_aside:
            return
        point = tracker.points.get(question.pick.point)
        if not point or not point.askable:
            self.notes.append(f"{question.pick.point} can no longer be asked, so it was passed over.")
            self.session.open = None
        elif not question.work and not (question.pooled and question.pooled.startswith(row_key(point))):
            fresh = own_question(tracker, question.pick)
            same = fresh.posed.text == question.posed.text
            self.session.open = (
                replace(fresh, token=question.token, hint=question.hint, opened_at=question.opened_at)
                if same
                else fresh
            )

    def _focus(self, tracker: Tracker, without: set[str]) -> Focus:
        session, now = self.session, self.now(tracker)
        asked = {pick.point for pick, _ in session.asked}
        left = left_for(tracker, now, session.plan, asked | without)
        shown = asked | {session.open.pick.point} if session.open else asked
        reach = within_reach(tracker, left, session.plan.length, shown.union(session.plan.points or ()))
        hidden = overview(
            tracker, now, session.plan.topics, reach | self.queued_points(), tag=session.plan.tag
        )
        askable = left.retests + (0 if session.plan.review else len(left.new) + len(left.blocked))
        length = min(session.plan.length, len(first_tries(session.asked)) + askable)
        length = length if session.plan.points is None else session.plan.length
        return Focus(window_on(tracker, reach), now.day.isoformat(), hidden, length, sorted(reach))
