"""A look at today's open session that changes nothing, for work that goes on beside it."""

from typing import NamedTuple

from weakspot.home.clock import At, local_time
from weakspot.home.errors import Refusal
from weakspot.home.messages import arising_in
from weakspot.home.places import Subject
from weakspot.session import storage
from weakspot.session.reply import Reply
from weakspot.session.reply_builder import build_reply
from weakspot.session.state import OpenQuestion
from weakspot.session.turn import Turn, guarded
from weakspot.session.tutoring import points_ahead
from weakspot.trackers.model import Tracker
from weakspot.trackers.read import read_tracker
from weakspot.tutor.drills import gives_away


class OpenSession(NamedTuple):
    reply: Reply  # with the open question
    secret: list[OpenQuestion]  # the questions whose keys the learner may not see yet
    turn: Turn

    @property
    def open_points(self) -> set[str]:
        """The points of the open question, and of a mock's answers that wait for their marks."""
        session = self.turn.session
        return {asked.pick.point for asked in (session.open, *session.held) if asked}

    def keeps_secret(self, point_id: str) -> bool:
        """Whether this point's key is one that the learner may not see yet."""
        return any(asked.pick.point == point_id for asked in self.secret)

    def is_spoilt_by(self, text: str, source: str = "") -> bool:
        """Whether this text, from this place, would answer one of those questions."""
        points = self.turn.tracker.points if self.turn.tracker else {}
        for asked in self.secret:
            if source and source in asked.source.split("; "):
                return True
            if row := points.get(asked.pick.point):
                as_asked = row._replace(cue=asked.posed.text, answer=asked.posed.expected)
                if any(gives_away(text, one) for one in (row, as_asked) if one.answer):
                    return True
        return False

    def is_answered_by(self, sentence: str, source: str, section: str) -> bool:
        """A finer test than `is_spoilt_by`, for one sentence of a section that is being quoted."""
        from weakspot.session.giveaways import answers  # a turn needs no stemmer

        points = self.turn.tracker.points if self.turn.tracker else {}
        return any(answers(sentence, source, section, one, points.get(one.pick.point)) for one in self.secret)

    def ahead(self) -> list[str]:
        """The points of the rest of the session, less any that is being asked now."""
        turn, session = self.turn, self.turn.session
        assert turn.tracker
        busy = self.open_points
        now, without = turn.now(turn.tracker), turn.queued_points() | busy
        coming = points_ahead(session, turn.tracker, now, without, session.plan.length)
        return [point for point in coming if point not in busy]


def require_no_question(subject: Subject, at: At) -> None:
    """Refuse, if a session is open, work that shows the rows' answers or could change its question."""
    if open_session(subject, at):
        raise in_session(subject)


def in_session(subject: Subject) -> Refusal:
    fix = "go back to it and end it first"
    return Refusal(
        "in-session", arising_in(subject.path, f"a session is open, and this could spoil it; {fix}")
    )


def open_session(subject: Subject, at: At = None, tracker: Tracker | None = None) -> OpenSession | None:
    """The session, or None if no question is open, or only one that the next `start` will drop."""
    with guarded(subject.path) as place:
        session = storage.load(place)
    if not session or not session.open:
        return None
    turn = Turn(place, session, local_time(at))
    tracker = turn.read_if_unchanged() or turn.take_up(tracker or read_tracker(place))
    if not session.lasts_into(turn.now(tracker).day):
        return None
    secret = [] if session.awaits_mark else [session.open]
    if session.holds_back:
        secret += session.held
    return OpenSession(build_reply(turn), secret, turn)
