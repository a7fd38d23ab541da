"""A question as it waits in the pool and stands in a session. A turn reads these: plain tuples only."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from weakspot.home.digest import digest
from weakspot.trackers.model import Point, Result

Level = Literal["harder", "easier"]
Teaching = Literal["explanation", "example"]


class Criterion(NamedTuple):
    says: str  # what a right answer must
    quote: str = ""  # the source's words, picked by code
    source: str = ""


class WrittenQuestion(NamedTuple):
    text: str
    answer: str
    criteria: Sequence[Criterion]  # none, if only the row's question is reworded and its key stands


class PooledQuestion(NamedTuple):
    name: str  # of its file in the pool
    kind: str
    asking: WrittenQuestion
    probes: Sequence[WrittenQuestion]
    note: str  # of the weak spot that it was written for


class Verdict(NamedTuple):
    result: Result
    reason: str
    findings: Sequence[str]  # met, missing or contradicted, for each criterion
    is_explained: bool = False  # the reason is the marker's own, and no mere list of what was left out


def row_key(point: Point) -> str:
    return digest(point.id, point.cue, point.answer)
