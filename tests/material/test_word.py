"""A Word file is read as Word shows it, and what can't be read so is named."""

import pytest
from office_files import line, paragraph, run, said, unread, word_file, wrapped
from reportlab.pdfbase import rl_codecs

from course_files import gaps, points
from weakspot.material.readers.symbol_fonts import as_drawn
from weakspot.material.text import UNREAD
from weakspot.points.ingest.run import ingest

RAISED = '<w:vertAlign w:val="superscript"/>'
TERM = run("Loess", "<w:b/>")


def font(name):
    return f'<w:rFonts w:ascii="{name}" w:hAnsi="{name}"/>'


def sign(name, code):
    return f'<w:r><w:sym w:font="{name}" w:char="{code}"/></w:r>'


def style(name, look, based_on=""):
    about = f'<w:name w:val="{name}"/><w:basedOn w:val="{based_on}"/>'
    return f'<w:style w:styleId="{name}">{about}<w:rPr>{look}</w:rPr></w:style>'


def styled(text, name):
    return run(text, f'<w:rStyle w:val="{name}"/>')


def field(instruction, result=""):
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{step}"/></w:r>' for step in ("begin", "separate", "end")
    )
    return f"{begin}<w:r><w:instrText>{instruction}</w:instrText></w:r>{separate}{result}{end}"


def test_a_symbol_font_s_letters_become_the_signs_that_it_draws():
    written = {
        run("m", font("Symbol")): "μ",
        run("\uf0b3", font("Symbol")): "≥",
        styled("D", "Greek"): "Δ",
        sign("Symbol", "F02D"): "−",
        sign("Symbol", "00B0"): "°",
        sign("Wingdings", "F0E0"): "→",
        run("ü", font("Wingdings")): "✓",
        field(r'SYMBOL 97 \f "Symbol"'): "α",
        run("m", font("Segoe UI Symbol")): "m",
    }
    file = word_file(*(paragraph("x ", piece) for piece in written), styles=style("Greek", font("Symbol")))
    assert (said(file), unread(file)) == ([f"x {shown}" for shown in written.values()], [])


def test_the_symbol_font_agrees_with_adobe_s_table():
    rl_codecs.RL_Codecs.register()
    codes = bytes([*range(0x41, 0x5B), *range(0x61, 0x7B), *range(0xA1, 0xBD), *range(0xC0, 0xD2)])
    expected = codes.decode("symbol").translate({0x2206: "Δ", 0x2126: "Ω", 0xB5: "μ"})
    assert as_drawn(codes.decode("latin-1"), "Symbol") == expected


def test_a_sign_with_no_mapping_is_named_and_makes_no_point():
    file = word_file(paragraph(TERM, ": a silt that is marked ", sign("Webdings", "F051"), " on a map"))
    assert (points(file), unread(file)) == ([], [("signs in a symbol font", 1)])


def test_struck_hidden_and_deleted_text_is_left_out():
    pieces = [
        *(run("4", f"<w:{look}/>") for look in ("strike", "dstrike", "vanish")),
        styled("4", "Older"),
        "<w:del><w:r><w:delText>4</w:delText></w:r></w:del>",
        f"<w:moveFrom>{run('4')}</w:moveFrom>",
        field("XE 4"),
    ]
    file = word_file(
        *(paragraph("It takes ", piece, "9 days") for piece in pieces),
        paragraph("4", run("It takes 9 days", '<w:strike w:val="0"/>'), settings='<w:pStyle w:val="Old"/>'),
        paragraph("It takes ", settings="<w:rPr><w:del/></w:rPr>"),
        paragraph(f"<w:ins>{run('9 days')}</w:ins>"),
        styles=style("Old", "<w:strike/>") + style("Older", "", based_on="Old"),
    )
    assert said(file) == ["It takes 9 days"] * 9


def test_a_prompt_that_was_never_filled_in_is_no_answer():
    def control(settings, text):
        return f"<w:sdt><w:sdtPr>{settings}</w:sdtPr><w:sdtContent>{run(text)}</w:sdtContent></w:sdt>"

    file = word_file(
        paragraph(TERM, ": a silt that ", control("<w:showingPlcHdr/>", "Choose an item.")),
        paragraph(TERM, ": ", styled("Type your own words here.", "Placeholder Text")),
        paragraph(TERM, ": ", control("", "a silt that the wind lays down")),
        styles=style("Placeholder Text", ""),
    )
    assert points(file) == [("What is meant by “Loess”?", "a silt that the wind lays down", 3)]


def test_a_table_s_columns_hold_past_skipped_cells_and_deleted_rows():
    def row(*cells, settings=""):
        inside = "".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in cells)
        return f"<w:tr><w:trPr>{settings}</w:trPr>{inside}</w:tr>"

    rows = [
        row("Rock", "Meaning", "Use"),
        row("Slate", "A baked shale", "Roofs"),
        row("Chalk", "A lava", "Paint", settings="<w:del/>"),
        row("A baked lime", "Statues", settings='<w:gridBefore w:val="1"/>'),
    ]
    file = word_file(f"<w:tbl>{''.join(rows)}</w:tbl>")
    assert said(file)[2:] == ["Rock: | Meaning: A baked lime | Use: Statues"]
    assert [answer for _, answer, _ in points(file)] == ["Meaning: A baked shale\nUse: Roofs"]


