"""Looking after a subject and its files, in real Chromium."""

import re
from datetime import date, timedelta

from browsing import leaving
from playwright.sync_api import expect

from support import day, read, row
from weakspot.app.corrections import drop_points
from weakspot.points.selection import Choice
from weakspot.writer import save_answer
from web import beside, refusal, subject


def test_a_subject_is_renamed_deleted_and_brought_back(visit, home):
    subject(row(1))
    subject(row(2), name="art")
    tab = visit("subject/s/manage")
    tab.get_by_label("Name").fill("Art")
    tab.keyboard.press("Enter")
    expect(tab.get_by_role("alert")).to_contain_text("There is a subject 'art' already")
    tab.get_by_label("Name").fill("Cells")
    tab.keyboard.press("Enter")
    expect(tab.locator("h1")).to_have_text("Cells")
    tab.get_by_role("button", name="Delete this subject").click()
    tab.get_by_role("button", name="Delete it").click()
    expect(tab.locator("h1")).to_have_text("Today")
    assert [one.name for one in home.glob("*.md")] == ["art.md"]
    tab.get_by_role("button", name="Bring back Cells").click()
    expect(tab.locator("h1")).to_have_text("Cells")
    assert [*read("Cells").points] == ["P1"]


def csv_file(name, text):
    return {"name": name, "mimeType": "text/csv", "buffer": text.encode()}


def test_a_deck_is_imported_with_options_replaced_exported_and_removed(visit, home):
    subject(row(1))
    tab = visit("subject/s/files")
    tab.get_by_text("Import options").click()
    tab.get_by_label("First row").select_option("Is a header")
    tab.get_by_label("Question column").fill("2")
    tab.get_by_label("Answer column").fill("1")
    tab.locator("input[type=file]").first.set_input_files(csv_file("words.csv", "x,y\nchat,cat\n"))
    expect(tab.get_by_role("link", name="Study now")).to_be_visible()
    with tab.expect_file_chooser() as chooser:
        tab.get_by_role("button", name="Replace words.csv").click()
    chooser.value.set_files(csv_file("later.csv", "x,y\nchat,cat\nloup,wolf\n"))
    expect(tab.get_by_text("Cards · 2 points")).to_be_visible()
    assert [point.cue for point in read("s").points.values()][1:] == ["cat", "wolf"]
    tab.get_by_role("button", name="Remove words.csv").click()
    tab.get_by_role("button", name="Remove, and drop the points").click()
    expect(tab.get_by_text("Removed words.csv, and dropped 2 points.")).to_be_visible()
    assert [point.askable for point in read("s").points.values()] == [True, False, False]
    assert len([*(home / "s-uploads/set-aside").rglob("words.csv")]) == 2
    tab.get_by_role("button", name="Bring it back").click()
    expect(tab.get_by_text("Brought back words.csv, and 2 points.")).to_be_visible()
    tab.get_by_role("link", name="Manage").click()
    with tab.expect_download() as saved:
        tab.get_by_role("button", name="Spreadsheet").click()
    assert (saved.value.suggested_filename, '"wolf","loup"' in saved.value.path().read_text()) == (
        "s.csv",
        True,
    )


def test_an_exam_shows_its_plan_at_once_and_filters_and_errors_keep_up(visit):
    path = subject(row(1), row(2))
    tab = visit("settings")
    tab.get_by_label("Exam date").fill(str(date.today() + timedelta(10)))
    expect(tab.get_by_label("Exam plan")).to_contain_text("recall on the day")
    with leaving(tab):
        tab.get_by_role("link", name="Covered").click()
    expect(states := tab.get_by_label("Status").locator("option")).to_have_text(["Any status", "New (2)"])
    expect(tab.get_by_label("Exam plan")).to_contain_text("Today's plan: ")
    drop_points("s", Choice(["P2"]))
    expect(states).to_have_text(["Any status", "New (1)", "Dropped (1)"])
    expect(tab.get_by_text("0 due · 1 new")).to_be_visible()  # the heading is drawn after the list
    tab.set_viewport_size({"width": 320, "height": 640})
    read_at, study_at = (tab.get_by_role("link", name=name, exact=True) for name in ("Read", "Study"))
    assert read_at.bounding_box()["y"] == study_at.bounding_box()["y"]
    path.unlink()
    expect(tab.get_by_role("alert").locator("p").first).to_have_text(
        re.compile("^s.md: there is no such tracker; [^`]*$")
    )


def test_only_an_upload_can_be_removed(api):
    subject(row(1, source="notes.md#L1"))
    notes = beside("notes.md", "Notes")
    (listed,) = api.get("/subjects/s/files").json()["files"]
    assert (listed["name"], listed["kind"], listed["points"]) == ("notes.md", "", 1)
    for kind, file in [("", "notes.md"), ("course", "../../notes.md")]:
        asked = api.post("/subjects/s/files/remove", json={"kind": kind, "file": file})
        assert (refusal(asked), notes.exists()) == ((404, "no-file"), True)


def test_the_chart_and_the_figure_of_retention_agree_after_a_drop(get):
    subject(row(1), row(2))
    for point, result, ago in [
        ("P1", "correct", 30),
        ("P2", "correct", 30),
        ("P1", "correct", 1),
        ("P2", "missed", 1),
    ]:
        save_answer("s", point, result, at=day(-ago))
    drop_points("s", Choice(["P2"]))
    charts = get("/progress")
    week = charts["retention"][-1]
    assert (charts["totals"]["retention"], week["retests"], week["recalled"]) == (1, 1, 1)


def test_hidden_files_and_recordings_are_not_sent_and_a_batch_with_nothing_to_read_is_refused(visit):
    subject(row(1))
    tab = visit("subject/s/files")
    names = (".notes.md", "~$notes.docx", "Talk.MP4", "model.xyz")
    tab.locator("input[type=file]").first.set_input_files([csv_file(name, "x") for name in names])
    expect(tab.get_by_role("alert")).to_contain_text("Nothing here can be read: model.xyz. Give notes")
    expect(tab.get_by_text("so add their captions: Talk.MP4.")).to_be_visible()
