"""The course's pictures, and the points that the learner makes and mends on them."""

import pytest
from PIL import Image

from course_files import PICTURE, deck, notes, pdf, picture
from support import AT, read
from weakspot.app import turns
from weakspot.app.course_pictures import course_pictures, picture_jpeg, pictures_beside
from weakspot.app.covers import cover_picture, mend_covers, point_covers
from weakspot.app.curate import drop
from weakspot.app.editing import edit_point
from weakspot.app.sources import all_sources
from weakspot.app.undoing import undo_change
from weakspot.app.words.sources import picture_name
from weakspot.home.errors import Refusal
from weakspot.home.places import find_subject
from weakspot.material.figures.model import Region
from weakspot.points.diagrams.covers import Cover
from weakspot.points.ingest.run import ingest
from weakspot.points.selection import Choice
from weakspot.trackers.markup import pictures, without_pictures

LENS, IRIS = Cover(Region(0.1, 0.1, 0.4, 0.2), "Lens"), Cover(Region(0.5, 0.5, 0.9, 0.6), "Iris")


@pytest.fixture
def course():
    def add_picture(slides):
        slides[0].shapes.add_picture(picture(), 4_000_000, 3_500_000, 4_000_000)

    deck("course/eye.pptx", ("The eye", "Cornea: the clear front of the eye"), finish=add_picture)
    pdf("course/scan.pdf", PICTURE)
    notes("course/ear.md", "# The ear\n\n**Cochlea**: the coiled organ of hearing.\n\n![](ear.png)\n")
    for name in ("course/ear.png", "course/photo.png"):
        Image.new("RGB", (300, 200), "blue").save(name)
    ingest("s", ["course"])


def test_any_picture_or_page_of_the_course_can_be_covered_and_is_shown_beside_its_rows(course):
    found = course_pictures("s")
    assert [picture_name(*one) for one in found] == [
        "ear.md, line 5, figure 1",
        "eye.pptx, slide 1, figure 1",
        "photo.png",
        "scan.pdf, page 1",
        "scan.pdf, page 1, figure 1",
    ]
    for number, (source, figure) in enumerate(found):
        covers = [LENS._replace(box=LENS.box.grown(number / 100)), IRIS]
        point = cover_picture("s", source.file, source.number, figure, covers, "Parts")
        assert (point.source, point_covers("s", point.id).covers[1]) == (str(source), IRIS)
        [excerpt] = all_sources("s", point.id).excerpts
        assert [one.source for one in pictures_beside("s", excerpt)] == [source]
    rows = {point.id: (point.cue, point.answer, point.status) for point in read("s").points.values()}
    ingest("s", ["course"])
    assert {point.id: (point.cue, point.answer, point.status) for point in read("s").points.values()} == rows
    with pytest.raises(Refusal, match="has these covers already"):
        cover_picture("s", "ear.md", 5, 1, [LENS, IRIS])


def test_what_is_no_picture_of_the_course_is_refused(course, home):
    Image.new("RGB", (9, 9)).save(home / "other.png")
    Image.new("RGB", (9, 9)).save("outside.png")
    for wanted in [("other.png", 1, 1), ("../outside.png", 1, 1), ("scan.pdf", 2, 0), ("eye.pptx", 1, 2)]:
        with pytest.raises(Refusal, match="is not shown"):
            picture_jpeg("s", *wanted)


def test_a_mended_point_keeps_its_id_marks_and_wording_and_the_open_question_follows(course):
    made = cover_picture("s", "photo.png", 1, 1, [LENS, IRIS])
    turns.start("s", topic=made.topic, at=AT)
    turns.answer("s", "lens", result="weak", at=AT)
    before = edit_point(
        find_subject("s"), made.id, made.cue.replace("Name 1 and 2.", "What are these?"), None
    )
    turns.start("s", topic=made.topic, cram=True, at=AT)
    version = point_covers("s", made.id).version

    moved = mend_covers("s", made.id, version, [LENS._replace(box=Region(0, 0, 0.3, 0.3)), IRIS], at=AT)
    assert (moved.id, moved.schedule.marks, moved.answer) == (made.id, "△", made.answer)
    assert without_pictures(moved.cue) == "What are these?\n[picture]"
    assert pictures(turns.start("s", at=AT).question.text) == pictures(moved.cue) != pictures(before.cue)
    with pytest.raises(Refusal, match="was changed while"):
        mend_covers("s", made.id, version, [IRIS])

    turns.answer("s", "iris", at=AT)
    fewer = mend_covers("s", made.id, point_covers("s", made.id).version, [IRIS], at=AT)
    asked = turns.start("s", at=AT)
    assert (asked.question.text, asked.question.words, asked.key.answer) == (fewer.cue, "iris", fewer.answer)
    assert without_pictures(f"{fewer.cue} {fewer.answer}") == "Name 1.\n[picture] 1. Iris [picture]"

    undo_change("s", at=AT)
    assert turns.start("s", at=AT).key.answer == moved.answer
    assert point_covers("s", made.id).covers[1] == IRIS


def test_new_covers_are_undone_and_coverage_does_not_say_that_their_section_has_no_points():
    prose = "Sound makes the drum vibrate, and three small bones pass that motion on to a fluid, which bends rows of hairs."
    notes(
        "course/ear.md",
        f"# The ear\n\n{prose} Each hair answers to one pitch, so damage takes away only some.\n\n![](ear.png)\n",
    )
    Image.new("RGB", (300, 200), "blue").save("course/ear.png")
    ingest("s", ["course"])
    before = {*read("s").points}
    drop("s", Choice(everything=True))
    cover_picture("s", "ear.md", 5, 1, [LENS, IRIS])
    assert "- Too few points from: ear.md, line" in find_subject("s").file.read_text()
    undo_change("s")
    assert {*read("s").points} == before
    assert "- No points from: ear.md, line" in find_subject("s").file.read_text()


def test_a_key_that_only_the_picture_holds_gets_no_hint_and_no_mark_from_a_model(course, model, workers):
    made = cover_picture("s", "photo.png", 1, 1, [LENS._replace(label="")])
    turns.start("s", topic=made.topic, at=AT)
    with pytest.raises(Refusal, match="its key is a picture"):
        turns.hint("s", at=AT)
    assert (turns.answer("s", "lens", at=AT).key.answer, model.calls) == (made.answer, [])
