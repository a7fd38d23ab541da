"""The value that each part of a tracker is to have, where two copies differ."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from weakspot.home.digest import digest
from weakspot.writer.joining.layout import ROW, THERE, PartName, TakenApart, Values
from weakspot.writer.joining.lineage import Lineage


class Dispute(NamedTuple):
    """A cell or a setting that was edited two ways, or of which it can't be told which copy edited it."""

    point: str  # empty for a setting
    name: str  # of the column or the setting
    cue: str
    values: tuple[str, str]  # in sorted order, so that both devices are asked the same
    origins: tuple[str, str] = ("", "")  # the files or git's sides that have each value, where that is known

    @property
    def token(self) -> str:
        return digest(self.point, self.name, *self.values)[:6]


Choices = Mapping[str, int]  # for a dispute's token, or for ANY, which of its values is wanted: 1 or 2
ANY = "*"


@dataclass
class Settlement:
    values: Values
    edits: list[PartName] = field(default_factory=list)  # that one copy had made, or that the learner chose
    disputes: list[Dispute] = field(default_factory=list)  # still open
    kept: list[str] = field(default_factory=list)  # points that one copy deleted and the other edited


def decide(first: TakenApart, second: TakenApart, lineage: Lineage, choices: Choices) -> Settlement:
    """Whatever only one copy has is kept, unless the other is known to have taken it out."""
    made = Settlement(second.values | first.values)
    for part in sorted({part for part, _ in first.values.items() ^ second.values.items()}):
        if part.kind == "cell" and not (part.within in first.rows and part.within in second.rows):
            if part.name == ROW:
                _decide_row(made, part, first if part.within in first.rows else second, lineage)
            continue
        values = first.values.get(part, ""), second.values.get(part, "")
        value = lineage.newer(part, *values)
        if value is None and part.name == "Source":  # a card that was written on both has two files
            value = next((one for one in values if f"/{part.within}.md#" in one), None)
        if value is None and part.kind in ("cell", "setting") and (all(values) or lineage.bases):
            value = _chosen(made, part, values, choices)
        made.values[part] = max(values) if value is None else value
        made.edits.append(part)
    _keep_what_is_linked_to(made, first, second)
    return made


def _keep_what_is_linked_to(made: Settlement, first: TakenApart, second: TakenApart) -> None:
    """A point that one copy deleted stays if the other has since linked or merged a row to it."""
    for part in made.edits:
        if (
            part.kind == "cell"
            and part.name in (ROW, "Needs", "Status")
            and made.values[PartName("cell", part.within, ROW)]
        ):
            cells = [PartName("cell", part.within, column) for column in ("Needs", "Status")]
            named, *copies = (
                {*re.findall(r"[\w-]+", " ".join(values.get(cell, "") for cell in cells))}
                for values in (made.values, first.values, second.values)
            )
            for name in sorted(named - set.intersection(*copies)):
                if made.values.get(row := PartName("cell", name, ROW)) == "":
                    made.values[row] = THERE
                    made.kept.append(name)


def _decide_row(made: Settlement, part: PartName, holder: TakenApart, lineage: Lineage) -> None:
    made.edits.append(part)
    if lineage.newer(part, THERE, "") != "":
        return
    cells = (PartName("cell", part.within, column) for column in ("Point", "Answer"))
    if all(lineage.parted_with(cell, holder.values.get(cell, "")) for cell in cells):
        made.values[part] = ""
    else:
        made.kept.append(part.within)


def _chosen(made: Settlement, part: PartName, values: tuple[str, str], choices: Choices) -> str:
    point = part.within if part.kind == "cell" else ""
    cue = made.values.get(PartName("cell", point, "Point"), "") if part.name != "Point" else ""
    dispute = Dispute(point, part.name, cue, (min(values), max(values)))
    if dispute.token not in choices:
        made.disputes.append(dispute)
    return dispute.values[choices.get(dispute.token, choices.get(ANY, 2)) - 1]
