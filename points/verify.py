"""Unverified points beside the written words that come closest, for the learner to judge."""

from typing import NamedTuple

from weakspot.home.places import Subject
from weakspot.material.passages import holds
from weakspot.material.text import bare, markdown
from weakspot.points.courses import course_of
from weakspot.points.speech.agreement import Likeness, Written, conflict
from weakspot.trackers.markup import GAP, plain
from weakspot.trackers.model import Point, Tracker
from weakspot.trackers.sources import read_sources


class SpokenClaim(NamedTuple):
    point: Point
    said: str
    written: Written | None
    conflict: str = ""  # how the two may disagree

    @property
    def written_text(self) -> str:
        return bare(self.written.sentence) if self.written else ""

    @property
    def written_markdown(self) -> str:
        return markdown(self.written.sentence) if self.written else ""


def spoken_claims(subject: Subject, tracker: Tracker) -> list[SpokenClaim]:
    """Each unverified point that is no proposal, with the closest written sentence if one comes close."""
    claims = [
        (point, said_in(point))
        for point in tracker.points.values()
        if point.is_waiting and "proposed" not in point.status
    ]
    likeness = Likeness(course_of(subject, tracker).readable if claims else [])
    found = [(point, said, next(iter(likeness.closest(said, 1)), None)) for point, said in claims]
    return [
        SpokenClaim(point, said, one, conflict(said, one.sentence) if one else "")
        for point, said, one in found
    ]


def question_for(written: Written, tracker: Tracker) -> tuple[str, str, Point | None]:
    """A cue and an answer in the written words, and the row that has them if one does."""
    rows = (
        row
        for row in tracker.points.values()
        if row.askable and any(map(written.may_be_at, read_sources(row.source)))
    )
    same = next((row for row in rows if written.gave(row.cue, row.answer)), None)
    return (same.cue, same.answer, same) if same else (*written.question(), None)


def said_in(point: Point) -> str:
    """What the captions say: the row's answer, put into the cue's gap if a row written by hand has one."""
    cue, answer = plain(point.cue), plain(point.answer)
    return cue.replace(GAP, answer) if GAP in cue and not holds(answer, "\n".join(cue.split(GAP))) else answer
