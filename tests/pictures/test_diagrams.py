import re
from functools import partial
from io import BytesIO

import docx
import pytest
from PIL import Image

from diagram_files import (
    PARTS,
    callouts_slide,
    deck,
    flower_page,
    flower_picture,
    flower_slide,
    pdf,
    steps_slide,
)
from weakspot.home.places import find_subject
from weakspot.material.figures.drawing import opened_picture
from weakspot.material.limits import CannotRead
from weakspot.material.ocr import reader
from weakspot.material.ocr.model import OcrLine, OcrWord
from weakspot.points.diagrams import making
from weakspot.points.diagrams.covers import covers_of
from weakspot.points.diagrams.rows import numbered_labels
from weakspot.points.ingest.run import ingest
from weakspot.points.provenance import source_problems
from weakspot.session import answer, hint, mark, start
from weakspot.skill.guidance import guided
from weakspot.trackers.markup import pictures
from weakspot.trackers.read import read_tracker

PROSE = "Flowers are the parts of a plant that make its seeds, once pollen has reached them."


@pytest.fixture(autouse=True)
def without_ocr(monkeypatch):
    monkeypatch.setattr(reader, "find_spec", lambda _: None)


@pytest.fixture
def course(tmp_path):
    (tmp_path / "course").mkdir()
    return tmp_path / "course"


def diagram_rows(*paths, **options):
    if paths:
        ingest("bio", paths, **options)
    return [row for row in read_tracker(find_subject("bio")).points.values() if pictures(row.cue)]


def labels(row):
    return list(numbered_labels(row.answer).values())


def stored():
    return {f"bio-pictures/{file.name}" for file in find_subject("bio").pictures.glob("*")}


def test_a_pdfs_diagram_asks_its_labels_and_not_its_title_credit_or_page_number(course):
    pdf(course / "a.pdf", partial(flower_page, names=["Petal", "Pollen\ntube", "Anther", "Ovary"]))
    [row] = diagram_rows(course)
    assert re.fullmatch(
        r"(.*: n|N)ame 1 to 4\.\n!\[Covered picture\]\(bio-pictures/figure-\w{16}\.jpg\)", row.cue
    )
    assert labels(row) == ["Petal", "Pollen tube", "Anther", "Ovary"]
    assert (row.source, row.is_recall) == ("a.pdf#page=1", True)
    subject = find_subject("bio")
    assert not list(source_problems(subject, read_tracker(subject)))
    assert_covers_hold_their_labels(row)


def assert_covers_hold_their_labels(row):
    shown, covers, _ = covers_of(find_subject("bio"), row)
    for cover in covers:
        box = cover.box.scaled(*shown.size)
        assert shown.crop(box).convert("L").getextrema()[0] < 60
        assert shown.crop((box.left, box.top, box.right, box.top + 2)).convert("L").getextrema()[0] > 200


@pytest.mark.parametrize("turn", [0, 90, 180])
def test_a_diagram_on_a_turned_or_cropped_page_is_covered_under_its_own_heading(course, turn):
    def page(canvas):
        canvas.setPageSize((900, 700) if turn == 90 else (700, 900))
        canvas.setPageRotation(turn)
        canvas.setCropBox((20, 30, 690, 880))
        canvas.translate(0, 300)
        for y, heading in [(540, "Roots"), (440, "Flowers"), (0, "Seeds")]:
            canvas.setFont("Helvetica-Bold", 24)
            canvas.drawString(40, y, heading)
            canvas.setFont("Helvetica", 13)
            canvas.drawString(40, y - 30, f"{heading} come first. {PROSE}")
        flower_page(canvas, title="")

    [row] = diagram_rows(pdf(course / "a.pdf", page))
    assert (row.cue.partition(":")[0], labels(row)) == ("Flowers", PARTS)
    assert_covers_hold_their_labels(row)


