import pytest
from hypothesis import given
from hypothesis import strategies as st

from weakspot.decks.anki.fields import to_html
from weakspot.decks.cloze import gapped
from weakspot.decks.html import from_html, looks_like_html
from weakspot.trackers.markup import escape, plain


@pytest.mark.parametrize(
    ("html", "markdown"),
    [
        ("<div>one</div><div><br></div><div>two&nbsp;words</div>", "one\n\ntwo words"),
        ("one<br><div>two</div>three", "one\ntwo\nthree"),
        ("a <b>bold </b>word, <i>so</i>", "a **bold** word, *so*"),
        ("un<b>believ</b>able", "un**believ**able"),
        ("the <u>bank</u>, <b>a <u>re</u>cord</b>", "the **bank**, a **re**cord"),
        ("<b>one<br>two</b>", "**one**\n**two**"),
        ("<ol><li>a<ul><li>b</li></ul></li><li>c</li></ol>", "1. a\n   - b\n2. c"),
        ("<ol start=3><li>a</li><li>b</li></ol>", "3. a\n4. b"),
        ("<ol start='²'><li>a</li></ol>", "1. a"),
        ("<ul><li>a</li><li><br></li></ul>", "- a\n-"),
        ("10<sup>2</sup>, <b>10<sup>2</sup></b>, <code>10<sup>2</sup></code>", "10², **10²**, `10²`"),
        pytest.param("<div>" * 2000 + "deep", "deep", id="never closed"),
        ("<pre>if x:<br>&nbsp; y = a*b*c</pre>", "`if x:`\n`  y = a*b*c`"),
        ("<code>\\(a\\)</code> groups", "`\\(a\\)` groups"),
        ("\\(a &lt; b_1\\) and \\[x<br>= 2\\]", "$a < b_1$ and $$x = 2$$"),
        ("\\(a<b\\) so c", "$a<b$ so c"),
        ("\\(_____ = \\text{_____}\\)", "$\\text{_____} = \\text{_____}$"),
        ("<math><mfrac><mi>a</mi><mi>b</mi></mfrac></math>", "$\\frac{a}{b}$"),
        ("[$]x^2[/$]", "$x^2$"),
        ("git add <file>", "git add \\<file>"),
        ("2*3*4", "2\\*3\\*4"),
        ("H<sub>2</sub>O, e<sup>kx</sup>", "H₂O, e^kx"),
        ("<table><tr><td>Dr</td><td>Cr</td></tr><tr><td>5</td><td>6</td></tr></table>", "Dr | Cr\n5 | 6"),
        ("<ruby>猫<rt>ねこ</rt></ruby>", "猫(ねこ)"),
        ("seen<style>p{}</style><span style='display:none'>not</span><!-- no -->", "seen"),
        ("<a href='javascript:go()'>here</a>", "here"),
    ],
)
def test_html_becomes_the_markdown_of_a_cell(html, markdown):
    assert from_html(html) == markdown


@pytest.mark.parametrize(
    ("text", "is_html"),
    [
        ("What is <div> for?", False),
        ("What does <br> do?", False),
        ("a < b & c > d", False),
        ("a<br>b", True),
        ("<i>a</i>", True),
        ("the&nbsp;hub", True),
    ],
)
def test_a_cell_that_only_names_a_tag_is_not_html(text, is_html):
    assert looks_like_html(text) == is_html


@pytest.mark.parametrize(
    ("text", "number", "cue", "hidden"),
    [
        ("{{c1::a {{c2::b}}}} c", 1, "_____ c", ["a b"]),
        ("{{c1::a {{c2::b::hint}}}} c", 2, "a _____ (hint) c", ["b"]),
        ("{{c1,2::a}} {{c2::b}}", 2, "_____ _____", ["a", "b"]),
        ("\\(E = {{c1::mc^2}}\\)", 1, "\\(E = _____\\)", ["\\(mc^2\\)"]),
        ("{{c1::\\(a^{b^{2}}\\)}} c", 1, "_____ c", ["\\(a^{b^{2}}\\)"]),
        ("\\(E = {{c1::c^{2}}}\\)", 1, "\\(E = _____\\)", ["\\(c^{2}\\)"]),
        ("{{c1::a}} }} {{c2::open", 1, "_____ }} {{c2::open", ["a"]),
    ],
)
def test_a_cloze_hides_its_own_number_alone(text, number, cue, hidden):
    assert gapped(text, number) == (cue, hidden)


@given(st.lists(st.text("ab1*_<>&|#;é", min_size=1), min_size=1).map(" ".join))
def test_plain_words_read_the_same_after_a_trip_through_html(text):
    assert plain(from_html(to_html(escape(text), str))) == plain(escape(text))
