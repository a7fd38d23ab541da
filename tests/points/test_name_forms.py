"""A file's name matches whether its accents are composed, as most systems have them, or not, as a Mac may."""

from pathlib import Path
from unicodedata import normalize

import pytest

from chat import call
from course_files import notes
from support import read
from weakspot.app.sources import all_sources
from weakspot.app.upload_batches import files_in, moved_in
from weakspot.home.places import find_subject
from weakspot.points.check import check
from weakspot.points.ingest.run import ingest
from weakspot.points.selection import Choice
from weakspot.trackers.read import read_tracker

NAME = "día 1/célula.md"
NOTES = "A **ribosome** is a particle that builds proteins.\n\nCells divide when they have grown enough.\n"

pytestmark = pytest.mark.parametrize(("stored", "typed"), [("NFD", "NFC"), ("NFC", "NFD")])


def ingested(form):
    notes(normalize(form, f"biología/{NAME}"), NOTES)
    return ingest("s", [normalize(form, "biología")]).subject


def test_a_file_is_chosen_in_either_form(stored, typed):
    tracker = read_tracker(ingested(stored))
    for name in (NAME, "célula.md", "cél*", f"biología/{NAME}"):
        assert [row.id for row in Choice(file=normalize(typed, name)).rows(tracker)] == ["P1"]
    assert len(call("jobs", "s", "points", "--file", normalize(typed, "célula.md"))["jobs"]) == 1


def test_a_topic_that_is_named_after_its_file_is_chosen_as_it_is_typed(stored, typed):
    assert [row.id for row in Choice(topic="célula").rows(read_tracker(ingested(stored)))] == ["P1"]


def test_a_tracker_that_has_the_other_form_finds_its_sources_and_gains_no_row(stored, typed):
    subject = ingested(stored)
    subject.file.write_text(normalize(typed, subject.file.read_text("utf-8")), "utf-8")
    assert check(find_subject("s"))[1] == []
    assert "builds proteins" in all_sources("s", "P1").excerpts[0].passages[0].shown
    assert ingest("s", [normalize(typed, "biología")]).added == 0
    assert [row.status for row in read("s").points.values()] == [()]


def test_a_pattern_for_transcripts_matches_either_form(stored, typed):
    notes(normalize(stored, f"course/{NAME}"), "A ribosome is defined as a particle that builds proteins.\n")
    ingest("s", ["course"], transcripts=[normalize(typed, "día 1")])
    assert [row.status for row in read("s").points.values()] == [("unverified",)]


def test_an_upload_replaces_the_file_that_has_its_name_in_the_other_form(stored, typed):
    kept = notes(normalize(stored, f"kept/{NAME}"), "Old")
    notes(normalize(typed, f"batch/{NAME}"), "New")
    with moved_in(Path("batch"), files_in(Path("batch")), Path("kept")):
        assert [Path("kept", one) for one in files_in(Path("kept"))] == [kept]
    assert kept.read_text() == "New"
