"""The real engine, on a few lines. These are skipped without the extra `ocr`."""

import pytest
from PIL import Image, ImageDraw, ImageFont

from weakspot.home.places import find_subject
from weakspot.material.ocr import reader
from weakspot.material.ocr.upright import sheet_of

pytest.importorskip("rapidocr")
FONT, SMALL = ImageFont.load_default(30), ImageFont.load_default(20)


def read(image):
    ocr = reader.Ocr(find_subject("s"))
    ocr.can_run = True
    sheet = sheet_of(ocr.lines_in(image), *image.size)
    return [line.text for line in sorted(sheet.lines, key=lambda line: line.box[1])], sheet.doubts


@pytest.mark.parametrize("degrees", [92, 180])
def test_a_turned_page_is_read_with_its_figures(degrees):
    image = Image.new("RGB", (460, 90), "white")
    ImageDraw.Draw(image).text((20, 25), "The tide rose by 6.9 metres", "black", FONT)
    assert read(image.rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor="white")) == (
        ["The tide rose by 6.9 metres"],
        set(),
    )


def test_a_power_a_struck_word_and_a_blank_become_holes():
    image = Image.new("RGB", (560, 200), "white")
    pen = ImageDraw.Draw(image)
    pen.text((20, 20), "Each drop holds 10", "black", FONT)
    pen.text((end := 21 + FONT.getlength("Each drop holds 10"), 17), "9", "black", SMALL)
    pen.text((end + 22, 20), "cells", "black", FONT)
    pen.text((20, 80), "Whales are always very large", "black", FONT)
    pen.line([(20 + FONT.getlength(text), 101) for text in ("Whales are ", "Whales are always")], "black", 2)
    pen.text((20, 140), "Plants give off", "black", FONT)
    pen.line([(30 + FONT.getlength("Plants give off"), 172), (400, 172)], "black", 2)
    assert read(image) == (
        ["Each drop holds \ufffd cells", "Whales are \ufffd very large", "Plants give off \ufffd"],
        {"formulas", "struck words and blanks"},
    )
