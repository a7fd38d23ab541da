"""Merge points into another that says the same."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial

from weakspot.engine.answers import PointState, replay_answers
from weakspot.engine.prerequisites import with_merged
from weakspot.home.errors import Refusal
from weakspot.home.messages import arising_in
from weakspot.home.places import Subject, SubjectName, find_subject
from weakspot.material.text import word_count
from weakspot.points.coverage.block import refresh_coverage
from weakspot.points.keys import text_key
from weakspot.points.loops import edit_without_loops
from weakspot.points.rows import set_merged
from weakspot.points.selection import Choice
from weakspot.points.undoing import recording
from weakspot.trackers.model import Point, Tracker, WeakSpot
from weakspot.trackers.splice import Splice
from weakspot.writer import changes, history_cache, splices
from weakspot.writer.edit import after_steps
from weakspot.writer.records import FROM_ANKI

Pairs = dict[str, str]  # each row that is set aside, and the row that it joins

_TELLING_ANSWER_WORDS = 4


def merge_into(name: SubjectName, choice: Choice, into: str) -> Point:
    """Set rows aside, and replay their answers and its own into the row that stays. Returns that row."""

    def pairs(tracker: Tracker) -> Pairs:
        changes.askable_point(tracker, into)
        rows = choice.rows(tracker)
        for point in rows:
            if point.id in choice.ids and (point.id == into or point.merged_into):
                cause = "a row can't merge into itself"
                if point.merged_into:
                    cause = f"{point.id} is {point.set_aside}"
                raise Refusal(
                    "bad-merge",
                    arising_in(tracker.path, f"{cause}; name two different rows", point.line.number),
                )
        return {point.id: into for point in rows if point.id != into and not point.merged_into}

    return _merge(find_subject(name), pairs, into)[0].points[into]


def merge_repeats(name: SubjectName, choice: Choice) -> Pairs:
    """Merge each chosen row into another that has the same long answer, or the same cue and answer."""

    def pairs(tracker: Tracker) -> Pairs:
        chosen, first, found = {point.id for point in choice.rows(tracker)}, dict[object, str](), {}
        for point in sorted(tracker.points.values(), key=lambda point: point.id in chosen):
            is_telling = word_count(point.answer) >= _TELLING_ANSWER_WORDS
            key = "" if is_telling else text_key(point.cue), text_key(point.answer)
            if point.askable and first.setdefault(key, point.id) != point.id and point.id in chosen:
                found[point.id] = first[key]
        return found

    return _merge(find_subject(name), pairs)[1]


def _merge(subject: Subject, find_pairs: Callable[[Tracker], Pairs], into: str = "") -> tuple[Tracker, Pairs]:
    pairs: Pairs = {}

    def merge_all(tracker: Tracker) -> list[Splice]:
        pairs.clear()
        pairs.update(find_pairs(tracker))
        joining = {
            into: [tracker.points[one] for one in pairs if pairs[one] == into] for into in pairs.values()
        }
        replays = (partial(_replay, subject, tracker, into, rows) for into, rows in joining.items())
        return [Splice(0, len(tracker.data), after_steps(tracker, partial(_set_aside, pairs), *replays).data)]

    with recording(subject, "merge", into) as ids:
        after = edit_without_loops(subject, merge_all)
        ids += pairs
    refresh_coverage(subject)
    return after, pairs


def _set_aside(pairs: Pairs, tracker: Tracker) -> list[Splice]:
    edits = []
    for point_id, into in pairs.items():
        edits.append(set_merged(tracker, tracker.points[point_id], into))
        if entry := tracker.queue.get(point_id):
            edits.append(splices.delete(tracker.data, entry.line))
    return edits


def _replay(
    subject: Subject, before: Tracker, into: str, rows: Sequence[Point], tracker: Tracker
) -> list[Splice]:
    point = tracker.points[into]
    standing = _merged_standing(subject, tracker, point)
    # A weak spot is closed only by a right answer on or after its Re-test day.
    open_spots = [spot for row in rows if (spot := before.spot(row.id)) and not _is_closed(spot, standing)]
    spot = standing.spot or max(open_spots, key=lambda spot: spot.retest or date.min, default=None)
    return changes.edit_to(tracker, point, standing._replace(spot=spot)).splices


def _is_closed(spot: WeakSpot, standing: PointState) -> bool:
    return standing.schedule.streak > 0 and (standing.schedule.last or date.min) >= (spot.retest or date.max)


def _merged_standing(subject: Subject, tracker: Tracker, point: Point) -> PointState:
    answers = history_cache.answers_to_rows(subject, tracker, with_merged(point, tracker.points))
    joined = [record for record in answers if record.change or record.kind == FROM_ANKI]
    # Marks that the learner has cleared stay cleared.
    joined = [record for record in joined if tracker.points[record.point].schedule.marks or record.probe]
    own = [record.change for record in joined if record.point == point.id and record.change]
    if all(record.point == point.id for record in joined):
        return changes.state_of(tracker, point)
    # Marks from before the history began, such as those typed in by hand, are the starting place.
    start = changes.state_in(own[0].before) if own else changes.state_of(tracker, point)
    return replay_answers(
        start, (changes.answer_in(record, tracker) for record in joined), tracker.settings.scheduler
    )
