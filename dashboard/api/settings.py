"""Settings: the model and the agreement to send material to it, and each subject's scheduler and exam."""

from typing import Literal

from fastapi import APIRouter

from weakspot.app.exams import set_exam
from weakspot.app.schedulers import schedulers, set_scheduler
from weakspot.app.settings import (
    WHAT_IS_SENT,
    SettingsReport,
    agree_to_send,
    current_settings,
    default_settings,
    try_model,
    update_settings,
    withdraw_agreement,
)
from weakspot.app.subjects import load_subject, nameable_library
from weakspot.dashboard.api.shared import Body, Json, Place, Short, Time
from weakspot.home.errors import Refusal
from weakspot.home.messages import for_page
from weakspot.trackers.markup import printable
from weakspot.trackers.model import Tracker

router = APIRouter()

Name = Literal[
    "provider",
    "model",
    "url",
    "key-variable",
    "marking",
    "probes",
    "daily-tokens",
    "marking-seconds",
    "pictures",
]


class Agreement(Body):
    host: Short
    agreed: bool


class SubjectSettings(Body):
    scheduler: Short | None = None
    exam: Short | None = None  # empty clears it


@router.get("/settings")
def settings() -> Json:
    try:
        report, problem = current_settings(), None
    except Refusal as refusal:
        report, problem = default_settings(), refusal.in_both_forms.on_page
    readable, unreadable = nameable_library()
    return {
        "file": str(report.file),
        "problem": problem,
        "model": _model(report),
        "schedulers": schedulers(),
        "subjects": [{"name": subject.name, **_of_subject(tracker)} for subject, tracker in readable],
        "unreadable": [printable(for_page(one)) for one in unreadable.values()],
    }


@router.patch("/settings/model")
def change_model(changes: dict[Name, Short]) -> Json:
    """An empty value brings back the default."""
    return _model(update_settings({str(name): value for name, value in changes.items()}))


@router.put("/settings/agreement")
def agree(body: Agreement) -> Json:
    return _model(agree_to_send(body.host) if body.agreed else withdraw_agreement(body.host))


@router.post("/settings/trial")
def trial() -> Json:
    return {"seconds": try_model(), "tokens_today": current_settings().tokens_today}


@router.patch("/subjects/{name}/settings")
def change_subject(place: Place, at: Time, body: SubjectSettings) -> Json:
    if body.exam is not None:
        set_exam(place, body.exam, at)
    if body.scheduler is not None:
        set_scheduler(place, body.scheduler)
    return _of_subject(load_subject(place).tracker)


def _of_subject(tracker: Tracker) -> Json:
    chosen = tracker.settings
    return {"title": chosen.subject, "scheduler": chosen.scheduler, "exam": chosen.exam}


def _model(report: SettingsReport) -> Json:
    return {
        "values": report.chosen,
        "usual_model": report.usual_model,
        "host": report.settings.host,
        "leaves_machine": report.leaves_machine,
        "in_use": report.settings.has_model,
        "what_is_sent": WHAT_IS_SENT,
        "unset_variable": report.unset_variable,
        "tokens_today": report.tokens_today,
    }
