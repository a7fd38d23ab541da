"""What a learner asks for in a chat besides questions: what is due, their stats, the exam, and their cards."""

import json

import pytest
from mcp_chat import talk

from chat import call, command_for, follow, verbs
from course_files import notes
from stock import draft, stock
from support import due_row, entry, marks, new_rows, read, records, row, text_of, write
from weakspot.app.demo import copy_example
from weakspot.skill.calls import Call, Next
from weakspot.skill.server import server
from weakspot.skill.shell import in_a_shell

STROMA = text_of(
    row(1, cue="Where does the Calvin cycle run?", answer="stroma", source="a.md#L1"), *new_rows(3, 2)
)


def after_a_miss():
    """P1 has been missed, and P2 is open."""
    call("start", path := write(STROMA))
    return path, call("answer", path, "in the matrix", "--result", "missed")


def keys(path):
    return {point.id: point.answer for point in read(path).points.values()}


def test_due_names_the_weak_spots_and_leads_to_the_session_that_is_suggested():
    path = write(text_of(*(due_row(n, marks="✗") for n in range(1, 41)), queue=[entry(7)]))
    reply = call("due", path)
    assert "40 re-tests due (1 weak spot)" in reply["say"]
    assert f": {read(path).points['P7'].cue}" in reply["say"]
    assert command_for(reply, "they want to study").endswith("--review --examine")


def test_due_names_a_weak_spot_whose_point_has_an_earlier_retest():
    path = write(
        text_of(
            row(1, cue="Why is it green?", marks="✗", due="2027-03-02"),
            queue=["| P1 | 2027-03-01 | 2027-03-08 | |\n"],
        )
    )
    assert "- Mon 8 Mar: Why is it green?" in call("due", path, "--at", "2027-03-01")["say"]


@pytest.mark.parametrize("verb", ["due", "stats"])
def test_with_no_subject_the_most_urgent_is_taken_and_the_others_are_named(home, verb):
    assert verbs(call(verb)) == ["ingest"]
    notes(home / "art.md", text_of(*new_rows(2)))
    notes(home / "law.md", text_of(due_row(1)))
    reply = call(verb)
    assert "- art: no re-tests due, 2 new points." in reply["say"]
    assert command_for(reply, "they want to study").endswith("start law --examine")


@pytest.mark.parametrize("verb", ["due", "stats", "exam"])
def test_a_big_tracker_gets_a_short_reply_that_leads_back_to_the_open_question(verb):
    rows = [row(n, cue=f"Why {n}? " + "long " * 60, marks="✗✗✗", due="2020-01-01") for n in range(1, 501)]
    path = write(text_of(*rows, queue=[entry(n) for n in range(1, 501)]))
    call("exam", path, "tomorrow")
    question = call("start", path)["question"]
    reply = call(verb, path)
    assert len(json.dumps(reply, ensure_ascii=False)) < 4000
    assert reply["say"].endswith(question["text"])
    assert follow(reply, "they answer", text="a guess")["question"]["token"] == question["token"]


@pytest.mark.parametrize("verb", ["due", "stats"])
def test_a_listed_question_that_holds_the_open_ones_key_is_left_out(verb):
    telling = row(2, cue="What fills the stroma?", marks="✗✗✗", due="2099-01-01")
    path = write(
        text_of(row(1, cue="Where does the cycle run?", answer="stroma"), telling, queue=[entry(2, 5)])
    )
    assert "stroma" in call(verb, path)["say"]
    assert call("start", path)["question"]["point"] == "P1"
    assert "stroma" not in json.dumps(call(verb, path))


def test_the_exam_is_set_and_cleared_and_recall_comes_with_the_share_covered():
    path = copy_example()[0].path
    reply = follow(call("exam", path), "they give the exam's date", "2099-01-20")
    assert str(read(path).settings.exam) == "2099-01-20"
    assert command_for(reply, "they want to study").endswith("--plan --examine")
    for said in (reply["say"], call("stats", path)["say"]):
        assert " sections (" in said.partition("- Recall: ")[0] != said
    assert call("exam", path, "2001-01-01")["error"]["code"] == "bad-date"
    assert "no exam is set" in call("exam", path, "none")["say"]


def test_a_card_is_added_from_an_object_or_as_new_takes_it():
    path = write(STROMA)
    card = {
        "question": 'What is "$HOME"?',
        "answer": "A | folder\nof yours",
        "topic": "Shell",
        "tags": ["exam"],
    }
    assert "under Shell" in call("add", path, "-", stdin=json.dumps(card))["say"]
    call("add", path, "what", "does", "ls", "-l", "show", stdin="Details")
    added = [(one.cue, one.answer, one.tags) for one in list(read(path).points.values())[4:]]
    assert added == [(card["question"], card["answer"], ("exam",)), ("what does ls -l show", "Details", ())]


@pytest.mark.parametrize(
    ("verb", "given", "code"),
    [
        ("add", {"question": "Why?"}, "empty-card"),
        ("add", {"question": "Why?", "answer": 4}, "bad-reply"),
        ("edit", {"id": "P1", "key": "misnamed"}, "bad-reply"),
        ("edit", {"id": "P1"}, "bad-options"),
        ("edit", {"id": "P9", "answer": "new"}, "unknown-point"),
        ("edit", {"id": "P1", "answer": " "}, "not-edited"),
        ("edit", {"question": "Not a token?", "answer": "new"}, "stale-question"),
        ("edit", {"wording": "The open one or the last?", "answer": "new"}, "bad-options"),
    ],
)
def test_a_bad_call_changes_nothing_and_leads_back(verb, given, code):
    path, _ = after_a_miss()
    before, reply = path.read_bytes(), call(verb, path, "-", stdin=json.dumps(given))
    assert (reply["error"]["code"], verbs(reply)[0], path.read_bytes()) == (code, "answer", before)


