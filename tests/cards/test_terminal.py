"""`weakspot find` and `weakspot new` on a pseudo-terminal."""

import shlex
import sys
from pathlib import Path

import pytest

from screens import Terminal, terminals
from support import due_row, entry, marks, new_rows, read, row, text_of, write

CTRL_C, CTRL_D, CTRL_J, CTRL_K, ESCAPE, PAGE_DOWN = *"\x03\x04\n\x0b\x1b", "\x1b[6~"
LONG = row(40, cue="What is a ledger?", answer="<br>".join(f"Line {n}" for n in range(1, 13)))
TEXT = text_of(due_row(1), *new_rows(30, first=2), LONG, queue=[entry(1)])


@pytest.fixture
def terminal():
    yield from terminals(Terminal, ready="›")


def editor(old, new, status=0):
    """One that takes arguments, and has a space in its path."""
    Path("my editor.py").write_text(
        "import pathlib, sys\n_, old, new, status, name = sys.argv\nfile = pathlib.Path(name)\n"
        "file.write_text(file.read_text().replace(old, new))\nsys.exit(int(status))"
    )
    return shlex.join([sys.executable, "my editor.py", old, new, str(status)])


def test_the_list_and_the_preview_follow_the_keys(terminal):
    screen = terminal("f", "--in", write(TEXT))
    screen.press("", until=r"32/32\n▸ Question 1\?.*Key number 1\n")
    screen.press(CTRL_J * 7, until=r"▸ Question 8\?.*Key number 8")
    screen.press(CTRL_K, until=r"▸ Question 7\?.*Key number 7")
    screen.press("ldgr", until=r" 1/32\n▸ What is a ledger\?.*4 more.*Line 8\n")
    screen.press(PAGE_DOWN * 2, until="PgUp.*Line 12")
    screen.press("z\r", until="Nothing matches")
    assert (screen.finish(ESCAPE), screen.text) == (0, "")


@pytest.mark.parametrize(("rows", "columns"), [(24, 80), (9, 30), (4, 12)])
def test_the_finder_takes_at_most_half_the_height(terminal, rows, columns):
    screen = terminal("find", "--in", write(TEXT), rows=rows, columns=columns)
    screen.press("led", until="▸ W.*quit" if rows == 24 else "▸ W")
    assert screen.text.count("\n") < rows // 2


@pytest.mark.parametrize(("no_color", "colour"), [("", "brown"), ("1", "default")])
def test_a_match_shows_with_or_without_colour(terminal, no_color, colour):
    screen = terminal("find", "ledger", "--in", write(TEXT), NO_COLOR=no_color)
    screen.press("", until="quit")
    other, matched = (screen.screen.buffer[1]["▸ What is a ledger".index(word)] for word in ("is", "ledger"))
    assert (matched.fg, matched.underscore, other.underscore) == (colour, True, False)


@pytest.mark.parametrize(("reply", "kept"), [("y\r", {}), ("\r", {"P1": "✓"}), (CTRL_D, {"P1": "✓"})])
def test_after_a_real_change_a_reset_is_offered(terminal, reply, kept):
    screen = terminal("find", "--in", path := write(TEXT), VISUAL=editor("Key", "Other"), EDITOR="false")
    screen.press("\r", until=r"Saved P1.*Reset its schedule.*\[y/N\]")
    assert screen.finish(reply) == 0
    assert (read(path).points["P1"].answer, marks(path), list(read(path).queue)) == (
        "Other number 1",
        kept,
        list(kept),
    )


def test_a_change_of_spacing_alone_offers_no_reset(terminal):
    screen = terminal("find", "--in", path := write(TEXT), EDITOR=editor("\n", "  \n\n"))
    assert (screen.finish("\r"), screen.text, path.read_text("utf-8")) == (0, "P1 is unchanged.", TEXT)


@pytest.mark.parametrize(
    ("old", "status", "cause"), [("Key", 3, "ended with status 3"), ("---", 0, "no --- line.*again")]
)
def test_a_failed_editor_or_a_broken_card_loses_nothing(terminal, old, status, cause):
    screen = terminal(
        "find", "--in", path := write(TEXT), columns=300, EDITOR=editor(old, "My words", status)
    )
    screen.press("\r", until=cause)
    assert (screen.finish("" if status else "n\r"), path.read_text("utf-8")) == (1, TEXT)
    assert "My words" in Path(screen.text.split("\n")[-1]).read_text()


@pytest.mark.parametrize("named", ["no-such-editor -w", "'unclosed"])
def test_an_editor_that_cannot_be_run_is_named(terminal, named):
    screen = terminal("find", "--in", write(TEXT), EDITOR=named)
    assert screen.finish("\r") == 1
    assert screen.text.startswith(f"{named}: this editor can't be run")


def test_an_answer_of_several_lines_is_typed_or_given_up(terminal, home):
    assert (terminal("new", "why").finish(f"Because{CTRL_C}"), home.exists()) == (130, False)
    assert terminal("new", "why").finish(f"One\r\r\ttwo\rthree{CTRL_D}") == 0
    assert [point.answer for point in read("my-cards").points.values()] == ["One\n\n    two\nthree"]
