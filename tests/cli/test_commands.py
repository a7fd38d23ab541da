"""The installed commands, run as a script or an assistant would run them."""

import json

import pytest

from support import AT, day, due_row, marks, new_rows, queued, read, records, row, run, text_of, turn, write
from weakspot.home.places import find_subject
from weakspot.writer.lock import locked


def test_turn_speaks_one_json_object_a_call():
    path = write(text_of(row(1, answer="12500"), row(2)))
    start = turn("start", path, "--length", "2")
    assert start.keys() >= {"say", "question", "key", "result", "saved", "summary"}
    assert (
        start["question"].items()
        >= {"number": 1, "point": "P1", "kind": "new", "text": "Question 1?"}.items()
    )
    assert turn("answer", path, "-12500")["key"]["answer"] == "12500"
    assert turn("mark", path, "weak", "--question", start["question"]["token"])["saved"] == "written"
    end = turn("answer", path, "-", "--result", "easy", stdin="two\nlines ✓\n")
    assert (end["question"], end["summary"]["asked"]) == (None, 2)
    assert [record.words for record in records(path)] == ["-12500", "two\nlines ✓"]


@pytest.mark.parametrize(
    ("arguments", "code", "status"),
    [
        (["start", "nowhere"], "no-subject", 1),
        (["hint", "{}"], "no-session", 1),
        (["mark", "{}", "great"], "usage", 2),
    ],
)
def test_a_turns_refusal_is_json(home, arguments, code, status):
    path = write(text_of(row(1)))
    done = run("weakspot", "turn", *(argument.format(path) for argument in arguments))
    assert (done.returncode, json.loads(done.stdout)["error"]["code"]) == (status, code)
    assert not home.exists()


def test_tracker_write_says_what_it_saved():
    path = write(text_of(row(1)))
    first, second = (run("tracker-write", path, "P1", "missed", "--at", AT, "--json") for _ in "12")
    expected = {
        "point": "P1",
        "result": "missed",
        "saved": "written",
        "reason": "",
        "due": day(1),
        "retest": day(7),
    }
    assert (first.returncode, json.loads(first.stdout)) == (0, expected)
    assert (second.returncode, json.loads(second.stdout)["saved"]) == (0, "practice")


def test_a_probe_changes_only_the_queue():
    path = write(text_of(due_row(1)))
    run("tracker-write", path, "P1", "weak", "--probe", "--note", "edge", "--at", AT)
    assert (marks(path), read(path).spot("P1").note) == ({"P1": "✓"}, "edge")


@pytest.mark.parametrize(
    ("text", "arguments", "status", "message"),
    [
        (text_of(row(1)), ["P9", "correct"], 1, "t.md:1: no row has the ID P9; "),
        (text_of(row(1, status="retired")), ["P1", "correct"], 1, "t.md:3: P1 is retired"),
        (text_of(row(1), row(1)), ["P1", "correct"], 1, "on both line 3 and line 4"),
        ("|ID|Point|\n|-|-|\n|P1|Why?|\n", ["P1", "correct"], 1, "weakspot check --fix"),
        (text_of(row(1)), ["P1"], 2, "give ID and RESULT"),
        (text_of(row(1)), ["P1", "correct", "--at", "today"], 2, "not an ISO 8601 time"),
    ],
)
def test_tracker_write_refuses_without_writing(text, arguments, status, message):
    path = write(text)
    done = run("tracker-write", path, *arguments)
    assert (done.returncode, path.read_bytes(), queued(path)) == (status, text.encode(), [])
    assert message in done.stderr


def test_tracker_write_queues_behind_a_held_lock_and_replays(impatient):
    path = write(text_of(row(1)))
    with locked(find_subject(path).lock, 0):
        assert run("tracker-write", path, "P1", "correct").returncode == 75
    assert "1 answer queued" in run("weakspot", "check", path).stdout
    assert (run("tracker-write", path, "--replay").returncode, marks(path)) == (0, {"P1": "✓"})


def test_list_gives_every_cell():
    path = write(
        text_of(row(1, answer=r"a\|b<br>c", source="a.md#L1", status="inferred", needs="P2?"), due_row(2))
    )
    first, second = json.loads(run("weakspot", "list", path, "--json").stdout)
    assert first == {
        "id": "P1",
        "point": "Question 1?",
        "answer": "a|b\nc",
        "source": "a.md#L1",
        "status": ["inferred"],
        "needs": ["P2?"],
        "marks": "",
        "last": None,
        "due": None,
    }
    assert (second["marks"], second["last"], second["due"]) == ("✓", day(-2), day(0))
    assert f"P2  {day(0)} ✓  Question 2?" in run("weakspot", "list", path).stdout


def test_the_bare_command_shows_what_is_due_and_a_damaged_subject_stops_no_other(home):
    assert "weakspot demo" in run("weakspot").stdout
    home.mkdir()
    (home / "art.md").write_text(text_of(row(1)), "utf-8")
    (home / "law.md").write_text(text_of(*map(due_row, range(1, 6)), *new_rows(9, first=6)), "utf-8")
    (home / "bad.md").write_text(text_of(row(1), row(1)), "utf-8")
    (home / "diary.md").write_text("Not a tracker.")
    said = run("weakspot", "--at", AT).stdout
    assert said.startswith("law  5 re-tests due, 9 new points\nart  no re-tests due, 1 new point\nbad  ")
    assert said.endswith("Next: weakspot study law --review\n")
    assert "diary" not in said


def test_the_demo_is_the_learners_to_keep(home):
    run("weakspot", "demo")
    run("tracker-write", "bookkeeping", "P1", "correct")
    assert "already" in run("weakspot", "demo").stdout
    assert marks(home / "bookkeeping.md") == {"P1": "✓"}
    assert run("weakspot", "check", "bookkeeping").stdout.endswith("no problems.\n")


def test_show_prints_the_row_its_passage_and_its_history():
    run("weakspot", "demo")
    run("tracker-write", "bookkeeping", "P23", "weak", "--at", AT, "--note", "Mixed it up")
    shown = run("weakspot", "show", "bookkeeping", "P23").stdout
    assert "Point     What is an accrual?" in shown
    assert "3-year-end.md#L7\n  │ On the accrual basis," in shown
    assert shown.endswith("History\n  2027-03-10 12:00 △ weak · Mixed it up\n")


def test_verify_sets_a_claim_beside_the_written_words():
    run("weakspot", "demo")
    first, second = json.loads(run("weakspot", "verify", "bookkeeping", "--json").stdout)
    assert (first["id"], first["written_at"], second["written"]) == ("P33", "3-year-end.md#L20", None)
    assert run("weakspot", "verify", "bookkeeping", "P33").stdout.startswith("P33 is verified")
    assert "1 unverified point waiting" in turn("start", "bookkeeping")["say"]
