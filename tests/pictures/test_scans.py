"""Scans and photos, with a stand-in for the engine. `test_ocr_engine.py` tries the real one."""

import math
import re
from pathlib import Path

import docx
import pypdfium2
import pytest
from PIL import Image

from course_files import coverage_lines, deck, gaps, notes, pdf
from support import read
from weakspot.app import extras
from weakspot.app.lookup import look_up_topic
from weakspot.app.point_jobs import hand_in_points, point_jobs
from weakspot.app.subjects import load_subject
from weakspot.engine.order import Pick
from weakspot.home.errors import Refusal
from weakspot.material.ocr import reader
from weakspot.material.ocr.model import OcrLine, OcrWord
from weakspot.points.building.excerpts import passages_shown
from weakspot.points.building.parts import Scope
from weakspot.points.courses import course_of
from weakspot.points.ingest.run import ingest
from weakspot.points.provenance import source_problems
from weakspot.session.questions import own_question
from weakspot.trackers.markup import pictures
from weakspot.trackers.notes import notes_of

# Each line is (x, y, text), and perhaps its size. A word may be *bold*, or end in ~ and a letter for its doubt.
HANDOUT = [
    (60, 60, "*Rocks*", 24),
    (60, 110, "*Igneous* *rock*", 15),
    (60, 135, "*Basalt:* a dark rock that forms when lava cools quickly at the"),
    (60, 149, "surface of the earth"),
    (60, 175, "*Granite:* a pale rock that cools slowly under the ground"),
    (60, 200, "*Pumice:* a light rock with about 104~f holes in each piece"),
    (60, 700, "*Gabbro:* a coarse rock that lies under the floor of the sea"),
]
KEYS = [
    "a dark rock that forms when lava cools quickly at the surface of the earth",
    "a pale rock that cools slowly under the ground",
    "a coarse rock that lies under the floor of the sea",
]
DOUBTS = {"f": "formulas", "h": "handwriting", "": ""}
INSTALL = "Next: run `weakspot install ocr` to have the text in pictures read"


class Engine:
    """Finds the lines that it is told to, on any image, turned about the image's middle."""

    def __init__(self, monkeypatch):
        self.lines, self.degrees, self.images, self.is_installed = HANDOUT, 0, [], True
        monkeypatch.setattr(reader, "find_spec", lambda _: self.is_installed)
        monkeypatch.setattr(reader, "recognise", self.recognise)

    def recognise(self, image):
        self.images.append(image.size)
        return [self.line(image, *line) for line in self.lines]

    def line(self, image, x, y, text, size=12):
        scale, words = max(image.size) / 842, []
        for found in re.finditer(r"\S+", text):
            word, _, doubt = found[0].partition("~")
            left, right = (edge * size / 2 * scale for edge in found.span())
            stroke = size * (0.16 if "*" in word else 0.1)
            words.append(OcrWord(word.strip("*"), left, right, 1, DOUBTS[doubt], stroke))
        end, turn = x + len(text) * size / 2, complex(math.cos(a := math.radians(self.degrees)), math.sin(a))
        corners = [(x, y - size), (end, y - size), (end, y + 3), (x, y + 3)]
        spots = [complex(a - 297.5, b - 421) * scale * turn + complex(*image.size) / 2 for a, b in corners]
        return OcrLine(words, [(one.real, one.imag) for one in spots], size * scale, size * scale)


@pytest.fixture
def engine(monkeypatch):
    monkeypatch.setattr("weakspot.material.ocr.files._PAGE_PIXELS", 400)
    return Engine(monkeypatch)


def scan(name="c/rocks.pdf", size=(595, 842), **options):
    Path(name).parent.mkdir(exist_ok=True)
    Image.new("L", size, 230).save(name, **options)
    return name


def answers():
    return [row.answer for row in read("s").points.values()]


def passages():
    return [one.shown for file in course_of(*load_subject("s")).readable for one in file.reading.passages]


@pytest.mark.parametrize("degrees", [0, 3, -4, 90, 180, 272])
@pytest.mark.parametrize("name", ["c/rocks.pdf", "c/IMG_7.JPG"])
def test_a_scan_or_a_photo_gives_its_points_however_it_lies(engine, name, degrees):
    engine.degrees = degrees
    scan(name, (842, 595) if degrees in (90, 272) else (595, 842))
    ingest("s", ["c"])
    rows = list(read("s").points.values())
    assert [(row.answer, row.source, row.status) for row in rows] == [
        (key, f"{name[2:]}#page=1", ("ocr",)) for key in KEYS
    ]
    assert gaps() == [f"Left unread in: {name[2:]} (formulas: page 1)"]
    with Image.open(read("s").path.parent / pictures(notes_of(rows[0]))[0]) as cutting:
        assert cutting.width > 3 * cutting.height  # a few lines, the right way up


