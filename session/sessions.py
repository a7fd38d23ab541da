"""Starting, resuming and ending a session."""

from datetime import datetime

from weakspot.engine.days import now_at
from weakspot.engine.order import Plan, default_length
from weakspot.engine.waiting import topics_matching
from weakspot.engine.words import find_phrase
from weakspot.home.clock import At, local_time
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject, SubjectName
from weakspot.session import state, wording
from weakspot.session.reply import Reply, Summary
from weakspot.session.report import reply, so_far
from weakspot.session.sitting import Sitting, guarded
from weakspot.session.state import Session
from weakspot.trackers.model import Tracker
from weakspot.trackers.read import read_tracker
from weakspot.trackers.sections import coverage_items
from weakspot.writer.edit import remember_as_good
from weakspot.writer.records import new_id
from weakspot.writer.save import drain

_TOPICS_NAMED = 12


def start(
    subject: SubjectName,
    *,
    length: int | None = None,
    review: bool = False,
    topic: str | None = None,
    at: At = None,
) -> Reply:
    """Begin a session, or resume today's."""
    if length is not None and length < 1:
        raise Refusal("bad-length", f"a session can't have {length} questions; give 1 or more")
    time = local_time(at)
    with guarded(subject) as place:
        old, news = _recover(place, time)
        tracker = read_tracker(place)
        remember_as_good(place, tracker)
        now = now_at(time, tracker.settings.day_starts)
        plan = Plan(length or default_length(tracker), review, _topics(tracker, topic) if topic else [])
        session = Session(now.day.isoformat(), plan)
        if old and (resumed := _resume(old, session)):
            session = old
            news += resumed
        sitting = Sitting(place, session, time, tracker=tracker)

        seen = sitting.overview(tracker)
        backlog = seen.is_backlog(session.plan) and not session.steps
        topics = f" ({', '.join(session.plan.topics[:3])})" if session.plan.topics else ""
        sitting.notes.append(f"{tracker.settings.subject}{topics}: {wording.whats_due(seen, now)}.")
        sitting.notes += [wording.backlog(seen, session.plan)] if backlog else []
        sitting.notes += wording.what_is_lacking(tracker, place.argument) + news
        if sitting.settings.needs_agreement:
            lacking = f"No model is used until you agree to send material to {sitting.settings.host}"
            sitting.notes.append(f"{lacking}; run `weakspot config --agree`.")
        sitting.advance()
        return reply(
            sitting, offer="review" if backlog and session.is_fresh and not session.plan.review else None
        )


def end(subject: SubjectName, *, at: At = None) -> Reply:
    """Close the session, if one is open, and retry any queued answers."""
    time = local_time(at)
    with guarded(subject) as place:
        session, news = _recover(place, time)
        tracker = read_tracker(place)
        if not session or session.ended:
            nothing = Session("", Plan(0), ended=True)
            return reply(Sitting(place, nothing, time, ["No session is open.", *news], tracker))
        sitting = Sitting(place, session, time, news, tracker)
        sitting.keep_unmarked()
        if sitting.tutor and session.open and session.awaits_mark:
            sitting.tutor.use_up(session.open)
        session.open, session.ended = None, True
        sitting.advance()
        if sitting.tutor:
            sitting.tutor.look_ahead(tracker, sitting.now(tracker), time, ())
        return reply(sitting)


def summary_so_far(subject: SubjectName, *, at: At = None) -> Summary | None:
    """For a learner who leaves a session open."""
    with guarded(subject) as place:
        session = state.load(place)
        return so_far(Sitting(place, session, local_time(at))) if session else None


def _resume(old: Session, wanted: Session) -> list[str]:
    """What to tell the learner if the stored session goes on. Empty if it gives way to the new one."""
    if old.ended:
        return []
    if old.day != wanted.day:
        old.closing = old.holds_an_answer
        if old.awaits_mark:
            return ["An answer from your last session is waiting for its mark."]
        return ["An exercise from your last session is half done."] * old.closing
    plan = wanted.plan
    if (plan.review and not old.plan.review) or (plan.topics and plan.topics != old.plan.topics):
        keeps = "Picking up where you left off; end this session to start another kind."
        return [] if old.is_fresh else [keeps]
    return ["Picking up where you left off."]


def _recover(place: Subject, time: datetime) -> tuple[Session | None, list[str]]:
    """Finish whatever earlier calls left undone. Returns the stored session and the news."""
    session = None
    news: list[str] = []
    try:
        session = state.load(place)
        if session and session.in_flight:
            sitting = Sitting(place, session, time, news)
            sitting.settle()  # which retries the queue too
            sitting.store()
            return session, news
    except Refusal as error:
        if error.code == "damaged-session":
            kept = place.session.replace(place.state / f"session-{new_id()}.bak")
            news.append(f"The last session could not be read, and is kept as {kept}. Saved answers are safe.")
        elif error.code == "row-changed":
            news.append(error.message)
        else:
            raise
    return session, news + wording.replayed(drain(place))


def _topics(tracker: Tracker, topic: str) -> list[str]:
    """By their headings or, failing that, by what their questions name."""
    asking = (
        point.topic
        for point in tracker.points.values()
        if point.askable and point.topic and find_phrase(topic, point.cue)
    )
    if found := topics_matching(tracker, topic) or list(dict.fromkeys(asking)):
        return found
    known = list(dict.fromkeys(table.topics[-1] for table in tracker.tables if table.topics))
    some = ", ".join(known[:_TOPICS_NAMED]) + ", …" * (len(known) > _TOPICS_NAMED)
    fix = f"its topics are {some}" if known else "it has no headings to choose from"
    gaps = "".join(
        f"\nCoverage says: {text}" for text, _ in coverage_items(tracker) if find_phrase(topic, text)
    )
    raise Refusal("unknown-topic", f"{tracker.path}: the material has no topic {topic!r}; {fix}{gaps}")
