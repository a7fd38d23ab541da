from contextlib import suppress
from datetime import date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support import HEADER, entry, parse, row, text_of
from weakspot.app.points import point_fields
from weakspot.home import Refusal
from weakspot.trackers.dates import read_date
from weakspot.trackers.model import Memory, Schedule, WeakSpot
from weakspot.trackers.sections import coverage_items

CLEAN = """\
---
weakspot: 1
scheduler: doubling
---
| ID | Point | Answer | Source | Status | Needs | Marks | Last | Due | Memory |
|---|---|---|---|---|---|---|---|---|---|
| P1 | What is an accrual? | A cost not yet paid. | a.md#L4 | inferred | P2 | ✓△ | 2027-03-01 | 2027-03-25 | 4.1/4.7 |
| P2 | Reversal | Next month. | | | | | | | |
"""


def each_row(change):
    return "".join(change(line) + "\n" if "|" in line else line + "\n" for line in CLEAN.splitlines())


VARIANTS = {
    "crlf": CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "bom": "\ufeff" + CLEAN,
    "no final newline": CLEAN.rstrip(),
    "padded": CLEAN.replace(" |", " \t  |"),
    "unpadded": CLEAN.replace(" |", "|").replace("| ", "|"),
    "no-break spaces": CLEAN.replace(" |", "\u00a0|"),
    "indented": each_row(lambda line: "  " + line),
    "reordered": each_row(lambda line: "|".join(line.split("|")[::-1])),
    "extra column": each_row(lambda line: line + ("---|" if "---" in line else " Mine |")),
    "bold": CLEAN.replace("ID", "**ID**").replace("Marks", "__Marks__").replace("P1", "**P1**"),
    "cased": CLEAN.replace("ID", "id").replace("Point", "POINT").replace("inferred", "Inferred"),
    "no outer pipes": each_row(lambda line: line.strip("| ")),
    "short row": CLEAN.replace(" | | | | | | | |", " |"),
    "empty rows": CLEAN.replace("| P2 | R", "| | | |\n| P2 | R") + "|  |\n",
    "prose above": CLEAN.replace("| ID", "# Title\n\nSome prose.\n| ID"),
    "title above the front matter": "My tracker\n\n" + CLEAN,
    "other table": CLEAN + "\n| ID | Name |\n|-|-|\n| P1 | x |\n",
    "aligned": CLEAN.replace("|---", "|:---:"),
    "spelled dates": CLEAN.replace("2027-03-01", "1 March 2027").replace("2027-03-25", "25/03/2027"),
    "quoted settings": CLEAN.replace("doubling", '"Doubling"  # for now\ntags:\n  - x'),
    "other marks": CLEAN.replace("✓△", "✓ (lucky) △"),
}


@pytest.mark.parametrize("name", VARIANTS)
def test_files_as_people_save_them_read_like_the_clean_one(name):
    tracker, clean = parse(VARIANTS[name]), parse(CLEAN)
    assert list(map(point_fields, tracker.points.values())) == list(map(point_fields, clean.points.values()))
    assert tracker.settings == clean.settings
    assert tracker.problems == []


def test_a_row_is_read_whole():
    tracker = parse(
        "## Points\n### Accruals\n"
        + text_of(
            row(
                1,
                answer=r"a \| b<br>`<br>`",
                status="inferred, Merged into P2",
                needs="P2; P3?",
                marks="✓△",
                last="2027-03-01",
                due="2027-03-01 10:15",
                memory="4.1037/4.7529",
            ),
            queue=[entry(1, 0, "Mixed up")],
        )
    )
    point = tracker.points["P1"]
    assert (point.answer, point.topic) == ("a | b\n`<br>`", "Accruals")
    assert (point.status, point.needs) == (("inferred", "merged into P2"), ("P2", "P3?"))
    assert point.schedule == Schedule(
        "✓△", date(2027, 3, 1), datetime(2027, 3, 1, 10, 15), Memory(4.1037, 4.7529)
    )
    assert tracker.spot("P1") == WeakSpot(date(2027, 3, 3), date(2027, 3, 10), "Mixed up")


