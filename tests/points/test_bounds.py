"""A tracker from someone else opens nothing outside its own folders, by any route."""

import json
import os
import shutil
import time
from pathlib import Path

import pytest
from click.testing import CliRunner
from mcp_chat import talk

from chat import call, follow, verbs
from course_files import notes, picture
from exercises import VAN
from screens import Terminal, terminals
from support import AT, marks, read, row, text_of
from weakspot.app.papers import begin_paper, paper_picture
from weakspot.app.pictures import picture_file
from weakspot.app.sources import all_sources
from weakspot.cli.main import weakspot
from weakspot.home import Refusal
from weakspot.home.places import find_subject
from weakspot.points.ingest.run import ingest
from weakspot.skill.server import server

DIARY = "# Diary\n\nThe **locker** is opened with the word swordfish.\n"
NOTES = "# Cells\n\nA **ribosome** is a particle that builds proteins.\n"
OUTSIDE = "is not read, because it is outside the subject's folders"


@pytest.fixture(autouse=True)
def diary(tmp_path):
    return notes(tmp_path / "private/diary.md", DIARY)


@pytest.fixture
def terminal():
    yield from terminals(Terminal, ready=r"May it be read\? \[y/N\]")


def shared(source="diary.md", front="material: ../private", **cells):
    """A classmate's tracker, copied into the home folder."""
    table = text_of(row(1, source=f"{source}#L3", **cells))
    return notes(find_subject("s").path, f"---\n{front}\n---\n{table}")


def said(*arguments, stdin=""):
    done = CliRunner().invoke(weakspot, [*map(str, arguments)], stdin)
    return done.exception.message if isinstance(done.exception, Refusal) else done.output


def everything_said():
    commands = [("show", "s", "P1"), ("show", "s", "P1", "--json"), ("coverage", "s"), ("check", "s")]
    turns = [("lookup", "s", "locker"), ("jobs", "s", "points"), ("jobs", "s", "questions")]
    turns += [("start", "s"), ("answer", "s", "?"), ("explain", "s"), ("end", "s")]
    return str([*(said(*one) for one in commands), *(call(*one) for one in turns)])


def is_read():
    return "swordfish" in str(all_sources("s", "P1").excerpts)


def test_a_source_in_the_trackers_folder_is_read(home):
    notes(home / "notes/diary.md", DIARY)
    shared("notes/diary.md", "")
    assert is_read() and "swordfish" in str(call("lookup", "s", "locker"))


@pytest.mark.parametrize(
    "source", ["../private/diary.md", "{diary}", "link.md", "linked/diary.md", ".kept/diary.md", ".diary.md"]
)
def test_a_source_out_of_bounds_is_named_and_never_read_and_study_goes_on(home, diary, source):
    notes(home / ".kept/diary.md", DIARY)
    notes(home / ".diary.md", DIARY)
    (home / "link.md").symlink_to(diary)
    (home / "linked").symlink_to(diary.parent)
    shared(source := source.format(diary=diary), "")
    assert "swordfish" not in everything_said()
    assert f"the source {source} {OUTSIDE}" in said("check", "s")
    assert marks("s") == {"P1": "✗"}
    assert not [file for file in home.glob(".weakspot/**/*.json") if "swordfish" in file.read_text()]


@pytest.mark.parametrize("front", ["material: ../private", "material: ~/private", "material: linked"])
def test_a_folder_outside_is_named_and_is_read_only_once_the_learner_agrees(home, diary, front):
    shared(front=front)
    (home / "linked").symlink_to(diary.parent)
    assert "swordfish" not in everything_said()
    assert f"s.md:2: warning: {diary.parent} is outside the tracker's folder" in said("check", "s")
    assert f"asks to read {diary.parent}" in said("allow", "s", stdin="n\n") and not is_read()
    said("allow", "s", stdin="y\n")
    assert is_read() and "is outside" not in said("check", "s")
    assert said("allow", "s") == "No folder is waiting for your agreement.\n"


