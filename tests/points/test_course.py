"""The order of a course, its repeats, and what its Coverage says."""

import docx
import pytest

from course_files import PICTURE, captions, deck, gaps, notes, pdf, pdf_deck, rows
from support import AT, read
from weakspot import session
from weakspot.home import Refusal
from weakspot.points.ingest.run import ingest

STOCK = ["Stock", "Shops count stock at the year's end"]
LEASES = ["Leases", "A lease gives the tenant the use of an asset"]
SAID = "The petty cash box holds small sums."


def files():
    return [source.partition("#")[0] for _, source in rows().values()]


@pytest.mark.parametrize(
    "names",
    [
        ["notes/02-stock.md", "handouts/Lecture 3.md", "notes/10-tax.md"],
        ["intro.md", "week2/z.md", "week10/a.md", "extra.md"],
        ["anatomy/1.md", "anatomy/2.md", "physiology/1.md"],
        ["Week One.md", "Week Two.md", "Lecture IV.md", "Lecture IX.md"],
        ["b/ACC101 week 1.md", "a/ACC101 week 2.md"],
        ["stock 2027-01-30.md", "cash 2027-02-06.md"],
    ],
)
def test_points_go_lecture_by_lecture_across_folders(names):
    for number, name in enumerate(names):
        notes(f"n/{name}", f"**Term {'abcd'[number]}x**: meaning number {number}")
    ingest("s", ["n"])
    assert files() == names


def test_a_lecture_that_comes_late_takes_its_place_in_the_course():
    ingest("s", [notes("n/week1.md", "**Tax**: a levy"), notes("n/week3.md", "**Rent**: a charge")])
    ingest("s", [deck("n/week2.pptx", STOCK), deck("n/week1.pptx", LEASES)])
    assert (files(), list(rows())) == (
        ["week1.pptx", "week1.md", "week2.pptx", "week3.md"],
        ["P3", "P1", "P4", "P2"],
    )


@pytest.mark.parametrize("batches", [[["a.pdf", "b.pptx"]], [["a.pdf"], ["b.pptx"]], [["b.pptx"], ["a.pdf"]]])
def test_a_deck_and_its_pdf_give_one_point_with_two_sources_in_the_decks_words(batches):
    deck("b.pptx", ["Accounts"], [STOCK[0], STOCK[1].replace("'", "’")], LEASES)
    pdf_deck("a.pdf", STOCK, LEASES)
    for batch in batches:
        ingest("s", batch)
    assert rows() == {
        "P1": ("Shops count stock at the year’s end", "b.pptx#slide=2; a.pdf#page=1"),
        "P2": ("A lease gives the tenant the use of an asset", "b.pptx#slide=3; a.pdf#page=2"),
    }


def test_a_term_that_a_lecture_defines_twice_is_asked_once_even_if_the_better_words_come_later():
    ingest("s", [deck("n/1.pptx", ["Stock", "A ledger is a book of accounts"])])
    ingest(
        "s",
        [
            notes("n/1.md", "**Ledger**: the book that holds every account"),
            notes("n/2.md", "**Ledger**: a flat stone"),
        ],
    )
    assert [answer for answer, _ in rows().values()] == ["a book of accounts", "a flat stone"]


def test_points_from_one_example_are_kept_apart():
    example = "```\n>>> 1 + 1\n2\n>>> 1 + 2\n3\n>>> 1 + 3\n4\n```\n"
    ingest(
        "s",
        [notes("a.md", f"# A\n## B\n{example}**Tax**: t\n\n**Rent**: r\n## C\n**Cost**: c\n\n**Fee**: f")],
    )
    assert [answer for answer, _ in rows().values()] == ["`2`", "t", "r", "`3`", "c", "f", "`4`"]
    assert read("s").points["P7"].topic == "More examples"


