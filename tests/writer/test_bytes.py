"""A save changes its row's four cells and its queue entry, and no other byte."""

import os
import re
import stat

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support import (
    AT,
    HEADER,
    QUEUE,
    RESULTS,
    day,
    due_row,
    entry,
    marks,
    new_rows,
    read,
    row,
    text_of,
    write,
)
from weakspot.home import Refusal
from weakspot.trackers.model import POINT_COLUMNS, SIGNS
from weakspot.writer import save_answer, undo_last

WRITTEN = ("Marks", "Last", "Due", "Memory")
TEXTS = st.sampled_from(
    ["Define yield", r"[[L4\|Bayes]]", r"$$n! \neq \frac{1}{2}$$ costs $5, \1", "ما هو ATP؟", "P1"]
)
PROSE = st.sampled_from(
    ["", "Prose with P1 | a pipe.\n\n", f"```\n{HEADER}{row(1)}```\n\n", "<!-- | P1 | -->\n\n"]
)
NOTES = st.none() | st.sampled_from(["[[L4|Bayes]]", "$P(A|B)$", "two\nlines", "ends in \\", r"\1 $5"])


@st.composite
def saved_files(draw):
    """A tracker in any of the shapes that editors leave, with its columns and its number of rows."""
    columns = draw(st.permutations([*POINT_COLUMNS, "Mine"]))
    pad, count = draw(st.sampled_from(["", " ", "   "])), draw(st.integers(1, 4))

    def line(cells):
        while draw(st.booleans()) and not cells[-1]:
            cells = cells[:-1]
        text = "|".join(pad + cell + pad for cell in cells)
        return (
            text if cells[0] and cells[-1] and len(pad) < 2 and draw(st.booleans()) else f"|{text}|"
        ) + "\n"

    table = line(columns) + line(["---"] * len(columns))
    for n in range(1, count + 1):
        cells = {"ID": f"P{n}", "Point": draw(TEXTS), "Answer": draw(TEXTS), "Mine": draw(TEXTS)}
        if draw(st.booleans()):
            cells |= {"Marks": "✓ ✗?", "Last": "1 March 2027", "Due": day(0), "Memory": "3.5/6"}
        table += line([cells.get(name, "") for name in columns])
    entries = "".join(
        entry(n, draw(st.integers(-1, 1)), "old") for n in range(1, count + 1) if draw(st.booleans())
    )
    queue = draw(st.sampled_from(["", "\n## Weak spots\n", QUEUE + entries, QUEUE + entries]))
    parts = [f"\n## Points\n\n{draw(PROSE)}{table}", queue]
    front = f"---\nscheduler: {draw(st.sampled_from(['fsrs', 'doubling', 'sm2']))}\nmine: kept\n---\n"
    text = (
        front
        + "".join(draw(st.permutations(parts)))
        + draw(st.sampled_from(["", "\n\n", "\n## End\nBye.\n"]))
    )
    ends = draw(st.sampled_from([["\n"], ["\r\n"], ["\n", "\r\n"]]))
    text = re.sub("\n", lambda _: draw(st.sampled_from(ends)), text)
    text = draw(st.sampled_from(["", "\ufeff"])) + (text.rstrip("\r\n") if draw(st.booleans()) else text)
    return text.encode(), columns, count


def other_lines(path, point_id):
    """Every line with its end, bar the row's text and its entry."""
    tracker = read(path)
    lines = tracker.data.splitlines(keepends=True)
    line = tracker.points[point_id].line
    lines[line.number - 1] = b"ROW" + tracker.data[line.end : line.stop]
    if point_id in tracker.queue:
        del lines[tracker.queue[point_id].line.number - 1]
    return lines


def raw_cells(path, point_id, columns):
    text = read(path).points[point_id].line.text.removeprefix("|")
    return {
        name: cell for name, cell in zip(columns, re.split(r"(?<!\\)\|", text), strict=False) if cell.strip()
    }


@given(saved_files(), st.data(), RESULTS, NOTES)
def test_a_save_changes_no_byte_outside_the_row_and_its_entry(file, data, result, note):
    before, columns, count = file
    path, point_id = write(before), f"P{data.draw(st.integers(1, count))}"
    old, old_lines, old_cells = read(path), other_lines(path, point_id), raw_cells(path, point_id, columns)

    assert save_answer(path, point_id, result, at=AT, note=note).saved == "written"

    new, new_lines, new_cells = read(path), other_lines(path, point_id), raw_cells(path, point_id, columns)
    assert new.data.endswith(b"\n") == before.endswith(b"\n")
    if new.queues and not old.queues:  # the section, or its table, was needed
        last = new.queues[0].table.delimiter.number
        first = last - (3 if b"Weak spots" in before else 5)
        assert b"".join(new_lines[first:last]).split()[-9:-1] == b"ID | Since | Re-test | Note |".split()
        del new_lines[first:last]
    if not before.endswith(b"\n"):  # then whichever line is last has no end
        old_lines[-1], new_lines[-1] = old_lines[-1].rstrip(b"\r\n"), new_lines[-1].rstrip(b"\r\n")
    assert new_lines == old_lines
    assert {name: new_cells[name] for name in new_cells if name not in WRITTEN} == {
        name: old_cells[name] for name in old_cells if name not in WRITTEN
    }
    assert new_cells["Marks"].strip() == old_cells.get("Marks", "").strip() + SIGNS[result]
    if note and result in ("weak", "missed"):
        assert new.spot(point_id).note == note


