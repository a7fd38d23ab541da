"""A slide is read as PowerPoint shows it, and what can't be read so is named."""

from office_files import (
    drawn,
    graphic,
    line,
    paragraph,
    placed,
    said,
    shape,
    slide_file,
    unread,
    word_file,
    wrapped,
)

from course_files import candidates, points, read_file, recalled

DIAGRAM = '<dgm:relIds r:dm="diagramData"/>'


def body(*lines):
    return shape(*lines, placeholder=1)


def test_a_symbol_font_s_letters_become_the_signs_that_it_draws():
    written = {
        drawn("m", look='<a:latin typeface="Symbol"/>'): "μ",
        drawn("\uf0a3 4 m", look='<a:sym typeface="Symbol"/>'): "≤ 4 m",
        drawn("\uf0e0", look='<a:sym typeface="Wingdings"/>'): "→",
    }
    file = slide_file(body(*(line("x ", piece) for piece in written)))
    assert (said(file), unread(file)) == ([f"x {shown}" for shown in written.values()], [])


def test_a_sign_with_no_mapping_is_named_and_makes_no_point():
    sign = drawn("Q", look='<a:latin typeface="Webdings"/>')
    file = slide_file(body(line("Loess: a silt that is marked ", sign, " on a map")))
    assert (candidates(file), unread(file)) == ([], [("signs in a symbol font", 1)])


def test_struck_and_hidden_text_is_left_out():
    pieces = [
        drawn("4", 'strike="sngStrike"'),
        drawn("4", 'strike="dblStrike"'),
        drawn("4", look="<a:noFill/>"),
    ]
    file = slide_file(
        body(*(line("It takes ", piece, drawn("9 days", 'strike="noStrike"')) for piece in pieces)),
        shape("It takes a week", at=(10, 70), attributes='hidden="1"'),
    )
    assert said(file) == ["It takes 9 days"] * 3


def test_a_list_counts_from_its_own_start():
    bullet = '<a:pPr><a:buAutoNum type="arabicPeriod" startAt="4"/></a:pPr>'
    file = slide_file(body(line(bullet, "Sand"), line(bullet, "Silt")))
    assert [passage.marker for passage in read_file(file).passages[1:]] == ["4", "5"]


def test_a_column_stays_under_its_label_when_some_placeholders_were_moved():
    file = slide_file(
        shape("It splits in frost", "It stains easily", placeholder=4),
        shape("Drawbacks", placeholder=3),
        shape("It is easy to carve", "It is cheap to quarry", placeholder=2, at=(6, 33, 42, 50)),
        shape("Merits", placeholder=1),
        layout=4,
    )
    assert [(cue.split("“")[1].split("”")[0], answer) for cue, answer in recalled(file)] == [
        ("Merits", "- It is easy to carve\n- It is cheap to quarry"),
        ("Drawbacks", "- It splits in frost\n- It stains easily"),
    ]


def test_a_group_s_members_stand_where_the_group_puts_them():
    space = placed(10, 60, 40, 20) + placed(0, 0, 400, 200, names=("chOff", "chExt"))
    members = shape("Bedrock", at=(0, 150)) + shape("Subsoil", at=(0, 0))
    group = f"<p:grpSp><p:grpSpPr><a:xfrm>{space}</a:xfrm></p:grpSpPr>{members}</p:grpSp>"
    assert said(slide_file(group, shape("Topsoil", at=(10, 40)))) == ["Topsoil", "Subsoil", "Bedrock"]


def diagram(*links):
    """Each link is a parent, a child and its place among that parent's children."""
    nodes = "".join(
        f'<dgm:pt modelId="{name}"><dgm:t>{line(name)}</dgm:t></dgm:pt>'
        for name in ("Burial", "Frost", "Transport", "Weathering")
    )
    lines = "".join(f'<dgm:cxn srcId="{one}" destId="{other}" srcOrd="{n}"/>' for one, other, n in links)
    root = '<dgm:pt modelId="0" type="doc"/>'
    return wrapped("dgm:dataModel", f"<dgm:ptLst>{root}{nodes}</dgm:ptLst><dgm:cxnLst>{lines}</dgm:cxnLst>")


def test_smartart_takes_its_order_and_nesting_from_its_connections():
    data = diagram((0, "Burial", 10), (0, "Transport", 2), ("Weathering", "Frost", 0), (0, "Weathering", 0))
    in_word = word_file(
        paragraph(f"<w:r><w:drawing>{DIAGRAM}</w:drawing></w:r>"), parts={"diagramData": data}
    )
    for file in (slide_file(graphic(DIAGRAM), diagram=data), in_word):
        items = [(one.level, one.shown) for one in read_file(file).passages if one.marker]
        assert items == [(1, "Weathering"), (2, "Frost"), (1, "Transport"), (1, "Burial")]


def test_smartart_that_is_more_than_a_list_is_read_and_named():
    data = diagram((0, "Weathering", 0), ("Weathering", "Frost", 0), (0, "Transport", 1), (0, "Burial", 2))
    file = slide_file(
        graphic(DIAGRAM), diagram=data.replace('"doc"/>', '"doc"><dgm:prSet loCatId="cycle"/></dgm:pt>')
    )
    assert ("Frost" in said(file), unread(file)) == (True, [("the arrangement of SmartArt diagrams", 1)])


def test_smartart_whose_order_is_unknown_is_named():
    file = slide_file(graphic(DIAGRAM), diagram=diagram((0, "Burial", 0)))
    assert (said(file), unread(file)) == ([], [("SmartArt diagrams", 1)])


def test_what_is_not_read_is_named_and_a_sentence_under_an_object_makes_no_point():
    file = slide_file(
        body("Loess: a silt with grains of       or less", "Marl: a clay that is rich in lime"),
        graphic('<p:oleObj progId="Equation.3"/>', at=(50, 25, 8, 6)),
        graphic("<c:chart/>"),
        shape("Cut from the talk", at=(110, 20)),
    )
    assert [answer for _, answer, _ in points(file)] == ["a clay that is rich in lime"]
    assert unread(file) == [("equations in an older format", 1), ("charts", 1), ("text outside the slide", 1)]


def test_the_mark_of_a_note_at_the_foot_is_no_power():
    mark, power = (drawn(figure, 'baseline="30000"') for figure in "12")
    file = slide_file(
        body(line("It fell in 1840", mark, " over 9 km", power)), shape("1. Parish record", at=(5, 90))
    )
    assert said(file)[0] == "It fell in 1840 over 9 km²"
