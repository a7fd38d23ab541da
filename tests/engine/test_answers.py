"""What an answer does to a row's schedule and to its weak spot."""

from datetime import date, datetime, time, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support import NOW, RESULTS, TODAY
from weakspot.engine.answers import Answer, PointState, apply_answer, replay_answers
from weakspot.engine.days import now_at
from weakspot.engine.spacing import reschedule
from weakspot.trackers import front_matter
from weakspot.trackers.model import SIGNS, Memory, Schedule

NEW = PointState(Schedule(), None)
SCHEDULERS = st.sampled_from(list(front_matter.SCHEDULERS))
LIVES = st.lists(st.tuples(st.integers(-30 * 60, 9 * 24 * 60) | st.integers(0, 20), RESULTS), max_size=20)


def noon(day):
    return now_at(datetime.combine(day, time(12)), 4)


def gaps(scheduler, results):
    """The gap after each answer, each given when it falls due. Zero is the short wait."""
    schedule, now, found = Schedule(), NOW, []
    for result in results:
        schedule = reschedule(schedule, result, now, scheduler)
        found.append((now.day_of(schedule.due) - now.day).days)
        now = now_at(schedule.due, 4) if isinstance(schedule.due, datetime) else noon(schedule.due)
    return found


def live(scheduler, life):
    """Each answer with what stood before it and after it."""
    state, at = NEW, NOW.time
    for minutes, result in life:
        answer = Answer(result, now_at(at := at + timedelta(minutes=minutes), 4))
        after = apply_answer(state, answer, scheduler)
        yield state, answer, after
        state = after or state


@pytest.mark.parametrize(
    ("scheduler", "results", "expected"),
    [
        ("fsrs", ["correct"] * 5, [2, 11, 46, 163, 497]),
        ("fsrs", ["easy"], [8]),
        ("fsrs", ["weak"], [1]),
        ("fsrs", ["missed"], [1]),
        ("doubling", ["correct", "easy"] * 4, [1, 2, 4, 8, 16, 32, 60, 60]),
        ("doubling", ["correct", "correct", "weak", "correct", "correct", "missed"], [1, 2, 1, 1, 2, 1]),
        ("sm2", ["correct"] * 9, [0, 1, 3, 8, 20, 50, 125, 180, 180]),
        ("sm2", ["easy"] * 5, [4, 7, 28, 112, 180]),
        ("sm2", ["easy", "correct", "correct"], [4, 4, 10]),
        ("sm2", ["easy", "weak", "easy", "missed", "correct"], [4, 0, 4, 0, 0]),
    ],
)
def test_the_gaps_of_each_scheduler(scheduler, results, expected):
    assert gaps(scheduler, results) == expected


def test_fsrs_counts_study_days_and_not_hours():
    first = reschedule(Schedule(), "correct", now_at(datetime(2027, 3, 1, 23), 4), "fsrs")
    early, late = (
        reschedule(first, "weak", now_at(datetime(2027, 3, 3, hour), 4), "fsrs") for hour in (5, 23)
    )
    assert first.memory == Memory(2.3065, 2.1181)
    assert early == late


def test_a_missing_memory_is_estimated_from_the_last_gap():
    schedule = Schedule("✓✓✓", TODAY - timedelta(40), TODAY)
    estimated = reschedule(schedule, "correct", NOW, "fsrs")
    assert estimated == reschedule(schedule._replace(memory=Memory(40, 5)), "correct", NOW, "fsrs")
    assert (estimated.due - TODAY).days > 40


def test_clearing_the_marks_makes_a_row_new_again():
    cleared = Schedule("", TODAY - timedelta(9), TODAY, Memory(90, 2))
    assert reschedule(cleared, "correct", NOW, "fsrs") == reschedule(Schedule(), "correct", NOW, "fsrs")


def test_answers_either_side_of_midnight_are_one_study_day():
    evening, night = (now_at(datetime(2027, 3, *when), 4) for when in ((1, 23, 50), (2, 0, 20)))
    after = apply_answer(NEW, Answer("correct", evening), "fsrs")
    assert after.schedule.last == night.day == date(2027, 3, 1)
    assert apply_answer(after, Answer("missed", night), "fsrs") is None


@given(SCHEDULERS, LIVES)
def test_only_first_tries_count(scheduler, life):
    for (before, _), answer, after in live(scheduler, life):
        day, due_again = answer.now.day, isinstance(before.due, datetime) and before.due <= answer.now.time
        assert bool(after) == (not before.last or before.last < day or (before.last == day and due_again))
        if after:
            assert (after.schedule.marks, after.schedule.last) == (before.marks + SIGNS[answer.result], day)
            assert not answer.now.has_reached(after.schedule.due)


@given(SCHEDULERS, LIVES)
def test_a_weak_spot_closes_only_by_a_right_answer_a_week_later(scheduler, life):
    for (_, spot), answer, after in live(scheduler, life):
        day = answer.now.day
        if after and answer.result in ("weak", "missed"):
            assert after.spot[:2] == (spot.since if spot else day, day + timedelta(7))
        elif after:
            assert after.spot == (spot if spot and day < spot.retest else None)


@given(LIVES)
def test_in_sm2_success_never_shortens_the_gap_nor_passes_180_days(life):
    def gap(schedule):
        return 0 if type(schedule.due) is not date else (schedule.due - schedule.last).days

    for before, answer, after in live("sm2", life):
        if after and answer.result in ("correct", "easy"):
            assert gap(before.schedule) <= gap(after.schedule) <= 180


def test_a_note_stays_until_another_is_given():
    state, notes = NEW, []
    for days, note in enumerate(["first", None, "second"]):
        state = apply_answer(state, Answer("weak", noon(TODAY + timedelta(days)), note), "fsrs")
        notes.append(state.spot.note)
    assert notes == ["first", "first", "second"]


def test_a_probe_touches_only_the_queue_and_only_when_it_breaks():
    right = apply_answer(NEW, Answer("correct", NOW), "fsrs")
    assert apply_answer(right, Answer("correct", NOW, probe=True), "fsrs") is None
    broken = apply_answer(right, Answer("missed", NOW, probe=True), "fsrs")
    assert (broken.schedule, broken.spot.retest) == (right.schedule, TODAY + timedelta(7))


@given(SCHEDULERS, st.lists(RESULTS, min_size=1, max_size=8), st.randoms())
def test_merged_answers_count_in_the_order_that_they_were_given(scheduler, results, chance):
    answers = [Answer(result, noon(TODAY + timedelta(days))) for days, result in enumerate(results)]
    chance.shuffle(answers)
    assert replay_answers(NEW, answers, scheduler).schedule.marks == "".join(map(SIGNS.get, results))


def test_each_scheduler_that_can_be_chosen_has_gaps_of_its_own():
    found = {tuple(gaps(name, ["correct"] * 5)) for name in front_matter.SCHEDULERS}
    assert len(found) == len(front_matter.SCHEDULERS)
