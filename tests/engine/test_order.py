"""The rules of a session, held over generated trackers and answers."""

from typing import NamedTuple

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support import HEADER, NOW, RESULTS, TODAY, day, due_row, entry, new_rows, parse, row, text_of, trackers
from weakspot.engine.answers import Answer, PointState, apply_answer
from weakspot.engine.order import Asked, Plan, default_length, next_pick
from weakspot.engine.prerequisites import loops
from weakspot.engine.waiting import topics_matching
from weakspot.trackers.model import QueueEntry

PLANS = st.builds(
    lambda *parts: Plan(*parts), st.integers(1, 12), st.sampled_from([False, False, False, True]), st.just(())
)
SCRIPTS = st.lists(RESULTS | st.just("missed") | st.none(), min_size=12, max_size=40)
SESSIONS = given(trackers(), PLANS, SCRIPTS)


class Turn(NamedTuple):
    point: str
    kind: str
    number: int
    result: str | None
    # What could have been asked, worked out here and not by the engine:
    new: list
    cold: list
    weak_spots: list
    tried: list


def stands_for(tracker, point_id):
    for _ in tracker.points:
        if point_id in tracker.points and tracker.points[point_id].merged_into:
            point_id = tracker.points[point_id].merged_into
    return tracker.points.get(point_id)


def is_aside(point):
    return any(status != "inferred" for status in point.status)


def is_blocked(tracker, point):
    needed = [other for need in point.needs if (other := stands_for(tracker, need)) and other is not point]
    return any(not is_aside(other) and not set(other.schedule.marks) & set("✓★") for other in needed)


def candidates(tracker, asked):
    seen = {pick.point for pick, _ in asked}
    rows = [
        p
        for p in tracker.points.values()
        if not is_aside(p) and p.id not in seen and p.schedule.last != TODAY
    ]
    weak = [(tracker.spot(p.id).retest, p.id) for p in rows if p.id in tracker.queue]
    weak = sorted((pair for pair in weak if pair[0] <= TODAY), key=lambda pair: pair[0])
    due = [
        p for p in rows if p.schedule.marks and p.schedule.due <= TODAY and p.id not in [w for _, w in weak]
    ]
    due.sort(key=lambda p: (p.schedule.marks[-1] not in "△✗", p.schedule.due))
    new = [p.id for p in rows if not p.schedule.marks and not is_blocked(tracker, p)]
    return new, [(p.schedule.due, p.id) for p in due], weak


def play(text, plan, script=()):
    """Every turn of a session, and last a turn with no point, for what was left at its end."""
    tracker, asked, turns, results = parse(text), [], [], iter(script)
    while True:
        tried = [turn.kind for turn in turns if turn.result and turn.kind != "comeback"]
        pick, result = next_pick(tracker, NOW, plan, asked), next(results, "correct")
        turns.append(Turn(*(pick[:3] if pick else ("", "", 0)), result, *candidates(tracker, asked), tried))
        if not pick:
            return turns
        asked.append(Asked(pick, result))
        if result and pick.kind != "comeback":
            point = tracker.points[pick.point]
            before = PointState(point.schedule, tracker.spot(point.id))
            schedule, spot = apply_answer(before, Answer(result, NOW), tracker.settings.scheduler)
            tracker.points[point.id] = point._replace(schedule=schedule)
            tracker.queue.pop(point.id, None)
            tracker.queue |= {point.id: QueueEntry(spot, None, None)} if spot else {}


def order(text, plan, script=()):
    return " ".join(turn.point for turn in play(text, plan, script)).strip()


def has_first_try(turn, plan):
    return len(turn.tried) < plan.length and bool(
        turn.cold or turn.weak_spots or (turn.new and not plan.review)
    )


@SESSIONS
def test_each_kind_is_taken_from_the_front_of_its_line(text, plan, script):
    for turn in play(text, plan, script):
        if turn.kind == "new":
            assert turn.point == turn.new[0]
        elif turn.kind in ("cold", "weak-spot"):
            assert turn.point == (turn.cold if turn.kind == "cold" else turn.weak_spots)[0][1]


@SESSIONS
def test_the_two_kinds_of_retest_alternate_from_the_older(text, plan, script):
    for turn in play(text, plan, script):
        if turn.kind in ("cold", "weak-spot") and turn.cold and turn.weak_spots:
            earlier = [kind for kind in turn.tried if kind != "new"]
            if earlier:
                assert turn.kind != earlier[-1]
            else:
                assert (turn.kind == "cold") == (turn.cold[0][0] <= turn.weak_spots[0][0])


