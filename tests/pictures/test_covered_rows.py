import pytest
from PIL import Image, ImageDraw

from weakspot.engine.recall import lines_to_tick
from weakspot.home.errors import Refusal
from weakspot.home.places import find_subject
from weakspot.material.figures.model import Region
from weakspot.points.diagrams.covers import Cover, covered_row, covers_of
from weakspot.points.rows import new_table
from weakspot.trackers.markup import pictures, to_cell
from weakspot.trackers.read import parse_tracker
from weakspot.trackers.sources import Source

COVERS = [
    Cover(Region(0.1, 0.1, 0.4, 0.2), "Lens"),
    Cover(Region(0.5, 0.1, 0.9, 0.2), "a*b*c | d"),
    Cover(Region(0.1, 0.5, 0.4, 0.6), "Lens"),
    Cover(Region(0.5, 0.5, 0.9, 0.6), is_asked=False),
    Cover(Region(0.5, 0.8, 0.9, 0.9)),
]


def picture():
    image = Image.new("RGB", (600, 400), "white")
    ImageDraw.Draw(image).rectangle((70, 45, 110, 75), "red")
    return image


def as_point(subject, cells):
    table = new_table([{"ID": "P1"} | {name: to_cell(cell) for name, cell in cells.items()}])
    return parse_tracker("\n".join(table).encode(), subject.path).points["P1"]


def test_covers_become_a_row_to_tick_and_come_back_from_it(tmp_path):
    subject = find_subject(tmp_path / "my eye.md")
    cells = covered_row(subject, picture(), COVERS, Source("eye.pdf", "page", 2), "The eye")
    point = as_point(subject, cells)
    [asked], [shown] = pictures(point.cue), pictures(point.answer)
    assert point.cue == f"The eye: name 1 to 3.\n![Covered picture]({asked})"
    assert (point.source, len(lines_to_tick(point))) == ("eye.pdf#page=2", 3)
    assert shown.startswith("my-eye-pictures/figure-")
    with Image.open(tmp_path / asked) as covered:
        assert covered.getpixel((90, 60))[1] > 200
    assert b"Lens" not in (tmp_path / asked).read_bytes()

    again = covers_of(subject, point)
    assert (again.covers, again.title) == (COVERS, "The eye")
    moved = covered_row(subject, again.image, COVERS[:2], None, "The lens")
    assert (pictures(moved["Answer"]), moved["Point"].split("\n")[0]) == ([shown], "Name 1 and 2.")


@pytest.mark.parametrize("covers", [[], [Cover(Region(2, 2, 3, 3))], [Cover(Region())] * 10])
def test_covers_that_ask_nothing_or_too_much_are_refused(tmp_path, covers):
    with pytest.raises(Refusal):
        covered_row(find_subject(tmp_path / "eye.md"), picture(), covers, None)
    assert not (tmp_path / "eye-pictures").exists()


def test_a_group_of_shapes_shares_a_number_and_hides_only_what_is_within_its_outlines(tmp_path):
    subject, triangle = find_subject(tmp_path / "eye.md"), ((0, 0), (1, 1), (0, 1))
    covers = [Cover(Region(0, 0, 0.5, 0.5), outline=triangle, group=1), Cover(Region(0.8, 0.8), group=1)]
    point = as_point(subject, covered_row(subject, picture(), covers, None))
    assert (point.cue.split("\n")[0], covers_of(subject, point).covers) == ("Name 1.", covers)
    with Image.open(tmp_path / pictures(point.cue)[0]) as covered:
        assert [covered.getpixel(spot)[2] > 200 for spot in [(30, 170), (270, 30)]] == [False, True]
