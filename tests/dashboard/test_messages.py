"""A message reaches a page without the paths and commands that a terminal is told."""

import pytest

from support import row
from weakspot.app.curate import drop
from weakspot.home.errors import Refusal
from weakspot.points.selection import Choice
from web import subject, text


@pytest.mark.parametrize(
    ("route", "body", "message"),
    [
        ("change", {"action": "drop", "points": ["P9"]}, "no row has the ID P9"),
        ("turn/start", {"plan": True}, "there is no exam ahead to plan for; set one in Settings"),
        ("turn/start", {"tag": "x"}, "no point has the tag 'x'; give its tables a Tags column"),
        ("turn/start", {"cram": True, "mock": 3}, "“cram” and “mock” don't go together; give one of them"),
        ("turn/skip", {}, "no session is open"),
    ],
)
def test_a_refusal_has_its_cause_and_what_can_be_done_on_a_page(api, route, body, message):
    subject(row(1))
    assert api.post(f"/subjects/s/{route}", json=body).json()["error"]["message"] == message


def test_a_terminal_is_still_told_the_place_and_the_command():
    path = subject(row(1))
    with pytest.raises(Refusal) as refused:
        drop("s", Choice(["P9"]))
    assert refused.value.message == f"{path}:1: no row has the ID P9; see `weakspot list`"


def test_a_sessions_opening_lists_the_gaps_without_their_commands(turn):
    gap = "No points from: a.md, line 1"
    subject(row(1), front=f"## Coverage\n\n- {gap}. Next: build it (`weakspot build`).\n\n## Points\n\n")
    assert f"- {gap}" in [*map(text, turn("start").json()["view"]["notes"])]


def test_an_edit_that_is_refused_names_no_draft(api, get):
    subject(row(1))
    edit = {"point": "P1", "version": get("/subjects/s/edit", point="P1")["version"], "answer": " "}
    message = api.post("/subjects/s/edit", json=edit).json()["error"]["message"]
    assert message.endswith("\nThe edit was not saved.")


def test_a_file_to_be_mended_is_named_without_its_folder_in_a_session_too(turn, get, home):
    path = subject(row(1), row(2, due="someday"), row(3, due="never"))
    assert get("/subjects/s")["problems"][0].startswith("In s.md, line 4: ")
    notes = [*map(text, turn("start").json()["view"]["notes"])]
    assert "The tracker has 1 more problem." in notes
    turn("answer", words="no idea what")
    path.write_text(f"{path.read_text()}<<<<<<< ours\n=======\n>>>>>>> theirs\n")
    outcome = text(turn("mark", result="missed").json()["view"]["marked"]["outcome"])
    assert "once this is mended: In s.md, line 6: merge markers" in outcome
    assert str(home) not in " ".join([*notes, outcome])
