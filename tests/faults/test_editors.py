"""Editors and sync tools take no lock. Their edits survive, and what they damage comes back."""

import errno
import os
from contextlib import suppress
from itertools import count
from pathlib import Path

import pytest

from faults.operations import watching
from support import AT, day, marks, new_rows, read, row, run, text_of, write
from weakspot import session
from weakspot.app.editing import reset_schedule
from weakspot.home import Refusal
from weakspot.home.places import find_subject
from weakspot.points.check import check
from weakspot.writer import replay, save_answer, undo_last
from weakspot.writer.edit import create_tracker
from weakspot.writer.restoring import restore

pytestmark = pytest.mark.usefixtures("quick_retries")

TRACKER = text_of(*new_rows(30), scheduler="doubling")


def edited(path):
    """Of the same length, which is the hardest edit to notice."""
    return path.read_bytes().replace(b"Key number 9 ", b"A hand edit! ")


def in_place(path):
    path.write_bytes(edited(path))


def by_renaming(path):
    path.with_suffix(".new").write_bytes(edited(path))
    path.with_suffix(".new").replace(path)


def editor(path, edit, step):
    made = []

    def interfere(number, _):
        if number >= step and not made:
            with suppress(PermissionError):  # Windows has an editor wait while the file is open
                made.append(edit(path))

    return interfere


def with_an_edit_at_each_step(edit):
    """The operations ahead of which an edit was lost, and how many were tried."""
    lost = []
    for step in count(1):
        os.utime(path := write(TRACKER), (0, 0))  # or the edit might fall in the same tick of the clock

        with watching(path.parent, editor(path, edit, step)) as seen:
            assert save_answer(path, "P1", "missed", at=AT).saved == "written"
        assert marks(path) == {"P1": "✗"}
        if len(seen) < step:
            break
        lost += [(seen[step - 1].name, seen[step - 1].path.name)] * (b"A hand edit!" not in path.read_bytes())
    return lost, step - 1


@pytest.mark.parametrize(("edit", "window"), [(in_place, []), (by_renaming, [("replace", "t.md")])])
def test_an_edit_survives_a_save_unless_it_is_renamed_in_after_the_last_look(edit, window, figure):
    lost, tried = with_an_edit_at_each_step(edit)
    assert lost == window
    figure(
        f"An edit {edit.__name__.replace('_', ' ')} ahead of each operation: {tried - len(lost)} of {tried} survive"
    )


def test_an_editor_that_opened_the_file_before_the_rename_finishes_its_save():
    path, editors = write(TRACKER), []

    def open_it(_, operation):
        if operation[:2] == ("replace", path) and not editors:
            editors.append(os.open(path, os.O_WRONLY | os.O_TRUNC | getattr(os, "O_BINARY", 0)))

    with watching(path.parent, open_it):
        assert save_answer(path, "P1", "correct", at=AT).saved == "queued"
    os.write(editors[0], (TRACKER + row(31)).encode())
    os.close(editors[0])
    replay(path)
    assert (marks(path), len(read(path).points)) == ({"P1": "✓"}, 31)


def test_a_file_system_without_links_saves_all_the_same():
    def no_links(_, operation):
        if operation.name == "link":
            raise OSError(errno.EPERM, "Operation not permitted")

    with watching((path := write(TRACKER)).parent, no_links) as seen:
        assert save_answer(path, "P1", "correct", at=AT).saved == "written"
    assert "link" in [operation.name for operation in seen]


def test_an_edit_made_while_windows_holds_up_the_rename_survives(monkeypatch):
    monkeypatch.setattr("weakspot.writer.disk._WINDOWS_RETRIES", 3)
    path, refused = write(TRACKER), []

    def hold_open(_, operation):
        if operation[:2] == ("replace", path) and not refused:
            refused.append(by_renaming(path))
            raise PermissionError

    with watching(path.parent, hold_open):
        assert save_answer(path, "P1", "correct", at=AT).saved == "written"
    assert (marks(path), read(path).points["P9"].answer) == ({"P1": "✓"}, "A hand edit!")


