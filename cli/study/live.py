"""A session on a real terminal: one panel at a time, with the results left above it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import partial

from prompt_toolkit import print_formatted_text
from prompt_toolkit.application import get_app_session
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import FormattedText
from prompt_toolkit.key_binding import KeyPressEvent

from weakspot.app.comparison import result_of_ticks
from weakspot.app.pictures import is_safe_to_open, picture_places
from weakspot.app.turns import draft_for, keep_draft
from weakspot.cli.layout import DIM, Text, from_markdown, styled, wrap
from weakspot.cli.study import views
from weakspot.cli.study.panel import Panel, terminal_width
from weakspot.cli.study.screen import MARK_KEYS, Action, Trail, likeness_hint, typed
from weakspot.cli.study.ticks import first_ticks, toggle
from weakspot.cli.study.waiting import while_waiting
from weakspot.cli.terminal import drawing, open_on_desktop
from weakspot.home.places import Subject
from weakspot.session.examining import Taught
from weakspot.session.reply import Key, Marked, Progress, Question

_ENTER = {"c-m": "enter", "c-j": "enter"}
_QUIT = {"c-c": "quit", "c-d": "quit"}
_MENDING = {"c-r": "edit", "c-x": "drop", "c-p": "add"}
_MENDING_LEGEND = [("^R", "edit"), ("^X", "drop"), ("^P", "add a point")]
_ASKING = {**_ENTER, **_QUIT, "c-t": "hint", "c-n": "unknown", "c-s": "skip", "c-z": "undo"}
_ASKING_LEGEND = [
    ("Enter", "answer"),
    ("^N", "don't know"),
    ("^T", "hint"),
    ("^S", "skip"),
    ("^Z", "undo"),
    ("^C", "pause"),
]
_LOOKING = {**_QUIT, **MARK_KEYS, "q": "quit", "u": "undo", "c-z": "undo", "v": "void"}
_MARKING = {**_LOOKING, "n": "note", "s": "skip", "c-s": "skip"}
_TICKING = {key: name for key, name in _MARKING.items() if not key.isdigit()} | dict.fromkeys(_ENTER, "ticks")
_REVEALING = _LOOKING | dict.fromkeys([*_ENTER, " "], "next")
_BY_DIGIT, _BY_LETTER = [*MARK_KEYS.items()][:4], [*MARK_KEYS.items()][4:]
_OTHER_KEYS = [("n", "note"), ("s", "skip"), ("u", "undo"), ("q", "pause")]
_REVEALING_LEGEND = [("Enter", "go on"), *_BY_DIGIT, ("v", "void"), ("u", "undo"), ("q", "pause")]
_ASKING_TO_BE_TAUGHT = {"e": "explanation", "x": "example"}


@contextmanager
def live_screen(subject: Subject) -> Iterator["LiveScreen"]:
    # Raw between panels too, so that a key pressed during a save is neither echoed nor a signal.
    with drawing(), get_app_session().input.raw_mode():
        yield LiveScreen(subject)


class LiveScreen:
    def __init__(self, subject: Subject) -> None:
        self.subject = subject
        # By point and step, so that a hint or an undo loses no typing.
        self.drafts: dict[tuple[str, int], str] = {}
        self.trail = Trail()

    def tell(self, lines: Sequence[str], *, headline: bool = False) -> None:
        first = next((line for line in lines if line), None)
        for line in lines:
            _print(wrap(styled(line, "bold" if headline and line is first else ""), terminal_width()))

    def result(self, marked: Marked) -> None:
        width = terminal_width()
        self.drafts = {key: text for key, text in self.drafts.items() if key[0] != marked.question.point}
        if marked.question.exercise and self.trail.wording:  # and so not again after an overruling
            self._follow(marked.question)
            worked = wrap(styled("\nThe worked answer\n", "bold") + from_markdown(marked.key.answer), width)
            _print([*worked, [], *views.step_marks(marked.key, width)])
        self.trail = Trail()
        _print(views.result_lines(marked, width))

    def _follow(self, question: Question) -> None:
        if question.exercise:
            wording, steps = self.trail.news(question.exercise)
            width, title = terminal_width(), styled(f"\n{question.exercise.title}\n", "bold")
            _print(wrap(title + from_markdown(f"{wording}\n"), width) if wording else [])
            _print([line for step in steps for line in wrap(from_markdown(step), width)])

    def ask(self, question: Question, progress: Progress | None) -> Action:
        self._follow(question)
        place = (question.point, len(question.exercise.answers) if question.exercise else 0)

        def keep(buffer: Buffer) -> None:
            self.drafts[place] = buffer.text
            keep_draft(self.subject, question.token, buffer.text)

        text = self.drafts.get(place) or draft_for(self.subject, question.token)
        draft = Buffer(document=Document(text), on_text_changed=keep)
        more_keys = " · Alt+Enter: new line" + (
            " · /void /harder /easier" if "void" in question.actions else ""
        )
        status = views.progress_line(progress) + styled(more_keys, DIM)
        panel = Panel(
            _ASKING_LEGEND, _ASKING, question, partial(views.question_lines, question), status, draft
        )
        if (pressed := self._run(panel, question.text)) != "enter":
            return Action(pressed)
        action = typed(draft.text)
        if not action.text:
            draft.text = ""
        return action

    def judge(self, question: Question, key: Key, progress: Progress | None) -> Action:
        note, findings, status = Buffer(multiline=False), first_ticks(key), views.progress_line(progress)
        shown = [question.text, key.answer, *([] if key.by_line else key.why)]
        while True:
            noted = styled(f" · note: {note.text}" if note.text else "", DIM)
            if key.by_line:
                panel = _ticking(question, key, findings, status, noted)
            else:
                panel = _marking(question, key, status, noted)
            if (pressed := self._run(panel, *shown)) != "note":
                return Action(pressed, note.text, findings)
            _take_note(panel, note)

    def reveal(self, marked: Marked, progress: Progress | None) -> Action:
        question, key, status = marked.question, marked.key, views.progress_line(progress)
        if question.exercise:  # whose worked answer stands above
            return Action(self._run(Panel(_REVEALING_LEGEND, _REVEALING, status=status)))
        panel = _comparison(question, key, status, _REVEALING_LEGEND, _REVEALING)
        return Action(self._run(panel, question.text, key.answer, *key.why))

    def teach(self, taught: Taught, added: str) -> Action:
        asking = _ASKING_TO_BE_TAUGHT if taught.can_explain else {}
        legend = [("Enter", "go on"), *asking.items(), ("u", "undo"), ("q", "pause")]
        keys = _QUIT | dict.fromkeys([*_ENTER, " "], "next") | asking | {"u": "undo", "q": "quit"}
        return Action(
            self._run(Panel(legend, keys, body=partial(views.lesson_lines, taught, added), is_tall=True))
        )

    def write(self, title: str, text: str) -> str | None:
        draft = Buffer(document=Document(text))
        legend = [("Enter", "done"), ("Alt+Enter", "new line"), ("^C", "give up")]
        panel = Panel(legend, _ENTER | _QUIT, buffer=draft, is_tall=True)
        panel.body = lambda width, _: views.preview_lines(title, draft.text, width)
        return draft.text if panel.run() == "enter" else None

    def _run(self, panel: Panel, *texts: str) -> str:
        """With the keys that mend the point, and one that opens any pictures in these texts."""
        panel.legend, panel.keys = [*panel.legend, *_MENDING_LEGEND], {**panel.keys, **_MENDING}
        if places := picture_places(self.subject, *texts):
            panel.legend, panel.keys = [("^O", "picture"), *panel.legend], {**panel.keys, "c-o": "picture"}
        while (pressed := panel.run()) == "picture":
            for place in places:
                _print([styled(place, DIM)])  # unwrapped, so that it can be clicked or copied
                if is_safe_to_open(self.subject, place):
                    open_on_desktop(place)
        return pressed

    def waiting(self, message: str) -> AbstractContextManager[None]:
        return while_waiting(message)

    def choose(self, prompt: str, options: Mapping[str, str]) -> str:
        default = next(iter(options))
        legend = [("Enter" if key == default else key, label) for key, label in options.items()]
        keys = _QUIT | dict.fromkeys(_ENTER, default) | {key: key for key in options}
        pressed = Panel(legend, keys, body=lambda width, _: wrap(styled(prompt), width)).run()
        return "q" if pressed == "quit" else pressed


def _ticking(question: Question, key: Key, findings: list[str], progress: Text, note: Text) -> Panel:
    """A recall point's lines, with a key to tick each, over the mark that the ticks would be saved as."""

    def status() -> Text:
        line = progress + views.would_save(result_of_ticks(question, findings))
        if key.suggested and findings == key.findings:
            line += styled(", as the model suggests", "bold")
        return line + note

    def switch(event: KeyPressEvent) -> None:
        toggle(findings, event.data)
        panel.status = status()

    legend = [(f"1-{len(findings)}", "tick"), ("a", "all"), ("Enter", "save"), *_BY_LETTER, *_OTHER_KEYS]
    switches = dict.fromkeys(["a", *map(str, range(1, len(findings) + 1))], switch)
    body = partial(views.line_by_line, question, key, findings)
    panel = Panel(legend, _TICKING, question, body, status(), is_tall=True, switches=switches)
    return panel


