"""What stands around a point in its sources, drawn to be shown beside its mark."""

from collections.abc import Iterator, Sequence
from typing import Any

from weakspot.app.course_pictures import CoursePicture
from weakspot.app.words.sources import picture_name, place_in_file
from weakspot.dashboard.rich import rich, with_answer
from weakspot.material.passages import Passage
from weakspot.points.provenance import SourceExcerpt
from weakspot.trackers.rendering import Element, Node

_LONGEST_LEAD_IN = 300  # letters


def excerpt_json(
    excerpt: SourceExcerpt, answer: str, pictures: Sequence[CoursePicture] = ()
) -> dict[str, Any]:
    return {
        "file": excerpt.source.file,
        "source": str(excerpt.source),
        "place": place_in_file(excerpt.source),
        "trouble": excerpt.trouble,
        "page": excerpt.pdf_page,
        "pictures": [*map(picture_json, pictures)],
        "passage": with_answer([*_blocks(_without_long_lead_in(excerpt))], answer),
    }


def picture_json(picture: CoursePicture) -> dict[str, Any]:
    source, figure = picture
    return {
        "file": source.file,
        "place": source.number,
        "figure": figure,
        "name": picture_name(source, figure),
    }


def _without_long_lead_in(excerpt: SourceExcerpt) -> Sequence[Passage]:
    """A long paragraph before the cited line would push that line off the screen."""
    source, passages = excerpt.source, excerpt.without_labels
    if source.unit != "L" or all(one.place != source.number for one in passages):
        return passages
    return [one for one in passages if one.place >= source.number or len(one.text) <= _LONGEST_LEAD_IN]


def _blocks(passages: Sequence[Passage]) -> Iterator[Node]:
    for passage in passages:
        if passage.kind == "code":
            yield Element("pre", {"dir": "ltr"}, [passage.text])
        elif passage.kind != "heading":
            yield from rich(passage.markdown)
        elif passage is not passages[-1]:  # a heading at the end belongs to what comes after
            yield Element("div", {"class": "heading"}, rich(passage.markdown))
