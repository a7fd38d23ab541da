"""What a session needs from a screen, and the commands that both screens share."""

import re
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from weakspot.app.comparison import likeness
from weakspot.home.errors import Refusal
from weakspot.home.words import shorten
from weakspot.session.examining import Taught
from weakspot.session.reply import ExerciseParts, Key, Marked, Progress, Question
from weakspot.trackers.model import Result

# In Anki's order, for the fingers that know it.
MARK_KEYS: dict[str, Result] = {"1": "missed", "2": "weak", "3": "correct", "4": "easy"}
MARK_KEYS |= {result[0]: result for result in MARK_KEYS.values()}

HELP = (
    "Type an answer (end a line with \\ to add another), ? if you don't know, "
    "/hint, /skip, /harder, /easier, /undo, /void, /edit, /drop, /add or /quit."
)

_TYPED = {
    "/hint": "hint",
    "/skip": "skip",
    "/undo": "undo",
    "/end": "end",
    "/quit": "quit",
    "/void": "void",
    "/harder": "harder",
    "/easier": "easier",
    "/edit": "edit",
    "/drop": "drop",
    "/add": "add",
}
_LIKE_A_COMMAND = re.compile(r"/[^\s/]*\Z|/[a-z]+\s", re.I)  # and so not /usr/bin, or /ə/


class Action(NamedTuple):
    name: str  # a command, a result, a kind of teaching, or answer, unknown, help, next or ticks
    text: str = ""  # the answer's words, the mark's note, or what was taken for a command
    findings: Sequence[str] = ()  # of ticks, for each line


class Screen(Protocol):
    def tell(self, lines: Sequence[str], *, headline: bool = False) -> None: ...

    def result(self, marked: Marked) -> None: ...

    def ask(self, question: Question, progress: Progress | None) -> Action: ...

    def judge(self, question: Question, key: Key, progress: Progress | None) -> Action: ...

    def reveal(self, marked: Marked, progress: Progress | None) -> Action:
        """Show the key after a miss by code, an exercise, or a model's mark. A result overrules that mark."""

    def teach(self, taught: Taught, added: str) -> Action:
        """Show the lesson after a miss, or what a model has just `added`, until the learner is ready."""

    def write(self, title: str, text: str) -> str | None:
        """One side of a point, as the learner rewrites it from this text. None if they give up."""

    def waiting(self, message: str) -> AbstractContextManager[None]:
        """While a model may be at work. Ctrl+C leaves the block."""

    def choose(self, prompt: str, options: Mapping[str, str]) -> str:
        """The key of the chosen option. The first is the default, and `q` stands for leaving."""


@dataclass
class Trail:
    """An exercise's wording and its finished steps are printed once, and stay above the open step."""

    wording: str = ""
    steps: int = 0

    def news(self, exercise: ExerciseParts) -> tuple[str, list[str]]:
        """The wording, unless it has been shown, and the steps that have not been."""
        is_new = exercise.wording != self.wording
        fresh = exercise.step_lines[0 if is_new else self.steps : len(exercise.answers)]
        self.wording, self.steps = exercise.wording, len(exercise.answers)
        return exercise.wording if is_new else "", fresh


def typed(text: str) -> Action:
    """What looks like a command is no answer, unless a space comes before it."""
    if command := _TYPED.get(text.strip().lower()):
        return Action(command)
    if text.strip().lower() in ("/help", "/?"):
        return Action("help")
    return Action("help", text) if _LIKE_A_COMMAND.match(text) else Action("answer", text)


def help_lines(typed: str) -> list[str]:
    """The commands, after a word on what was typed if it is none of them."""
    fix = "To give it as your answer, put a space before it."
    return [f"{shorten(typed, 40)} is no command, so nothing was stored. {fix}", HELP] if typed else [HELP]


def likeness_hint(words: str | None, key: Key) -> str:
    """The similarity that stands beside a comparison. Empty unless the learner has turned it on."""
    try:
        score = likeness(words, key)
    except Refusal:
        return "no similarity: see `weakspot config --try`"
    return "" if score is None else f"similarity {score:.2f}, only a hint"


def status(progress: Progress | None) -> str:
    if not progress:
        return ""
    due = f"{progress.due} still due" if progress.due else "none due"
    return f"{progress.done} of {progress.length} done · {due}"
