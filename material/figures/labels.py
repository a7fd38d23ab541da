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
_UNFINISHED = re.compile(r"(?:\b[a-z]{1,3}|[-,/&])$")
_LINE_GAP, _NEW_LABEL_GAP = 0.45, 0.18  # in heights of a line


def is_running_text(label: Label) -> bool:
    """Whether it is a heading, a sentence, a caption or an item of a list."""
    return (
        label.is_heading
        or word_count(label.text) > _MOST_WORDS
        or bool(_BULLET.match(label.text) or CAPTION.match(label.text))
    )


def joined(lines: Iterable[Label]) -> list[Label]:
    """Lines that are stacked closely become one. Their boxes must have the same unit across and down."""
    lines, done = list(lines), list[Label]()
    has_capitals = _is_in_title_case(lines)
    growing: list[list[Label]] = []
    for line in sorted(lines, key=lambda one: (one.box.top, one.box.left)):
        done += [one for stack in growing if _is_past(stack[-1], line) for one in _as_labels(stack)]
        growing = [stack for stack in growing if not _is_past(stack[-1], line)]
        if stack := next(
            (stack for stack in growing if _goes_on(stack[-1], line, has_capitals=has_capitals)), None
        ):
            stack.append(line)
        else:
            growing.append([line])
    done += [one for stack in growing for one in _as_labels(stack)]
    return sorted(done, key=lambda one: (one.box.top, one.box.left))


def _is_past(above: Label, below: Label) -> bool:
    return below.box.top - above.box.bottom > _LINE_GAP * above.box.height


def _is_in_title_case(lines: Iterable[Label]) -> bool:
    """Unless the short lines show that only a label's first word has a capital."""
    short = (line.text.split() for line in lines if not is_running_text(line))
    later = [word[0].isupper() for words in short for word in words[1:] if len(word) > 3 and word.isalpha()]
    return 2 * sum(later) >= len(later)


def _goes_on(above: Label, below: Label, *, has_capitals: bool) -> bool:
    upper, lower = above.box, below.box
    height = max(upper.height, lower.height)
    if min(upper.height, lower.height) < 0.6 * height or lower.top < upper.top + 0.5 * upper.height:
        return False
    if not re.search(r"[^\W\d]", above.text) or re.fullmatch(r"\(\w\)", below.text):
        return False  # a tick over the title of its axis, or the letter of a panel
    if (
        is_running_text(above)
        and below.text[:1].islower()
        and lower.left < upper.right
        and upper.left < lower.right
    ):
        return True  # whatever the indent
    shifts = (upper.left - lower.left, upper.right - lower.right, upper.centre[0] - lower.centre[0])
    if min(map(abs, shifts)) > 0.8 * height or _BULLET.match(below.text):
        return False
    # In a column of labels each begins with a capital, where the rest of a label seldom does.
    may_go_on = has_capitals or below.text.isupper() or bool(_UNFINISHED.search(above.text))
    return not below.text[:1].isupper() or (may_go_on and lower.top - upper.bottom < _NEW_LABEL_GAP * height)


def _as_labels(stack: list[Label]) -> list[Label]:
    """A name stands apart from a long gloss in brackets under it."""
    whole = _as_one(stack)
    has_a_gloss = len(stack) > 1 and stack[1].text.startswith("(") and is_running_text(whole)
    return [stack[0], _as_one(stack[1:])] if has_a_gloss else [whole]


def _as_one(stack: list[Label]) -> Label:
    text = re.sub(r"(?<=\w-)\n", "", "\n".join(line.text for line in stack)).replace("\n", " ")
    return Label(text, union(line.box for line in stack), len(stack))
