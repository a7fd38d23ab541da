"""Probes, levels and the lesson after a miss, on a real terminal and in a pipe."""

import pytest

from screens import Terminal, terminals
from stock import DEEPER, FRESH, RISING, ROWS, stock
from support import marks, read, run


@pytest.fixture
def terminal():
    yield from terminals(Terminal, ready="Question 1")


def test_a_harder_question_is_probed_and_a_miss_waits_with_its_lesson(terminal, model):
    model.replies |= {"wording": {"wording": FRESH}, "probe": {"probe": DEEPER[0]}}
    model.replies["teaching"] = {"teaching": "Tins bought last stay as closing stock, at recent prices."}
    screen = terminal("study", path := stock(count=1).path)
    screen.press("/harder\r", until="A grocer")
    screen.press(f"{ROWS[0]['answer']}\r", until="In inflation")
    screen.press("?\r", until="The model's key")
    screen.press("\r", until="Your course says.*When prices rise.*explanation")
    screen.press("x", until="In the model's own words.*Tins bought last")
    screen.press("\r", until="1 point answered")
    assert (marks(path), list(read(path).queue)) == ({"P1": "✓"}, ["P1"])


def test_in_a_pipe_the_section_is_printed_and_takes_no_line():
    done = run("weakspot", "study", path := stock().path, stdin=f"?\n{ROWS[1]['answer']}\n")
    assert (RISING in done.stdout, marks(path)) == (True, {"P1": "✗", "P2": "✓"})
