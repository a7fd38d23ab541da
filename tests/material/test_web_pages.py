"""HTML, as a page or within Markdown, is read as a browser shows it, and what is not read is named."""

from pathlib import Path

import pytest

from course_files import candidates, gaps, notes, passages, points, read_file
from weakspot.points.check import check
from weakspot.points.ingest.run import ingest

BOTH = pytest.mark.parametrize("name", ["a.html", "a.md"])
SOUND = "<p><b>Basalt</b>: a dark rock</p>\n\n"
STYLES = """<style>/* a note */ .c1{text-decoration:line-through} p .off, #x{display:none} p .off.on{display:inline}
.up{vertical-align:super} @media print{b{display:none}} b::after{display:none} b:odd(){display:none}</style>\n\n"""


def answers(name, text):
    return [one.answer for one in candidates(notes(name, text))]


def meaning(name, html, after=""):
    """The key that is made of a definition."""
    found = answers(name, f"{STYLES}<p><b>Shift</b>: {html}</p>\n\n{SOUND}{after}")
    return found[0] if found[0] != "a dark rock" else None


def unread(name):
    return [tuple(one) for one in read_file(name).unread]


@BOTH
@pytest.mark.parametrize(
    "gone",
    [
        "<s>6</s>",
        "<STRIKE>6</STRIKE>",
        "<del><b>6</b> or <i>7</i></del>",
        '<span style="TEXT-DECORATION: underline line-through">6</span>',
        '<span class="c1">6</span>',
        "<span hidden><span>5</span>6</span>",
        "<span style='display : none !important; display: inline'>6</span>",
        '<em style="visibility:hidden">6</em>',
        '<span style="font-size:0">6</span>',
        '<span style="mso-hide:all">6</span>',
        '<span class="off">6</span>',
        '<span class="d-none">6</span>',
        '<span class="sr-only">6</span>',
        "<template>6</template>",
        "<span hidden>6\nor\n7</span>",
        "<!-- 6\nor\n7 -->",
        "6\u0336",
    ],
)
def test_struck_and_hidden_text_is_left_out(name, gone):
    assert meaning(name, f"a spell of {gone}8 hours") == "a spell of 8 hours"


@pytest.mark.parametrize(
    "gone",
    [
        "~~6~~",
        "~~(6)~~",
        "~~not ~~ ",
        "~six~ ",
        "{--6--}",
        "{~~6~>~~}",
        "[6]{.hidden}",
        "~~6\nor 7~~",
        r"\sout{6}",
    ],
)
def test_markdown_has_its_own_ways_to_strike_text_out(gone):
    assert answers("a.md", f"**Shift**: a spell of {gone}8 hours") == ["a spell of 8 hours"]


@pytest.mark.parametrize("name", ["a.md", "a.txt"])
@pytest.mark.parametrize(
    "words", ["from ~5 to ~10 hours", "a spell of 2*3*4 hours", "any of [^0-9] or a^[2]", "if a<b and c>d"]
)
def test_signs_that_only_look_like_markup_stay(name, words):
    assert passages(notes(name, words)) == [(1, words)]


@BOTH
@pytest.mark.parametrize(
    "shown",
    [
        "<acronym>eight</acronym>",
        "<time datetime='PT8H'>eight</time>",
        "<data value=8>eight</data>",
        "<my-term>eight</my-term>",
        '<a class="reference internal" href="b.html">eight</a>',
        '<span class="off on">eight</span>',
        '<span class="share" id="menu">eight</span>',
        '<span class="d-none d-md-inline">eight</span>',
        '<span aria-hidden="true">8</span><span class="sr-only">eight</span>',
        "<ruby>eight<rt>ate</rt></ruby>",
        "<button>eight</button>",
        "<br>eight",
    ],
)
def test_an_inline_tag_never_ends_a_sentence(name, shown):
    assert meaning(name, f"a spell of {shown} hours") == "a spell of eight hours"


def test_a_line_break_still_parts_entries():
    assert answers("a.html", "<p>tuff: a rock of ash<br>sill: a sheet of rock") == [
        "a rock of ash",
        "a sheet of rock",
    ]


def test_code_in_markdown_keeps_the_tags_that_it_quotes():
    text = "Use `<s>a</s>` or <s>.\n\n```\n<video></video>\n```\n\n    <p hidden>b</p>\n"
    assert passages(notes("a.md", text)) == [
        (1, "Use <s>a</s> or <s>."),
        (4, "<video></video>"),
        (7, "<p hidden>b</p>"),
    ]


