"""Adding files: each is uploaded to a batch, and then the batch is read while the page watches."""

import json

import anyio
from fastapi import APIRouter, Request
from pydantic import Field

from weakspot.app.imports import columns_named
from weakspot.app.upload_batches import LARGEST_UPLOAD_MIB, clear_batch, place_in_batch, require_files
from weakspot.app.uploads import NOT_WANTED, formats_in_words
from weakspot.dashboard import jobs
from weakspot.dashboard.api.shared import Body, Json, Place, Short
from weakspot.decks.model import DateOrder

router = APIRouter()


class ImportOptions(Body):
    columns: dict[Short, Short] = Field(default_factory=dict, max_length=20)
    header: bool | None = None
    html: bool | None = None
    dates: DateOrder | None = None
    encoding: Short | None = None
    between_sides: Short | None = None
    between_cards: Short | None = None


class Add(Body):
    batch: Short
    as_cards: bool = False
    replace: bool = False
    replacing: Short = ""  # an upload, as KIND/NAME, whose place the batch's one file is to take
    options: ImportOptions = ImportOptions()


@router.get("/formats")
def formats() -> Json:
    return {"words": formats_in_words(), **NOT_WANTED}


@router.put("/uploads/{batch}")
async def upload(batch: str, file: str, request: Request) -> Json:
    """The body is the file itself. It takes its name only when all of it has come."""
    path = anyio.Path(place_in_batch(batch, file))
    await path.parent.mkdir(parents=True, exist_ok=True)
    async with await (partial := path.with_name(f".{path.name}")).open("wb") as written:
        async for chunk in request.stream():
            await written.write(chunk)
    await partial.replace(path)
    return {"file": file, "bytes": (await path.stat()).st_size}


@router.post("/subjects/{name}/adding")
def add(place: Place, body: Add) -> Json:
    """Makes the subject, if there is none of this name."""
    require_files(body.batch)
    columns = columns_named(f"{role}={column}" for role, column in body.options.columns.items())
    options = json.dumps(body.options.model_dump() | {"columns": columns})
    arguments = [
        body.batch,
        "cards" if body.as_cards else "any",
        "replace" if body.replace or body.replacing else "keep",
        body.replacing,
        options,
    ]
    return jobs.start(place, "intake", arguments, tidy=lambda: clear_batch(body.batch))


@router.get("/subjects/{name}/adding")
def progress(place: Place) -> Json:
    return jobs.news_of(place, "intake") | {"largest_mib": LARGEST_UPLOAD_MIB}
