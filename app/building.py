"""Building a subject's points with a model: the configured one, or an assistant that takes them as jobs."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from weakspot.app.own_files import Reach, narrowed
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject
from weakspot.home.settings import Settings
from weakspot.home.words import count
from weakspot.material.course import CourseSection, Progress
from weakspot.points.building.builder import Builder, BuildReport
from weakspot.points.building.excerpts import cut, letters_in
from weakspot.points.building.parts import BuildState, Part, build_state
from weakspot.points.building.replies import OVERLOOKED, CheckedReply, save_reply
from weakspot.points.coverage.block import refresh_coverage
from weakspot.points.topics import sections_chosen
from weakspot.trackers.read import read_tracker
from weakspot.tutor.model import tokens_left_for_writing, tokens_to_send
from weakspot.tutor.points import Points
from weakspot.tutor.tasks import Task

__all__ = [
    "OVERLOOKED",
    "Batch",
    "BuildPlan",
    "BuildReport",
    "CheckedReply",
    "Points",
    "Scope",
    "TakeReply",
    "build",
    "built_in_words",
    "cut",
    "letters_in",
    "next_batch",
    "plan_build",
    "plan_in_words",
    "taking_replies",
]


TakeReply = Callable[[str, Points], CheckedReply]  # by its job's ID


class _Load(NamedTuple):
    letters: int  # in a request
    at_once: int


# A local server's context may be as small as 4,096 tokens, and it seldom has more than two slots.
_LOCAL, _HOSTED = _Load(4000, 2), _Load(12_000, 4)


class Scope(NamedTuple):
    topic: str | None = None
    file: str | None = None
    again: bool = False  # with the sections that are built already


class BuildPlan(NamedTuple):
    site: BuildState
    parts: list[Part]  # a request for each
    sections: int
    tokens: int  # a high guess, of what is sent and what comes back
    tokens_left: int  # of today's cap


class Batch(NamedTuple):
    """The next jobs for an assistant."""

    tasks: dict[str, Task[Points]]  # by the ID that their replies are handed in under
    sections_left: int  # that are open, these among them
    lectures_ready: int  # those with proposals, and no section left open


def plan_build(subject: Subject, settings: Settings, scope: Scope, reach: Reach | None = None) -> BuildPlan:
    """Makes no request."""
    if not settings.has_model:
        cause, fix = (
            "no model is set",
            "set one with `weakspot config provider`, or ask an assistant that has the skill",
        )
        if settings.needs_agreement:
            cause, fix = (
                f"you have not agreed to send material to {settings.host}",
                "run `weakspot config --agree`",
            )
        raise Refusal("no-model", f"{subject.path}: {cause}, so nothing can be built; {fix}")
    site, sections = _site_and_sections(subject, scope, reach)
    batches = site.batches(sections, _load_for(settings).letters)
    parts = [part for batch in batches for part in batch]
    tokens = sum(tokens_to_send(task) + task.reply_tokens for task in map(site.task_for, parts))
    return BuildPlan(site, parts, sum(map(site.is_open, sections)), tokens, tokens_left_for_writing(settings))


def build(
    subject: Subject, settings: Settings, plan: BuildPlan, progress: Progress, at_once: int | None = None
) -> BuildReport:
    """Each reply is saved as it comes.

    A request that fails is not recorded, so the next build makes it again.
    """
    try:
        at_once = at_once or _load_for(settings).at_once
        return Builder(subject, settings, plan.site).run(plan.parts, at_once, progress)
    finally:
        refresh_coverage(subject)


def next_batch(subject: Subject, scope: Scope, letters: int, after: Sequence[str] = ()) -> Batch:
    """As much as fits in so many letters, from the sections that come after these jobs' own."""
    site, sections = _site_and_sections(subject, scope)
    places = {section.id: place for place, section in enumerate(site.course.sections)}
    last = max(
        (places[part.sections[-1].id] for part in filter(None, map(site.part_named, after))), default=-1
    )
    batch = next(site.batches([section for section in sections if places[section.id] > last], letters), [])
    ready = [
        lecture
        for lecture in site.lectures
        if any("proposed" in row.status for section in lecture for row in site.rows[section.id])
        and not any(site.is_open(section) and places[section.id] > last for section in lecture)
    ]
    return Batch(
        {part.id: site.task_for(part) for part in batch}, sum(map(site.is_open, sections)), len(ready)
    )


@contextmanager
def taking_replies(subject: Subject) -> Iterator[TakeReply]:
    """The course is read, and Coverage refreshed, once for them all. A job may be handed in again."""
    site, has_taken = cache(lambda: build_state(subject, read_tracker(subject))), False

    def take_reply(job_id: str, reply: Points) -> CheckedReply:
        nonlocal has_taken
        if not (part := site().part_named(job_id)):
            cause = "no such job is waiting: its material has changed"
            raise Refusal("stale-job", f"{cause}; ask for the jobs again")
        taken, has_taken = save_reply(subject, site(), part, reply), True
        return taken

    yield take_reply
    if has_taken:
        refresh_coverage(subject)


def plan_in_words(plan: BuildPlan) -> str:
    if not plan.parts:
        has_files = plan.site.course.sections
        return (
            "A model has been through every section already."
            if has_files
            else "There are no course files to build from."
        )
    said = (
        f"{count(plan.sections, 'section')} to build, in {count(len(plan.parts), 'request')}: "
        f"at most about {round(plan.tokens, -2):,} tokens."
    )
    if plan.tokens > plan.tokens_left:
        said += (
            f" Today's cap leaves {plan.tokens_left:,}, so it may stop early. "
            "It can go on tomorrow, or once you raise `daily-tokens`."
        )
    return said


def built_in_words(built: BuildReport) -> list[str]:
    said = (
        [f"Proposed {count(built.points, 'point')} from {count(built.sections, 'section')}."]
        if built.sections
        else []
    )
    if built.refused:
        said.append(
            f"Refused by the checks: {count(built.refused, 'point')}. "
            "A section that is left with none stays open."
        )
    if built.failed:
        said.append(
            f"Not built: {count(built.failed, 'section')}, because {built.cause}. "
            "Build again to go on from there."
        )
    return said


def _load_for(settings: Settings) -> _Load:
    return _LOCAL if settings.is_on_this_machine and settings.provider == "local" else _HOSTED


def _site_and_sections(
    subject: Subject, scope: Scope, reach: Reach | None = None
) -> tuple[BuildState, list[CourseSection]]:
    site = build_state(subject, read_tracker(subject), is_afresh=scope.again)
    site = replace(site, course=narrowed(site.course, reach))
    return site, sections_chosen(site.course, subject, scope.topic, scope.file)
