"""Which names are asked together, and the covers that hide them."""

import math
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from weakspot.engine.questions import mentions
from weakspot.engine.words import words
from weakspot.material.english import word_set
from weakspot.material.figures.model import Label, Region, union
from weakspot.material.text import UNREAD
from weakspot.points.diagrams.covers import Cover
from weakspot.points.diagrams.names import gloss_of, name_in

MOST_ASKED = 6


class Writing(NamedTuple):
    """All that is written on a figure, in the pixels of its image."""

    texts: Sequence[Label]
    words: Sequence[Label]  # of those texts whose words have known places
    line: float  # the height of a line of its names


def groups_of(names: Sequence[Label], writing: Writing) -> Iterator[list[Label]]:
    """A name whose clue holds another name is asked without that one, so that its clue is not covered."""
    names = list({name_in(one).casefold(): one for one in reversed(names)}.values())

    def has_a_telling_clue(name: Label) -> bool:
        clue = gloss_of(name, writing.texts, writing.line)
        return bool(clue) and any(gives_name_away(clue, name_in(one)) for one in names if one != name)

    apart = [*filter(has_a_telling_clue, names)]
    if rest := [one for one in names if one not in apart]:
        yield from _neighbours(rest, writing.line)
    yield from ([one] for one in reversed(apart))


def _neighbours(names: list[Label], line: float) -> Iterator[list[Label]]:
    """They are asked together, in reading order."""
    if (parts := math.ceil(len(names) / MOST_ASKED)) == 1:
        rows: list[list[Label]] = []
        for name in sorted(names, key=lambda one: one.box.centre[1]):
            if rows and name.box.centre[1] - rows[-1][0].box.centre[1] < line:
                rows[-1].append(name)
            else:
                rows.append([name])
        yield [name for row in rows for name in sorted(row, key=lambda one: one.box.left)]
        return
    whole = union(one.box for one in names)
    names.sort(key=lambda one: one.box.centre[whole.height > whole.width])
    cut = round(len(names) * (parts // 2) / parts)
    yield from _neighbours(names[:cut], line)
    yield from _neighbours(names[cut:], line)


def covers_on(asked: Sequence[Label], writing: Writing, edges: Region) -> Iterator[Cover]:
    """On each name wherever it stands, and on any other words that would give one away."""

    def box_of(label: Label) -> Region:
        return label.box.grown(0.12 * writing.line + 1).cut_to(edges).within(edges)

    names, texts = [name_in(one) for one in asked], [one for one in writing.texts if box_of(one).area]
    for name in names:
        yield from (Cover(box_of(one), name) for one in texts if name_in(one).casefold() == name.casefold())
    for text in (one for one in texts if name_in(one).casefold() not in map(str.casefold, names)):
        if told := [name for name in names if gives_name_away(text.text, name)]:
            telling = _telling_words(text, told, writing.words)
            yield from (Cover(box_of(one), is_asked=False) for one in telling if box_of(one).area)


def _telling_words(text: Label, names: Sequence[str], placed: Sequence[Label]) -> list[Label]:
    """The rest of the text may be a clue. It all goes unless each word is certain and has its place."""
    own, stems = [one for one in placed if text.box.holds(one.box.centre)], word_set(" ".join(names))
    telling = [one for one in own if word_set(one.text) & stems]
    rest = " ".join(one.text for one in own if one not in telling)
    is_known = sorted(one.text for one in own) == sorted(text.text.split())
    return telling if is_known and not any(gives_name_away(rest, name) for name in names) else [text]


def gives_name_away(text: str, name: str) -> bool:
    """Whether the text has the name in any form, even with a letter misread."""
    if mentions(text, name) or ((stems := word_set(name)) and stems <= word_set(text)):
        return True
    if UNREAD not in text:
        return False
    wanted, own = words(name), words(text)
    runs = (" ".join(own[n : n + len(wanted)]) for n in range(len(own)))
    return any(SequenceMatcher(None, run, " ".join(wanted)).ratio() > 0.75 for run in runs)
