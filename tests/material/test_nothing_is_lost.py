"""Each word that an independent extractor finds in a course is read, or is named in Coverage.

To try real courses, set WEAKSPOT_TEST_COURSES to a folder that has a folder for each.
"""

import json
import os
from pathlib import Path
from zipfile import ZipFile

import docx
import pytest
from reportlab.pdfgen.canvas import Canvas

from course_files import captions, coverage_lines, deck, notes, pdf, read_file
from extractors.comparison import EXTRACTORS, compare
from support import ROOT
from weakspot.material import reading
from weakspot.material.files import FORMATS, HOUSEKEEPING, every_file
from weakspot.points.ingest.run import ingest

_FOLDER = os.environ.get("WEAKSPOT_TEST_COURSES")
COURSES = sorted(one for one in (ROOT / _FOLDER).iterdir() if one.is_dir()) if _FOLDER else []

# The second has only words that the first has too.
KEPT, OTHER = "Basalt is the rock that lava forms when it cools fast.", "The lava cools."


def unaccounted(folder):
    """What an ingest of the folder neither reads nor names: a file's name, and the words or the cause."""
    ingest("s", [folder])
    found, lines = [], coverage_lines()
    for file in every_file(folder):
        if HOUSEKEEPING.fullmatch(file.name):
            continue
        own = " ".join(line for line in lines if file.name in line)
        read = read_file(file) if file.suffix.lower() in EXTRACTORS else None
        if not read or read.cause:
            found += [] if own else [(file.name, "it is neither read nor named")]
            continue
        found += [(file.name, f"Coverage omits its {one.what}") for one in read.unread if one.what not in own]
        words, named, losses = compare(file, read)
        print(f"{file.name}: {words} words, {named} named, {sum(len(one.words) for one in losses)} lost")
        print(
            *(f"  {one.place or ''} {' '.join(one.words)}, of: {one.text}\n" for one in losses),
            sep="",
            end="",
        )
        found += [(file.name, " ".join(one.words)) for one in losses]
    return found


def epub(name, page):
    package = '<package xmlns="http://www.idpf.org/2007/opf"><metadata/><manifest><item id="a" href="a.xhtml" media-type="application/xhtml+xml"/></manifest><spine><itemref idref="a"/></spine></package>'
    container = '<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container"><rootfiles><rootfile full-path="a.opf"/></rootfiles></container>'
    with ZipFile(name, "w") as book:
        for part, text in {"META-INF/container.xml": container, "a.opf": package, "a.xhtml": page}.items():
            book.writestr(part, text)


def course():
    """A folder with a small file of each format, and one that is not read."""
    page = f"<html><body><nav>Home</nav><h1>Skye</h1><p>{KEPT}</p><p>{OTHER}</p></body></html>"
    notes("c/a.html", page)
    notes("c/a.md", f"---\nlayout: page\n---\n# Mull\n\n{KEPT}\n\n{OTHER}\n\n<!-- To be checked -->\n")
    notes("c/a.qmd", f"# Rum\n\n::: {{.callout-note}}\n{KEPT}\n:::\n\n{OTHER}\n")
    notes("c/a.txt", f"{KEPT}\n\n{OTHER}\n")
    notes("c/a.tex", f"\\section{{Eigg}}\\label{{sec:one}}\n{KEPT} % To be checked\n\n{OTHER}\n")
    cells = [{"cell_type": "markdown", "source": text} for text in (KEPT, OTHER)]
    notes("c/a.ipynb", json.dumps({"cells": cells}))
    captions("c/b.vtt", KEPT, OTHER, "[Music]")
    deck("c/a.pptx", ["Iona", KEPT, OTHER])
    pdf("c/a.pdf", [(70, 200, KEPT), (70, 300, OTHER), (290, 810, "1")])
    document = docx.Document()
    document.add_paragraph(KEPT).add_run(" Or slowly.").font.strike = True
    document.add_paragraph(OTHER)
    document.save("c/a.docx")
    epub("c/a.epub", page.replace("Skye", "Coll"))
    notes("c/photo.jpg", "A picture")
    return Path("c").resolve()


def tamper(monkeypatch, change):
    """Make every reader faulty in one way."""
    read = reading.read_file
    monkeypatch.setattr(reading, "read_file", lambda *given, **named: change(read(*given, **named)))


def test_every_format_has_an_independent_extractor():
    assert {suffix for suffixes in FORMATS.values() for suffix in suffixes} <= set(EXTRACTORS)


def test_nothing_is_lost_from_a_file_of_any_format():
    assert unaccounted(course()) == []


def test_a_sentence_that_a_reader_drops_is_found_in_every_format(monkeypatch):
    tamper(monkeypatch, lambda read: read._replace(blocks=[one for one in read.blocks if one.text != OTHER]))
    folder = course()
    assert unaccounted(folder) == [
        (one.name, "the lava cools") for one in every_file(folder) if one.stem != "photo"
    ]


def test_markdown_names_the_files_that_it_includes_and_the_titles_of_its_boxes():
    file = notes("a.md", f"> [!note] Cooling\n> {KEPT}\n\n\\VerbatimInput{{code/lava.py}}\n")
    assert sorted(read_file(file).unread) == [("included files", 4), ("titles of boxes", 1)]


def test_text_that_is_not_read_counts_as_lost_unless_it_is_named(monkeypatch):
    (folder := Path("c").resolve()).mkdir()
    canvas = Canvas("c/a.pdf")
    canvas.drawString(70, 700, f"{KEPT} Silt: grains finer than sand")
    canvas.rotate(90)
    canvas.drawString(300, -70, "Depth")
    canvas.save()
    assert unaccounted(folder) == []
    tamper(monkeypatch, lambda read: read._replace(unread=[]))
    assert "".join(sorted("".join(words for _, words in unaccounted(folder)))) == "dehpt"


@pytest.mark.skipif(not _FOLDER, reason="WEAKSPOT_TEST_COURSES names no folder; see tests/outside-data.md")
@pytest.mark.parametrize("folder", COURSES or [None], ids=lambda folder: folder and folder.name)
def test_nothing_is_lost_from_a_real_course(folder):
    assert unaccounted(folder.resolve()) == []
