"""What a model is shown of a row: its words and its passages, each under a label."""

from collections.abc import Sequence
from typing import NamedTuple

from weakspot.engine.questions import choices
from weakspot.home.digest import digest
from weakspot.home.places import Subject
from weakspot.material.cache import named_files
from weakspot.material.passages import Passage, around, holds, nearest
from weakspot.trackers.markup import GAP, plain
from weakspot.trackers.model import Point, Tracker
from weakspot.trackers.sources import read_sources
from weakspot.tutor import pool
from weakspot.tutor.written import row_key

ROW = "S1"

_MOST_LETTERS = 1500
_NEIGHBOURS = 2


class CitedPassage(NamedTuple):
    text: str
    source: str
    is_code: bool = False


class Brief(NamedTuple):
    point: Point
    passages: dict[str, CitedPassage]  # by label, with the row itself first
    stamps: list[pool.Stamp]
    claims: list[str]  # unverified, and never shown to the model

    @property
    def code(self) -> str:
        """The code with its output, if the row asks what some code shows. Otherwise it is empty."""
        _, found, code = self.point.cue.partition("\n`")
        return f"`{code}\n{self.point.answer}" if found and self.point.answer.startswith("`") else ""

    @property
    def key(self) -> str:
        return f"{row_key(self.point)}-{digest(*(cited.text for cited in self.passages.values()))}"


def statement(point: Point) -> str:
    """A row as one piece of text."""
    cue, answer = plain(point.cue), plain(point.answer)
    if options := choices(cue):  # a wrong choice is no fact
        cue = "\n".join(cue.split("\n")[: -len(options)])
    if GAP in cue and not holds(answer, cue.partition(GAP)[0] or "…"):
        return cue.replace(GAP, answer)
    return f"{cue}\n{answer}"


def brief_for(subject: Subject, tracker: Tracker, point: Point) -> Brief:
    """The row, with the passages around it in its first written source that holds its answer.

    Where a source and the row differ, the row is the truth.
    """
    claims = [
        plain(row.answer)
        for row in tracker.points.values()
        if "unverified" in row.status and not row.merged_into
    ]
    sources = [source for source in read_sources(point.source) if source.unit]
    files = named_files(subject, tracker, (source.file for source in sources))
    cited, letters = [CitedPassage(statement(point), "")], 0
    for source in sources:
        if not (file := files.get(source.file)) or not file.is_written:
            continue
        passages, unit = file.reading.passages, file.reading.unit
        if (place := nearest(passages, unit, source.number, point.cue, point.answer)) is None:
            continue
        for passage in _near(passages, around(passages, unit, place), widen=unit == "L"):
            text = passage.shown
            is_new = len(text) > 12 and all(text not in other.text for other in cited[1:])
            if (
                is_new
                and letters + len(text) <= _MOST_LETTERS
                and not any(holds(text, claim) for claim in claims if claim)
            ):
                cited.append(CitedPassage(text, str(file.source(passage.place)), passage.kind == "code"))
                letters += len(text)
        if letters:  # another source would say the same again
            break
    labelled = {f"S{number}": one for number, one in enumerate(cited, 1)}
    return Brief(point, labelled, [pool.stamp_of(str(file.path)) for file in files.values()], claims)


def _near(passages: Sequence[Passage], here: Sequence[Passage], *, widen: bool) -> list[Passage]:
    """The passages at the place and then, in running text, their neighbours in the same section."""
    near = list(here)
    if widen and here:
        start = passages.index(here[0])
        end = start + len(here)
        beside = [*passages[end : end + _NEIGHBOURS], *passages[max(start - _NEIGHBOURS, 0) : start]]
        near += [passage for passage in beside if passage.section == here[0].section]
    return [passage for passage in near if passage.teaches and passage.kind != "heading"]
