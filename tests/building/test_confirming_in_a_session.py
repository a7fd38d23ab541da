"""The terminal, a chat and the dashboard keep one rule for proposals while a question is open."""

import json

import pytest
from seashore import BREAK, BULGE, hand_in, ingested, statuses
from starlette.testclient import TestClient

from support import read, row, run
from weakspot import session
from weakspot.dashboard.app import create_app
from web import beside, subject

COMMANDS = {"show": [], "accept": ["P2"], "undo": ["--undo"]}
CALLS = {"show": [], "accept": ["--yes", "P2"], "undo": ["--undo"]}
REQUESTS = {
    "show": ("GET", "lectures", None),
    "accept": ("POST", "confirmation", {"points": ["P2"]}),
    "undo": ("POST", "confirmation/undo", None),
}


def terminal(name, action):
    done = run("weakspot", "confirm", name, *COMMANDS[action])
    return done.stdout + done.stderr


def chat(name, action):
    reply = json.loads(run("weakspot", "turn", "confirm", name, *CALLS[action]).stdout)
    return reply["error"]["message"] if "error" in reply else reply["say"]


def dashboard(name, action):
    method, route, body = REQUESTS[action]
    app, headers = create_app("t", {"127.0.0.1"}), {"Authorization": "Bearer t"}
    with TestClient(app, "http://127.0.0.1/api", headers=headers) as api:
        return api.request(method, f"/subjects/{name}/{route}", json=body).text


pytestmark = pytest.mark.parametrize("front_end", [terminal, chat, dashboard])
REFUSED = "a session is open"


def test_what_has_no_bearing_on_the_open_question_is_shown_confirmed_and_undone(front_end):
    hand_in(ingested(), [], [BREAK])
    assert session.start("shore").question.point == "P1"
    assert BREAK["question"] in front_end("shore", "show")
    front_end("shore", "accept")
    assert statuses() == {"P1": "", "P2": ""}
    front_end("shore", "undo")
    assert statuses() == {"P1": "", "P2": "proposed"}


def test_a_proposal_that_holds_the_key_is_not_shown_though_another_can_be_confirmed(front_end):
    path = subject(
        row(1, cue="What does FIFO sell first?", answer="the oldest goods"),
        row(2, cue="What is shrinkage?", answer="theft", status="proposed"),
        row(3, cue="Which method sells the oldest goods first?", answer="FIFO", status="proposed"),
    )
    session.start("s")
    shown, accepted = front_end("s", "show"), front_end("s", "accept")
    assert (REFUSED in shown, "oldest" in shown + accepted) == (True, False)
    assert read(path).points["P2"].askable


def test_the_open_row_is_not_retired_by_a_confirmation(front_end):
    hand_in(ingested(), [BULGE], drop=["P1"])
    session.start("shore")
    assert REFUSED in front_end("shore", "accept")
    assert statuses() == {"P1": "", "P2": "proposed"}


def test_the_open_row_is_not_made_a_proposal_again_until_the_session_ends(front_end):
    path = subject(row(2, status="proposed"))
    front_end("s", "accept")
    session.start("s")
    assert (REFUSED in front_end("s", "undo"), read(path).points["P2"].askable) == (True, True)
    session.end("s")
    front_end("s", "undo")
    assert read(path).points["P2"].status == ("proposed",)


def test_a_passage_that_holds_the_key_is_not_quoted_beside_a_proposal(front_end):
    beside("stock.txt", "FIFO sells the oldest goods first, and shrinkage is theft.\n")
    subject(
        row(1, cue="What does FIFO sell first?", answer="the oldest goods"),
        row(2, cue="What is shrinkage?", answer="theft", source="stock.txt#L1", status="proposed"),
    )
    assert "oldest" in chat("s", "show")
    session.start("s")
    shown = front_end("s", "show")
    assert ("shrinkage" in shown, "oldest" in shown) == (True, False)
