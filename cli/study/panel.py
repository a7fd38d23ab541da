"""The part of the terminal that is redrawn: inline, and at most half the height unless it is tall."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from prompt_toolkit import Application
from prompt_toolkit.application import get_app_session
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import BufferControl, FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.utils import get_cwidth

from weakspot.cli.layout import Text, joined, styled
from weakspot.cli.study import views
from weakspot.session.reply import Question

_PROMPT = "› "


class _Frame(NamedTuple):
    above: list[Text]
    input_height: int
    below: list[Text]


def terminal_width() -> int:
    # One short of the edge, where terminals disagree about wrapping.
    return max(get_app_session().output.get_size().columns - 1, 10)


@dataclass
class Panel:
    legend: Sequence[tuple[str, str]]
    keys: Mapping[str, str]  # from a key to what `run` returns for it
    question: Question | None = None  # for the heading
    body: Callable[[int, int], list[Text]] = lambda *_: []  # given the width, and the height that fits
    status: Text = field(default_factory=list)
    buffer: Buffer | None = None
    scrolled: int = 0
    is_tall: bool = False  # it may take all the height, if it needs it
    # Keys that change what it shows, and leave it running.
    switches: Mapping[str, Callable[[KeyPressEvent], None]] = field(default_factory=dict)

    def run(self) -> str:
        def lines(part: Callable[[_Frame], list[Text]], *, focusable: bool = False) -> Window:
            control = FormattedTextControl(
                lambda: joined(part(self._frame())), focusable=focusable, show_cursor=False
            )
            return Window(control, height=lambda: len(part(self._frame())))

        windows = [
            lines(lambda frame: frame.above, focusable=not self.buffer),
            lines(lambda frame: frame.below),
        ]
        if self.buffer:
            typing = Window(
                BufferControl(self.buffer),
                height=lambda: self._frame().input_height,
                wrap_lines=True,
                get_line_prefix=lambda line, wraps: [
                    ("bold", " " * len(_PROMPT) if line or wraps else _PROMPT)
                ],
            )
            windows.insert(1, typing)
        application = Application[str](
            Layout(HSplit(windows)), key_bindings=self._bindings(), erase_when_done=True
        )
        try:
            return application.run()
        except EOFError:  # the terminal has gone
            return "quit"

    def _frame(self) -> _Frame:
        rows = get_app_session().output.get_size().rows
        width, height = terminal_width(), max(rows - 1 if self.is_tall else rows // 2, 4)
        legend = views.key_lines(self.legend, width)[: max(height - 5, 1)]
        typed = self.buffer.text.split("\n") if self.buffer else []
        needed = sum(get_cwidth(line) // (width + 1 - len(_PROMPT)) + 1 for line in typed)
        title = views.header(self.question, width) if self.question else []
        header = [title] if height > 4 or not self.buffer else []
        room = height - len(header) - 1 - len(legend)
        body = self.body(width, room - needed)
        input_height = min(needed, max(room - len(body), room // 3, 1))
        room = max(room - input_height, 1)
        self.scrolled = max(min(self.scrolled, len(body) - room), 0)
        status = self.status
        if len(body) > room:
            more = len(body) - room - self.scrolled
            status = styled(f"↓ {more} more (PgDn)  " if more else "↑ PgUp  ", "fg:ansiyellow") + status
        shown = body[self.scrolled : self.scrolled + room]
        spare = [Text()] * (len(body) < room)
        return _Frame(
            [*spare, *filter(None, header), *shown], input_height, [*filter(None, [status]), *legend]
        )

    def _bindings(self) -> KeyBindings:
        bindings = KeyBindings()
        for key, outcome in self.keys.items():
            bindings.add(key, eager=True)(partial(self._finish, outcome))
        for key, switch in self.switches.items():
            bindings.add(key)(switch)
        bindings.add("escape", "enter")(lambda event: self.buffer.insert_text("\n") if self.buffer else None)
        scrolling = {"pagedown": 3, "pageup": -3} | ({} if self.buffer else {"down": 1, "up": -1})
        for key, step in scrolling.items():
            bindings.add(key)(partial(self._scroll, step))
        return bindings

    def _finish(self, outcome: str, event: KeyPressEvent) -> None:
        """Unless the key edits the text: ^D deletes a letter, and Enter after a backslash adds a line."""
        buffer = self.buffer
        if buffer and event.key_sequence[0].key == "c-d" and buffer.text:
            buffer.delete()
        elif buffer and outcome == "enter" and buffer.document.text_before_cursor.endswith("\\"):
            buffer.delete_before_cursor()
            buffer.insert_text("\n")
        else:
            event.app.exit(result=outcome)

    def _scroll(self, step: int, _event: KeyPressEvent) -> None:
        self.scrolled += step
