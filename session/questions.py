"""Open questions: a row's own, one from the pool, a probe or a drill card."""

import os

from weakspot.engine.order import Pick
from weakspot.engine.questions import Posed, pose
from weakspot.engine.recall import lines_to_tick
from weakspot.session import wording
from weakspot.session.state import DrillCard, OpenQuestion
from weakspot.trackers.markup import pictures
from weakspot.trackers.model import BY_OCR, Point, Tracker
from weakspot.trackers.notes import notes_of
from weakspot.tutor.written import PooledQuestion, WrittenQuestion, row_key
from weakspot.writer.renumbered import wording_key


def new_token() -> str:
    return os.urandom(6).hex()


def own_question(tracker: Tracker, pick: Pick) -> OpenQuestion:
    point = tracker.points[pick.point]
    posed = pose(point.cue, point.answer)
    label = wording.label(pick, point, posed)
    asked = OpenQuestion(new_token(), pick, posed, label, point.answer, point.source, tracker.note(point.id))
    asked.extra = notes_of(point) if "imported" in point.status else _picture_read(point)
    asked.lines, asked.wording = lines_to_tick(point), wording_key(point)
    return asked


def written_question(tracker: Tracker, pick: Pick, written: PooledQuestion) -> OpenQuestion:
    point, asking = tracker.points[pick.point], written.asking
    label = wording.label(pick, point, Posed(asking.text, asking.answer))
    asked = _open(pick, asking, label, point.source, tracker.note(point.id))
    asked.probes, asked.pooled = list(written.probes), written.name
    asked.lines = [] if asking.criteria else lines_to_tick(point)
    asked.extra, asked.wording = _picture_read(point), wording_key(point)
    return asked


def _picture_read(point: Point) -> str:
    """The row's notes, if they show the picture that a model or OCR read its answer off."""
    notes = notes_of(point) if {"inferred", BY_OCR}.intersection(point.status) else ""
    return notes if pictures(notes) else ""


def as_pooled(point: Point, asking: WrittenQuestion) -> PooledQuestion:
    """A question that was written during the session. Its name ties it to the row as it stands."""
    return PooledQuestion(f"{row_key(point)}-live", "live", asking, [], "")


def probe_after(answered: OpenQuestion, probes: list[WrittenQuestion]) -> OpenQuestion:
    first, *rest = probes
    probe = _open(Pick(answered.pick.point, "probe", 0), first, "going deeper", answered.source, "")
    probe.probes, probe.wording = rest, answered.wording
    return probe


def drill(card: DrillCard) -> OpenQuestion:
    pick, label = Pick(card.point, "drill", 0), "practice, while a question is written"
    posed = pose(card.cue, card.answer)
    return OpenQuestion(new_token(), pick, posed, label, card.answer, card.source, "", lines=[*card.lines])


def _open(pick: Pick, asking: WrittenQuestion, label: str, source: str, note: str) -> OpenQuestion:
    posed = Posed(asking.text, asking.answer)
    return OpenQuestion(
        new_token(), pick, posed, label, asking.answer, source, note, criteria=list(asking.criteria)
    )
