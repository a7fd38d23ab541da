from contextlib import contextmanager
from datetime import date
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
import xlsxwriter
from PIL import Image

from support import read
from weakspot.decks.workbooks.number_formats import shown_number
from weakspot.home.errors import Refusal


@contextmanager
def xlsx(*rows, **options):
    """The workbook `a.xlsx` and its first sheet, with these rows."""
    with xlsxwriter.Workbook("a.xlsx", options) as book:
        sheet = book.add_worksheet("First")
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
        yield book, sheet


def ods(tables, styles=""):
    spaces = " ".join(f'xmlns:{name}="urn:{name}"' for name in ("o", "t", "x", "s"))
    with ZipFile("a.ods", "w", ZIP_DEFLATED) as archive:
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        body = f"<o:automatic-styles>{styles}</o:automatic-styles><o:body><o:spreadsheet>{tables}</o:spreadsheet></o:body>"
        archive.writestr("content.xml", f"<o:document-content {spaces}>{body}</o:document-content>")
    return "a.ods"


def cell(text, attributes=""):
    return f"<t:table-cell {attributes}><x:p>{text}</x:p></t:table-cell>"


def row(*cells, attributes=""):
    inner = "".join(one if one.startswith("<t:") else cell(one) for one in cells)
    return f"<t:table-row {attributes}>{inner}</t:table-row>"


def listed(done):
    return [f"{loss.place}: {loss.cause}" for loss in done.losses]


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        ("1789", "General", "1789"),
        ("0.30000000000000004", "General", "0.3"),
        ("0.33333333333333331", "General", "0.3333333333"),
        ("6.022E+23", "General", "6.022E+23"),
        ("0.21", "0%", "21%"),
        ("0.125", "0.0 %", "12.5 %"),
        ("7", "000", "007"),
        ("21340001", "00000\\-0000", "02134-0001"),
        ("2.675", "0.00", "2.68"),
        ("0.5", "#.##", ".5"),
        ("-1234.5", "#,##0.00_);[Red]\\(#,##0.00\\)", "(1,234.50)"),
        ("-5", '"$"#,##0', "-$5"),
        ("12", "0.00\\ [$€-407]", "12.00 €"),
        ("0", '_-* #,##0_-;\\-* #,##0_-;_-* "-"??_-;_-@_-', "-"),
        ("9.81", '0.0" m/s"', "9.8 m/s"),
        ("99960", "0.00E+00", "1.00E+05"),
        ("1.75", "# ?/?", "1 3/4"),
        ("25404", "d mmmm yyyy", "20 July 1969"),
        ("25404", "[$-409]ddd\\ mm/dd/yy;@", "Sun 07/20/69"),
        ("0.5625", "h:mm AM/PM", "1:30 PM"),
        ("1.5", "[h]:mm:ss", "36:00:00"),
    ],
)
def test_a_number_is_read_as_its_format_shows_it(value, code, shown):
    assert shown_number(value, code, from_1904=False)[0] == shown


@pytest.mark.parametrize(
    "code", ['[>9]"many";0', "0.0,,", "##0.0E+0", "[$-407]mmmm", "mm:ss.0", "[DBNum1]0", "d/m/yy"]
)
def test_a_format_that_is_not_understood_is_never_guessed(code):
    with pytest.raises(ValueError):
        shown_number("12", code, from_1904=False)


@pytest.mark.parametrize("options", [{}, {"date_1904": True}])
def test_an_excel_sheet_is_read_as_it_is_shown(bring, pairs, options):
    with xlsx(["Question", "Answer", "Due"], *([cue] for cue in "abcdefgh"), **options) as (book, sheet):
        look = book.add_format
        sheet.write(1, 1, 0.21, look({"num_format": 9}))
        sheet.write_datetime(1, 2, date(2027, 3, 4), look({"num_format": "d/m"}))
        sheet.write_datetime(2, 1, date(1969, 7, 20), look({"num_format": 14}))
        sheet.write_string(3, 1, "007")
        sheet.write_rich_string(4, 1, look({"font_strikeout": True}), "6", "8 hours")
        sheet.write_rich_string(5, 1, "10", look({"font_script": 1}), "2", " ", look({"font_name": "Symbol"}), "m", "g")  # fmt: skip
        sheet.write_formula(6, 1, "=2*3", None, 6)
        sheet.write(7, 1, True)
        sheet.write(8, 1, "two\r\nlines")
    assert listed(bring("a.xlsx")) == ["row 5: struck-out or hidden text"]
    answers = ["21%", "1969-07-20", "007", "8 hours", "10² μg", "6", "TRUE", "two\nlines"]
    assert pairs() == list(zip("abcdefgh", answers, strict=True))
    assert read("s").points["P1"].schedule.due == date(2027, 3, 4)


