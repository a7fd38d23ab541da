"""What the routes have in common: the subject in the path, the time, and strict bodies."""

from datetime import datetime
from typing import Annotated, Any

from fastapi import Depends, Query
from pydantic import BaseModel, ConfigDict, Field

from weakspot.app.subjects import subject_named
from weakspot.home.clock import parse_time
from weakspot.home.places import Subject

Json = dict[str, Any]
Words = Annotated[str, Field(max_length=50_000)]
Short = Annotated[str, Field(max_length=2000)]
Offset = Annotated[int, Query(ge=0)]


class Body(BaseModel):
    """A misspelt field is refused, where ignoring it would change what a call means."""

    model_config = ConfigDict(extra="forbid", strict=True)


async def _place(name: str) -> Subject:  # async, to spare a turn the hop to another thread
    return subject_named(name)


async def _time(at: str | None = None) -> datetime | None:
    return None if at is None else parse_time(at)


Place = Annotated[Subject, Depends(_place)]
Time = Annotated[datetime | None, Depends(_time)]
