"""An examining assistant's turn, as one JSON object."""

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel, ConfigDict

from weakspot.home.clock import At
from weakspot.home.places import SubjectName
from weakspot.session import Reply, examine
from weakspot.trackers.model import Result
from weakspot.tutor.tasks import in_shape
from weakspot.tutor.written import Level


class _ExaminersTurn(BaseModel):
    """The drafts are checked later, so that a bad one does not cost the learner's words."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    question: str | None = None
    words: str | None = None
    result: Result | None = None
    findings: list[str] = []
    note: str | None = None
    probe: dict[str, Any] | None = None
    wordings: dict[str, Any] | None = None
    level: Level | None = None


def examine_by(subject: SubjectName, fields: Mapping[str, Any], *, at: At = None) -> Reply:
    """Call `examine` with these arguments, or refuse with the names of those that do not fit."""
    return examine(subject, **dict(in_shape(_ExaminersTurn, fields)), at=at)
