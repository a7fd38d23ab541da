"""How much of a course has points, as the tracker and the commands say it."""

import json
import shutil
from typing import get_args

import pytest

from course_files import PICTURE, captions, coverage_lines, notes, pdf, rows
from support import AT, day, run
from weakspot import session
from weakspot.app import curate
from weakspot.app.coverage import coverage
from weakspot.app.demo import copy_example
from weakspot.home import Refusal
from weakspot.points.coverage.gaps import Kind
from weakspot.points.coverage.lines import LABELS
from weakspot.points.coverage.words import REMEDIES, block_lines
from weakspot.points.ingest.run import ingest
from weakspot.points.selection import Choice

ROCKS = """\
# Rocks
## Lava
**Basalt**: a dark rock that forms when runny lava cools quickly at the surface of the earth, leaving crystals too small to see
## Magma
**Granite**: a pale rock that forms when sticky magma cools slowly far below the ground, leaving crystals large enough to see
"""
RIVERS = """\
# Rivers
## Bends
**Meander**: a bend that grows as a river wears away its outer bank and drops sand and gravel along its inner bank
"""
DELTAS = """\
## Mouths
**Delta**: a fan of mud and sand that builds up where a slow river meets a calm sea and splits into many shallow channels
"""
NOTHING_TO_ASK = "# Glaciers\n## Ice ages\n" + "Long ago. " * 30
BUILD = "have a model or an assistant build the subject (`weakspot build`)."
NO_ICE = "No points from: 3.md, line 2, under Ice ages"


def talk(sentences):
    """Of six words each, and all different, since captions that repeat are read once."""
    return [f"Okay, so we saw {n} volcanoes." for n in range(sentences)]


@pytest.fixture
def course():
    for number, text in enumerate([ROCKS, RIVERS, NOTHING_TO_ASK], 1):
        notes(f"n/{number}.md", text)


@pytest.fixture
def subject(course):
    return ingest("s", ["n"]).subject


@pytest.fixture
def with_gaps(course):
    notes("n/4.md", " ")
    pdf("n/5.pdf", [(70, 200, "Exercise 1: Name the rock.")], PICTURE)
    notes("n/6 exam.md", "1. Which rock floats?\na. Pumice\nb. Slate\nc. Marble\n")
    captions("n/7.vtt", *talk(19))
    ingest("s", ["n"], syllabus=notes("n/syllabus.md", "- Rocks\n- Volcanoes\n- Deserts"))


def printed(*arguments):
    return " ".join(run("weakspot", *arguments).stdout.split())


def test_the_block_gives_the_share_and_then_each_gap_by_its_cause_with_a_next_step(with_gaps):
    assert coverage_lines() == [
        "Covered: 3 of 4 sections (75%)",
        "Only in captions: Volcanoes (named in syllabus.md, line 2). Next: ingest its slides or notes.",
        "Not in the material: Deserts (named in syllabus.md, line 3). Next: ingest notes on it.",
        "Captions and no slides: 7.vtt. Next: ingest that lecture's slides.",
        "Exercises with no solution: 5.pdf, page 1. Next: add the solutions, or write a card for each (`weakspot new`).",
        "Questions with no key, which are not asked: 6 exam.md, line 1. Next: put the key beside the paper, and ingest again.",
        "Could not be read: 4.md (it is empty). Next: mend it or save it afresh, and ingest again.",
        "Could not be read: 5.pdf, page 2 (pictures only). Next: run `weakspot install ocr` to have the text in pictures read, and ingest again.",
        f"{NO_ICE}. Next: {BUILD}",
        f"Speech that only a model can use: 3 minutes. Next: {BUILD}",
    ]


def test_the_command_gives_each_lectures_share_and_says_a_shared_step_once(subject):
    ingest("s", [notes("n/4.md", " "), captions("n/1.vtt", *talk(13))])
    assert printed("coverage", "s") == (
        "Covered: 3 of 4 sections (75%). 2 of 2 Rocks 1 of 1 Rivers 0 of 1 Glaciers "
        "What could not be read: Could not be read: 4.md (it is empty) Next: mend it or save it afresh, and ingest again. "
        f"What has no point yet: {NO_ICE} Speech that only a model can use: 2 minutes Next: {BUILD}"
    )


def test_a_script_is_given_the_same_figures_and_each_gaps_cause(with_gaps):
    found = json.loads(printed("coverage", "s", "--json"))
    assert (found["covered"], found["sections"], found["speech_minutes"]) == (3, 4, 3)
    assert [gap["cause"] for gap in found["gaps"]] == ["lacking"] * 5 + ["unread"] * 2 + ["no point"] * 2
    assert [f"{gap['text']}. Next: {gap['next']}." for gap in found["gaps"]] == coverage_lines()[1:]


