import pytest
from hypothesis import given
from hypothesis import strategies as st

from weakspot.decks.anki.fields import to_html
from weakspot.trackers.markup import plain
from weakspot.trackers.rendering import render_inline

PIECES = [
    "a",
    "2",
    " ",
    "*",
    "**",
    "_",
    "_____",
    "注意：",
    "\\*",
    "\\",
    "`b`",
    "&lt;",
    "&",
    "<i>",
    "[c](d)",
    "!x",
]


def text(nodes):
    return "".join(node if isinstance(node, str) else text(node.children) for node in nodes)


@given(st.lists(st.sampled_from(PIECES), max_size=10).map("".join))
def test_a_learner_is_shown_the_text_that_code_marks_against(markdown):
    assert text(render_inline(markdown)) == plain(markdown)


@pytest.mark.parametrize(
    ("markdown", "html"),
    [
        ("<script>x</script> & y", "&lt;script&gt;x&lt;/script&gt; &amp; y"),
        ("US$5 or A$ 6", "US$5 or A$ 6"),
        (r"\$\(a_1 < b_1\), $c*d*e$", r"$\(a_1 &lt; b_1\), \(c*d*e\)"),
        ("So\n$$\na\n- b\n$$", r"So\[ a - b \]"),
        ("**one**\ntwo\n\n*three*", "<b>one</b><br>two<br><br><i>three</i>"),
        ("`if x:`\n\n`  y`", "<pre>if x:<br><br>  y</pre>"),
        ("- `ls`\n- b\n# c\n> d\n<div>\n---", "<ul><li><code>ls</code></li><li>b<br># c<br>&gt; d<br>&lt;div&gt;<br>---</li></ul>"),
        ("- p(a | b)\n- p(c | d)", "<ul><li>p(a | b)</li><li>p(c | d)</li></ul>"),
        ("a | b\n-|-\n`c|d`|\n", "<table><thead><tr><th>a</th><th>b</th></tr></thead><tbody><tr><td><code>c|d</code></td><td></td></tr></tbody></table>"),
        ("[a](https://b.org/?c&d) [e](javascript:f)", '<a href="https://b.org/?c&amp;d">a</a> e'),
        ('![a "b"](my%20cell.png)', '<img src="my cell.png" alt="a &quot;b&quot;">'),
        ("![a](https://b.org/c.png)", '<a href="https://b.org/c.png" class="absent">A picture at https://b.org/c.png, which is not loaded</a>'),
    ],
)  # fmt: skip
def test_a_cell_becomes_an_anki_field(markdown, html):
    assert to_html(markdown, str) == html
