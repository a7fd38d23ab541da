"""Teach-back, a step at a time. It is the same lesson on disk that a chat or the terminal works on."""

import threading
from dataclasses import replace

from fastapi import APIRouter

from weakspot.dashboard.api.shared import Body, Current, Json, Short, Time, Words
from weakspot.dashboard.own_files import READING, confined
from weakspot.dashboard.passages import first_place
from weakspot.dashboard.rich import inline, rich
from weakspot.dashboard.shelf import Loaded
from weakspot.home.errors import Refusal
from weakspot.home.settings import load_settings
from weakspot.session.teachback.steps import Lesson, Ruling, new_lesson, open_lesson
from weakspot.session.teachback.topic import Sentence
from weakspot.trackers.markup import escape, plain, printable
from weakspot.tutor.clients import ModelFailure

router = APIRouter(prefix="/subjects/{name}/lesson")

_NEEDS = {"rule": "ruling", "tick": "missed", "question": None}  # the other stages take words

_stepping = threading.Lock()


class Begin(Body):
    about: Short


class LessonBody(Body):
    question: Short
    words: Words | None = None
    ruling: Ruling | None = None
    missed: list[int] | None = None


@router.post("")
def begin(loaded: Current, at: Time, body: Begin) -> Json:
    tracker = loaded.tracker
    if point := tracker.points.get(body.about):  # the sentences around it are read from its sources
        tracker = replace(tracker, points=tracker.points | {point.id: confined(tracker, point)})
    with READING:
        return _lesson(new_lesson(loaded.subject, tracker, body.about, at))


@router.get("")
def resume(loaded: Current) -> Json:
    return _lesson(_open(loaded))


@router.post("/step")
def step(loaded: Current, body: LessonBody) -> Json:
    with _stepping:
        lesson = _open(loaded)
        if lesson.token != body.question:
            raise Refusal("stale-question", "this teach-back has moved on, so nothing was changed")
        needed = _NEEDS.get(lesson.stage, "words")
        if body.model_dump(exclude={"question"}, exclude_none=True).keys() != {needed} - {None}:
            raise Refusal("usage", f"this step of the teach-back takes {needed or 'nothing'}; give only that")
        if body.missed is not None:
            news = lesson.tick(body.missed)
            return _lesson(lesson, *news) | {"stage": None, "ticks": []}
        is_correction = lesson.stage == "correct" and bool(body.words and body.words.strip())
        if body.ruling:
            lesson.rule(body.ruling)
        elif body.words is not None:
            lesson.tell(printable(body.words))
        trouble = _take_a_round(lesson) if lesson.stage == "question" else ""
        return _lesson(lesson, "Your correction is in the tracker." * is_correction, trouble)


def _open(loaded: Loaded) -> Lesson:
    if lesson := open_lesson(loaded.subject, loaded.tracker):
        return lesson
    raise Refusal("no-lesson", "no teach-back is open; whatever you said in one is in the history")


def _take_a_round(lesson: Lesson) -> str:
    """Returns why the model asked nothing, if it failed."""
    settings = load_settings()
    try:
        lesson.question(lesson.teachback.questions(settings) if settings.has_model else [])
    except ModelFailure as failure:
        lesson.question([])
        return f"The model asks no questions: {failure}. Your words are saved."
    return ""


def _lesson(lesson: Lesson, *news: str) -> Json:
    """A query's sentence is shown only to be ruled on, since it would answer any other kind."""
    teachback, first = lesson.teachback, next(iter(lesson.teachback.sentences.values()))
    ticks = teachback.to_tick() if lesson.stage == "tick" else {}
    return {
        "stage": lesson.stage,
        "token": lesson.token,
        "about": rich(first.point.cue if plain(first.point.cue) == lesson.about else lesson.about),
        "news": [inline(line) for line in news if line],
        "explanation": teachback.explanation,
        "dialogue": [{"question": rich(asked), "words": words} for asked, words in teachback.dialogue],
        "query": rich(lesson.queries[0][2]) if lesson.stage in ("answer", "rule") else None,
        "material": _sentence(lesson.sentence) if lesson.stage in ("rule", "correct") else None,
        "ticks": [{"ticked": ticked, **_sentence(teachback.sentences[one])} for one, ticked in ticks.items()],
    }


def _sentence(sentence: Sentence) -> Json:
    row = sentence.point
    return {
        "cue": rich(row.cue) if sentence.is_the_row else [],
        "text": rich(row.answer if sentence.is_the_row else escape(sentence.text)),
        "place": first_place(sentence.source),
    }
