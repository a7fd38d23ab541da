"""Joining two devices' work, and restoring a tracker, with no terminal."""

from browsing import go_to
from playwright.sync_api import expect

from support import marks, read, row, text_of
from weakspot.writer import save_answer
from web import beside, subject, text

COPY = "s (conflicted copy 2027-03-09).md"


def test_markers_are_joined_by_a_choice_and_that_is_undone(visit):
    ours, theirs = row(1, answer="a <b>cell</b> wall"), row(1, answer="a **cell** membrane")
    path = subject(f"<<<<<<< ours\n{ours}=======\n{theirs}>>>>>>> theirs\n", row(2))
    before = path.read_bytes()
    tab = visit()
    expect(tab.get_by_text("Git could not merge")).to_be_visible()
    go_to(tab, "subject/s")
    expect(tab.locator("h1")).to_have_text("s")
    tab.get_by_role("link", name="Join").click()
    expect(tab.locator("fieldset label")).to_have_text(["a **cell** membrane", "a <b>cell</b> wall"])
    assert (tab.locator(":checked").count(), path.read_bytes()) == (0, before)
    tab.get_by_label("wall").check()
    tab.get_by_role("button", name="Join").click()
    expect(tab.get_by_role("status")).to_contain_text("Joined")
    assert read(path).points["P1"].answer == "a <b>cell</b> wall"
    tab.get_by_role("button", name="Undo").click()
    expect(tab.get_by_role("status")).to_contain_text("Put back s.md.")
    assert path.read_bytes() == before


def test_rclones_two_copies_are_offered_and_a_dry_run_changes_nothing(api, get, home):
    beside("s.md.conflict1", text_of(row(1), row(2)))
    beside("s.md.conflict2", text_of(row(1), row(3)))
    assert get("/today")["subjects"][0]["mending"]["way"] == "join"
    would = api.post("/subjects/s/sync", json={"dry_run": True}).json()
    assert (would["findings"], (home / "s.md").exists()) == (["Only in one copy, and kept: P2, P3."], False)
    assert api.post("/subjects/s/sync", json={}).json()["saved"]
    assert get("/subjects/s/mending") == {"mending": None, "may_undo": True}


def test_a_start_tells_of_copies_with_no_command_or_path(turn, get):
    subject(row(1), row(2))
    version = get("/version")
    beside(COPY, text_of(row(1), row(2, marks="✓", last="2020-01-01", due="2020-01-05")))
    assert get("/version") != version
    assert f"Joined {COPY}, with the answers to P2. Undo" in map(text, turn("start").json()["view"]["notes"])
    turn("end")
    beside(COPY, text_of(row(1), row(3)))
    warning = f"Warning: {COPY} looks like a sync tool's conflict copy, and is not read. Join"
    assert warning in map(text, turn("start").json()["view"]["notes"])


def test_a_damaged_tracker_is_restored(api, get):
    path = subject(row(1), row(2))
    save_answer("s", "P1", "correct")
    path.write_text("")
    offer = get("/today")["subjects"][0]["mending"]
    assert (offer["way"], "weakspot" in offer["words"]) == ("restore", False)
    assert api.post("/subjects/s/restore").json()["said"] == ["s is back."]
    assert marks(path) == {"P1": "✓"}
