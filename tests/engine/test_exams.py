"""What an exam does to the dates, and the plan for it."""

from collections import Counter
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

import exam as simulation
import recall as replay
from support import (
    HEADER,
    NOW,
    TODAY,
    day,
    due_row,
    entry,
    new_rows,
    outside_data,
    parse,
    row,
    text_of,
    trackers,
)
from weakspot.engine.days import now_at
from weakspot.engine.order import Plan
from weakspot.engine.overview import overview_of
from weakspot.engine.pacing import day_plan
from weakspot.engine.readiness import readiness
from weakspot.engine.selections import for_a_mock, to_cram
from weakspot.engine.waiting import askable_rows, next_return, waiting


def on(offset):
    return now_at(datetime.fromisoformat(f"{day(offset)}T12:00"), 4)


def with_exam(offset, *rows, queue=()):
    return parse(f"---\nexam: {day(offset)}\n---\n" + text_of(*rows, queue=queue))


def later(n, last=-20, due=40):
    return row(n, marks="✓✓", last=day(last), due=day(due))


def due_ids(tracker, now):
    left = waiting(tracker, now)
    return [one.point.id for one in left.cold + left.weak_spots]


@pytest.mark.parametrize("days", [7, 5])
def test_each_of_the_last_days_takes_an_even_share_and_the_eve_the_rest(days):
    tracker, shares = with_exam(days, *map(later, range(1, 701))), []
    for today in range(days):
        shares.append(len(taken := due_ids(tracker, on(today))))
        for point_id in taken:
            del tracker.points[point_id]
    assert not tracker.points
    assert all(0.7 < share / (700 / days) < 1.3 for share in shares)


@pytest.mark.parametrize(
    ("exam", "last", "due", "pulled"),
    [
        (1, -20, 40, True),
        (0, -20, 40, True),
        (1, -7, 1, True),
        (1, -6, 40, False),
        (-1, -20, 40, False),
        (8, -20, 40, False),
        (3, -20, 2, False),
    ],
)
def test_only_a_row_that_would_go_unasked_in_the_last_days_is_pulled_in(exam, last, due, pulled):
    tracker = with_exam(exam, *(later(n, last, due) for n in range(1, 41)))
    assert len(due_ids(tracker, NOW)) == 40 * pulled


def test_a_row_s_return_is_the_day_that_will_take_it():
    tracker = with_exam(20, *map(later, range(1, 61)))
    for point in tracker.points.values():
        first = next(today for today in range(21) if point.id in due_ids(tracker, on(today)))
        assert next_return(tracker, point, NOW).isoformat() == day(first)


def test_a_re_test_after_the_eve_falls_on_the_eve():
    tracker = with_exam(5, later(1, last=0, due=30), queue=[entry(1, 7)])
    assert [len(waiting(tracker, on(today)).weak_spots) for today in range(8)] == [0, 0, 0, 0, 1, 1, 0, 1]


@given(trackers(), st.integers(-30, -1))
def test_a_past_exam_has_no_effect(text, offset):
    ids = [
        [[getattr(one, "point", one).id for one in kind] for kind in waiting(parse(version), NOW)]
        for version in (text, text.replace("---\n", f"---\nexam: {day(offset)}\n", 1))
    ]
    assert ids[0] == ids[1]


@pytest.mark.parametrize(
    ("days", "new", "due", "session"),
    [
        (21, 300, 0, Plan(20)),
        (21, 300, 9, Plan(29)),
        (21, 300, 11, Plan(11, review=True)),
        (21, 0, 50, Plan(20, review=True)),
        (20, 16, 0, Plan(2)),
        (1, 7, 0, Plan(7)),
        (0, 7, 0, Plan(7)),
        (21, 0, 0, None),
    ],
)
def test_the_plan_sets_a_length_or_adds_a_review(days, new, due, session):
    assert day_plan(
        with_exam(days, *new_rows(new), *map(due_row, range(1000, 1000 + due)), later(999, 0)), NOW
    ).next_session == (session and session._replace(on_the_plan=True))


def test_the_last_quarter_does_not_shrink_and_a_learner_who_falls_behind_gets_a_new_one():
    tracker = with_exam(20, *new_rows(30))
    assert [day_plan(tracker, on(today), TODAY).new_until.isoformat() for today in (0, 10, 14, 16)] == [
        day(14)
    ] * 3 + [day(18)]


def test_the_plan_does_not_leave_a_miss_for_over_two_days():
    tracker = with_exam(30, row(1, marks="✓✓✓✗", last=day(0), due=day(4)))
    assert [day_plan(tracker, on(today)).due for today in range(3)] == [0, 0, 1]
    assert not due_ids(tracker, on(2))


