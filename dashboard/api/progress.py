"""Progress: the figures and the series for the charts, of one subject or of all."""

from fastapi import APIRouter

from weakspot.dashboard.api.shared import Json, Time
from weakspot.dashboard.rich import inline
from weakspot.dashboard.shelf import read_kept, readable_trackers
from weakspot.home.places import subject_named
from weakspot.reports.states import LEVELS
from weakspot.reports.stats import stats
from weakspot.reports.trends import trends

router = APIRouter()

_TROUBLES_SHOWN = 8


@router.get("/progress")
def progress(at: Time, subject: str | None = None) -> Json:
    chosen, unreadable = readable_trackers()
    names = [{"name": one.name, "title": tracker.settings.subject} for one, tracker in chosen]
    if subject:
        chosen = [(place := subject_named(subject), read_kept(place))]
    if not chosen:
        return {"subjects": [], "totals": None, "unreadable": unreadable}
    totals = stats(chosen, at)
    troubles = totals.missed_again[:_TROUBLES_SHOWN]
    return {
        "subjects": names,
        "unreadable": [] if subject else unreadable,
        "totals": {name: value for name, value in vars(totals).items() if not isinstance(value, list | dict)},
        "missed_again": [vars(one) | {"view": inline(one.point)} for one in troubles],
        "levels": LEVELS,
        **vars(trends(chosen, at)),
    }
