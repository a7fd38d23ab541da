"""Building a subject's points with the configured model."""

import time
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from queue import Empty, SimpleQueue
from threading import Thread
from typing import NamedTuple

from weakspot.app.subjects import load_subject
from weakspot.home.errors import Refusal
from weakspot.home.messages import arising_in
from weakspot.home.places import Subject, SubjectName, find_subject
from weakspot.home.settings import Settings, load_settings
from weakspot.material.course import Progress
from weakspot.points.building.parts import BuildState, Part, Scope
from weakspot.points.building.record import load_record
from weakspot.points.building.replies import OVERLOOKED, save_reply
from weakspot.points.courses import barred_files, course_of
from weakspot.points.coverage.block import refresh_coverage
from weakspot.points.topics import sections_chosen
from weakspot.tutor.failures import ModelFailure
from weakspot.tutor.model import ask, tokens_left_for_writing, tokens_to_send
from weakspot.tutor.points import Points
from weakspot.tutor.sight import can_see
from weakspot.tutor.tasks import Task
from weakspot.tutor.usage import tokens_today
from weakspot.writer.lock import locked


class _Capacity(NamedTuple):
    letters: int  # in a request
    at_once: int


# A local server's context may be as small as 4,096 tokens, and it seldom has more than two slots.
_LOCAL, _HOSTED = _Capacity(4000, 2), _Capacity(12_000, 4)
_SENT_BACK = {"passage", "question", "answer", "read_from", "shows"}  # of a point that was refused
_SLICE_SECONDS = 0.5  # of waiting for a reply, so that Ctrl+C is heard on every system
_MOST_WAITS, _LONGEST_WAIT_SECONDS = 3, 60
_MOST_FAILURES_IN_A_ROW = 4  # before any success, since then the model is surely no use


class NoModel(Refusal):
    """No model is set, or the learner has not agreed to send it anything."""

    def __init__(self, subject: Subject, settings: Settings) -> None:
        cause = "no model is set"
        fix = "set one with `weakspot config provider`, or ask an assistant that has the skill"
        if settings.needs_agreement:
            cause = f"you have not agreed to send material to {settings.host}"
            fix = "run `weakspot config --agree`"
        super().__init__("no-model", arising_in(subject.path, f"{cause}, so nothing can be built; {fix}"))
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
    pictures: int = 0  # at most, since an icon is known only once it is drawn


@dataclass
class BuildReport:
    points: int = 0
    refused: int = 0  # points that failed their checks, and were not mended
    sections: int = 0  # that the model went through
    failed: int = 0  # sections whose requests failed or were never made, and which the next build takes up
    cause: str = ""  # of the last failure
    tokens_today: int = 0  # by its end, for all subjects
    is_blind: bool = False  # the model takes no pictures, so it was sent only text
    unseen: int = 0  # the sections that are only pictures, and so stay open


def require_model(name: SubjectName) -> Settings:
    """The settings, if they give a model to build with. Raises NoModel if they don't."""
    settings = load_settings()
    if not settings.has_model:
        raise NoModel(find_subject(name), settings)
    return settings


def plan_build(name: SubjectName, scope: Scope) -> BuildPlan:
    """The requests that a build would make, and their cost. Nothing is sent."""
    settings = require_model(name)
    subject, tracker = load_subject(name)
    course = course_of(subject, tracker)
    state = BuildState(course, tracker, load_record(subject), scope.again, settings.sends_pictures)
    sections = sections_chosen(state.sections, subject, scope.topic, scope.file)
    parts = [part for batch in state.batches(sections, _capacity(settings).letters) for part in batch]
    tasks = [state.task_for(part, draws=False) for part in parts]
    return BuildPlan(
        subject,
        settings,
        state,
        parts,
        sections=sum(map(state.is_open, sections)),
        tokens=sum(tokens_to_send(task) + task.reply_tokens for task in tasks),
        tokens_left=tokens_left_for_writing(settings),
        files_left_out=barred_files(course),
        pictures=sum(len(task.pictures) for task in tasks),
    )


def build(plan: BuildPlan, progress: Progress, at_once: int | None = None) -> BuildReport:
    """Each reply is saved as it comes. A request that fails is made again by the next build."""
    with _only_build(plan):
        try:
            return _Builder(plan).run(at_once or _capacity(plan.settings).at_once, progress)
        finally:
            refresh_coverage(plan.subject)  # from the files as they are by now, since a build takes minutes


@contextmanager
def _only_build(plan: BuildPlan) -> Iterator[None]:
    """Refuse while any other process builds the subject, since both would pay for the same sections."""
    subject = plan.subject
    with ExitStack() as held:
        try:
            held.enter_context(locked(subject.state / "build.guard", wait_seconds=0))
        except Refusal:
            raise Refusal(
                "busy", f"a model is still building {subject.name}; wait until that is done"
            ) from None
        if load_record(subject).sections != plan.state.record.sections:
            raise Refusal("busy", f"some of {subject.name} has been built since the estimate; build it again")
        yield