def test_the_plan_offers_no_new_point_that_is_blocked():
    assert (
        day_plan(
            with_exam(
                5, row(1, marks="✗", last=day(0), due=day(1)), *(row(n, needs="P1") for n in range(2, 20))
            ),
            NOW,
        ).next_session
        is None
    )


def test_under_the_plan_every_point_is_seen_and_a_miss_is_soon_tested_again():
    outcome = simulation.simulate(simulation.on_the_plan, 0, 300, 21)
    assert (outcome.unseen, outcome.longest_wait <= 2) == (0, True)

    tracker = with_exam(21, *new_rows(300))
    foreseen = readiness(tracker, NOW, day_plan(tracker, NOW))
    assert foreseen.recall_planned == pytest.approx(outcome.recall, abs=0.03)
    assert 0.7 < foreseen.questions_a_day * 21 / outcome.answers <= 1  # it leaves out comebacks


def test_a_large_subject_is_foreseen_from_a_sample_much_as_from_every_row(monkeypatch):
    seen = [row(n, marks="✓✓", last=day(-5 - n % 9), due=day(n % 23 - 4)) for n in range(1, 601)]
    tracker = with_exam(14, *seen, *new_rows(200, first=601))
    whole = readiness(tracker, NOW, plan := day_plan(tracker, NOW))
    monkeypatch.setattr("weakspot.engine.readiness.MOST_PLAYED", 200)
    sampled = readiness(tracker, NOW, plan)
    assert sampled[:4] == whole[:4]
    assert sampled.recall_planned == pytest.approx(whole.recall_planned, abs=0.005)
    assert sampled[5:] == pytest.approx(whole[5:], rel=0.1)


def test_readiness_counts_what_has_been_recalled_after_a_gap():
    rows = [
        row(1),
        row(2, marks="✓", last=day(-1), due=day(1)),
        row(3, marks="✓✗", last=day(-1), due=day(1)),
        row(4, marks="✗✓", last=day(0), due=day(10)),
        row(5, status="retired"),
    ]
    tracker = with_exam(10, *rows)
    ready = readiness(tracker, NOW, day_plan(tracker, NOW))
    assert ready[:3] == (1, 3, 1)
    assert 0.55 < ready.recall_now < 0.65 < ready.recall_planned


def test_fsrs_predicts_real_reviews_better_than_a_constant():
    scored = [one for log in outside_data("revlogs").glob("*.csv") for one in replay.predictions(log, 4)]
    rate = sum(recalled for _, recalled in scored) / len(scored)
    assert replay.log_loss(scored) < replay.log_loss([(rate, recalled) for _, recalled in scored])


def test_a_cram_takes_weak_missed_and_unseen_points_whatever_their_dates():
    rows = [
        row(1),
        later(2),
        later(3),
        row(4, marks="✓△", last=day(-1), due=day(9)),
        row(5, marks="✗", last=day(0), due=day(1)),
        due_row(6),
    ]
    tracker = parse(text_of(*rows, queue=[entry(3, 5)]))
    assert to_cram(tracker, list(tracker.points.values()), NOW) == ["P4", "P3", "P1", "P5"]


@given(
    st.lists(st.lists(st.integers(1, 9), min_size=1, max_size=4), min_size=1, max_size=4),
    st.integers(1, 30),
    st.text(max_size=3),
)
def test_a_mock_samples_every_topic_evenly(chapters, length, seed):
    text, n = "", 1
    for chapter, sizes in enumerate(chapters):
        text += f"\n### {chapter}\n"
        for section, size in enumerate(sizes):
            text += f"\n#### {chapter}.{section}\n\n{HEADER}{''.join(new_rows(size, first=n))}"
            n += size
    points = parse(text).points
    chosen = [points[point_id] for point_id in for_a_mock(list(points.values()), length, seed)]
    assert len(set(map(id, chosen))) == min(length, len(points))
    assert len(Counter(point.topic for point in chosen)) == min(length, sum(map(len, chapters)))
    assert len(Counter(point.within.topics[0] for point in chosen)) == min(length, len(chapters))


def test_the_next_day_with_work_may_be_a_due_date_a_weak_spots_or_one_of_the_last_before_an_exam():
    def next_due(tracker):
        return str(overview_of(askable_rows(tracker), tracker, NOW).next_due)

    rows = later(1, due=9), later(2)
    assert next_due(with_exam(30, *rows)) == day(9)
    assert next_due(with_exam(30, *rows, queue=[entry(2, retest=3)])) == day(3)
    assert day(3) <= next_due(with_exam(10, later(1, due=9), *map(later, range(2, 20)))) < day(9)
