import re
import unicodedata
from html import unescape

import pytest
from pptx import Presentation

from course_files import coverage_lines
from support import outside_data, read
from weakspot.app.demo import copy_example
from weakspot.engine.questions import pose
from weakspot.home.places import find_subject
from weakspot.points.check import check
from weakspot.points.coverage.words import block_lines
from weakspot.points.ingest.run import ingest
from weakspot.trackers.markup import plain
from weakspot.trackers.sources import find_source, material_folders, read_sources


def letters(text):
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text).casefold())


def pieces_of(point):
    """A table's answer without its columns' names. A label and its bullets must be unbroken in the source."""
    for line in plain(point.answer).split("\n"):
        label, _, cell = line.partition(": ")
        if point.is_recall:
            yield line
        elif cell and f"{label}?" in plain(point.cue).split("\n")[-1]:
            yield cell
        else:
            yield line.rpartition("? ")[2]


def assert_each_answer_is_at_its_source(tracker):
    """For Markdown and decks, without the product's own readers."""
    decks = {}
    for point in tracker.points.values():
        name, unit, number = read_sources(point.source)[0]
        file = find_source(name, material_folders(tracker))
        if unit == "slide":
            slide = (decks.get(file) or decks.setdefault(file, Presentation(file))).slides[number - 1]
            passage = " ".join(slide.element.xpath("//a:t/text()"))
        elif file.suffix == ".md":
            lines = " ".join(file.read_text("utf-8").split("\n")[number - 1 :][:45])
            passage = unescape(
                re.sub(
                    r"\{:.*?\}|\(\[\\\[link\\\]\]\(\S+?\)[^()]*\)|</?(?:t[dhr]|em|su[bp]|kbd)>"
                    r"|(?<=\])(?:\(\S+\)|\[[\w-]+\])",
                    "",
                    lines,
                )
            )
        else:
            continue
        for part in pieces_of(point):
            assert letters(part) in letters(passage), point.id
        assert pose(point.cue, point.answer).text == point.cue


def test_the_example_subject_is_sound_and_says_what_ingest_would(home):
    subject, _ = copy_example(home)
    tracker, problems = check(subject)
    assert (problems, sum(point.is_waiting for point in tracker.points.values())) == ([], 2)
    assert_each_answer_is_at_its_source(tracker)
    done = ingest("bookkeeping", [home / "bookkeeping-notes"], dry_run=True)
    assert block_lines(done.coverage) == coverage_lines("bookkeeping") != []
    assert [change for change in done.changes if "vtt" in change.source.partition(";")[0]] == []


@pytest.mark.parametrize(
    ("course", "fewest", "fewest_code"),
    [
        ("openstax-biology", 85, 0),
        ("py4e/notes", 60, 25),
        ("py4e", 100, 25),
        ("formats", 300, 25),
        ("carpentries-git", 15, 0),
        ("cs228-probability", 25, 0),
        ("missing-semester", 25, 0),
    ],
)
def test_real_courses_give_enough_clean_points_from_their_own_words(course, fewest, fewest_code):
    ingest("s", [outside_data(f"courses/{course}")])
    tracker, problems = check(find_subject("s"))
    cues = [point.cue for point in tracker.points.values() if point.askable]
    assert problems == []
    assert len(set(cues)) == len(cues) >= fewest
    assert sum(cue.startswith("What does this show?") for cue in cues) >= fewest_code
    assert not re.search(r"\{:|data-type|\\index|\[link\]|</?(?:div|td|span)|\ufffd", tracker.data.decode())
    assert_each_answer_is_at_its_source(tracker)
    ingest("s", [outside_data(f"courses/{course}")])
    assert read("s").data == tracker.data


def test_the_captions_claim_that_dictionaries_have_no_order_is_never_taught():
    ingest("s", [outside_data("courses/py4e")])
    taught = [point for point in read("s").points.values() if point.askable]
    assert not [
        point for point in taught if re.search(r"no (?:real sense of )?order", f"{point.cue} {point.answer}")
    ]
    assert not [point for point in taught if read_sources(point.source)[0].unit in ("t", "page")]
    on_slide_6 = [point.answer for point in taught if "Dictionaries.pptx#slide=6; " in point.source]
    assert "later dictionaries keep entries in the order they were inserted" in "".join(on_slide_6)
