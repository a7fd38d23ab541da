"""Tell a hidden-label row from others, and read its labels."""

import re

from weakspot.trackers.markup import plain, without_pictures

STORED = re.compile(r"figure-[0-9a-f]{16}\.jpg")

_LINE = re.compile(r"^(\d)[.)] +(.*?)(?: ?\[picture\])? *$", re.M)


def shows_a_figure(cell: str) -> bool:
    """Whether it has a picture that was made here. That is its evidence, and not any words of its source."""
    return "![" in cell and bool(STORED.search(cell))


def numbered_labels(answer: str) -> dict[int, str]:
    return {int(number): plain(text) for number, text in _LINE.findall(without_pictures(answer))}


def labels_in(answer: str) -> set[str]:
    """Folded, to be compared."""
    return {label.casefold() for label in numbered_labels(answer).values()}
