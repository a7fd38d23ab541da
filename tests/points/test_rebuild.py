"""A tracker that an earlier version made, through a plain ingest, a rebuild and its undoing."""

import json
from pathlib import Path

import pytest

from course_files import captions, coverage_lines, notes, statuses
from support import AT, HEADER, read, row, run
from weakspot.app.agreement import agree_to
from weakspot.app.ingest import undo_rebuild
from weakspot.home import Refusal
from weakspot.home.places import find_subject
from weakspot.points.ingest.run import ingest
from weakspot.writer import save_answer

NOTES = """\
# Rocks

**Basalt**: a dark rock formed from lava

Granite contains about 70% silica by weight.

Marble forms at depths of about 20 kilometres.

Slate splits into sheets about 5 millimetres thick.

Q: When does lava form glass?

- Answer: When it cools within seconds
- Answer: When it is rich in silica
"""
EXAM = """\
1. Which of these is true of pumice?

   a. Pumice is a rock that sinks in water
   b. Pumice is a rock that floats on water
   c. Pumice is a metal found in rivers

ANS: B
"""
SAID = "A glacier is a slow river of ice."
# As the version with guessed gaps made them. P5 and P8 are still made, in other words.
EARLIER = [
    ("What is meant by “Basalt”?", "a dark rock formed from lava", "1.md#L3", ""),
    ("Granite contains about _____% silica by weight.", "70", "1.md#L5", ""),
    ("Marble forms at depths of about _____ kilometres.", "20", "1.md#L7", ""),
    ("Slate splits into sheets about _____ millimetres thick.", "5", "1.md#L9", ""),
    ("When does lava form glass?", "When it cools within seconds", "1.md#L13", ""),
    ("What is meant by “Pumice”?", "a rock that floats on water", "2 exam.md#L4", ""),
    ("_____ is a metal found in rivers", "Pumice", "2 exam.md#L5", ""),
    ("A _____ is a slow river of ice", SAID, "3.vtt#t=0", "unverified"),
]


@pytest.fixture(autouse=True)
def earlier_tracker(home):
    """P2 has been studied, and P3 edited."""
    notes("n/1.md", NOTES)
    notes("n/2 exam.md", EXAM)
    captions("n/3.vtt", SAID)
    gap = "Captions and no slides: 3.vtt"
    table = "".join(
        row(n, cue=cue, answer=answer, source=source, status=status)
        for n, (cue, answer, source, status) in enumerate(EARLIER, 1)
    )
    front = "---\nweakspot: 1\nscheduler: fsrs\nmaterial: ../n\n---\n"
    notes(home / "s.md", f"{front}## Coverage\n\n- {gap}\n\n## Points\n\n### Rocks\n\n{HEADER}{table}")
    points = {f"P{n}": made[:2] for n, made in enumerate(EARLIER, 1)}
    ledger = {"format": 1, "files": ["1.md", "2 exam.md", "3.vtt"], "gaps": [gap], "points": points}
    notes(find_subject("s").ledger, json.dumps(ledger))
    agree_to("s", "n")  # this ledger comes with no readings to prove the ingest
    save_answer("s", "P2", "missed", at=AT)
    edit("Marble forms at", "Marble is made at")


def edit(old, new):
    file = find_subject("s").file
    assert old.encode() in file.read_bytes()
    file.write_bytes(file.read_bytes().replace(old.encode(), new.encode()))


def state():
    return {one.id: (one.cue, one.answer, one.status, one.schedule) for one in read("s").points.values()}


def everything(home):
    return {file: file.read_bytes() for file in home.rglob("*") if file.is_file()}


def retired():
    return sorted(point for point, status in statuses().items() if "retired" in status)


def test_a_plain_ingest_keeps_every_row_as_it_was_and_a_second_changes_nothing(home):
    before = state()
    assert {change.kind for change in ingest("s", ["n"]).changes} == {"added"}
    assert ({point: state()[point] for point in before}, list(read("s").queue)) == (before, ["P2"])
    files = everything(home)
    assert (ingest("s", ["n"]).changes, everything(home)) == ([], files)


def test_the_earlier_lines_of_coverage_are_replaced_and_not_doubled():
    ingest("s", ["n"])
    assert [line.partition(":")[0] for line in coverage_lines()] == [
        "Covered",
        "Captions and no slides",
        "Speech that only a model can use",
    ]


@pytest.mark.parametrize("ingests_before", [0, 1])
def test_a_row_in_earlier_words_still_follows_a_change_in_its_source(ingests_before):
    for _ in range(ingests_before):
        ingest("s", ["n"])
    notes("n/1.md", NOTES.replace("seconds", "minutes"))
    assert ("changed", "P5") in [change[:2] for change in ingest("s", ["n"]).changes]
    assert read("s").points["P5"].answer == "- When it cools within minutes\n- When it is rich in silica"


