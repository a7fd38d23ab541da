"""A subject as a whole: renaming it, deleting it and bringing it back."""

from fastapi import APIRouter

from weakspot.app.subject_deleting import bring_back_subject, delete_subject, deleted_subjects
from weakspot.app.subject_renaming import rename_subject
from weakspot.dashboard import jobs
from weakspot.dashboard.api.shared import Body, Json, Place, Short
from weakspot.trackers.markup import printable

router = APIRouter()


class NewName(Body):
    name: Short


@router.post("/subjects/{name}/rename")
def rename(place: Place, body: NewName) -> Json:
    jobs.require_none(place)
    return {"name": rename_subject(place, body.name).name}


@router.delete("/subjects/{name}")
def delete(place: Place) -> Json:
    jobs.require_none(place)
    return {"name": delete_subject(place).subject.name}


@router.post("/subjects/{name}/bring-back")
def bring_back(place: Place) -> Json:
    return {"name": bring_back_subject(place).name}


@router.get("/deleted")
def deleted() -> Json:
    return {"names": list(dict.fromkeys(printable(one.subject.name) for one in deleted_subjects()))}
