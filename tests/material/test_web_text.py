"""The text of HTML, as a page or within Markdown, is read as a browser shows it, or is named."""

from pathlib import Path

import pytest

from course_files import gaps, notes, passages
from weakspot.points.ingest.run import ingest
from web_pages import BOTH, SOUND, STYLES, answers, meaning, unread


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