def test_a_transcript_with_no_times_is_measured_by_its_words():
    done = ingest("s", [notes("transcript.txt", "\n".join(talk(100)))])
    assert done.coverage.speech_minutes == 4


def test_dropping_a_sections_points_opens_a_gap_and_bringing_them_back_closes_it(subject):
    before = coverage_lines()
    curate.drop(subject, Choice(["P2"]))
    assert sorted(coverage_lines()) == [
        "Covered: 2 of 4 sections (50%)",
        f"No points from: 1.md, line 4, under Magma. Next: {BUILD}",
        f"{NO_ICE}. Next: {BUILD}",
    ]
    curate.bring_back(subject, Choice(["P2"]))
    assert coverage_lines() == before == ["Covered: 3 of 4 sections (75%)", f"{NO_ICE}. Next: {BUILD}"]


def test_the_command_sees_a_row_retired_by_hand_with_no_ingest(subject):
    subject.file.write_bytes(subject.file.read_bytes().replace(b"1.md#L3 | |", b"1.md#L3 | retired |"))
    assert printed("coverage", "s").startswith("Covered: 2 of 4 sections (50%).")


@pytest.mark.parametrize("has_state", [True, False])
def test_the_learners_own_lines_and_remarks_stay_as_the_share_changes(subject, has_state):
    own = ["Covered: most of it, I think", f"{NO_ICE}. Next: {BUILD} (not examined)"]
    text = subject.file.read_text("utf-8").replace(f"{NO_ICE}. Next: {BUILD}", "\n- ".join(own))
    subject.file.write_text(text, "utf-8")
    if not has_state:
        shutil.rmtree(subject.state)
    ingest("s", [notes("n/2.md", RIVERS + DELTAS)])
    assert coverage_lines() == ["Covered: 4 of 5 sections (80%)", *own]


def test_a_remark_after_the_minutes_of_speech_stays(subject):
    ingest("s", [captions("n/1.vtt", *talk(13))])
    line = f"Speech that only a model can use: 2 minutes. Next: {BUILD}"
    subject.file.write_bytes(subject.file.read_bytes().replace(line.encode(), f"{line} Watched it.".encode()))
    ingest("s", ["n"])
    assert coverage_lines()[2:] == [f"{line} Watched it."]


def test_a_course_in_which_code_finds_nothing_gets_a_tracker_and_an_offer_to_build():
    said = printed("ingest", "s", notes("3.md", NOTHING_TO_ASK))
    assert (rows(), coverage_lines()) == ({}, ["Covered: 0 of 1 section (0%)", f"{NO_ICE}. Next: {BUILD}"])
    assert said.endswith("or set a model and run `weakspot build s`.")
    assert ingest("s", [notes("2.md", RIVERS)]).added == 1


def test_readiness_for_an_exam_comes_with_the_share(subject):
    said = printed("exam", "s", day(30), "--at", AT)
    assert "Covered 3 of 4 sections (75%) Recall is of the points, and says nothing of the rest." in said
    found = json.loads(printed("exam", "s", "--json", "--at", AT))
    assert found["coverage"] == {"covered": 3, "sections": 4, "passed_over": 0}


def test_the_example_trackers_block_is_up_to_date(home):
    example, _ = copy_example(home)
    assert coverage_lines(example.path) == block_lines(coverage(example))


@pytest.mark.parametrize(("topic", "point"), [("Magma", "P2"), ("rivers", "P3"), ("outer bank", "P3")])
def test_a_topic_is_found_in_the_material_though_the_tracker_has_no_such_heading(subject, topic, point):
    text = subject.file.read_text("utf-8")
    subject.file.write_text(text.replace("# Magma", "# Mine").replace("# Rivers", "# Also mine"), "utf-8")
    assert session.start("s", topic=topic, at=AT).question.point == point


@pytest.mark.parametrize(
    ("topic", "code", "cause"),
    [
        ("ice ages", "no-points-yet", "'ice ages' is in the material (3.md), and has no points yet"),
        ("Magma", "no-points-yet", "'Magma' is in the material (1.md), and has no points yet"),
        ("deserts", "unknown-topic", "'deserts' is not in the material"),
    ],
)
def test_a_topic_with_no_points_yet_is_told_from_one_that_the_material_lacks(subject, topic, code, cause):
    curate.drop(subject, Choice(["P2"]))
    with pytest.raises(Refusal) as refusal:
        session.start("s", topic=topic, at=AT)
    assert (refusal.value.code, refusal.value.message.split("; ")[0]) == (code, f"{subject.path}: {cause}")


def test_every_kind_of_gap_has_a_remedy_and_a_label():
    assert REMEDIES.keys() == set(get_args(Kind)) <= LABELS.keys()
