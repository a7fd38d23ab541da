"""`weakspot study`, through a pipe and on a terminal."""

import os
import re
import signal
import time

import pexpect
import pyte
import pytest

from screens import terminals
from stock import findings
from support import AT, SCRIPTS, due_row, marks, new_rows, read, records, row, run, text_of, write
from weakspot import session

LEDGER = row(1, cue="What is a ledger?", answer="The entries sorted by account", source="books.md#L9")
ALT_ENTER, CTRL_C, CTRL_N, CTRL_S, CTRL_T, CTRL_Z, PAGE_DOWN = "\x1b\r", *"\x03\x0e\x13\x14\x1a", "\x1b[6~"


def piped(path, *lines):
    done = run("weakspot", "study", path, "--at", AT, stdin="".join(f"{line}\n" for line in lines))
    assert (done.returncode, "\x1b" in done.stdout) == (0, False)
    return done.stdout


def test_a_whole_session_works_through_a_pipe():
    path = write(text_of(LEDGER, *new_rows(3, first=2)))
    said = piped(
        path,
        "sorted\\",
        "accounts",
        "nonsense",
        "2 too vague",
        "/skip",
        "?",
        "/hint",
        "Key number 4",
        "",
        "c",
    )
    for part in ("4 new points", "You: [sorted]\n~accounts~", "From: books.md#L9", "back tomorrow", "Hint: "):
        assert part in said
    assert "3 points answered: 2 weak, 1 missed (1 comeback, 1 skipped)." in said
    assert (marks(path), read(path).spot("P1").note) == ({"P1": "△", "P3": "✗", "P4": "△"}, "too vague")


def test_the_end_of_input_pauses_and_the_stored_answer_is_there_next_time():
    path = write(text_of(LEDGER))
    assert "Paused" in piped(path, "my words")
    assert "You: my words" in piped(path, "3")
    assert marks(path) == {"P1": "✓"}
    assert "Nothing to ask right now." in piped(path)


@pytest.mark.parametrize(("choice", "fourth"), [("", "P4"), ("u", "P6")])
def test_with_a_backlog_a_review_is_the_default_choice(choice, fourth):
    path = write(text_of(*map(due_row, range(1, 6)), *new_rows(9, first=6)))
    assert "5 re-tests are waiting" in piped(path, choice, *["x", "3"] * 4)
    assert records(path)[-1].point == fourth


class Terminal:
    def __init__(self, path, rows=24, columns=80, **environment):
        self.screen, self.raw = pyte.Screen(columns, rows), b""
        self.stream = pyte.ByteStream(self.screen)
        inherited = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
        self.child = pexpect.spawn(
            str(SCRIPTS / "weakspot"),
            ["study", str(path), "--at", AT],
            dimensions=(rows, columns),
            env=inherited | {"TERM": "xterm-256color", "PYTHONUTF8": "1"} | environment,
        )

    @property
    def lines(self):
        return "\n".join(line.rstrip() for line in self.screen.display).rstrip().split("\n")

    def press(self, keys, *, until):
        self.child.send(keys)
        deadline = time.monotonic() + 30
        while not re.search(until, "\n".join(self.lines), re.S):
            assert time.monotonic() < deadline, "\n".join(self.lines)
            try:
                data = self.child.read_nonblocking(65536, timeout=0.2)
            except pexpect.TIMEOUT:
                continue
            self.raw += data
            self.stream.feed(data)

    def cell(self, word):
        y = next(y for y, line in enumerate(self.lines) if word in line)
        return self.screen.buffer[y][self.lines[y].index(word)]


@pytest.fixture
def terminal():
    yield from terminals(Terminal, ready="pause")


