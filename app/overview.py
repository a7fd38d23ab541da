"""A subject at a glance."""

from collections import Counter
from datetime import date
from typing import NamedTuple

from weakspot.app.subjects import load_subject
from weakspot.app.today import SITTING_LENGTH
from weakspot.engine.future_dates import FutureDates, future_dates
from weakspot.engine.pacing import DayPlan
from weakspot.home.clock import At
from weakspot.home.places import SubjectName
from weakspot.points.proposing.proposals import proposals_in
from weakspot.reports.states import StateName, states, weak_spots
from weakspot.session.planning import todays_plan
from weakspot.trackers.sections import coverage_items, topic_path
from weakspot.writer import pending

_PROBLEMS_SHOWN = 20


class SubjectOverview(NamedTuple):
    name: str
    title: str
    path: str
    today: date
    coverage: list[str]  # the lines of that section, as Markdown
    problems: list[str]  # the first few
    points: int
    states: Counter[StateName]  # how many points are in each
    weak_spots: int
    proposals: int  # that wait to be confirmed
    queued: int  # answers that wait to be saved
    topics: list[str]
    plan: DayPlan | None  # for an exam
    future: FutureDates | None
    sitting_length: int = SITTING_LENGTH


def subject_overview(name: SubjectName, *, at: At = None) -> SubjectOverview:
    subject, tracker = loaded = load_subject(name)
    now = loaded.now(at)
    one_of_each_table = {point.within.table.header.number: point for point in tracker.points.values()}
    return SubjectOverview(
        name=subject.name,
        title=tracker.settings.subject,
        path=str(tracker.path),
        today=now.day,
        coverage=[text for text, _ in coverage_items(tracker)],
        problems=[problem.describe(tracker.path) for problem in tracker.problems[:_PROBLEMS_SHOWN]],
        points=len(tracker.points),
        states=Counter(state.name for state in states(tracker, now).values()),
        weak_spots=len(weak_spots(tracker)),
        proposals=len(proposals_in(tracker)),
        queued=len(pending.read(subject)[0]),
        topics=list(
            dict.fromkeys(topic for point in one_of_each_table.values() for topic in topic_path(point))
        ),
        plan=todays_plan(subject, tracker, now),
        future=future_dates(tracker, now.day),
    )
