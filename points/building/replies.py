"""Save a model's reply: its points become proposals, and each that is refused gets its reason."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from weakspot.home.places import Subject
from weakspot.material.course import CourseSection
from weakspot.points.building.grounds import GroundedPoint, Ungrounded, ground
from weakspot.points.building.parts import BuildState, Part
from weakspot.points.building.pictures import SectionFigure, in_markdown
from weakspot.points.building.record import BuildRecord, add_to_record, key_of, load_record
from weakspot.points.candidates import Candidate
from weakspot.points.diagrams.store import link_for, store_pictures
from weakspot.points.ids import fresh_ids
from weakspot.points.ingest.deleted import deleted_rows
from weakspot.points.ingest.ledger import load_ledger
from weakspot.points.ingest.placement import Entry, NewRow, place_rows
from weakspot.points.keys import text_key
from weakspot.points.retirement import is_untouched
from weakspot.points.rows import with_cells
from weakspot.points.scanned import marking_steps
from weakspot.trackers.model import EXAM_HINT, NOTES, TAGS, Point, Tracker
from weakspot.trackers.notes import with_notes
from weakspot.trackers.sources import read_sources, write_sources
from weakspot.trackers.splice import Splice
from weakspot.tutor.points import Points, WrittenPoint
from weakspot.writer.edit import edit_tracker
from weakspot.writer.splices import with_columns

OVERLOOKED = "no point was given; write its points, or list it in skip"


class RefusedPoint(NamedTuple):
    number: int  # in the reply, from 1
    point: WrittenPoint
    reason: str


class KeptPoint(NamedTuple):
    id: str
    point: WrittenPoint
    grounded: GroundedPoint
    replaces: list[str]
    notes: str = ""


@dataclass
class CheckedReply:
    kept: list[KeptPoint] = field(default_factory=list)
    refused: list[RefusedPoint] = field(default_factory=list)
    repeated: list[Point] = field(default_factory=list)  # the rows that some points were already
    overlooked: list[str] = field(default_factory=list)  # the labels of passages that the reply is silent on
    pictures: list[bytes] = field(default_factory=list)  # that the kept points show


def save_reply(
    subject: Subject, state: BuildState, part: Part, reply: Points, *, is_a_retry: bool = False
) -> CheckedReply:
    """Add the points that pass the checks to the tracker, and record which sections are done.

    A section is done once it has a point, or the model has passed it over. One that teaches stays open if
    its points are refused, or if the reply says nothing of it.
    """
    edit = _ReplyEdit(subject, state, part, reply, is_a_retry)
    marking = marking_steps(subject, state.course)
    edit_tracker(subject, edit.add_rows, edit.add_columns, edit.weigh_and_link, *marking)
    add_to_record(subject, edit.news)
    return edit.checked


@dataclass
class _ReplyEdit:
    """The three steps that save a reply. They begin again if an editor saves the tracker meanwhile."""

    subject: Subject
    state: BuildState
    part: Part
    reply: Points
    is_a_retry: bool
    checked: CheckedReply = field(init=False)
    news: BuildRecord = field(init=False)

    def add_rows(self, tracker: Tracker) -> list[Splice]:
        state = replace(self.state, tracker=tracker, record=load_record(self.subject))
        self.checked = checked = _check(self.subject, state, self.part, self.reply)
        passed = _passed_over(state, self.part, self.reply, checked, is_a_retry=self.is_a_retry)
        self.news = _news(state, self.part, self.reply, checked, passed)
        refused = {one.point.passage for one in checked.refused}
        checked.overlooked = [
            label
            for label, section in self.part.labelled.items()
            if state.is_open(section) and key_of(section) not in self.news.sections and label not in refused
        ]
        store_pictures(self.subject, {link_for(self.subject, one): one for one in checked.pictures})
        return place_rows(tracker, _entries(state, checked.kept)) if checked.kept else []

    def add_columns(self, tracker: Tracker) -> list[Splice]:
        tables = {one.id: with_notes(tracker.points[one.id].within) for one in self.checked.kept}
        noted = {tables[one.id].table.header.number for one in self.checked.kept if one.notes}
        edits = []
        for line, table in {one.table.header.number: one for one in tables.values()}.items():
            wanted = [TAGS, NOTES] if line in noted else [TAGS]
            if lacking := [name for name in wanted if name not in table.columns]:
                edits += with_columns(table, lacking)
        return edits

    def weigh_and_link(self, tracker: Tracker) -> list[Splice]:
        kept = self.checked.kept
        edits = []
        for one in kept:
            row = tracker.points[one.id]
            cells = _weight_and_needs(one, kept, tracker) | ({NOTES: one.notes} if one.notes else {})
            edits.append(with_cells(row._replace(within=with_notes(row.within)), cells))
        return edits


def _check(subject: Subject, state: BuildState, part: Part, reply: Points) -> CheckedReply:
    tracker, ledger, ids = state.tracker, load_ledger(subject), fresh_ids(subject, state.tracker)
    checked = CheckedReply()
    ever = sorted(
        (dict(tracker.points) | deleted_rows(subject, tracker)).values(), key=lambda row: row.is_live
    )
    by_cue, asked = {text_key(row.cue): row for row in ever}, set[str]()
    for number, point in enumerate(reply.points, 1):
        rows = (tracker.points.get(one) for one in point.replaces)
        replaces = [row.id for row in rows if row and is_untouched(row, tracker, ledger)]
        try:
            grounded = ground(point, part.labelled)
            shown, read = _drawn(grounded.shows), _drawn(grounded.read_from)
            if shown:
                grounded = grounded._replace(cue=f"{grounded.cue}\n{in_markdown(subject, shown)}")
            cue, same = text_key(grounded.cue), by_cue.get(text_key(grounded.cue))
            if cue in asked:
                raise Ungrounded("an earlier point in the reply has this question")
            if same and _is_outdated(same, grounded, state):
                replaces.append(same.id)
            if same and same.id not in replaces and _is_there(same, grounded, tracker):
                checked.repeated.append(same)
                continue
        except Ungrounded as refusal:
            checked.refused.append(RefusedPoint(number, point, str(refusal)))
            continue
        asked.add(cue)
        # Beside the key, the picture lets the learner see a misreading.
        notes = f"Read from {in_markdown(subject, read)}" if read and read != shown else ""
        checked.kept.append(KeptPoint(next(ids), point, grounded, replaces, notes))
        checked.pictures += filter(None, (shown, read))
    return checked


def _drawn(figure: SectionFigure | None) -> bytes | None:
    if figure and not (picture := figure.drawn()):
        raise Ungrounded("it rests on a picture that was not among those given")
    return picture if figure else None


def _is_outdated(same: Point, grounded: GroundedPoint, state: BuildState) -> bool:
    """Whether a model gave this question another answer, from a text that has changed since."""
    is_asked = same.has_weight and same.is_live and same.id in state.tracker.points
    if not is_asked or text_key(same.answer) == text_key(grounded.answer):
        return False
    built_from = {key for key, ids in state.record.sections.items() if same.id in ids}
    return not built_from <= set(map(key_of, state.sections))


def _is_there(same: Point, grounded: GroundedPoint, tracker: Tracker) -> bool:
    """Whether a row with this question is the point already. Raises Ungrounded if it stands in the way."""
    is_alike = text_key(same.answer) == text_key(grounded.answer)
    if same.is_live and same.id in tracker.points:
        if not is_alike:
            raise Ungrounded(
                f"{same.id} has this question and another answer; ask it otherwise, or leave it out"
            )
        return True
    if is_alike:
        raise Ungrounded(f"it is {same.id}, which was dropped; ask something else")
    return False


def _passed_over(
    state: BuildState, part: Part, reply: Points, checked: CheckedReply, *, is_a_retry: bool
) -> set[str]:
    """The labels of the open sections that need no point."""
    in_doubt = {one.point.passage for one in checked.refused}
    is_all_empty = not (reply.points or is_a_retry)
    return {
        label
        for label, section in part.labelled.items()
        if state.is_open(section)
        and label not in in_doubt
        and (label in reply.skip or is_all_empty or not _may_teach(section))
    }


def _may_teach(section: CourseSection) -> bool:
    shows = section.is_only_pictures or any(one.purpose == "figure" for one in section.passages)
    return section.teaches or shows or not section.file.is_written


def _news(
    state: BuildState, part: Part, reply: Points, checked: CheckedReply, passed: set[str]
) -> BuildRecord:
    """What the reply adds to the record. An open section keeps its recall points, which alone cover it."""
    news = BuildRecord(replaces={one.id: one.replaces for one in checked.kept if one.replaces})
    going = {*reply.drop, *(row for one in checked.kept for row in one.replaces)}
    for label, section in part.labelled.items():
        rows = state.rows[section.id]
        own = [
            one.id for one in checked.kept if any(cited.id == section.id for cited in one.grounded.sections)
        ]
        own += [row.id for row in rows if row in checked.repeated]
        if own:
            news.sections.setdefault(key_of(section), []).extend(own)
        elif label in passed:
            news.sections.setdefault(key_of(section), [row.id for row in rows if row.id not in going])
        is_done = key_of(section) in news.sections or not state.is_open(section)
        if unwanted := [row.id for row in rows if row.id in reply.drop and (is_done or not row.is_recall)]:
            news.unwanted.setdefault(section.file.name, []).extend(unwanted)
    return news


def _entries(state: BuildState, kept: Sequence[KeptPoint]) -> list[Entry]:
    """The course's rows in its order, with each new one after those of its section."""
    return [entry for section in state.sections for entry in _in_section(state, section, kept)]


