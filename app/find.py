"""Finding points by a few words, in one subject or all."""

from typing import NamedTuple

from weakspot.app.subjects import load_library
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject, home_folder
from weakspot.reports.search import Entry, Search, folded, scattered_search
from weakspot.trackers.model import Point


class SearchScope(NamedTuple):
    search: Search
    unreadable: dict[Subject, str]  # with the reason for each
    why_empty: Refusal | None  # if there is no point to search


def open_search(name: str | None = None, *, topic: str | None = None, tag: str | None = None) -> SearchScope:
    """A search over all the points, or those of a topic or a tag, which can be run at each keystroke."""
    library = load_library(name)
    entries = [
        Entry(subject, point)
        for subject, tracker in library.subjects
        for point in tracker.points.values()
        if (topic is None or _is_under(point, topic)) and (tag is None or point.has_tag(tag))
    ]
    if library.subjects and (topic is not None or tag is not None):
        cause = "no point has that topic or tag; see `weakspot list`"
    else:
        cause = "there are no points to search; add some with `weakspot new` or `weakspot ingest`"
    why_empty = None if entries else Refusal("no-rows", f"{name or home_folder()}: {cause}")
    return SearchScope(Search(entries), library.unreadable, why_empty)


def matched_letters(query: str, text: str) -> set[int]:
    """The positions in the text of the letters that the query's words match."""
    pieces = [folded(char) for char in text]  # a letter may fold into several, or into none
    origins = [position for position, piece in enumerate(pieces) for _ in piece]
    searched = "".join(pieces)
    return {origins[place] for word in folded(query).split() for place in _places_of(word, searched)}


def _places_of(word: str, text: str) -> list[int]:
    """Where it starts a word, or else where it stands whole, or else where its letters are scattered."""
    if word in text:
        start = f" {text}".find(f" {word}") if f" {word}" in f" {text}" else text.find(word)
        return list(range(start, start + len(word)))
    if not (scattered := scattered_search(word)(text)):
        return []
    places = [scattered.start()]
    for letter in word[1:]:
        places.append(text.index(letter, places[-1] + 1))
    return places


def _is_under(point: Point, topic: str) -> bool:
    return any(topic.casefold() in heading.casefold() for heading in point.within.topics)
