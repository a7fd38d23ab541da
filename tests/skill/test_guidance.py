import json
import os
import subprocess

import pytest

from chat import call, command_for, follow, verbs
from course_files import notes
from stock import stock
from support import due_row, marks, new_rows, read, records, row, text_of, turn, write
from weakspot.app.demo import copy_example
from weakspot.skill.calls import WORDS, Call, Next
from weakspot.skill.shell import in_a_shell

STROMA = text_of(row(1, cue="Where does the Calvin cycle run?", answer="stroma"), *new_rows(2, 2))


def test_a_whole_session_can_be_run_from_each_reply_alone():
    path = write(text_of(*new_rows(4)))
    reply, asked = call("start", path), []
    while reply["question"]:
        asked.append((reply["question"]["point"], reply["question"]["kind"]))
        reply = follow(reply, "they answer", text="in my own words")
        assert verbs(reply) == ["mark", "mark"]
        is_first = len(asked) == 1
        reply = (
            follow(reply, "not", "missed", text="Said nothing")
            if is_first
            else follow(reply, "it is correct")
        )
    assert asked == [("P1", "new"), ("P2", "new"), ("P3", "new"), ("P1", "comeback"), ("P4", "new")]
    assert marks(path) == {"P1": "✗", "P2": "✓", "P3": "✓", "P4": "✓"}
    assert read(path).spot("P1").note == "Said nothing"
    assert follow(reply, "they dispute", "weak")["result"] == "weak"


@pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell")
def test_the_learners_words_reach_the_history_through_a_real_shell_untouched(tmp_path):
    path = notes("my notes/it's.md", STROMA)
    words = 'it\'s "$(touch ran)" `touch ran` $HOME \\n\nEND\n-x'
    line = command_for(turn("start", path), "they answer").replace("<their exact words>", words)
    done = subprocess.run(
        ["/bin/sh", "-c", line],
        capture_output=True,
        check=True,
        cwd="my notes",
        env=os.environ | {"PATH": ""},
    )
    assert json.loads(done.stdout)["question"]["words"] == words
    assert not list(tmp_path.rglob("ran"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_words_may_come_in_a_file(encoding):
    call("start", path := write(STROMA))
    reply = call("answer", path, "-", "--file", notes("words.txt", "Straße\r\nzwei\r\n", encoding))
    assert reply["question"]["words"] == "Straße\nzwei"


def test_on_windows_the_words_go_in_a_file(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("sys.platform", "win32")
        step = in_a_shell(
            Next("", [Call("", "answer", {"words": WORDS, "question": "a b"})]), "weakspot turn", "art"
        )
    assert (
        step["calls"][0]["run"]
        == f'weakspot turn answer art --question "a b" - --file <a file that you have written, holding: {WORDS}>'
    )


def test_the_key_is_in_no_reply_before_the_answer_and_a_mark_is_refused():
    path = write(STROMA)
    replies = [call("start", path), call("mark", path, "correct"), call("lookup", path, "Calvin cycle")]
    replies += [call("jobs", path, kind) for kind in ("questions", "links")]
    replies += [call("teach", path, "--about", "P1"), call("confirm", path), call("status")]
    assert "stroma" not in json.dumps(replies)
    assert (replies[1]["error"]["code"], marks(path)) == ("no-answer", {})
    assert "Calvin cycle" in replies[1]["next"]["show"]
    assert follow(replies[1], "they answer", text="stroma")["result"] == "correct"


@pytest.mark.parametrize(
    "words", ["what does accrued mean?", "Sorry, what's a cycle??", "can you say that again?"]
)
def test_a_clarifying_question_is_not_an_answer(words):
    first = call("start", path := write(STROMA))
    reply = follow(first, "they answer", text=words)
    assert (reply["question"], reply["key"], records(path)) == (first["question"], None, [])
    assert "nothing is marked" in reply["say"]


@pytest.mark.parametrize(
    ("key", "words"),
    [("stroma", "is it the fluid?"), ("How are you?", "how do you do?"), ("dusk", "when the light goes")],
)
def test_a_guess_or_an_answer_that_reads_like_a_question_is_stored(key, words):
    call("start", path := write(text_of(row(1, answer=key))))
    assert call("answer", path, words)["question"]["words"] == words


def test_each_call_out_of_order_is_refused_with_the_step_that_is_right():
    path = write(STROMA)
    assert verbs(call("answer", path, "too soon"))[0] == "start"
    first = call("start", path)
    assert verbs(call("overrule", path, "weak"))[0] == "answer"
    follow(first, "they answer", text="the fluid")
    for refused in (call("hint", path), call("answer", path, "again", "--question", "stale")):
        assert (bool(refused["error"]), verbs(refused)[0]) == (True, "mark")
    assert follow(refused, "it is correct")["saved"] == "written"
    assert verbs(call("start", "nowhere")) == ["status"]
    assert verbs(turn("dance", path)) == ["status"]


def test_a_topic_outside_the_material_is_refused_and_the_open_question_stands():
    first = call("start", path := stock().path)
    refused = call("start", path, "--topic", "leases")
    assert (refused["error"]["code"], "Do not teach it" in refused["next"]["do"]) == ("unknown-topic", True)
    assert first["question"]["token"] in command_for(refused, "they answer")


def test_after_an_undo_the_mark_is_the_learners():
    reply = follow(call("start", path := write(STROMA)), "they answer", text="the fluid")
    follow(reply, "it is correct")
    call("undo", path)
    assert command_for(call("hint", path), "they give a mark")
    assert follow(call("start", path), "they give a mark", "weak")["result"] == "weak"


def test_a_wrong_answers_note_is_said_unless_it_would_answer_the_next_question():
    said = []
    for text in (STROMA, text_of(row(1, answer="stroma"))):
        reply = follow(call("start", write(text)), "they answer", text="the grana")
        said.append(follow(reply, "not", "missed", text="It is the stroma")["say"])
    assert ("Noted: It is the stroma" in said[0], "stroma" in said[1]) == (True, False)


def test_with_a_backlog_the_learner_is_asked_whether_they_want_a_review():
    reply = call("start", write(text_of(*map(due_row, range(1, 16)), *new_rows(12, 16))))
    assert "first ask whether they want a review session" in reply["next"]["do"]
    assert follow(reply, "they take it")["progress"]["length"] == 10
    assert command_for(reply, "they take it").endswith("--review")


def test_the_review_that_is_offered_keeps_to_the_topic_that_was_asked_for():
    owls, bats = text_of(*map(due_row, range(1, 16))), text_of(due_row(16, days_ago=9))
    reply = call("start", write(f"## Owls\n\n{owls}\n## Bats\n\n{bats}"), "--topic", "owls")
    assert follow(reply, "they take it")["question"]["point"] == "P1"


def test_a_mocks_marks_are_shown_with_their_questions_while_the_assistant_marks_the_rest():
    reply = call("start", write(text_of(*new_rows(2))), "--mock", 2)
    for _ in range(2):
        asked, reply = reply["question"], follow(reply, "they answer", text="my words")
    assert "Now for the marks" in reply["next"]["show"]
    marked, reply = reply["question"], follow(reply, "it is correct")
    assert (marked["text"] in reply["next"]["show"], asked["text"] in reply["next"]["show"]) == (True, False)


def test_an_exercise_is_marked_by_the_solver(tmp_path):
    path = copy_example(tmp_path)[0].path
    reply = call("start", path, "--cram")
    while not reply["question"]["exercise"]:
        reply = call("skip", path)
    while not reply["result"]:
        assert "mark" not in verbs(reply)
        reply = follow(reply, "they answer", text="1")
    assert (reply["result"], bool(reply["steps"])) == ("missed", True)
    assert verbs(call("undo", path)) == ["mark"]  # its steps can't be answered again


def test_status_leads_a_newcomer_to_the_open_question(home):
    notes(home / "art.md", STROMA)
    token = call("start", notes(home / "biology.md", STROMA))["question"]["token"]
    status = call("status")
    assert [(one["subject"], one["open"]) for one in status["subjects"]] == [
        ("biology", True),
        ("art", False),
    ]
    resumed = follow(status, "for the open session")
    assert (resumed["question"]["token"], "pass it on now" in resumed["next"]["do"]) == (token, True)


def test_the_home_folder_that_was_given_is_passed_on(tmp_path):
    notes("elsewhere/biology.md", STROMA)
    reply = turn("--home", tmp_path / "elsewhere", "start", "biology")
    assert command_for(reply, "they stop").endswith(f" turn --home {tmp_path / 'elsewhere'} end biology")


def test_an_undo_that_is_repeated_with_its_token_takes_back_one_mark():
    call("start", path := write(text_of(*new_rows(3))))
    for _ in range(2):
        token = call("answer", path, "my words", "--result", "correct")["question"]["token"]
    call("undo", path, "--question", token)
    assert call("undo", path, "--question", token)["error"]["code"] == "stale-question"
    assert marks(path) == {"P1": "✓"}


def test_the_next_session_keeps_the_topic_and_the_length():
    bats, owls = text_of(*new_rows(3)), text_of(*new_rows(5, 4))
    call("start", path := write(f"## Bats\n\n{bats}\n## Owls\n\n{owls}"), "--topic", "owls", "--length", 2)
    call("start", path)
    reply = follow(call("end", path), "they go on")
    assert (reply["question"]["point"], reply["progress"]["length"]) == ("P4", 2)


@pytest.mark.parametrize(("key", "results"), [("stroma", {"missed"}), ("`?`", {"correct", None})])
def test_a_lone_question_mark_is_a_miss_unless_it_is_the_key(key, results):
    reply = call("start", write(text_of(row(1, answer=key))))
    assert follow(reply, "they answer", text="?")["result"] in results
