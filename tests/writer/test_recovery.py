"""Whatever goes wrong during a save, an answer counts exactly once."""

import errno
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from unittest.mock import Mock

import portalocker
import pytest

from support import (
    AT,
    day,
    failing_at,
    marks,
    new_rows,
    queued,
    read,
    records,
    row,
    run_apart,
    text_of,
    write,
)
from weakspot.home import Refusal
from weakspot.home.places import find_subject
from weakspot.writer import disk, replay, save_answer, undo_last
from weakspot.writer.lock import locked
from weakspot.writer.restoring import restore

# Under sm2 a repeat an hour later would count again, so nothing but the writer prevents that.
TRACKER = text_of(*new_rows(3), scheduler="sm2")


def lock_of(path):
    return locked(find_subject(path).lock, 0)


def test_the_lock_is_the_flock_that_the_first_release_takes():
    fcntl = pytest.importorskip("fcntl")
    path = write(TRACKER)
    with lock_of(path), find_subject(path).lock.open("ab") as theirs, pytest.raises(BlockingIOError):
        fcntl.flock(theirs, fcntl.LOCK_EX | fcntl.LOCK_NB)
    with find_subject(path).lock.open("ab") as theirs:
        fcntl.flock(theirs, fcntl.LOCK_EX | fcntl.LOCK_NB)
        with pytest.raises(Refusal, match="held this lock"), lock_of(path):
            pass


def test_a_drive_that_has_no_locks_queues_the_answer(monkeypatch):
    fail = Mock(side_effect=portalocker.LockException(1, "No locks available"))
    monkeypatch.setattr("portalocker.portalocker.lock", fail)
    receipt = save_answer(write(TRACKER), "P1", "correct", at=AT)
    assert (receipt.saved, "no locks available" in receipt.reason) == ("queued", True)


def after_one_save():
    path = write(TRACKER)
    save_answer(path, "P1", "missed", at=AT)
    return path.read_bytes()


def test_a_kill_at_any_step_of_a_save_or_of_its_replay_counts_the_answer_once():
    saved, outcomes = after_one_save(), set()
    for step in count(1):
        for second_step in (3, 7, 99):
            path = write(TRACKER)
            with failing_at(step) as tried:
                save_answer(path, "P1", "missed", at=AT)
            assert path.read_bytes() in (TRACKER.encode(), saved)
            was_kept = bool(queued(path) or records(path))
            outcomes.add((path.read_bytes() == saved, bool(queued(path))))
            with failing_at(second_step):
                replay(path)
            replay(path)
            assert path.read_bytes() == (saved if was_kept else TRACKER.encode())
            assert [record.saved for record in records(path)] == ["written"] * was_kept
            assert not queued(path)
        if len(tried) < step:
            break
    assert len(outcomes) == 4  # before the pending file, before the replace, after it, and after the clean-up


def test_a_kill_at_any_step_of_an_undo_leaves_it_done_or_not_begun():
    for step in count(1):
        path = write(TRACKER)
        save_answer(path, "P1", "missed", at=AT)
        with failing_at(step) as tried:
            undo_last(path)
        replay(path)
        assert (path.read_bytes() == TRACKER.encode()) == (len(records(path)) == 2)
        if len(tried) < step:
            break


def test_a_disk_error_at_any_step_is_reported_truthfully():
    saved, outcomes = after_one_save(), set()
    for step in count(1):
        path = write(TRACKER)
        with failing_at(step, OSError(errno.ENOSPC, "No space left on device")) as tried:
            try:
                outcome = save_answer(path, "P1", "missed", at=AT).saved
            except Refusal as refusal:
                outcome = refusal.code
        outcomes.add(outcome)
        assert bool(queued(path)) == (outcome == "queued")
        replay(path)
        assert path.read_bytes() == (TRACKER.encode() if outcome == "not-saved" else saved)
        assert len(records(path)) == (outcome != "not-saved")
        if len(tried) < step:
            break
    assert outcomes == {"not-saved", "queued", "written"}