def test_a_photo_is_turned_as_its_exif_says(engine):
    exif = Image.Exif()
    exif[0x0112] = 6
    ingest("s", [scan("c/a.jpg", (400, 300), exif=exif)])
    assert (engine.images, answers()) == ([(300, 400)], KEYS)


def test_what_ocr_read_is_marked_with_its_key_in_lookup_and_in_jobs(engine):
    ingest("s", [scan()])
    subject, tracker = load_subject("s")
    extra = own_question(tracker, Pick("P1", "new", 1)).extra
    assert re.fullmatch(r"Read by OCR, .* !\[The original\]\(s-pictures/scan-\w+\.jpg\)", extra)
    assert [one.standing for one in look_up_topic("s", "granite").quotes] == ["scanned"]
    shown = passages_shown({"S1": course_of(subject, tracker).sections[0]}, {})["S1"]
    assert shown.startswith("(read by OCR") and "about \ufffd holes" in shown and "104" not in shown
    assert list(source_problems(subject, tracker)) == []


def test_a_page_is_read_once_and_only_by_an_ingest(engine, home, monkeypatch):
    ingest("s", [scan()], dry_run=True)
    assert not home.exists()
    engine.images.clear()
    ingest("s", ["c"])
    before = read("s").data
    monkeypatch.setattr("weakspot.material.ocr.files.page_region", None)
    monkeypatch.setattr("weakspot.points.scanned.image_of", None)
    ingest("s", [])
    Path("c/rocks.pdf").touch()
    assert "Granite: a pale rock that cools slowly under the ground" in passages()
    assert read("s").data == before
    scan(size=(600, 842))
    assert (passages(), len(engine.images)) == ([], 1)


def test_coverage_gives_the_command_and_the_next_ingest_reads_what_was_left_out(engine):
    engine.is_installed = False
    with pytest.raises(Refusal, match=r"rocks\.pdf: pictures only; run `weakspot install ocr`"):
        ingest("s", [scan(), scan("c/board.png", (600, 850))])
    notes("c/tides.md", "**Ebb**: the falling of the tide")
    ingest("s", ["c"])
    assert coverage_lines()[-2:] == [
        f"Could not be read: rocks.pdf (pictures only). {INSTALL}, and ingest again.",
        f"Not read: 1 picture (board.png). {INSTALL}, or ingest what matters as text, captions or PDF.",
    ]
    engine.is_installed = True
    ingest("s", ["c"])
    assert set(answers()) == {"the falling of the tide", *KEYS}
    assert "install" not in read("s").data.decode()


def test_a_device_without_ocr_leaves_a_scans_rows_alone(engine, home):
    both = pypdfium2.PdfDocument(pdf("typed.pdf", [(60, 300, "Ebb: the falling of the tide")]))
    both.import_pages(pypdfium2.PdfDocument(scan("page.pdf")))
    both.save("both.pdf")
    ingest("s", ["both.pdf"])
    before = [row.line.text for row in read("s").points.values()]
    assert [row.answer for row in read("s").points.values() if "ocr" in row.status] == KEYS
    for kept in [*home.glob(".weakspot/s/ocr/*"), *home.glob(".weakspot/s/material/*.json")]:
        kept.unlink()
    engine.is_installed = False
    ingest("s", [], rebuild=True)
    assert [row.line.text for row in read("s").points.values()] == before
    assert list(source_problems(*load_subject("s"))) == []


def test_handwriting_is_named_and_so_are_its_neater_words(engine):
    by_hand = [(60, 400, "Slate:~h a~h flat~h rock~h"), (60, 450, "Chalk:~h a~h soft~h rock~h")]
    engine.lines = [*HANDOUT[:5], *by_hand, (60, 500, "Flint: a hard rock", 20)]
    ingest("s", [scan()])
    assert (answers(), gaps()) == (
        KEYS[:2],
        ["Left unread in: rocks.pdf (handwriting or unclear print: page 1)"],
    )
    assert "Flint" not in " ".join(passages())
    engine.lines = by_hand
    with pytest.raises(Refusal, match="it is handwriting or unclear print, which is not read"):
        ingest("t", [scan()])


def test_columns_are_read_in_turn_and_a_table_by_its_cells(engine):
    left = ["Rivers carry sand and mud down", "to the sea where they settle", "in layers that grow thicker", "and turn at last into rock."]  # fmt: skip
    right = ["Heat and pressure then change", "those layers far below ground", "so that new crystals can grow", "and the rock becomes harder."]  # fmt: skip
    table = [("Rock", "Origin"), ("Marble", "Limestone that was"), ("Slate", "Mud"), ("Quartzite", "Sand")]
    engine.lines = [
        *((x, 100 + 14 * n, text) for x, own in ((60, left), (300, right)) for n, text in enumerate(own)),
        (60, 200, "Each of these three rocks was once another, and is found in old hills."),
        *((x, y, text) for y, row in zip((250, 275, 314, 339), table, strict=True) for x, text in zip((60, 126), row, strict=True)),
        (126, 289, "baked"),
    ]  # fmt: skip
    ingest("s", [scan()])
    assert passages()[:2] == [" ".join(left), " ".join(right)]
    assert passages()[4] == "Rock: Marble | Origin: Limestone that was baked"