def _marking(question: Question, key: Key, progress: Text, note: Text) -> Panel:
    void = [("v", "void")] if "void" in question.actions else []
    if not key.suggested:
        legend = [*_BY_DIGIT, *_OTHER_KEYS, *void]
        return _comparison(question, key, progress + note, legend, _MARKING)
    # On one line, since the reasons need the room.
    legend = [("Enter", "agree"), *_BY_DIGIT, ("n", "note"), *void, ("u", "undo")]
    status = progress + styled(f" · the model suggests {key.suggested}", "bold") + note
    return _comparison(question, key, status, legend, _MARKING | dict.fromkeys(_ENTER, key.suggested))


def _comparison(
    question: Question, key: Key, status: Text, legend: Sequence[tuple[str, str]], keys: Mapping[str, str]
) -> Panel:
    body = partial(views.comparison, question, key)
    if key.by_line and key.findings:
        body = partial(views.line_by_line, question, key, None)
    elif not question.exercise and (hint := likeness_hint(question.words, key)):
        status = status + styled(f" · {hint}", DIM)
    return Panel(legend, keys, question, body, status, is_tall=key.by_line)


def _take_note(under: Panel, note: Buffer) -> None:
    legend = [("Enter", "keep this note, for a weak or missed answer")]
    panel = Panel(legend, _ENTER | _QUIT, under.question, under.body, buffer=note, is_tall=under.is_tall)
    if panel.run() == "quit":
        note.reset()


def _print(lines: Sequence[Text]) -> None:
    for line in lines:
        print_formatted_text(FormattedText(line))
