"""Ticking a recall point's lines, through a pipe and on a terminal."""

import pytest

from passages import LINES, LONG_LINES, recall_row
from screens import Terminal, terminals
from stock import findings
from support import AT, marks, read, row, run, text_of, write
from weakspot.app.settings import change_settings


@pytest.fixture
def terminal():
    yield from terminals(Terminal, ready="pause")


def piped(path, *lines):
    return run("weakspot", "study", path, "--at", AT, stdin="".join(f"{line}\n" for line in lines)).stdout


@pytest.mark.parametrize(
    ("typed", "sign", "note"),
    [
        ("1, 3", "△", "Did not say: Draws are independent."),
        ("1-3", "✓", None),
        ("ALL", "✓", None),
        ("3 2nd time now", "△", "2nd time now"),
        ("none blank", "✗", "blank"),
        ("m no idea", "✗", "no idea"),
        ("4\n\n3-1\neasy", "★", None),
        ("/skip", None, None),
    ],
)
def test_a_pipe_takes_the_numbers_of_lines_or_a_mark_in_words(typed, sign, note):
    said = piped(path := write(text_of(recall_row())), "", typed)
    spot = read(path).spot("P1")
    assert (marks(path).get("P1"), spot and spot.note) == (sign, note)
    assert (f"2. {LINES[1]}" in said, said.count(LINES[0])) == (True, 1)


def test_a_long_key_and_the_learners_words_fit_a_small_terminal_and_digits_tick(terminal):
    screen = terminal("study", path := write(text_of(recall_row(lines=LONG_LINES), row(2))), "--at", AT)
    screen.press(
        f"First {'and then ' * 30}last\r", until=r"You: First.*last.*7 \[ \] Non-res.*✗ missed.*pause"
    )
    assert "more" not in screen.text
    screen.press("a", until=r"7 \[✓\].*✓ correct")
    screen.press("277", until=r"2 \[ \].*7 \[✓\].*△ weak")
    screen.press("\r", until="Question 2")
    assert read(path).spot("P1").note.startswith("Did not say: Each draw")
    screen.press("\x1a", until=r"2 \[ \].*7 \[✓\].*△ weak")
    screen.press("n2 slips\r", until=r"2 \[ \].*note: 2 slips")
    screen.press("m", until=r"Missed.*Question 2\?")
    assert (marks(path), read(path).spot("P1").note) == ({"P1": "✗"}, "2 slips")


def test_after_a_hint_all_the_ticks_show_as_weak(terminal):
    screen = terminal("study", write(text_of(recall_row())), "--at", AT)
    screen.press("\x14", until="Hint")
    screen.press("\ra", until=r"3 \[✓\].*saves as △ weak")


def test_a_models_findings_stand_in_the_boxes_until_the_learner_changes_them(terminal, model):
    change_settings({"marking": "suggest"})
    model.replies["findings"] = findings("met", "contradicted", "met")
    screen = terminal("study", path := write(text_of(recall_row())), "--at", AT)
    screen.press("words\r", until=r"1 \[✓\].*2 \[✗\].*missed, as the model suggests")
    screen.press("2\r", until="1 point answered")
    assert marks(path) == {"P1": "✓"}
