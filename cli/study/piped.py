"""A session in plain lines, for pipes and for terminals that can't move the cursor."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext

from weakspot.app.examining import say_section
from weakspot.app.overlap import highlight
from weakspot.app.pictures import picture_places
from weakspot.app.words.marks import key_title, sign_of
from weakspot.cli.prompts import read_line
from weakspot.cli.shared import say
from weakspot.cli.study.screen import HELP, MARK_KEYS, Action, Trail, likeness_hint, status, typed
from weakspot.cli.study.ticks import BOXES, first_ticks, typed_ticks
from weakspot.home.places import Subject
from weakspot.session.examining import Taught
from weakspot.session.reply import Key, Marked, Progress, Question
from weakspot.trackers.markup import plain, without_pictures

_MOST_TRIES = 5  # so that an endless pipe of the wrong thing comes to a stop
_WHILE_MARKING = ("undo", "skip", "void", "end", "quit", "edit", "drop", "add")
_BRACKETS = {"same": "[{}]", "near": "~{}~", "none": "{}"}


class PipedScreen:
    def __init__(self, subject: Subject) -> None:
        self.subject = subject
        self.shown = ""  # the token of the question that was last printed
        self.tries, self.trail = 0, Trail()

    def tell(self, lines: Sequence[str], *, headline: bool = False) -> None:
        for line in lines:
            say(line)

    def result(self, marked: Marked) -> None:
        self.trail = Trail()
        say(f"{sign_of(marked.result)} {marked.result.capitalize()}. {marked.outcome}")

    def ask(self, question: Question, progress: Progress | None) -> Action:
        if not self.shown:
            say(HELP)
        self.tries = self.tries + 1 if self.shown == question.token else 0
        if self.tries > 2 * _MOST_TRIES:
            return Action("quit")
        self._show(question, progress)
        return Action("quit") if (text := _read_lines()) is None else typed(text)

    def write(self, title: str, text: str) -> str | None:
        say(f"{title} (Enter keeps it): {text}" if text else f"{title} (Enter gives up):")
        written = _read_lines()
        return None if written is None else written.strip() or text or None

    def judge(self, question: Question, key: Key, progress: Progress | None) -> Action:
        self._show(question, progress)
        _compare(self.subject, question, key)
        offer = f" (Enter for {key.suggested}, as the model suggests)" if key.suggested else ""
        return _read_ticks(key, offer) if key.by_line else _read_mark(key.suggested or "", offer)

    def reveal(self, marked: Marked, progress: Progress | None) -> Action:
        _compare(self.subject, marked.question, marked.key)
        if not marked.key.suggested:
            return Action("next")
        return _read_mark(marked.result, f" (Enter to keep {marked.result})")

    def teach(self, taught: Taught, added: str) -> Action:
        """It reads no line, so that a script's answers stay in step with the questions."""
        if taught.lesson.section:
            say(plain(say_section(taught.lesson)))
        return Action("next")

    def waiting(self, message: str) -> AbstractContextManager[None]:
        return nullcontext()

    def choose(self, prompt: str, options: Mapping[str, str]) -> str:
        default = next(iter(options))
        listed = ", ".join(
            f"{key} {label} (default)" if key == default else f"{key} {label}"
            for key, label in options.items()
        )
        for line in _tries(f"{prompt} {listed}: "):
            if typed(line).name == "quit":
                break
            reply = line.lower()
            if (choice := default if reply in ("", "y") else reply) in options:
                return choice
        return "q"

    def _show(self, question: Question, progress: Progress | None) -> None:
        is_next_step = question.exercise and not self.trail.news(question.exercise)[0]
        if self.shown != question.token and question.exercise and is_next_step:
            say(plain(question.exercise.step_lines[-1]))
        elif self.shown != question.token:
            say(f"\n{question.title} ({question.label}) · {status(progress)} · {question.point}")
            say(plain(without_pictures(question.text)))
            _say_pictures(self.subject, question.text)
        if question.hint and question.words is None:
            say(f"Hint: {plain(question.hint)}")
        self.shown = question.token


def _read_lines() -> str | None:
    """A line that ends with a backslash is followed by another."""
    lines = []
    while (line := read_line("> ")) is not None and line.endswith("\\"):
        lines.append(line[:-1])
    return None if line is None and not lines else "\n".join(lines if line is None else [*lines, line])


def _tries(prompt: str) -> Iterator[str]:
    """The replies to the prompt, which is put again for each, until the tries or the input run out."""
    for _ in range(_MOST_TRIES):
        if (line := read_line(prompt)) is None:
            return
        yield line.strip()


def _read_mark(default: str, about_it: str) -> Action:
    for line in _tries(f"1 missed, 2 weak, 3 correct or 4 easy, and any note{about_it}: "):
        if action := _mark_or_command(line or default):
            return action
        say("That is no mark. Type 1, 2, 3 or 4, or /void.")
    return Action("quit")


def _read_ticks(key: Key, offer: str) -> Action:
    lines = len(key.criteria)
    prompt = "The lines that you had (as in 1 2, all or none), or a mark in words, and any note"
    if key.first_ticks:
        prompt += offer or " (Enter as ticked)"
    for line in _tries(f"{prompt}: "):
        if not line and key.first_ticks:
            return Action("ticks", findings=first_ticks(key))
        # A digit is a line here, so one that is out of range must not be read as a mark.
        if action := typed_ticks(line, lines) or (not line[:1].isdigit() and _mark_or_command(line)):
            return action
        say(f"Type numbers from 1 to {lines}, all or none; or else missed, weak, correct or easy.")
    return Action("quit")


def _mark_or_command(line: str) -> Action | None:
    mark, _, note = line.partition(" ")
    if (result := MARK_KEYS.get(mark.lower(), mark.lower())) in MARK_KEYS.values():
        return Action(result, note)
    return action if (action := typed(line)).name in _WHILE_MARKING else None


def _say_pictures(subject: Subject, *texts: str) -> None:
    for place in picture_places(subject, *texts):
        say(f"Picture: {place}")


def _numbered(key: Key) -> str:
    boxes = [f"{BOXES[finding]} " for finding in key.first_ticks] or [""] * len(key.criteria)
    lines = (plain(without_pictures(line)) for line in key.criteria)
    return "\n".join(["Key:", *(f"{n}. {boxes[n - 1]}{line}" for n, line in enumerate(lines, 1))])


def _compare(subject: Subject, question: Question, key: Key) -> None:
    words, answer = question.words or "", plain(without_pictures(key.answer))
    if question.exercise:
        say("\n".join([*map(plain, key.why), "", "The worked answer:", answer]))
        return
    if words:
        marked = "".join(_BRACKETS[match].format(text) for match, text in highlight(words, answer))
        say(f"You: {words}" if marked == words else f"You: {marked}   ([same word], ~nearly~)")
    shown = _numbered(key) if key.by_line else f"{key_title(key)}: {answer or '(the tracker has none)'}"
    say(shown + (f"\nFrom: {key.source}" if key.source else ""))
    for line in filter(None, [likeness_hint(words, key).capitalize(), *map(plain, key.why)]):
        say(without_pictures(line))
    _say_pictures(subject, key.answer, *key.why)
    if key.note:
        say(f"Your note: {plain(key.note)}")
