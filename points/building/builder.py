"""Have the configured model write a course's points, several requests at once."""

import time
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from queue import Empty, SimpleQueue
from threading import Thread
from typing import NamedTuple

from weakspot.home.places import Subject
from weakspot.home.settings import Settings
from weakspot.material.course import Progress
from weakspot.points.building.parts import BuildState, Part
from weakspot.points.building.replies import OVERLOOKED, save_reply
from weakspot.tutor.failures import ModelFailure
from weakspot.tutor.model import ask
from weakspot.tutor.points import Points
from weakspot.tutor.tasks import Task
from weakspot.tutor.usage import tokens_today

_SLICE_SECONDS = 0.5  # of waiting for a reply, so that Ctrl+C is heard on every system
_MOST_WAITS, _LONGEST_WAIT_SECONDS = 3, 60
_MOST_FAILURES_IN_A_ROW = 4  # before any success, since then the model is surely no use


class _PartRequest(NamedTuple):
    part: Part
    refused: Sequence[Mapping[str, str]] = ()  # the points that are to be mended
    waits: int = 0  # for a rate limit, so far
    wait_seconds: float = 0


_Replies = SimpleQueue[tuple[_PartRequest, Points | BaseException]]


@dataclass
class BuildReport:
    points: int = 0
    refused: int = 0  # points that failed their checks, and were not mended
    sections: int = 0  # that the model went through
    failed: int = 0  # sections whose requests failed or were never made, and which the next build takes up
    cause: str = ""  # of the last failure
    tokens_today: int = 0  # by its end, for all subjects


@dataclass
class Builder:
    """Requests run in threads, and every reply is saved here as it comes, so an interruption loses little."""

    subject: Subject
    settings: Settings
    state: BuildState
    built: BuildReport = field(default_factory=BuildReport)
    waiting: deque[_PartRequest] = field(default_factory=deque)
    failures: int = 0

    def run(self, parts: Sequence[Part], at_once: int, progress: Progress) -> BuildReport:
        self.waiting.extend(map(_PartRequest, parts))
        total, running = sum(map(self._open_in, parts)), list[_PartRequest]()
        replies: _Replies = SimpleQueue()
        while self.waiting or running:
            while self.waiting and len(running) < at_once:
                running.append(request := self.waiting.popleft())
                task = self.state.task_for(request.part, request.refused)
                Thread(target=self._send, args=[request, task, replies], daemon=True).start()
            progress(self.built.sections / total, self.state.course.lecture_title(running[0].part.lecture))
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

    def _send(self, request: _PartRequest, task: Task[Points], replies: _Replies) -> None:
        time.sleep(request.wait_seconds)
        try:
            replies.put((request, ask(self.settings, task)))
        except BaseException as error:
            replies.put((request, error))

    def _after_reply(self, request: _PartRequest, reply: Points) -> None:
        """What is refused or overlooked goes back to the model once."""
        checked = save_reply(self.subject, self.state, request.part, reply, is_a_retry=bool(request.refused))
        self.built.points += len(checked.kept)
        if request.refused:
            self.built.refused -= min(len(checked.kept), sum("question" in one for one in request.refused))
            return
        self.built.sections += self._open_in(request.part)
        self.built.refused += len(checked.refused)
        refused = [
            {"passage": point.passage, "question": point.question, "answer": point.answer, "reason": reason}
            for _, point, reason in checked.refused
        ]
        refused += [{"passage": label, "reason": OVERLOOKED} for label in checked.overlooked]
        if refused:
            self.waiting.appendleft(_PartRequest(request.part, refused))

    def _after_failure(self, request: _PartRequest, failure: ModelFailure) -> None:
        """What was too large is asked for in halves, and a rate limit is waited out."""
        seconds = failure.retry_seconds
        if failure.is_too_large and self._open_in(request.part) > 1 and not request.refused:
            self.waiting.extendleft(
                _PartRequest(half) for half in reversed(request.part.halves()) if self._open_in(half)
            )
        elif seconds is not None and seconds <= _LONGEST_WAIT_SECONDS and request.waits < _MOST_WAITS:
            self.waiting.appendleft(request._replace(waits=request.waits + 1, wait_seconds=seconds))
        else:
            self.built.cause, self.failures = str(failure), self.failures + 1
            is_hopeless = self.failures >= _MOST_FAILURES_IN_A_ROW and not self.built.sections
            if is_hopeless or not failure.is_about_the_reply:
                self.waiting.clear()

    def _open_in(self, part: Part) -> int:
        """How many of its sections are still to be built."""
        return sum(map(self.state.is_open, part.sections))
