"""One call's hold on a session: its guard, what it has read, and what has happened so far."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple

from weakspot.engine.days import Now, now_at
from weakspot.engine.order import Pick, first_tries, in_turn, left_for
from weakspot.engine.overview import Overview, overview_of
from weakspot.engine.reach import within_reach
from weakspot.engine.waiting import askable_rows, is_within
from weakspot.home.errors import Refusal, disk_cause
from weakspot.home.messages import advising, arising_in, filled_in
from weakspot.home.places import Subject, SubjectName, find_subject
from weakspot.home.settings import Settings, load_settings
from weakspot.session import storage
from weakspot.session.events import Event, Obstacle
from weakspot.session.reply import Awaited, PointBrief
from weakspot.session.state import Session, Shortlist
from weakspot.session.tutoring import Tutor
from weakspot.trackers.cache import current_tracker
from weakspot.trackers.index import indexed, read_indexed
from weakspot.trackers.model import Tracker
from weakspot.trackers.problems import Unreadable
from weakspot.trackers.read import read_tracker
from weakspot.writer import pending
from weakspot.writer.lock import locked
from weakspot.writer.renumbered import id_now

# Longer than the tracker's lock, which the turn ahead may be waiting for.
_GUARD_WAIT_SECONDS = 30


@contextmanager
def guarded(subject: SubjectName) -> Iterator[Subject]:
    """Let one turn at a time at a subject's session."""
    place = find_subject(subject)
    try:
        if not (place.state.exists() or place.file.is_file()):
            read_tracker(place)  # refuses before a state folder is made for a mistyped name
        place.make_state()
        with locked(place.session_guard, _GUARD_WAIT_SECONDS):
            yield place
    except OSError as error:
        cause = filled_in("this step may not have been saved ({})", disk_cause(error))
        fix = f"make {place.state} writable, with room to spare, and start again"
        advice = advising(cause, fix, "see that the disk has room and can be written to")
        raise Refusal("not-saved", arising_in(place.path, advice, 1)) from None


class Drafts(NamedTuple):
    """What an assistant hands in with a call, unchecked."""

    probe: Mapping[str, Any] | None = None
    wordings: Mapping[str, Any] = {}  # by point


@dataclass
class Turn:
    """A session during one call. While it has a tracker, the session's shortlist holds for that tracker."""

    subject: Subject
    session: Session
    at: datetime
    events: list[Event] = field(default_factory=list)
    recovered: bool = False  # it began by finishing a save that a kill had cut short
    is_answering: bool = False  # the call is `answer`
    # These are of a session that an assistant examines.
    drafts: Drafts = field(default_factory=Drafts)
    refused: list[str] = field(default_factory=list)  # why, for each draft that failed its checks
    is_going_on: bool = False  # the call asks for the next question, and brings no answer or mark
    awaits: Awaited = None  # before the next question is opened
    coming: Pick | None = None  # the next question but any that is open
    briefs: list[PointBrief] = field(default_factory=list)
    tracker: Tracker | None = field(default=None, init=False)  # as last read or saved
    unreadable: Unreadable | None = field(default=None, init=False)

    @cached_property
    def settings(self) -> Settings:
        """The learner's, or else the defaults, with the trouble told once a session."""
        try:
            return load_settings()
        except Refusal as refusal:
            if not self.session.knows_of_trouble:
                self.events.append(Obstacle("use model", refusal.in_both_forms))
            self.session.knows_of_trouble = True
            return Settings()

    @cached_property
    def tutor(self) -> Tutor | None:
        """None if there is neither a model nor a pool of written questions, or if an assistant examines."""
        if self.session.examiner:
            return None
        is_wanted = self.settings.has_model or self.subject.pool.is_dir()
        return Tutor(self.subject, self.session, self.settings) if is_wanted else None

    def store(self) -> None:
        storage.store(self.subject, self.session)

    def now(self, tracker: Tracker) -> Now:
        return now_at(self.at, tracker.settings.day_starts)

    def read(self) -> Tracker | None:
        """The tracker, or None if it can't be read."""
        self.unreadable = None
        try:
            return self.read_if_unchanged() or self.take_up(current_tracker(self.subject))
        except Unreadable as error:
            self.unreadable = error
            return None

    def read_if_unchanged(self) -> Tracker | None:
        """The tracker, if the session's shortlist still holds for it, which makes it quick to read."""
        shortlist = self.session.shortlist
        if shortlist and not self.tracker:
            tracker = read_indexed(self.subject, shortlist.index)
            self.tracker = tracker if tracker and self.now(tracker).day == shortlist.day else None
        return self.tracker

    def take_up(self, tracker: Tracker) -> Tracker:
        """Go on with a tracker that has just been read, and shortlist the rows that can still be asked."""
        self._follow_new_ids(tracker)
        session, plan, now, queued = self.session, self.session.plan, self.now(tracker), self.queued_points()
        rows, asked = in_turn(tracker, now, plan), {pick.point for pick, _ in session.asked}
        left = left_for(rows, tracker, now, plan, asked | session.set_aside | queued)
        certain = asked.union(plan.points or (), [session.open.pick.point] if session.open else ())
        reach = within_reach(tracker, left, plan.length, certain)

        length = plan.length
        if plan.points is None:
            askable = left.retests + (0 if plan.review else len(left.new) + len(left.blocked))
            length = min(length, len(first_tries(session.asked)) + askable)
        listed = [row.id for row in rows if row.id in reach]
        others = overview_of(rows, tracker, now, without=reach | queued)
        self.tracker = indexed(tracker, reach)
        session.shortlist = Shortlist(now.day, listed, others, length, self.tracker.index)
        return self.tracker

    def _follow_new_ids(self, tracker: Tracker) -> None:
        """Keep each question with its own point, which a join of two devices' work may have renumbered."""
        session = self.session
        for asked in filter(None, (session.open, *session.held, *(step.question for step in session.steps))):
            point_id = id_now(tracker, asked.pick.point, asked.wording)
            asked.pick = asked.pick._replace(point=point_id or asked.pick.point)

    def is_wording_due(self, pick: Pick) -> bool:
        """Whether the row's own question will not do: it has been asked, or another kind is wanted."""
        assert self.tracker
        point = self.tracker.points[pick.point]
        is_wanted = pick.kind != "new" or self.session.plan.is_mock or self.session.level
        return bool(is_wanted and point.answer and not (point.is_exercise or point.shows_picture))

    def forget_tracker(self) -> None:
        """After something that the shortlist does not allow for, such as a skip."""
        self.tracker = self.session.shortlist = None

    def queued_points(self) -> set[str]:
        """Points whose answer has yet to reach the tracker, which would otherwise be asked again."""
        records, _ = pending.read(self.subject)
        undone = {record.undoes for record in records}
        return {record.point for record in records if record.result and record.id not in undone}

    def overview(self, tracker: Tracker, without: Collection[str] = ()) -> Overview:
        """How many points wait in the session's topics."""
        shortlist, now = self.session.shortlist, self.now(tracker)
        assert shortlist
        listed = overview_of(shortlist.rows(tracker), tracker, now, self.queued_points().union(without))
        return listed.plus(shortlist.others, now)

    def due_elsewhere(self, tracker: Tracker) -> int:
        """How many re-tests are due outside the session's topic or tag."""
        plan = self.session.plan
        if not (plan.topics or plan.tag):
            return 0
        others = (row for row in askable_rows(tracker) if not is_within(row, plan.topics, plan.tag))
        return overview_of(others, tracker, self.now(tracker), self.queued_points()).due
