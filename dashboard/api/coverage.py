"""How much of its course a subject covers. It has a route of its own, since it reads every course file."""

from itertools import groupby

from fastapi import APIRouter

from weakspot.app import courses
from weakspot.app.courses import Coverage, Gap, Share
from weakspot.app.own_files import about_own_files, files_beyond, reach_of
from weakspot.app.steps import Step, left_out_in_words, step_for
from weakspot.app.subjects import LoadedSubject
from weakspot.dashboard.api.shared import Current, Json
from weakspot.dashboard.rich import inline
from weakspot.home.errors import Refusal
from weakspot.home.settings import Settings, load_settings
from weakspot.points.proposing.proposals import waiting_proposals

router = APIRouter(prefix="/subjects/{name}")


@router.get("/coverage")
def coverage(loaded: Current) -> Json:
    subject, tracker = loaded.subject, loaded.tracker
    found, settings = coverage_now(loaded), _settings()
    own_lines = courses.own_coverage_lines(subject, tracker)
    has_proposals = any(not one.need for one in waiting_proposals(tracker))

    def step(gap: Gap) -> Step:
        return step_for(gap, found, settings, has_proposals=has_proposals)

    causes = [
        {
            "cause": cause,
            "heading": courses.HEADINGS[cause],
            "groups": [
                {"gaps": [*map(courses.gap_in_words, alike)], "next": shared._asdict()}
                for shared, alike in groupby(sorted(gaps, key=step), key=step)
            ],
        }
        for cause, gaps in groupby(found.gaps, key=lambda gap: gap.cause)
    ]
    return {
        "share": share_json(found.share),
        "lectures": [{"title": title, **share_json(share)} for title, share in found.lectures],
        "causes": causes,
        "own_lines": [*map(inline, about_own_files(tracker, own_lines))],
        "left_out": left_out_in_words(len(files_beyond(subject, tracker, reach_of(tracker)))),
    }


def coverage_now(loaded: LoadedSubject) -> Coverage:
    """Never kept, since a course file can change while the tracker does not."""
    return courses.coverage(loaded.subject, loaded.tracker, reach_of(loaded.tracker))


def share_json(share: Share) -> Json:
    return share._asdict() | {"words": courses.share_in_words(share)}


def _settings() -> Settings:
    """Damaged settings mean no model, and the page that the step leads to says why."""
    try:
        return load_settings()
    except Refusal:
        return Settings()