@pytest.mark.parametrize(
    "cell",
    ["2027-03-25", "2027/3/25", "2027.03.25", "20270325", "25/03/2027", "3/25/2027", "25.03.2027", "25 March 2027",
     "March 25th, 2027", "Thu, 25 Mar 2027", "25-Mar-27", "3/25/27", "[[2027-03-25]]", "2027-03-25 00:00:00",
     "2027年3月25日", "２０２７-０３-２５"],
)  # fmt: skip
def test_an_unambiguous_date_is_read_however_it_is_spelled(cell):
    assert read_date(cell) == date(2027, 3, 25)


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("03/04/2027", "03/04/2027 is ambiguous (2027-03-04 or 2027-04-03)"),
        ("25/03/27", "ambiguous"),
        ("2027-02-30", "not a date"),
        ("2027-25-03", "not a date"),
        ("soon", "not a date"),
    ],
)
def test_a_row_with_a_doubtful_date_is_named_and_left_out(cell, cause):
    tracker = parse(text_of(row(1, marks="✓", due=cell), row(2)))
    assert list(tracker.points) == ["P2"]
    assert tracker.problems[0].line == 3
    assert cause in tracker.problems[0].cause


def test_a_row_with_extra_cells_is_reported_and_never_shifted():
    tracker = parse(text_of(row(1, answer="$P(A|B)$"), row(2)))
    assert list(tracker.points) == ["P2"]
    assert (
        tracker.problems[0].describe("t.md").startswith("t.md:3: the row has 11 cells and its table has 10; ")
    )


def test_rows_cut_off_by_a_blank_line_are_pointed_out():
    [problem] = parse(text_of(row(1), "\n", row(2), row(3))).problems
    assert (problem.line, problem.cause) == (5, "this looks like a row, but it is in no table")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (CLEAN.encode("utf-16"), "t.md:1: the file is UTF-16"),
        (CLEAN.encode("utf-16-be"), "the file is UTF-16.*; save it as UTF-8"),
        (CLEAN.encode("utf-32"), "t.md:1: the file is UTF-32"),
        ((HEADER + row(1, cue="Café?")).encode("cp1252"), "t.md:3: byte 0xE9 is not UTF-8 .*Windows-1252"),
        (CLEAN.replace("weakspot: 1", "weakspot: 2"), "t.md:2: this tracker is in format 2"),
        (CLEAN.replace("doubling", "leitner"), "t.md:3: there is no scheduler 'leitner'"),
        (CLEAN.replace("scheduler: doubling", "day-starts: 25"), "t.md:3: day-starts is '25'"),
        (CLEAN.replace("| P2 | R", "| P1 | R"), "t.md:8: the ID P1 is on both line 7 and line 8"),
        (f"{HEADER}<<<<<<< HEAD\n{row(4)}=======\n{row(4)}>>>>>>> theirs\n", "merge markers on lines 3, 7"),
        (" \n", "t.md:1: the file is empty"),
        (CLEAN + "\0\0\0", "t.md:9: the file holds zero bytes"),
        ("# Just notes\n", "no table has ID and Point columns"),
    ],
)
def test_a_file_that_cannot_be_trusted_is_refused_by_line_and_cause(data, message):
    with pytest.raises(Refusal, match=message):
        parse(data)


@pytest.mark.parametrize("setting", ["[a, 'b, c']", '\n  - a\n  - "b, c"'])
def test_material_may_be_a_list(setting):
    assert parse(f"---\nmaterial: {setting}\n---\n{HEADER}").settings.material == ("a", "b, c")


def test_coverage_is_read_item_by_item():
    tracker = parse(f"## Coverage\n\n- No leases,\n  at all\n* No tax\n\n## Points\n\n- Not this\n\n{HEADER}")
    assert [text for text, _ in coverage_items(tracker)] == ["No leases, at all", "No tax"]


@given(st.lists(st.tuples(st.integers(0, len(CLEAN)), st.text("|\\\n\r-:`>#<!% 1P", max_size=4)), max_size=6))
def test_a_mangled_tracker_is_read_or_refused_but_never_crashes(insertions):
    text = CLEAN
    for at, junk in insertions:
        text = text[:at] + junk + text[at:]
    with suppress(Refusal):
        for point in parse(text).points.values():
            assert text.encode()[point.line.start : point.line.end].decode() == point.line.text
