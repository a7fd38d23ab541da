import zipfile
from pathlib import Path

import pytest

from course_files import deck, gaps, notes, pdf, read_file, rows
from weakspot.material.limits import LARGEST_DOCUMENT_MIB, LARGEST_TEXT_MIB, LARGEST_XML_MIB, MIB, MOST_PAGES
from weakspot.points.ingest.run import ingest


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.pdf", b"", "it is empty"),
        ("a.pdf", b"%PDF-1.7 and no more", "it is corrupt, or not a PDF"),
        ("a.pptx", b"PK\x03\x04 and no more", "it is corrupt, or not a PowerPoint file"),
        (
            "a.docx",
            bytes.fromhex("d0cf11e0a1b11ae1") + bytes(600),
            "it is encrypted, or in an older format; save a plain copy from Word",
        ),
        ("a.doc", b"x", ".doc files are not read; save it as PDF, PPTX, DOCX, HTML or text"),
        ("a.srt", b"No times here.", "it holds no captions"),
        ("a.html", b"<p><img src=a.png>", "pictures only"),
        ("a.html", b"<script>draw()</script>", "it holds no text"),
    ],
)
def test_a_bad_file_is_named_with_its_cause_and_the_rest_go_in(name, data, cause):
    notes("n/b.md", "**Tax**: a levy")
    Path("n", name).write_bytes(data)
    ingest("s", ["n"])
    assert (gaps(), list(rows())) == ([f"Could not be read: {name} ({cause})"], ["P1"])


def test_a_file_of_another_office_program_is_named():
    assert read_file(deck("a.pptx", ["A"]).rename("a.docx")).cause == "it is corrupt, or not a Word file"


@pytest.mark.parametrize(("name", "limit"), [("a.md", LARGEST_TEXT_MIB), ("a.pdf", LARGEST_DOCUMENT_MIB)])
def test_a_file_over_the_limit_is_refused_unread(name, limit):
    with Path(name).open("wb") as file:
        file.truncate(limit * MIB + 1)
    assert read_file(name).cause == f"it is over {limit} MiB, which is the limit"


def test_a_small_zip_that_unpacks_to_too_much_is_refused():
    with zipfile.ZipFile("a.docx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", bytes(LARGEST_XML_MIB * MIB + 1))
    assert read_file("a.docx").cause == f"its text unpacks to over {LARGEST_XML_MIB} MiB, which is the limit"


def test_too_many_pages_are_refused():
    assert (
        read_file(pdf("a.pdf", *[[]] * (MOST_PAGES + 1))).cause
        == "it has over 3,000 pages, which is the limit"
    )
