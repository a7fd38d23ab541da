"""How much of its course a subject covers. It has a route of its own, since it reads every course file."""

from functools import partial

from fastapi import APIRouter

from weakspot.app.coverage import coverage_report
from weakspot.app.words.coverage import gaps_by_cause, gaps_to_read, left_out_in_words, share_fields
from weakspot.app.words.steps import step_for_gap
from weakspot.dashboard.api.shared import Json, Place
from weakspot.dashboard.rich import inline

router = APIRouter(prefix="/subjects/{name}")


@router.get("/coverage")
def coverage(place: Place) -> Json:
    """Never kept, since a course file can change while the tracker does not."""
    report = coverage_report(place)
    causes = [
        {
            "cause": cause,
            "heading": heading,
            "groups": [{"gaps": gaps, "next": step._asdict()} for step, gaps in by_step.items()],
        }
        for cause, heading, by_step in gaps_by_cause(report.coverage, partial(step_for_gap, report))
    ]
    return {
        "share": share_fields(report.coverage.share),
        "lectures": [{"title": title, **share_fields(share)} for title, share in report.coverage.lectures],
        "causes": causes,
        "to_read": gaps_to_read(report.coverage),
        "own_lines": [*map(inline, report.learners_lines)],
        "left_out": left_out_in_words(report.files_left_out),
    }
