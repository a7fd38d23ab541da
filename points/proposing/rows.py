"""Put proposals into a tracker, where they have no effect until they are confirmed."""

from collections.abc import Sequence
from typing import NamedTuple

from weakspot.home.places import Subject
from weakspot.points.ids import fresh_ids
from weakspot.points.ingest.deleted import deleted_rows
from weakspot.points.ingest.placement import topic_name
from weakspot.points.keys import text_key
from weakspot.points.loops import links_of, way
from weakspot.points.proposing.log import ProposalLog, link_key
from weakspot.points.rows import end_of_rows, new_table, with_cells
from weakspot.trackers.markup import escape, to_cell
from weakspot.trackers.model import POINT_COLUMNS, Tracker
from weakspot.trackers.sections import INFERRED, find_section, section_end
from weakspot.trackers.sources import source_files
from weakspot.trackers.splice import Splice
from weakspot.writer import splices
from weakspot.writer.edit import edit_tracker

_COLUMNS = {"ID", "Point", "Answer", "Source", "Status", "Needs"}


class ProposedRow(NamedTuple):
    cue: str
    answer: str
    source: str
    needs: Sequence[str] = ()


def add_rows(
    subject: Subject, rows: Sequence[ProposedRow], topic: str | None, status: str = "proposed"
) -> int:
    """Add the rows under this topic or, with none, as inferred rows, and say how many were new.

    One that the tracker has ever had is left out.
    """
    new: list[dict[str, str]] = []
    statuses = status if topic else f"inferred, {status}"

    def add(tracker: Tracker) -> list[Splice]:
        ever = dict(tracker.points) | deleted_rows(subject, tracker)
        known = {(text_key(point.cue), point.source) for point in ever.values()}
        cues = {cue for cue, _ in known}
        ids = fresh_ids(subject, tracker)
        new.clear()
        for row in rows:
            cue, is_match = text_key(row.cue), "; " in row.source  # which may share the words of a row
            if (cue, row.source) not in known and (is_match or cue not in cues):
                cues.add(cue)
                cells = (next(ids), row.cue, row.answer, row.source, statuses, ", ".join(row.needs))
                new.append(dict(zip(POINT_COLUMNS, map(to_cell, cells), strict=False)))
        return [_placed(tracker, new, topic)] if new else []

    if rows:
        edit_tracker(subject, add)
    return len(new)


def _placed(tracker: Tracker, rows: Sequence[dict[str, str]], topic: str | None) -> Splice:
    """The edit that puts the rows in the topic's table among their file's rows, or in a new one after it."""
    files = set(source_files(rows[0]["Source"]))
    beside = [
        point.within
        for point in tracker.points.values()
        if files.intersection(source_files(point.source)) and INFERRED not in point.within.topics
    ]
    name = topic_name(topic) if topic else INFERRED
    tables = (table for table in (beside if topic else tracker.tables) if table.topics[-1:] == (name,))
    if table := next((table for table in tables if table.columns.keys() >= _COLUMNS), None):
        return splices.insert_below(
            tracker.data, splices.last_line(table).start, [splices.row_for(table, row) for row in rows]
        )
    lines = new_table(rows)
    if topic and beside and beside[-1].table.headings:
        end = section_end(tracker, beside[-1].table.headings[-1])
        return splices.insert_after_text(tracker.data, end, [f"#### {escape(name)}", "", *lines])
    if not topic and (heading := find_section(tracker, INFERRED)):
        return splices.insert_after_text(tracker.data, section_end(tracker, heading), lines)
    title = f"{'###' if topic else '##'} {escape(name)}"
    return splices.insert_after_text(tracker.data, end_of_rows(tracker), [title, "", *lines])


def add_links(subject: Subject, links: Sequence[tuple[str, str]], log: ProposalLog) -> int:
    """How many links were proposed. None may name an unknown row, be decided already, or close a loop."""
    added: list[tuple[str, str]] = []

    def add(tracker: Tracker) -> list[Splice]:
        added.clear()
        graph = links_of(tracker, with_proposed=True)
        for point_id, need in links:
            point, other = tracker.points.get(point_id), tracker.points.get(need)
            if not (point and other and point.askable and other.askable and "Needs" in point.within.columns):
                continue
            is_decided = need in graph[point_id] or link_key(point_id, need) in log
            if not is_decided and not way(graph, need, point_id):
                graph[point_id].append(need)
                added.append((point_id, need))
        return [
            with_cells(point, {"Needs": ", ".join([*point.needs, *needs])})
            for point in tracker.points.values()
            if (needs := [f"{need}?" for point_id, need in added if point_id == point.id])
        ]

    if links:
        edit_tracker(subject, add)
    for link in added:
        log.add(link_key(*link))
    return len(added)
