"""A fault at each file operation in turn: the tracker stays whole, and the reply tells the truth."""

import errno
import os
from collections import Counter
from itertools import count

import pytest

from faults.operations import fault, watching
from faults.sizes import IS_LONG, sized, tally
from support import AT, Killed, day, marks, new_rows, queued, records, text_of, write
from weakspot import session
from weakspot.home import Refusal
from weakspot.home.places import find_subject
from weakspot.writer import replay, save_answer, undo_last
from weakspot.writer.lock import locked
from weakspot.writer.restoring import restore

pytestmark = pytest.mark.usefixtures("quick_retries")

# Under sm2 a repeat an hour later would count again, so nothing but the writer prevents that.
TRACKER = text_of(*new_rows(3), scheduler="sm2")
LATER = f"{day(0)}T13:00"
LOOKS = ("stat", "listdir", "scandir", "read")


def failure(number):
    return lambda: OSError(number, os.strerror(number))


# Each with whether it lasts to the end of the call.
FAULTS = {
    "a kill": (Killed, True),
    "a passing I/O error": (failure(errno.EIO), False),
    "permission denied": (failure(errno.EACCES), True),
}
if IS_LONG:
    FAULTS |= {
        "a full disk": (failure(errno.ENOSPC), True),
        "a disk that is full for an instant": (failure(errno.ENOSPC), False),
        "permission denied for an instant": (failure(errno.EACCES), False),
        "a lasting I/O error": (failure(errno.EIO), True),
    }


def fresh():
    return write(TRACKER)


def answered():
    save_answer(path := fresh(), "P2", "weak", at=AT)
    return path


def with_a_torn_history():
    with find_subject(path := answered()).history.open("ab") as file:
        file.write(b'{"format": 1, "id": "18')
    return path


def with_one_queued():
    with locked(find_subject(path := fresh()).lock, 0):
        assert save_answer(path, "P1", "easy", at=day(-9)).saved == "queued"
    return path


def in_a_session():
    session.start(path := fresh(), at=AT)
    return path


def miss(path):
    return save_answer(path, "P1", "missed", at=AT).saved


def probe(path):
    return save_answer(path, "P1", "missed", at=AT, probe=True).saved


def undo(path):
    return undo_last(path).saved


def under_faults(prepare, act):
    """For each fault at each operation: the tracker's path, and what the call said."""
    with watching((path := prepare()).parent) as operations:
        act(path)
    for name, (error, lasts) in FAULTS.items():
        for step in count(1):
            # A kill ahead of a look leaves just what a kill ahead of the next operation does.
            if error is Killed and step < len(operations) and operations[step - 1].name in LOOKS:
                continue
            path, said = prepare(), "killed"
            with watching(path.parent, fault(step, error, lasts=lasts)) as seen:
                try:
                    said = act(path)
                except (Refusal, OSError):  # front ends report both alike
                    said = "refused"
            if len(seen) < step:
                break
            print(name, "at", step, seen[step - 1][:2], "gave", said)
            yield path, said


def settled(path):
    replay(path)
    assert not queued(path)
    return path.read_bytes(), [(one.point, one.result, one.saved) for one in records(path)]


SAVES = [
    (with_one_queued, miss),
    (with_a_torn_history, miss),
    (answered, undo),
    (fresh, miss),
    (answered, probe),
]


@pytest.mark.parametrize(("prepare", "act"), SAVES[: sized(2, None)])
def test_a_save_counts_once_if_it_says_so_and_not_at_all_if_it_refuses(prepare, act, impatient, figure):
    untouched, not_done = prepare().read_bytes(), settled(prepare())
    act(path := prepare())
    done, outcomes = settled(path), Counter()
    for path, said in under_faults(prepare, act):
        outcomes[said] += 1
        assert path.read_bytes() in ([done[0]] if said == "written" else [untouched, not_done[0], done[0]])
        assert settled(path) in {"killed": [done, not_done], "refused": [not_done]}.get(said, [done])
    assert outcomes.keys() == {"killed", "refused", "queued", "written"}
    figure(f"Faults, {act.__name__} ({prepare.__name__}): {outcomes.total():,} injected; {tally(outcomes)}")


