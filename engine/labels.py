"""The numbered labels of a picture point, and an answer that names them."""

import re
from collections.abc import Sequence

from weakspot.engine.pictured_keys import NO_LABEL
from weakspot.engine.words import fold
from weakspot.trackers.markup import pictures, plain, with_pictures_as

_NUMBER = r"\(?\d(?:[.):=-]\s*|\s+(?:[-:=]\s+)?)"


def labels_of(question: str, key: str) -> list[str]:
    """As plain text, and empty for a cover with no name. There are none unless it is a picture point."""
    if not (pictures(question) and pictures(key)):
        return []
    lines = [re.fullmatch(r"\d[.)] +(.*)", line) for line in _without_picture(key).split("\n")]
    return [plain(line[1]).replace(NO_LABEL, "") for line in lines if line] if all(lines) else []


def by_number(answer: str, count: int) -> list[tuple[int, str]]:
    """An answer to "Name 1 to 6" in parts, each with the number that it is for, or 0 where that is not clear.

    It goes by the learner's numbers or, if there is a line or an item for each, by their order.
    """
    lead, *parts = re.split(rf"(?<![^\s,;])(?=\(?[1-{count}](?:[.):=-]\D|\s))", answer)
    numbers = [int(part.lstrip("(")[0]) for part in parts]
    if parts and not lead.strip() and len(set(numbers)) == len(numbers):
        return [(0, lead), *zip(numbers, parts, strict=True)]
    for between in () if parts else (r"(?<=\n)(?!\n)", r"(?<=[,;])(?=.)"):
        if len(items := re.split(between, answer)) == count:
            return list(enumerate(items, 1))
    return [(0, answer)]


def matched_labels(answer: str, labels: Sequence[str]) -> list[int]:
    """The numbers of the labels that the answer has exactly, each at its own number."""
    if not labels:
        return []
    return sorted(
        number
        for number, part in by_number(answer, len(labels))
        if number
        and labels[number - 1]
        and _compared(re.sub(rf"^\s*(?=\(?{number}){_NUMBER}", "", part)) == _compared(labels[number - 1])
    )


def _without_picture(key: str) -> str:
    return with_pictures_as(key, lambda *_: "").strip()


def _compared(name: str) -> list[str]:
    """Its case and its hyphens don't matter, but the sign of "Rh-" does."""
    return re.sub(r"(?<=[^\W\d])-(?=[^\W\d])", " ", fold(name).casefold()).strip(" \n,;.").split()
