import pytest
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from course_files import PICTURE, candidates, passages, pdf, pdf_deck, points, read_file, recalled


def lines(*texts, x=70, y=200, font="Helvetica"):
    return [(x, y + 14 * n, text, font) for n, text in enumerate(texts)]


def in_a_row(*pieces, y=200):
    """Each piece is its text, font, size and rise."""
    x, drawn = 70, []
    for text, font, size, rise in pieces:
        drawn.append((x, y - rise, text, font, size))
        x += stringWidth(text, font, size)
    return drawn


def test_a_word_broken_at_a_lines_end_is_mended_and_a_real_hyphen_stays():
    page = lines(
        "Straight-line charges are a form of depre-",
        "ciation, as is shown by the usual straight-",
        "line method.",
    )
    assert passages(pdf("a.pdf", page)) == [
        (
            1,
            "Straight-line charges are a form of depreciation, as is shown by the usual straight-line method.",
        )
    ]


def test_ligatures_become_letters():
    pdfmetrics.registerFont(TTFont("Vera", "Vera.ttf"))
    assert passages(pdf("a.pdf", lines("Pro\ufb01t \ufb02ows", font="Vera"))) == [(1, "Profit flows")]


def test_running_headers_and_page_numbers_are_left_out():
    pages = [
        [(70, 40, f"Unit 2: Stock, sheet {n}"), (70, 200, f"Body {n}."), (290, 810, str(n))]
        for n in (1, 2, 3)
    ]
    assert passages(pdf("a.pdf", *pages)) == [(1, "Body 1."), (2, "Body 2."), (3, "Body 3.")]


def test_a_title_that_several_slides_share_is_no_header():
    assert passages(pdf_deck("a.pdf", *[["Stock", f"Point {n}"] for n in "ABC"]))[-2:] == [
        (3, "Stock"),
        (3, "Point C"),
    ]


def test_code_keeps_its_indentation_and_inner_spaces():
    code = [(70, 200, ">>> for c in 'a  b':", "Courier"), (70, 214, "...", "Courier")]
    code += [(70 + 8 * 6.6, 214, "print(c.upper(), end='')", "Courier"), (70, 228, "A  B", "Courier")]
    cue = "What does this show?\n`>>> for c in 'a  b':`\n`...     print(c.upper(), end='')`"
    assert points(pdf("a.pdf", code)) == [(cue, "`A  B`", 1)]


def test_a_raised_figure_stays_a_power():
    page = in_a_row(
        ("Area is 10", "Helvetica", 11, 0),
        ("2", "Helvetica", 7, 4),
        (" or H", "Helvetica", 11, 0),
        ("2", "Helvetica", 7, -2),
    )
    assert passages(pdf("a.pdf", page)) == [(1, "Area is 10² or H₂")]


def test_a_symbol_drawn_later_takes_its_place_in_the_line():
    first, symbol, rest = in_a_row(
        ("Let ", "Helvetica", 11, 0), ("p", "Times-Italic", 11, 0), (" be small.", "Helvetica", 11, 0)
    )
    assert passages(pdf("a.pdf", [first, rest, (70, 300, "Next."), symbol])) == [
        (1, "Let p be small."),
        (1, "Next."),
    ]


def test_two_columns_are_read_one_after_the_other():
    left, right = (
        ["The left column goes on and", "on for a while before it", "ends."],
        ["The right column does the very", "same and then it", "stops."],
    )
    page = lines(*left) + lines(*right, x=240)
    assert passages(pdf("a.pdf", page)) == [(1, " ".join(left)), (1, " ".join(right))]


def test_a_bold_term_under_a_heading_is_a_point_with_its_page():
    body = in_a_row(
        ("A ", "Helvetica", 11, 0),
        ("lease", "Helvetica-Bold", 11, 0),
        (" is a contract to use an asset.", "Helvetica", 11, 0),
    )
    found = candidates(
        pdf("a.pdf", [(70, 150, "Stock", "Helvetica", 18)], [(70, 150, "Leases", "Helvetica", 18), *body])
    )
    assert [(one.cue, one.answer, one.sources[0].number, one.section) for one in found] == [
        ("What is meant by “lease”?", "a contract to use an asset.", 2, "Leases")
    ]


