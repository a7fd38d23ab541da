"""Join the lines of a label, and tell a label from running text."""

import re
from collections.abc import Iterable

from weakspot.material.figures.model import Label, union
from weakspot.material.text import word_count

CAPTION = re.compile(
    r"(?:fig(?:ure|ura|\.)?|abb(?:ildung|\.)|exhibit|plate|图|図) ?[A-Z]?\.?\d[\d.–-]*", re.I
)

_MOST_WORDS = 6
_BULLET = re.compile(r"[•◦▪▫‣●○■□►▶➢➤✓❖§\ue000-\uf8ff]|[–*-] ")
_LINE_GAP, _NEW_LABEL_GAP = 0.5, 0.22  # in heights of a line


def is_running_text(label: Label) -> bool:
    """Whether it is a sentence, a caption or an item of a list."""
    return word_count(label.text) > _MOST_WORDS or bool(
        _BULLET.match(label.text) or CAPTION.match(label.text)
    )


def joined(lines: Iterable[Label]) -> list[Label]:
    """Lines that are stacked closely become one. Their boxes must have the same unit across and down."""
    done: list[Label] = []
    growing: list[list[Label]] = []
    for line in sorted(lines, key=lambda one: (one.box.top, one.box.left)):
        done += [_as_one(stack) for stack in growing if _is_past(stack[-1], line)]
        growing = [stack for stack in growing if not _is_past(stack[-1], line)]
        if stack := next((stack for stack in growing if _goes_on(stack[-1], line)), None):
            stack.append(line)
        else:
            growing.append([line])
    return sorted([*done, *map(_as_one, growing)], key=lambda one: (one.box.top, one.box.left))


def _is_past(above: Label, below: Label) -> bool:
    return below.box.top - above.box.bottom > _LINE_GAP * above.box.height


def _goes_on(above: Label, below: Label) -> bool:
    upper, lower = above.box, below.box
    height = max(upper.height, lower.height)
    if min(upper.height, lower.height) < 0.6 * height or lower.top < upper.top + 0.5 * upper.height:
        return False
    shifts = (upper.left - lower.left, upper.right - lower.right, upper.centre[0] - lower.centre[0])
    if min(map(abs, shifts)) > 0.8 * height or _BULLET.match(below.text):
        return False
    # In a column of labels each begins with a capital, where the rest of a label seldom does.
    return not below.text[:1].isupper() or lower.top - upper.bottom < _NEW_LABEL_GAP * height


def _as_one(stack: list[Label]) -> Label:
    text = re.sub(r"(?<=\w-)\n", "", "\n".join(line.text for line in stack)).replace("\n", " ")
    return Label(text, union(line.box for line in stack), len(stack))
