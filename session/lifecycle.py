"""Starting, resuming and ending a session."""

from datetime import datetime

from weakspot.engine.days import now_at
from weakspot.engine.order import Plan
from weakspot.home.clock import At, local_time
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject, SubjectName
from weakspot.session import opening, saving, storage
from weakspot.session.events import Event, FileKept, HeldMarkSaved, Notice, Obstacle
from weakspot.session.half_typed import is_half_typed
from weakspot.session.next_question import advance
from weakspot.session.options import SessionOptions
from weakspot.session.other_devices import with_their_answers
from weakspot.session.planning import begin_plan, plan_for, todays_plan
from weakspot.session.reply import Reply
from weakspot.session.reply_builder import build_reply
from weakspot.session.state import Examiner, Session
from weakspot.session.turn import Turn, guarded
from weakspot.trackers.cache import current_tracker
from weakspot.writer.records import new_id
from weakspot.writer.save import drain


def start(
    subject: SubjectName,
    *,
    length: int | None = None,
    review: bool = False,
    topic: str | None = None,
    tag: str | None = None,
    plan: bool = False,
    cram: bool = False,
    mock: int | None = None,
    shuffle: bool = False,
    examine: bool = False,
    at: At = None,
    take_offer: bool | None = None,
) -> Reply:
    """Begin a session, or resume today's. `plan` begins the next one of today's plan for an exam.

    A review or a plan that would be better than a usual session is the reply's `offer`, for the learner to
    choose. With `take_offer` it is begun unasked, and that is the default only with `examine`.

    With `examine`, the reply has the first point's brief in place of a question. A question that is open
    already stays open, for the learner may have answered it.
    """
    options, time = SessionOptions(length, review, topic, tag, plan, cram, mock, shuffle), local_time(at)
    options.check()
    with guarded(subject) as place:
        old, news = _recover(place, time)
        tracker, from_elsewhere = with_their_answers(place)
        news += from_elsewhere + opening.outside_changes(place, tracker)
        now = now_at(time, tracker.settings.day_starts)
        begin_plan(place, tracker, now)
        session = Session(now.day.isoformat(), plan_for(place, tracker, now, options))
        if old and (resumed := _resume(place, old, session, options)):
            session = old
            news += resumed
        session.examiner = None  # the caller may be another front end, or an assistant that has forgotten
        if options.given:
            session.options = options
        turn = Turn(place, session, time)
        turn.take_up(tracker)
        today = todays_plan(place, tracker, now)
        offer = opening.offer_instead(turn, tracker, today, options)
        if offer and not session.open and (examine if take_offer is None else take_offer):
            session.options = options.for_next(offer)
            session.plan, offer = plan_for(place, tracker, now, session.options), None
            turn.take_up(tracker)
        if examine and not session.open:
            session.examiner = Examiner(moved_past=session.steps[-1].question.token if session.steps else "")
        opening.open_with(news, turn, tracker, today)
        advance(turn)
        opened = build_reply(turn, offer=offer, plan=today)
        opened.scope = {name: value for name, value in (("topic", topic), ("tag", tag)) if value}
        return opened


def end(subject: SubjectName, *, at: At = None) -> Reply:
    """Close the session, if one is open, and retry any queued answers."""
    time = local_time(at)
    with guarded(subject) as place:
        session, news = _recover(place, time)
        tracker = current_tracker(place)
        if not session or session.ended:
            turn = Turn(place, Session("", Plan(0), ended=True), time, [Notice.NO_SESSION, *news])
            turn.take_up(tracker)
            return build_reply(turn)
        turn = Turn(place, session, time, news)
        turn.take_up(tracker)
        if session.is_marking:
            _end_marking(turn)
        saving.keep_unmarked(turn)
        if session.open and session.open.steps_so_far and not session.awaits_mark:
            turn.events.append(Notice.EXERCISE_ABANDONED)
        if session.holds_back and session.held:  # the paper is handed in, and is still to be marked
            session.open, session.closing = None, True
            advance(turn)
            return build_reply(turn)
        if turn.tutor and session.open and session.awaits_mark:
            turn.tutor.use_up(session.open)
        session.open, session.ended = None, True
        advance(turn)
        if turn.tutor:
            turn.tutor.look_ahead(tracker, turn.now(tracker), time, ())
        return build_reply(turn)


def _end_marking(turn: Turn) -> None:
    """Save each of a mock's marks that is decided, and leave the rest unmarked. Undo reopens them."""
    session = turn.session
    while session.open or session.held:
        session.open = asked = session.open or session.held.pop(0)
        if asked.held_result and not asked.undone:
            saving.save_mark(turn, asked.held_result)
            turn.events.append(HeldMarkSaved(asked, session.steps[-1].result or asked.held_result))
        else:
            saving.pass_over(turn)


def _resume(place: Subject, old: Session, wanted: Session, options: SessionOptions) -> list[Notice]:
    """Why the stored session goes on. It is empty if that gives way to the new one."""
    is_typing = is_half_typed(place, old)
    if old.ended or (old.day != wanted.day and not (old.holds_an_answer or is_typing)):
        return []
    is_other_kind = _is_other_kind(old.plan, wanted.plan, options)
    if old.is_fresh and not is_typing and (is_other_kind or options.plan):
        return []
    choice = [Notice.RESUMED_OTHER_KIND] if is_other_kind else []
    if old.day == wanted.day or old.holds_back:  # a mock is sat to its end, however long the pause
        old.day = wanted.day
        return choice or [Notice.RESUMED]
    old.closing = True
    if old.awaits_mark or old.held:
        return [Notice.ANSWER_LEFT_UNMARKED, *choice]
    return [Notice.EXERCISE_LEFT_HALF_DONE if old.holds_an_answer else Notice.ANSWER_LEFT_HALF_TYPED, *choice]


def _is_other_kind(was: Plan, plan: Plan, options: SessionOptions) -> bool:
    is_other_scope = (plan.topics and plan.topics != was.topics) or (plan.tag and plan.tag != was.tag)
    is_other_choice = plan.points is not None and (was.points is None or plan.is_mock != was.is_mock)
    is_other_order = (plan.review and not was.review and not options.plan) or (plan.seed and not was.seed)
    is_other_than_the_mock = was.is_mock and (options.plan or (plan.is_mock and plan.length != was.length))
    return bool(is_other_scope or is_other_choice or is_other_order or is_other_than_the_mock)


def _recover(place: Subject, time: datetime) -> tuple[Session | None, list[Event]]:
    """Finish whatever earlier calls left undone. Returns the stored session and the news."""
    session = None
    news: list[Event] = []
    try:
        session = storage.load(place)
        if session and session.in_flight:
            turn = Turn(place, session, time, news)
            saving.settle(turn)  # which retries the queue too
            turn.store()
            return session, news
    except Refusal as error:
        if error.code == "damaged-session":
            kept = place.session.replace(place.local / f"session-{new_id()}.bak")
            news.append(FileKept("damaged session", kept))
        elif error.code == "row-changed":
            news.append(Obstacle("undo", error.in_both_forms))
        else:
            raise
    return session, [*news, drain(place)]