def test_a_table_is_found_by_its_columns():
    cells = [("Organ", "Function"), ("Heart", "Pumps blood"), ("Kidney", "Filters blood")]
    page = [(70 + 150 * x, 200 + 20 * y, text) for y, row in enumerate(cells) for x, text in enumerate(row)]
    assert points(pdf("a.pdf", page))[1] == ("What is the function of “Kidney”?", "Filters blood", 1)


def test_a_script_without_spaces_gains_none_at_a_lines_end():
    pdfmetrics.registerFont(UnicodeCIDFont("STSong-Light"))
    page = lines("光合作用是指绿色植物利用光能把二氧化碳和水转", "化成有机物的过程。", font="STSong-Light")
    assert passages(pdf("a.pdf", page)) == [
        (1, "光合作用是指绿色植物利用光能把二氧化碳和水转化成有机物的过程。")
    ]


def test_pages_that_are_only_pictures_are_named():
    assert read_file(pdf("a.pdf", lines("Text."), PICTURE, [], PICTURE)).pictures == [2, 4]


@pytest.mark.parametrize(
    ("pages", "options", "cause"),
    [
        ([lines("Text.")], {"encrypt": "secret"}, "it is encrypted"),
        ([PICTURE], {}, "pictures only"),
        ([[]], {}, "it is empty"),
    ],
)
def test_a_pdf_with_nothing_to_read_is_named_with_its_cause(pages, options, cause):
    assert read_file(pdf("a.pdf", *pages, **options)).cause.startswith(cause)


def test_a_sentence_that_runs_over_a_page_gives_no_half_answer():
    whole = "An enzyme is a protein that speeds up a reaction."
    first = lines(f"{whole} A catalyst is a substance that speeds up a")
    found = candidates(pdf("a.pdf", first, lines("reaction and is not used up.")))
    assert [one.answer for one in found] == ["a protein that speeds up a reaction."]


def test_a_hyphen_before_a_figure_stays_and_gains_no_space():
    assert passages(pdf("a.pdf", lines("The standard is carbon-", "12 in a water-", "loving form."))) == [
        (1, "The standard is carbon-12 in a water-loving form.")
    ]


def test_drawn_bullets_and_fraction_bars_are_read_and_covered_text_is_not():
    canvas = Canvas("a.pdf", (720, 540))
    canvas.setFont("Helvetica", 30)
    canvas.drawString(60, 470, "Types of cost")
    canvas.setFont("Helvetica", 16)
    for y, text in ((400, "fixed costs of all kinds"), (380, "variable costs")):
        canvas.circle(70, y + 5, 3, fill=1)
        canvas.drawString(82, y, text)
    canvas.drawString(2082, 360, "covered")
    canvas.drawString(60, 200, "Margin =")
    canvas.drawString(130, 210, "P - C")
    canvas.line(130, 204, 167, 204)
    canvas.drawString(143, 188, "P")
    canvas.save()
    assert points("a.pdf") == [("What is the formula for “Margin”?", "(P - C)/P", 1)]
    assert [answer for _, answer in recalled("a.pdf")] == ["- fixed costs of all kinds\n- variable costs"]


def test_a_slide_that_builds_up_is_asked_once_and_whole():
    steps = [["Types of rock", "Igneous", "Sedimentary", "Metamorphic"][:n] for n in (3, 4)]
    assert recalled(pdf_deck("a.pdf", *steps)) == [
        ("What is listed under “Types of rock”? (3 points)", "- Igneous\n- Sedimentary\n- Metamorphic")
    ]


@pytest.mark.parametrize(("beyond_the_word", "figures"), [(0, 0), (120, 1)])
def test_underlined_words_are_no_figure_and_longer_lines_are(beyond_the_word, figures):
    canvas = Canvas("a.pdf", (595, 842))
    canvas.setFont("Helvetica", 12)
    for n, rock in enumerate(["Basalt", "Granite", "Shale", "Marble", "Slate", "Chalk"]):
        canvas.drawString(70, y := 700 - 16 * n, f"Metamorphic or not, as an example: {rock}")
        right = 70 + stringWidth("Metamorphic or not, as an example:", "Helvetica", 12)
        canvas.line(70, y - 2, right + beyond_the_word, y - 2)
    canvas.save()
    assert len(read_file("a.pdf").figures) == figures
