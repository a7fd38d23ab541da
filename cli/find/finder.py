"""The finder's keys and state. It is inline, and takes half of the terminal's height."""

import gc
from functools import partial

from prompt_toolkit import Application
from prompt_toolkit.application import get_app_session
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import BufferControl, FormattedTextControl, HSplit, Layout, VSplit, Window

from weakspot.cli.find import views
from weakspot.cli.layout import DIM, Text, joined
from weakspot.cli.study.panel import terminal_width
from weakspot.cli.study.views import key_lines
from weakspot.reports.search import Entry, Search

_MOVES = {"c-j": 1, "c-n": 1, "down": 1, "c-k": -1, "c-p": -1, "up": -1}
_SCROLLS = {"pagedown": 3, "pageup": -3}
_LEGEND = [("Enter", "edit"), ("^J", "down"), ("^K", "up"), ("Esc", "quit")]
_FEWEST_LINES_FOR_A_PREVIEW, _FEWEST_FOR_A_LEGEND = 3, 6
_ESCAPE_WAIT_SECONDS = 0.05


class Finder:
    def __init__(self, search: Search, query: str = "") -> None:
        self.search, self.matches = search, search.matches(query)
        self.query = Buffer(document=Document(query), multiline=False, on_text_changed=self._search_again)
        self.chosen = self.top = self.scrolled = 0
        self.names_subjects = len({entry.subject for entry in search.entries}) > 1

    def run(self) -> Entry | None:
        try:
            return self.application().run()
        except EOFError:  # the terminal has gone
            return None

    def application(self) -> Application[Entry | None]:
        typing = Window(BufferControl(self.query), height=1, get_line_prefix=lambda *_: [("bold", "› ")])
        tally = FormattedTextControl(lambda: [(DIM, f" {len(self.matches):,}/{len(self.search.entries):,} ")])
        below = Window(FormattedTextControl(lambda: joined(self._lines())), height=_height)
        layout = Layout(HSplit([VSplit([typing, Window(tally, dont_extend_width=True)]), below]))
        application = Application[Entry | None](layout, key_bindings=self._bindings(), erase_when_done=True)
        gc.freeze()  # a collection that went through every row would hold up a keystroke
        application.ttimeoutlen = _ESCAPE_WAIT_SECONDS
        return application

    def _search_again(self, query: Buffer) -> None:
        self.matches = self.search.matches(query.text)
        self.chosen = self.top = self.scrolled = 0

    def _lines(self) -> list[Text]:
        width, height = terminal_width(), _height()
        legend = key_lines(_LEGEND, width)[:1] if height >= _FEWEST_FOR_A_LEGEND else []
        room = height - len(legend)
        lines = self._list_and_preview(width, room) if self.matches else [views.NO_MATCH]
        return [*lines, *[Text()] * (room - len(lines)), *legend]

    def _list_and_preview(self, width: int, room: int) -> list[Text]:
        listed = min(len(self.matches), room // 2 if room >= _FEWEST_LINES_FOR_A_PREVIEW else room)
        self.top = min(max(self.top, self.chosen - listed + 1), self.chosen)
        shown, entry, query = self.matches[self.top :][:listed], self.matches[self.chosen], self.query.text
        lines = views.listing(shown, entry, query, width, with_subjects=self.names_subjects)
        if room < _FEWEST_LINES_FOR_A_PREVIEW:
            return lines
        room -= listed + 1
        preview = views.preview(entry, query, width, lines[self.chosen - self.top])
        self.scrolled = max(min(self.scrolled, len(preview) - room), 0)
        rule = views.rule(entry, width, above=self.scrolled, below=len(preview) - room - self.scrolled)
        return [*lines, rule, *preview[self.scrolled : self.scrolled + room]]

    def _bindings(self) -> KeyBindings:
        bindings = KeyBindings()
        for key, step in _MOVES.items():
            bindings.add(key)(partial(self._move, step))
        for key, step in _SCROLLS.items():
            bindings.add(key)(partial(self._scroll, step))
        for key in ("escape", "c-c", "c-d"):
            bindings.add(key, eager=True)(lambda event: event.app.exit(result=None))
        bindings.add("c-m")(self._choose)
        bindings.add("<bracketed-paste>")(lambda event: self.query.insert_text(" ".join(event.data.split())))
        return bindings

    def _choose(self, event: KeyPressEvent) -> None:
        if self.matches:
            event.app.exit(result=self.matches[self.chosen])

    def _move(self, step: int, _event: KeyPressEvent) -> None:
        self.chosen, self.scrolled = max(min(self.chosen + step, len(self.matches) - 1), 0), 0

    def _scroll(self, step: int, _event: KeyPressEvent) -> None:
        self.scrolled += step


def _height() -> int:
    """How many lines there are under the query."""
    return max(get_app_session().output.get_size().rows // 2 - 1, 1)
