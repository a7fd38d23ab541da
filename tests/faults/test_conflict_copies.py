"""A sync tool's conflict copy is pointed out, and is no subject of its own."""

import pytest

from course_files import notes
from support import AT, new_rows, row, run, text_of
from weakspot import session
from weakspot.home.places import find_subject, home_files
from weakspot.points.check import check
from weakspot.writer import save_answer

TRACKER = text_of(*new_rows(4))
ELSEWHERE = text_of(row(1, marks="✓"), *new_rows(4, first=2))
COPIES = {
    "Dropbox": "bio (Ana's conflicted copy 2027-03-01)",
    "Dropbox in German": "bio (In Konflikt stehende Kopie von Ana 2027-03-01)",
    "Dropbox in Spanish": "bio (Copia en conflicto de Ana 2027-03-01)",
    "Syncthing": "bio.sync-conflict-20270301-093612-K7M2QXA",
    "OneDrive": "bio-DESKTOP-4F7K2LM",
    "OneDrive on a Mac": "bio-Ana’s MacBook Air",
    "iCloud": "bio 2",
    "Nextcloud": "bio (conflicted copy 2027-03-01 093612)",
    "an older Nextcloud": "bio_conflict-20270301-093612",
    "Google Drive": "bio (1)",
    "an older Google Drive": "bio [Conflict]",
    "Obsidian Sync": "bio (Conflicted copy iPhone 202703010936)",
}


def subjects():
    return [subject.name for subject in home_files()]


def warnings():
    return [problem.cause for problem in check(find_subject("bio"))[1]]


@pytest.fixture(autouse=True)
def tracker(home):
    return notes(home / "bio.md", TRACKER)


@pytest.mark.parametrize("tool", COPIES)
def test_a_conflict_copy_is_named_at_the_start_and_by_check_and_is_not_listed(home, tool):
    copy = notes(home / f"{COPIES[tool]}.md", ELSEWHERE)
    said = f"{copy.name} looks like a sync tool's conflict copy, and is not read"
    assert said in session.start("bio", at=AT).say
    assert (warnings(), subjects()) == ([said], ["bio"])


@pytest.mark.parametrize("name", ["bio 2", "bio-chemistry", "bio (1)", "bio (conflict theory)", "biology"])
def test_a_subject_with_a_like_name_and_other_rows_is_a_subject(home, name):
    notes(home / f"{name}.md", text_of(*(row(n, cue=f"Another {n}?") for n in range(1, 5))))
    assert (warnings(), set(subjects())) == ([], {"bio", name})


def test_a_copy_that_is_studied_or_is_all_that_is_left_is_a_subject(home, tracker):
    save_answer(notes(home / "bio 2.md", TRACKER), "P1", "correct", at=AT)
    notes(home / f"{COPIES['Dropbox']}.md", TRACKER)
    assert set(subjects()) == {"bio", "bio 2"}
    tracker.unlink()
    assert set(subjects()) == {"bio 2", COPIES["Dropbox"]}


def test_check_names_the_copies_of_a_damaged_tracker(home, tracker):
    notes(home / f"{COPIES['Syncthing']}.md", TRACKER)
    tracker.write_bytes(b"")
    said = run("weakspot", "check", "bio").stdout
    assert "K7M2QXA.md looks like" in said
