"""Merge one point into another that says the same."""

from weakspot.engine.answers import Standing, replay_answers
from weakspot.engine.prerequisites import loops, survivor
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject
from weakspot.trackers.markup import to_cell
from weakspot.trackers.model import MERGED_INTO, Point, Tracker
from weakspot.trackers.read import lacking_columns
from weakspot.trackers.window import Splice
from weakspot.writer import changes, history, splices
from weakspot.writer.edit import edit_tracker


def merge(subject: Subject, point_id: str, into: str) -> Point:
    """Set one row aside, and replay both rows' answers into the other. Returns the row that stays."""
    loops_before: list[list[str]] = []

    def set_aside(tracker: Tracker) -> list[Splice]:
        point = changes.find_point(tracker, point_id)
        changes.askable_point(tracker, into)
        if point_id == into or point.merged_into:
            cause = (
                f"{point_id} is {point.set_aside}" if point.merged_into else "a row can't merge into itself"
            )
            raise Refusal(
                "bad-merge", f"{tracker.path}:{point.line.number}: {cause}; name two different rows"
            )
        if "Status" not in point.within.columns:
            problem = lacking_columns(point.within.table, ("Status",))._replace(fix="add it")
            raise Refusal("missing-column", problem.describe(tracker.path))
        loops_before[:] = loops(tracker.points)
        status = to_cell(", ".join([*point.status, MERGED_INTO + into]))
        edits = [splices.rewrite(point.line, splices.fill(point.line, point.within, {"Status": status}))]
        return edits + [
            splices.delete(tracker.data, entry.line) for entry in [tracker.queue.get(point_id)] if entry
        ]

    def replay(tracker: Tracker) -> list[Splice]:
        point = tracker.points[into]
        if len(rings := list(loops(tracker.points))) > len(loops_before):
            cause = f"after this merge, rows would wait on each other ({' needs '.join(rings[-1])})"
            raise Refusal(
                "loop", f"{tracker.path}:{point.line.number}: {cause}; take one link out of Needs first"
            )
        return changes.edit_to(tracker, point, _merged_standing(subject, tracker, point)).splices

    return edit_tracker(subject, set_aside, replay).points[into]


def _merged_standing(subject: Subject, tracker: Tracker, point: Point) -> Standing:
    counted = [record for record in history.standing_answers(subject) if record.change]
    joined = [record for record in counted if survivor(record.point, tracker.points) is point]
    own = [record.change for record in joined if record.point == point.id and record.change]
    if len(own) == len(joined):
        return changes.standing_of(tracker, point)
    # Marks from before the history began, such as those typed in by hand, are the starting place.
    start = changes.standing_in(own[0].before) if own else changes.standing_of(tracker, point)
    return replay_answers(
        start, (changes.answer_in(record, tracker) for record in joined), tracker.settings.scheduler
    )
