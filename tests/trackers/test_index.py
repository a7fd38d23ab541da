"""An index changes how soon a tracker answers, and never what it answers."""

from dataclasses import fields

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support import AT, RESULTS, day, entry, new_rows, parse, read, row, text_of, trackers, write
from weakspot import session
from weakspot.home.clock import local_time
from weakspot.home.places import find_subject
from weakspot.session import storage
from weakspot.trackers import index
from weakspot.trackers.index import indexed, read_indexed, with_row_edited
from weakspot.trackers.model import Tracker
from weakspot.trackers.splice import Splice, spliced
from weakspot.writer import replay, save_answer
from weakspot.writer.changes import answer_edit
from weakspot.writer.records import Record
from weakspot.writer.tracker_file import tracker_lock

IDS = st.sets(st.integers(1, 30).map("P{}".format), max_size=4)
STUDIED = row(2, cue="What is a till?", answer="A cash drawer", marks="✓", last=day(-1), due=day(9))


def through_an_index(text, ids):
    path = write(text)
    return read_indexed(find_subject(path), indexed(read(path), ids).index)


def assert_whole(tracker):
    whole = index.parse_tracker(tracker.data, tracker.path)
    for field in fields(Tracker):
        assert getattr(tracker, field.name) == getattr(whole, field.name), field.name
    assert [tracker.points.get(f"P{n}") for n in range(32)] == [whole.points.get(f"P{n}") for n in range(32)]


@pytest.fixture
def whole_parses(monkeypatch):
    parses, real = [], index.parse_tracker
    monkeypatch.setattr(index, "parse_tracker", lambda *arguments: parses.append(1) or real(*arguments))
    return parses


@given(trackers(), IDS, st.sampled_from(["\n", "\r\n"]))
def test_an_indexed_tracker_holds_all_that_the_file_does(text, ids, line_end):
    assert_whole(through_an_index(text.replace("\n", line_end), ids))


@given(trackers(), IDS, st.lists(st.tuples(st.integers(0, 30), RESULTS), max_size=4), st.booleans())
def test_it_still_does_after_answers(text, ids, answers, has_last_line_end):
    tracker = through_an_index(text if has_last_line_end else text.rstrip("\n"), ids)
    askable = [point.id for point in parse(text).points.values() if point.askable]
    for number, result in answers if askable else []:
        record = Record("1", askable[number % len(askable)], local_time(AT).isoformat(), result, 0)
        if edit := answer_edit(tracker, record):
            expected = spliced(tracker.data, edit.splices)
            tracker = with_row_edited(tracker, record.point, edit.splices)
            assert tracker.data == expected
    assert_whole(tracker)


def test_an_edit_that_reaches_into_another_row_is_read_as_it_is():
    tracker = through_an_index(text_of(*new_rows(3)), ["P1"])
    start = tracker.data.index(b"Question 2")
    assert_whole(with_row_edited(tracker, "P1", [Splice(start, start, b"A longer ")]))


def test_only_a_row_outside_the_index_has_the_file_parsed_and_only_once(whole_parses):
    tracker = through_an_index(
        text_of(*new_rows(9), queue=[entry(6), entry(7), entry(8)]), ["P2", "P7", "P99"]
    )
    assert (tracker.points["P2"].cue, "P99" in tracker.points, bool(tracker.spot("P7"))) == (
        "Question 2?",
        False,
        True,
    )
    assert (len(tracker.queues[0].table.rows), whole_parses) == (3, [])
    assert (tracker.points["P5"].cue, len(tracker.points), len(whole_parses)) == ("Question 5?", 9, 1)


def test_an_index_is_of_no_use_for_other_bytes():
    path = write(text_of(*new_rows(3)))
    kept = indexed(read(path), ["P1"]).index
    path.write_bytes(path.read_bytes().replace(b"Question 3", b"Question 4"))
    assert read_indexed(find_subject(path), kept) is None


def test_a_stored_index_has_the_settings_that_the_file_does():
    front = "\ufeff# Law\n\n---\nweakspot: 1\nmaterial: [a, b]\nexam: 2027-06-01\nday-starts: 6\n---\n"
    session.start(path := write(front + text_of(*new_rows(9))), length=1, at=AT)
    subject = find_subject(path)
    assert_whole(read_indexed(subject, storage.load(subject).shortlist.index))


def test_no_usual_turn_parses_the_whole_file(whole_parses, monkeypatch):
    rows = [row(1, needs="P40?, P99"), row(2, needs="P1"), *new_rows(48, first=3)]
    session.start(path := write(text_of(*rows, queue=[entry(50, retest=3)])), length=3, at=AT)
    monkeypatch.setattr("weakspot.trackers.read.parse_tracker", index.parse_tracker)
    session.hint(path, at=AT)
    session.answer(path, "some words", at=AT)
    reply = session.mark(path, "missed", at=AT)
    while reply.question:
        reply = session.answer(path, "", result="correct", at=AT)
    assert (reply.summary.asked, reply.summary.comebacks, whole_parses) == (3, 1, [])


def test_a_drill_card_is_answered_without_parsing_the_whole_file(model, workers, whole_parses):
    path = write(text_of(row(1), STUDIED))
    assert session.start(path, at=AT).question.kind == "drill"
    assert (session.answer(path, "some words", at=AT).key.answer, whole_parses) == ("A cash drawer", [])


def test_a_drill_card_follows_a_correction_to_its_row(model, workers):
    path = write(text_of(row(1), STUDIED))
    session.start(path, at=AT)
    path.write_bytes(path.read_bytes().replace(b"A cash drawer", b"Another key"))
    assert session.answer(path, "some words", at=AT).key.answer == "Another key"


def test_answers_queued_for_many_rows_are_saved_with_one_parse(whole_parses, monkeypatch, impatient):
    path = write(text_of(*new_rows(9), queue=[entry(9)]))
    with tracker_lock(find_subject(path)):
        for n in range(1, 6):
            assert save_answer(path, f"P{n}", "missed", at=AT).saved == "queued"
    monkeypatch.setattr("weakspot.trackers.read.parse_tracker", index.parse_tracker)
    assert ([receipt.saved for receipt in replay(path)], len(whole_parses)) == (["written"] * 5, 1)
    assert list(read(path).queue) == ["P9", "P1", "P2", "P3", "P4", "P5"]
