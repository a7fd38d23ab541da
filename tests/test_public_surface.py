"""Nothing in public_surface.txt may go, and nothing that it leaves optional may become required."""

import json
from pathlib import Path

import pytest

from chat import call
from course_files import notes
from public_surface import SECTIONS, breaks, dashboard, from_text
from support import AT, run
from weakspot.home.devices import device_name
from weakspot.home.places import find_subject

PROMISED = from_text(Path(__file__).with_name("public_surface.txt").read_text("utf-8"))


@pytest.mark.parametrize("section", SECTIONS)
def test_whatever_was_promised_is_still_there(section):
    assert PROMISED[section]
    assert breaks(PROMISED[section], SECTIONS[section]()) == []


def hand_in(kind, reply):
    job = call("jobs", "bookkeeping", kind)["jobs"][0]
    call("submit", "bookkeeping", json.dumps({job["id"]: reply}))


def test_a_state_folders_files_keep_their_names(home):
    run("weakspot", "demo")
    run("weakspot", "import", "bookkeeping", notes("deck.csv", "Front,Back\nWhat is a till?,A cash drawer\n"))
    run("weakspot", "export", "bookkeeping", "deck.apkg")
    run("weakspot", "delete", "bookkeeping", "P31", "--yes")
    run("weakspot", "exam", "bookkeeping", "2027-06-01", "--at", AT)
    call("ingest", "bookkeeping", notes("tides.md", "A **neap tide** is a tide with the smallest range.\n"))

    shop = {"passage": "S1", "question": "Which trade is the example?", "answer": "a bicycle repair shop"}
    hand_in("points", {"points": [shop]})
    call("confirm", "bookkeeping", "--yes", "all")
    hand_in("links", {"links": []})
    criteria = [{"says": "An asset", "passage": "S1"}]
    cash = {"question": "What is a shop's cash?", "answer": "An asset", "criteria": criteria}
    hand_in("questions", cash | {"wrong_choices": [], "probes": []})
    call("teach", "bookkeeping", "--about", "P7")

    call("start", "bookkeeping")
    token = call("answer", "bookkeeping", "a debt", "--result", "missed")["question"]["token"]
    with dashboard() as client:
        client.put("/api/subjects/bookkeeping/turn/draft", json={"question": token, "words": "a liab"})

    subject = find_subject("bookkeeping")
    paths = (file.relative_to(subject.state).as_posix() for file in subject.state.rglob("*"))
    found = {path.replace(device_name(home), "DEVICE"): False for path in paths}
    assert breaks(PROMISED["state"], {"beside NAME.md, in .weakspot/NAME": found}) == []


@pytest.mark.parametrize(
    ("found", "expected"),
    [
        ("go\n 1:where! --fast --by=\nstop\n 1:when!", []),
        ("go\n 1:where --fast", []),
        ("go\n 1:where! --fast luggage luggage.weight!", []),
        ("walk\n 1:where! --fast", ["go is gone"]),
        ("go\n 1:where!", ["go has lost --fast"]),
        ("go\n 1:where! --fast=", ["go has lost --fast"]),
        ("go\n 1:where! --fast!", ["go requires --fast"]),
        ("go\n 1:where! --fast --by=!", ["go requires --by="]),
    ],
)
def test_an_addition_breaks_nothing_unless_it_is_required(found, expected):
    sections = from_text(f"[promised]\ngo\n 1:where! --fast\n[found]\n{found}")
    assert breaks(sections["promised"], sections["found"]) == expected
