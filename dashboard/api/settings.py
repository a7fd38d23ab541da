"""Settings: the model and the agreement to send material to it, and each subject's scheduler and exam."""

import os
import threading
from typing import Literal

from fastapi import APIRouter

from weakspot.app.exams import set_exam
from weakspot.app.schedulers import set_scheduler
from weakspot.dashboard.api.shared import Body, Json, Place, Short, Time
from weakspot.dashboard.shelf import read_kept, readable_trackers
from weakspot.home.errors import Refusal
from weakspot.home.settings import FORMS, Settings, load_settings, settings_file
from weakspot.trackers.model import Tracker
from weakspot.tutor.clients import USUAL_MODEL
from weakspot.tutor.config import change_settings
from weakspot.tutor.trial import WHAT_IS_SENT, try_model
from weakspot.tutor.usage import tokens_today

router = APIRouter()

Name = Literal["provider", "model", "url", "key-variable", "marking", "probes", "daily-tokens"]

_writing = threading.Lock()  # the settings file has no lock of its own


class Agreement(Body):
    host: Short
    agreed: bool


class SubjectSettings(Body):
    scheduler: Short | None = None
    exam: Short | None = None  # empty clears it


@router.get("/settings")
def settings() -> Json:
    try:
        model, problem = _model(load_settings()), None
    except Refusal as refusal:
        model, problem = _model(Settings()), refusal.message
    readable, unreadable = readable_trackers()
    return {
        "file": str(settings_file()),
        "problem": problem,
        "model": model,
        "subjects": [{"name": subject.name, **_of_subject(tracker)} for subject, tracker in readable],
        "unreadable": unreadable,
    }


@router.patch("/settings/model")
def change_model(changes: dict[Name, Short]) -> Json:
    """An empty value brings back the default."""
    with _writing:
        return _model(change_settings({str(name): value.strip() for name, value in changes.items()}))


@router.put("/settings/agreement")
def agree(body: Agreement) -> Json:
    """The request names the host, so that a tick can't count for one that the learner never saw."""
    with _writing:
        now = load_settings()
        if body.agreed and not (body.host and body.host == now.host):
            cause = f"the model's host is {now.host or 'not set'}, and not {body.host!r}"
            raise Refusal("row-changed", f"{settings_file()}: {cause}; load this page again")
        others = [host for host in now.agreed if host != body.host]
        return _model(change_settings({"agreed": others + [body.host] * body.agreed}))


@router.post("/settings/trial")
def trial() -> Json:
    return {"seconds": try_model(load_settings())}


@router.patch("/subjects/{name}/settings")
def change_subject(place: Place, at: Time, body: SubjectSettings) -> Json:
    if body.exam is not None:
        set_exam(place, body.exam, at)
    if body.scheduler is not None:
        set_scheduler(place, body.scheduler)
    return _of_subject(read_kept(place))


def _of_subject(tracker: Tracker) -> Json:
    chosen = tracker.settings
    return {"title": chosen.subject, "scheduler": chosen.scheduler, "exam": chosen.exam}


def _model(settings: Settings) -> Json:
    is_hosted = settings.provider == "anthropic"
    variable = settings.key_variable or "ANTHROPIC_API_KEY" * is_hosted
    return {
        "values": {name: str(getattr(settings, name.replace("-", "_"))) for name in FORMS},
        "usual_model": USUAL_MODEL,
        "host": settings.host,
        "leaves_machine": settings._replace(agreed=()).needs_agreement,
        "in_use": settings.has_model,
        "what_is_sent": WHAT_IS_SENT,
        "unset_variable": variable if variable and not os.environ.get(variable) else None,
        "tokens_today": tokens_today(),
    }