@given(saved_files(), st.lists(st.tuples(st.integers(0, 3), RESULTS, NOTES), min_size=1, max_size=4))
def test_undo_gives_back_every_byte(file, answers):
    data, _, count = file
    path, versions = write(data), []
    for week, (n, result, note) in enumerate(answers):
        versions.append(path.read_bytes())
        save_answer(path, f"P{n % count + 1}", result, at=day(7 * week), note=note)
    while versions:
        undo_last(path)
        assert path.read_bytes() == versions.pop()


def test_crlf_a_bom_and_a_missing_final_newline_all_stay():
    def saved(text):
        return ("\ufeff" + text.rstrip().replace("\n", "\r\n")).encode()

    path = write(saved(text_of(row(1), row(2))))
    save_answer(path, "P2", "missed", at=AT)
    after = row(2, marks="✗", last=day(0), due=day(1), memory="0.2120/6.4133")
    assert path.read_bytes() == saved(text_of(row(1), after, queue=[f"| P2 | {day(0)} | {day(7)} | |\n"]))


def test_a_row_is_found_by_its_id_and_not_by_its_words():
    path = write(text_of(row(1, cue="Define yield"), row(2, cue="Define yield")))
    save_answer(path, "P2", "correct", at=AT)
    assert row(1, cue="Define yield").encode() in path.read_bytes()
    assert marks(path) == {"P2": "✓"}


def test_maths_and_backslashes_are_the_same_after_ten_saves():
    cell = r"$$n! \neq \frac{1}{2}$$ costs $5, \1"
    path = write(text_of(row(1, answer=cell)))
    for n in range(10):
        save_answer(path, "P1", "weak", at=day(n), note=cell)
    assert (read(path).points["P1"].answer, read(path).spot("P1").note, marks(path)) == (
        cell,
        cell,
        {"P1": "△" * 10},
    )


def test_an_aligned_table_stays_aligned():
    lines = [
        "| ID | Point | Marks | Last       | Due        |",
        "|----|-------|-------|------------|------------|",
    ]
    path = write(
        "\n".join(
            ["---\nscheduler: doubling\n---", *lines, "| P1 | Why?  |       |            |            |"]
        )
    )
    save_answer(path, "P1", "correct", at=AT)
    assert path.read_text("utf-8").endswith("| P1 | Why?  | ✓     | 2027-03-10 | 2027-03-11 |")


def test_the_queue_is_not_put_inside_a_fence_that_never_closes():
    path = write(text_of(row(1)) + "\n```\nnever closed\n")
    save_answer(path, "P1", "missed", at=AT)
    assert read(path).spot("P1")
    assert path.read_bytes().endswith(b"\n```\nnever closed\n")


def test_practice_leaves_the_bytes_alone():
    path = write(text_of(due_row(1)))
    save_answer(path, "P1", "correct", at=AT)
    before = path.read_bytes()
    assert [save_answer(path, "P1", "missed", at=at).saved for at in (AT, day(-1))] == ["practice"] * 2
    assert path.read_bytes() == before


def test_undo_refuses_a_row_that_has_changed():
    path = write(text_of(*new_rows(2)))
    save_answer(path, "P1", "missed", at=AT)
    path.write_bytes(edited := path.read_bytes().replace("✗".encode(), "✗✓".encode()))
    with pytest.raises(Refusal, match=r"t\.md:3: P1 has changed since that answer"):
        undo_last(path)
    assert path.read_bytes() == edited


def test_undo_keeps_an_edit_made_elsewhere_in_the_file():
    path = write(text_of(*new_rows(2)))
    save_answer(path, "P2", "missed", at=AT)
    path.write_bytes(b"# My title\n\n" + path.read_bytes())
    undo_last(path)
    assert path.read_text("utf-8") == "# My title\n\n" + text_of(*new_rows(2))


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX modes and links")
def test_a_save_keeps_the_mode_and_writes_through_a_link(tmp_path):
    real, link = write(text_of(row(1))), tmp_path / "link.md"
    real.chmod(0o640)
    link.symlink_to(real)
    save_answer(link, "P1", "correct", at=AT)
    assert (link.is_symlink(), stat.S_IMODE(real.stat().st_mode), marks(real)) == (True, 0o640, {"P1": "✓"})
    assert sorted(path.name for path in real.parent.iterdir()) == [".weakspot", "t.md"]


@pytest.mark.parametrize(
    "at", ["2027-03-02T18:30", "2027-03-02T18:30-08:00", "2027-03-03T02:30Z", "2027-03-02"]
)
def test_the_study_day_is_the_learners_own(los_angeles, at):
    path = write("---\nday-starts: 0\n---\n" + text_of(row(1)))
    save_answer(path, "P1", "correct", at=at)
    assert str(read(path).points["P1"].schedule.last) == "2027-03-02"


def test_undo_puts_a_closed_weak_spot_back_in_the_middle_of_the_queue():
    before = text_of(*map(due_row, range(1, 7)), queue=[entry(n) for n in range(1, 7)])
    save_answer(path := write(before), "P3", "correct", at=AT)
    assert (undo_last(path).saved, path.read_bytes()) == ("written", before.encode())