def test_after_the_first_ingest_an_answer_that_grows_in_its_source_is_followed():
    ingest("s", ["n"])
    notes(
        "n/1.md",
        NOTES.replace("rich in silica", "rich in silica and dry").replace("from lava", "from lava flows"),
    )
    assert {"P1", "P5"} <= {change.id for change in ingest("s", ["n"]).changes if change.kind == "changed"}


@pytest.mark.parametrize("paths", [[], ["n"]])
def test_a_rebuild_retires_the_untouched_guesses_and_a_papers_options(paths):
    before = state()
    ingest("s", paths, rebuild=True)
    assert retired() == ["P4", "P6", "P7"]
    assert all(state()[point] == before[point] for point in ("P1", "P2", "P3", "P5", "P8"))
    asked = [one.answer for one in read("s").points.values() if one.askable and "exam" in one.source]
    assert asked == ["Pumice is a rock that floats on water"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("| 5 |", "| five |"),
        ("1.md#L9 | |", "1.md#L9 | corrected |"),
        ("1.md#L9 | | |", "1.md#L9 | | P1 |"),
        ("| P4 |", "| P40 |"),
    ],
)
def test_a_row_that_the_learner_has_changed_in_any_cell_is_not_retired(old, new):
    edit(old, new)
    ingest("s", [], rebuild=True)
    assert retired() == ["P6", "P7"]


def test_a_rebuild_of_one_file_retires_no_row_of_another():
    ingest("s", ["n/2 exam.md"], rebuild=True)
    assert retired() == ["P6", "P7"]


@pytest.mark.parametrize("spoil", [Path.unlink, lambda file: file.write_bytes(b"\0\1\2 x")])
def test_the_rows_of_a_file_that_is_missing_or_unreadable_are_not_retired(spoil):
    spoil(Path("n/2 exam.md"))
    ingest("s", [], rebuild=True)
    assert retired() == ["P4"]


def test_with_no_record_of_what_ingest_wrote_nothing_is_retired():
    find_subject("s").ledger.unlink()
    ingest("s", ["n"], rebuild=True)
    assert retired() == []


def test_a_dry_run_names_the_rows_to_be_retired_and_writes_nothing(home):
    before = everything(home)
    said = run("weakspot", "ingest", "s", "--rebuild", "--dry-run").stdout
    listed = said.partition("No longer made, and to be retired:\n")[2].partition("\n\n")[0]
    assert [word for word in listed.split() if word in state()] == ["P4", "P6", "P7"]
    assert everything(home) == before


def test_undo_brings_the_rows_back_and_keeps_what_was_studied_since():
    ingest("s", ["n"])
    before, lines = statuses(), coverage_lines()
    assert (
        "Retired 3 points that would no longer be made." in run("weakspot", "ingest", "s", "--rebuild").stdout
    )
    save_answer("s", "P1", "correct", at=AT)
    assert run("weakspot", "ingest", "s", "--undo").stdout == "Brought back 3 points: P4, P6, P7.\n"
    assert (statuses(), coverage_lines(), read("s").points["P1"].schedule.marks) == (before, lines, "✓")


def test_undo_passes_over_a_rebuild_that_retired_nothing_and_works_once():
    for _ in range(2):
        ingest("s", [], rebuild=True)
    assert undo_rebuild(find_subject("s")) == ["P4", "P6", "P7"]
    with pytest.raises(Refusal, match="there is no rebuild to take back"):
        undo_rebuild(find_subject("s"))


def test_undo_leaves_retired_a_row_that_the_learner_dropped():
    edit("1.md#L9 | |", "1.md#L9 | retired |")
    ingest("s", [], rebuild=True)
    assert (undo_rebuild(find_subject("s")), retired()) == (["P6", "P7"], ["P4"])


def test_a_question_that_is_asked_in_another_way_at_the_same_place_gets_no_second_row(home):
    question = "how does lava come to form natural glass?"
    notes("g/a.md", f"# Rocks\n## Glass\nQ: {question.capitalize()}\n\nA: It cools within seconds.\n")
    (made,) = ingest("made", ["g"]).changes
    own = row(1, cue=f"So {question}", answer="within seconds", source=made.source)
    notes(home / "g.md", f"---\nweakspot: 1\nmaterial: ../g\n---\n## Points\n\n{HEADER}{own}")
    ingest("g", ["g"])
    assert [point.cue for point in read("g").points.values()] == [f"So {question}"]
