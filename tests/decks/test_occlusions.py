import re
from datetime import date, timedelta
from pathlib import Path

import pytest
from PIL import Image

from support import read
from weakspot.app.covers import mend_covers, point_covers
from weakspot.app.exports import export
from weakspot.home.errors import Refusal
from weakspot.trackers.markup import pictures, without_pictures
from weakspot.trackers.notes import notes_of

SHAPES = [
    "c1::image-occlusion:rect:left=.05:top=.1:width=.2:height=.2",
    "c2::image-occlusion:ellipse:left=.4:top=.1:rx=.15:ry=.15",
    "c3::image-occlusion:polygon:left=.05:top=.5:points=.5,.1 .8,.5 .5,.5",  # moved since it was drawn
    "c4::image-occlusion:rect:left=.8:top=.1:width=.15:height=.2",
    "c4::image-occlusion:rect:left=.7:top=.5:width=.2:height=.2:angle=2500",  # a quarter turn
]
# In the rectangle, the ellipse, the polygon and the group's two; then beside ellipse, polygon and turned one.
SPOTS = [(30, 26), (180, 50), (30, 165), (326, 26), (250, 170), (164, 24), (125, 115), (330, 120)]


def add_note(anki, shapes, header="", extra="", picture="an eye.png"):
    Image.new("RGB", (400, 200), "blue").save("an eye.png")
    anki.col.media.add_file("an eye.png")
    anki.col.add_image_occlusion_notetype()
    masks = "".join(f"{{{{{shape}}}}}<br>" for shape in shapes)
    return anki.add(masks, f'<img src="{picture}">', header, extra, kind="Image Occlusion")


def colours(home, cell, spots=SPOTS):
    """Y for an asked cover, G for a grey one, W for white, and a dot where the picture shows."""
    with Image.open(home / pictures(cell)[-1]) as image:
        seen = [image.getpixel(spot) for spot in spots]
    return "".join("." if r < 99 else "Y" if b < 130 else "W" if r > 235 else "G" for r, _, b in seen)


@pytest.mark.parametrize(
    ("mode", "legacy", "wanted"),
    [
        ("", False, ["Y.......", ".Y......", "..Y.....", "...YY..."]),
        (":oi=1", True, ["YGGGG...", "GYGGG...", "GGYGG...", "GGGYY..."]),
    ],
)
def test_each_card_hides_what_it_hides_in_anki(anki, bring, home, mode, legacy, wanted):
    add_note(anki, [shape + mode for shape in SHAPES], "The <b>eye</b>", "From the side")
    assert bring(anki.export(legacy=legacy)).losses == []
    rows = list(read("s").points.values())
    assert [colours(home, row.cue) for row in rows] == wanted
    assert {(without_pictures(row.cue), colours(home, row.answer), notes_of(row)) for row in rows} == {
        ("The **eye**\nName 1.\n[picture]", "........", "From the side")
    }


def test_a_card_keeps_its_schedule_and_its_text_and_can_be_mended_and_exported(anki, new_anki, bring, home):
    text = r"c0::image-occlusion:text:left=.4:top=.6:text=a\:b:scale=1.:fs=.2"
    first, second = add_note(anki, [*SHAPES[:2], text], "Which part?").card_ids()
    anki.col.sched.set_due_date([first], "9")
    anki.col.sched.suspend_cards([second])
    bring(anki.export())
    one, two = read("s").points.values()
    assert one.schedule.due - timedelta(9) in (date.today(), date.today() - timedelta(1))
    assert ("retired" in two.status, colours(home, two.answer, [(158, 150)])) == (True, "W")

    _, [cover], _, version = point_covers("s", "P1")
    mended = mend_covers("s", "P1", version, [cover._replace(label="Lens")])
    assert (mended.schedule, mended.cue.split("\n")[0]) == (one.schedule, "Which part?")
    again = bring("deck.apkg")
    assert (again.added, again.known, again.losses) == (0, 2, [])

    assert export("s", "out.apkg").left_out == []
    (other := new_anki()).take("out.apkg")
    card, media = other.notes()[0].cards()[0], Path(other.col.media.dir())
    front, back = (re.findall(r'<img src="(.*?)"', side) for side in (card.question(), card.answer()))
    assert [colours(media, f"![]({name})", SPOTS[:1]) for name in (*front, *back)] == ["Y", "Y", "."]
    assert ("Lens" in card.question(), "Lens" in card.answer()) == (False, True)


@pytest.mark.parametrize(
    ("shape", "picture", "cause"),
    [
        (SHAPES[0], "gone.png", "a card that needs a picture that is not with the deck"),
        (SHAPES[0].replace("rect", "star"), "an eye.png", "whose masks can't be read"),
        (SHAPES[0].replace(".05", "nan"), "an eye.png", "whose masks can't be read"),
        (SHAPES[0].replace(".05", "40"), "an eye.png", "whose mask is off its picture"),
    ],
)
def test_a_card_that_would_not_hide_its_answer_is_left_out_and_named(anki, bring, shape, picture, cause):
    add_note(anki, [shape], picture=picture)
    with pytest.raises(Refusal, match=cause):
        bring(anki.export())


@pytest.mark.parametrize(
    ("limit", "cause"),
    [
        ("decks.anki.read.MOST_OCCLUSIONS", "holds 2 image occlusion cards, and the limit is 0"),
        ("points.importing.occlusions.LARGEST_UNPACKED_MIB", "covered pictures come to over 0 MiB"),
    ],
)
def test_a_package_past_a_limit_is_refused_whole(anki, bring, home, monkeypatch, limit, cause):
    monkeypatch.setattr(f"weakspot.{limit}", 0)
    add_note(anki, SHAPES[:2])
    with pytest.raises(Refusal, match=cause):
        bring(anki.export())
    assert not (home / "s-pictures").exists()
