"""Two clones of a real repository."""

import shutil

import pytest
from devices import TRACKER, devices

from faults.carriers import Git, git
from support import AT, HEADER, ROOT, row, run
from weakspot import session
from weakspot.app.access_token import access_token
from weakspot.app.points import point_details
from weakspot.app.subject_renaming import rename_subject
from weakspot.app.sync import set_up_git
from weakspot.home.errors import Refusal
from weakspot.writer.joining.git import lacks_the_driver
from weakspot.writer.joining.markers import sides_of

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")


def parted(text=TRACKER, **how):
    """The laptop has pushed a miss on P5, and the desktop has a later right answer to it."""
    both = laptop, desktop = devices(text=text)
    carrier = Git(both, **how)
    laptop.answer("P5", "missed", 2)
    desktop.answer("P5", "correct", 4)
    return laptop, desktop, carrier


def staged(folder):
    git(folder, "add", "-A")
    return git(folder, "ls-files").stdout.splitlines()


def test_git_takes_the_histories_and_nothing_private(home):
    run("weakspot", "demo")
    git(home, "init", "--quiet")
    access_token()
    session.start("bookkeeping", at=AT)
    session.answer("bookkeeping", "a debt", result="missed", at=AT)
    [hidden] = [name for name in staged(home) if name.startswith(".") or "/." in name]
    assert (home / hidden).match(".weakspot/bookkeeping/history-*.jsonl")


def test_setting_up_untracks_what_format_1_had_let_git_take(home):
    shutil.copytree(ROOT / "tests/stored/format-1", home)
    (home / ".weakspot/.dashboard-token").write_text(token := "t" * 32)
    git(home, "init", "--quiet")
    assert ".weakspot/.dashboard-token" in staged(home)
    assert ".weakspot/tides/session.json" in set_up_git("tides")
    hidden = [name.removeprefix(".weakspot/tides/") for name in staged(home) if name.startswith(".")]
    assert (hidden, access_token()) == (["deleted/18f488f8a9027fb5061bc69d.json", "history.jsonl"], token)


@pytest.mark.parametrize("rebases", [False, True])
def test_with_the_driver_a_pull_just_works(rebases):
    laptop, desktop, carrier = parted(with_driver=True, rebases=rebases)
    laptop.answer("P5", "weak", 3)
    laptop.answer("P5", "correct", 6)
    laptop.edit("Question 5?", "What is a cell?")
    desktop.edit("Key number 5", "The unit of life")
    carrier.exchange(laptop)
    assert carrier.pull(desktop).returncode == 0
    assert "| P5 | What is a cell? | The unit of life | | | | ✗△✓✓ |" in desktop.text
    assert (desktop.sync().is_needed, git(desktop.path.parent, "status", "--short").stdout) == (False, "")


@pytest.mark.parametrize("rebases", [False, True])
def test_the_driver_leaves_markers_only_where_a_choice_is_needed(rebases):
    laptop, desktop, carrier = parted(with_driver=True, rebases=rebases)
    laptop.edit("Key number 1", "The unit of life")
    desktop.edit("Key number 1", "A bag of chemicals")
    carrier.exchange(laptop)
    assert "needs 1 choice; run `weakspot sync ./bio.md`" in carrier.pull(desktop).stderr
    assert (desktop.text.count("<<<<<<<"), desktop.text.count("| ✗✓ |")) == (1, 1)
    said = run("weakspot", "sync", desktop.path, stdin="2\n").stdout
    assert "chemicals\n     From this device\n  2. The unit of life\n     From what git brought in\n" in said
    assert ("To finish the merge" in said, desktop.tracker.points["P1"].answer) == (True, "The unit of life")


@pytest.mark.parametrize("style", ["merge", "diff3", "zdiff3"])
def test_without_the_driver_a_session_joins_the_markers(style):
    laptop, desktop, carrier = parted()
    git(desktop.path.parent, "config", "merge.conflictStyle", style)
    carrier.exchange(laptop)
    assert (carrier.pull(desktop).returncode, "<<<<<<<" in desktop.text) == (1, True)
    assert "Joined the two sides of git's merge" in session.start(desktop.path, at=AT).say
    assert (desktop.marks(), list(desktop.tracker.queue)) == ({"Question 5?": "✗✓"}, ["P5"])


def test_answers_are_shown_under_their_own_points_as_soon_as_a_pull_has_renumbered_one():
    laptop, desktop, carrier = parted(with_driver=True)
    for device, result in ((laptop, "missed"), (desktop, "easy")):
        device.add(row(7, cue=f"What is a {device.name}?", answer=device.name))
        device.answer("P7", result, 6)
    carrier.exchange(laptop)
    carrier.pull(desktop)
    shown = [point_details(desktop.path, name, at=AT) for name in ("P7", "P8")]
    assert [[answer.result for answer in one[-1]] for one in shown] == [["easy"], ["missed"]]


def test_a_rename_keeps_the_driver_and_the_other_clones_open_session():
    laptop, desktop, carrier = parted(with_driver=True)
    for device in (desktop, laptop):
        carrier.exchange(device)
    session.start(desktop.path, at=AT)
    session.answer(desktop.path, "in my own words", at=AT)
    renamed = rename_subject(laptop.path, "biology")
    assert not lacks_the_driver(renamed)
    carrier.commit(laptop)
    git(laptop.path.parent, "push", "origin", "main")
    assert carrier.pull(desktop).returncode == 0
    assert session.start(desktop.path.with_name("biology.md"), at=AT).question.words == "in my own words"
    assert not desktop.subject.state.exists()


def test_a_clean_merge_that_repeats_an_id_keeps_both_points():
    text = TRACKER.replace(row(4), "\n### Genes\n\n" + HEADER + row(4))
    both = laptop, desktop = devices(text=text)
    carrier = Git(both)
    laptop.add(row(7, cue="What is ATP?", answer="Fuel"), below="P1")
    desktop.add(row(7, cue="What is DNA?", answer="A code"), below="P5")
    laptop.answer("P7", "correct", 2)
    desktop.answer("P7", "easy", 3)
    carrier.exchange(laptop)
    assert carrier.pull(desktop).returncode == 0
    with pytest.raises(Refusal, match="weakspot sync"):
        session.start(desktop.path, at=AT)
    desktop.sync()
    ids = {point.cue: point.id for point in desktop.tracker.points.values()}
    assert desktop.answers() == [(ids["What is ATP?"], "correct"), (ids["What is DNA?"], "easy")]
    assert desktop.marks() == {"What is ATP?": "✓", "What is DNA?": "★"}


def test_a_headings_underline_is_no_marker(tmp_path):
    text = b"Biology\n=======\n<<<<<<< a\none\n||||||| base\nold\n=======\ntwo\n>>>>>>> b\n"
    assert sides_of(text, tmp_path) == tuple(
        b"Biology\n=======\n%s\n" % side for side in (b"one", b"two", b"old")
    )


def test_a_join_keeps_the_line_ends_that_git_checks_out():
    laptop, desktop, carrier = parted()
    git(desktop.path.parent, "config", "core.autocrlf", "true")
    carrier.exchange(laptop)
    carrier.pull(desktop)
    desktop.sync()
    assert desktop.text.count("\r\n") == desktop.text.count("\n")
