"""Building with the configured model: the estimate, and then a job that the page watches."""

from fastapi import APIRouter

from weakspot.app.building import Scope, plan_build, plan_in_words
from weakspot.app.own_files import files_beyond, reach_of
from weakspot.app.steps import left_out_in_words, step_before_building
from weakspot.dashboard import jobs
from weakspot.dashboard.api.shared import Current, Json, Place
from weakspot.home.errors import Refusal
from weakspot.home.settings import load_settings

router = APIRouter(prefix="/subjects/{name}")


@router.get("/estimate")
def estimate(loaded: Current) -> Json:
    """Sends nothing. With no model there is no `plan`, and `next` says how to get one."""
    settings, reach = load_settings(), reach_of(loaded.tracker)
    if step := step_before_building(settings):
        return {"plan": None, "next": step._asdict()}
    plan = plan_build(loaded.subject, settings, Scope(), reach)
    shown = {
        "words": plan_in_words(plan),
        "sections": plan.sections,
        "requests": len(plan.parts),
        "tokens": plan.tokens,
        "tokens_left": plan.tokens_left,
        "host": settings.host,
        "left_out": left_out_in_words(len(files_beyond(loaded.subject, loaded.tracker, reach))),
    }
    return {"plan": shown, "next": None}


@router.post("/building")
def start(loaded: Current) -> Json:
    if step := step_before_building(load_settings()):
        raise Refusal("no-model", step.words)
    return jobs.start(loaded.subject, "builder")


@router.get("/building")
def progress(place: Place) -> Json:
    return jobs.news_of(place, "builder")


@router.post("/building/stop")
def stop(place: Place) -> Json:
    """The job goes on `running` until it has saved what it has."""
    jobs.stop(place, "builder")
    return progress(place)
