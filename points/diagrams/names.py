"""Which of a figure's texts may be the names of its parts, by their words and their places alone.

Boxes have the same unit across and down.
"""

import math
import re
from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from weakspot.material.english import word_set
from weakspot.material.figures.labels import is_running_text
from weakspot.material.figures.model import Figure, Label, Region, union
from weakspot.material.text import UNREAD

FEWEST_NAMES, MOST_NAMES = 3, 36

_WORD = re.compile(r"[^\W\d_]{3}|[\u3040-\u9fff\uac00-\ud7af]{2}")
_NO_NAME = re.compile(
    rf"[=<>{{}}\[\]_$\\|©®™@#\"“”\ufffd\ue000-\uf8ff\x00-\x1f{UNREAD}]|\w\((?!s\))|\w\.\w\w|[.:;,?!…]$|^[('‘]"
    r"|\b(?:1[89]|20)\d\d\b|\b(?:copyright|courtesy|credits?|source:|et al|cc[ -]by)\b"
    r"|^\d+(?:[.,]\d+)? ?[^\W\d]+$",
    re.I,
)
_BRANCH = re.compile(r"yes|no|true|false|start|end|stop|key|legend|(?:to|from) .*", re.I)
_TICK = re.compile(r"[-−–+$€£]?\d[\d.,]*(?: ?[%kKM°])?[-–]?")
_ITEM_MARK = re.compile(r"^\(?(?:[a-hA-H]|\d\d?)[.)] +")
_FIGURE = re.compile(r"[-−–]?\d+(?:\.\d+)?")
_MOST_ON_A_CHART, _MOST_TEXTS = 8, 150
_TABLE = re.compile(r"tab(?:le|elle|leau|la) [A-Z]?\d", re.I)
_PANEL = re.compile(r"\(?[a-hA-H]\)|[A-D]$")
_MOST_BESIDE_TWO = 2  # other texts, such as a title and a credit
_LARGE, _LETTERING = 0.11, 0.18  # the height of a line, as a share of the longer side
_MOST_CODES = 20  # a map of more abbreviations is there to be looked at, not learned


def name_in(label: Label) -> str:
    """Without the letter of its panel or the number of its step."""
    return _ITEM_MARK.sub("", label.text)


def line_height(labels: Sequence[Label]) -> float:
    return median(label.box.height / label.lines for label in labels)


def written_names(figure: Figure) -> set[str]:
    """The names in its real text, if they could make a point. This is known without drawing it."""
    size = figure.region.width, figure.region.height
    texts = [label._replace(box=label.box.scaled(*size)) for label in figure.labels]
    names = names_on(figure, texts, Region(0, 0, *size))
    is_slanted = (min(one.width * size[0], one.height * size[1]) > 6 for one in figure.pointers)
    if not names or not (figure.pictures or figure.pointers):
        return set()
    if need_pointers(names, texts, max(size)) and not (figure.pictures and figure.pointers):
        return set()
    is_a_table = _is_a_grid(texts) and not figure.pictures and not any(is_slanted)
    return set() if is_a_table else {name_in(one).casefold() for one in names}


def names_on(figure: Figure, texts: Sequence[Label], edges: Region) -> list[Label]:
    """No name is asked that is also in text which can't be covered."""
    names = _possible_names(texts, edges) if figure.is_whole else []
    if len(names) < FEWEST_NAMES and _others(names, texts) > _MOST_BESIDE_TWO:
        return []
    names = [
        one for one in names if "".join(name_in(one).casefold().split()) not in figure.unplaced.casefold()
    ]
    return (
        names
        if len({name_in(one).casefold() for one in names}) >= min(max(len(names), 2), FEWEST_NAMES)
        else []
    )


def need_pointers(names: Sequence[Label], texts: Sequence[Label], longer_side: float) -> bool:
    """Whether they are so few or so large that, with no lines from them, they might be those of a logo."""
    is_few = not are_enough(names) or (len(names) < FEWEST_NAMES and _others(names, texts) > 0)
    return is_few or line_height(names) > _LARGE * longer_side