@pytest.mark.parametrize(
    ("name", "hidden"),
    [
        ("a.html", "<div hidden>\n\n<p><b>Tuff</b>: a draft of ours\n\n\n\n</div>"),
        ("a.md", "<div hidden>\n\n**Tuff**: a draft of ours\n```\nx\n```\n</div>"),
        ("a.md", "::: {.hidden}\n\n**Tuff**: a draft of ours\n```\nx\n```\n:::"),
    ],
)
def test_a_hidden_passage_is_named_and_moves_no_line(name, hidden):
    assert passages(notes(name, f"{hidden}\n\n{SOUND}")) == [(9, "Basalt: a dark rock")]
    assert unread(name) == [("hidden passages", 1)]


@pytest.mark.parametrize("box", ['class="slide" id="x"', 'role="tabpanel" hidden', 'hidden="until-found"'])
def test_what_is_hidden_only_until_its_turn_is_read(box):
    assert answers("a.html", f"{STYLES}<div {box}>{SOUND}</div>") == ["a dark rock"]


@BOTH
@pytest.mark.parametrize(
    "blank",
    [
        '<span class="MsoPlaceholderText">Type here</span>',
        '<input placeholder="7">',
        "<select><option>7</option></select>",
    ],
)
def test_a_sentence_that_was_never_filled_in_makes_no_point(name, blank):
    assert meaning(name, f"a spell of {blank} hours") is None


@BOTH
@pytest.mark.parametrize(
    ("mark", "note"),
    [
        ('<sup><a href="#z">2</a></sup>', ""),
        ('<a href="notes.html#z"><sup>2</sup></a>', ""),
        ('<sup><a href="#y">1</a>, <a href="#z">2</a></sup>', ""),
        ('<a href="#_ftn2"><span>[2]</span></a>', ""),
        ('<a role="doc-noteref" href="#z">2</a>', ""),
        ('<a href="#z">²</a>', ""),
        ('<span class="up"><a href="#z">2</a></span>', ""),
        ('<sup class="footnote">2</sup>', ""),
        ("<sup>[2]</sup>", ""),
        ("<sup>2</sup>", "<p><sup>2</sup> By law.</p>"),
        ("²", "<p>² By law.</p>"),
    ],
)
def test_the_mark_of_a_note_is_no_power(name, mark, note):
    assert meaning(name, f"a spell in minutes of 480{mark}.", note) == "a spell in minutes of 480."


@pytest.mark.parametrize(
    "mark",
    ["[^2]", "<sup>[2](#z)</sup>", "<sup id='a'>[[2]](#z)</sup>", "[<sup>2</sup>](#z)", "^[2](#z)^", "²"],
)
def test_the_mark_of_a_note_in_markdown_is_no_power(mark):
    text = f"**Shift**: a spell in minutes of 480{mark}.\n\n## Footnotes\n\n2. By law."
    assert answers("a.md", text)[0] == "a spell in minutes of 480."


@BOTH
@pytest.mark.parametrize("power", ["<sup>2</sup>", '<span class="up">2</span>'])
def test_a_power_stays_beside_a_note_with_its_number(name, power):
    html = f"a field of 10{power} acres,<sup>2</sup> or so"
    assert meaning(name, html, "<p><sup>2</sup> By law.</p>") == "a field of 10² acres, or so"


@BOTH
def test_a_figure_that_may_be_a_mark_or_a_power_is_named(name):
    assert meaning(name, "from 10<sup>2</sup> to 480<sup>2</sup>", "<p><sup>2</sup> By law.</p>") is None
    assert set(unread(name)) == {("raised figures that may be powers or the marks of notes", 4)}


def test_a_markdown_footnote_is_read_and_one_within_a_paragraph_is_named():
    text = "Ice flows.[^a] It melts.^[See [this](b) too.]\n\n[^a]: Slowly, and\n    downhill.\n\nRock stays."
    assert passages(notes("a.md", text)) == [
        (1, "Ice flows. It melts."),
        (3, "Slowly, and downhill."),
        (6, "Rock stays."),
    ]
    assert unread("a.md") == [("notes within a paragraph", 1)]


def test_a_markdown_footnote_is_no_part_of_a_question_or_its_answer():
    text = "Q: What is tuff made of?[^1]\n\n[^1]: See the map.\n\nA: Ash.[^2]\n\n[^2]: Mostly."
    assert points(notes("a.md", text)) == [("What is tuff made of?", "Ash.", 5)]


@BOTH
@pytest.mark.parametrize(
    ("html", "what"),
    [
        ('<object data="a.swf">Get a player</object>', "embedded objects"),
        ('<embed src="a.swf">', "embedded objects"),
        ('<iframe src="b.html"></iframe>', "embedded pages"),
        ("<svg><text>8</text></svg>", "drawings"),
        ("<canvas></canvas>", "drawings"),
        ('<video src="a.mp4">No video</video>', "videos and sounds"),
        ('<img src="a.png">', "pictures within a sentence"),
        ("<math><apply><minus/><ci>a</ci></apply></math>", "formulas"),
        ("<mjx-container><svg><path/></svg></mjx-container>", "formulas"),
        ('<font face="Webdings">a</font>', "signs in a symbol font"),
    ],
)
def test_what_is_not_read_is_named_and_its_sentence_makes_no_point(name, html, what):
    assert answers(name, f"{SOUND}<p>Q: How long is a shift?</p>\n\n<p>A: About {html} hours.</p>") == [
        "a dark rock"
    ]
    assert unread(name) == [(what, 5)]


