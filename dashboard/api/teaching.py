"""Teach-back. A lesson lasts as long as the server, and the learner's words go to the history at once."""

import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal

from fastapi import APIRouter

from weakspot.dashboard.api.shared import Body, Current, Json, Short, Time, Words
from weakspot.dashboard.nodes import Node
from weakspot.dashboard.own_files import READING, confined
from weakspot.dashboard.passages import first_place
from weakspot.dashboard.rich import rich
from weakspot.home.errors import Refusal
from weakspot.home.settings import load_settings
from weakspot.subjects import teachback
from weakspot.subjects.teachback import Ruling, Sentence, TeachBack
from weakspot.trackers.markup import escape, printable
from weakspot.tutor.clients import ModelFailure
from weakspot.writer import Receipt

router = APIRouter()

_LESSONS_KEPT = 20


@dataclass
class Lesson:
    teaching: TeachBack
    topic: str
    cue: list[Node]
    notes: list[str]
    stage: Literal["explain", "question", "tick", "done"] = "explain"
    question: tuple[str, str, str] | None = None  # its kind, its sentence's label and its text
    receipts: list[Receipt] = field(default_factory=list)
    step: int = 0  # so that a repeated or stale call is refused
    lock: threading.Lock = field(default_factory=threading.Lock)


_lessons: dict[str, Lesson] = {}


class Begin(Body):
    what: Short


class Said(Body):
    step: int
    words: Words = ""
    ruling: Ruling | None = None


class Missed(Body):
    step: int
    labels: list[Short]


@router.post("/subjects/{name}/lessons")
def begin(loaded: Current, at: Time, body: Begin) -> Json:
    tracker = loaded.tracker
    points = teachback.points_to_teach(tracker, body.what)
    with READING:
        teaching = teachback.begin(loaded.subject, tracker, [confined(tracker, one) for one in points], at)
    covered = len(teaching.sentences)
    notes = [f"The topic has {len(points)} points, so this covers its first {covered}."]
    is_point = teachback.names_a_point(tracker, body.what)
    topic, cue = ("", rich(points[0].cue)) if is_point else (body.what, [])
    _lessons[lesson_id := secrets.token_hex(6)] = Lesson(
        teaching, topic, cue, notes * (len(points) > covered)
    )
    for old in list(_lessons)[:-_LESSONS_KEPT]:
        _lessons.pop(old, None)
    return lesson(lesson_id)


@router.get("/lessons/{lesson_id}")
def lesson(lesson_id: str) -> Json:
    found = _find(lesson_id)
    teaching, ticks = found.teaching, found.teaching.to_tick() if found.stage == "tick" else {}
    return {
        "id": lesson_id,
        "stage": found.stage,
        "step": found.step,
        "topic": found.topic,
        "cue": found.cue,
        "notes": found.notes,
        "explanation": teaching.explanation,
        "dialogue": [{"question": rich(asked), "words": words} for asked, words in teaching.dialogue],
        "question": found.question and _question(teaching, *found.question),
        "ticks": [
            {"label": label, "ticked": is_ticked, **_sentence(teaching.sentences[label])}
            for label, is_ticked in ticks.items()
        ],
        "receipts": found.receipts,
    }


@router.post("/lessons/{lesson_id}/say")
def say(lesson_id: str, body: Said) -> Json:
    """The explanation, an answer to a question, or a ruling on a contradiction with any correction."""
    with _stepping(lesson_id, body.step, "explain", "question") as found:
        settings, words = load_settings(), printable(body.words).strip()
        kind, label, text = found.question or ("", "", "")
        if kind != "contradiction":
            found.teaching.hear(words, text)
        elif body.ruling:
            found.teaching.rule(label, text, body.ruling, words)
        else:
            raise Refusal("usage", "a contradiction needs a ruling; give right, wrong or same")
        is_corrected = kind == "contradiction" and label in found.teaching.corrected
        found.notes = ["Your correction is in the tracker."] * is_corrected
        try:
            found.question = found.teaching.next_question(settings)
        except ModelFailure as failure:
            found.question = None
            found.notes.append(f"The model asks no questions: {failure}. Your words are saved.")
        found.stage = "question" if found.question else "tick"
    return lesson(lesson_id)


@router.post("/lessons/{lesson_id}/count")
def count(lesson_id: str, body: Missed) -> Json:
    with _stepping(lesson_id, body.step, "tick") as found:
        if unknown := set(body.labels) - found.teaching.to_tick().keys():
            raise Refusal("usage", f"{min(unknown)} is not a sentence to tick, so nothing was marked")
        found.receipts, found.stage, found.notes = list(found.teaching.count(body.labels)), "done", []
    return lesson(lesson_id)


def _find(lesson_id: str) -> Lesson:
    if found := _lessons.get(lesson_id):
        return found
    raise Refusal("no-lesson", "this teach-back is no longer open; what you said is in the history")


@contextmanager
def _stepping(lesson_id: str, step: int, *stages: str) -> Iterator[Lesson]:
    with (found := _find(lesson_id)).lock:
        if found.step != step or found.stage not in stages:
            raise Refusal("stale-question", "this teach-back has moved on, so nothing was changed")
        yield found
        found.step += 1


def _question(teaching: TeachBack, kind: str, label: str, text: str) -> Json:
    """Only a contradiction shows its sentence, which would answer any other kind."""
    sentence = teaching.sentences[label]
    return {
        "kind": kind,
        "text": rich(text),
        "material": _sentence(sentence) if kind == "contradiction" else None,
    }


def _sentence(sentence: Sentence) -> Json:
    row = sentence.point
    return {
        "cue": rich(row.cue) if sentence.is_the_row else [],
        "text": rich(row.answer if sentence.is_the_row else escape(sentence.text)),
        "place": first_place(sentence.source),
    }
