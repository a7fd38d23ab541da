"""What is due now, what is coming up and what is blocked, in one subject or all."""

from datetime import date
from typing import NamedTuple

from weakspot.app.subjects import LoadedSubject, load_library
from weakspot.engine.days import Now
from weakspot.engine.exams import retest_day
from weakspot.engine.pacing import DayPlan
from weakspot.home.clock import At, local_time
from weakspot.home.places import Subject, SubjectName
from weakspot.reports.states import PointStatus, states
from weakspot.session.planning import todays_plan
from weakspot.trackers.model import Point, Tracker


class OpenWeakSpot(NamedTuple):
    """It lacks its mistake, since reading that just before the re-test would spoil it."""

    point: Point
    retest: date | None


class Agenda(NamedTuple):
    """One subject's points. Each list is by date, and then in file order."""

    subject: Subject
    tracker: Tracker
    now: Now
    plan: DayPlan | None  # for an exam
    due: list[PointStatus]
    coming: list[PointStatus]
    blocked: list[PointStatus]
    new: list[PointStatus]

    @property
    def weak_spots(self) -> list[OpenWeakSpot]:
        """All that can be asked, the soonest first, whether or not another re-test comes before theirs."""
        spots = ((one.point, self.tracker.spot(one.point.id)) for one in (*self.due, *self.coming))
        exam = self.tracker.settings.exam
        found = [OpenWeakSpot(row, retest_day(it, exam, self.now)) for row, it in spots if it]
        return sorted(found, key=lambda one: one.retest or date.min)


class DueReport(NamedTuple):
    agendas: list[Agenda]
    unreadable: dict[Subject, str]  # with the reason for each


def due_report(name: SubjectName | None = None, *, at: At = None) -> DueReport:
    library, time = load_library(name), local_time(at)
    return DueReport([_agenda_of(one, one.now(time)) for one in library.subjects], library.unreadable)


def _agenda_of(loaded: LoadedSubject, now: Now) -> Agenda:
    subject, tracker = loaded
    points = states(tracker, now).values()
    lists = ([one for one in points if one.name == name] for name in ("due", "scheduled", "blocked", "new"))
    return Agenda(subject, tracker, now, todays_plan(subject, tracker, now), *lists)
