"""Reading a course file, a page of sections at a time."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from fastapi import APIRouter

from weakspot.app.points import PointSummary
from weakspot.app.reading import ReadSection, SectionHead, open_file, readable_files
from weakspot.app.reading_passages import A_PICTURE, ReadPassage
from weakspot.app.words import reading as words
from weakspot.app.words.sources import place_in_file
from weakspot.dashboard.api.shared import Json, Place, Time
from weakspot.dashboard.passages import picture_json
from weakspot.dashboard.rich import inline, rich
from weakspot.trackers.markup import printable
from weakspot.trackers.rendering import Element, Node

router = APIRouter(prefix="/subjects/{name}")


@router.get("/readings")
def files(subject: Place, at: Time) -> Json:
    return {
        "files": [
            {"name": printable(one.name), "title": one.title, **_tally(one.points)}
            for one in readable_files(subject, at=at)
        ]
    }


@router.get("/reading")
def reading(subject: Place, at: Time, file: str, section: int = 1, place: int | None = None) -> Json:
    """The contents, and the page that has this section, or this line, page, slide or second."""
    opened = open_file(subject, file, at=at)
    number = section if place is None else opened.number_at(place)
    return {
        "file": opened.file.name,
        "title": opened.file.reading.title or opened.file.name,
        "before": opened.before,
        "after": opened.after,
        "withholding": words.WHILE_A_QUESTION_IS_OPEN if opened.withholds else "",
        "leads_to_points": opened.leads_to_points,
        "section": number,
        "contents": [*map(_head, opened.contents)],
        "sections": [*map(_section, opened.page_with(number))],
    }


def _tally(points: Sequence[PointSummary]) -> Json:
    return {"tally": words.tally(points), "levels": sorted(Counter(one.level for one in points).items())}


def _head(head: SectionHead) -> Json:
    return {
        "number": head.number,
        "title": words.section_title(head),
        "is_continued": head.is_continued,
        "place": place_in_file(head.source),
        "source": str(head.source),
        "topic": head.topic,
        **_tally(head.points),
    }


def _section(section: ReadSection) -> Json:
    """A page that is shown whole has all the marks, and its text is folded away."""
    shown, folded = section.passages, []
    if section.is_a_whole_page:
        folded = [one for one in shown if not one.picture]
        shown = [replace(one, points=section.head.points) for one in shown if one.picture]
    return _head(section.head) | {
        "passages": [_passage(shown, index) for index in range(len(shown))],
        "folded": [_passage(folded, index) for index in range(len(folded))],
        "unread": words.unread_in_words(section),
        "pages": [*map(picture_json, section.pages)],
    }


def _passage(passages: Sequence[ReadPassage], index: int) -> Json:
    one = passages[index]
    return {
        "kind": one.kind,
        "depth": one.level,
        "marker": one.marker,
        "nodes": _nodes(one),
        "picture": one.picture and picture_json(one.picture),
        "level": one.lowest_level,
        "points": [
            {"id": it.point.id, "level": it.level, "mastery": words.how_well_known(it)}
            for it in words.ending_at(passages, index)
        ],
    }


def _nodes(passage: ReadPassage) -> list[Node]:
    match passage.kind:
        case "code":
            return [Element("pre", {"dir": "ltr"}, [passage.runs[0].markdown])]
        case "maths":
            return rich(passage.markdown)
        case "table":
            rows = (_row(cells, "td" if n else "th") for n, cells in enumerate(passage.rows))
            return [Element("table", {"dir": "auto"}, [*rows])]
        case "withheld":
            return [words.WITHHELD]
    return [*_emphasised(passage)]


def _row(cells: Sequence[str], tag: str) -> Element:
    return Element("tr", {}, [Element(tag, {}, inline(cell)) for cell in cells])


def _emphasised(passage: ReadPassage) -> Iterator[Node]:
    for run in passage.runs:
        nodes = inline(run.markdown)
        if run == A_PICTURE:
            nodes = [Element("span", {"class": "muted", "data-unquoted": ""}, nodes)]
        nodes = [Element("em", {}, nodes)] if run.is_stressed else nodes
        yield from [Element("strong", {}, nodes)] if run.is_strong else nodes
