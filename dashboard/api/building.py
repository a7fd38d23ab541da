"""Building with the configured model: the estimate, and then a job that the page watches."""

from fastapi import APIRouter

from weakspot.app.building import NoModel, plan_build, require_model
from weakspot.app.subjects import load_subject
from weakspot.app.words.building import plan_in_words
from weakspot.app.words.coverage import left_out_in_words
from weakspot.app.words.steps import ButtonStep, step_to_build
from weakspot.dashboard import jobs
from weakspot.dashboard.api.shared import Json, Place
from weakspot.home.errors import Refusal
from weakspot.home.messages import for_page
from weakspot.points.building.parts import Scope

router = APIRouter(prefix="/subjects/{name}")


@router.get("/estimate")
def estimate(place: Place) -> Json:
    """Sends nothing. With no model there is no `plan`, and `next` says how to get one."""
    try:
        plan = plan_build(place, Scope())
    except NoModel as refusal:
        return {"plan": None, "next": _way_to_a_model(refusal)._asdict()}
    shown = {
        "words": for_page(plan_in_words(plan)),
        "sections": plan.sections,
        "requests": len(plan.parts),
        "tokens": plan.tokens,
        "tokens_left": plan.tokens_left,
        "host": plan.settings.host,
        "left_out": left_out_in_words(plan.files_left_out),
    }
    return {"plan": shown, "next": None}


@router.post("/building")
def start(place: Place) -> Json:
    try:
        require_model(load_subject(place).subject)
    except NoModel as refusal:
        raise Refusal(refusal.code, _way_to_a_model(refusal).words) from None
    return jobs.start(place, "builder")


@router.get("/building")
def progress(place: Place) -> Json:
    return jobs.news_of(place, "builder")


@router.post("/building/stop")
def stop(place: Place) -> Json:
    """The job goes on `running` until it has saved what it has."""
    jobs.stop(place, "builder")
    return progress(place)


def _way_to_a_model(refusal: NoModel) -> ButtonStep:
    return step_to_build("Building needs a model.", refusal.settings)