def test_a_crowded_diagram_makes_several_points_that_share_one_key(course):
    names = [*PARTS, "Stigma", "Style", "Filament", "Ovule"]
    rows = diagram_rows(pdf(course / "a.pdf", partial(flower_page, names=names)))
    assert [labels(row) for row in rows] == [names[::2], names[1::2]]
    assert len(stored()) == 3


def test_neither_a_title_nor_another_text_gives_a_label_away(course):
    page = partial(flower_page, title="Petals and the rest", remark="(see the ovary, too)")
    pdf(course / "a.pdf", lambda canvas: canvas.drawString(40, 300, PROSE), page)
    [row] = diagram_rows(course)
    assert row.cue.startswith("Name 1 to 4.")
    assert [one.is_asked for one in covers_of(find_subject("bio"), row).covers] == [True] * 4 + [False]
    reply = start("bio", topic="Petals and the rest")
    assert (reply.question.point, "etal" in reply.question.label) == (row.id, False)


def table(page):
    page.grid([100, 220, 340, 460], [200, 230, 260, 290])
    for n, word in enumerate(["Oak", "Tall", "Acorn", "Ash", "Slim", "Samara", "Yew", "Broad", "Berry"]):
        page.drawString(105 + n % 3 * 120, 270 - n // 3 * 30, word)


def chart(page):
    page.lines([(100, 100, 500, 100), (100, 100, 100, 400), (100, 100, 480, 380), (100, 150, 480, 250)])
    for n in range(4):
        page.drawString(100 + 120 * n, 85, str(10 * n))
        page.drawString(80, 100 + 90 * n, str(n))
    for x, y, text in [(280, 65, "Rainfall"), (250, 405, "Growth"), (400, 270, "Oak"), (400, 252, "Ash")]:
        page.drawString(x, y, text)


def test_tables_charts_lists_and_decoration_make_no_point(course):
    pdf(course / "a.pdf", table, chart)
    agenda = partial(steps_slide, names=["Welcome", "Recap", "Homework"], has_arrows=False)
    deck(course / "b.pptx", ("Today", agenda), ("Gardens", partial(flower_slide, has_lines=False)))
    assert (diagram_rows(course), find_subject("bio").pictures.exists()) == ([], False)


def test_a_slides_labels_and_steps_are_asked_once_though_built_up(course):
    steps = ["Sowing", "Sprouting", "Flowering"]
    slides = [
        ("Flower", partial(flower_slide, names=PARTS[:3])),
        ("Flower", flower_slide),
        ("Growth", partial(steps_slide, names=steps)),
    ]
    rows = diagram_rows(deck(course / "a.pptx", *slides))
    assert [(row.source, labels(row)) for row in rows] == [
        ("a.pptx#slide=2", PARTS),
        ("a.pptx#slide=3", steps),
    ]
    assert rows[1].cue.startswith("Growth: name 1 to 3.")


def test_a_picture_with_sixteen_bits_of_grey_keeps_its_greys():
    Image.new("I;16", (4, 4), 100 * 257).save(data := BytesIO(), "PNG")
    assert opened_picture(data).getpixel((0, 0)) == (100, 100, 100)


def test_callouts_are_labels(course):
    [row] = diagram_rows(deck(course / "a.pptx", ("The earth", callouts_slide)))
    assert labels(row) == ["Crust", "Mantle", "Core"]


def with_ocr(monkeypatch, boxes, doubtful=""):
    lines = [
        OcrLine(
            [OcrWord(text, 0, r - x, *((0.5, "unclear words") if text == doubtful else ()))],
            [(x, y), (r, y), (r, b), (x, b)],
            12,
            15,
        )
        for text, (x, y, r, b) in boxes
    ]
    monkeypatch.setattr(reader, "find_spec", lambda _: True)
    monkeypatch.setattr(reader, "recognise", lambda _: lines)


@pytest.mark.parametrize(
    "shown",
    ["![A flower](pics/my%20flower.png)", "![[my flower.png|300]]", '<img src="pics/my flower.png">', "docx"],
)
def test_labels_in_pixels_are_read_by_ocr_and_a_doubtful_one_is_not_asked(course, monkeypatch, shown):
    image, boxes = flower_picture(PARTS)
    (course / "pics").mkdir()
    image.save(course / "pics" / "my flower.png")
    if shown == "docx":
        document = docx.Document()
        document.add_paragraph(PROSE)
        document.add_paragraph()
        document.add_picture(str(course / "pics" / "my flower.png"))
        document.save(file := course / "a.docx")
    else:
        (file := course / "a.md").write_text(f"{PROSE}\n\n{shown}\n\n```\n![](pics/my%20flower.png)\n```\n")
    assert diagram_rows(file) == []
    with_ocr(monkeypatch, boxes, doubtful="Sepal")
    [row] = diagram_rows(file)
    assert (labels(row), row.source) == (["Petal", "Anther", "Ovary"], f"{file.name}#L3")
    monkeypatch.setattr(reader, "find_spec", lambda _: None)
    assert diagram_rows(file, rebuild=True)[0].status == row.status


def test_ingesting_again_draws_nothing_unless_a_picture_has_gone(course, monkeypatch):
    pdf(course / "a.pdf", flower_page)
    ingest("bio", [course], dry_run=True)
    assert not stored()
    [row] = diagram_rows(course)
    before, drawn, draw = find_subject("bio").file.read_bytes(), [], making.image_of
    monkeypatch.setattr(making, "image_of", lambda *given: drawn.append(given) or draw(*given))
    assert (ingest("bio", [course]).changes, drawn) == ([], [])
    (find_subject("bio").file.parent / pictures(row.cue)[0]).unlink()
    ingest("bio", [])
    assert (find_subject("bio").file.read_bytes(), stored()) == (before, {*pictures(row.cue + row.answer)})


def test_a_changed_diagram_keeps_its_row_and_its_old_pictures_go(course):
    [old] = diagram_rows(pdf(course / "a.pdf", flower_page))
    names = ["Stamen", *PARTS[:3]]
    [new] = diagram_rows(pdf(course / "a.pdf", table, partial(flower_page, names=names)))
    assert (new.id, labels(new), new.source) == (old.id, names, "a.pdf#page=2")
    assert stored() == {*pictures(new.cue + new.answer)}
    [gone] = diagram_rows(pdf(course / "a.pdf", table))
    assert "source gone" in gone.status


def test_an_edited_row_keeps_the_covers_that_go_with_its_labels(course):
    [old] = diagram_rows(pdf(course / "a.pdf", flower_page))
    file = find_subject("bio").file
    file.write_text(file.read_text("utf-8").replace("ame 1 to 4.", "ame these."), "utf-8")
    [new] = diagram_rows(pdf(course / "a.pdf", partial(flower_page, names=PARTS[::-1])))
    assert (new.answer, pictures(new.cue)) == (old.answer, pictures(old.cue))
    assert stored() == {*pictures(old.cue + old.answer)}


def test_pictures_past_the_limits_are_named_and_those_outside_the_course_are_not_opened(course, monkeypatch):
    Image.new("1", (8001, 8000)).save(course / "huge.png")
    image, boxes = flower_picture(PARTS)
    image.save(course.parent / "outside.png")
    (course / "cut.png").write_bytes(b"\x89PNG")
    with_ocr(monkeypatch, boxes)
    monkeypatch.setattr("weakspot.material.figures.limits.MOST_FIGURES", 2)
    (course / "a.md").write_text(
        f"{PROSE}\n\n![](huge.png)\n\n![](../outside.png)\n\n" + "![](cut.png)\n\n" * 2
    )
    assert diagram_rows(course) == []
    coverage = find_subject("bio").file.read_text("utf-8")
    assert "pictures of over 30 MiB or 64 million pixels" in coverage
    assert "figures after the first 500" in coverage
    assert "pictures that are damaged or can't be drawn: line 7" in coverage


def test_a_chat_is_given_links_that_open_and_the_key_only_after_the_answer(course):
    [row] = diagram_rows(pdf(course / "a.pdf", flower_page))
    subject = find_subject("bio")
    covered, shown = ((subject.file.parent / link).as_uri() for link in pictures(row.cue + row.answer))
    asked = guided(subject, start("bio")).say
    assert (f"[Covered picture]({covered})" in asked, shown in asked) == (True, False)
    assert "Anther" not in hint("bio").say
    assert f"[Uncovered picture]({shown})" in guided(subject, answer("bio", "petal, sepal, anther")).say
    assert mark("bio", findings=["met", "met", "met", "missing"]).result == "weak"
    assert "picture" not in read_tracker(subject).note(row.id)


def test_a_heading_that_tells_the_labels_apart_is_left_out_of_the_question(course):
    names = ["Upper petal", "Lower petal", "Inner sepal", "Outer sepal"]
    [row] = diagram_rows(
        pdf(course / "a.pdf", partial(flower_page, names=names, title="Upper and lower parts"))
    )
    assert (row.cue.startswith("Name 1 to 4."), sorted(labels(row))) == (True, sorted(names))


def test_a_tiff_of_several_pages_is_refused_and_not_cut_to_its_first():
    data, page = BytesIO(), Image.new("RGB", (20, 20))
    page.save(data, "TIFF", save_all=True, append_images=[page])
    with pytest.raises(CannotRead, match="several pages"):
        opened_picture(data)


def test_labels_that_were_typed_at_their_numbers_are_ticked_ahead_and_can_be_unticked(course):
    diagram_rows(pdf(course / "a.pdf", flower_page))
    start("bio")
    reply = answer("bio", "petal, anther, sepal, ovary")
    assert (reply.key.first_ticks, reply.key.suggested) == (["met", "missing", "missing", "met"], None)
    assert "Your words match at 1, 4." in reply.say
    assert mark("bio", findings=["missing"] * 4).result == "missed"


def test_the_points_of_one_diagram_are_worded_apart(course):
    rows = diagram_rows(pdf(course / "a.pdf", partial(flower_page, names=[*PARTS, "Stem", "Style", "Bract"])))
    assert [row.cue.partition(":")[0] for row in rows] == [
        "Parts of a flower, part 1 of 2",
        "Parts of a flower, part 2 of 2",
    ]


def graph_page(page, curves, notes=()):
    page.setFont("Helvetica", 13)
    page.drawString(40, 440, PROSE)
    page.lines([(170, 90, 170, 390), (170, 90, 520, 90)])
    page.drawString(460, 72, "Depth")
    for n, name in enumerate(curves):
        page.line(200, 120 + 100 * n, 440, 350 - 90 * n)
        page.drawString(445, 347 - 90 * n, name)
    for n, note in enumerate(notes):
        page.line(290, 125 + 240 * n, 310, 200 + 60 * n)
        page.drawString(270, 110 + 260 * n, note)
    page.rotate(90)
    page.drawString(200, -140, "Amount in water")


def test_a_graph_keeps_the_titles_of_its_axes_in_sight_and_asks_its_curves(course):
    [row] = diagram_rows(pdf(course / "a.pdf", partial(graph_page, curves=["Salt", "Oxygen", "Light"])))
    assert labels(row) == ["Salt", "Oxygen", "Light"]
    image = covers_of(find_subject("bio"), row).image.convert("L")
    axis = next(x for x in range(image.width) if image.getpixel((x, image.height // 10)) < 128)
    assert image.crop((0, 0, axis - 9, image.height)).getextrema()[0] < 60
    assert image.crop((0, 0, 3, image.height)).getextrema()[0] > 200


def test_a_graph_whose_curves_have_symbols_does_not_ask_the_remarks_on_it(course):
    page = partial(graph_page, curves=["S1", "S2", "L"], notes=["first crossing", "later crossing"])
    assert diagram_rows(pdf(course / "a.pdf", page)) == []