def test_a_turn_that_fails_can_be_repeated_and_counts_once(figure):
    tokens = {}

    def prepare():
        path = in_a_session()
        tokens[path] = session.start(path, at=AT).question.token
        return path

    def answer(path, at=AT):
        return session.answer(path, "my words", result="missed", question=tokens[path], at=at).saved

    outcomes = Counter()
    for path, said in under_faults(prepare, answer):
        outcomes[said] += 1
        if said in ("killed", "refused"):
            answer(path, LATER)
        assert session.start(path, at=LATER).question.point == "P2"
        assert marks(path) == {"P1": "✗"}
        assert [(one.words, one.saved) for one in records(path)] == [("my words", "written")]
    assert outcomes.keys() == {"killed", "refused", "queued", "written"}
    figure(f"Faults, a session's turn: {outcomes.total():,} injected; {tally(outcomes)}")


def test_restore_brings_back_an_answer_whatever_fault_its_save_met(figure):
    miss(path := answered())
    saved, restored = path.read_bytes(), 0
    for path, said in under_faults(answered, miss):
        if said != "refused" and (queued(path) or len(records(path)) == 2):
            path.write_bytes(b"")
            restore(find_subject(path))
            replay(path)
            assert (path.read_bytes(), marks(path)) == (saved, {"P1": "✗", "P2": "△"})
            restored += 1
    assert restored
    figure(f"Restore after a fault and an emptied tracker: {restored:,} of {restored:,} byte for byte")


def test_a_fault_during_recovery_is_recovered_from_in_its_turn(figure):
    miss(path := fresh())
    done, tried = settled(path), 0
    for name in ("t.md", "last-good.bak", "history-")[sized(1, 0) : sized(2, 3)]:

        def killed_at_the_file(name=name):
            def kill(_, operation):
                if operation.path.name.startswith(name) and operation.name in ("replace", "write"):
                    operation.half()
                    raise Killed

            with watching((path := fresh()).parent, kill):
                miss(path)
            assert queued(path)
            return path

        for path, _ in under_faults(killed_at_the_file, replay):
            assert settled(path) == done
            tried += 1
    figure(f"Faults while recovering from a kill: {tried:,} injected; each answer counted once")


@pytest.mark.skipif(os.name == "nt", reason="Windows can't sync a folder")
def test_each_step_of_a_save_is_durable_before_the_next_relies_on_it():
    with watching((path := answered()).parent) as seen:
        miss(path)
    steps = [(one.name, one.path) for one in seen if one.name in ("fsync", "replace", "unlink")]
    place = find_subject(path)
    pending = next(file for _, file in steps if file.parent == place.pending and file.suffix == ".json")

    def replaced(file):
        return [("fsync", file.with_name(f".{file.name}.tmp")), ("replace", file), ("fsync", file.parent)]

    wanted = [*replaced(pending) * 2, *replaced(path), ("fsync", place.history), ("unlink", pending)]
    assert [step for step in steps if step in wanted] == wanted


@pytest.mark.skipif(os.name == "nt", reason="Windows can't sync a folder")
@pytest.mark.parametrize("name", ["the history", "the tracker's folder"])
def test_an_answer_stays_pending_until_its_sync_succeeds(name):
    def fail(_, operation):
        if operation.name == "fsync" and operation.path == failing:
            raise OSError(errno.EIO, "Input/output error")

    path = answered()
    failing = find_subject(path).history if name == "the history" else path.parent
    with watching(path.parent, fail):
        assert miss(path) == "queued"
        assert [receipt.saved for receipt in replay(path)] == ["queued"]
    assert [receipt.saved for receipt in replay(path)] == ["written"]
    assert marks(path) == {"P1": "✗", "P2": "△"}


def test_an_undo_that_was_killed_is_known_as_done_after_its_row_is_reworded():
    def kill(_, operation):
        if operation[:2] == ("write", find_subject(path).history):
            raise Killed

    with watching((path := answered()).parent, kill):
        undo_last(path)
    path.write_bytes(path.read_bytes().replace(b"Question 2", b"Query 2"))
    assert ([receipt.saved for receipt in replay(path)], marks(path)) == (["written"], {})


def test_a_pending_file_that_a_sync_tool_has_doubled_counts_once_and_goes(impatient):
    (file,) = queued(path := with_one_queued())
    file.with_stem(f"{file.stem} (conflicted copy 2027-03-10)").write_bytes(file.read_bytes())
    file.with_name(f"._{file.name}").write_bytes(b"\0\5\26\7")  # what macOS adds on other file systems
    assert [receipt.saved for receipt in replay(path)] == ["written"]
    assert (replay(path), marks(path)) == ([], {"P1": "★"})
