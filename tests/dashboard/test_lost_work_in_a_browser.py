"""A second upload, a night's pause, a drop and a new name lose nothing, in real Chromium."""

import re
from datetime import timedelta

import pytest
from browsing import go_to
from playwright.sync_api import expect

from course_files import picture
from support import marks, new_rows, read, records, row
from weakspot.app.corrections import drop_points
from weakspot.home.places import find_subject
from weakspot.points.ingest.run import ingest
from weakspot.points.selection import Choice
from weakspot.writer.lock import locked
from web import beside, subject

WEEK_1 = "# Cells\n\nOsmosis - movement of water across a membrane\n\nMitosis - division into two identical cells\n"
WEEK_2 = "# Genes\n\nAllele - one form of a gene\n\nLocus - the place of a gene on a chromosome\n"


pytestmark = pytest.mark.usefixtures("clock")


def upload(tab, files):
    chosen = [
        {"name": name, "mimeType": "text/plain", "buffer": text.encode()} for name, text in files.items()
    ]
    expect(tab.locator(".drop")).to_have_js_property("inert", False)
    tab.locator("input[type=file]").first.set_input_files(chosen)


def box_for(tab, question):
    """The answer's box, once this question is on the screen and the page is ready for it."""
    stage = tab.locator("[data-screen=askScreen]:not([aria-busy=true])")
    expect(stage.locator(".posed")).to_contain_text(question)
    return stage.get_by_label("Your answer", exact=True)


def answer(tab, question, words):
    box_for(tab, question).fill(words)
    tab.get_by_role("button", name="Answer").press("Enter")


def test_a_second_file_of_one_name_replaces_the_first_only_if_the_learner_says_so(visit, home):
    ingest("s", [beside("s-uploads/course/notes.md", WEEK_1).parent])
    tab = visit("subject/s/files")
    kept = lambda: {one.name: one.read_text() for one in (home / "s-uploads/course").iterdir()}  # noqa: E731
    upload(tab, {"notes.md": WEEK_2})
    expect(tab.get_by_text("notes.md is kept as notes (2).md")).to_be_visible()
    expect(tab.get_by_text("Course file · 2 points")).to_have_count(2)

    tab.get_by_label("These are newer versions").check()
    upload(tab, {"notes.md": ""})
    expect(tab.get_by_role("alert")).to_have_text("notes.md: it is empty, so it was not added")
    assert kept() == {"notes.md": WEEK_1, "notes (2).md": WEEK_2}
    upload(tab, {"notes.md": (newer := f"{WEEK_1}\nMeiosis - division into four sex cells\n")})
    expect(tab.get_by_text("Course file · 3 points")).to_be_visible()
    assert kept() == {"notes.md": newer, "notes (2).md": WEEK_2}
    assert [point.askable for point in read("s").points.values()] == [True] * 5


def test_an_empty_deck_cancels_no_other_and_the_outcome_is_in_the_browsers_own_terms(visit):
    subject(row(1))
    tab = visit("subject/s/files")
    upload(tab, {"a.csv": "chat,cat\nchien,dog\n", "empty.csv": "", "z.csv": "eins,one\n"})
    expect(tab.get_by_role("alert")).to_have_text("empty.csv: it is empty, so it was not added")
    outcome = tab.get_by_role("status").locator(".card")
    expect(outcome).to_contain_text("3 new points from cards.")
    expect(outcome).to_contain_text("use “First row” (under Import options)")
    expect(outcome).not_to_contain_text(re.compile("--|uploads"))
    expect(tab.get_by_role("button", name="Remove ")).to_have_count(2)
    assert [point.answer for point in read("s").points.values()][1:] == ["cat", "dog", "one"]


def test_a_mock_that_is_paused_overnight_is_sat_to_its_end_and_its_report_outlasts_later_marks(visit, clock):
    path = subject(*(row(n, answer="1765") for n in (1, 2, 3)))
    answer(tab := visit("study/s?mock=3"), "Question 1new", "1763")
    box_for(tab, "Question 2new")
    tab.get_by_role("link", name="Pause").click()
    expect(tab.locator("h1")).to_have_text("Today")
    clock.time += timedelta(days=1)
    tab.reload()
    tab.get_by_role("link", name="Go on studying").click()
    for number in (2, 3):
        answer(tab, f"Question {number}new", "1765")
    expect(tab.get_by_text("2 of 3 right")).to_be_visible()
    assert sorted(marks(path).values()) == ["✓", "✓", "✗"]

    clock.time += timedelta(days=1)
    go_to(tab, "study/s?usual=1")
    answer(tab, "re-test", "1765")
    expect(tab.locator(".last .state")).to_have_text("Saved")
    tab.get_by_role("link", name="s", exact=True).click()
    tab.get_by_role("link", name="Papers").click()
    tab.get_by_role("link", name="Mock exam").click()
    expect(tab.get_by_text("2 of 3 (67%)").first).to_be_visible()
    expect(tab.locator("main")).to_contain_text("1763")


