"""Today: every subject, and what to do next."""

from fastapi import APIRouter

from weakspot.app.demo import copy_example
from weakspot.app.exams import exam_outlook
from weakspot.app.home_screen import SubjectWeek, home_screen, home_version
from weakspot.app.mending import mending_for
from weakspot.app.today import Today, next_up
from weakspot.app.words.coverage import readiness_caveat, share_fields
from weakspot.app.words.today import plan_fields
from weakspot.dashboard.api.mending import mending_json
from weakspot.dashboard.api.shared import Json, Place, Time
from weakspot.home.errors import Refusal
from weakspot.home.messages import for_page
from weakspot.trackers.markup import printable

router = APIRouter()


@router.get("/today")
def todays_work(at: Time) -> Json:
    screen = home_screen(at=at)
    first = next_up([day for day, _ in screen.subjects])
    return {
        "home": str(screen.folder),
        "subjects": [_subject(day, week) | _mending(day) for day, week in screen.subjects],
        "next_up": first.subject.name if first else None,
        "streak_days": screen.streak_days,
        "week": screen.last_week,
    }


@router.get("/subjects/{name}/readiness")
def exam_readiness(place: Place, at: Time) -> Json:
    """Apart from the rest, because playing the points forward takes a second in a large subject."""
    if not (forecast := exam_outlook(place, at=at).forecast):
        raise Refusal("no-exam", "there is no exam ahead; set one in Settings")
    _, ready, share = forecast
    return ready._asdict() | {"coverage": share_fields(share), "caveat": readiness_caveat(share)}


@router.post("/example")
def add_example() -> Json:
    return {"name": copy_example()[0].name}


@router.get("/version")
def version() -> Json:
    return {"version": home_version()}


def _subject(day: Today, week: SubjectWeek | None) -> Json:
    if not week:
        name = printable(day.subject.name)
        return {"name": name, "title": name, "problem": printable(for_page(day.problem))}
    return week._asdict() | {
        "name": day.subject.name,
        "problem": None,
        "open": day.is_open,
        "offer": day.offer,
        "due": day.waiting.due,
        "new": day.waiting.new,
        "is_plan_done": day.is_plan_done,
        "plan": plan_fields(day.plan),
    }


def _mending(day: Today) -> Json:
    return {"mending": mending_json(mending_for(day.subject, reads_histories=False))}
