"""The lines that ingest keeps in a tracker's Coverage section. The learner's own lines stay."""

import re
from collections.abc import Collection, Sequence

from weakspot.material.points import Extract
from weakspot.trackers.model import Tracker
from weakspot.trackers.sections import COVERAGE, POINTS, coverage_items, find_section, section_end
from weakspot.trackers.window import Splice
from weakspot.writer import splices

_UNREAD, _UNSOLVED, _BARREN = "Could not be read", "Exercises with no solution", "No points from"
_OURS = re.compile(rf"(?:{_UNREAD}|{_UNSOLVED}|{_BARREN}): (.+?)(?: \([^()]*\)|, lines? [\d, ]+|, under .*)?")


def unread(name: str, cause: str) -> str:
    return f"{_UNREAD}: {name} ({cause})"


def gaps_in(name: str, extract: Extract) -> list[str]:
    gaps = []
    if lines := extract.unsolved:
        gaps.append(f"{_UNSOLVED}: {name}, line{'s' * (len(lines) > 1)} {', '.join(map(str, lines))}")
    if not extract.points:
        gaps.append(f"{_BARREN}: {name}")
    elif extract.barren:
        gaps.append(f"{_BARREN}: {name}, under {'; '.join(extract.barren)}")
    return gaps


def update_coverage(tracker: Tracker, names: Collection[str], gaps: Sequence[str]) -> list[Splice]:
    """Make the section say `gaps` about the files with these names, which have just been read."""
    items = coverage_items(tracker)
    stale = [
        line
        for text, line in items
        if text not in gaps and (ours := _OURS.fullmatch(text)) and ours[1] in names
    ]
    known = {text for text, _ in items}
    added = [f"- {gap}" for gap in gaps if gap not in known]
    edits = [
        splices.rewrite(line, added.pop(0)) if added else splices.delete(tracker.data, line) for line in stale
    ]
    if not added:
        return edits
    if heading := find_section(tracker, COVERAGE):
        end = section_end(tracker, heading)
        if items:
            return [*edits, splices.insert_below(tracker.data, len(tracker.data[:end].rstrip()), added)]
        return [splices.insert_after_text(tracker.data, end, added)]
    points = find_section(tracker, POINTS)
    end = points.line.start if points and points.line.number > 1 else section_end(tracker)
    return [splices.insert_after_text(tracker.data, end, [f"## {COVERAGE}", "", *added])]