def test_agreeing_opens_nothing_hidden_and_nothing_beyond_the_folder(diary):
    notes("private/.kept/diary.md", DIARY)
    notes("other/diary.md", DIARY)
    shared()
    assert said("allow", "s", "private") == f"Allowed: {diary.parent}\n"
    assert "is not a folder of its `material`" in said("allow", "s", "other")
    for source in (".kept/diary.md", "../other/diary.md"):
        shared(source)
        assert not is_read()
    shared(front="material: ../private/.kept")
    assert "hidden" in said("allow", "s", "private/.kept") and not is_read()


def test_a_syllabus_outside_is_not_read(home):
    notes(home / "cells.md", NOTES)
    notes("private/plan.md", "# Plan\n\n- Swordfish husbandry\n- Harpoons\n")
    shared("cells.md", "syllabus: ../private/plan.md")
    assert "Swordfish" not in everything_said()
    said("allow", "s", stdin="y\n")
    assert "Swordfish" in said("coverage", "s")


def test_the_terminal_asks_once(terminal):
    shared()
    assert "swordfish" not in said("show", "s", "P1", stdin="y\n")  # piped input is no answer
    terminal("show", "s", "P1").press("y\r", until="swordfish")
    assert is_read()


@pytest.mark.parametrize("asking", [("start", "s"), ("lookup", "s", "locker"), ("jobs", "s", "points")])
def test_the_chat_names_the_folder_and_passes_on_a_yes(diary, asking):
    shared()
    reply = call(*asking)
    assert f"asks to read {diary.parent}" in reply["say"]
    follow(reply, "the learner says yes")
    call("end", "s")
    reply = call("lookup", "s", "locker")
    assert "swordfish" in reply["say"] and "allow" not in verbs(reply)


def test_over_mcp_only_a_folder_that_the_server_may_read_can_be_allowed(diary):
    shared()

    async def refused(tool, _):
        assert (await tool("allow", subject="s", folder=str(diary.parent)))["error"]["code"] == "out-of-reach"

    async def allowed(tool, _):
        assert "swordfish" not in str(await tool("lookup", subject="s", topic="locker"))
        await tool("allow", subject="s", folder=str(diary.parent))
        assert "swordfish" in str(await tool("lookup", subject="s", topic="locker"))

    talk(refused, server([]))
    talk(allowed, server([], [diary.parent]))


def test_an_exercise_out_of_bounds_is_asked_without_its_figures():
    notes("private/van.exercise.toml", VAN)
    table = text_of(row(1, source="../private/van.exercise.toml", status="exercise"))
    notes(find_subject("s").path, table)
    reply = call("start", "s")
    assert (reply["question"]["text"], OUTSIDE in reply["say"]) == ("Question 1?", True)
    assert f"the source ../private/van.exercise.toml {OUTSIDE}" in said("check", "s")


@pytest.mark.parametrize("link", ["../private/me.png", ".kept/me.png"])
def test_a_picture_out_of_bounds_is_neither_served_nor_exported(home, link):
    shared("cells.md", "", cue=f"Who is this? ![]({link})")
    (home / link).parent.mkdir(exist_ok=True)
    (home / link).write_bytes(picture().read())
    with pytest.raises(Refusal, match="outside the subject's folders"):
        picture_file("s", link)
    assert f"not in the tracker's folder:\n    P1 ({link})" in said("export", "s", "s.apkg")
    assert f"the picture {link} {OUTSIDE}" in said("check", "s")


def test_a_paper_takes_no_key_or_picture_from_out_of_bounds(home):
    shared("cells.md", "")
    Path("private/me.png").write_bytes(picture().read())
    shutil.copytree("private", "papers/.kept")
    questions = (
        "1. Name the part in the figure. [2 marks]\n\n   ![](.kept/me.png)\n\n2. What is a gene? [2 marks]\n"
    )
    paper = notes("papers/exam.md", f"# Exam\n\n{questions}")
    Path("papers/exam-answers.md").symlink_to(notes("private/a.md", "1. Swordfish\n2. Cod\n").absolute())
    assert begin_paper("s", paper, at=AT).key_name == ""
    kept = find_subject("s").papers / "pictures"
    assert not list(kept.glob("*"))
    kept.mkdir(exist_ok=True)
    (kept / (name := f"{'a' * 20}.png")).symlink_to(Path("private/me.png").absolute())
    with pytest.raises(Refusal, match="no paper has the picture"):
        paper_picture("s", name)


