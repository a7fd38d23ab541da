import itertools

import pytest
from starlette.testclient import TestClient

from chat import call
from course_files import notes
from model_server import Raw
from stock import ROWS, stock
from support import AT, HEADER, day, marks, new_rows, read, records, row, run, turn
from weakspot.dashboard.app import create_app
from web import subject as in_the_home_folder


def teach(subject, *lines, what="P1"):
    return run("weakspot", "teach", subject, what, "--at", AT, stdin="".join(f"{line}\n" for line in lines))


def query(kind, label, text):
    return {"sentence": label, "kind": kind, "question": text}


def rounds(model, *listed):
    replies = itertools.chain(listed, itertools.repeat([]))
    model.replies["questions"] = lambda _: {"questions": next(replies)}


def test_with_no_model_every_sentence_is_offered_and_only_the_ticked_count():
    path = notes(
        "t.md", f"## Stock\n\n{HEADER}" + "".join(row(n, **cells) for n, cells in enumerate(ROWS, 1))
    )
    words = "The oldest goods are never sold first. Shrinkage is no loss by theft or damage."
    before, _, offered = teach(path, words, "", "7", "3", what="stock").stdout.partition("Compare your words")
    assert "physical count" not in before
    assert all(fact in offered for fact in ("oldest goods", "realisable", "physical count", "theft"))
    assert "Type numbers from 1 to 4." in offered
    assert marks(path) == {"P3": "✗"}
    assert "a physical count" in read(path).spot("P3").note
    assert records(path)[0].words == words


@pytest.mark.parametrize("ending", [[], ["none"], [""]])
def test_with_nothing_ticked_the_tracker_stays_as_it_was(ending):
    path = stock().path
    before = path.read_bytes()
    assert "Nothing was marked." in teach(path, "No idea.", "", *ending).stdout
    assert path.read_bytes() == before


def test_a_point_answered_today_gets_only_a_weak_spot():
    path = stock(marks="✓", last=day(0), due=day(2)).path
    teach(path, "No idea.", "", "all")
    assert (marks(path), list(read(path).queue)) == ({"P1": "✓"}, ["P1"])


def test_there_are_three_rounds_at_most_and_each_hears_the_last(model):
    rounds(model, *([query("gap", "S1", f"And in case {n}?")] for n in range(5)))
    shown = teach(stock().path, "It is about stock.", "", "one", "two", "three", "none").stdout
    assert [f"And in case {n}?" in shown for n in range(4)] == [True, True, True, False]
    assert [one["student_answer"] for one in model.calls[-1].data["asked_so_far"]] == ["one", "two"]


def test_a_question_tied_to_no_sentence_or_reciting_its_own_is_dropped(model):
    rounds(
        model,
        [
            query("gap", "S9", "What of LIFO?"),
            query("gap", "S1", "Does FIFO assume that the oldest goods are sold first?"),
            query("Unclear", "s2", "What do you mean by dear?"),
        ],
    )
    shown = teach(stock().path, "Dear things.", "", "costly", "none").stdout
    assert ("LIFO" in shown, "Does FIFO" in shown, "by dear" in shown) == (False, False, True)


@pytest.mark.parametrize(
    ("replies", "marked", "answer"),
    [
        (["r", ""], {"P1": "✗"}, "the oldest goods are sold first"),
        (["r"], {"P1": "✗"}, "the oldest goods are sold first"),
        (["r", "none"], {}, "the oldest goods are sold first"),
        (["w", "the oldest costs | go first", ""], {}, "the oldest costs | go first"),
    ],
)
def test_on_a_contradiction_the_learner_rules(model, replies, marked, answer):
    rounds(model, [query("contradiction", "S1", "You said the newest. Are you sure?")])
    path = stock().path
    assert "stock.md#L5 says:" in teach(path, "The newest go first.", "", *replies).stdout
    point = read(path).points["P1"]
    assert (marks(path), point.answer, "corrected" in point.status) == (marked, answer, "|" in answer)


def test_a_correction_to_a_sentence_beside_the_row_becomes_a_row(model):
    rounds(model, [query("contradiction", "S2", "Old prices, you say?")])
    path = stock().path
    teach(path, "Closing stock is at old prices.", "", "w", "It is at old prices", "none")
    points = read(path).points
    assert points["P1"].answer == "the oldest goods are sold first"
    assert (points["P5"].answer, points["P5"].askable, "recent prices" in points["P5"].cue) == (
        "It is at old prices",
        True,
        True,
    )


def test_a_model_that_fails_leaves_it_to_code(model):
    model.replies["questions"] = Raw(429)
    path = stock().path
    assert "its rate limit was reached" in teach(path, "No idea.", "", "1").stdout
    assert marks(path) == {"P1": "✗"}


@pytest.mark.parametrize("what", ["P9", "P77", "leases"])
def test_what_cannot_be_asked_is_not_taught(what):
    done = teach(stock(row(9, answer="a rumour", status="unverified")).path, "x", "", what=what)
    assert (done.returncode, done.stdout) == (1, "")
    assert what in done.stderr


def test_while_a_question_is_open_the_terminal_the_chat_and_the_dashboard_refuse_alike():
    in_the_home_folder(*new_rows(2))
    token = turn("teach", "s", "--about", "P1")["next"]["calls"][0]["run"].split("--question ")[1].split()[0]
    assert turn("start", "s")["question"]["point"] == "P1"

    refusal = turn("teach", "s", "--about", "P1")["error"]
    assert (refusal["code"], "/end" in refusal["message"]) == ("in-session", False)
    assert turn("teach", "s", "--words", "No idea.")["error"] == refusal
    terminal = teach("s", "No idea.", "", "none")
    with_its_hint = f"{refusal['message']} (in the terminal, type /end)"
    assert (terminal.returncode, terminal.stdout, terminal.stderr.strip()) == (1, "", with_its_hint)
    with TestClient(
        create_app("t", {"127.0.0.1"}), "http://127.0.0.1/api", headers={"Authorization": "Bearer t"}
    ) as api:
        route = "/subjects/s/lesson"
        for response in (
            api.post(f"{route}?at={AT}", json={"about": "P1"}),
            api.get(f"{route}?at={AT}"),
            api.post(f"{route}/step?at={AT}", json={"question": token, "words": "No idea."}),
        ):
            assert (response.status_code, response.json()["error"]["code"]) == (409, "in-session")

    turn("end", "s")
    assert "Key number 1" in teach("s", "No idea.", "", "none").stdout


def test_the_chat_shows_a_sentence_whose_words_were_all_used():
    in_the_home_folder(row(1, cue="What does FIFO sell first?", answer="the oldest goods"))
    call("teach", "s", "--about", "P1")
    call("teach", "s", "--words", "FIFO sells the oldest goods last.")
    reply = call("teach", "s", "--queries", '{"questions": []}')
    assert (reply["stage"], "1. What does FIFO sell first?\nthe oldest goods" in reply["say"]) == (
        "tick",
        True,
    )
