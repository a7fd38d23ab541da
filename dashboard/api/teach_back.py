"""A teach-back, a step at a time. It is the same one on disk that a chat or the terminal works on."""

from fastapi import APIRouter

from weakspot.app.teach_back import TeachBackStep, begin_teach_back, continue_teach_back, resume_teach_back
from weakspot.app.words.sources import first_place
from weakspot.app.words.teach_back import step_news
from weakspot.dashboard.api.shared import Body, Json, Place, Short, Time, Words
from weakspot.dashboard.rich import inline, rich
from weakspot.session.teachback.conversation import Sentence
from weakspot.session.teachback.steps import Ruling
from weakspot.trackers.markup import as_prose

router = APIRouter(prefix="/subjects/{name}/lesson")


class Begin(Body):
    about: Short
    resume: bool = False


class TeachBackBody(Body):
    question: Short
    words: Words | None = None
    ruling: Ruling | None = None
    missed: list[int] | None = None
    skip_empty_tick: bool = False  # since programs count on a `tick` stage before the end


@router.post("")
def begin(place: Place, at: Time, body: Begin) -> Json:
    return _step(begin_teach_back(place, body.about, resume=body.resume, at=at))


@router.get("")
def resume(place: Place, at: Time) -> Json:
    return _step(resume_teach_back(place, at=at))


@router.post("/step")
def step(place: Place, at: Time, body: TeachBackBody) -> Json:
    given = body.model_dump(exclude={"question"})
    return _step(continue_teach_back(place, **given, token=body.question, at=at))


def _step(step: TeachBackStep) -> Json:
    return {
        "stage": step.stage,
        "token": step.token,
        "about": rich(step.cue or step.about),
        "news": [*map(inline, step_news(step))],
        "explanation": step.explanation,
        "dialogue": [{"question": rich(asked), "words": words} for asked, words in step.dialogue],
        "query": rich(step.query) if step.query else None,
        "material": step.sentence and _sentence(step.sentence),
        "ticks": [{"ticked": is_ticked, **_sentence(sentence)} for sentence, is_ticked in step.to_tick],
    }


def _sentence(sentence: Sentence) -> Json:
    row = sentence.point
    return {
        "cue": rich(row.cue) if sentence.is_the_row else [],
        "text": rich(row.answer if sentence.is_the_row else as_prose(sentence.text)),
        "place": first_place(sentence.source),
    }
