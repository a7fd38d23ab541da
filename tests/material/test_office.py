import docx
import pytest
from docx.oxml import parse_xml
from pptx.dml.color import RGBColor
from pptx.util import Inches

from course_files import candidates, deck, passages, picture, points, read_file, recalled

W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
M = 'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"'


def box(slide, top=3):
    return slide.shapes.add_textbox(Inches(1), Inches(top), Inches(6), Inches(0.5)).text_frame


def test_speaker_notes_give_points_at_their_slide():
    def finish(slides):
        slides[1].notes_slide.notes_text_frame.text = "A lease is a contract to use an asset."

    assert points(deck("a.pptx", ["Stock"], ["Leases"], finish=finish)) == [
        ("What is meant by “lease”?", "a contract to use an asset.", 2)
    ]


def test_a_coloured_term_counts_as_stressed():
    def finish(slides):
        paragraph = slides[0].placeholders[1].text_frame.paragraphs[0]
        for text in ("The ", "centromere", " is the place where two chromatids join"):
            paragraph.add_run().text = text
        paragraph.runs[1].font.color.rgb = RGBColor(255, 0, 0)

    assert points(deck("a.pptx", ["Mitosis"], finish=finish)) == [
        ("What is meant by “centromere”?", "the place where two chromatids join", 1)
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


@pytest.mark.parametrize("label", ["11", "M", "+"])
def test_a_diagram_s_label_is_no_heading_for_the_bullets_after_it(label):
    def add_label(slides):
        slides[0].shapes.add_textbox(0, 1_300_000, 300_000, 200_000).text = label

    slide = ("Cell energy", "Mitochondria produce most of a cell's ATP", "Chloroplasts store light as sugar")
    assert (
        recalled(deck("a/cells.pptx", slide, finish=add_label)) == recalled(deck("b/cells.pptx", slide)) != []
    )


def test_a_worked_example_and_what_follows_from_it_give_no_definition():
    slides = [
        ["Example", "Dora sells pink lemonade in glass jugs"],
        ["Results", "A glass jug is a store for pink lemonade"],
    ]
    assert points(deck("a.pptx", *slides)) == [] != points(deck("b.pptx", slides[1]))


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
    assert [(one.answer, one.sources[0].number, one.section) for one in candidates("a.docx")] == [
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