def _in_section(state: BuildState, section: CourseSection, kept: Sequence[KeptPoint]) -> Iterator[Entry]:
    title = state.course.titles.get(section.file.name, section.file.path.stem)
    place = Candidate("", "", (), title, section.topic, section.lecture)
    for row in state.rows[section.id]:
        first = read_sources(row.source)[0]
        is_first = state.course.section_at(first, row.answer) == section.id
        if is_first or (not section.passages and first == section.file.source(section.figures[0].place)):
            yield place, row
    for one in kept:
        cue, answer, sources, sections, is_inferred, is_unverified, _, _ = one.grounded
        if sections[0].id == section.id:
            statuses = {"inferred": is_inferred, "unverified": is_unverified, "proposed": True}
            status = ", ".join(name for name, holds in statuses.items() if holds)
            yield place, NewRow(one.id, cue, answer, write_sources(sources), status)


def _weight_and_needs(one: KeptPoint, kept: Sequence[KeptPoint], tracker: Tracker) -> dict[str, str]:
    """A new row's Tags and Needs.

    It can need only what came before it, so there is no loop. A need follows a row to what replaces it.
    """
    known = {row.id: row.id for row in tracker.points.values() if row.askable}
    for other in kept[: kept.index(one)]:
        known |= dict.fromkeys([*other.replaces, *filter(None, [other.point.name])], other.id)
    needs = dict.fromkeys(
        known[need] for need in one.point.needs if need in known and need not in one.replaces
    )
    return {
        TAGS: ", ".join([one.point.weight, *([EXAM_HINT] if one.point.exam_hint else [])]),
        "Needs": ", ".join(needs),
    }
