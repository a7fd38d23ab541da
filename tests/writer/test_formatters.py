"""After a formatter has been over the tracker, each undo gives what the formatter would have given."""

import re

import pytest

from support import AT, HEADER, QUEUE, due_row, entry, read, row, text_of, write
from weakspot.app import confirm
from weakspot.app.arranging import move_points
from weakspot.app.delete import delete, undo_deletion
from weakspot.app.editing import edit_point
from weakspot.app.merge import merge_into
from weakspot.app.undoing import undo_change
from weakspot.home import Refusal
from weakspot.home.places import find_subject
from weakspot.points.proposing.confirmation import Judgement
from weakspot.points.selection import Choice
from weakspot.trackers.formatting import read_alike
from weakspot.writer import save_answer, undo_last

pytestmark = pytest.mark.usefixtures("no_syncs")

OWN_COLUMN = HEADER.replace("Memory |", "Memory | Mine |").replace("---|\n", "---|---|\n")
POINTS = (
    f"## Points\n\n### Tides\n\n{HEADER}"
    + row(1, cue="A tide is a _____.", marks="✓ ✗?", last="1 March 2027", due="2027-03-09")
    + due_row(2)
    + row(3, needs="P5, P1")
    + row(4, status="proposed")
    + f"\n### Waves\n\n{OWN_COLUMN}"
    + row(5).replace("\n", " see the chart |\n")
    + row(6, status="proposed").replace("\n", " |\n")
)
SPOTS = QUEUE + entry(1, 3, "said _____") + entry(2, 0, "old")


@pytest.fixture
def no_syncs(monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: None)


def pad(path):
    """As mdformat does."""

    def table(found):
        head, _, *rows = ([one.strip() for one in line[1:-1].split("|")] for line in found[0].splitlines())
        widths = [max(3, *map(len, column)) for column in zip(head, *rows, strict=True)]
        lines = [head, ["-" * width for width in widths], *rows]
        return "".join(f"| {' | '.join(map(str.ljust, line, widths))} |\n" for line in lines)

    text = path.read_text("utf-8").replace("_____", r"\_" * 5)
    path.write_bytes(re.sub(r"(?m)(?:^\|.*\n)+", table, text).encode())


def words(text):
    return re.sub(r" +|-{3,}|\\", "", text)


def is_aligned(path):
    """Whether each cell fills its column, and is wider only if its words need it."""
    tracker = read(path)
    return all(
        len(cell) == max(len(rule), len(cell.strip()) + 2)
        for table in (one.table for one in tracker.tables + tracker.queues)
        for line in table.rows
        for cell, rule in zip(line.text[1:-1].split("|"), table.delimiter.text[1:-1].split("|"), strict=True)
    )


def answer(point, result, **more):
    return lambda path: save_answer(path, point, result, at=AT, **more), undo_last


def confirmation(judgement):
    return lambda path: confirm.confirm(path, judgement), confirm.undo_confirmation


CHANGES = {
    "a first answer": answer("P3", "correct"),
    "a new weak spot": answer("P3", "missed", note="left the _____ empty"),
    "a renewed weak spot": answer("P1", "missed", note="a much longer note than before"),
    "a closed weak spot": answer("P2", "correct"),
    "a probe": answer("P2", "weak", probe=True),
    "an edit": (
        lambda path: edit_point(find_subject(path), "P2", "A far longer _____ one.", None),
        undo_change,
    ),
    "a merge": (lambda path: merge_into(path, Choice(["P2"]), "P3"), undo_change),
    "a move": (lambda path: move_points(path, Choice(["P2"]), "Waves"), undo_change),
    "a confirmation": confirmation(Judgement(Choice(["P4"]), left_out=["P6"])),
    "a deletion": (lambda path: delete([str(path), "P5", "P2"]), lambda path: undo_deletion([str(path)])),
}


@pytest.mark.parametrize("was_padded", [False, True])
@pytest.mark.parametrize("name", CHANGES)
def test_undo_keeps_a_formatters_padding(name, was_padded):
    (change, undo), path = CHANGES[name], write(POINTS + SPOTS)
    if was_padded:
        pad(path)
    before = path.read_bytes()
    change(path)
    assert path.read_bytes() != before
    undo(path)
    assert path.read_bytes() == before

    change(path)
    pad(path)
    undo(path)
    assert words(path.read_text("utf-8")) == words(POINTS + SPOTS)
    assert is_aligned(path)


def test_a_row_that_comes_back_is_padded_as_its_table_is():
    path = write(text_of(due_row(1), due_row(2), due_row(3), queue=[entry(1, 0, "x"), entry(2, 0, "longer")]))
    save_answer(path, "P1", "correct", at=AT)
    delete([str(path), "P3"])
    pad(path)
    undo_deletion([str(path)])
    undo_last(path)
    assert (is_aligned(path), [*read(path).points], [*read(path).queue]) == (
        True,
        ["P1", "P2", "P3"],
        ["P1", "P2"],
    )


def test_undoing_the_first_miss_takes_its_padded_table_away():
    save_answer(path := write(POINTS), "P3", "missed", at=AT)
    pad(path)
    undo_last(path)
    assert words(path.read_text("utf-8")) == words(POINTS)


def test_a_note_that_was_rewritten_still_stops_the_undo():
    save_answer(path := write(POINTS), "P3", "missed", at=AT, note="Confused")
    path.write_bytes(path.read_bytes().replace(b"Confused", b"My own words"))
    with pytest.raises(Refusal, match="P3 has changed since"):
        undo_last(path)


@pytest.mark.parametrize(
    ("cell", "other", "is_alike"),
    [
        ("a _____ b", r"a \_\_\_\_\_ b", True),
        ("*neap* tide", "_neap_ tide", True),
        ("*neap* tide", "neap tide", False),
        ("[map](a.md)", "[map](b.md)", False),
        ("`a_b`", r"`a\_b`", False),
    ],
)
def test_only_the_spelling_of_markup_is_passed_over(cell, other, is_alike):
    assert read_alike(cell, other) is is_alike
