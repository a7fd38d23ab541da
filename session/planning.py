"""Which kind of session to begin: a usual one, a review, the next of an exam's plan, a cram or a mock."""

from contextlib import suppress
from datetime import date

from weakspot.engine.chance import chance
from weakspot.engine.days import Now
from weakspot.engine.exams import coming_exam
from weakspot.engine.order import Plan, default_length, in_turn
from weakspot.engine.pacing import DayPlan, day_plan
from weakspot.engine.selections import for_a_mock, to_cram
from weakspot.home.errors import Refusal
from weakspot.home.messages import advising, arising_in
from weakspot.home.places import Subject
from weakspot.session.options import SessionOptions
from weakspot.session.questions import new_token
from weakspot.session.scope import TopicScope, known_tag, topic_scope
from weakspot.trackers.model import Tracker
from weakspot.writer.disk import make_folder, replace_file


def plan_for(subject: Subject, tracker: Tracker, now: Now, options: SessionOptions) -> Plan:
    """What a session with these options is to ask."""
    seed = new_token() if options.shuffle else ""
    if options.plan:
        if not (today := todays_plan(subject, tracker, now)):
            fix = f"set one with `weakspot exam {subject.argument} DATE`"
            advice = advising("there is no exam ahead to plan for", fix, "set one in Settings")
            raise Refusal("no-exam", arising_in(tracker.path, advice, 1))
        return (today.next_session or Plan(0))._replace(seed=seed)
    scope = topic_scope(subject, tracker, options.topic) if options.topic else TopicScope([])
    topics, name, is_a_section = scope
    tag = known_tag(tracker, options.tag) if options.tag else ""
    plan = Plan(
        options.length or default_length(tracker), options.review, topics, tag, seed=seed, topic_name=name
    )
    if not (options.cram or options.mock):
        if not is_a_section or options.review:
            return plan
        points = [row.id for row in in_turn(tracker, now, plan)][: options.length]  # whatever their dates
        return plan._replace(length=len(points), points=points, is_a_section=True)
    rows = in_turn(tracker, now, plan)
    if options.mock:
        points = for_a_mock(rows, options.mock, new_token())
    else:
        points = to_cram(tracker, rows, now)[: options.length]
        if seed:  # only now, so that a short cram still takes the weakest
            points.sort(key=lambda point_id: chance(point_id, seed))
    return plan._replace(length=len(points), points=points, is_mock=bool(options.mock))


def todays_plan(subject: Subject, tracker: Tracker, now: Now) -> DayPlan | None:
    """What is left of today's plan, or None if no exam is ahead."""
    exam = coming_exam(tracker.settings.exam, now)
    return day_plan(tracker, now, _first_day(subject, exam)) if exam else None


def begin_plan(subject: Subject, tracker: Tracker, now: Now) -> None:
    """Note the day on which an exam was first seen. If that is lost, the plan begins afresh."""
    if (exam := coming_exam(tracker.settings.exam, now)) and not _first_day(subject, exam):
        with suppress(OSError):
            make_folder(subject.state)
            replace_file(subject.own_file("plan"), f"{exam} {now.day}\n".encode())


def _first_day(subject: Subject, exam: date) -> date | None:
    """The earliest that any device has noted."""
    days = []
    for file in subject.state.glob("plan*"):
        with suppress(OSError, ValueError):
            noted_exam, first_day = map(date.fromisoformat, file.read_text("ascii").split())
            days += [first_day] if noted_exam == exam else []
    return min(days, default=None)