def _others(names: Sequence[Label], texts: Sequence[Label]) -> int:
    return sum(bool(_WORD.search(one.text)) for one in texts) - len(names)


def has_panels(texts: Sequence[Label]) -> bool:
    """Whether its parts are lettered, or one of them is a chart."""
    ticks = [one for one in texts if _TICK.fullmatch(one.text)]
    if len(texts) > _MOST_TEXTS or sum(bool(_PANEL.match(one.text)) for one in texts) > 1:
        return len(texts) <= _MOST_TEXTS
    return bool(ticks) and all(_axis(ticks, line_height(ticks), is_upright=up) for up in (True, False))


def gloss_of(name: Label, texts: Sequence[Label], line: float) -> str:
    """What stands in brackets beside it, if anything."""
    return next(
        (one.text for one in texts if one.text.startswith("(") and one.box.meets(name.box, line / 2)), ""
    )


def are_enough(names: Sequence[Label]) -> bool:
    """With no lines from them, two are enough only side by side, as over two things that are compared."""
    if (count := len({name_in(one).casefold() for one in names})) == len(names) == 2:
        one, other = (name.box for name in names)
        return are_level(one, other, one.height / 2) and not one.meets(other, 2 * one.height)
    return count >= FEWEST_NAMES


def is_a_list(names: Sequence[Label]) -> bool:
    """Whether they stand one under another, as the lines of a text or a menu do."""
    line, boxes = line_height(names), sorted((one.box for one in names), key=lambda box: box.top)
    return all(
        abs(one.left - below.left) < line / 2 and below.top - one.bottom < 2.2 * line
        for one, below in pairwise(boxes)
    )


def _possible_names(texts: Sequence[Label], edges: Region) -> list[Label]:
    """Without titles, ticks, credits, code and sentences. There are none if those are most of the figure."""
    if len(texts) > _MOST_TEXTS or any(_TABLE.match(one.text) for one in texts):
        return []
    short = [one for one in texts if _WORD.search(one.text) and not is_running_text(one)]
    short = [one for one in short if UNREAD not in one.text or len(one.text) > 4]
    names = [one for one in short if _is_a_name(name_in(one)) and _is_inside(one, edges)]
    names = [one for one in names if not any(_run_together(one, other) for other in names)]
    others = [one for one in short if one not in names and not _BRANCH.fullmatch(one.text)]
    if len(names) <= len(others) or sum(one.box.cut_to(edges).area for one in texts) > 0.45 * edges.area:
        return []
    if (
        sum(len(one.text) < 5 and not one.text[1:].islower() for one in texts if one.text[:1].isalpha())
        > _MOST_CODES
    ):
        return []
    line = line_height(names)
    names = [one for one in names if 0.6 < one.box.height / one.lines / line < 1.6]
    if len(names) > _MOST_ON_A_CHART and len(names) < 0.75 * len(short):  # as on a map or a web page
        return []
    names = _off_the_axes([one for one in names if not _is_a_title(one, texts, edges, line)], texts, line)
    is_lettering = line > _LETTERING * max(edges.width, edges.height)
    return [] if is_lettering or len({name_in(one).casefold() for one in names}) > MOST_NAMES else names


def _run_together(one: Label, other: Label) -> bool:
    """They are pieces of one text, and a cover on either would hide much of the other."""
    are_near = one is not other and one.box.meets(other.box)
    return are_near and one.box.cut_to(other.box).area > 0.25 * min(one.box.area, other.box.area)


def _is_a_grid(texts: Sequence[Label]) -> bool:
    """Whether nearly all stand in full rows and columns, as in a table."""
    line = line_height(texts)

    def is_a_cell(one: Label) -> bool:
        in_row = sum(are_level(one.box, other.box, line) for other in texts)
        return in_row >= 2 and sum(_are_stacked(one.box, other.box, line) for other in texts) >= 3

    return sum(map(is_a_cell, texts)) > 0.75 * len(texts)


