"""Which labels of a picture are asked, given what OCR found on it."""

import pytest
from PIL import Image, ImageDraw, ImageFont

from weakspot.material.figures.drawing import flattened
from weakspot.material.figures.model import Figure
from weakspot.material.ocr.model import OcrLine, OcrWord
from weakspot.points.diagrams.choosing import covered_pictures


class Sketch:
    """A picture, with its text as OCR would find it."""

    def __init__(self, size=(500, 400)):
        self.image, self.lines = Image.new("RGB", size, "white"), []
        self.pen = ImageDraw.Draw(self.image)

    def organ(self):
        self.pen.ellipse((160, 110, 340, 290), "pink", "black", 2)
        return self

    def write(self, text, x, y, size=16, *, to=None, doubt="", confidence=1):
        font = ImageFont.load_default(size)
        self.pen.text((x, y), text, "black", font, "ls")
        right, words = x + font.getlength(text), []
        for n, word in enumerate(parts := text.split()):
            left = font.getlength(" ".join([*parts[:n], ""]))
            words.append(OcrWord(word, left, left + font.getlength(word), confidence, doubt))
        top, bottom = y - size, y + size / 4
        self.lines.append(OcrLine(words, [(x, top), (right, top), (right, bottom), (x, bottom)], size, size))
        if to:
            self.pen.line((right + 4 if right < to[0] else x - 4, y - size / 3, *to), "black", 2)
        return self

    def points(self):
        return covered_pictures(Figure(1), self.image, self.lines)

    def asked(self):
        return [[cover.label for cover in point.covers if cover.is_asked] for point in self.points()]


@pytest.mark.parametrize("doubt", ["", "formulas", "handwriting", "struck words and blanks"])
def test_two_large_labels_with_pointers_are_asked_though_a_pointer_disturbs_one(doubt):
    sketch = Sketch().organ().write("Atrium", 8, 60, 38, to=(230, 170), doubt=doubt)
    assert sketch.write("Valve", 380, 370, 38, to=(270, 240)).asked() == [["Atrium", "Valve"]]


def test_a_pointer_that_is_read_as_a_sign_is_no_part_of_the_name():
    sketch = (
        Sketch().organ().write("Atrium", 8, 60, 38, to=(230, 170)).write("Valve", 380, 370, 38, to=(270, 240))
    )
    sketch.lines[0].words[0] = sketch.lines[0].words[0]._replace(text="Atrium-")
    [word] = sketch.lines[1].words
    sketch.lines[1].words[0] = word._replace(text="\\Valve", confidence=0.9, doubt="formulas")
    assert sketch.asked() == [["Atrium", "Valve"]]


@pytest.mark.parametrize(
    "texts",
    [
        [("Northfield", 165, 98, 38), ("University", 165, 330, 38)],
        [("Acme", 345, 190, 38), ("Books", 345, 240, 38)],
        [("Heart", 20, 40, 24), ("Stockpix", 390, 390, 24)],
    ],
)
def test_the_two_words_of_a_logo_or_a_title_and_a_credit_are_no_labels(texts):
    sketch = Sketch().organ()
    for text in texts:
        sketch.write(*text)
    assert sketch.asked() == []


def test_a_name_that_is_cut_off_or_is_not_certain_is_not_asked():
    sketch = Sketch().organ().write("Ventric", 452, 200, to=(300, 200))
    sketch.write("Aorla", 400, 120, to=(300, 160), confidence=0.75)
    for n, name in enumerate(["Atrium", "Valve", "Septum"]):
        sketch.write(name, 40, 120 + 70 * n, to=(220, 200))
    assert sketch.asked() == [["Atrium", "Valve", "Septum"]]


def test_a_flowchart_over_a_graph_is_asked_and_its_input_is_left_as_a_clue():
    sketch = Sketch((700, 500)).write("Ore", 10, 65).write("(a)", 340, 120).write("(b)", 340, 490)
    for n, step in enumerate(["Crush ore", "Smelt", "Cast"]):
        sketch.pen.rectangle((120 + 190 * n, 30, 240 + 190 * n, 90), None, "black", 2)
        sketch.pen.line((50 + 190 * n, 60, 120 + 190 * n, 60), "black", 2)
        sketch.write(step, 145 + 190 * n, 65)
    sketch.pen.line((100, 200, 100, 420, 600, 420, 100, 420, 580, 220), "black", 2)
    for n in range(4):
        sketch.write(str(n), 100 + 150 * n, 445).write(f"{n}0", 70, 420 - 70 * n)
    for y, text in [(250, "Yield"), (300, "Waste"), (465, "Hours")]:
        sketch.write(text, 610, y)
    sketch.write("x = 2y", 300, 380).write("r² = 0.9 (fit)", 400, 400)
    assert sketch.asked() == [["Crush ore", "Smelt", "Cast"]]
    assert sketch.points()[0].image.size == (700, 500)


def test_only_the_telling_word_of_a_clue_is_covered_and_never_when_its_own_name_is_asked():
    sketch = Sketch((640, 400)).organ().write("Valve", 400, 120, to=(300, 160))
    sketch.write("(keeps blood from the atrium shut in)", 400, 139, 14)
    for n, name in enumerate(["Atrium", "Apex", "Septum"]):
        sketch.write(name, 40, 120 + 70 * n, to=(220, 200))
    others, valve = sketch.points()
    assert sketch.asked() == [["Atrium", "Apex", "Septum"], ["Valve"]]
    [grey] = (cover.box.scaled(640, 400) for cover in others.covers if not cover.is_asked)
    word = sketch.lines[1].words[4]
    assert 0 < 400 + word.left - grey.left < 5 and 0 < grey.right - 400 - word.right < 5
    assert len(valve.covers) == 1
    [kept] = covered_pictures(Figure(1), sketch.image, sketch.lines, ["Valves"])  # a title has the lone name
    assert kept.covers == others.covers


@pytest.mark.parametrize(("ink", "paper"), [("black", 255), ("white", 119)])
def test_labels_on_a_clear_ground_are_put_on_paper_that_shows_them(ink, paper):
    picture = Image.new("RGBA", (200, 60))
    ImageDraw.Draw(picture).text((10, 10), "Cornea", ink, font_size=30)
    assert flattened(picture).getpixel((0, 0)) == (paper,) * 3
