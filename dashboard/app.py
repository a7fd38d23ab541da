"""The application: the API, and the page's own files, behind the guard."""

import mimetypes
from collections.abc import Collection
from pathlib import Path

from fastapi import FastAPI
from starlette.responses import FileResponse
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from weakspot.dashboard.api import (
    building,
    changes,
    coverage,
    mending,
    papers,
    pictures,
    points,
    progress,
    proposals,
    reading,
    settings,
    subjects,
    teach_back,
    today,
    turns,
    uploads,
    verify,
)
from weakspot.dashboard.errors import HANDLED, explain
from weakspot.dashboard.guard import Guard

_STATIC = Path(__file__).with_name("static")


def create_app(token: str, hosts: Collection[str]) -> ASGIApp:
    # Windows' registry may call a script plain text, which no browser will run as a module.
    mimetypes.add_type("text/javascript", ".js")
    app = FastAPI(
        title="Weakspot",
        openapi_url="/api/openapi.json",
        docs_url=None,  # both of these viewers load from the internet
        redoc_url=None,
        redirect_slashes=False,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        exception_handlers=dict.fromkeys(HANDLED, explain),
    )
    of_a_subject = (
        points,
        changes,
        pictures,
        coverage,
        reading,
        verify,
        proposals,
        teach_back,
        papers,
        uploads,
        building,
        mending,
    )
    for page in (turns, today, subjects, *of_a_subject, progress, settings):
        app.include_router(page.router, prefix="/api")
    app.add_route("/", lambda _: FileResponse(_STATIC / "index.html"), include_in_schema=False)
    app.mount("/static", StaticFiles(directory=_STATIC))
    return Guard(app, token, hosts)