@pytest.mark.parametrize("is_sent", [True, False], ids=["in another browser", "with the server away"])
def test_a_half_typed_answer_is_there_the_next_day(visit, clock, is_sent):
    path = subject(*new_rows(3))
    answer(tab := visit("study/s"), "Question 1?", "Key number 1")
    if not is_sent:
        tab.route("**/turn/draft", lambda route: route.abort())
    is_the_draft = lambda request: '"Key num"' in (request.post_data or "")  # noqa: E731
    with tab.expect_event("requestfinished" if is_sent else "requestfailed", is_the_draft):
        box_for(tab, "Question 2?").fill("Key num")
    if is_sent:
        tab.evaluate("localStorage.clear()")
    tab.close()
    clock.time += timedelta(days=1)
    expect(box := box_for(tab := visit("study/s"), "Question 2?")).to_have_value("Key num")
    box.press_sequentially("ber 2\n")
    expect(tab.locator(".last .state")).to_have_text("Saved")
    assert (marks(path), records(path)[-1].words) == ({"P1": "✓", "P2": "✓"}, "Key number 2")


def test_a_point_that_is_dropped_elsewhere_asks_for_no_mark_and_its_words_are_kept(visit):
    path = subject(*new_rows(3))
    answer(tab := visit("study/s"), "Question 1?", "first guess")
    expect(tab.locator(".marks")).to_be_visible()
    tab.get_by_role("link", name="s", exact=True).click()
    tab.get_by_label("Select P1", exact=True).check()
    tab.get_by_role("button", name="Drop").click()
    expect(tab.locator(".changed")).to_contain_text("Dropped P1.")
    tab.get_by_role("link", name="Study", exact=True).click()

    answer(tab, "Question 2?", "second guess")
    expect(tab.locator(".marks")).to_be_visible()
    drop_points("s", Choice(["P2"]))
    tab.evaluate("dispatchEvent(new Event('focus'))")  # as on coming back from a terminal
    box_for(tab, "Question 3?")
    assert (marks(path), [one.words for one in records(path)]) == ({}, ["first guess", "second guess"])


def test_a_point_that_is_dropped_while_a_mock_is_marked_asks_for_no_mark(visit):
    path = subject(*new_rows(2))
    tab = visit("study/s?mock=2")
    for number in (1, 2):
        answer(tab, f"Question {number}new", f"guess {number}")
    expect(tab.locator(".compared")).to_contain_text("guess 1")
    dropped = tab.locator(".point-id").inner_text()
    tab.get_by_role("button", name="Drop").click()
    expect(tab.locator(".changed")).to_contain_text(f"Dropped {dropped}.")
    expect(tab.locator(".compared")).to_contain_text("guess 2")
    tab.get_by_role("button", name="Correct").click()
    expect(tab.get_by_role("heading", name="Session done")).to_be_visible()
    assert marks(path) == dict.fromkeys({"P1", "P2"} - {dropped}, "✓")


def test_an_answer_that_was_queued_arrives_after_the_tracker_is_renamed_by_hand(visit, impatient):
    path = subject(*new_rows(3))
    answer(tab := visit("study/s"), "Question 1?", "Key number 1")
    box_for(tab, "Question 2?")
    with locked(find_subject(path).lock, 1):
        answer(tab, "Question 2?", "Key number 2")
        expect(tab.locator(".last .state")).to_have_text("Queued")
        tab.close()
    renamed = path.rename(path.with_name("biology.md"))
    tab = visit("subject/biology")
    tab.get_by_role("button", name="Save now").click()
    expect(tab.get_by_text("1 answer queued")).to_have_count(0)
    tab.get_by_role("button", name="Question 1?").click()
    expect(tab.locator("dialog .history")).to_contain_text("Key number 1")
    assert marks(renamed) == {"P1": "✓", "P2": "✓"}


def test_a_new_name_takes_along_the_uploads_the_pictures_and_the_open_session(visit):
    beside("s-pictures/red.png", "").write_bytes(picture().read())
    subject(row(1), row(2, cue="Which colour? ![red](s-pictures/red.png)"))
    ingest("s", [beside("s-uploads/course/notes.md", WEEK_1).parent])
    answer(tab := visit("study/s"), "Question 1?", "Key number 1")
    box_for(tab, "Which colour?")
    go_to(tab, "subject/s/manage")
    tab.get_by_label("Name").fill("Cells")
    tab.get_by_role("button", name="Rename").click()
    expect(tab.locator("h1")).to_have_text("Cells")
    tab.get_by_role("link", name="Files").click()
    tab.get_by_role("link", name="Read notes.md").click()
    expect(tab.locator(".passage").first).to_contain_text("movement of water")
    go_to(tab, "study/Cells")
    expect(tab.locator(".posed")).to_contain_text("Question 2new")
    expect(tab.locator(".question img")).to_have_js_property("naturalWidth", 40)
    assert (read("Cells").points["P2"].cue, len(records("Cells"))) == (
        "Which colour? ![red](Cells-pictures/red.png)",
        1,
    )
