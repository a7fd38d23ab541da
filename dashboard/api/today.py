"""Today: every subject, and what to do next."""

import zlib
from collections import Counter
from contextlib import suppress
from datetime import datetime

from fastapi import APIRouter

from weakspot.app.demo import copy_example
from weakspot.app.exams import exam_outlook
from weakspot.app.subjects import LoadedSubject, tracker_if_nameable
from weakspot.app.today import Today, today
from weakspot.app.words.coverage import readiness_caveat, share_fields
from weakspot.dashboard.api.shared import Json, Place, Time
from weakspot.engine.pacing import DayPlan
from weakspot.home.clock import local_time
from weakspot.home.errors import Refusal
from weakspot.home.places import home_files, home_folder
from weakspot.reports.states import states
from weakspot.reports.stats import stats
from weakspot.trackers.markup import printable
from weakspot.writer import pending

router = APIRouter()

_WEEK_DAYS = 7


@router.get("/today")
def todays_work(at: Time) -> Json:
    subjects: list[Json] = []
    readable: list[LoadedSubject] = []
    for one in today(at=at, read=tracker_if_nameable):
        try:
            readable.append(LoadedSubject(one.subject, tracker_if_nameable(one.subject)))
            subjects.append(_subject(one, readable[-1], at))
        except Refusal as refusal:
            name = printable(one.subject.name)
            subjects.append({"name": name, "title": name, "problem": printable(refusal.message)})
    done = stats([(one.subject, one.tracker) for one in readable], at) if readable else None
    return {
        "home": str(home_folder()),
        "subjects": subjects,
        "streak_days": done.streak_days if done else 0,
        "week": done.days[-_WEEK_DAYS:] if done else [],
    }


@router.get("/subjects/{name}/readiness")
def exam_readiness(place: Place, at: Time) -> Json:
    """Apart from the rest, because playing every point forward takes seconds in a large subject."""
    if not (forecast := exam_outlook(place.path, own_files_only=True, at=at).forecast):
        raise Refusal("no-exam", f"{place.path}:1: there is no exam ahead; set one in Settings")
    _, ready, share = forecast
    return ready._asdict() | {"coverage": share_fields(share), "caveat": readiness_caveat(share)}


@router.post("/example")
def add_example() -> Json:
    return {"name": copy_example()[0].name}


@router.get("/version")
def version() -> Json:
    """Changes with any tracker, and with the hour, since a study day begins on one."""
    stamps = [f"{local_time():%Y-%m-%d %H}"]
    for subject in home_files():
        with suppress(OSError):
            status = subject.file.stat()
            stamps.append(f"{subject.name!a} {status.st_size} {status.st_mtime_ns}")
    return {"version": zlib.crc32("\n".join(stamps).encode())}


def plan_json(plan: DayPlan | None) -> Json | None:
    return plan and {"exam": plan.exam, "days_left": plan.days_left, "new": plan.new, "due": plan.due}


def _subject(one: Today, loaded: LoadedSubject, at: datetime) -> Json:
    now = loaded.now(at)
    standing = states(loaded.tracker, now).values()
    counts = Counter(state.name for state in standing)
    ahead = [(now.day_of(s.next) - now.day).days for s in standing if s.name == "scheduled" and s.next]
    return {
        "name": one.subject.name,
        "title": loaded.tracker.settings.subject,
        "problem": None,
        "open": one.is_open,
        "offer": one.offer,
        "due": one.waiting.due,
        "new": one.waiting.new,
        "blocked": counts["blocked"],
        "coming": sum(days <= _WEEK_DAYS for days in ahead),
        "next_in_days": min(ahead, default=None),
        "queued": len(pending.read(one.subject)[0]),
        "plan": plan_json(one.plan),
    }
