"""Editing, dropping and adding a point without leaving `weakspot study`."""

import re

import pytest
from click.testing import CliRunner

from screens import Terminal, terminals
from support import AT, marks, new_rows, read, records, text_of, write
from weakspot.cli.main import weakspot

CTRL_P, CTRL_R, CTRL_U, CTRL_X, CTRL_Z = "\x10\x12\x15\x18\x1a"


def piped(path, *lines):
    typed = "".join(f"{line}\n" for line in lines)
    return (
        CliRunner().invoke(weakspot, ["study", str(path), "--at", AT], typed, catch_exceptions=False).stdout
    )


def test_an_unknown_command_is_not_stored_and_shows_no_key():
    path = write(text_of(*new_rows(3)))
    said = piped(path, "/foo", "/drop P2", "/")
    assert (said.count("is no command"), "Key number 1" in said) == (3, False)
    piped(path, " /tmp", "3", "/usr/bin", "3")
    assert [record.words.strip() for record in records(path)] == ["/tmp", "/usr/bin"]


def test_through_a_pipe_a_point_is_edited_dropped_and_added_and_the_session_goes_on():
    path = write(text_of(*new_rows(3)))
    before_its_key = piped(path, "/edit", "Clearer?")
    assert ("· P1\nClearer?" in before_its_key, "Key number 1" in before_its_key) == (True, False)
    said = piped(path, "x", "/edit", "", "A new key", "3", "y", "/drop", "/add", "Why?", "Because", "/undo")
    assert [part in said for part in ("Key: A new key", "Dropped P2.", "Undid adding")] == [True] * 3
    rows = [(point.cue, point.answer, point.status) for point in read(path).points.values()]
    assert rows[:2] == [("Clearer?", "A new key", ()), ("Question 2?", "Key number 2", ("retired",))]
    assert (len(rows), marks(path)) == (3, {"P1": "✓"})
    piped(path, "/edit", "Reworded?")
    said = piped(path, "/undo", "/undo", "/undo")
    assert re.findall(r"Undid [^.]*|Undone: question \d", said) == [
        "Undid the edit of P3",
        "Undid dropping P2",
        "Undone: question 2",
        "Undone: question 1",
    ]
    assert (marks(path), read(path).points["P2"].status) == ({}, ())


@pytest.fixture
def terminal():
    yield from terminals(Terminal, ready="pause")


def test_on_a_terminal_one_key_edits_drops_or_adds(terminal):
    path = write(text_of(*new_rows(3)))
    screen = terminal("study", path, "--at", AT)
    screen.press(f"half{CTRL_R}", until=r"P1's question\s+› Question 1\?")
    screen.press(f"{CTRL_U}What is `x`?", until=r"Preview: What is x\?")
    screen.press("\r", until=r"Saved P1.* P1 ──\s+What is x\?\s+› half")
    screen.press(CTRL_X, until=r"Dropped P1.* P2 ──")
    screen.press(CTRL_Z, until=r"Undid dropping P1.* P1 ──")
    screen.press(CTRL_P, until="New question")
    screen.press("Why?\r", until="Its key")
    screen.press("Because\r", until=r"Added \w+ under Own cards.* P1 ──")
    assert [point.cue for point in read(path).points.values() if point.askable][::3] == [
        "What is `x`?",
        "Why?",
    ]
