"""Building a subject's points with the configured model."""

from typing import NamedTuple

from weakspot.app.own_files import files_outside, own_part_of
from weakspot.app.subjects import load_subject
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject, SubjectName, find_subject
from weakspot.home.settings import Settings, load_settings
from weakspot.material.course import Progress
from weakspot.points.building.builder import Builder, BuildReport
from weakspot.points.building.parts import BuildState, Part, Scope
from weakspot.points.building.record import load_record
from weakspot.points.courses import course_of
from weakspot.points.coverage.block import refresh_coverage
from weakspot.points.topics import sections_chosen
from weakspot.tutor.model import tokens_left_for_writing, tokens_to_send


class _Capacity(NamedTuple):
    letters: int  # in a request
    at_once: int


# A local server's context may be as small as 4,096 tokens, and it seldom has more than two slots.
_LOCAL, _HOSTED = _Capacity(4000, 2), _Capacity(12_000, 4)


class NoModel(Refusal):
    """No model is set, or the learner has not agreed to send it anything."""

    def __init__(self, subject: Subject, settings: Settings) -> None:
        cause = "no model is set"
        fix = "set one with `weakspot config provider`, or ask an assistant that has the skill"
        if settings.needs_agreement:
            cause = f"you have not agreed to send material to {settings.host}"
            fix = "run `weakspot config --agree`"
        super().__init__("no-model", f"{subject.path}: {cause}, so nothing can be built; {fix}")
        self.settings = settings


class BuildPlan(NamedTuple):
    subject: Subject
    settings: Settings
    state: BuildState
    parts: list[Part]  # a request for each
    sections: int
    tokens: int  # a high guess, of what is sent and what comes back
    tokens_left: int  # of today's cap
    files_left_out: int


def require_model(name: SubjectName) -> Settings:
    """The settings, if they give a model to build with. Raises NoModel if they don't."""
    settings = load_settings()
    if not settings.has_model:
        raise NoModel(find_subject(name), settings)
    return settings


def plan_build(name: SubjectName, scope: Scope, *, own_files_only: bool = False) -> BuildPlan:
    """The requests that a build would make, and their cost. Nothing is sent."""
    settings = require_model(name)
    subject, tracker = load_subject(name)
    course = course_of(subject, tracker)
    sendable = own_part_of(course) if own_files_only else course
    state = BuildState(sendable, tracker, load_record(subject), scope.again)
    sections = sections_chosen(sendable, subject, scope.topic, scope.file)
    parts = [part for batch in state.batches(sections, _capacity(settings).letters) for part in batch]
    return BuildPlan(
        subject,
        settings,
        state,
        parts,
        sections=sum(map(state.is_open, sections)),
        tokens=sum(tokens_to_send(task) + task.reply_tokens for task in map(state.task_for, parts)),
        tokens_left=tokens_left_for_writing(settings),
        files_left_out=len(files_outside(subject, tracker)) if own_files_only else 0,
    )


def build(plan: BuildPlan, progress: Progress, at_once: int | None = None) -> BuildReport:
    """Each reply is saved as it comes. A request that fails is made again by the next build."""
    builder = Builder(plan.subject, plan.settings, plan.state)
    try:
        return builder.run(plan.parts, at_once or _capacity(plan.settings).at_once, progress)
    finally:
        refresh_coverage(plan.subject)  # from the files as they are by now, since a build takes minutes


def _capacity(settings: Settings) -> _Capacity:
    return _LOCAL if settings.is_on_this_machine and settings.provider == "local" else _HOSTED
