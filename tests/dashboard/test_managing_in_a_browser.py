"""Looking after a subject and its files, in real Chromium."""

from playwright.sync_api import expect

from support import read, row
from web import subject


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
