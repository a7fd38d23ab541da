"""A teach-back: the learner explains a topic without notes, is questioned, and ticks what they missed.

Every step is refused while a session's question is open, since a teach-back shows the rows' answers.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from weakspot.app.subjects import load_subject
from weakspot.home.clock import At, local_time
from weakspot.home.errors import Refusal
from weakspot.home.messages import advising, arising_in
from weakspot.home.places import SubjectName, find_subject
from weakspot.home.settings import load_settings
from weakspot.points.selection import Choice
from weakspot.session.spoilers import require_no_question
from weakspot.session.teachback.conversation import SavedMiss, Sentence, conversation_about
from weakspot.session.teachback.steps import Ruling, Stage, TeachBack, stored_teach_back
from weakspot.trackers.markup import plain, printable
from weakspot.trackers.read import read_tracker
from weakspot.tutor.tasks import Task
from weakspot.tutor.teachback import Query
from weakspot.writer.changes import askable_point
from weakspot.writer.lock import locked

_WAIT_SECONDS = 120  # for a step that another front end is taking, which may wait for a model

_WAITS_FOR = {"rule": "ruling", "tick": "missed", "question": "queries"}  # the other stages wait for words


class PossibleMiss(NamedTuple):
    sentence: Sentence
    is_ticked: bool  # because the learner conceded it


@dataclass(frozen=True)
class TeachBackStep:
    """All that the learner may be shown at one step, and what came of the step before."""

    stage: Stage | None  # None once it is over
    token: str
    about: str  # the topic, or the point's question as plain text
    cue: str  # that question as its row has it, and empty for a topic
    explanation: str
    dialogue: list[tuple[str, str]]  # each question so far, with its answer
    query: str  # to be answered or ruled on
    sentence: Sentence | None  # to be ruled on or corrected; it would give away any other query
    to_tick: list[PossibleMiss]
    task: Task[list[Query]] | None  # for an assistant to write the questions by
    was_corrected: bool = False
    model_failure: str = ""
    misses: Sequence[SavedMiss] = ()


def begin_teach_back(name: SubjectName, about: str, *, resume: bool = False, at: At = None) -> TeachBackStep:
    """On the point with this ID, or else on the topic. It takes the place of any that is open.

    With `resume`, one that was begun today on the same matter goes on instead.
    """
    subject = find_subject(name)
    require_no_question(subject, at)
    tracker = read_tracker(subject)
    is_point = about in tracker.points or about in tracker.left_out or bool(re.fullmatch(r"P\d+", about))
    rows = [askable_point(tracker, about)] if is_point else Choice(topic=about).rows(tracker)
    if not (points := [row for row in rows if row.askable]):
        cause = f"no point under {about!r} can be asked yet"
        raise Refusal("unaskable", arising_in(tracker.path, advising(cause, "see `weakspot list`")))
    conversation = conversation_about(subject, tracker, points, local_time(at))
    if resume and (old := stored_teach_back(subject, tracker)):
        begun = old.conversation
        if begun.sentences == conversation.sentences and begun.at.date() == conversation.at.date():
            return _shown(old)
    cue = points[0].cue if is_point else ""
    teach_back = TeachBack(conversation, plain(cue) or about, cue)
    if len(points) > len(conversation.sentences):
        teach_back.about += f" (the first {len(conversation.sentences)} of its {len(points)} points)"
    teach_back.store()
    return _shown(teach_back)


def resume_teach_back(name: SubjectName, *, token: str | None = None, at: At = None) -> TeachBackStep:
    """The step that the open teach-back has reached. Nothing is changed."""
    return _shown(_open(name, token, at))


def continue_teach_back(
    name: SubjectName,
    *,
    words: str | None = None,
    ruling: Ruling | None = None,
    missed: Sequence[int] | None = None,
    queries: Any = None,
    token: str | None = None,
    assistant_asks: bool = False,
    skip_empty_tick: bool = True,
    at: At = None,
) -> TeachBackStep:
    """Give the one thing that the open step waits for, and get the next step. With nothing to tick, it ends.

    The questions come from the model in the settings, if there is one. With `assistant_asks`, the step
    holds a `task` in its place, and the reply to that is given as `queries`.
    """
    with locked(load_subject(name).subject.state / "teach-back.guard", _WAIT_SECONDS):
        teach_back = _open(name, token, at)
        inputs = {"words": words, "ruling": ruling, "missed": missed, "queries": queries}
        _require_its_input(teach_back.stage, [name for name, value in inputs.items() if value is not None])
        if missed is not None:
            misses = teach_back.tick(missed)
            return replace(_shown(teach_back), stage=None, to_tick=[], misses=misses)
        was_corrected = teach_back.stage == "correct" and bool(words and words.strip())
        if words is not None:
            teach_back.tell(printable(words))
        elif ruling:
            teach_back.rule(ruling)
        elif queries is not None and (task := teach_back.conversation.next_round()):
            teach_back.question(task.accept_json(queries))
        failure = (
            _let_the_model_ask(teach_back) if teach_back.stage == "question" and not assistant_asks else ""
        )
        step = replace(_shown(teach_back), was_corrected=was_corrected, model_failure=failure)
        if skip_empty_tick and step.stage == "tick" and not step.to_tick:
            return replace(step, stage=None, misses=teach_back.tick([]))
        return step


def _open(name: SubjectName, token: str | None, at: At) -> TeachBack:
    subject = find_subject(name)
    if not (teach_back := stored_teach_back(subject, read_tracker(subject))):
        fix = "begin one about a point's ID or a topic"
        raise Refusal("no-teach-back", f"no teach-back is open, and what was said is in the history; {fix}")
    require_no_question(subject, at)
    if token not in (None, teach_back.token):
        raise Refusal("stale-question", "the teach-back has moved on from that step, so nothing was changed")
    return teach_back


def _require_its_input(stage: Stage, given: list[str]) -> None:
    wanted = _WAITS_FOR.get(stage, "words")
    is_left_to_the_model = stage == "question" and not given
    if given != [wanted] and not is_left_to_the_model:
        raise Refusal("usage", f"the teach-back waits for {wanted}; give that, and nothing else")


def _let_the_model_ask(teach_back: TeachBack) -> str:
    """Returns why the model failed, if it did. With no questions, the learner goes on to the ticking."""
    settings, task = load_settings(), teach_back.conversation.next_round()
    if not (settings.has_model and task):
        teach_back.question([])
        return ""
    from weakspot.tutor.failures import ModelFailure
    from weakspot.tutor.model import ask

    try:
        teach_back.question(ask(settings, task))
    except ModelFailure as failure:
        teach_back.question([])
        return str(failure)
    return ""


def _shown(teach_back: TeachBack) -> TeachBackStep:
    conversation, stage = teach_back.conversation, teach_back.stage
    ticks = conversation.to_tick() if stage == "tick" else {}
    query = teach_back.queries[0] if teach_back.queries else None
    return TeachBackStep(
        stage,
        teach_back.token,
        teach_back.about,
        teach_back.cue,
        explanation=conversation.explanation,
        dialogue=conversation.dialogue,
        query=query.text if query and stage in ("answer", "rule") else "",
        sentence=conversation.sentences[query.label] if query and stage in ("rule", "correct") else None,
        to_tick=[PossibleMiss(conversation.sentences[label], ticked) for label, ticked in ticks.items()],
        task=conversation.next_round() if stage == "question" else None,
    )
