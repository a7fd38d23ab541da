"""One call's hold on a session: it reads the tracker, and saves and takes back marks."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING

from weakspot.engine.answers import after_hint
from weakspot.engine.days import Now, now_at
from weakspot.engine.overview import Overview, overview
from weakspot.engine.questions import choices
from weakspot.home.clock import local_time
from weakspot.home.errors import Refusal, disk_cause
from weakspot.home.places import Subject, SubjectName, find_subject
from weakspot.home.settings import Settings, load_settings
from weakspot.session import state, wording
from weakspot.session.questions import new_token
from weakspot.session.state import OpenQuestion, Session, SessionStep
from weakspot.trackers.markup import escape
from weakspot.trackers.model import RIGHT, Result, Tracker
from weakspot.trackers.problems import Unreadable
from weakspot.trackers.read import read_tracker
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


def _reason(question: OpenQuestion) -> str:
    """For the weak spot's note, if the learner gives none."""
    if question.work:
        slips = [f"step {one.number} ({one.name})" for one in question.work.marks if one.finding == "wrong"]
        return f"Slipped at {', '.join(slips)}" if slips else ""
    if question.verdict:
        return escape(question.verdict.reason)
    picked = choices(question.posed.text).get((question.words or "").strip(" ().").lower())
    return f"Chose: {picked}" if picked and question.pooled and picked != question.answer else ""


@dataclass(eq=False, repr=False)
class Turn:
    """A session, with what this one call has read and has to say."""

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
            if not self.session.knows_of_trouble:
                self.notes.append(f"No model is used: {refusal.message}")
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
        plan, focus = self.session.plan, self.session.focus
        hidden = focus.hidden if focus and not tracker.is_whole else None
        without = self.queued_points().union(without)
        return overview(tracker, self.now(tracker), plan.topics, without, hidden, plan.tag)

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
        self._send(
            replace(
                record,
                note=tidy(note or reason),
                words=question.words,
                kind=kind,
                seconds=question.seconds + self.seconds_on(question),
                practice=kind in ("comeback", "drill"),
                probe=kind == "probe",
            )
        )

    def seconds_on(self, question: OpenQuestion) -> int:
        """Past a few minutes a step, the learner has surely been away."""
        seconds = (self.at - local_time(question.opened_at or self.at)).total_seconds()
        steps = len(question.work.asks) if question.work else 1
        return round(min(max(seconds, 0), _MOST_SECONDS_A_STEP * steps))

    def pass_over(self) -> None:
        assert self.session.open
        self.keep_unmarked()
        self.session.steps.append(SessionStep(self.session.open, None))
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
            if record.saved == "queued":
                self.notes.append(f"The undo is queued. {record.reason}")
        else:
            assert session.open
            session.steps.append(SessionStep(session.open, replace(record, change=None)))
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
