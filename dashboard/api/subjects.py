"""A subject as a whole: its name, its files, exporting it, deleting it and bringing it back."""

import json
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from fastapi import APIRouter, Response

from weakspot.app.exports import export
from weakspot.app.subject_deleting import bring_back_subject, delete_subject, deleted_subjects
from weakspot.app.subject_files import bring_back_upload, remove_upload, subject_files
from weakspot.app.subject_renaming import rename_subject
from weakspot.app.words.subjects import brought_back_in_words
from weakspot.dashboard.api.shared import Body, Json, Place, Short
from weakspot.home.messages import for_page
from weakspot.trackers.markup import printable

router = APIRouter()


class NewName(Body):
    name: Short


class RemovedName(Body):
    file: Short = ""


class Removal(Body):
    kind: Short
    file: Short
    drop: bool = False


@router.get("/subjects/{name}/files")
def files(place: Place) -> Json:
    return {
        "files": [
            one._asdict()
            | {"name": printable(one.name), "only_source_of": len(one.only_source_of)}
            | {"is_replaceable": one.is_replaceable, "ending": one.ending}
            for one in subject_files(place)
        ]
    }


@router.post("/subjects/{name}/files/remove")
def remove(place: Place, body: Removal) -> Json:
    kept_as, dropped = remove_upload(place, body.kind, body.file, drop=body.drop)
    return {"dropped": len(dropped), "kept_in": f"{place.uploads.name}/{kept_as.parent.parent.name}"}


@router.post("/subjects/{name}/files/bring-back")
def bring_back_file(place: Place, body: RemovedName) -> Json:
    return {"said": brought_back_in_words(bring_back_upload(place, body.file))}


@router.get("/subjects/{name}/export")
def exported(place: Place, kind: Literal["apkg", "csv"]) -> Response:
    """The body is the file, so what it holds and lacks is told in a header."""
    with TemporaryDirectory() as folder:
        done = export(place, Path(folder, f"export.{kind}"))
        news = {"rows": done.rows, "left_out": Counter(for_page(cause) for _, cause in done.left_out)}
        headers = {"Weakspot-Export": json.dumps(news)}
        return Response(done.file.read_bytes(), headers=headers, media_type="application/octet-stream")


@router.post("/subjects/{name}/rename")
def rename(place: Place, body: NewName) -> Json:
    return {"name": rename_subject(place, body.name).name}


@router.delete("/subjects/{name}")
def delete(place: Place) -> Json:
    return {"name": delete_subject(place).subject.name}


@router.post("/subjects/{name}/bring-back")
def bring_back(place: Place) -> Json:
    return {"name": bring_back_subject(place).name}


@router.get("/deleted")
def deleted() -> Json:
    return {"names": list(dict.fromkeys(printable(one.subject.name) for one in deleted_subjects()))}
