"""A recall point's answer as lines, each of which the learner had or left out."""

import re

from weakspot.trackers.model import Point

MOST_LINES = 9  # a digit ticks each

_MARKER = r"^(?:[-+*•]|\d{1,2}[.)])\s+"


def lines_to_tick(point: Point) -> list[str]:
    """Without their bullets and numbers. Empty for a row that is marked as a whole, as one of one line is."""
    if not point.is_recall:
        return []
    lines = [re.sub(_MARKER, "", line.strip()) for line in point.answer.split("\n") if line.strip()]
    if len(lines) > MOST_LINES:
        lines[MOST_LINES - 1 :] = ["\n".join(lines[MOST_LINES - 1 :])]
    return lines if len(lines) > 1 else []