def _capacity(settings: Settings) -> _Capacity:
    return _LOCAL if settings.is_on_this_machine and settings.provider == "local" else _HOSTED


class _PartRequest(NamedTuple):
    part: Part
    refused: Sequence[Mapping[str, str]] = ()  # the points that are to be mended
    waits: int = 0  # for a rate limit, so far
    wait_seconds: float = 0


_Replies = SimpleQueue[tuple[_PartRequest, Points | BaseException]]


@dataclass
class _Builder:
    """Requests run in threads, and every reply is saved here as it comes, so an interruption loses little."""

    plan: BuildPlan
    built: BuildReport = field(default_factory=BuildReport)
    waiting: deque[_PartRequest] = field(default_factory=deque)
    failures: int = 0

    def run(self, at_once: int, progress: Progress) -> BuildReport:
        parts = self._parts(progress)
        self.waiting.extend(map(_PartRequest, () if self.built.cause else parts))
        total, running = sum(map(self._open_in, parts)), list[_PartRequest]()
        state, replies = self.plan.state, _Replies()
        while self.waiting or running:
            while self.waiting and len(running) < at_once:
                running.append(request := self.waiting.popleft())
                task = state.task_for(request.part, request.refused)
                Thread(target=self._send, args=[request, task, replies], daemon=True).start()
            progress(self.built.sections / total, state.title(running[0].part))
            try:
                request, reply = replies.get(timeout=_SLICE_SECONDS)
            except Empty:
                continue
            running.remove(request)
            if isinstance(reply, ModelFailure):
                self._after_failure(request, reply)
            elif isinstance(reply, BaseException):
                raise reply
            else:
                self._after_reply(request, reply)
        self.built.failed = total - self.built.sections
        self.built.tokens_today = tokens_today()
        return self.built

    def _parts(self, progress: Progress) -> list[Part]:
        """Those of the plan, without their pictures if the model can't see."""
        plan = self.plan
        if not plan.pictures:
            return plan.parts
        progress(0, plan.state.title(plan.parts[0]))
        try:
            if can_see(plan.settings):
                return plan.parts
        except ModelFailure as failure:
            self.built.cause = str(failure)
            return plan.parts
        parts = [part for part in map(Part.without_pictures, plan.parts) if self._open_in(part)]
        self.built.is_blind, self.built.unseen = True, plan.sections - sum(map(self._open_in, parts))
        return parts

    def _send(self, request: _PartRequest, task: Task[Points], replies: _Replies) -> None:
        time.sleep(request.wait_seconds)
        try:
            replies.put((request, ask(self.plan.settings, task)))
        except BaseException as error:
            replies.put((request, error))

    def _after_reply(self, request: _PartRequest, reply: Points) -> None:
        """What is refused or overlooked goes back to the model once."""
        plan, is_a_retry = self.plan, bool(request.refused)
        checked = save_reply(plan.subject, plan.state, request.part, reply, is_a_retry=is_a_retry)
        self.built.points += len(checked.kept)
        if is_a_retry:
            self.built.refused -= min(len(checked.kept), sum("question" in one for one in request.refused))
            return
        self.built.sections += self._open_in(request.part)
        self.built.refused += len(checked.refused)
        refused = [
            point.model_dump(include=_SENT_BACK, exclude_defaults=True) | {"reason": reason}
            for _, point, reason in checked.refused
        ]
        refused += [{"passage": label, "reason": OVERLOOKED} for label in checked.overlooked]
        if refused:
            self.waiting.appendleft(_PartRequest(request.part, refused))

    def _after_failure(self, request: _PartRequest, failure: ModelFailure) -> None:
        """What was too large is asked for in halves, and then as text alone. A rate limit is waited out."""
        seconds, as_text = failure.retry_seconds, request.part.without_pictures()
        has_pictures = any(section.figures for section in request.part.sections)
        if failure.is_too_large and self._open_in(request.part) > 1 and not request.refused:
            self.waiting.extendleft(
                _PartRequest(half) for half in reversed(request.part.halves()) if self._open_in(half)
            )
        elif failure.is_too_large and has_pictures and self._open_in(as_text) and not request.refused:
            self.waiting.appendleft(_PartRequest(as_text))
        elif seconds is not None and seconds <= _LONGEST_WAIT_SECONDS and request.waits < _MOST_WAITS:
            self.waiting.appendleft(request._replace(waits=request.waits + 1, wait_seconds=seconds))
        else:
            self.built.cause, self.failures = str(failure), self.failures + 1
            is_hopeless = self.failures >= _MOST_FAILURES_IN_A_ROW and not self.built.sections
            if is_hopeless or not failure.is_about_the_reply:
                self.waiting.clear()

    def _open_in(self, part: Part) -> int:
        """How many of its sections are still to be built."""
        return sum(map(self.plan.state.is_open, part.sections))
