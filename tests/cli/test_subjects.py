"""Renaming and deleting a whole subject."""

import re

import pytest

from course_files import notes, picture
from diagram_files import flower_page, pdf
from support import AT, read, row, run, text_of
from weakspot.app.cards import add_card
from weakspot.app.exports import export
from weakspot.app.subject_deleting import bring_back_subject, delete_subject
from weakspot.app.subject_folders import job_running
from weakspot.app.subject_renaming import rename_subject
from weakspot.app.subjects import subject_named
from weakspot.home.errors import Refusal
from weakspot.home.places import find_subject
from weakspot.points.importing.identity import export_guid
from weakspot.points.ingest.run import ingest
from weakspot.trackers.bounds import bounds_of
from weakspot.writer import history, pending, save_answer
from weakspot.writer.records import Record
from weakspot.writer.save import replay, undo_last
from web import subject

FRONT = "---\nsubject: Biology\nmaterial: biology-uploads/course\n---\n# Biology\n\n"


@pytest.fixture
def biology(home):
    pictured = row(1, cue="What is ![](biology-pictures/a.png)?", source="notes.md#L1")
    subject(pictured, row(2), name="biology", front=FRONT)
    notes(home / "biology-uploads/course/notes.md", "Notes")
    notes(home / "biology-pictures/a.png", "").write_bytes(picture().read())
    card = add_card(find_subject("biology"), "Own?", "Yes").point
    save_answer("biology", "P1", "missed", at=AT)
    return card


def files_of(home):
    found = (
        one for one in home.rglob("*") if one.is_file() and one.stat().st_size and not one.match(".git*")
    )
    return {one.relative_to(home).as_posix(): one.read_bytes() for one in found}


@pytest.mark.parametrize("name", ["bio", "Zoë's cells: 2", "Biology"])
def test_everything_goes_along_to_a_new_name_and_an_answer_can_still_be_undone(home, biology, name):
    export("biology", home.parent / "out.apkg")
    guid = export_guid(read("biology"), "P1")
    renamed = rename_subject("biology", name)
    tracker = read(name)
    assert not [path for path in files_of(home) if "biology" in path]
    assert f"\n# {name[0].upper()}{name[1:]}\n" in tracker.data.decode()
    assert tracker.settings.subject.lower() == name.lower()
    assert tracker.points["P1"].cue == f"What is ![]({renamed.pictures.name}/a.png)?"
    assert all(map(bounds_of(tracker).find, ["notes.md", f"{biology.id}.md"]))
    assert export_guid(tracker, "P1") == guid
    assert (undo_last(name).saved, read(name).points["P1"].schedule.marks) == ("written", "")


@pytest.mark.parametrize("name", ["ART", "a/b", "", ".x", "a|b", "left"])
def test_a_name_that_is_taken_or_unusable_changes_nothing(home, biology, name):
    subject(row(1), name="art")
    notes(home / "left-uploads/a.md", "Of another subject")
    before = files_of(home)
    with pytest.raises(Refusal):
        rename_subject("biology", name)
    assert files_of(home) == before


def test_folders_that_a_copy_of_the_tracker_names_stay_where_they_are(home, biology):
    notes(home / "copy.md", (home / "biology.md").read_text())
    delete_subject(rename_subject("biology", "bio"))
    assert bounds_of(read("copy")).find("notes.md") and (home / "biology-pictures/a.png").exists()


def test_a_deletion_asks_first_and_is_undone_byte_for_byte(home, biology):
    before = files_of(home)
    assert "Nothing was deleted" in run("weakspot", "subject", "delete", "biology", stdin="\n").stdout
    assert "biology --undo" in run("weakspot", "subject", "delete", "Biology", stdin="y\n").stdout
    assert all(path.startswith((".weakspot/.deleted/", ".weakspot/.git")) for path in files_of(home))
    subject(row(1), name="BIOLOGY")
    with pytest.raises(Refusal, match="another subject"):
        bring_back_subject()
    (home / "BIOLOGY.md").unlink()
    bring_back_subject("biology")
    assert files_of(home) == before


def test_names_that_differ_only_in_case_are_one_subject(home):
    subject(row(1), name="Bio")
    assert {find_subject("bio").path, subject_named("BIO").path} == {home / "Bio.md"}


def test_a_tracker_that_is_moved_by_hand_finds_its_history_and_its_queued_answers(home, biology):
    pending.put(find_subject("biology"), Record("a1", "P2", f"{AT}:00+00:00", "correct", 0))
    (home / "biology.md").rename(home / "cells.md")
    subject(row(1), row(2), row(3), name="other")
    assert history.marked_answers(find_subject("other")) == []
    assert [one.saved for one in replay("cells")] == ["written"]
    assert [one.point for one in history.marked_answers(find_subject("cells"))] == ["P1", "P2"]


@pytest.mark.parametrize("by_hand", [False, True])
def test_an_ingest_after_a_new_name_keeps_a_diagram_and_its_pictures(home, tmp_path, monkeypatch, by_hand):
    monkeypatch.setattr("weakspot.material.ocr.reader.find_spec", lambda _: None)
    slides = pdf(tmp_path / "flowers.pdf", flower_page)
    ingest("biology", [slides])
    ids = [*read("biology").points]
    if by_hand:
        (home / "biology.md").rename(home / "bio.md")
    else:
        rename_subject("biology", "bio")
    ingest("bio", [slides])
    links = re.findall(r"\(([\w-]+-pictures/[^)]+)\)", (home / "bio.md").read_text())
    assert [*read("bio").points] == ids
    assert links and all((home / link).is_file() for link in links)


@pytest.mark.parametrize("words", [("rename", "s", "t"), ("delete", "s", "--yes")])
def test_a_subject_stays_while_any_front_ends_job_is_at_work_on_it(home, words):
    tracker = notes(home / "s.md", text_of(row(1)))
    with job_running(find_subject("s"), "intake"):
        assert "files are still being added to s" in run("weakspot", "subject", *words).stderr
    assert tracker.exists()
    assert (run("weakspot", "subject", *words).returncode, tracker.exists()) == (0, False)