def test_a_file_that_is_half_written_is_not_saved_to_and_the_answer_waits():
    session.start(path := write(TRACKER), at=AT)
    for cut in (TRACKER.index("Key number 1") + 3, TRACKER.index("| P7") + 1, len(TRACKER) // 2):
        path.write_text(TRACKER[:cut], "utf-8", newline="")
        with pytest.raises(Refusal, match=r"t\.md:\d+: the file is cut off in this row.*weakspot restore"):
            read(path)
    assert session.answer(path, "x", result="correct", at=AT).saved == "queued"
    assert path.read_bytes() == TRACKER[:cut].encode()
    path.write_bytes(TRACKER.encode())
    replay(path)
    assert marks(path) == {"P1": "✓"}


def test_deleting_the_last_rows_is_an_edit_and_the_longer_copy_is_kept():
    session.start(path := write(TRACKER), at=AT)
    path.write_bytes(TRACKER.partition("\n| P11")[0].encode())
    note = session.start(path, at=AT).notes[-2]
    assert Path(note.partition("is kept as ")[2][:-1]).read_bytes() == TRACKER.encode()
    assert "shorter" not in session.start(path, at=AT).say


DAMAGE = {
    "emptied": lambda path: path.write_bytes(b""),
    "removed": Path.unlink,
    "zeroed": lambda path: path.write_bytes(bytes(4096)),
    "cut off": lambda path: path.write_bytes(path.read_bytes().partition(b" number 12")[0]),
    "cut off in a sign": lambda path: path.write_bytes(path.read_bytes().partition("✗".encode()[1:])[0]),
    "in conflict": lambda path: path.write_bytes(b"<<<<<<< HEAD\n" + path.read_bytes() + b">>>>>>> theirs\n"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_restore_brings_back_hand_edits_saved_answers_and_queued_ones(damage):
    path, twin = write(TRACKER), write(TRACKER)
    for one in (path, twin):
        session.start(one, at=AT)
        session.answer(one, "x", result="missed", at=AT)
        in_place(one)
        session.answer(one, "x", result="easy", at=AT)
    DAMAGE[damage](path)
    reply = session.answer(path, "x", result="weak", at=AT)
    assert (reply.saved, "weakspot restore" in reply.say) == ("queued", True)
    restore(find_subject(path))
    assert session.start(path, at=AT).question.point == "P1"
    session.answer(twin, "x", result="weak", at=AT)
    assert (path.read_bytes(), marks(path)) == (twin.read_bytes(), {"P1": "✗", "P2": "★", "P3": "△"})


def studied_since_a_copy():
    save_answer(path := write(TRACKER), "P1", "weak", at=day(0), note="A slip")
    save_answer(path, "P4", "correct", at=day(0))
    older = path.read_bytes()
    undo_last(path)
    for point, result, at in [
        ("P1", "correct", 7),
        ("P2", "missed", 7),
        ("P2", "easy", 8),
        ("P3", "easy", 8),
    ]:
        save_answer(path, point, result, at=day(at))
    undo_last(path)
    return path, older


def test_the_command_adds_the_answers_and_undos_since_a_copy_that_fell_behind():
    path, older = studied_since_a_copy()
    saved = path.read_bytes().split()
    find_subject(path).last_good.write_bytes(older)
    path.write_bytes(b"")
    assert run("weakspot", "restore", path).stdout == f"{path} is back.\n"
    assert (path.read_bytes().split(), marks(path)) == (saved, {"P1": "△✓", "P2": "✗★"})


def test_an_older_copy_saved_over_answers_is_noticed_and_restore_keeps_both():
    path, older = studied_since_a_copy()
    both = edited(path).split()
    path.write_bytes(older)
    in_place(path)
    assert "saved answers to P1, P2 are not in the file" in session.start(path, at=day(9)).say
    assert [problem.cause[:13] for problem in check(find_subject(path))[1]] == ["saved answers"]
    restore(find_subject(path))
    assert (path.read_bytes().split(), check(find_subject(path))[1]) == (both, [])


def test_marks_that_the_learner_took_away_are_not_missed():
    save_answer(path := write(TRACKER), "P1", "correct", at=AT)
    save_answer(path, "P2", "easy", at=AT)
    reset_schedule(find_subject(path), "P1")
    path.write_bytes(path.read_bytes().replace("★".encode(), b""))
    assert check(find_subject(path))[1] == []
    with pytest.raises(Refusal, match="lacks no answer"):
        restore(find_subject(path))


def test_a_weak_spot_deleted_by_hand_and_a_subject_begun_afresh_lack_no_answer():
    save_answer(path := write(TRACKER), "P1", "missed", at=AT, probe=True)
    path.write_bytes(TRACKER.encode())
    assert check(find_subject(path))[1] == []
    save_answer(path, "P2", "easy", at=AT)
    path.unlink()
    create_tracker(find_subject(path), TRACKER)
    assert check(find_subject(path))[1] == []


def test_with_no_good_copy_a_backup_of_ones_own_regains_the_answers_since():
    path, older = studied_since_a_copy()
    saved = path.read_bytes()
    for file in (path, find_subject(path).last_good):
        file.write_bytes(b"")
    with pytest.raises(Refusal, match="no last good copy; bring it back from git"):
        restore(find_subject(path))
    path.write_bytes(older)
    restore(find_subject(path))
    assert path.read_bytes().split() == saved.split()


def test_a_large_tracker_is_restored_whole_from_a_copy_that_is_some_answers_old():
    path = write(text_of(*new_rows(3)) + "\n" + ("Some prose. " * 100 + "\n") * 1000)
    session.start(path, at=AT)
    copy = find_subject(path).last_good.read_bytes()
    for result in ("correct", "missed", "weak"):
        session.answer(path, "my words", result=result, at=AT)
    saved = path.read_bytes()
    assert find_subject(path).last_good.read_bytes() == copy != saved
    path.write_bytes(b"")
    restore(find_subject(path))
    assert path.read_bytes() == saved
