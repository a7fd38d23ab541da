"""Adding files: each is uploaded to a batch, and then the batch is read while the page watches."""

import anyio
from fastapi import APIRouter, Request

from weakspot.dashboard import jobs, uploads
from weakspot.dashboard.api.shared import Body, Json, Place, Short
from weakspot.home.errors import Refusal

router = APIRouter()


class Add(Body):
    batch: Short
    as_cards: bool = False


@router.put("/uploads/{batch}")
async def upload(batch: str, file: str, request: Request) -> Json:
    """The body is the file itself. It takes its name only when all of it has come."""
    path = anyio.Path(uploads.place_in_batch(batch, file))
    await path.parent.mkdir(parents=True, exist_ok=True)
    async with await (partial := path.with_name(f".{path.name}")).open("wb") as written:
        async for chunk in request.stream():
            await written.write(chunk)
    await partial.replace(path)
    return {"file": file, "bytes": (await path.stat()).st_size}


@router.post("/subjects/{name}/adding")
def add(place: Place, body: Add) -> Json:
    """Makes the subject, if there is none of this name."""
    if not uploads.files_in(batch := uploads.batch_folder(body.batch)):
        raise Refusal("no-material", f"the batch {body.batch} holds no files; upload some first")
    arguments = [body.batch, "cards" if body.as_cards else "any"]
    return jobs.start(place, "intake", arguments, tidy=lambda: uploads.clear(batch))


@router.get("/subjects/{name}/adding")
def progress(place: Place) -> Json:
    return jobs.news_of(place, "intake")