@BOTH
def test_a_video_after_a_sentence_leaves_it_whole_and_an_icon_is_nothing(name):
    html = 'a spell <svg class="icon"><path/></svg> of work. <video src="a.mp4"></video>'
    assert meaning(name, html) == "a spell of work."
    ingest("s", [Path(name)])
    assert gaps() == [f"Left unread in: {name} (videos and sounds: line 4)"]


def test_what_a_template_would_fill_in_is_a_hole():
    text = "**Shift**: a spell of {{ site.hours }} hours\n\n**Rota**: a [list]({{ site.url }}/a) of shifts"
    assert answers("a.md", text) == ["a list of shifts"]
    assert unread("a.md") == [("parts that a site's template adds", 1)]


@BOTH
@pytest.mark.parametrize(
    "micro",
    ['<font face="Symbol">m</font>', "<span style='font-family:\"Symbol\",serif'><span>&#109;</span></span>"],
)
def test_a_symbol_font_gives_the_sign_that_it_draws(name, micro):
    assert meaning(name, f"a dose of 20 {micro}g") == "a dose of 20 μg"


@pytest.mark.parametrize(
    ("mathml", "latex"),
    [
        ("<mfrac><mn>1</mn><mi>n</mi></mfrac><msup><mi>v</mi><mn>2</mn></msup>", r"\frac{1}{n}v^{2}"),
        ("<msup><mrow><mi>a</mi><mo>+</mo><mi>b</mi></mrow><mn>2</mn></msup>", "{a+b}^{2}"),
        ('<mo>(</mo><mfrac linethickness="0"><mi>n</mi><mi>k</mi></mfrac><mo>)</mo>', r"\binom{n}{k}"),
        ("<mn>5</mn><mo>%</mo><mo>&InvisibleTimes;</mo><mi>sin</mi><mi>x</mi>", r"5\%\sin x"),
        (
            "<mroot><mi>x</mi><mn>3</mn></mroot><mo>&lt;</mo><msqrt><mi>y</mi></msqrt>",
            r"\sqrt[3]{x}<\sqrt{y}",
        ),
        (
            "<munderover><mo>∑</mo><mi>i</mi><mi>n</mi></munderover><mover><mi>x</mi><mo>¯</mo></mover>",
            r"\sum_{i}^{n} \overline{x}",
        ),
        (
            '<mfenced open="{" close="}"><mi>a</mi><mi mathvariant="bold">b</mi></mfenced>',
            r"\{a,\mathbf{b}\}",
        ),
        (
            "<mo>[</mo><mtable><mtr><mtd><mn>1</mn></mtd><mtd><mn>2</mn></mtd></mtr></mtable><mo>]</mo>",
            r"\begin{bmatrix} 1 & 2 \end{bmatrix}",
        ),
        ("<mmultiscripts><mi>C</mi><mprescripts/><none/><mn>14</mn></mmultiscripts>", "{}^{14}C"),
        ('<semantics><mi>a</mi><annotation encoding="StarMath 5.0">b over c</annotation></semantics>', "a"),
        (
            '<semantics><mi>α</mi><annotation encoding="application/x-tex">\\alpha</annotation></semantics>',
            r"\alpha",
        ),
    ],
)
@BOTH
def test_mathml_means_what_it_shows(name, mathml, latex):
    assert (
        meaning(name, f'the value of <math alttext="some words">{mathml}</math> here')
        == f"the value of ${latex}$ here"
    )


@pytest.mark.parametrize(
    "drawn",
    [
        '<span class="katex"><span class="katex-mathml">{}</span><span aria-hidden="true">y</span></span>',
        '<span class="mwe-math-element"><span style="display: none;">{}</span><img aria-hidden="true"></span>',
        '<span class="MathJax_Preview">y</span><span class="MathJax">{}</span><script type="math/tex">x</script>',
        '<img class="equation_image" alt="LaTeX: x">',
    ],
)
def test_a_formula_that_a_site_has_drawn_is_read_once(drawn):
    assert (
        meaning("a.html", f"the value of {drawn.format('<math><mi>x</mi></math>')} here")
        == "the value of $x$ here"
    )