@SESSIONS
def test_retests_open_a_session_and_take_a_third_while_a_new_point_is_left(text, plan, script):
    for turn in play(text, plan, script):
        has_room = sum(kind != "new" for kind in turn.tried) < max(1, plan.length // 3)
        if turn.kind == "new":
            assert not plan.review
            assert not (has_room and (turn.cold or turn.weak_spots))
        elif turn.kind in ("cold", "weak-spot"):
            assert has_room or plan.review or not turn.new


@SESSIONS
def test_a_session_runs_to_its_length_or_until_nothing_is_left(text, plan, script):
    *turns, end = play(text, plan, script)
    assert len(end.tried) <= plan.length
    assert not has_first_try(end, plan)
    first_tries = [turn.point for turn in turns if turn.kind != "comeback"]
    assert len(first_tries) == len(set(first_tries))
    numbers = [turn.number for turn in turns if turn.result and turn.kind != "comeback"]
    assert numbers == list(range(1, len(numbers) + 1))


@SESSIONS
def test_a_miss_comes_back_three_later_at_most_twice_or_else_once_in_the_recap(text, plan, script):
    owed, returns, place = {}, {}, 1
    for turn in play(text, plan, script):
        if not has_first_try(turn, plan):
            assert turn.point == next(iter(owed), "")
        else:
            due_now = [point for point, number in owed.items() if number == place]
            assert due_now == ([turn.point] if turn.kind == "comeback" else [])
        owed.pop(turn.point, None)
        returns[turn.point] = returns.get(turn.point, -1) + 1
        if turn.point and turn.result == "missed" and has_first_try(turn, plan) and returns[turn.point] < 2:
            owed[turn.point] = place + 3
        place += bool(turn.result)
    assert not owed


def test_a_backlog_opens_with_a_third_and_a_review_takes_it_all():
    text = text_of(*(due_row(n) for n in range(1, 7)), *new_rows(9, first=7))
    assert order(text, Plan(10)) == "P1 P2 P3 P7 P8 P9 P10 P11 P12 P13"
    assert order(text, Plan(10, review=True)) == "P1 P2 P3 P4 P5 P6"


def test_more_retests_fill_the_places_that_new_points_leave():
    assert order(text_of(*(due_row(n) for n in range(1, 7)), row(7)), Plan(6)) == "P1 P2 P7 P3 P4 P5"


def test_cold_rows_last_marked_weak_go_first_and_weak_spots_take_turns_with_them():
    rows = [due_row(1, 9), due_row(2, 1, "✓✗"), due_row(3, 5), due_row(4, -1), due_row(5, 2)]
    assert order(text_of(*rows, queue=[entry(4, -1), entry(3, -3)]), Plan(9)) == "P3 P2 P4 P1 P5"


def test_a_point_missed_again_and_again_comes_back_twice():
    script = ["missed", "correct", "correct"] * 3
    assert order(text_of(*new_rows(9)), Plan(9), script) == "P1 P2 P3 P1 P4 P5 P1 P6 P7 P8 P9"


def test_a_right_answer_opens_the_rows_that_need_it_at_once():
    text = text_of(row(1, needs="P2"), row(2), row(3))
    assert order(text, Plan(5)) == "P2 P1 P3"
    assert order(text, Plan(5), ["weak"]) == "P2 P3"


@pytest.mark.parametrize(
    ("needs", "status", "asked"),
    [
        ("P2", "retired", "P1 P3"),
        ("P2", "unverified", "P1 P3"),
        ("P2", "inferred, proposed", "P1 P3"),
        ("P2?", "", "P1 P2 P3"),
        ("P2", "merged into P3", "P3 P1"),
        ("P2", "merged into P1", "P1 P3"),
    ],
)
def test_set_aside_rows_block_nothing_and_a_merged_row_stands_for_its_survivor(needs, status, asked):
    assert order(text_of(row(1, needs=needs), row(2, status=status), row(3)), Plan(5)) == asked


def test_a_row_answered_today_is_not_picked_even_as_a_due_weak_spot():
    assert order(text_of(row(1, marks="✓", last=day(0), due=day(2)), queue=[entry(1, -1)]), Plan(5)) == ""


def test_sm2s_short_wait_is_over_at_its_minute():
    rows = [
        row(n, marks="✗", last=day(0), due=f"{day(0)} {time}") for n, time in ((1, "12:01"), (2, "12:00"))
    ]
    assert order(text_of(*rows, scheduler="sm2"), Plan(5)) == "P2"


def test_a_topic_takes_in_its_subtopics():
    text = f"## Cells\n### Cell walls\n{HEADER}{row(1)}\n## Genes\n{HEADER}{row(2)}\n### Cell lines\n{HEADER}{row(3)}"
    for topic, asked in {"cells": "P1", "CELL": "P1 P3", "genes": "P2 P3"}.items():
        assert order(text, Plan(5, topics=topics_matching(parse(text), topic))) == asked


def test_the_first_session_is_shorter():
    assert (default_length(parse(text_of(row(1)))), default_length(parse(text_of(due_row(1))))) == (5, 10)


def test_every_loop_of_prerequisites_is_found():
    text = text_of(row(1, needs="P2"), row(2, needs="P1"), row(3, needs="P4"), row(4, needs="P3, P1"), row(5))
    assert sorted(sorted(set(ring)) for ring in loops(parse(text).points)) == [["P1", "P2"], ["P3", "P4"]]
