"""Bring a tracker's rows up to date with its course. The learner's own edits stay."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Literal, NamedTuple

from weakspot.material.course.model import CoursePoint
from weakspot.material.course.spoken import MOST_CLAIMS_A_LECTURE
from weakspot.material.finders.cues import in_context
from weakspot.material.passages import nearest
from weakspot.subjects.ingest.course import Course
from weakspot.subjects.ingest.ledger import Ledger
from weakspot.subjects.ingest.matching import match, text_key, unreadable_cues
from weakspot.subjects.ingest.placing import NewRow, place_rows
from weakspot.subjects.rows import status_cell, with_cells
from weakspot.trackers.markup import from_cell, to_cell
from weakspot.trackers.model import NOT_READ, SOURCE_GONE, Point, Tracker
from weakspot.trackers.sources import Source, find_source, material_folders, read_sources, write_sources
from weakspot.trackers.window import Splice


class Change(NamedTuple):
    """`kept` is an answer that changed in the source, where the row's own stays."""

    kind: Literal["added", "verified", "changed", "kept", "reworded", "moved", "gone"]
    id: str
    source: str
    now: str = ""
    before: str = ""


@dataclass
class Update:
    """One pass over a tracker. `run` may be called again, if an editor changes the file meanwhile."""

    course: Course
    ledger: Ledger
    changes: list[Change] = field(default_factory=list)
    seen: dict[str, tuple[str, str]] = field(default_factory=dict)  # the next ledger's points
    known: int = 0

    def run(self, tracker: Tracker, ids: Iterator[str]) -> list[Splice]:
        self.changes = []
        self.seen = {row: texts for row, texts in self.ledger.points.items() if row in tracker.points}
        folders, points = material_folders(tracker), self.course.points
        self.exists = cache(lambda name: name in self.course.files or bool(find_source(name, folders)))
        on_disk = {
            s.file for row in tracker.points.values() for s in read_sources(row.source) if self.exists(s.file)
        }
        known = match(tracker, points, self.ledger, on_disk, self._is_stale)
        self.known, matched = len(known), {row.id for row, _ in known.values()}
        edits = [self._update(row, point) for row, point in known.values()]
        edits += [self._look_for(row) for row in tracker.points.values() if row.id not in matched]
        new = self._new_rows(tracker, [n for n in range(len(points)) if n not in known], ids)
        rows = [known[n][0] if n in known else new.get(n) for n in range(len(points))]
        placed = [(point, row) for point, row in zip(points, rows, strict=True) if row]
        return [*filter(None, edits), *place_rows(tracker, placed)]

    def _update(self, row: Point, point: CoursePoint) -> Splice | None:
        cue, answer = self.ledger.points.get(row.id, (None, None))
        if point.unverified and "unverified" not in row.status:  # the learner has judged it
            return self._look_for(row)
        self.seen[row.id] = (_as_read(point.cue), _as_read(point.answer))
        kept = [
            s
            for s in read_sources(row.source)
            if s.file not in self.course.files and (not s.unit or self.exists(s.file))
        ]
        kept += [s for s in read_sources(row.source) if self._is_confirming(s, point)]
        source = write_sources([*point.sources, *kept])
        cells = {"Source": source} if set(read_sources(row.source)) != {*point.sources, *kept} else {}
        cells |= {"Status": status_cell(row, remove=[SOURCE_GONE])} if SOURCE_GONE in row.status else {}
        new_cue, new_answer = self.seen[row.id]
        if "unverified" in row.status and not point.unverified:
            status = status_cell(row, remove=["unverified", SOURCE_GONE])
            cells |= {"Point": new_cue, "Answer": new_answer, "Status": status}
            self._note("verified", row, source, new_answer)
        elif text_key(row.answer) != text_key(new_answer) and new_answer != answer and row.answer != answer:
            self._note("kept", row, source, new_answer)
        else:
            cells |= {"Answer": new_answer} if row.answer == answer != new_answer else {}
            if cue and cue != new_cue and row.cue in (cue, _as_read(in_context(cue, point.title))):
                cells["Point"] = row.cue.removesuffix(cue) + new_cue
            if "Answer" in cells and text_key(row.answer) != text_key(new_answer):
                self._note("changed", row, source, new_answer)
            elif "Point" in cells:
                self.changes.append(Change("reworded", row.id, source, cells["Point"], row.cue))
            elif cells.keys() & row.within.columns.keys():
                self._note("moved", row, source)
        return with_cells(row, cells) if cells else None

    def _is_confirming(self, source: Source, point: CoursePoint) -> bool:
        """Captions that the learner judged to agree, which code would not name."""
        file = self.course.files.get(source.file)
        return (
            bool(file and not file.is_written)
            and all(own.file != source.file for own in point.sources)
            and not point.unverified
        )

    def _places(self, row: Point) -> list[Source | None]:
        """Where each of its sources has the answer now. One that can't be read is given the benefit of the doubt."""
        wordings = dict.fromkeys([row[1:3], self.ledger.points.get(row.id, row[1:3])])
        places: list[Source | None] = []
        for source in read_sources(row.source):
            file = self.course.files.get(source.file)
            if not file or file.reading.cause or not source.unit:
                places.append(source if not source.unit or self.exists(source.file) else None)
                continue
            found = (
                nearest(file.reading.passages, file.reading.unit, source.number, *one) for one in wordings
            )
            place = next((place for place in found if place is not None), None)
            places.append(None if place is None else file.source(place))
        return places

    def _is_stale(self, row: Point) -> bool:
        return any(source.unit for source in read_sources(row.source)) and not any(self._places(row))

    def _look_for(self, row: Point) -> Splice | None:
        """A row that is none of the course's points: the learner's own, or one that its source has lost."""
        if not set(row.status).isdisjoint(NOT_READ) or row.set_aside not in (None, "unverified"):
            return None
        sources, places = read_sources(row.source), self._places(row)
        is_ours = row.id in self.ledger.points or not any(self.exists(source.file) for source in sources)
        if is_ours and self._is_stale(row):
            self._note("gone", row, row.source)
            return (
                None
                if SOURCE_GONE in row.status
                else with_cells(row, {"Status": status_cell(row, add=[SOURCE_GONE])})
            )
        moved = [place or source for source, place in zip(sources, places, strict=True)]
        cells = {"Source": write_sources(moved)} if moved != sources else {}
        if SOURCE_GONE in row.status and any(places):
            cells["Status"] = status_cell(row, remove=[SOURCE_GONE])
        if cells:
            self._note("moved", row, write_sources(moved))
        return with_cells(row, cells) if cells else None

    def _new_rows(self, tracker: Tracker, numbers: Sequence[int], ids: Iterator[str]) -> dict[int, NewRow]:
        lecture_of = {file.name: n for n, lecture in enumerate(self.course.lectures) for file in lecture}
        verified = {change.id for change in self.changes if change.kind == "verified"}
        waiting = (
            row for row in tracker.points.values() if "unverified" in row.status and row.id not in verified
        )
        claims = Counter(
            lecture_of.get(source.file) for row in waiting for source in read_sources(row.source)[:1]
        )
        unreadable, points = unreadable_cues(tracker), {}
        for number in numbers:
            point = self.course.points[number]
            is_wanted = any(source.file in self.course.given for source in point.sources)
            has_room = not point.unverified or claims[point.lecture] < MOST_CLAIMS_A_LECTURE
            if (
                is_wanted
                and has_room
                and unreadable.isdisjoint(map(text_key, (point.cue, in_context(point.cue, point.title))))
            ):
                claims[point.lecture] += point.unverified
                points[number] = point
        # Where a cue has different answers in different places, it names its document.
        cues = [one.cue for one in (*points.values(), *tracker.points.values())] if points else []
        uses, rows = Counter(map(text_key, cues)), {}
        for number, point in points.items():
            cue = (
                in_context(point.cue, point.title)
                if uses[text_key(point.cue)] > 1 and not point.unverified
                else point.cue
            )
            row = rows[number] = NewRow(
                next(ids), cue, point.answer, write_sources(point.sources), "unverified" * point.unverified
            )
            self.seen[row.id] = (_as_read(point.cue), _as_read(point.answer))
            self.changes.append(Change("added", row.id, row.source, cue))
        return rows

    def _note(
        self,
        kind: Literal["verified", "changed", "kept", "moved", "gone"],
        row: Point,
        source: str,
        now: str = "",
    ) -> None:
        if row.set_aside != "retired":
            self.changes.append(Change(kind, row.id, source, now, row.answer))


def _as_read(markdown: str) -> str:
    """As it will be when it is read back from its cell."""
    return from_cell(to_cell(markdown))
