"""Where each value of a dispute comes from, for the learner to know it by."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from weakspot.trackers.model import Tracker
from weakspot.writer.joining.deciding import Dispute
from weakspot.writer.joining.layout import PartName, TakenApart
from weakspot.writer.joining.markers import trackers_in


def with_origins(
    disputes: Sequence[Dispute], texts: Mapping[str, Sequence[bytes]], path: Path
) -> list[Dispute]:
    """`texts` has the copies, by what the learner would call them."""
    copies = {
        name: [_Copy(one) for text in sides for one in trackers_in(text, path)]
        for name, sides in texts.items()
    }

    def origin(dispute: Dispute, value: str) -> str:
        return " and ".join(name for name in copies if any(one.has(dispute, value) for one in copies[name]))

    named = []
    for dispute in disputes:
        first, second = (origin(dispute, value) for value in dispute.values)
        named.append(dispute._replace(origins=(first, second)) if first != second else dispute)
    return named


class _Copy:
    def __init__(self, tracker: Tracker) -> None:
        self.values = TakenApart(tracker, {name: name for name in tracker.points}).values
        self.by_cue = defaultdict[str, list[str]](list)
        for part, value in self.values.items():
            if (part.kind, part.name) == ("cell", "Point"):
                self.by_cue[value].append(part.within)

    def has(self, dispute: Dispute, value: str) -> bool:
        """A row is known by its question before its ID, which the join may have changed."""
        if not dispute.point:
            settings = {part.name: one for part, one in self.values.items() if part.kind == "setting"}
            return settings.get(dispute.name, "") == value
        rows = self.by_cue.get(dispute.cue or value, [])
        if dispute.point in rows or not rows:
            rows = [dispute.point] if PartName("cell", dispute.point, "Point") in self.values else []
        return any(self.values.get(PartName("cell", row, dispute.name), "") == value for row in rows)