def test_a_whole_session_on_a_terminal(terminal):
    path = write(text_of(LEDGER, *new_rows(3, first=2)))
    screen = terminal(path)
    screen.press(f"sorted{ALT_ENTER}accounts\r", until="1 missed.*pause")
    assert any(re.match(r"sorted +│ The entries sorted by account", line) for line in screen.lines)
    assert (screen.cell("sorted").fg, screen.cell("accounts").fg) == ("green", "brown")
    screen.press("1", until=r"back later in this session, then tomorrow.*Question 2.*1 of 4 done")
    screen.press(CTRL_Z, until="Undone.*1 missed")
    screen.press("3", until=r"back in 2 days.*Question 2\?")
    screen.press(CTRL_S, until=r"Question 3\?")
    screen.press(f"Key {CTRL_T}", until="Hint: ")
    screen.press("number 3\r", until=r"counts as weak.*Question 4\?")
    screen.press(CTRL_N, until="Key number 4.*go on")
    screen.press("\rKey number 4\r", until="3 points answered.*stop")
    screen.child.send("q")
    screen.child.expect(pexpect.EOF)
    assert (screen.child.wait(), marks(path)) == (0, {"P1": "✓", "P3": "△", "P4": "✗"})
    assert b"\x1b[?1049h" not in screen.raw  # inline: never the alternate screen


@pytest.mark.parametrize(("rows", "columns"), [(24, 80), (14, 40)])
def test_long_text_scrolls_within_half_the_height(terminal, rows, columns):
    lines = "<br>".join(f"line {n}" for n in range(20))
    screen = terminal(
        write(text_of(row(1, cue=lines, answer=lines.upper().replace("LINE", "KEY")))), rows, columns
    )
    opening = next(y for y, line in enumerate(screen.lines) if "Question 1" in line)
    screen.press(f"a{ALT_ENTER}" * 15 + "last", until="last.*pause")
    assert len(screen.lines) - opening <= rows // 2
    screen.press("\r", until="more.*1 missed")
    assert len(screen.lines) - opening <= rows // 2
    screen.press(PAGE_DOWN * 15, until="KEY 19")


def test_keys_pressed_while_a_model_marks_do_nothing_but_ctrl_c_stops_the_wait(terminal, model):
    model.seconds["findings"] = 600
    model.replies["findings"] = findings("missing", mistake="It is about accounts.")
    path = write(text_of(LEDGER, row(2)))
    screen = terminal(path)
    screen.press("a book\r", until="model is marking")
    screen.press(f"3\r{CTRL_C}", until="a book +│.*1 missed")
    assert not marks(path)
    screen.press("2", until="Enter go on")
    screen.press("\r", until="Question 2")
    screen.press("no idea\r", until="model is marking")
    screen.child.send("3\r")
    model.hurry.set()
    screen.press("", until="It is about accounts.*go on")
    assert marks(path) == {"P1": "△", "P2": "✗"}


@pytest.mark.parametrize("key", [CTRL_S, CTRL_T, CTRL_Z])
def test_a_key_does_nothing_once_its_question_has_been_answered_elsewhere(terminal, key):
    path = write(text_of(*new_rows(3)))
    screen = terminal(path)
    screen.press("", until="Question 1")
    elsewhere = session.answer(path, "my words", result="correct", at=AT)
    screen.press(key, until="moved on elsewhere.*Question 2")
    assert (session.start(path, at=AT).question, marks(path)) == (elsewhere.question, {"P1": "✓"})


def test_without_colour_the_highlights_are_still_there(terminal):
    screen = terminal(write(text_of(LEDGER)), NO_COLOR="1")
    screen.press("sorted accounts\r", until="1 missed")
    assert screen.cell("sorted").bold and screen.cell("accounts").underscore
    assert not re.search(rb"\x1b\[(?:\d+;)*(?:[349]\d|10\d)[;m]", screen.raw)


def test_killing_the_terminal_session_loses_no_answer(terminal):
    path = write(text_of(LEDGER, row(2)))
    screen = terminal(path)
    screen.press("my wor", until="my wor")
    screen.child.kill(signal.SIGKILL)
    screen = terminal(path)
    screen.press("ds\r", until="1 missed")
    screen.child.kill(signal.SIGKILL)
    screen = terminal(path)
    screen.press("", until="my words +│")
    screen.press("3", until=r"Question 2\?")
    screen.press(CTRL_C, until="1 point answered.*Paused")
    assert marks(path) == {"P1": "✓"}
