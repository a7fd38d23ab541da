"""What the places of a slide's shapes say: the order to read them in, and where an object fills a gap."""

import re
from collections.abc import Iterator, Sequence

from weakspot.material.readers.pptx_shapes import Frame, SlideShape
from weakspot.material.readers.runs import UNREAD_RUN, Run, as_written
from weakspot.material.text import UNREAD, is_wordy, word_count

_LABEL_WORDS = 8
_NEAR = 0.12  # of the slide's height
_MOST_SHAPES = 60  # more make a drawing, which has no columns
_GAP = re.compile(r"(?<=\S)(?: {3,}|\s*\t\s*)")


def in_reading_order(shapes: Sequence[SlideShape]) -> list[SlideShape]:
    """From the top down, except that a column's label is followed by what stands under it."""
    bodies = [shape.frame for shape in shapes if shape.role == "body"]

    def position(shape: SlideShape) -> tuple[int, float]:
        beside = [one.top for one in bodies if shape.role == "body" and _are_level(one, shape.frame)]
        return round(min(beside, default=shape.frame.top) * 30), shape.frame.left

    ordered = sorted(shapes, key=position)
    columns = _columns(ordered) if len(ordered) <= _MOST_SHAPES else {}
    result, signs = [], []
    for n, shape in enumerate(ordered):
        if n in columns:
            result += [_as_label(shape), ordered[columns[n]]]
        elif _is_a_sign(shape) and any(later.role == "body" for later in ordered[n:]):
            signs.append(shape)
        elif n not in columns.values():
            result.append(shape)
    return result + signs


def _as_label(shape: SlideShape) -> SlideShape:
    """With no bullet, and with a colon, which shows that it leads into what follows."""
    [line] = (paragraph for paragraph in shape.paragraphs if paragraph.runs)
    runs = [run for run in line.runs if run.text]
    if as_written(runs).rstrip()[-1:].isalnum():
        while not runs[-1].text.strip():
            runs.pop()
        runs[-1:] = [runs[-1]._replace(text=runs[-1].text.rstrip()), Run(":")]
    plain = line._replace(runs=runs, form="" if line.form == "bullet" else line.form)
    return shape._replace(role="label", paragraphs=[plain])


def _is_a_sign(shape: SlideShape) -> bool:
    """Such as a figure or a letter on a diagram, which heads no bullets though it may stand above them."""
    return not shape.role and 0 < len(shape.text) <= 3 and not is_wordy(shape.text)


def _columns(shapes: Sequence[SlideShape]) -> dict[int, int]:
    """For each label that heads one of several columns, the index of what stands under it."""
    own = {n: shape for n, shape in enumerate(shapes) if shape.role in ("", "body")}
    under = {}
    for n, label in own.items():
        below = [m for m, other in own.items() if m != n and _is_under(other.frame, label.frame)]
        if below and _is_short(label):
            nearest = min(below, key=lambda m: own[m].frame.top)
            if own[nearest].role == "body" or not _is_short(own[nearest]):
                under[n] = nearest
    under = {n: m for n, m in under.items() if list(under.values()).count(m) == 1 and m not in under}

    def heads_a_column(n: int) -> bool:
        """Boxes that are laid out as a table are still read across."""
        beside = [m for m, other in own.items() if m != n and _are_level(other.frame, own[n].frame)]
        return bool(beside) and (own[n].role == "body" or all(m in under for m in beside))

    return {n: m for n, m in under.items() if heads_a_column(n)}


def _is_short(shape: SlideShape) -> bool:
    lines = sum(bool(paragraph.runs) for paragraph in shape.paragraphs)
    return lines == 1 and word_count(shape.text) <= _LABEL_WORDS


def _are_level(one: Frame, other: Frame) -> bool:
    """Whether they stand side by side."""
    shared = min(one.bottom, other.bottom) - max(one.top, other.top)
    return shared * 2 > min(one.bottom - one.top, other.bottom - other.top) and not _line_up(one, other)


def _line_up(one: Frame, other: Frame) -> bool:
    shared = min(one.right, other.right) - max(one.left, other.left)
    return shared * 2 > min(one.right - one.left, other.right - other.left)


def _is_under(frame: Frame, label: Frame) -> bool:
    return _line_up(frame, label) and (label.top + label.bottom) / 2 < frame.top < label.bottom + _NEAR


def with_holes(shape: SlideShape, objects: Sequence[Frame]) -> SlideShape:
    """An object can't stand in a slide's text, so it lies over spaces or blank lines: those become UNREAD."""
    left, top, right, bottom = shape.frame
    centres = (((one.left + one.right) / 2, (one.top + one.bottom) / 2) for one in objects)
    if shape.role == "title" or not any(left < x < right and top < y < bottom for x, y in centres):
        return shape
    paragraphs, above = [], ""
    for paragraph in shape.paragraphs:
        text = as_written(paragraph.runs).strip()
        is_awaited = not text and above and not above.endswith((".", "?", "!", "。"))
        runs = [UNREAD_RUN] if is_awaited else list(_with_gaps_marked(paragraph.runs))
        paragraphs.append(paragraph._replace(runs=runs))
        above = text
    return shape._replace(paragraphs=paragraphs)


def _with_gaps_marked(runs: Sequence[Run]) -> Iterator[Run]:
    """A gap may be spread over several runs."""
    text = "".join(run.text for run in runs)
    starts = {gap.start() for gap in _GAP.finditer(text)}
    end = 0
    for run in runs:
        letters = (f" {UNREAD} " if at in starts else letter for at, letter in enumerate(run.text, end))
        yield run._replace(text="".join(letters))
        end += len(run.text)
