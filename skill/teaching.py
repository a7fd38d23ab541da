"""A teach-back in chat. The assistant writes the questions, and the learner rules and ticks."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from weakspot.home.clock import At, local_time
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject
from weakspot.session.spoilers import require_no_question
from weakspot.session.teachback.steps import Lesson, Ruling, Stage, new_lesson, open_lesson
from weakspot.skill.guidance import START, WORDS, Call, Next, Said
from weakspot.skill.job import AssistantJob, accept, as_job
from weakspot.trackers.markup import printable
from weakspot.trackers.read import read_tracker

_QUESTION = (
    "Do `job` now by its `instructions`, from its `data` alone, and reply in its `reply_schema`. Code then "
    "gives you each question to ask; show the learner none of the job."
)
_RELAY = "Show `say` as it is, then wait for the learner. Give nothing away, and decide nothing for them."


@dataclass
class Teaching(Said):
    stage: Stage | None  # None once it is over
    job: AssistantJob | None = None


def teach(
    subject: Subject,
    *,
    about: str | None = None,
    words: str | None = None,
    ruling: Ruling | None = None,
    missed: Sequence[int] | None = None,
    queries: Any = None,
    question: str | None = None,
    at: At = None,
) -> Teaching:
    """Begin one `about` a point or a topic, take its next step or, with none of these, show where it is."""
    require_no_question(subject, at)
    if about:
        return _standing(new_lesson(subject, read_tracker(subject), about, local_time(at)))
    lesson = _lesson(subject, question)
    steps = {"words": words, "ruling": ruling, "missed": missed, "queries": queries}
    given = [name for name, one in steps.items() if one is not None]
    wanted = {"rule": "ruling", "tick": "missed", "question": "queries"}.get(lesson.stage, "words")
    if given and given != [wanted]:
        raise Refusal("teach-back", f"the teach-back waits for {wanted}, and not {' and '.join(given)}")
    if missed is not None:
        return Teaching("\n".join(lesson.tick(missed)), Next("Show `say`.", [START]), None)
    is_correction = lesson.stage == "correct" and bool(words and words.strip())
    if queries is not None and (task := lesson.teachback.next_round()):
        lesson.question(accept(task, queries))
    elif ruling:
        lesson.rule(ruling)
    elif words is not None:
        lesson.tell(printable(words))
    return _standing(lesson, "Your correction is in the tracker." if is_correction else "")


def _lesson(subject: Subject, token: str | None) -> Lesson:
    if not (lesson := open_lesson(subject, read_tracker(subject))):
        raise Refusal(
            "no-teach-back", "no teach-back is open; begin one with `about`, a point's ID or a topic"
        )
    if token not in (None, lesson.token):
        raise Refusal("teach-back", "the teach-back has moved on from that step")
    return lesson


def _standing(lesson: Lesson, news: str = "") -> Teaching:
    def call(when: str, **arguments: Any) -> Call:
        return Call(when, "teach", arguments | {"question": lesson.token})

    if lesson.stage == "question" and (task := lesson.teachback.next_round()):
        do = f"Show `say`. {_QUESTION}" if news else _QUESTION
        step = Next(do, [call("now", queries="<the reply, as JSON>")])
        return Teaching(news, step, lesson.stage, as_job(lesson.token, task))
    calls = [call("they reply", words=WORDS)]
    if lesson.stage == "explain":
        say = f"{lesson.invitation}\n\nHow would you put it?"
    elif lesson.stage == "answer":
        say = lesson.queries[0].text
    elif lesson.stage == "correct":
        say = lesson.what_is_right
    elif lesson.stage == "rule":
        quote = f"The material says: {lesson.sentence.cited}"
        ask = "Is the material right or wrong, or did you mean the same?"
        say = "\n\n".join([lesson.queries[0].text, quote, ask])
        calls = [call("they rule on the material", ruling="<right, wrong or same>")]
    elif ticks := lesson.teachback.to_tick():
        sentences = lesson.teachback.sentences
        listed = (
            f"{number}. {sentences[label].cited}{' (you conceded this)' if is_ticked else ''}"
            for number, (label, is_ticked) in enumerate(ticks.items(), 1)
        )
        heading = "These were asked about, or your words did not cover them:"
        say = "\n".join([heading, *listed, "\nWhich did you really miss?"])
        calls = [call("they name some", missed=["<numbers>"]), call("they missed none", missed=[])]
    else:
        say = " ".join(["Your words covered every sentence.", *lesson.tick([])])
        return Teaching(f"{news}\n\n{say}".strip(), Next("Show `say`.", [START]), None)
    return Teaching(f"{news}\n\n{say}".strip(), Next(_RELAY, calls), lesson.stage)