def test_what_a_sheet_hides_or_cannot_show_is_left_out_and_listed(bring, pairs):
    Image.new("RGB", (2, 2)).save("a.png")
    with xlsx(*([cue, "old", "new"] for cue in "abcdefg")) as (book, sheet):
        sheet.set_column(1, 1, options={"hidden": True})
        sheet.set_row(1, options={"hidden": True})
        sheet.write_formula(2, 2, "=1/0", None, "#DIV/0!")
        sheet.write(3, 2, 5, book.add_format({"num_format": "0.0,,"}))
        sheet.insert_image(4, 3, "a.png")
        sheet.write(5, 0, "f", book.add_format({"font_strikeout": True}))
        sheet.write_formula(6, 2, "=A1", None, "")
        book.add_worksheet("Old").hide()
    assert listed(bring("a.xlsx")) == [
        "sheet “Old”: a hidden sheet",
        "column 2: a hidden column",
        "row 2: a row that is hidden or filtered out",
        "row 3, column 3: a card with a formula's error",
        "row 4, column 3: a card with a number in a format that is not read",
        "row 5: a card with a picture, which is not read from a workbook",
        "row 7, column 3: a card with a formula with no saved result",
        "row 6: a card whose question or answer is struck out",
    ]
    assert pairs() == [("a", "new")]


def test_answers_that_were_covered_up_are_still_read(bring, pairs):
    with xlsx(["My words"], ["Word", "Meaning", "Example"], ["chat", "cat", "Le chat dort"]) as (_, sheet):
        sheet.set_column(1, 1, options={"hidden": True})
    bring("a.xlsx")
    assert pairs() == [("chat", "cat")]


def test_each_sheet_of_cards_is_a_topic_and_the_others_are_listed(bring):
    with xlsx(["Unit", "Front", "Back"], ["", "a", "1"], ["", "b", "2"]) as (book, sheet):
        sheet.merge_range("A2:A3", "Bones")
        for name, rows in {
            "Verbs": [["Term", "Definition"], ["ir", "go"]],
            "Key": [["Sign", "Meaning"], ["G", "Got it"]],
            "Read me": [["Study daily"]],
            "Totals": [["Monday", 2]],
            "Empty": [],
        }.items():
            other = book.add_worksheet(name)
            for number, cells in enumerate(rows):
                other.write_row(number, 0, cells)
    done = bring("a.xlsx")
    assert [(p.topic, p.cue) for p in read("s").points.values()] == [("Bones", "a"), ("Bones", "b"), ("Verbs", "ir")]  # fmt: skip
    assert [loss.place for loss in done.losses] == ["sheet “Key”", "sheet “Read me”", "sheet “Totals”"]


def test_a_workbook_adds_nothing_to_the_rows_of_its_own_csv(bring):
    bring("a.csv", "Front,Back\nyear,1789\n")
    with xlsx(["Front", "Back"], ["year", 1789], constant_memory=True):
        pass
    assert bring("a.xlsx")[1:3] == (0, 1)


def test_a_libreoffice_sheet_is_read_as_it_is_shown(bring, pairs):
    styles = (
        '<s:style s:name="out"><s:text-properties s:text-line-through-type="single"/></s:style>'
        '<s:style s:name="low"><s:text-properties s:text-position="sub 58%"/></s:style>'
        '<s:style s:name="off"><s:table-properties t:display="false"/></s:style>'
    )
    rows = [
        row("Topic", "Question", "Answer", "Due", '<t:table-cell t:number-columns-repeated="16000"/>'),
        row(cell("Air", 't:number-rows-spanned="2"'), "Oxygen", cell("21 %", 'o:value="0.21"'), cell("4/3", 'o:date-value="2027-03-04"')),
        row("<t:covered-table-cell/>", "Steam", 'H<x:span x:style-name="low">2</x:span>O<x:s/><x:span x:style-name="out">ice</x:span>'),
        row("<t:table-cell/>", attributes='t:number-rows-repeated="1000000"'),
        row("Sea", "<t:table-cell><o:annotation><x:p>note</x:p></o:annotation><x:p>Salt</x:p></t:table-cell>", "007"),
        row("Sea", "Filtered", "x", attributes='t:visibility="filter"'),
        row("Sea", "Broken", cell("#DIV/0!", 't:formula="of:=1/0"')),
    ]  # fmt: skip
    hidden = f'<t:table t:name="Old" t:style-name="off">{row("a", "b")}</t:table>'
    done = bring(ods(f'<t:table t:name="S">{"".join(rows)}</t:table>{hidden}', styles))
    assert pairs() == [("Oxygen", "21 %"), ("Steam", "H₂O"), ("Salt", "007")]
    points = read("s").points
    assert (points["P1"].schedule.due, points["P2"].topic) == (date(2027, 3, 4), "Air")
    assert [loss.place for loss in done.losses] == ["sheet “Old”", "row 1000005", "row 1000006, column 3", "row 3"]  # fmt: skip


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (row("a", "b", attributes='t:number-rows-repeated="999999999"'), "over 200,000 rows"),
        (row(cell("a", 't:number-columns-repeated="999999999"')), "over 200 columns"),
        (row("a" * 9000, "b", attributes='t:number-rows-repeated="9000"'), "over 20 MiB"),
        (row("Only"), "only one column"),
        ("", "holds no rows"),
        ("<cut", "corrupt"),
    ],
    ids=range(6),
)
def test_a_workbook_past_a_limit_or_with_no_cards_is_refused(bring, home, rows, message):
    with pytest.raises(Refusal, match=message):
        bring(ods(f"<t:table>{rows}</t:table>"))
    assert not home.exists()


def test_an_encrypted_workbook_is_named_as_such(bring):
    Path("a.xlsx").write_bytes(bytes.fromhex("d0cf11e0a1b11ae1"))
    with pytest.raises(Refusal, match="encrypted"):
        bring("a.xlsx")