def test_a_new_key_goes_to_the_question_just_marked_and_its_mark_can_be_overruled():
    path, _ = after_a_miss()
    reply = call("edit", path, "-", stdin='{"answer": "the matrix"}')
    assert "The key was: stroma" in reply["say"]
    assert follow(reply, "they want the mark changed", "correct")["question"]["point"] == "P2"
    point = read(path).points["P1"]
    assert (point.answer, point.status, point.schedule.marks) == ("the matrix", ("corrected",), "✓")
    assert (read(path).spot("P1"), keys(path)["P2"]) == (None, "Key number 2")


def test_an_answer_that_waits_is_marked_against_the_new_key():
    call("start", path := write(STROMA))
    call("answer", path, "somewhere inside")
    reply = follow(call("edit", path, "--answer", "the matrix"), "now")
    assert (reply["key"]["answer"], reply["question"]["words"]) == ("the matrix", "somewhere inside")


def test_a_new_wording_goes_to_the_open_question_and_its_key_is_never_shown():
    path, _ = after_a_miss()
    assert call("edit", path, "--wording", "And the second?")["say"].endswith("\nAnd the second?")
    assert "Key number" not in json.dumps(call("edit", path, "P2", "--answer", "Key number two"))
    assert call("answer", path, "Key number two")["result"] == "correct"
    assert call("edit", path, "--last", "--wording", "Again?")["say"].startswith("Corrected P2.")


def test_the_key_of_a_written_question_does_not_replace_its_rows():
    path = stock().path
    [job, *_] = call("jobs", path, "questions")["jobs"]
    call("submit", path, json.dumps({job["id"]: draft()}))
    assert call("start", path)["question"]["written"]
    call("answer", path, "a guess", "--result", "missed")
    before = keys(path)
    assert "`void`" in call("edit", path, "--answer", "new")["error"]["message"]
    assert keys(path) == before


def test_a_corrected_key_and_wording_outlast_an_ingest():
    source = notes("tides.md", "A **neap tide** is a tide with the smallest range.\n")
    call("ingest", "sea", source)
    call("edit", "sea", "P1", "--wording", "Neap?", "--answer", "The weakest tide")
    call("ingest", "sea", notes("tides.md", "A **neap tide** is a tide with the least range.\n"))
    assert call("start", "sea")["question"]["text"] == "Neap?"
    assert call("answer", "sea", "hmm")["key"]["answer"] == "The weakest tide"


def test_editing_a_card_rewrites_its_file_and_keeps_the_rest_of_it():
    card = notes("cards/a1b2c3.md", "---\nby: me\n---\nWhat prints?\n```\nprint(1)\n```\n---\n2\n")
    call("ingest", "code", card)
    call("edit", "code", "a1b2c3", "--answer", "1")
    assert card.read_text() == "---\nby: me\n---\nWhat prints?\n```\nprint(1)\n```\n---\n1\n"


@pytest.mark.parametrize("words", [None, "a guess"])
def test_dropping_the_open_question_moves_on_with_no_mark_and_can_be_taken_back(words):
    token = call("start", path := write(STROMA))["question"]["token"]
    if words:
        call("answer", path, words)
    reply = call("drop", path, "--question", token)
    assert read(path).points["P1"].status == ("retired",)
    assert not any(marks(path).values())
    assert [record.words for record in records(path)] == ([words] if words else [])
    assert reply["say"].endswith(read(path).points["P2"].cue)
    assert "Nothing needed" in call("drop", path, "--question", token)["say"]
    follow(reply, "they want it back")
    assert all(point.askable for point in read(path).points.values())


def test_with_no_session_a_point_must_be_named():
    path = write(STROMA)
    assert call("drop", path)["error"]["code"] == "no-question"
    assert call("drop", path, "P2", "P3")["say"] == "Dropped 2 points: P2, P3."


def test_a_correction_goes_by_standard_input():
    step = in_a_shell(Next("", [Call("", "edit", {"id": "P1", "answer": "$(x)"})]), "turn", "art")
    assert step["calls"][0]["run"].splitlines()[1] == '{"id": "P1", "answer": "$(x)"}'


def test_the_same_requests_are_tools(home):
    path = notes(home / "art.md", STROMA)

    async def script(call, _):
        assert (await call("due"))["next"]["calls"][0]["arguments"] == {"subject": "art", "examine": True}
        assert "4 points" in (await call("stats", subject="art"))["say"]
        await call("start", subject="art")
        await call("drop", subject="art")
        await call("edit", subject="art", answer="[1, 2]")
        await call("add", subject="art", question="Why?", answer="4")
        assert "tomorrow" in (await call("exam", subject="art", date="tomorrow"))["say"]
        assert (await call("add", subject="../art", question="Why?", answer="4"))["error"][
            "code"
        ] == "bad-name"

    talk(script, server([]))
    assert [(one.answer, one.status) for one in read(path).points.values() if one.source] == [
        ("stroma", ("retired",)),
        ("4", ()),
    ]
    assert keys(path)["P2"] == "[1, 2]"
