"""A checklist of what there is to study, as topics with their ticks."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date

from weakspot.decks.model import DeckCard
from weakspot.decks.obsidian.properties import IN_BRACKETS
from weakspot.decks.progress import read_day
from weakspot.decks.struck import unmarked, unstruck
from weakspot.decks.tables import topic_under
from weakspot.decks.text import from_note
from weakspot.trackers.markup import plain
from weakspot.trackers.model import SIGNS, Schedule
from weakspot.trackers.scan import Heading, Line, Outline

_ITEM = re.compile(r"(?P<indent>[\s>]*)(?:[-*+]|\d{1,9}[.)])\s+(?:\[(?P<box>.)\]\s+)?(?P<text>\S.*)")
_MARKS = {"x": SIGNS["correct"], "✓": SIGNS["correct"], "/": SIGNS["weak"], "~": SIGNS["weak"]}
_CANCELLED = "-"
# As the Tasks plugin and Dataview write them.
_DETAILS = re.compile(rf" *(?:(?P<sign>[✅📅⏳🛫➕❌])\ufe0f? *(?P<day>\d{{4}}-\d\d-\d\d)|{IN_BRACKETS})")


def checklist_in(outline: Outline) -> Iterator[DeckCard]:
    """A card with no answer for each item that has a box. The items that it is nested in add to its topic."""
    headings: list[Heading] = []
    parents: list[tuple[int, str]] = []  # each with its indent
    marks: list[Heading | Line] = [*outline.headings, *outline.prose]
    for one in sorted(marks, key=lambda one: (one.line if isinstance(one, Heading) else one).number):
        if isinstance(one, Heading):
            headings, parents = [*(outer for outer in headings if outer.level < one.level), one], []
        elif item := _ITEM.match(one.text):
            indent, cue = len(item["indent"].expandtabs(4)), from_note(_DETAILS.sub("", item["text"]))
            box = (item["box"] or "").lower()
            if box in _MARKS and not unstruck(cue):  # crossed off as well as ticked
                cue = unmarked(cue).strip("~")
            parents = [parent for parent in parents if parent[0] < indent]
            if box and cue:
                yield DeckCard(
                    f"line {one.number}",
                    cue,
                    "",
                    (*topic_under(headings), *(name for _, name in parents)),
                    notes=" ".join(found[0].strip() for found in _DETAILS.finditer(item["text"])),
                    schedule=Schedule(_MARKS[box], _done_on(item["text"])) if box in _MARKS else Schedule(),
                    status=("retired",) if box == _CANCELLED else (),
                )
            parents.append((indent, plain(unstruck(cue))))


def _done_on(text: str) -> date | None:
    for found in _DETAILS.finditer(text):
        if found["sign"] == "✅":
            with suppress(ValueError):
                return read_day(found["day"], None)
    return None
