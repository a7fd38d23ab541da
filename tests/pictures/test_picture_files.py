"""Picture files, as LaTeX, notebooks and books show them. OCR is a stand-in."""

import json
import time
from base64 import b64encode
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
from PIL import Image
from pptx.util import Pt

from course_files import gaps, notes
from diagram_files import PARTS, deck, flower_page, flower_picture, pdf
from support import read
from weakspot.home.places import find_subject
from weakspot.material.ocr import reader
from weakspot.material.ocr.model import OcrLine, OcrWord
from weakspot.points.diagrams import store
from weakspot.points.diagrams.covers import covers_of
from weakspot.points.diagrams.rows import numbered_labels
from weakspot.points.ingest.run import ingest
from weakspot.points.provenance import source_problems
from weakspot.trackers.markup import pictures

PROSE = "Flowers are the parts of a plant that make its seeds, once pollen has reached them."
FLOWER, BOXES = flower_picture(PARTS)


@pytest.fixture(autouse=True)
def sizes_read(monkeypatch):
    """OCR finds the flower's labels on any image, wherever they would be at its size."""
    sizes = []

    def recognise(image):
        sizes.append(image.size)
        scale = image.width / FLOWER.width
        boxes = ((text, [edge * scale for edge in box]) for text, box in BOXES)
        return [
            OcrLine([OcrWord(text, 0, r - x)], [(x, y), (r, y), (r, b), (x, b)], 12 * scale, 15 * scale)
            for text, (x, y, r, b) in boxes
        ]

    monkeypatch.setattr(reader, "find_spec", lambda _: True)
    monkeypatch.setattr(reader, "recognise", recognise)
    return sizes


def flower(name=None, times=1):
    FLOWER.resize((640 * times, 480 * times)).save(data := BytesIO(), "PNG", compress_level=1)
    if name:
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(data.getvalue())
    return data.getvalue()


def stored():
    return {file.name for file in find_subject("s").pictures.iterdir()}


def diagram(*paths):
    """The title, the labels and the source of the one point that has a picture."""
    ingest("s", paths)
    assert list(source_problems(find_subject("s"), read("s"))) == []
    [row] = (row for row in read("s").points.values() if pictures(row.cue))
    return row.cue.rpartition(": name")[0], list(numbered_labels(row.answer).values()), row.source


@pytest.mark.parametrize("given", ["c", "c/main.tex"])
def test_latex_finds_a_picture_as_tex_does_and_passes_over_one_that_is_trimmed(given, sizes_read):
    flower("c/figs/my_flower.png"), flower("c/figs/other.png", 2)
    notes("c/parts/one.tex", f"\\section{{Flowers}}\n{PROSE}\n\n\\includegraphics[width=3cm]{{my_flower}}\n")
    rest = "% \\includegraphics{other}\n\\includegraphics[trim=1 1 90 1]{other}"
    notes(
        "c/main.tex",
        f"\\graphicspath{{{{figs/}}}}\n\\begin{{document}}\n\\input{{parts/one}}\n{rest}\n\\end{{document}}",
    )
    assert (diagram(given), sizes_read) == (("Flowers", PARTS, "parts/one.tex#L4"), [(640, 480)])
    assert gaps() == ["Left unread in: main.tex (pictures: line 5)"]


def test_a_beamer_slide_may_show_a_pdf():
    frames = rf"\begin{{frame}}{{Plants}}{PROSE}\end{{frame}}\begin{{frame}}{{Flowers}}\includegraphics{{f}}\end{{frame}}"
    notes("c/a.tex", rf"\documentclass{{beamer}}\begin{{document}}{frames}\end{{document}}")
    FLOWER.save("c/f.pdf")
    assert diagram("c") == ("Flowers", PARTS, "a.tex#slide=2")