def _is_a_name(text: str) -> bool:
    is_closed = text.count("(") == text.count(")")
    has_matter = bool(word_set(text)) or text.isupper() or text.istitle()
    return is_closed and has_matter and not (_NO_NAME.search(text) or _BRANCH.fullmatch(text))


def _is_inside(label: Label, edges: Region) -> bool:
    """One that runs off the picture is not whole."""
    return label.box.cut_to(edges).area > 0.97 * label.box.area


def _is_a_title(label: Label, texts: Sequence[Label], edges: Region, line: float) -> bool:
    """It is alone at the top or the foot, and is larger than the rest or is long and central."""
    box, others = label.box, [one.box for one in texts if one is not label and _WORD.search(one.text)]
    is_first = box.top < 0.1 * edges.height and all(other.top > box.bottom for other in others)
    is_last = box.bottom > 0.9 * edges.height and all(other.bottom < box.top for other in others)
    prose = (one.box for one in texts if is_running_text(one) and one.box.width > 0.6 * edges.width)
    if any(one.top > box.top and one.meets(box, line) for one in prose):  # the heading of a caption
        return True
    is_central = abs(box.centre[0] - edges.centre[0]) < 0.1 * edges.width and len(label.text.split()) > 2
    return (is_first or is_last) and (box.height / label.lines > 1.2 * line or is_central)


def are_level(one: Region, other: Region, line: float) -> bool:
    return min(abs(one.top - other.top), abs(one.centre[1] - other.centre[1])) < line / 2


def _are_stacked(one: Region, other: Region, line: float) -> bool:
    shifts = (one.left - other.left, one.right - other.right, one.centre[0] - other.centre[0])
    return min(map(abs, shifts)) < line / 2


def _off_the_axes(names: list[Label], texts: Sequence[Label], line: float) -> list[Label]:
    """A chart's titles and legend name no part of anything. A few names on its curves do."""
    ticks = [one for one in texts if all(map(_TICK.fullmatch, one.text.split()))]
    along, up = _axis(ticks, line, is_upright=False), _axis(ticks, line, is_upright=True)
    if not (along or up):
        return names
    if not (along and up) or union(along).height > 2 * line or union(up).width > 5 * line:
        return []  # a bar chart, a scale, or several charts
    plot = Region(union(up).right, union(up).top, union(along).right, union(along).top)
    within = [one for one in names if plot.holds(one.box.centre)]
    within = [one for one in within if not any(_are_a_legend(one, other, line) for other in within)]
    apart = [one for one in names if one.box.bottom < plot.top - 4 * line]
    return apart + (within if FEWEST_NAMES <= len(within) <= _MOST_ON_A_CHART else [])


def _axis(ticks: Sequence[Label], line: float, *, is_upright: bool) -> list[Region]:
    """The figures that stand in line, three or more of which rise as an axis does."""
    are_in_line, found = _are_stacked if is_upright else are_level, []
    in_order = sorted(ticks, key=lambda one: -one.box.top if is_upright else one.box.left)
    for tick in ticks:
        own = (one.text for one in in_order if are_in_line(tick.box, one.box, line))
        values = [float(re.sub("[−–]", "-", figure)) for figure in _FIGURE.findall(" ".join(own))]
        if any(map(_are_steps, values, values[1:], values[2:])):
            found.append(tick.box)
    return found


def _are_steps(one: float, two: float, three: float) -> bool:
    """Whether they rise evenly or, as on a scale of logarithms, at least double."""
    return one < two and (math.isclose(two - one, three - two) or 0 < 4 * one <= 2 * two <= three)


def _are_a_legend(one: Label, other: Label, line: float) -> bool:
    is_listed = _are_stacked(one.box, other.box, line) and one.box.meets(other.box, 1.2 * line)
    return one is not other and (is_listed or are_level(one.box, other.box, line / 4))
