"""The ways in which a section, its lists and its bullets could be asked."""

from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile

from weakspot.material.text import bare
from weakspot.points.recall import cues
from weakspot.points.recall.cues import Asking, Surroundings
from weakspot.points.recall.lines import ProseLine
from weakspot.points.recall.paragraphs import askings_of_prose
from weakspot.points.recall.signs import promised_by
from weakspot.points.recall.stretches import (
    Lines,
    are_names,
    fits,
    folded,
    groups,
    usable,
    words_in,
)

_MOST_OF_A_SECTION, _MOST_OF_A_LIST = 0.4, 0.7
_MOST_LABELS, _OPENING_BULLETS = 3, 5


def askings_of(lines: Lines, around: Surroundings) -> Iterator[Asking]:
    """A short section may be asked whole by its heading, unless it is all lists with their own leads."""
    parts = list(groups(lines))
    general = takewhile(lambda part: not bare(part[0].text).startswith("Example") or part[0].marker, parts)
    whole = folded([line for part in general for line in usable(part)])
    is_led = all(
        _start_of_items(part) == 1
        and (len(parts) == 1 or not part[0].marker)
        and cues.by_lead(part[0], folded(usable(part[1:])))
        for part in parts
    )
    is_whole = not (is_led or lines[0].asks) and _is_most_of(whole, lines, _MOST_OF_A_SECTION)
    asking = around.by_heading(whole) if is_whole else None
    yield from [asking._replace(form="section")] if asking else []
    yield from _of_parts(parts, around)


def _of_parts(parts: Sequence[Lines], around: Surroundings) -> Iterator[Asking]:
    later = around._replace(is_first=False)
    for are_bullets, run in groupby(parts, key=lambda part: bool(part[0].marker) and len(folded(part)) == 1):
        if are_bullets:
            yield from _of_bullets([part for part in map(usable, run) if part], around)
        for part in () if are_bullets else run:
            yield from _of_part(part, around)
            around = later
        around = later


def _of_part(part: Lines, around: Surroundings) -> Iterator[Asking]:
    start = _start_of_items(part)
    yield from askings_of_prose(part[: start - 1] if start else part, around)
    if start:
        yield from _of_list(part[start - 1], part[start:], around._replace(is_first=False))


def _start_of_items(part: Lines) -> int:
    """Where a list begins that runs to the end of the part, or 0."""
    start = next((n for n, line in enumerate(part) if line.level > part[0].level), 0)
    return start if all(line.level > part[0].level for line in part[start:]) else 0


def _of_list(lead: ProseLine, items: Lines, around: Surroundings) -> Iterator[Asking]:
    """A list that is too long, or whose items have points, is asked for their names and item by item."""
    listed, inner = folded(usable(items)), list(groups(items))
    is_whole = listed and fits(listed) and _is_most_of(listed, items, _MOST_OF_A_LIST)
    if is_whole and around.is_news(listed) and (asking := cues.by_lead(lead, listed)):
        yield asking
        return
    names = [part[0]._replace(text=cues.label_of(folded(part)[0]), words=1) for part in inner]
    if are_names(names) and all(name.text for name in names) and promised_by(lead.text):
        yield from (asking._replace(form="names") for asking in filter(None, [cues.by_lead(lead, names)]))
    yield from _of_parts(inner, around)


def _of_bullets(parts: Sequence[Lines], around: Surroundings) -> Iterator[Asking]:
    """Those that open a section go by its heading, and the others by what each is about."""
    lines = [folded(part)[0] for part in parts]
    opening = lines if fits(lines) or are_names(lines) else lines[:_OPENING_BULLETS]
    is_cut = len(opening) < len(lines) and cues.by_labels(lines[:2])
    asking = around.by_heading(opening) if len(opening) > 1 and not is_cut else None
    yield from filter(None, [asking])
    later = around._replace(is_first=False)
    left = [part for part in parts[len(opening) if asking else 0 :] if around.is_news(part)]
    while left:
        runs = ([folded(part)[0] for part in left[:size]] for size in range(_MOST_LABELS, 1, -1))
        asking = next(filter(None, (cues.by_labels(run) for run in runs if len(run) > 1 and fits(run))), None)
        yield from [asking] if asking else _of_part(left[0], around if left[0] is parts[0] else later)
        left = left[len(asking.lines) if asking else 1 :]


def _is_most_of(kept: Lines, lines: Lines, share: float) -> bool:
    return words_in(kept) >= share * words_in([line for line in lines if line.kind == "text"])