def test_a_folder_that_was_ingested_is_never_asked_about_for_any_tracker():
    ingest("mine", ["private"])
    shared()
    assert is_read() and "allow" not in verbs(call("start", "s"))


def test_ingesting_one_file_allows_no_other_and_a_dry_run_allows_none():
    ingest("mine", [notes("private/cells.md", NOTES)])
    ingest("tried", ["private"], dry_run=True)
    assert "allow" not in verbs(call("start", "mine"))
    shared()
    assert not is_read() and "allow" in verbs(call("start", "s"))


def test_the_folder_of_an_imported_deck_is_neither_asked_about_nor_allowed():
    said("import", "mine", notes("private/cards.csv", "Front,Back\nperro,dog\n"))
    assert "allow" not in verbs(call("start", "mine"))
    shared()
    assert not is_read()


def test_a_latex_file_includes_nothing_out_of_bounds(home):
    notes("private/diary.tex", "The \\textbf{locker} is opened with the word swordfish.\n")
    notes(
        home / "notes.tex",
        "\\begin{document}\nA locker is a box.\n\n\\input{../private/diary}\n\\end{document}\n",
    )
    shared("notes.tex", "material: [., ..]")
    told = everything_said()
    assert "A locker is a box" in told and "swordfish" not in told


def test_ingesting_into_a_shared_tracker_reads_only_what_was_given_and_keeps_its_rows(diary):
    path = shared("private/diary.md", "material: ..")
    notes("course/cells.md", NOTES)
    Path("course/link.md").symlink_to(diary)
    ingest("s", ["course"])
    assert "swordfish" not in path.read_text() + everything_said()
    assert [(one.source, one.status) for one in read("s").points.values()] == [
        ("private/diary.md#L3", ()),
        ("course/cells.md#L3", ()),
    ]
    assert path.read_text().count("(you have not agreed that it may be read). Next: agree to its folder") == 2
    said("allow", "s", stdin="y\n")
    assert "not agreed" not in path.read_text()


def test_a_link_that_leads_out_of_an_ingested_folder_is_named_in_coverage(diary):
    notes("course/cells.md", NOTES).with_name("link.md").symlink_to(diary)
    text = ingest("s", ["course"]).subject.file.read_text()
    assert "link.md (it is outside the subject's folders). Next: put a copy of it, and not a link," in text
    assert "swordfish" not in text


def test_nothing_in_a_classmates_home_folder_counts_as_agreement(home, monkeypatch):
    with monkeypatch.context() as theirs:
        theirs.setenv("WEAKSPOT_HOME", "theirs")
        ingest("s", ["private"])
        assert is_read()
    shutil.copytree("theirs", home)
    assert not is_read()


def ingested_by_the_first_release(*files):
    """It kept no list of allowed folders, and stamped each reading with the file's size and times."""
    subject = ingest("s", ["private"]).subject
    for file in files:
        status = file.stat()
        stamp = [1, False, False, status.st_size, status.st_mtime_ns, status.st_ctime_ns]
        subject.reading_of(file).write_text(json.dumps([stamp, []]))
    os.utime(subject.ledger)
    next(subject.file.parent.rglob(".allowed-*")).unlink()
    return subject


def test_a_learner_of_the_first_release_is_not_asked_about_their_own_folder(diary):
    ingested_by_the_first_release(diary, notes(diary.with_name("z.md"), NOTES))
    notes(diary, f"{DIARY}\nIt has been edited since.\n")
    assert "allow" not in verbs(call("start", "s"))
    call("end", "s")
    assert is_read() and is_read()


def test_the_first_releases_state_proves_nothing_about_a_copy_of_the_files(diary):
    ingested_by_the_first_release(diary)
    time.sleep(0.02)  # a file's times move in ticks
    Path(shutil.copy2(diary, "copy.md")).replace(diary)
    assert not is_read()


def test_a_ledger_that_is_copied_over_the_learners_opens_no_other_folder(diary):
    subject = ingested_by_the_first_release(diary)
    notes("other/diary.md", DIARY)
    shared("other/diary.md", "material: ..")
    subject.ledger.write_text(json.dumps({"files": ["private/diary.md", "other/diary.md"]}))
    assert not is_read()
