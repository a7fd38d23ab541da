"""Progress: the figures and the series for the charts, of one subject or of all."""

from fastapi import APIRouter

from weakspot.app.progress import progress_report
from weakspot.app.subjects import subject_named
from weakspot.dashboard.api.shared import Json, Time
from weakspot.dashboard.rich import inline
from weakspot.home.messages import for_page
from weakspot.trackers.markup import printable

router = APIRouter()

_TROUBLES_SHOWN = 8


@router.get("/progress")
def progress(at: Time, subject: str | None = None) -> Json:
    (subjects, reasons), stats, trends = progress_report(subject_named(subject) if subject else None, at=at)
    unreadable = [] if subject else [printable(for_page(one)) for one in reasons.values()]
    if not stats or not trends:
        return {"subjects": [], "totals": None, "unreadable": unreadable}
    troubles = stats.missed_again[:_TROUBLES_SHOWN]
    return {
        "subjects": [{"name": one.name, "title": tracker.settings.subject} for one, tracker in subjects],
        "unreadable": unreadable,
        "totals": {name: value for name, value in vars(stats).items() if not isinstance(value, list | dict)},
        "missed_again": [vars(one) | {"view": inline(one.point)} for one in troubles],
        **vars(trends),
    }