def test_an_edit_between_a_kill_and_the_replay_does_not_make_the_answer_count_twice(monkeypatch):
    path = write(TRACKER)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("weakspot.writer.history.append", Mock(side_effect=KeyboardInterrupt))
        save_answer(path, "P1", "missed", at=AT)
    path.write_bytes(path.read_bytes().replace(day(0).encode(), day(-3).encode()))
    replay(path)
    assert marks(path) == {"P1": "✗"}


def test_a_torn_line_in_the_history_costs_no_other_answer():
    path = write(TRACKER)
    save_answer(path, "P1", "correct", at=AT)
    with find_subject(path).history.open("ab") as history:
        history.write(b'{"format": 1, "id": "18')
    save_answer(path, "P2", "correct", at=AT)
    assert [record.point for record in records(path)] == ["P1", "P2"]


def test_queued_answers_go_in_oldest_first_with_the_next_save(impatient):
    path = write(TRACKER)
    with lock_of(path):
        receipts = [save_answer(path, "P1", result, at=day(n)) for n, result in ((1, "easy"), (0, "missed"))]
    assert [receipt.saved for receipt in receipts] == ["queued"] * 2
    assert path.read_bytes() == TRACKER.encode()
    save_answer(path, "P2", "correct", at=day(2))
    assert marks(path) == {"P1": "✗★", "P2": "✓"}


def test_a_queued_answer_can_be_undone(impatient):
    path = write(TRACKER)
    with lock_of(path):
        save_answer(path, "P1", "missed", at=AT)
        assert undo_last(path).saved == "queued"
    replay(path)
    assert path.read_bytes() == TRACKER.encode()


def test_an_answer_waits_for_its_row_to_be_mended_and_holds_up_no_other(impatient):
    path = write(TRACKER)
    with lock_of(path):
        save_answer(path, "P1", "correct", at=AT)
    path.write_bytes(path.read_bytes().replace(b"Question 1", b"a|b"))
    assert save_answer(path, "P2", "correct", at=AT).saved == "written"
    assert "t.md:6: the row has 11 cells" in replay(path)[0].reason
    path.write_bytes(path.read_bytes().replace(b"a|b", rb"a\|b"))
    replay(path)
    assert marks(path) == {"P1": "✓", "P2": "✓"}


def test_a_damaged_pending_file_is_named_and_kept():
    path = write(TRACKER)
    save_answer(path, "P1", "correct", at=AT)
    (find_subject(path).pending / "bad.json").write_text("[")
    assert save_answer(path, "P2", "correct", at=AT).saved == "written"
    with pytest.raises(Refusal, match=r"bad\.json:1: this pending answer can't be read"):
        replay(path)


def test_an_editor_that_saves_in_the_middle_of_a_save_loses_nothing(monkeypatch):
    path, real = write(TRACKER), disk._copy_permissions

    def edit_once(old, new):
        if old.name == "t.md" and b"P4" not in path.read_bytes():
            path.write_bytes(path.read_bytes() + row(4).encode())
        real(old, new)

    monkeypatch.setattr(disk, "_copy_permissions", edit_once)
    save_answer(path, "P1", "correct", at=AT)
    assert (marks(path), len(read(path).points)) == ({"P1": "✓"}, 4)


def test_restore_keeps_the_damaged_file_and_leaves_a_whole_one_alone():
    path = write(TRACKER)
    save_answer(path, "P1", "correct", at=AT)
    with pytest.raises(Refusal, match="the tracker is whole"):
        restore(find_subject(path))
    path.write_bytes(b"garbage")
    assert restore(find_subject(path)).kept.read_bytes() == b"garbage"
    assert marks(path) == {"P1": "✓"}


def test_processes_that_save_at_once_lose_nothing():
    path = write(text_of(*new_rows(16)))
    with ThreadPoolExecutor(8) as pool:
        done = list(
            pool.map(lambda n: run_apart("tracker-write", path, f"P{n}", "weak", "--at", AT), range(1, 17))
        )
    assert {one.returncode for one in done} <= {0, 75}
    replay(path)
    assert marks(path) == {f"P{n}": "△" for n in range(1, 17)}
    assert len(read(path).queue) == len(records(path)) == 16