@BOTH
@pytest.mark.parametrize(
    "topic", ["Comments", "Navigation lights", "Cookies", "Stock solutions", "Resolution", "Solutions"]
)
def test_an_id_that_was_made_from_a_heading_names_a_topic(name, topic):
    slug = topic.lower().replace(" ", "-")
    page = f'<section id="{slug}" class="level2">\n\n<h2>{topic}</h2>\n\n{SOUND}</section>'
    assert answers(name, page) == ["a dark rock"]


def test_prose_that_is_taken_for_furniture_is_named():
    page = f'{SOUND}<section id="comments"><h2>Comments</h2><p><b>Sam</b>: who else is up so late</section>'
    assert (answers("a.html", page), unread("a.html")) == (
        ["a dark rock"],
        [("parts taken for comments, adverts or sidebars", 3)],
    )


@BOTH
@pytest.mark.parametrize(
    ("opening", "second", "labels"),
    [
        ("<ol start=4>", "<li>", ["4", "5", "6"]),
        ("<ol>", '<li value="7">', ["1", "7", "8"]),
        ("<ol reversed>", "<li>", ["3", "2", "1"]),
        ("<ol>", '<li style="text-decoration:line-through">', ["1", "3"]),
        ("<ol>", "<li hidden>", ["1", "2"]),
    ],
)
def test_items_have_the_numbers_that_a_browser_gives_them(name, opening, second, labels):
    text = f"{opening}\n  <li>Ash</li>\n  {second}Tuff</li>\n  <li>Lava</li>\n</ol>"
    assert [one.marker for one in read_file(notes(name, text)).passages] == labels


def test_a_lettered_list_gives_choices():
    page = "<p>Which rock floats?<ol type=A><li>Basalt<li>Pumice<li>Slate</ol><p>Answer: B"
    assert answers("a.html", page) == ["Pumice"]


@BOTH
def test_a_cell_stands_in_each_place_that_it_spans(name):
    text = """<table><tr><th>Kind</th><th>Rock</th><th>Use</th></tr>
<tbody><tr><td rowspan="9">Igneous</td><td>Basalt</td><td rowspan=2>Roads</td></tr>
<tr><td class="line-through">Chalk</td></tr></tbody>
<tbody><tr><td colspan="3">Others</td></tr><tr><td colspan=2>Slate</td><td>2*3*4</td></tr></tbody></table>"""
    [table] = read_file(notes(name, text)).blocks
    assert [row.cells for row in table.rows[1:]] == [
        ["Igneous", "Basalt", "Roads"],
        ["Igneous", "", "Roads"],
        ["Others"],
        ["Slate", "Slate", "2*3*4"],
    ]


def test_each_row_of_a_group_is_asked_with_its_group():
    page = "<table><tr><th>Kind<th>Rock<th>Use<tr><td rowspan=2>Igneous<td>Basalt<td>Roads<tr><td>Pumice<td>Polish</table>"
    assert [(cue.split("\n")[0], answer) for cue, answer, _ in points(notes("a.html", page))] == [
        ("Kind: Igneous", "Roads"),
        ("Kind: Igneous", "Polish"),
    ]


@pytest.mark.parametrize(
    "opening",
    [
        "<font>" * 270,
        "<div><embed src=a.swf>",
        "<p>Rocks</body></html>",
        "<font face=Symbol>&#xffff;&#1;</font>",
    ],
    ids=len,
)
def test_careless_tags_do_not_end_the_page(opening):
    assert answers("a.html", opening + SOUND) == ["a dark rock"]


@pytest.mark.parametrize(
    ("declared", "encoding"),
    [
        ('charset="iso-8859-2"', "iso-8859-2"),
        ('charset="iso-8859-2"', "utf-8"),
        ('content="text/html; charset=windows-1250" http-equiv="Content-Type"', "cp1250"),
    ],
)
def test_a_page_is_read_in_its_own_encoding(declared, encoding):
    file = notes("a.html", f"<meta {declared}><p><b>Wąż</b>: gad, który się ślizga", encoding)
    assert points(file)[0][1] == "gad, który się ślizga"


@pytest.mark.parametrize(
    ("name", "picture"),
    [("a.md", "![A graph](a.png)"), ("a.html", '<img src="a.png">'), ("a.html", "<svg><g/></svg>")],
)
@pytest.mark.parametrize("start", [0, 1])
def test_a_solution_with_pictures_passes_its_check(name, picture, start):
    parts = [
        picture,
        "It thins at first.",
        picture,
        picture,
        "It then breaks up.",
        picture,
        "At last it melts.",
    ]
    solution = "".join(f"<p>\n\n{part}\n\n</p>\n\n" for part in parts[start:])
    text = f'<div class="problem">\n\nWhat does warmth do to sea ice?\n\n</div>\n<div class="solution">\n\n{solution}</div>'
    tracker, problems = check(ingest("s", [notes(name, text)]).subject)
    assert (len(tracker.points), problems) == (1, [])
