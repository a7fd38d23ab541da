from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from course_files import gaps, notes, passages, points, read_file, rows
from weakspot.app.sources import all_sources
from weakspot.app.words.sources import place_of
from weakspot.points.ingest.run import ingest

MAGMA = "<p><b>Magma</b> is the molten rock under the crust.</p>"


def epub(*chapters, files=None, names=()):
    """The chapters are stored in the reverse of their reading order. One that is None is missing."""
    numbers = range(len(chapters))
    items = "".join(f'<item id="c{n}" href="text/part%20{n}.xhtml"/>' for n in numbers)
    spine = "".join(f'<itemref idref="c{n}"/>' for n in numbers)
    links = "".join(
        f'<li><a href="text/part%20{n}.xhtml#top">{name}</a></li>' for n, name in enumerate(names)
    )
    parts = {
        "META-INF/container.xml": '<container><rootfile full-path="book/a.opf"/></container>',
        "book/a.opf": f'<package xmlns="urn:a"><title>Rocks</title>{items}<item properties="nav" href="nav.xhtml"/>{spine}</package>',
        "book/nav.xhtml": f"<html><nav><ol>{links}</ol></nav></html>",
    }
    for n in reversed([n for n in numbers if chapters[n] is not None]):
        head = '<?xml version="1.0"?><html><head><title/><script src="a.js"/><link rel="stylesheet" href="../a.css"/></head>'
        parts[f"book/text/part {n}.xhtml"] = f"{head}<body>{chapters[n]}</body></html>"
    with ZipFile("rocks.epub", "w", ZIP_DEFLATED) as archive:
        for name, data in (parts | (files or {})).items():
            archive.writestr(name, data)
    return Path("rocks.epub")


def test_chapters_come_in_reading_order_and_a_row_leads_back_to_its_paragraph():
    ingest("s", [epub("<h1>Crust</h1><pre>a\nb</pre>", f"<h1>Mantle</h1>{MAGMA}")])
    assert rows() == {"P1": ("the molten rock under the crust.", "rocks.epub#L4")}
    (excerpt,) = all_sources("s", "P1").excerpts
    assert (place_of(excerpt.source), excerpt.trouble) == ("rocks.epub, paragraph 4", "")
    assert excerpt.passages[-1].shown == "Magma is the molten rock under the crust."
    assert gaps() == []


def test_a_chapter_is_named_by_its_heading_or_the_contents_and_may_go_on_in_the_next_file():
    file = epub("<p>One.</p>", "<h1>Lava</h1><h2>Flows</h2><p>Two.</p>", "<p>Three.</p>", names=["Ash"])
    sections = [block.section for block in read_file(file).blocks if block.kind == "text"]
    assert sections == [("Ash",), ("Lava", "Flows"), ("Lava", "Flows")]


def test_a_printed_page_number_joins_no_figure():
    file = epub('<p>It is 7<span epub:type="pagebreak" title="12">12</span> km<a id="x"/> deep.</p>')
    assert passages(file) == [(1, "It is 7 km deep.")]


def test_the_books_style_sheet_hides_strikes_and_raises():
    sheet = ".other { display: none } /* } */ .a { display: none } span.b { text-decoration: line-through } .c { vertical-align: super }"
    chapter = '<p>It is <span class="a">5</span><span class="b">6</span>8 km<span class="c">3</span>.</p>'
    assert passages(epub(chapter, files={"book/a.css": sheet})) == [(1, "It is 8 km³.")]


def test_the_mark_of_a_note_in_another_file_is_no_power():
    chapter = '<p>It is 440<a epub:type="noteref" href="part%201.xhtml#n"><sup>3</sup></a> deep.</p>'
    assert passages(epub(chapter, '<aside epub:type="footnote" id="n"><p>In metres.</p></aside>')) == [
        (1, "It is 440 deep."),
        (2, "In metres."),
    ]


def test_the_front_matter_makes_no_point():
    assert points(epub(f'<section epub:type="copyright-page">{MAGMA}</section>')) == []


def test_a_table_of_contents_in_a_chapter_is_left_out():
    chapter = '<ul><li><a href="b.xhtml">Lava</a></li><li><a href="b.xhtml">Ash</a> falls.</li></ul>'
    assert passages(epub(chapter)) == [(1, "Ash falls.")]


def test_what_is_missing_or_only_drawn_is_named():
    file = epub(MAGMA, None, '<svg><image href="a.png"/></svg>', '<p>Ash.</p><p><img src="a.png"/></p>')
    assert read_file(file).unread == [("missing chapters", 1), ("pages without text", 1), ("pictures", 3)]


@pytest.mark.parametrize(
    ("locked", "cause"),
    [
        ("book/text/part%200.xhtml", "it is copy-protected (DRM); ask for a copy that is not"),
        ("font.otf", ""),
    ],
)
def test_a_locked_book_is_refused_unless_only_its_fonts_are(locked, cause):
    files = {"META-INF/encryption.xml": f'<encryption><CipherReference URI="{locked}"/></encryption>'}
    assert read_file(epub(MAGMA, files=files)).cause == cause


def test_a_bad_or_huge_book_has_a_cause(monkeypatch):
    assert read_file(notes("a.epub", "no zip")).cause == "it is corrupt, or not an EPUB file"
    monkeypatch.setattr("weakspot.material.readers.epub.LARGEST_XML_MIB", 1)
    assert read_file(epub(" " * 2**20)).cause == "its text unpacks to over 1 MiB, which is the limit"