@pytest.mark.parametrize("kind", ["footnote", "endnote"])
def test_a_note_is_read_and_stays_out_of_its_sentence_and_answer(kind):
    mark = f'<w:r><w:rPr>{RAISED}</w:rPr><w:{kind}Reference w:id="2"/></w:r>'
    note = f'<w:{kind} w:id="2">{paragraph("as measured by a drill")}</w:{kind}>'
    file = word_file(
        paragraph("Q: How many metres deep is the bed?", mark),
        paragraph("A: 70", field("NOTEREF first", run("1", RAISED))),
        parts={f"{kind}s": wrapped(f"w:{kind}s", note)},
    )
    assert (said(file)[-1], unread(file)) == ("as measured by a drill", [])
    assert points(file) == [("How many metres deep is the bed?", "70", 2)]


def test_a_typed_mark_is_no_power_and_a_power_stays():
    file = word_file(
        paragraph("The bed dates from 1840", run("4", RAISED), " and covers 9 km", run("2", RAISED)),
        paragraph("Its depth is 70", run("[", RAISED), run("12]", RAISED), " metres"),
        paragraph(run("4", RAISED), " By the parish record"),
    )
    assert said(file)[:2] == ["The bed dates from 1840 and covers 9 km²", "Its depth is 70 metres"]


def test_a_figure_that_may_be_a_mark_or_a_power_is_named():
    file = word_file(
        paragraph("It holds 10", styled("3", "footnote reference")),
        styles=style("footnote reference", RAISED),
    )
    assert said(file) == [f"It holds 10{UNREAD}"]
    assert unread(file) == [("raised figures that may be powers or the marks of notes", 1)]


def test_coverage_names_objects_and_their_sentences_make_no_point():
    holes = [
        '<w:r><w:object><o:OLEObject ProgID="Equation.3"/></w:object></w:r>',
        '<w:r><w:object><o:OLEObject ProgID="ChemDraw"/></w:object></w:r>',
        "<w:r><w:drawing><wp:inline/></w:drawing></w:r>",
        field(r"EQ \f(1,2)"),
    ]
    file = word_file(
        *(paragraph(TERM, ": a silt with grains of ", hole, " or less") for hole in holes),
        paragraph("<w:r><w:drawing><wp:inline><c:chart/></wp:inline></w:drawing></w:r>"),
        paragraph(run("Marl", "<w:b/>"), ": a clay that is rich in lime"),
    )
    assert [answer for _, answer, _ in points(file)] == ["a clay that is rich in lime"]
    ingest("s", [file])
    assert gaps() == [
        "Left unread in: a.docx (charts: paragraph 5; embedded objects: paragraph 2; "
        "equations in an older format: paragraphs 1, 4; pictures inside sentences: paragraph 3)"
    ]


def test_a_text_box_is_read_once_and_a_lettered_shape_is_named():
    box = f"<w:txbxContent>{paragraph('Sand settles first')}</w:txbxContent>"
    both = f"<mc:Choice><w:drawing>{box}</w:drawing></mc:Choice><mc:Fallback><w:pict>{box}</w:pict></mc:Fallback>"
    file = word_file(
        paragraph("Rivers", f"<w:r><mc:AlternateContent>{both}</mc:AlternateContent></w:r>"),
        paragraph("Lakes", f"<w:r><w:drawing><wp:anchor>{line('Mud')}</wp:anchor></w:drawing></w:r>"),
    )
    assert (said(file), unread(file)) == (
        ["Rivers", "Sand settles first", "Lakes"],
        [("shapes with text", 2)],
    )


def test_a_diagram_of_shapes_is_named_and_a_rule_is_not():
    def drawn(height, ends=""):
        shape = (
            f'<a:xfrm><a:ext cx="900000" cy="{height}"/></a:xfrm><a:prstGeom prst="line"/><a:ln>{ends}</a:ln>'
        )
        return paragraph("Rivers", f"<w:r><w:drawing><wp:anchor>{shape}</wp:anchor></w:drawing></w:r>")

    file = word_file(drawn(0), drawn(400000), drawn(0, '<a:tailEnd type="triangle"/>'))
    assert unread(file) == [("diagrams drawn with shapes", 2), ("diagrams drawn with shapes", 3)]


def numbered(text, list_id):
    return paragraph(text, settings=f'<w:numPr><w:ilvl w:val="0"/><w:numId w:val="{list_id}"/></w:numPr>')


def level(start):
    return f'<w:lvl w:ilvl="0"><w:start w:val="{start}"/><w:numFmt w:val="decimal"/></w:lvl>'


@pytest.mark.parametrize(
    ("definition", "override"),
    [(2, ""), (1, '<w:startOverride w:val="2"/>'), (1, level(2))],
)
def test_answers_pair_with_questions_by_the_numbers_that_word_shows(definition, override):
    numbering = (
        "".join(f'<w:abstractNum w:abstractNumId="{n}">{level(n)}</w:abstractNum>' for n in (1, 2))
        + "".join(f'<w:num w:numId="{n}"><w:abstractNumId w:val="1"/></w:num>' for n in (1, 2))
        + f'<w:num w:numId="3"><w:abstractNumId w:val="{definition}"/>'
        + f'<w:lvlOverride w:ilvl="0">{override}</w:lvlOverride></w:num>'
    )
    file = word_file(
        paragraph(run("Questions", "<w:b/>")),
        numbered("Which rock floats?", 1),
        numbered("Which rock fizzes in acid?", 1),
        numbered("Which rock is a glass?", 2),  # another list of one definition counts on
        paragraph(run("Answers", "<w:b/>")),
        numbered("Limestone", 3),
        numbered("Obsidian", 3),
        numbering=numbering,
    )
    assert points(file) == [
        ("Which rock fizzes in acid?", "Limestone", 6),
        ("Which rock is a glass?", "Obsidian", 7),
    ]
