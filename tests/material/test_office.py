import docx
import pytest
from docx.oxml import parse_xml
from pptx.dml.color import RGBColor
from pptx.util import Inches

from course_files import deck, passages, picture, points, read_file

W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
M = 'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"'


def box(slide, top=3):
    return slide.shapes.add_textbox(Inches(1), Inches(top), Inches(6), Inches(0.5)).text_frame


def test_speaker_notes_give_points_at_their_slide():
    def finish(slides):
        slides[1].notes_slide.notes_text_frame.text = "Leases are recorded as assets of the tenant."

    assert points(deck("a.pptx", ["Stock"], ["Leases"], finish=finish)) == [
        ("Leases are recorded as _____", "assets of the tenant", 2)
    ]


def test_a_coloured_term_becomes_the_gap():
    def finish(slides):
        paragraph = slides[0].placeholders[1].text_frame.paragraphs[0]
        for text in ("Each of the chromatids joins at the ", "centromere"):
            (run := paragraph.add_run()).text = text
        run.font.color.rgb = RGBColor(255, 0, 0)

    assert points(deck("a.pptx", ["Mitosis"], finish=finish)) == [
        ("Mitosis: Each of the chromatids joins at the _____", "centromere", 1)
    ]


def test_code_on_a_slide_is_read_through_autocorrected_dashes():
    def finish(slides):
        box(slides[0]).text = ">>> x = 9\n>>> x = x – 2\n>>> print(x)\n7"

    assert points(deck("a.pptx", ["Sums"], finish=finish))[0][:2] == (
        "What does this show?\n`>>> x = 9`\n`>>> x = x – 2`\n`>>> print(x)`",
        "`7`",
    )


def test_a_slides_table_gives_a_point_for_each_row():
    def finish(slides):
        table = slides[0].shapes.add_table(2, 2, 0, Inches(2), Inches(6), Inches(2)).table
        for n, text in enumerate(["Organ", "Function", "Heart", "Pumps blood"]):
            table.cell(*divmod(n, 2)).text = text

    assert points(deck("a.pptx", ["Organs"], finish=finish)) == [
        ("What is the function of “Heart”?", "Pumps blood", 1)
    ]


def test_footers_and_hidden_slides_are_left_out_and_picture_slides_are_named():
    def finish(slides):
        for n, slide in enumerate(slides):
            box(slide, top=7).text = f"Biology 101, page {n}"
        slides[1].element.set("show", "0")
        slides[2].shapes.add_picture(picture(), 0, 0, Inches(6))

    file = deck("a.pptx", ["A", "One"], ["B", "Two"], ["C"], ["D"], finish=finish)
    assert (passages(file), read_file(file).pictures) == ([(1, "A"), (1, "One"), (3, "C"), (4, "D")], [3])


@pytest.mark.parametrize(
    ("slide", "point"),
    [
        (
            ["Opportunity cost", "The value of the next best choice"],
            ("What is meant by “Opportunity cost”?", "The value of the next best choice"),
        ),
        (
            ["Types of rock", "Igneous", "Sedimentary"],
            ("Types of rock: which 2 are there?", "- Igneous\n- Sedimentary"),
        ),
        (
            ["Insulin", "It lowers the level of glucose in the blood"],
            ("Insulin lowers _____", "the level of glucose in the blood"),
        ),
        (
            ["Zelle", "Die Mitose ist die Teilung des Zellkerns"],
            ("Zelle: Die Mitose ist _____", "die Teilung des Zellkerns"),
        ),
    ],
)
def test_a_slide_with_no_emphasis_still_gives_its_point(slide, point):
    assert points(deck("a.pptx", slide)) == [(*point, 1)]


def test_a_worked_example_and_what_follows_from_it_give_no_point():
    slides = [
        ["Example", "Dora sells pink lemonade in glass jugs"],
        ["Results", "Dora keeps pink lemonade in glass jugs"],
    ]
    assert points(deck("a.pptx", *slides)) == []


def test_a_word_document_is_read_by_paragraph():
    document = docx.Document()
    document.add_heading("Stock", 1)
    document.add_heading("Methods", 2)
    paragraph = document.add_paragraph(style="List Bullet")
    paragraph.add_run("FIFO").bold = True
    paragraph.add_run(": the oldest stock is sold first")
    for line in (">>> len('a  b')", "4"):
        document.add_paragraph().add_run(line).font.name = "Consolas"
    table = document.add_table(2, 2)
    for n, text in enumerate(["Term", "Meaning", "Lease", "A contract"]):
        table.cell(*divmod(n, 2)).text = text
    document.save("a.docx")
    assert [point[1:4] for point in read_file("a.docx").points] == [
        ("the oldest stock is sold first", 3, "Methods"),
        ("`4`", 5, "Methods"),
        ("A contract", 7, "Methods"),
    ]


def test_word_shows_what_tracked_changes_leave_with_its_powers_and_equations():
    document = docx.Document()
    paragraph = document.add_paragraph("10")
    paragraph.add_run("2").font.superscript = True
    fraction = "<m:f><m:num><m:r><m:t>a</m:t></m:r></m:num><m:den><m:r><m:t>b</m:t></m:r></m:den></m:f>"
    for xml in (
        f"<w:del {W}><w:r><w:delText>old</w:delText></w:r></w:del>",
        f'<w:ins {W}><w:r><w:t xml:space="preserve"> new </w:t></w:r></w:ins>',
        f"<m:oMath {M}>{fraction}</m:oMath>",
    ):
        paragraph._p.append(parse_xml(xml))
    document.save("a.docx")
    assert passages("a.docx") == [(1, r"10² new $\frac{a}{b}$")]


def test_a_word_document_of_pictures_says_so():
    document = docx.Document()
    document.add_picture(picture())
    document.save("a.docx")
    assert read_file("a.docx").cause == "pictures only"
