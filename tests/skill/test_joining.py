"""Joining two devices' work in a chat."""

import json

import pytest
from devices import TRACKER, collide, devices
from mcp_chat import talk

from chat import call, command_for, follow
from support import new_rows, row, text_of
from weakspot.skill.server import server


def disputed(*points, text=TRACKER, length=0):
    laptop, desktop = devices(text=text)
    for device in (laptop, desktop):
        for point in points:
            row = device.tracker.points[point]
            device.edit(f"| {row.answer} |", f"| {'same ' * length}{point} of the {device.name} |")
    collide(laptop, desktop)
    return laptop


def test_a_start_leads_to_each_choice_and_to_undo():
    laptop = disputed("P5", "P6")
    before = laptop.text
    asked = follow(call("start", laptop.path), "they want the copies joined")
    assert "\n1. P5 of the desktop\n   From bio (desktop's conflicted copy 2027-03-09).md\n" in asked["say"]
    assert "\n2. P5 of the laptop\n   From bio.md" in asked["say"]
    assert "Never choose" in asked["next"]["do"]
    agreed = follow(asked, "they have chosen", "1", "2")
    assert laptop.text == before
    done = follow(agreed, "they say yes")
    answers = [laptop.tracker.points[point].answer for point in ("P5", "P6")]
    assert (answers, laptop.copies) == (["P5 of the desktop", "P6 of the laptop"], [])
    assert "Still open" in done["say"]
    follow(done, "they want the join undone")
    assert (laptop.text, len(laptop.copies)) == (before, 1)


def test_a_dispute_does_not_give_away_the_open_question():
    laptop = disputed("P1")
    call("start", laptop.path)
    assert call("sync", laptop.path)["error"]["code"] == "in-session"


def test_long_disputes_come_a_few_at_a_time_with_their_differences():
    laptop = disputed(*(f"P{n}" for n in range(1, 8)), text=text_of(*new_rows(7)), length=2000)
    reply, replies = call("sync", laptop.path), 0
    while laptop.copies:
        assert (len(json.dumps(reply)) < 8000, "of the laptop" in reply["say"]) == (True, True)
        reply, replies = follow(reply, "they have chosen", *"22222"), replies + 1
    assert (replies, laptop.text.count("of the laptop")) == (2, 7)


def test_a_tracker_that_only_a_join_can_make_readable_leads_to_sync():
    laptop = disputed("P2")
    laptop.copies[0].rename(f"{laptop.path}.conflict1")
    laptop.path.rename(f"{laptop.path}.conflict2")
    refused = call("start", laptop.path)
    assert "only conflict copies of this tracker; join them" in refused["error"]["message"]
    assert " sync " in command_for(refused, "now")


def test_the_tool_takes_the_learners_choices():
    laptop = disputed("P2")

    async def script(call, _):
        (choice,) = (await call("sync", subject="bio"))["next"]["calls"][0]["arguments"]["choose"]
        assert (await call("sync", subject="bio", choose=[choice]))["error"]["code"] == "bad-options"
        await call("sync", subject="bio", choose=[choice.replace("<1 or 2>", "1")])

    talk(script, server([laptop.path]))
    assert laptop.tracker.points["P2"].answer == "P2 of the desktop"


@pytest.mark.parametrize("is_answered", [False, True])
def test_an_open_questions_mark_goes_with_its_point_to_a_new_id(is_answered):
    laptop, desktop = devices(text=text_of(row(1, status="retired")))
    laptop.add(row(2, cue="Zebra?", answer="stripes"), below="P1")
    desktop.add(row(2, cue="Apple?", answer="a fruit"), below="P1")
    collide(laptop, desktop)
    token = call("start", laptop.path)["question"]["token"]
    if is_answered:
        call("answer", laptop.path, "black and white")
    assert "P2 is now P3: Zebra?" in call("sync", laptop.path)["say"]
    late = ("mark", laptop.path, "correct") if is_answered else ("answer", laptop.path, "stripes")
    call(*late, "--question", token)
    assert laptop.marks() == {"Zebra?": "✓"}
