"""Which kind of session to begin: a usual one, a review, the next of an exam's plan, a cram or a mock."""

from contextlib import suppress
from datetime import date
from typing import NamedTuple

from weakspot.engine.chance import chance
from weakspot.engine.days import Now
from weakspot.engine.exams import coming_exam
from weakspot.engine.order import Plan, default_length, in_turn
from weakspot.engine.pacing import DayPlan, day_plan
from weakspot.engine.selections import for_a_mock, to_cram
from weakspot.engine.waiting import is_within, topics_matching
from weakspot.engine.words import find_phrase
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject
from weakspot.home.words import first_few
from weakspot.session.questions import new_token
from weakspot.trackers.model import Tracker
from weakspot.trackers.sections import coverage_items
from weakspot.writer.disk import make_folder, replace_file

_NAMES_SHOWN = 12


class SessionOptions(NamedTuple):
    length: int | None = None
    review: bool = False
    topic: str | None = None
    tag: str | None = None
    plan: bool = False
    cram: bool = False
    mock: int | None = None
    shuffle: bool = False

    def check(self) -> None:
        for number in (self.length, self.mock):
            if number is not None and number < 1:
                raise Refusal("bad-length", f"a session can't have {number} questions; give 1 or more")
        given = [name for name, value in self._asdict().items() if value and name != "shuffle"]
        clash = [name for name in given if name in ("review", "plan", "cram", "mock")]
        if self.plan:
            clash = given
        elif self.mock and self.length:
            clash.append("length")
        if len(clash) > 1:
            raise Refusal("bad-options", f"--{clash[0]} and --{clash[1]} don't go together; give one of them")


def plan_for(subject: Subject, tracker: Tracker, now: Now, options: SessionOptions) -> Plan:
    seed = new_token() if options.shuffle else ""
    if options.plan:
        if not (today := todays_plan(subject, tracker, now)):
            fix = f"set one with `weakspot exam {subject.argument} DATE`"
            raise Refusal("no-exam", f"{tracker.path}:1: there is no exam ahead to plan for; {fix}")
        return (today.next_session or Plan(0))._replace(seed=seed)
    topics, name = _topics(subject, tracker, options.topic) if options.topic else ([], "")
    tag = _tag(tracker, options.tag) if options.tag else ""
    plan = Plan(
        options.length or default_length(tracker), options.review, topics, tag, seed=seed, topic_name=name
    )
    if not (options.cram or options.mock):
        return plan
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
            replace_file(subject.state / "plan", f"{exam} {now.day}\n".encode())


def _first_day(subject: Subject, exam: date) -> date | None:
    try:
        noted_exam, first_day = map(date.fromisoformat, (subject.state / "plan").read_text("ascii").split())
    except (OSError, ValueError):
        return None
    return first_day if noted_exam == exam else None


def _tag(tracker: Tracker, tag: str) -> str:
    if any(point.has_tag(tag) for point in tracker.points.values()):
        return tag
    known = sorted({one for point in tracker.points.values() for one in point.tags})
    fix = f"its tags are {first_few(known, _NAMES_SHOWN)}" if known else "give its tables a Tags column"
    raise Refusal("unknown-tag", f"{tracker.path}: no point has the tag {tag!r}; {fix}")


def _topics(subject: Subject, tracker: Tracker, topic: str) -> tuple[list[str], str]:
    """By the tracker's headings, the material's, what the questions name or what the material says.

    With the topic's name, where it is given as the IDs of its rows.
    """
    if headings := topics_matching(tracker, topic):
        under = (one for one in tracker.points.values() if is_within(one, headings, ""))
        if any(point.askable for point in under):
            return headings, ""
    from weakspot.points.topics import askable_rows_on  # here, so that other sessions skip the course's files

    if rows := askable_rows_on(subject, tracker, topic, by_heading=True):
        return [row.id for row in rows], topic
    asking = (
        point.topic for point in tracker.points.values() if point.askable and find_phrase(topic, point.cue)
    )
    if found := headings or list(filter(None, dict.fromkeys(asking))):
        return found, ""
    if not any(find_phrase(topic, text) for text, _ in coverage_items(tracker)) and (
        rows := askable_rows_on(subject, tracker, topic, by_heading=False)
    ):
        return [row.id for row in rows], topic
    known = list(dict.fromkeys(table.topics[-1] for table in tracker.tables if table.topics))
    fix = f"its topics are {first_few(known, _NAMES_SHOWN)}" if known else "it has no headings to choose from"
    gaps = "".join(
        f"\nCoverage says: {text}" for text, _ in coverage_items(tracker) if find_phrase(topic, text)
    )
    raise Refusal("unknown-topic", f"{tracker.path}: {topic!r} is not in the material; {fix}{gaps}")
