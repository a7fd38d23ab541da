"""Lines that each give a date and then what happened."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from weakspot.material import context
from weakspot.material.blocks import Block
from weakspot.material.text import markdown, unemphasised, word_count
from weakspot.points.candidates import Found

_DAY = r"(?:\d\d?(?:[-–]\d\d?)? )?(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.?(?: \d\d?,)?"
_YEAR = r"(?:1\d{3}|20\d\d)(?:[-–]\d{2,4})?"
_EVENT = re.compile(rf"(?P<date>{_DAY}(?: {_YEAR})?|{_YEAR})(?::| [-–—])? (?P<event>[A-Z].{{8,}})")
_FEWEST_EVENTS, _LONGEST_EVENT_WORDS = 3, 16


def find_timelines(blocks: Sequence[Block]) -> Iterator[Found]:
    lines = ((block, block.kind == "text" and _EVENT.fullmatch(unemphasised(block.text))) for block in blocks)
    for _, group in groupby(lines, key=lambda line: bool(line[1])):
        events = [(block, found) for block, found in group if found]
        # Without a year, or with this century's alone, it is more likely the course's own calendar.
        is_history = any(re.search(r"\b1\d{3}", found["date"]) for _, found in events)
        if len(events) < _FEWEST_EVENTS or not is_history:
            continue
        for block, found in events:
            event = found["event"]
            if word_count(event) <= _LONGEST_EVENT_WORDS and context.stands_alone(event):
                yield Found(f"{markdown(event).rstrip('.')}: when?", found["date"], block.line, is_dated=True)
