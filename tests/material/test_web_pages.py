"""A page's headings, lists, tables and encoding are read as a browser reads them."""

import pytest

from course_files import notes, points, read_file
from weakspot.points.check import check
from weakspot.points.ingest.run import ingest
from web_pages import BOTH, SOUND, answers, unread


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