@pytest.mark.parametrize("way", ["linked", "directive", "attached", "displayed"])
def test_a_notebooks_picture_is_asked_and_its_plots_are_not_read(way, sizes_read):
    def code(picture, name):
        data = {"image/png": b64encode(picture).decode(), "text/plain": [name]}
        return {
            "cell_type": "code",
            "source": "f()",
            "outputs": [{"output_type": "display_data", "data": data}],
        }

    attached = {"a b.png": {"image/png": b64encode(flower("c/f.png")).decode()}}
    shown = {
        "linked": "![](f.png)",
        "directive": "```{figure} f.png\n```",
        "attached": "![](attachment:a%20b.png)",
    }
    cell = {
        "cell_type": "markdown",
        "source": f"# Flowers\n\n{PROSE}\n\n{shown.get(way, '')}",
        "attachments": attached,
    }
    last = [code(flower(), "<IPython.core.display.Image object>")] if way == "displayed" else []
    file = notes("c/a.ipynb", json.dumps({"cells": [code(flower(times=2), "<Figure>"), cell, *last]}))
    assert (diagram(file)[1:], len(sizes_read)) == ((PARTS, f"a.ipynb#cell={2 + len(last)}"), 1)


def test_a_books_picture_is_asked_under_its_own_heading_though_its_chapter_is_one_line():
    body = f'<h1>Plants</h1><h2>Flowers</h2><p>{PROSE}</p><p><img src="../a%20b.png"/></p><h2>Roots</h2><p>Deep.</p>'
    with ZipFile("a.epub", "w") as book:
        book.writestr("META-INF/container.xml", '<container><rootfile full-path="a.opf"/></container>')
        book.writestr("a.opf", '<package><item id="a" href="text/a.xhtml"/><itemref idref="a"/></package>')
        book.writestr("text/a.xhtml", f"<html><body>{body}</body></html>")
        book.writestr("a b.png", flower())
    assert diagram("a.epub")[:2] == ("Flowers", PARTS)


@pytest.mark.parametrize("name", ["flower.png", "flower.pdf"])
def test_a_large_picture_is_read_once_and_its_covers_are_in_their_places(name, sizes_read):
    Image.open(BytesIO(flower(times=3))).save(name)
    assert (diagram(name)[1], len(sizes_read)) == (PARTS, 1)
    cover = covers_of(find_subject("s"), read("s").points["P1"]).covers[0]
    assert cover.box.scaled(640, 480) == pytest.approx(BOXES[0][1], abs=7)


def test_a_picture_that_overhangs_its_slide_is_whole_and_a_vague_heading_gives_way_to_the_decks():
    def overhanging(shapes):
        shapes.add_picture(BytesIO(flower()), *map(Pt, (230, 130, 640, 480)))

    deck("a.pptx", ("Flowers", lambda _: None), ("How it works", overhanging))
    assert diagram("a.pptx")[1:] == (PARTS, "a.pptx#slide=2")
    assert read("s").points["P1"].cue.startswith("Flowers: name")


def test_a_photo_that_its_slide_turns_upright_is_not_turned_again():
    exif = Image.Exif()
    exif[0x0112] = 6
    FLOWER.rotate(90, expand=True).save("a.jpg", exif=exif)

    def turned(shapes):
        shapes.add_picture("a.jpg", *map(Pt, (180, 50, 360, 480))).rotation = 90

    assert diagram(deck("a.pptx", ("Flowers", turned)))[1] == PARTS
    shown = covers_of(find_subject("s"), read("s").points["P1"]).image.resize(FLOWER.size)
    assert shown.getpixel((310, 355)) == pytest.approx(FLOWER.getpixel((310, 355)), abs=8)
    assert shown.getpixel((430, 240)) == pytest.approx((255, 255, 255), abs=8)


def test_a_page_that_is_only_a_picture_is_among_the_sections_to_build():
    flower("c/flower.png")
    coverage = ingest("s", [notes("c/a.md", PROSE), "c"]).coverage
    assert (coverage.unbuilt, coverage.unbuilt_for(sends_pictures=False)) == (2, 1)


def test_a_picture_that_nothing_needs_goes_once_no_other_device_can_still_want_it(monkeypatch):
    ingest("s", [pdf(Path("a.pdf"), flower_page)])
    subject = find_subject("s")
    shown = stored()
    strays = [f"{kind}-{digit * 16}.jpg" for kind, digit in [("scan", "0"), ("figure", "1"), ("figure", "2")]]
    for name in (*strays, "own.jpg"):
        (subject.pictures / name).write_bytes(b"")
    notes(str(subject.state / "deleted" / "kept.txt"), strays[2])
    ingest("s", [])
    assert stored() == {*shown, *strays, "own.jpg"}
    monkeypatch.setattr(store, "time", lambda: time.time() + 31 * 86_400)
    ingest("s", [])
    assert stored() == {*shown, strays[2], "own.jpg"}
