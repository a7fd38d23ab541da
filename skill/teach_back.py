"""A teach-back in chat. The assistant writes the questions, and the learner rules and ticks."""

from dataclasses import dataclass
from typing import Any

from weakspot.app.teach_back import TeachBackStep, begin_teach_back, continue_teach_back, resume_teach_back
from weakspot.app.words.teach_back import COMPARE, ask_for_correction, invitation, step_news
from weakspot.home.clock import At
from weakspot.home.errors import Refusal
from weakspot.home.places import SubjectName
from weakspot.session.teachback.steps import Stage
from weakspot.skill.calls import START, WORDS, Call, Next, Said
from weakspot.skill.job import AssistantJob, as_job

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
    subject: SubjectName, about: str | None, question: str | None, *, at: At = None, **given: Any
) -> Teaching:
    """Begin one `about` a point or a topic, take its next step or, with nothing `given`, show where it is."""
    try:
        if about:
            step = begin_teach_back(subject, about, at=at)
        elif any(value is not None for value in given.values()):
            step = continue_teach_back(subject, **given, token=question, assistant_asks=True, at=at)
        else:
            step = resume_teach_back(subject, token=question, at=at)
    except Refusal as refusal:
        if refusal.code in ("stale-question", "usage"):  # whose next step would lead to a session
            raise Refusal("teach-back", refusal.message) from None
        raise
    return _guided(step, "\n".join(step_news(step)))


def _guided(step: TeachBackStep, news: str) -> Teaching:
    if not step.stage:
        return Teaching(news, Next("Show `say`.", [START]), None)
    if step.task:
        do = f"Show `say`. {_QUESTION}" if news else _QUESTION
        calls = [_call(step, "now", queries="<the reply, as JSON>")]
        return Teaching(news, Next(do, calls), step.stage, as_job(step.token, step.task))
    if step.stage == "tick":
        calls = [
            _call(step, "they name some", missed=["<numbers>"]),
            _call(step, "they missed none", missed=[]),
        ]
    elif step.stage == "rule":
        calls = [_call(step, "they rule on the material", ruling="<right, wrong or same>")]
    else:
        calls = [_call(step, "they reply", words=WORDS)]
    return Teaching(f"{news}\n\n{_question(step)}".strip(), Next(_RELAY, calls), step.stage)


def _call(step: TeachBackStep, when: str, **arguments: Any) -> Call:
    return Call(when, "teach", arguments | {"question": step.token})


def _question(step: TeachBackStep) -> str:
    """What the learner is to be asked at this step."""
    if step.stage == "explain":
        return f"{invitation(step)}\n\nHow would you put it?"
    if step.stage == "tick":
        listed = (
            f"{number}. {sentence.cited}{' (you conceded this)' if is_ticked else ''}"
            for number, (sentence, is_ticked) in enumerate(step.to_tick, 1)
        )
        return "\n".join([f"{COMPARE}:", *listed, "\nWhich did you miss or get wrong?"])
    if step.sentence and step.stage == "rule":
        ask = "Is the material right or wrong, or did you mean the same?"
        return f"{step.query}\n\nThe material says: {step.sentence.cited}\n\n{ask}"
    return ask_for_correction(step.sentence) if step.sentence else step.query
