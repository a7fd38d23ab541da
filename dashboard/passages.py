"""What stands around a point in its sources, ready to be shown beside its mark."""

from collections.abc import Iterator, Sequence
from typing import Any

from weakspot.dashboard.nodes import Element, Node, with_answer
from weakspot.dashboard.own_files import READING, confined, leads_outside
from weakspot.dashboard.rich import code_block, rich
from weakspot.dashboard.shelf import Loaded
from weakspot.material.passages import Passage
from weakspot.material.text import markdown
from weakspot.points.provenance import Context, contexts
from weakspot.trackers.model import Point
from weakspot.trackers.sources import Source, read_sources, write_sources

_MANY_PASSAGES, _LONGEST_LABEL = 8, 2
_LONGEST_LEAD_IN = 300  # letters


def sources_of(loaded: Loaded, point: Point) -> list[dict[str, Any]]:
    """A card's source has no place in its file, and an exercise's holds only blanks for its figures."""
    placed = [source for source in read_sources(point.source) if source.unit and not point.is_exercise]
    own = confined(loaded.tracker, point._replace(source=write_sources(placed)))
    with READING:
        found = list(contexts(loaded.subject, loaded.tracker, own))
    found += [
        Context(source, trouble="it is outside the subject's folders")
        for source in placed
        if leads_outside(loaded.tracker, source.file)
    ]
    return [_source(context, point) for context in found]


def place_of(source: Source) -> str:
    """In words, as in `week1.pdf, page 4`."""
    name = source.file if source.unit else source.file.partition("#")[0]
    return ", ".join(filter(None, [name.rpartition("/")[2], _within_file(source)]))


def _within_file(source: Source) -> str:
    minutes, seconds = divmod(source.number, 60)
    places = {"L": f"line {source.number}", "t": f"{minutes}:{seconds:02}", None: ""}
    return places.get(source.unit, f"{source.unit} {source.number}")


def first_place(cell: str) -> str:
    return "".join(map(place_of, read_sources(cell)[:1]))


def _source(context: Context, point: Point) -> dict[str, Any]:
    source, passages, trouble = context
    has_page = source.unit == "page" and source.file.lower().endswith(".pdf") and passages
    return {
        "file": source.file,
        "place": _within_file(source),
        "trouble": trouble,
        "page": passages[0].place if has_page else None,
        "passage": with_answer([*_blocks(_without_long_lead_in(source, passages))], point.answer),
    }


def _without_long_lead_in(source: Source, passages: Sequence[Passage]) -> Sequence[Passage]:
    """A long paragraph before the cited line would push that line off the screen."""
    if source.unit != "L" or all(one.place != source.number for one in passages):
        return passages
    return [one for one in passages if one.place >= source.number or len(one.text) <= _LONGEST_LEAD_IN]


def _blocks(passages: Sequence[Passage]) -> Iterator[Node]:
    for passage in passages:
        if passage.kind == "code":
            yield code_block(passage.text)
        elif passage.kind == "heading":
            if passage is not passages[-1]:  # or it belongs to what comes after
                yield Element("div", {"class": "heading"}, rich(markdown(passage.text)))
        elif len(passage.shown) > _LONGEST_LABEL or len(passages) < _MANY_PASSAGES:  # no diagram's labels
            yield from rich(markdown(passage.text))
