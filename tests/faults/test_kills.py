"""Real processes, killed at random instants. Each takes over whatever the one before left half done."""

import random
import time
from collections import Counter

from faults import processes, victims
from faults.sizes import sized, tally
from support import marks, new_rows, queued, read, records, text_of, write
from weakspot import session
from weakspot.home.places import find_subject
from weakspot.trackers.model import SIGNS
from weakspot.writer import pending, save_answer

TRACKER = text_of(*new_rows(victims.ROWS), scheduler="doubling") + "\nThe learner's own last words.\n"
KILLS_A_TRACKER = 25


def kill_one(path, life, chance):
    """Returns the answers that it acknowledged."""
    process, pipe = processes.start(chance.choice([victims.writer, victims.learner]), path, life)
    said = processes.messages(pipe)
    assert next(said) == "ready"
    # Most get through a save first, so that on a slow machine too the kills fall in every part of one.
    acknowledged = [next(said)] if chance.random() < 0.75 else []
    time.sleep(chance.uniform(0, 0.03))
    assert process.is_alive()
    process.kill()
    process.join()
    return [*acknowledged, *said]


def where_it_fell(path):
    if not (waiting := pending.read(find_subject(path))[0]):
        return "with nothing pending"
    record = waiting[0]
    if record.id in {one.id for one in records(path)}:
        return "after the history's line"
    is_in = record.change and record.change.after.row.encode() in path.read_bytes()
    return "after the replace" if is_in else "before the replace"


def assert_each_counts_once(path, acknowledged):
    history = records(path)
    saved = {record.words or record.note: record for record in history}
    assert (len(saved), queued(path)) == (len(history), [])
    for words, point, result, outcome in acknowledged:
        assert saved[words].point == point
        assert outcome == "stored" or (saved[words].result, saved[words].saved) == (result, outcome)
    signs, calm = {}, write(TRACKER)
    for record in (one for one in history if one.saved == "written"):
        signs[record.point] = signs.get(record.point, "") + SIGNS[record.result]
        save_answer(calm, record.point, record.result, at=record.at, note=record.note)
    assert (marks(path), path.read_bytes()) == (signs, calm.read_bytes())


def test_through_kills_the_tracker_is_whole_and_each_acknowledged_answer_counts_once(quick_retries, figure):
    chance, fell, answers = random.Random(sized(1, None)), Counter(), 0
    for _ in range(sized(1, 1000 // KILLS_A_TRACKER)):
        path, acknowledged = write(TRACKER), []
        for life in range(KILLS_A_TRACKER):
            acknowledged += kill_one(path, life, chance)
            tracker = read(path)
            assert (len(tracker.points), tracker.problems) == (victims.ROWS, [])
            assert b"own last words" in tracker.data
            fell[where_it_fell(path)] += 1
        session.end(path, at="2100-01-01")
        assert_each_counts_once(path, acknowledged)
        answers += sum(outcome != "stored" for *_, outcome in acknowledged)
    assert answers
    figure(f"Kills: {fell.total():,} ({tally(fell)}); all {answers:,} acknowledged answers counted once")
