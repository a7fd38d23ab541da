"""Joining two devices' work, and restoring a damaged tracker."""

from typing import Literal

from fastapi import APIRouter
from pydantic import Field

from weakspot.app.mending import Mending, mending_for
from weakspot.app.restore import restore
from weakspot.app.sync import Synced, may_undo_sync, sync, undo_sync
from weakspot.app.words import sync as words
from weakspot.dashboard.api.shared import Body, Json, Place, Short
from weakspot.home.messages import for_page
from weakspot.trackers.markup import printable
from weakspot.writer.joining.deciding import Dispute

router = APIRouter(prefix="/subjects/{name}")


class JoinRequest(Body):
    choices: dict[Short, Literal[1, 2]] = Field(default_factory=dict)
    dry_run: bool = False


def mending_json(mending: Mending | None) -> Json | None:
    if not mending:
        return None
    return {"way": mending.way, "is_readable": mending.is_readable, "words": _shown(words.why_mend(mending))}


@router.get("/mending")
def offered(place: Place) -> Json:
    return {"mending": mending_json(mending_for(place)), "may_undo": may_undo_sync(place)}


@router.post("/sync")
def join(place: Place, body: JoinRequest) -> Json:
    return _synced(sync(place, body.choices, dry_run=body.dry_run))


@router.post("/sync/undo")
def undo_join(place: Place) -> Json:
    return {"said": _shown(words.put_back(undo_sync(place)))}


@router.post("/restore")
def restore_tracker(place: Place) -> Json:
    _, kept, news = restore(place)
    where = [f"The file as it was is kept as {kept.name}, in the subject's state folder."] if kept else []
    return {"said": [*map(_shown, [f"{place.name} is back.", *where, *news])]}


def _synced(synced: Synced) -> Json:
    finish = [words.FINISH_THE_MERGE] if synced.kept_in and synced.is_in_a_merge else []
    return {
        "is_needed": synced.is_needed,
        "saved": bool(synced.kept_in),
        "headline": _shown(words.headline(synced)),
        "findings": [*map(_shown, [*words.findings(synced.report), *finish])],
        "disputes": [
            {
                "code": one.token,
                "question": words.question(one),
                "values": _values(one),
                "origins": [*map(printable, words.origins(one))],
            }
            for one in synced.disputes
        ],
    }


def _values(dispute: Dispute) -> list[list[tuple[str, bool]]]:
    """As plain text, in which only a cell's line breaks are drawn."""
    values = words.compared(dispute)
    return [[(text.replace("<br>", "\n"), differs) for text, differs in pieces] for pieces in values]


def _shown(message: str) -> str:
    return printable(for_page(message))