def test_text_in_a_figure_can_be_looked_up_and_makes_no_point(engine):
    engine.lines = [(60, 100, "Pumice: a light rock that floats on water for months"), (60, 300, "Crater")]
    picture = scan("figure.png")
    deck("a.pptx", ["Volcanoes", "Lava: molten rock that has reached the surface"], finish=lambda slides: slides[0].shapes.add_picture(picture, 0, 4000000, 2000000))  # fmt: skip
    ingest("s", ["a.pptx"])
    assert "floats" not in read("s").data.decode() and "ocr" not in read("s").points["P1"].status
    (quote,) = look_up_topic("s", "pumice").quotes
    assert (quote.source, quote.standing) == ("a.pptx#slide=1", "scanned")
    shown = passages_shown({"S1": course_of(*load_subject("s")).sections[0]}, {})["S1"]
    assert "(in a figure, read by OCR) Pumice: a light rock that floats on water for months" in shown


def test_a_file_past_the_limit_is_refused_before_any_page_is_read(engine, monkeypatch):
    monkeypatch.setattr("weakspot.material.ocr.files.MOST_FIGURES", 1)
    scan(save_all=True, append_images=[Image.new("L", (595, 842))])
    with pytest.raises(Refusal, match="it has over 1 pages or figures for OCR"):
        ingest("s", ["c"])
    assert engine.images == []


@pytest.mark.parametrize(("name", "cause"), [("a.jpg", "is damaged"), ("a.heic", "save it as JPEG")])
def test_a_photo_that_cannot_be_opened_is_named(engine, name, cause):
    with pytest.raises(Refusal, match=cause):
        ingest("s", [notes(name, "no picture")])


def test_install_asks_pip_for_the_extras_libraries_alone(monkeypatch):
    calls = []
    monkeypatch.setattr(
        extras, "requires", lambda _: ["click<9", 'rapidocr<4; extra == "ocr"', 'x; extra == "test"']
    )
    monkeypatch.setattr(extras.subprocess, "call", lambda command, **_: calls.append(command) or 1)
    with pytest.raises(Refusal, match="ocr could not be installed"):
        extras.install_extra("ocr")
    assert calls[0][1:] == ["-m", "pip", "install", "--disable-pip-version-check", "rapidocr<4"]


def test_a_models_point_from_a_scan_is_marked_and_one_from_a_hole_is_refused(engine):
    ingest("s", [scan()])
    (job,) = point_jobs("s", Scope()).batch(50_000).tasks
    points = [
        {"passage": "S1", "question": "Where does granite cool, and how fast?", "answer": "slowly under the ground"},
        {"passage": "S1", "question": "How many holes does pumice have?", "answer": "about 104 holes in each piece"},
    ]  # fmt: skip
    reply = {"points": [one | {"weight": "core"} for one in points]}
    checked = hand_in_points("s", {job: reply}, Scope()).results[job]
    row = read("s").points[checked.kept[0].id]
    assert (row.status, len(pictures(notes_of(row))), len(checked.refused)) == (("proposed", "ocr"), 1, 1)


def test_a_word_file_of_pasted_scans_is_read_as_pages(engine):
    document = docx.Document()
    document.add_picture(scan("page.png"))
    document.save("a.docx")
    ingest("s", ["a.docx"])
    assert [(row.answer, row.source, row.status) for row in read("s").points.values()] == [
        (key, "a.docx#L1", ("ocr",)) for key in KEYS
    ]


def test_a_pale_heading_is_a_heading_and_a_strip_runs_to_its_sentences_end(engine):
    engine.lines = [
        HANDOUT[0],
        (60, 110, "*Igneous* *rock*"),
        *HANDOUT[2:5],
        (60, 230, "Sediment", 13.9),
        (60, 260, "*Shale:* a soft rock that is pressed over the ages from fine"),
        (60, 274, "sediment."),
    ]
    line = engine.line

    def paler(image, x, y, text, size=12):
        found = line(image, x, y, text, size)
        return found._replace(words=[found.words[0]._replace(stroke=1.5)]) if text == "Sediment" else found

    engine.line = paler
    ingest("s", [scan()])
    shale = next(row for row in read("s").points.values() if "Shale" in row.cue)
    assert shale.topic == "Sediment"
    with Image.open(load_subject("s").subject.file.parent / pictures(notes_of(shale))[0]) as strip:
        assert 0.05 < strip.height / strip.width < 0.13  # two lines, and not the heading too
