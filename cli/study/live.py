"""A session on a real terminal: one panel at a time, with the results left above it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import partial

from prompt_toolkit import print_formatted_text
from prompt_toolkit.application import create_app_session
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import FormattedText
from prompt_toolkit.input import create_input
from prompt_toolkit.output import create_output
from prompt_toolkit.output.vt100 import Vt100_Output

from weakspot.app.comparison import result_of_ticks
from weakspot.app.pictures import picture_places
from weakspot.app.turns import draft_for, keep_draft
from weakspot.cli.layout import Text, from_markdown, styled, wrap
from weakspot.cli.study import views
from weakspot.cli.study.panel import Panel, terminal_width
from weakspot.cli.study.pictures import open_picture
from weakspot.cli.study.screen import MARK_KEYS, Action, Trail, likeness_hint, typed
from weakspot.cli.study.ticks import Ticks
from weakspot.cli.study.waiting import while_marking
from weakspot.home.places import Subject
from weakspot.session.reply import Key, Marked, Progress, Question

_ENTER = {"c-m": "enter", "c-j": "enter"}
_QUIT = {"c-c": "quit", "c-d": "quit"}
_ASKING = {**_ENTER, **_QUIT, "c-t": "hint", "c-n": "unknown", "c-s": "skip", "c-z": "undo"}
_ASKING_LEGEND = [
    ("Enter", "answer"),
    ("^N", "don't know"),
    ("^T", "hint"),
    ("^S", "skip"),
    ("^Z", "undo"),
    ("^C", "pause"),
]
_LOOKING = {**_QUIT, "q": "quit", "u": "undo", "c-z": "undo"}
_MARKING = {**_LOOKING, **MARK_KEYS, "n": "note", "v": "void", "s": "skip", "c-s": "skip"}
_MARKING_LEGEND = [*list(MARK_KEYS.items())[:4], ("n", "note"), ("s", "skip"), ("u", "undo"), ("q", "pause")]
_TICKING = {key: name for key, name in _MARKING.items() if not key.isdigit()} | dict.fromkeys(_ENTER, "ticks")
_TICKING_LEGEND = [("a", "all"), ("Enter", "save"), *list(MARK_KEYS.items())[4:], *_MARKING_LEGEND[4:]]


@contextmanager
def live_screen(subject: Subject) -> Iterator["LiveScreen"]:
    keyboard, output = create_input(), create_output()
    if isinstance(output, Vt100_Output):
        output.enable_cpr = False  # asking where the cursor is stalls a terminal that does not answer
    # Raw between panels too, so that a key pressed during a save is neither echoed nor a signal.
    with create_app_session(keyboard, output), keyboard.raw_mode():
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
        panel = Panel(
            lambda width: views.header(question, width),
            lambda width, _height: views.question_lines(question, width),
            views.progress_line(progress)
            + styled(" · Alt+Enter: new line" + (" · /void" if question.written else ""), "dim"),
            _ASKING_LEGEND,
            _ASKING,
            draft,
        )
        if (pressed := self._run(panel, question.text)) != "enter":
            return Action(pressed)
        action = typed(draft.text)
        if action.name != "answer":
            draft.text = ""
        return action

    def judge(self, question: Question, key: Key, progress: Progress | None) -> Action:
        note = Buffer(multiline=False)
        if key.by_line:
            return self._tick(question, key, progress, note)
        while True:
            noted, legend, keys = Text(), _MARKING_LEGEND, _MARKING
            if key.suggested:
                noted += styled(f" · the model suggests {key.suggested}", "bold")
                # On one line, since the reasons need the room.
                legend = [("Enter", "agree"), *_MARKING_LEGEND[:5], ("v", "void"), ("u", "undo")]
                keys = _MARKING | dict.fromkeys(_ENTER, key.suggested)
            elif question.written:
                legend = [*_MARKING_LEGEND, ("v", "void")]
            if note.text:
                noted += styled(f" · note: {note.text}", "dim")
            panel = _comparison(question, key, views.progress_line(progress) + noted, legend, keys)
            if (pressed := self._run(panel, question.text, key.answer, *key.why)) != "note":
                return Action(pressed, note.text)
            _take_note(panel, note)

    def _tick(self, question: Question, key: Key, progress: Progress | None, note: Buffer) -> Action:
        ticks = Ticks.of(key)
        while True:
            panel = _ticking(question, key, ticks, views.progress_line(progress), note.text)
            if (pressed := self._run(panel, question.text, key.answer)) != "note":
                return ticks.saved(note.text) if pressed == "ticks" else Action(pressed, note.text)
            _take_note(panel, note)

    def reveal(self, marked: Marked, progress: Progress | None) -> Action:
        legend = [
            ("Enter", "go on"),
            *_MARKING_LEGEND[:4],
            ("v", "void"),
            ("u", "undo"),
            ("q", "pause"),
        ]
        keys = _LOOKING | MARK_KEYS | {"v": "void"} | dict.fromkeys([*_ENTER, " "], "next")
        if marked.question.exercise:  # whose worked answer stands above
            return Action(
                Panel(lambda _: [], lambda *_: [], views.progress_line(progress), legend, keys).run()
            )
        panel = _comparison(marked.question, marked.key, views.progress_line(progress), legend, keys)
        return Action(self._run(panel, marked.question.text, marked.key.answer, *marked.key.why))

    def _run(self, panel: Panel, *texts: str) -> str:
        """With a key that opens any pictures in these texts."""
        if places := picture_places(self.subject, *texts):
            panel.legend, panel.keys = [("^O", "picture"), *panel.legend], {**panel.keys, "c-o": "picture"}
        while (pressed := panel.run()) == "picture":
            for place in places:
                _print([styled(place, "dim")])  # unwrapped, so that it can be clicked or copied
                open_picture(place)
        return pressed

    def waiting(self) -> AbstractContextManager[None]:
        return while_marking()

    def choose(self, prompt: str, options: Mapping[str, str]) -> str:
        default = next(iter(options))
        legend = [("Enter" if key == default else key, label) for key, label in options.items()]
        keys = _QUIT | dict.fromkeys(_ENTER, default) | {key: key for key in options}
        pressed = Panel(lambda _: [], lambda width, _: wrap(styled(prompt), width), [], legend, keys).run()
        return "q" if pressed == "quit" else pressed


def _ticking(question: Question, key: Key, ticks: Ticks, progress: Text, note: str) -> Panel:
    """A recall point's lines, with a key to tick each, over the mark that the ticks would be saved as."""

    def status() -> Text:
        line = progress + views.would_save(result_of_ticks(question, ticks.findings))
        if key.suggested and ticks.findings == key.findings:
            line += styled(", as the model suggests", "bold")
        return line + styled(f" · note: {note}" if note else "", "dim")

    def switch(change: Callable[[], None]) -> None:
        change()
        panel.status = status()

    lines = len(key.criteria)
    switches = {str(line + 1): partial(switch, partial(ticks.toggle, line)) for line in range(lines)}
    panel = Panel(
        partial(views.header, question),
        lambda width, height: views.line_by_line(question, key, ticks.findings, width, height),
        status(),
        [(f"1-{lines}", "tick"), *_TICKING_LEGEND],
        _TICKING,
        is_tall=True,
        switches=switches | {"a": partial(switch, ticks.toggle_all)},
    )
    return panel


def _comparison(
    question: Question, key: Key, status: Text, legend: Sequence[tuple[str, str]], keys: Mapping[str, str]
) -> Panel:
    if key.by_line and key.findings:
        body = partial(views.line_by_line, question, key, None)
        return Panel(partial(views.header, question), body, status, legend, keys, is_tall=True)
    hint = "" if question.exercise else likeness_hint(question.words, key)
    return Panel(
        lambda width: views.header(question, width),
        lambda width, height: views.comparison(question, key, width, height),
        status + styled(f" · {hint}" if hint else "", "dim"),
        legend,
        keys,
        is_tall=key.by_line,
    )


def _take_note(under: Panel, note: Buffer) -> None:
    legend = [("Enter", "keep this note, for a weak or missed answer")]
    panel = Panel(under.header, under.body, [], legend, _ENTER | _QUIT, note, is_tall=under.is_tall)
    if panel.run() == "quit":
        note.reset()


def _print(lines: Sequence[Text]) -> None:
    for line in lines:
        print_formatted_text(FormattedText(line))