def test_coverage_names_each_kind_of_gap():
    deck("n/week1.pptx", STOCK)
    captions("n/week1.vtt", "Hello, and welcome.")
    captions("n/week2.vtt", SAID)
    pdf("n/week3.pdf", [(70, 200, "Exercise 1: Count the stock.")], PICTURE, PICTURE)
    notes(
        "n/week4.md",
        "# Tax\n## Kinds\n**Duty**: a tax on imports. Next week: payroll.\n## History\n" + "Long ago. " * 30,
    )
    syllabus = notes(
        "outline.md",
        "# Plan\n- Week 1: Stock and leases\n- Week 2: Petty cash; payroll\n- Midterm exam\n## Grading\n- Essays",
    )
    ingest("s", ["n"], syllabus=syllabus)
    assert gaps() == [
        "Not in the material: leases (named in ../outline.md, line 2)",
        "Only in captions: Petty cash (named in ../outline.md, line 3)",
        "Not in the material: payroll (named in ../outline.md, line 3)",
        "Captions and no slides: week2.vtt",
        "Exercises with no solution: week3.pdf, page 1",
        "Could not be read: week3.pdf, pages 2-3 (pictures only)",
        "No points from: week4.md, line 4, under History",
    ]
    with pytest.raises(
        Refusal, match=r"'payroll' is not in the material.*\nCoverage says: Not in the material: payroll"
    ):
        session.start("s", topic="payroll", at=AT)
    assert session.start("s", topic="duty", at=AT).question.point == "P3"
    assert ingest("s", [deck("n/week5.pptx", LEASES)]).closed_gaps == [
        "Not in the material: leases (named in ../outline.md, line 2)"
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Stock\nLeases\n",
        "Accounts 101\nInstructor: see the web\n\nWeek 1 (Jan 5): Introduction to stock\nWeek 2 - Leases\nWeek 3: Spring break",
        "| Week | Topic | Reading |\n|-|-|-|\n| 1 | Stock | Smith |\n| 2 | Leases | Jones |",
        "This course covers stock and Leases.",
        "# Syllabus\n## 1. Stock\n## 2. Leases\n## Office hours\nOn request",
    ],
)
def test_a_syllabus_is_known_by_its_name_and_read_in_any_layout(text):
    ingest("s", [deck("n/1.pptx", STOCK).parent, notes("n/syllabus.md", text)])
    assert ([gap.partition(" (")[0] for gap in gaps()], len(rows())) == (["Not in the material: Leases"], 1)


def test_a_syllabus_may_be_a_word_document():
    document = docx.Document()
    for topic in ("Stock", "Leases"):
        document.add_paragraph(topic, style="List Number")
    document.save("plan.docx")
    ingest("s", [deck("1.pptx", STOCK)], syllabus="plan.docx")
    assert gaps() == ["Not in the material: Leases (named in plan.docx, paragraph 2)"]


def test_captions_with_no_number_join_the_lecture_that_they_talk_about():
    ingest(
        "s",
        [
            deck("1.pptx", STOCK),
            captions("zoom.vtt", "All shops count stock yearly."),
            captions("other.vtt", SAID),
        ],
    )
    assert gaps() == ["Captions and no slides: other.vtt"]


def test_the_learners_coverage_lines_stay_even_where_they_look_like_ingests(home):
    ingest("s", [deck("n/1.pptx", STOCK), captions("n/2.vtt", SAID)])
    own = ["Captions and no slides: 2.vtt - asked for them", "Could not be read: 1.pptx (my printer)"]
    text = (home / "s.md").read_text("utf-8").replace("Captions and no slides: 2.vtt", "\n- ".join(own))
    (home / "s.md").write_text(text, "utf-8")
    ingest("s", ["n"])
    assert gaps() == own


def test_a_replaced_syllabus_does_not_become_material():
    for name in ("v1.md", "v2.md"):
        ingest("s", [deck("n/1.pptx", STOCK)], syllabus=notes(name, "- Leases"))
        assert gaps() == [f"Not in the material: Leases (named in ../{name}, line 1)"]


def test_a_file_keeps_one_name_when_the_folder_above_it_is_ingested():
    for week, term in ((1, "Tax"), (2, "Rent")):
        ingest("s", [notes(f"n/week{week}/a.md", f"**{term}**: a charge")])
    ingest("s", ["n"])
    assert [source for _, source in rows().values()] == ["a.md#L1", "week2/a.md#L1"]
