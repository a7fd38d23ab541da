"""What it is like to study the rows that an import made."""

import sys
from pathlib import Path

import pytest

from screens import Terminal
from support import AT, run
from weakspot import session
from weakspot.home.places import find_subject
from weakspot.points.check import check


@pytest.fixture
def picture(bring, home):
    Path("map.png").write_text("map")
    bring("cards.md", "Q: Which country, and not `![](code.png)`?\n![](map.png)\nA: Peru\n")
    return next(home.rglob("*.png"))


def test_what_came_with_a_card_is_shown_with_its_key_and_not_before(bring):
    bring("cards.csv", "Front,Back,Extra\nperro,dog,Rolled r\n")
    assert "Rolled" not in str(session.start("s", at=AT).to_json())
    key = session.answer("s", "hound", at=AT).key
    assert (key.source, key.why) == ("cards.csv", ["Rolled r"])


def test_a_deck_may_be_thrown_away_once_it_is_imported(bring):
    bring("cards.csv", "Front,Back,Extra\nperro,dog,Rolled r\n")
    Path("cards.csv").unlink()
    told = run("weakspot", "show", "s", "P1").stdout
    assert ("Rolled r" in told, "not on disk" in told, check(find_subject("s"))[1]) == (True, False, [])


def test_a_pipe_gets_a_pictures_whole_path(picture):
    told = run("weakspot", "study", "s", stdin="").stdout
    assert f"and not ![](code.png)?\n[picture]\nPicture: {picture}\n" in told


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a real viewer would open")
def test_a_key_opens_the_picture_and_keeps_what_was_typed(picture, tmp_path):
    opener = tmp_path / "bin" / "xdg-open"
    opener.parent.mkdir()
    opener.write_text('#!/bin/sh\necho "$1" > opened\n')
    opener.chmod(0o755)
    terminal = Terminal("study", "s", columns=200, PATH=str(opener.parent), DISPLAY="any")
    terminal.press("Pe", until=r"\[picture\].*› Pe.*\^O picture")
    terminal.press("\x0f", until=f"{picture}.*› Pe")
    terminal.press("ru\r", until="Correct")
    assert (terminal.finish("q"), Path("opened").read_text()) == (0, f"{picture}\n")
