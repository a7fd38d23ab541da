"""A configured model's tasks while the learner waits: a wording, a probe, an explanation or an example."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from pydantic import BaseModel

from weakspot.home.errors import Refusal
from weakspot.material.english import word_set
from weakspot.trackers.markup import plain
from weakspot.tutor.live import MOST_CRITERIA, Grounds, LiveDraft, checked_probe, checked_wording
from weakspot.tutor.markup import as_cell
from weakspot.tutor.tasks import Task, Text
from weakspot.tutor.working import evaluated, unexplained, with_working
from weakspot.tutor.written import Level, Teaching, WrittenQuestion

_PASSAGE_LETTERS, _EARLIER_SHOWN, _LONGEST_TEACHING = 2000, 6, 1500
_GROUNDED = 0.2

_QUESTION = """- question: one question in the course's language, clear on its own, and unlike the \
earlier_questions. The student can't see the point or the passage. It must not contain its own answer.
- criteria: the one to three things that a right answer must say. They must follow from the passage.
- quote: the sentence that they follow from, copied exactly."""
_WORKING = '- working: the sum behind any figure that you work out, such as "2 - 0.1 * 4".'
_REWORD = "You re-test a student on a point of their course, in new words."
_AIM = "Aim at their last_mistake, so that someone who still believes it would go wrong."
_STYLE = "It is for a mock exam, so set it in the manner of the past_papers, but copy none of them."
_WHOLE_KEY = "Ask for all of the point's answer, which stays the key, and leave criteria and quote empty."
_PROBE = """A student has just answered rightly. Ask one deeper question, to find where their understanding \
breaks: why it is so, what would happen if something changed, or where it fails. Start from whatever in \
their own words is vague or doubtful. If the material supports nothing deeper, leave the question empty."""
_LEVELS: dict[Level | None, str] = {
    "harder": "They want it harder: have them apply it to a new case, or reason in two steps.",
    "easier": "They want it easier: ask for one plain step of it.",
    None: "",
}
_TEACHING: dict[Teaching, str] = {
    "explanation": "Explain it another way than the passage does, and say where their answer fails, if so.",
    "example": "Give one small, concrete example that shows it at work.",
}
_TEACH = """You teach a student a point of their course, in its language. {how} Use at most 120 words. \
Add no fact that the passage and the point lack, and repeat nothing of already_said."""


class Exchange(NamedTuple):
    """A question, with its key and the learner's words."""

    question: str
    key: str
    student_answer: str


class _Wording(BaseModel):
    wording: LiveDraft


class _Probe(BaseModel):
    probe: LiveDraft


class _Teaching(BaseModel):
    teaching: Text
    working: list[Text] = []


def wording_task(grounds: Grounds, level: Level | None, *, keeps_key: bool) -> Task[WrittenQuestion]:
    def accept(reply: _Wording) -> WrittenQuestion:
        return checked_wording(
            LiveDraft(question=reply.wording.question) if keeps_key else reply.wording, grounds
        )

    aim = [_REWORD, _AIM if grounds.mistake else "", _STYLE if grounds.style else "", _LEVELS[level]]
    aim.append(_WHOLE_KEY if keeps_key else "")
    instructions = "\n".join([" ".join(filter(None, aim)), _QUESTION, _WORKING])
    return Task(
        "live", instructions, _data(grounds), _Wording, accept, sizes={"criteria": (0, MOST_CRITERIA)}
    )


def probe_task(
    grounds: Grounds, level: Level | None, so_far: Sequence[Exchange]
) -> Task[WrittenQuestion | None]:
    """It gives None if the model finds nothing deeper to ask."""

    def accept(reply: _Probe) -> WrittenQuestion | None:
        return (
            checked_probe(reply.probe, grounds, [one.key for one in so_far]) if reply.probe.question else None
        )

    instructions = "\n".join([f"{_PROBE} {_LEVELS[level]}".strip(), _QUESTION, _WORKING])
    data = _data(grounds) | {"so_far": [one._asdict() for one in so_far]}
    return Task("live", instructions, data, _Probe, accept, sizes={"criteria": (0, MOST_CRITERIA)})


def teaching_task(grounds: Grounds, how: Teaching, last: Exchange, already_said: Sequence[str]) -> Task[str]:
    """It gives Markdown. An example may make its figures up, so only its sums are worked out."""

    def accept(reply: _Teaching) -> str:
        text, given = reply.teaching, f"{grounds.text} {' '.join(last)}"
        if not text or len(text) > _LONGEST_TEACHING or as_cell(text) in already_said:
            raise Refusal("bad-reply", "it had nothing new and short to say")
        if len(word_set(text) & word_set(given)) < _GROUNDED * len(word_set(text)):
            raise Refusal("bad-reply", "what it said strays from the material")
        sums = evaluated(reply.working, f"{given} {text}")
        if how == "explanation" and unexplained(text, given, sums):
            raise Refusal("bad-reply", "it gave a figure that could not be checked")
        return with_working(as_cell(text), sums)

    data = _data(grounds._replace(earlier=[])) | last._asdict() | {"already_said": already_said}
    return Task("live", f"{_TEACH.format(how=_TEACHING[how])}\n{_WORKING}", data, _Teaching, accept)


def _data(grounds: Grounds) -> dict[str, Any]:
    point, section = grounds.point, grounds.section
    data = {
        "passage": section and plain(section.excerpt(f"{point.answer} {grounds.mistake}", _PASSAGE_LETTERS)),
        "point": {"question": plain(point.cue), "answer": plain(grounds.key)},
        "earlier_questions": grounds.earlier[-_EARLIER_SHOWN:],
        "last_mistake": grounds.mistake,
        "past_papers": grounds.style,
    }
    return {name: value for name, value in data.items() if value}
