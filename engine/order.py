"""What a session asks next: re-tests first, at most a third of them, and misses three questions later."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from weakspot.engine.chance import chance
from weakspot.engine.days import Now
from weakspot.engine.exams import coming_exam
from weakspot.engine.rounds import round_the_topics
from weakspot.engine.waiting import Waiting, askable_rows, waiting_among
from weakspot.trackers.model import Point, Result, Tracker

QuestionKind = Literal["cold", "weak-spot", "new", "comeback", "probe", "drill"]

USUAL_LENGTH = 10
FIRST_LENGTH = 5
COMEBACK_AFTER = 3
MOST_COMEBACKS = 2


class Plan(NamedTuple):
    length: int
    review: bool = False
    topics: Sequence[str] = ()
    tag: str = ""
    points: Sequence[str] | None = None  # of a cram or a mock, in place of what is due
    is_mock: bool = False
    on_the_plan: bool = False  # for an exam
    seed: str = ""  # of a shuffled session
    topic_name: str = ""  # of a heading that only the material has
    is_a_section: bool = False  # its points are those of one section of a file

    @property
    def third(self) -> int:
        return max(1, self.length // 3)

    def room_for_retests(self, new_points: int) -> int:
        return self.length if self.review else max(self.third, self.length - new_points)


class Pick(NamedTuple):
    point: str
    kind: QuestionKind
    number: int  # among the first tries; a comeback has the latest one's, and a probe or a drill card 0
    recap: bool = False

    @property
    def is_aside(self) -> bool:
        """Probes and drill cards are neither numbered nor counted, and the order takes no notice of them."""
        return self.kind in ("probe", "drill")


class Asked(NamedTuple):
    pick: Pick
    result: Result | None  # None for a skip


def default_length(tracker: Tracker) -> int:
    return USUAL_LENGTH if any(point.schedule.marks for point in tracker.points.values()) else FIRST_LENGTH


def left_for(
    rows: Sequence[Point], tracker: Tracker, now: Now, plan: Plan, without: Collection[str]
) -> Waiting:
    """Which of these rows the session could still ask, each kind in the order that it would."""
    left = waiting_among(rows, tracker, now, without, on_the_plan=plan.on_the_plan)
    if plan.seed:
        for retests in (left.cold, left.weak_spots):
            retests.sort(key=lambda retest: chance(retest.point.id, plan.seed))
    return left


def in_turn(tracker: Tracker, now: Now, plan: Plan) -> list[Point]:
    """All the rows in a session's scope: shuffled, round the topics before an exam, or in file order."""
    rows = askable_rows(tracker, plan.topics, plan.tag)
    if plan.seed:
        return sorted(rows, key=lambda row: chance(row.id, plan.seed))
    return round_the_topics(rows) if coming_exam(tracker.settings.exam, now) else rows


def next_pick(
    tracker: Tracker,
    now: Now,
    plan: Plan,
    asked: Sequence[Asked],
    without: Collection[str] = (),
    among: Sequence[Point] | None = None,
) -> Pick | None:
    """The next question, judged afresh from the tracker and what was asked so far.

    `among` narrows the choice to some of the rows that `in_turn` gives, in its order.
    """
    number, place = 1 + len(first_tries(asked)), 1 + sum(result is not None for _, result in asked)
    done = {pick.point for pick, _ in asked}.union(without)
    if plan.points is None:
        rows = in_turn(tracker, now, plan) if among is None else among
        first_try = _first_try(left_for(rows, tracker, now, plan, done), plan, first_tries(asked), number)
    else:
        first_try = _first_chosen(tracker, [one for one in plan.points if one not in done], number)
    if plan.is_mock:
        return first_try
    for point_id, due_as in comebacks(asked).items():
        point = tracker.points.get(point_id)
        if point and point.askable and (due_as <= place or not first_try):
            return Pick(point_id, "comeback", number - 1, recap=not first_try)
    return first_try


def first_tries(asked: Sequence[Asked]) -> list[QuestionKind]:
    return [pick.kind for pick, result in asked if result and pick.kind != "comeback"]


def comebacks(asked: Sequence[Asked]) -> dict[str, int]:
    """The points waiting to come back, soonest first, each with its place among all the answers."""
    due_as: dict[str, int] = {}
    misses, place = Counter[str](), 0
    for pick, result in asked:
        place += result is not None
        due_as.pop(pick.point, None)
        if result == "missed" and not pick.recap:
            misses[pick.point] += 1
            if misses[pick.point] <= MOST_COMEBACKS:
                due_as[pick.point] = place + COMEBACK_AFTER
    return due_as


def _first_try(left: Waiting, plan: Plan, tried: Sequence[QuestionKind], number: int) -> Pick | None:
    if len(tried) >= plan.length:
        return None
    retested = [kind for kind in tried if kind != "new"]
    new = [] if plan.review else left.new
    if left.retests and (len(retested) < plan.third or not new):
        if _weak_spot_is_next(left, retested):
            return Pick(left.weak_spots[0].point.id, "weak-spot", number)
        return Pick(left.cold[0].point.id, "cold", number)
    return Pick(new[0].id, "new", number) if new else None


def _first_chosen(tracker: Tracker, point_ids: Sequence[str], number: int) -> Pick | None:
    for point in filter(None, map(tracker.points.get, point_ids)):
        if not point.askable:
            continue
        if point.id in tracker.queue:
            return Pick(point.id, "weak-spot", number)
        return Pick(point.id, "cold" if point.schedule.marks else "new", number)
    return None


def _weak_spot_is_next(left: Waiting, retested: Sequence[QuestionKind]) -> bool:
    if not left.cold or not left.weak_spots:
        return not left.cold
    return retested[-1] == "cold" if retested else left.weak_spots[0].due < left.cold[0].due
