"""The pages take the next subject and a sitting's length from the server, in real Chromium."""

from playwright.sync_api import expect

from support import entry, new_rows, row
from weakspot.app.today import SITTING_LENGTH
from weakspot.home.places import find_subject
from weakspot.session import storage
from web import subject


def test_the_most_urgent_subject_is_next_and_its_cram_and_mock_have_the_usual_length(visit):
    subject(*new_rows(1), name="art")
    path = subject(row(1, marks="✗", due="2020-01-01"), *new_rows(30, first=2), queue=[entry(1)])
    expect(visit("").locator(".next a")).to_have_attribute("href", "#/study/s?usual=1")
    tab = visit("subject/s/weak")
    cram = tab.get_by_role("link", name="Cram weak points")
    expect(cram).to_have_attribute("href", f"#/study/s?cram=1&length={SITTING_LENGTH}")
    tab.get_by_role("button", name="Other sessions").click()
    tab.get_by_label("Mock exam").check()
    tab.get_by_role("button", name="Start").click()
    expect(tab.get_by_label("Your answer", exact=True)).to_be_visible()
    assert storage.load(find_subject(path)).plan.length == SITTING_LENGTH
