"""Bring a tracker's rows up to date with its course. The learner's own edits stay."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from weakspot.material.cards import OWN_CARDS
from weakspot.material.course import Course
from weakspot.material.files import is_exercise
from weakspot.points.candidates import Candidate
from weakspot.points.diagrams.rows import numbered_labels, shows_a_figure
from weakspot.points.ingest.additions import new_rows
from weakspot.points.ingest.ledger import Ledger, Wordings
from weakspot.points.ingest.matching import cue_keys, match
from weakspot.points.ingest.placement import NewRow, place_rows
from weakspot.points.ingest.whereabouts import Whereabouts
from weakspot.points.keys import text_key
from weakspot.points.patterns.cues import in_context
from weakspot.points.retirement import is_untouched, retire
from weakspot.points.rows import status_cell, with_cells
from weakspot.points.scanned import awaits_its_scan
from weakspot.points.speech.claims import find_claims
from weakspot.trackers.markup import escape, from_cell, to_cell
from weakspot.trackers.model import NOT_READ, RECALL, SOURCE_GONE, Point, Tracker
from weakspot.trackers.sources import Source, read_sources, write_sources
from weakspot.trackers.splice import Splice

# `kept` is an answer that differs from the source's, where the row's own stays.
Kind = Literal["added", "verified", "unverified", "changed", "kept", "reworded", "moved", "gone", "retired"]
Cells = dict[str, str]


class RowUpdate(NamedTuple):
    kind: Kind
    id: str
    source: str
    now: str = ""
    before: str = ""


class Reconciliation:
    """One pass over a tracker: its edits, what to tell the learner, and what to remember."""

    def __init__(
        self,
        tracker: Tracker,
        course: Course,
        points: Sequence[Candidate],
        ledger: Ledger,
        ids: Iterator[str],
        deleted: dict[str, Point],
        *,
        rebuild: bool = False,
    ) -> None:
        self.course, self.ledger, self.where = course, ledger, Whereabouts(tracker, course, ledger)
        self.changes: list[RowUpdate] = []
        ever = tracker.with_points(dict(tracker.points) | deleted)
        self.seen = {row_id: texts for row_id, texts in ledger.points.items() if row_id in ever.points}
        self.unused = Wordings()

        self._spare = {
            row.id for row in tracker.points.values() if rebuild and self._may_retire(row, tracker)
        }
        matched = {
            number: (row, point)
            for number, (row, point) in match(ever, points, self.where).items()
            if not (row.id in self._spare and self._is_asked_anew(row, point))
        }
        known = {number: pair for number, pair in matched.items() if pair[0].id not in deleted}
        # A card that the learner has written is wanted, even if it says what a deleted row said.
        had = known | {number: pair for number, pair in matched.items() if not pair[1].is_card}
        point_of = {row.id: point for row, point in known.values()}
        self.known, self.unmade = len(known), tracker.points.keys() - point_of.keys()
        self.splices: list[Splice] = []
        for row in tracker.points.values():
            point = point_of.get(row.id)
            is_judged = point and point.unverified and "unverified" not in row.status  # by the learner
            if point and self._is_only_put_anew(row, point):
                self.unused[row.id], point = _as_stored(point), None
            if cells := self._follow(row, point) if point and not is_judged else self._look_for(row):
                self.splices.append(with_cells(row, cells))

        new = new_rows(ever, course, points, had, ids, self._recalled_otherwise(ever, point_of.keys()))
        for number, added in new.items():
            self.seen[added.id] = _as_stored(points[number])
            self.changes.append(RowUpdate("added", added.id, added.source, added.cue))
        # A card that was given a topic of its own draws no others there.
        rows: dict[int, Point | NewRow] = {
            number: row
            for number, (row, point) in known.items()
            if not point.is_card or row.topic == OWN_CARDS
        }
        rows |= new
        self.splices += place_rows(tracker, [(points[n], rows[n]) for n in sorted(rows)])

    def prune(self, tracker: Tracker) -> list[Splice]:
        """Retire the untouched rows that are none of the course's points now.

        Their files must be readable.
        """
        rows = [
            row for row in tracker.points.values() if row.id in self.unmade and self._may_retire(row, tracker)
        ]
        retired = {row.id for row in rows}
        self.changes = [change for change in self.changes if change.id not in retired]
        self.changes += [RowUpdate("retired", row.id, row.source, row.cue) for row in rows]
        return [*map(retire, rows)]

    def _may_retire(self, row: Point, tracker: Tracker) -> bool:
        is_spare = is_untouched(row, tracker, self.ledger)
        return is_spare and self._was_just_read(row) and not self.where.awaits_ocr(row)

    def _is_asked_anew(self, row: Point, point: Candidate) -> bool:
        """Whether a rebuild replaces it, as a recall point whose cue has another form now."""
        return (
            row.is_recall and text_key(row.cue) not in cue_keys(point) and self._is_only_put_anew(row, point)
        )

    def _recalled_otherwise(self, tracker: Tracker, matched: Collection[str]) -> list[Point]:
        """The recall rows that stay, in other words than the makers would give their passages now."""
        return [
            row
            for row in tracker.points.values()
            if row.is_recall
            and (row.id in self.unused if row.id in matched else row.id not in self._spare)
            and not self.where.is_lost(row)
        ]

    def _was_just_read(self, row: Point) -> bool:
        if awaits_its_scan(row, self.course):
            return False
        files = [self.where.file(source.file) for source in read_sources(row.source)[:1]]
        return any(file and file.name in self.course.given and not file.reading.cause for file in files)

    def _is_only_put_anew(self, row: Point, point: Candidate) -> bool:
        """An earlier version worded the row, and it is the makers that have changed since, not its source."""
        wording = _as_stored(point)
        is_verified = "unverified" in row.status and not point.unverified
        is_unchanged = self.ledger.points.get(row.id, wording) == wording
        if is_unchanged or is_verified or point.is_card or row.is_exercise or shows_a_figure(point.cue):
            return False
        is_as_before = self.ledger.unused is None or self.ledger.unused.get(row.id) == wording
        return is_as_before and not self.where.is_lost(row)

    def _follow(self, row: Point, point: Candidate) -> Cells:
        """A cell follows its source unless the learner has changed it."""
        old_cue, old_answer = self.ledger.points.get(row.id, ("", ""))
        cue, answer = self.seen[row.id] = _as_stored(point)
        own = read_sources(row.source)
        sources = [*point.sources, *(source for source in own if self._is_the_learners(source, point))]
        cells = {"Source": write_sources(sources)} if set(own) != set(sources) else {}
        if SOURCE_GONE in row.status:
            cells["Status"] = status_cell(row, remove=[SOURCE_GONE])
        if "unverified" in row.status and not point.unverified:
            cells["Status"] = status_cell(row, remove=["unverified", SOURCE_GONE])
            if old_cue in ("", row.cue) and old_answer in ("", row.answer):
                cells |= {"Point": cue, "Answer": answer}
                if point.is_recall:
                    cells["Status"] = status_cell(row, add=[RECALL], remove=["unverified", SOURCE_GONE])
            elif old_answer == row.answer:  # the learner's own question may ask for any part of it
                cells["Answer"] = point.sentence or answer
            self._note("verified", row, cells, point.sentence or answer, old_answer or row.answer)
            return cells

        if shows_a_figure(cue):
            return cells | self._follow_diagram(row, cells, (old_cue, old_answer), (cue, answer))
        differs = text_key(row.answer) != text_key(answer)
        if differs and old_answer not in (answer, row.answer):
            self._note("kept", row, cells, answer, row.answer)
            return cells
        if row.answer == old_answer != answer:
            cells["Answer"] = answer
        if old_cue not in ("", cue) and row.cue in (old_cue, in_context(old_cue, point.title)):
            cells["Point"] = row.cue.removesuffix(old_cue) + cue
        if differs and "Answer" in cells:
            self._note("changed", row, cells, answer, row.answer)
        elif "Point" in cells:
            self._note("reworded", row, cells, cells["Point"], row.cue)
        elif cells:
            self._note("moved", row, cells)
        return cells

    def _follow_diagram(self, row: Point, cells: Cells, old: tuple[str, str], new: tuple[str, str]) -> Cells:
        """The covers and their labels change together or not at all, or the numbers would not agree."""
        if (row.cue, row.answer) != old or old == new:
            if cells:
                self._note("moved", row, cells)
            return {}
        before, now = (", ".join(numbered_labels(answer).values()) for _, answer in (old, new))
        if before != now:
            self._note("changed", row, cells, escape(now), escape(before))
        elif cells:
            self._note("moved", row, cells)
        return {"Point": new[0], "Answer": new[1]}

    def _is_the_learners(self, source: Source, point: Candidate) -> bool:
        """A book that they named, captions that they judged to agree, or an exercise's worked example."""
        if is_exercise(Path(point.sources[0].file)) and not is_exercise(Path(source.file)):
            return True
        if not (file := self.where.file(source.file)):
            return not source.unit or self.where.exists(source.file)
        is_extra = all(own.file != file.name for own in point.sources)
        return is_extra and (bool(file.reading.cause) or not (file.is_written or point.unverified))

    def _look_for(self, row: Point) -> Cells:
        """A row that is none of the course's points: the learner's own, or one that its source has lost."""
        sources = read_sources(row.source)
        if row.is_exercise and row.askable and not any(self.where.exists(one.file) for one in sources[:1]):
            return self._gone(row)
        if not set(row.status).isdisjoint(NOT_READ) or not (row.askable or row.is_waiting):
            return {}
        if row.askable and self._was_taken_for_written(row):
            self._note("unverified", row, {})
            return {"Status": status_cell(row, add=["unverified"])}
        was_ingested = row.id in self.ledger.points or not any(self.where.exists(s.file) for s in sources)
        if (was_ingested or row.has_weight) and self.where.is_lost(row):
            return self._gone(row)
        places = self.where.places(row)
        moved = [place or source for source, place in zip(sources, places, strict=True)]
        cells = {"Source": write_sources(moved)} if moved != sources else {}
        if SOURCE_GONE in row.status and any(places) and not self.where.is_lost(row):
            cells["Status"] = status_cell(row, remove=[SOURCE_GONE])
        if cells:
            self._note("moved", row, cells)
        return cells

    def _gone(self, row: Point) -> Cells:
        self._note("gone", row, {})
        return {} if SOURCE_GONE in row.status else {"Status": status_cell(row, add=[SOURCE_GONE])}

    def _was_taken_for_written(self, row: Point) -> bool:
        """Its file has since been named a transcript. A claim that the learner cleared is no such row."""
        cue, answer = self.ledger.points.get(row.id, ("", ""))
        sources = read_sources(row.source)
        if not cue or not sources or not all(map(self.where.is_spoken, sources)):
            return False
        if row.is_recall:
            return True
        files = filter(None, (self.where.file(source.file) for source in sources))
        claims = (text_key(claim.sentence) for file in files for claim in find_claims(file.reading))
        return text_key(answer) not in claims

    def _note(self, kind: Kind, row: Point, cells: Cells, now: str = "", before: str = "") -> None:
        if "retired" not in row.status and not row.merged_into:
            self.changes.append(RowUpdate(kind, row.id, cells.get("Source", row.source), now, before))


def _as_stored(point: Candidate) -> tuple[str, str]:
    """Its cue and answer as they will be when they are read back from their cells."""
    return from_cell(to_cell(point.cue)), from_cell(to_cell(point.answer))
