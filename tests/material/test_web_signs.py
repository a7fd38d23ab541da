"""Signs and formulas in HTML mean what they show, and a power is told from a note's mark."""

import pytest

from course_files import notes, passages, points
from web_pages import BOTH, answers, meaning, unread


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
