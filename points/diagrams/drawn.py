"""The rows of covers that the learner has drawn or mended."""

from collections.abc import Mapping

from weakspot.home.places import Subject
from weakspot.points.diagrams.covers import CoveredPicture, cells_for
from weakspot.points.diagrams.store import stored_file
from weakspot.points.ingest.placement import after_the_points, can_hold, topic_name
from weakspot.points.rows import new_table, status_cell
from weakspot.trackers.markup import escape, pictures, to_cell
from weakspot.trackers.model import RECALL, Point, Tracker
from weakspot.trackers.sections import INFERRED
from weakspot.trackers.sources import read_sources
from weakspot.trackers.splice import Splice
from weakspot.writer import splices

_OWN_WORDS = "corrected"  # so that they are not looked for in the source


def new_row_at(tracker: Tracker, cells: Mapping[str, str], title: str) -> Splice:
    """Beside the rows from the nearest place in its file or, if it has none, under a heading of its own."""
    [source] = read_sources(cells["Source"])
    row = {name: to_cell(cell) for name, cell in cells.items()} | {"Status": f"{RECALL}, {_OWN_WORDS}"}
    neighbours = [
        (own.number, point)
        for point in tracker.points.values()
        if can_hold(point.within) and not point.within.lacks and INFERRED not in point.within.topics
        for own in read_sources(point.source)[:1]
        if own.file == source.file
    ]
    if not neighbours:
        return after_the_points(tracker, [f"### {escape(topic_name(title))}", "", *new_table([row])])
    _, nearest = min(
        reversed(neighbours), key=lambda one: (one[0] > source.number, abs(one[0] - source.number))
    )
    return splices.insert_below(tracker.data, nearest.line.start, [splices.row_for(nearest.within, row)])


def mended_cells(
    subject: Subject, point: Point, old: CoveredPicture, new: CoveredPicture
) -> tuple[dict[str, str], dict[str, bytes]]:
    """The row's new cells, and the files that they show. Hand-written words stay while they still fit."""
    now = cells_for(subject, new)
    was = cells_for(subject, old)
    old_question, new_question = (cells.cue.split("\n")[0] for cells in (was, now))
    cue = now.cue
    if old_question in point.cue or old_question == new_question:
        covered = next(
            link for link in pictures(point.cue) if stored_file(subject, subject.file.parent / link)
        )
        cue = point.cue.replace(old_question, new_question).replace(covered, pictures(now.cue)[0])
    if now.answer == was.answer:
        return {"Point": cue}, now.files
    status = status_cell(point, add=[RECALL, _OWN_WORDS])
    return {"Point": cue, "Answer": now.answer, "Status": status}, now.files
