"""The `name:: value` properties of Dataview and Logseq, which look like an Obsidian card."""

import re
from collections.abc import Sequence

from weakspot.trackers.sections import name_key

PROPERTY = "a property, which is no card; if it is one, take out the space after its ::"
IN_BRACKETS = r"\[[^\[\]:\n]{1,60}::(?:\[\[[^\[\]]*\]\]|[^\[\]])*\]|\([\w -]{1,60}:: [^()]*\)"

_SPACED = re.compile(r"[\s>]*(?:[-*+] +)?(?P<name>[^:]*[^\s:])::(?: |$)")
_NAME = re.compile(r"[*_]*[^\W\d][\w.-]*(?: [\w-]+)?[*_]*")
_USUAL = re.compile(
    r"id|tags?|alias(?:es)?|title|type|status|authors?|sources?|url|links?|up|parent|related|topics?|course"
    r"|date|created|modified|updated|due|rating|priority|collapsed|card(?:last|next|repeats|ease)\w*"
)


def properties_among(lines: Sequence[tuple[str, bool]], *, may_all_be_cards: bool) -> set[str]:
    """The lines that are properties, of a note's lines with `::`. Each comes with whether it has dates.

    A property has a short name, and a space after its `::` but none before. Some people write cards in that
    way too, which shows in one that has dates or a longer question.
    """
    names = [(line, found["name"], has_dates) for line, has_dates in lines if (found := _SPACED.match(line))]
    is_habit = any(has_dates or not _NAME.fullmatch(name) for _, name, has_dates in names)
    are_cards = is_habit or (may_all_be_cards and len(names) == len(lines))
    return {
        line
        for line, name, has_dates in names
        if not has_dates and _NAME.fullmatch(name) and (not are_cards or _USUAL.fullmatch(name_key(name)))
    }
