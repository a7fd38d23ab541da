"""What the groups of tools share."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from pydantic import Field

from weakspot.app.subjects import served_subject
from weakspot.home.places import Subject

# Text is a plain `str` throughout: the SDK would read the answer "[1, 2]" as JSON for any other type.
Name = Annotated[str, Field(description="The subject's name, as `status` lists it.")]
Token = Annotated[str, Field(description="The token from `next`, so that a stale call is harmless.")]
Time = Annotated[str, Field(description="Leave this out. It is an ISO 8601 time to act at, for scripts.")]


@dataclass
class ToolGroup:
    others: dict[str, Subject]  # that the server was started with, besides the home folder's
    folders: Sequence[Path]

    def _find(self, name: str) -> Subject:
        return served_subject(name, self.others)
