"""What a PDF shows is read as it is shown, or is named."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

import pypdfium2
import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFName, PDFString
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from course_files import gaps, passages, pdf, pdf_deck, points, read_file
from support import ROOT
from weakspot.material.readers.pdf.pictures import page_picture
from weakspot.points.ingest.run import ingest

SLIDE = (720, 540)
ROCKS = [
    ("Basalt", "Lava: rock that has flowed out"),
    ("Granite", "Magma: molten rock underground"),
    ("Shale", "Silt: grains finer than sand"),
    ("Marble", "Calcite: a carbonate of calcium"),
    ("Slate", "Cleavage: splitting along planes"),
    ("Chalk", "Flint: a hard form of silica"),
]


@contextmanager
def drawing(size=(595, 842)):
    canvas = Canvas("a.pdf", size)
    yield canvas
    canvas.save()


def write(canvas, *pieces, y=700):
    """Each piece is its text, or its text and a way to draw it. Returns the edges of each."""
    x, edges = 70, []
    for text, way in ((piece, "") if isinstance(piece, str) else piece for piece in pieces):
        size = 7 if way == "raised" else 11
        right = x + stringWidth(text, "Helvetica", size)
        canvas.saveState()
        canvas.setFont("Helvetica", size)
        canvas.setFillColorRGB(*[way == "white"] * 3, alpha=0 if way == "clear" else 1)
        canvas.drawString(x, y + 4 * (way == "raised"), text, mode=3 if way == "inkless" else None)
        canvas.setLineWidth(0.5)
        if height := {"struck": 3.2, "underlined": -1.5, "overlined": 8}.get(way):
            canvas.line(x, y + height, right, y + height)
        if way in ("covered", "highlighted"):
            canvas.setFillColorRGB(1, 1, way == "covered", alpha=1 if way == "covered" else 0.4)
            canvas.rect(x, y - 3, right - x, 13, stroke=0, fill=1)
        canvas.restoreState()
        edges.append((x, right))
        x = right
    return edges


def annotate(canvas, kind, box, text=""):
    entries = {"Type": PDFName("Annot"), "Subtype": PDFName(kind), "Rect": PDFArray(box)}
    canvas._addAnnotation(PDFDictionary(entries | {"Contents": PDFString(text)}))


def slide(canvas, title, *bullets):
    canvas.setFont("Helvetica", 32)
    canvas.drawString(60, 470, title)
    canvas.setFont("Helvetica", 18)
    for n, text in enumerate(bullets):
        canvas.drawString(60, 400 - 40 * n, f"• {text}")


def fill(canvas, colour, size=SLIDE):
    Image.new("RGB", (40, 30), colour).save(file := BytesIO(), "PNG")
    canvas.drawImage(ImageReader(file), 0, 0, *size)


def texts():
    return [text for _, text in passages("a.pdf")]


def unread():
    return sorted(set(read_file("a.pdf").unread))


@pytest.mark.parametrize(
    ("page_turn", "text_turn"), [(90, 0), (180, 0), (270, 0), (0, 90), (0, 180), (90, 270)]
)
def test_a_turned_page_is_read_upright(page_turn, text_turn):
    with drawing((720, 720)) as canvas:
        canvas.setPageRotation(page_turn)
        canvas.translate(360, 360)
        canvas.rotate(text_turn)
        canvas.translate(-360, -360)
        slide(canvas, "Basalt", "It is dark", "It cools fast")
    assert (texts(), unread()) == (["It is dark", "It cools fast"], [])


def test_text_at_an_angle_is_named_unless_it_is_a_watermark():
    with drawing() as canvas:
        for label in ("", "Depth in metres"):
            write(canvas, "The crust is thin under the sea.")
            for angle, text in ((45, "DRAFT"), (90, label)):
                canvas.saveState()
                canvas.translate(200, 300)
                canvas.rotate(angle)
                canvas.drawString(0, 0, text)
                canvas.restoreState()
            canvas.showPage()
    assert (set(texts()), unread()) == ({"The crust is thin under the sea."}, [("text set at an angle", 2)])


def test_a_scan_under_a_title_is_named_and_a_background_is_not():
    pages = [
        ("white", *ROCKS[0]),
        ("grey", "The rock cycle"),
        ("white", "Part two"),
        ("tan", "Map", "Of Skye"),
    ]
    with drawing(SLIDE) as canvas:
        for colour, *words in pages:
            fill(canvas, colour)
            slide(canvas, *words)
            canvas.showPage()
    assert (read_file("a.pdf").pictures, unread()) == ([2], [("large pictures", 4)])


def test_a_searchable_scan_is_read_with_a_warning():
    with drawing() as canvas:
        fill(canvas, "grey", (595, 842))
        write(canvas, ("Lava is rock that has flowed out.", "inkless"))
    assert (texts(), unread()) == (
        ["Lava is rock that has flowed out."],
        [("scans, whose text may be misread", 1)],
    )


def test_typed_notes_and_the_values_of_a_form_are_read_in_their_places():
    with drawing() as canvas:
        write(canvas, "Magma:")
        canvas.acroForm.textfield(name="a", value="molten rock", x=130, y=694, width=200, height=18)
        write(canvas, "Granite is made of __________ and mica.", y=650)
        annotate(canvas, "FreeText", [165, 645, 220, 662], "quartz")
        write(canvas, "Shale is a soft rock that forms where mud", y=600)
        write(canvas, "settles in still water.", y=586)
        annotate(canvas, "FreeText", [280, 596, 400, 612], "Silt: fine grains")
    assert texts() == [
        "Magma: molten rock",
        "Granite is made of quartz and mica.",
        "Shale is a soft rock that forms where mud settles in still water.",
        "Silt: fine grains",
    ]
    assert unread() == []


def test_what_was_added_to_a_page_and_is_not_read_reaches_coverage():
    with drawing() as canvas:
        write(canvas, "Lava: rock that has flowed out")
        annotate(canvas, "Text", [400, 700, 420, 720], "Is this so?")
        annotate(canvas, "Ink", [400, 500, 420, 520])
        canvas.acroForm.checkbox(name="a", checked=True, x=70, y=400)
    ingest("s", [Path("a.pdf")])
    assert gaps() == [
        "Left unread in: a.pdf (comments: page 1; handwriting: page 1; ticks and choices in forms: page 1)"
    ]


@pytest.mark.parametrize(
    ("columns", "rows", "size", "is_framed"),
    [
        (2, 2, (842, 595), False),
        (2, 3, (595, 842), False),
        (1, 2, (595, 842), False),
        (1, 3, (595, 842), True),
    ],
)
def test_each_slide_of_a_handout_keeps_its_title(columns, rows, size, is_framed):
    width, height = size[0] / columns, size[1] / rows
    scale = 0.35 if is_framed else 0.9 * min(width / 720, height / 540)
    with drawing(size) as canvas:
        for n, rock in enumerate(ROCKS):
            row, column = divmod(n % (columns * rows), columns)
            if n and not row and not column:
                canvas.showPage()
            canvas.saveState()
            canvas.translate(column * width + 10, size[1] - (row + 1) * height + 10 + 40 * row * is_framed)
            canvas.scale(scale, scale)
            canvas.rect(0, 0, *SLIDE, stroke=is_framed)
            slide(canvas, *rock)
            canvas.restoreState()
    reading = read_file("a.pdf")
    found = [
        (one.heading, one.text, reading.document.place(one.line)) for one in reading.blocks if one.marker
    ]
    assert [one.headings for one in reading.sections] == [(title,) for title, _ in ROCKS]
    assert found == [(*rock, n // (columns * rows) + 1) for n, rock in enumerate(ROCKS)]


def test_a_slide_with_two_titled_boxes_is_no_handout():
    with drawing(SLIDE) as canvas:
        slide(canvas, "Two kinds of rock")
        for x, (title, text) in zip((30, 380), ROCKS, strict=False):
            canvas.rect(x, 150, 320, 220)
            for y, size, words in ((340, 20, title), (300, 14, text)):
                canvas.setFont("Helvetica", size)
                canvas.drawString(x + 10, y, words)
    assert [one.text for one in read_file("a.pdf").blocks if one.kind == "heading"] == ["Two kinds of rock"]


def footnote(canvas, mark, text):
    for x, y, size, words in ((70, 63, 6, mark), (74, 60, 9, text)):
        canvas.setFont("Helvetica", size)
        canvas.drawString(x, y, words)


@pytest.mark.parametrize(
    ("pieces", "read"),
    [
        (["Water boils at 100", ("2", "raised"), "."], "Water boils at 100."),
        (["Water boils at 100²."], "Water boils at 100."),
        (
            ["It is 5 m", ("2", "raised"), " of water", ("2", "raised"), " in all."],
            "It is 5 m² of water in all.",
        ),
        (["It is 10", ("3", "raised"), " at most.", ("2", "raised")], "It is 10³ at most."),
        (
            ["It is 10", ("2", "raised"), " or else 90", ("2", "raised"), "."],
            "It is 10\ufffd or else 90\ufffd.",
        ),
    ],
)
def test_a_footnotes_mark_is_no_power(pieces, read):
    with drawing() as canvas:
        write(canvas, *pieces)
        footnote(canvas, "2", "At sea level.")
    assert texts() == [read, "At sea level."]
    assert unread() == [("raised figures that may be powers or the marks of notes", 1)] * ("\ufffd" in read)


def test_the_marks_of_endnotes_and_citations_are_no_powers():
    with drawing() as canvas:
        write(canvas, "Water boils at 100", ("1", "raised"), ".")
        write(canvas, "Ice melts at 0", ("[4]", "raised"), ", as is known.", ("5,6", "raised"), y=650)
        write(canvas, "The tile covers 4 in.", ("2", "raised"), y=600)
        canvas.showPage()
        write(canvas, "Notes")
        write(canvas, "1. At sea level.", y=670)
    assert texts()[:3] == ["Water boils at 100.", "Ice melts at 0, as is known.", "The tile covers 4 in.²"]


@pytest.mark.parametrize(
    ("base", "foot", "size", "read"),
    [
        ("440", ["2 At sea level."], 9, "It is 440 in all."),
        ("10", ["2 At sea level."], 9, "It is 10\ufffd in all."),
        ("440", ["2 At sea level."], 11, "It is 440\ufffd in all."),
        ("x", ["1. Draw it.", "2. Name it."], 9, "It is x² in all."),
        ("x", ["Notes", "1. Draw it.", "2. Name it."], 11, "It is x² in all."),
    ],
)
def test_a_numbered_line_at_the_foot_takes_no_power_away_unless_it_is_surely_a_note(base, foot, size, read):
    with drawing() as canvas:
        write(canvas, f"It is {base}", ("2", "raised"), " in all.")
        write(canvas, "That is all there is to be said of it.", y=600)
        canvas.setFont("Helvetica", size)
        for n, line in enumerate(foot):
            canvas.drawString(70, 100 - 20 * n, line)
    assert texts()[0] == read


def test_a_footnote_does_not_hide_that_a_sentence_runs_over_the_page():
    with drawing() as canvas:
        write(canvas, "Rocks vary.", ("1", "raised"), " A mineral is a solid substance that has no")
        footnote(canvas, "1", "See the map.")
        canvas.showPage()
        write(canvas, "living origin.")
    assert points("a.pdf") == []


def test_struck_text_is_left_out_and_underlined_text_is_not():
    with drawing() as canvas:
        pieces = [("6", "struck"), "8 hours, and is ", ("not at all ", "struck"), ("safe", "underlined")]
        write(canvas, "It lasts ", *pieces, " for ", ("most", "overlined"), ".")
        write(canvas, "It is on a line of the grid.", y=600)
        canvas.line(20, 603, 570, 603)
    assert texts() == ["It lasts 8 hours, and is safe for most.", "It is on a line of the grid."]
    assert unread() == [("struck or corrected text", 1)]


@pytest.mark.parametrize(
    ("comment", "read"), [("", "It is safe."), ("hardly", "It is \ufffd\ufffd\ufffd safe.")]
)
def test_what_a_reviewer_struck_is_left_out_and_what_they_replaced_is_a_hole(comment, read):
    with drawing() as canvas:
        _, (left, right), _ = write(canvas, "It is ", "not", " safe.")
        annotate(canvas, "StrikeOut", [left, 697, right, 710], comment)
    assert texts() == [read]


@pytest.mark.parametrize("way", ["white", "clear", "inkless", "covered"])
def test_text_that_can_not_be_seen_is_left_out_and_its_sentence_makes_no_point(way):
    with drawing() as canvas:
        write(canvas, "Lava: rock that has ", ("flowed", "highlighted"), " out")
        write(canvas, ("Silt: grains coarser than sand", way), y=650)
        write(canvas, "Magma: rock that is ", ("not", way), " solid", y=600)
    assert texts() == ["Lava: rock that has flowed out", "Magma: rock that is \ufffd solid"]
    assert [answer for _, answer, _ in points("a.pdf") if "solid" in answer] == []
    assert unread() == [("hidden text", 1)]


def test_the_text_that_was_cropped_from_a_figure_is_left_out():
    with drawing() as canvas:
        canvas.beginForm("figure")
        write(canvas, "Lava is hot.")
        write(canvas, "Ice is cold.", y=300)
        canvas.endForm()
        (window := canvas.beginPath()).rect(0, 600, 595, 200)
        canvas.clipPath(window, stroke=0)
        canvas.doForm("figure")
    assert (texts(), unread()) == (["Lava is hot."], [("hidden text", 1)])


def test_white_text_on_a_dark_ground_is_read():
    with drawing() as canvas:
        canvas.rect(0, 600, 595, 200, fill=1)
        write(canvas, ("Lava is hot.", "white"))
    assert (texts(), unread()) == (["Lava is hot."], [])


def with_a_sign(font, meaning):
    """One sign, whose code is that of m, in a font that says this of its meaning."""
    signs = f"1 begincodespacerange <00> <ff> endcodespacerange 1 beginbfchar <6d> <{meaning}> endbfchar"
    text = "BT /A 11 Tf 70 700 Td (Dose: about 50 ) Tj /B 11 Tf (m) Tj /A 11 Tf (g a day) Tj ET"
    glyph = "/FontMatrix[.001 0 0 .001 0 0]/FontBBox[0 0 576 700]/CharProcs<</squiggle 6 0 R>>/Encoding<</Differences[109/squiggle]>>"
    sign = f"/Subtype/Type3/BaseFont/{font}/FirstChar 109/LastChar 109/Widths[576]{glyph}{'/ToUnicode 5 0 R' if meaning else ''}"
    fonts = f"/A<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>/B<</Type/Font{sign}>>"
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R/Resources<</Font<<{fonts}>>>>>>",
        *(
            f"<</Length {len(stream)}>>stream\n{stream}\nendstream"
            for stream in (text, signs, "576 0 0 0 576 700 d1 0 0 576 700 re f")
        ),
    ]
    body = "".join(f"{n} 0 obj\n{one}\nendobj\n" for n, one in enumerate(objects, 1))
    Path("a.pdf").write_text(f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>", newline="\n")


@pytest.mark.parametrize(
    ("font", "meaning"), [("ABCDEF+SymbolMT", "f06d"), ("SymbolMT", "006d"), ("Symbol", "03bc")]
)
def test_a_sign_of_the_symbol_font_is_read_as_it_is_drawn(font, meaning):
    with_a_sign(font, meaning)
    assert (texts(), unread()) == (["Dose: about 50 μg a day"], [])


@pytest.mark.parametrize(("font", "meaning"), [("Signs", "f06d"), ("OpenSymbol", "006d"), ("Signs", "")])
def test_a_sign_that_its_font_does_not_name_is_a_hole(font, meaning):
    with_a_sign(font, meaning)
    assert (texts(), points("a.pdf")) == (["Dose: about 50 \ufffdg a day"], [])
    assert unread() == [("signs that their font does not name", 1)]


def test_a_root_stays_in_its_sentence_and_is_named():
    page = [(70, 200, "Diagonal: the side times"), (194, 191, "√", "Symbol"), (200, 200, "2")]
    assert (points(pdf("a.pdf", page)), texts()) == ([], ["Diagonal: the side times √2"])
    assert unread() == [("roots and stacked formulas", 1)]


def test_a_line_at_the_foot_of_a_slide_that_builds_up_is_no_footer():
    def page(title, *more):
        return [(60, 70, title, "Helvetica", 32), (60, 525, "Geology, week 2"), *more]

    steps = [page("Basalt", (60, 490, "It cools fast."), (60, 200, f"Step {n}")) for n in "ABC"]
    pdf("a.pdf", *steps, page("Granite"), page("Shale"), size=SLIDE)
    assert {"It cools fast.", "Geology, week 2"}.intersection(texts()) == {"It cools fast."}


def test_a_power_in_a_heading_stays_one():
    page = [
        (70, 150, "Units of 10", "Helvetica", 18),
        (158, 143, "3", "Helvetica", 11),
        (70, 200, "A kilo is a thousand of them."),
    ]
    assert read_file(pdf("a.pdf", page)).title == "Units of 10³"


def test_only_one_thread_at_a_time_has_a_pdf_open(monkeypatch):
    open_now, most = set(), []

    class Watched(pypdfium2.PdfDocument):
        def __init__(self, file):
            open_now.add(id(self))
            most.append(len(open_now))
            super().__init__(file)

        def close(self):
            super().close()
            open_now.remove(id(self))

    monkeypatch.setattr(pypdfium2, "PdfDocument", Watched)
    file = pdf_deck("a.pdf", *ROCKS)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: read_file(file) if n % 2 else page_picture(file, 1), range(8)))
    assert most == [1] * 8


def test_every_pdf_is_opened_in_the_one_place_that_locks():
    sources = (
        file
        for folder in ROOT.iterdir()
        if (folder / "__init__.py").exists()
        for file in folder.rglob("*.py")
    )
    assert [file.name for file in sources if "PdfDocument" in file.read_text("utf-8")] == ["opening.py"]


def test_a_bare_rule_in_a_line_is_a_blank():
    with drawing() as canvas:
        canvas.setFont("Helvetica", 11)
        canvas.drawString(70, 700, "Loess is laid by")
        canvas.line(150, 699, 200, 699)
        canvas.drawString(204, 700, "on dry plains.")
        write(canvas, "Marl is ", ("a clay", "underlined"), " with lime.", y=650)
        canvas.drawString(70, 600, "Chalk")
        canvas.line(68, 598, 100, 598)  # the borders of a table's cells
        canvas.line(100, 598, 160, 598)
        write(canvas, "Flint: a hard form of silica", y=550)
        write(canvas, "Shale:", y=520)
        canvas.line(104, 519, 200, 519)
    assert [text for _, text in passages(Path("a.pdf"))][:3] == [
        "Loess is laid by _____ on dry plains.",
        "Marl is a clay with lime.",
        "Chalk",
    ]
    assert [answer for _, answer, _ in points(Path("a.pdf")) if "_" in answer] == []


def test_a_chart_s_title_and_labels_are_no_headings():
    with drawing() as canvas:
        for y in (740, 300):
            write(
                canvas, f"Rivers carry more silt in spring than in any other season, as gauge {y} shows.", y=y
            )
        canvas.rect(100, 400, 350, 280)
        for n in range(5):
            canvas.drawString(130 + 60 * n, 450, str(10 * n))
        canvas.setFont("Helvetica-Bold", 18)
        for x, y, text in [
            (70, 780, "Silt"),
            (200, 650, "Load by month"),
            (200, 415, "Days"),
            (70, 340, "Clay"),
        ]:
            canvas.drawString(x, y, text)
    assert [one.shown for one in read_file(Path("a.pdf")).passages if one.kind == "heading"] == [
        "Silt",
        "Clay",
    ]


def test_a_short_cell_that_wraps_is_read_whole():
    rows = [("Rock", "Kind", "Use"), ("Slate", "Changed", "Roofs"), ("Chalk", "Laid down", "Making")]
    cells = [(70 + 110 * x, 100 + 14 * y, text) for y, row in enumerate(rows) for x, text in enumerate(row)]
    assert points(pdf("a.pdf", [*cells, (290, 141, "quicklime")]))[-1][1].endswith("Use: Making quicklime")
