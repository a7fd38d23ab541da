"""What a reader met and could not read is named in Coverage, and its sentence makes no point."""

import json
import shutil

import pytest

from course_files import candidates, captions, coverage_lines, gaps, notes, points, recalled
from support import run
from weakspot.app.coverage import coverage_report
from weakspot.app.words.ingest import gaps_in_material
from weakspot.app.words.steps import step_for_gap
from weakspot.material import reading
from weakspot.material.blocks import Unread
from weakspot.material.text import UNREAD
from weakspot.points.building.grounds import Ungrounded, ground
from weakspot.points.courses import course_of
from weakspot.points.ingest.run import ingest
from weakspot.trackers.read import read_tracker
from weakspot.tutor.points import WrittenPoint

BASALT = "**Basalt**: a dark rock that forms when lava cools\n"
STEP = "look at these places, and write cards for what matters"


@pytest.fixture
def bracketed_is_unread(monkeypatch):
    """Makes the reader list each line such as `{charts}` as unread."""
    real = reading.read_file

    def read_file(file, **options):
        lines = enumerate(file.read_text("utf-8").split("\n"), 1)
        unread = [Unread(line.strip("{}"), n) for n, line in lines if line.startswith("{")]
        return real(file, **options)._replace(unread=unread)

    monkeypatch.setattr(reading, "read_file", read_file)


def test_a_file_has_one_line_with_each_kind_and_its_places(bracketed_is_unread):
    done = ingest("s", [notes("a.md", BASALT + "\n{signs}\n{charts}\n{charts}\n\n{charts}")])
    line = "Left unread in: a.md (charts: lines 4-5, 7; signs: line 3)"
    assert coverage_lines()[-1] == f"{line}. Next: {STEP} (`weakspot new`)."
    assert line in " ".join(gaps_in_material(done))
    assert f"What could not be read: {line}" in " ".join(run("weakspot", "coverage", "s").stdout.split())
    [gap] = json.loads(run("weakspot", "coverage", "s", "--json").stdout)["gaps"]
    assert (gap["cause"], gap["kind"], gap["places"]) == ("unread", "parts", [3, 4, 5, 7])
    report = coverage_report("s")
    assert step_for_gap(report, report.coverage.gaps[0]).words == f"{STEP.capitalize()}."
    assert report.learners_lines == []


@pytest.mark.parametrize("has_state", [True, False])
def test_the_line_follows_the_file_and_goes_when_all_is_read(bracketed_is_unread, has_state):
    for text, expected in [
        ("\n{signs}", ["Left unread in: a (2).md (signs: line 3)"]),
        ("\n\n{charts}", ["Left unread in: a (2).md (charts: line 4)"]),
        ("", []),
    ]:
        subject = ingest("s", [notes("a (2).md", BASALT + text)]).subject
        assert gaps() == expected
        if not has_state:
            shutil.rmtree(subject.state)


@pytest.mark.parametrize(
    "text",
    [
        "**Pumice**: a rock with a density of ~ that floats",
        "**Pumice**: a rock that is made by `froth(~)` and floats",
        "**Pumice**: a rock with a density of $d < ~$ that floats",
        "A **tuff** is a rock that forms from ash, which falls at ~ degrees.",
        "A **sill** is a sheet of rock that lies between older beds; it is ~ thick.",
        "Q: How dense is pumice?\nA: About ~ grams a litre.",
        "Q: How dense is ~?\nA: About 600 grams a litre.",
        "| Rock | Density |\n|---|---|\n| Pumice | ~ grams |\n| ~ | 90 grams |",
    ],
)
def test_no_pattern_makes_a_point_of_a_sentence_with_a_hole(text):
    assert len(points(notes("whole.md", f"{text.replace('~', '70')}\n\n# Next\n{BASALT}"))) > 1
    found = candidates(notes("holed.md", f"{text.replace('~', UNREAD)}\n\n# Next\n{BASALT}"))
    assert [one.answer for one in found] == ["a dark rock that forms when lava cools"]


def test_a_definition_beside_a_hole_is_still_a_point():
    text = (
        f"Lava flows at {UNREAD} metres an hour. A **sill** is a sheet of rock that lies between older beds."
    )
    assert [answer for _, answer, _ in points(notes("a.md", text))] == [
        "a sheet of rock that lies between older beds."
    ]


SOUND = (
    "Glaciers carve deep valleys because the moving ice drags broken rock along its bed. "
    "Meltwater then carries the ground rock away and spreads it over wide plains."
)
HOLED = f"Thick ice slides {UNREAD} faster in summer than in winter."


def test_recall_asks_for_the_sound_sentences_of_a_paragraph_only():
    [(_, answer)] = recalled(notes("a.md", f"# Ice\n## Glaciers\n{SOUND} {HOLED}"))
    assert answer.replace("\n", " ") == SOUND


def test_speech_with_a_hole_makes_no_point():
    said = "A moraine is a ridge of {} rock that a glacier leaves behind."
    assert len(candidates(captions("a.vtt", said.format("broken")))) == 1
    assert candidates(captions("b.vtt", said.format(UNREAD))) == []


def grounded(answer):
    subject = ingest("s", [notes("a.md", f"# Ice\n## Glaciers\n{SOUND} {HOLED}")]).subject
    [section] = course_of(subject, read_tracker(subject)).sections
    point = WrittenPoint.model_construct(
        question="What is known of glaciers?", answer=answer, passage="a", also=[]
    )
    return ground(point, {"a": section})


@pytest.mark.parametrize(
    "answer",
    [
        HOLED,
        "faster in summer than in winter",
        "Thick ice slides … faster in summer",
        "In summer, thick ice slides much faster.",
        f"{SOUND} Thick ice is faster in summer.",
    ],
)
def test_a_model_may_not_quote_round_a_hole_or_fill_it(answer):
    with pytest.raises(Ungrounded, match="could not be read"):
        grounded(answer)


def test_a_model_may_use_the_sentences_beside_a_hole():
    assert not grounded("the moving ice drags broken rock along its bed").is_inferred
    assert grounded("Broken rock in the moving ice carves the valleys.").is_inferred
