"""A stand-in model marks answers, suggests marks and fails, in real Chromium."""

import pytest
from playwright.sync_api import expect

from model_server import error
from passages import recall_row
from stock import NOTES, ROWS, findings
from support import marks, read, records, row
from weakspot.app.settings import change_settings
from web import beside, subject

pytestmark = pytest.mark.usefixtures("workers")
MISTAKE = "You said <b>newest</b>, which is the reverse."


@pytest.fixture
def path():
    beside("stock.md", NOTES)
    return subject(*(row(n, **cells) for n, cells in enumerate(ROWS, 1)))


def answer(tab, question, words):
    expect(tab.locator("[data-screen=askScreen] .posed")).to_contain_text(question)
    tab.get_by_label("Your answer", exact=True).fill(words)
    tab.keyboard.press("Enter")


def press(tab, name):
    tab.get_by_role("button", name=name).click()


def past_the_lesson(tab):
    tab.get_by_role("region", name="The lesson").get_by_role("button", name="Go on").click()


def test_a_models_mark_is_saved_at_once_with_its_reason_and_can_be_overruled(visit, model, path):
    model.replies["findings"] = findings("contradicted", mistake=MISTAKE)
    answer(tab := visit("study/s"), "FIFO", "the newest go first")
    expect(tab.locator(".prompt")).to_contain_text("Marked missed")
    expect(tab.locator(".reasons")).to_contain_text(MISTAKE)
    expect(tab.locator(".last .state")).to_have_text("Saved")
    assert (marks(path), "which is the reverse" in read(path).spot("P1").note) == ({"P1": "✗"}, True)
    press(tab, "Go on")
    past_the_lesson(tab)

    model.replies["findings"] = findings("missing", mistake="You left out the cost.")
    answer(tab, "Stock is held at", "what we paid, or less if it would fetch less")
    expect(tab.locator(".reasons")).to_contain_text("You left out the cost.")
    assert marks(path) == {"P1": "✗", "P2": "✗"}
    press(tab, "Correct")
    expect(tab.locator(".last .result")).to_contain_text("Correct")
    assert (marks(path), list(read(path).queue)) == ({"P1": "✗", "P2": "✓"}, ["P1"])

    model.replies["findings"] = findings("met")
    answer(tab, "stocktake", "going round the shelves each December")
    expect(tab.locator(".counted")).to_contain_text("3 of")
    expect(tab.locator(".last .result")).to_contain_text("Correct")
    assert marks(path) == {"P1": "✗", "P2": "✓", "P3": "✓"}
    assert len(model.asked("findings")) == 3


def test_a_suggestion_outlasts_a_reload_and_counts_only_as_the_learner_decides(visit, model, path):
    change_settings({"marking": "suggest"})
    model.replies["findings"] = findings("contradicted", mistake=MISTAKE)
    answer(tab := visit("study/s"), "FIFO", "the newest go first")
    expect(tab.locator(".prompt")).to_contain_text("The model suggests missed")
    tab.reload()
    expect(tab.locator(".reasons")).to_contain_text(MISTAKE)
    assert (marks(path), len(model.asked("findings"))) == ({}, 1)
    press(tab, "Agree")
    past_the_lesson(tab)

    model.replies["findings"] = findings("met")
    answer(tab, "Stock is held at", "what we paid")
    expect(tab.locator(".prompt")).to_contain_text("The model suggests correct")
    assert (marks(path), "which is the reverse" in read(path).spot("P1").note) == ({"P1": "✗"}, True)
    press(tab, "Weak")
    past_the_lesson(tab)
    expect(tab.locator(".posed")).to_contain_text("stocktake")
    assert (marks(path), list(read(path).queue)) == ({"P1": "✗", "P2": "△"}, ["P1", "P2"])


def test_the_lines_that_a_model_ticked_can_be_changed_before_they_count(visit, model):
    change_settings({"marking": "suggest"})
    path = subject(recall_row(), row(2))
    model.replies["findings"] = findings("met", "contradicted", "missing", mistake="Draws don't depend.")
    answer(tab := visit("study/s"), "Random sample", "Equal odds for all, and no draw sways the next")
    boxes, save = tab.get_by_role("checkbox"), tab.get_by_role("button", name="Save as")
    expect(save).to_contain_text("missed")
    expect(tab.locator(".tick").nth(1)).to_contain_text("You contradicted it")
    assert ([box.is_checked() for box in boxes.all()], marks(path)) == ([True, False, False], {})
    boxes.nth(1).check()
    press(tab, "Save as weak")
    past_the_lesson(tab)
    expect(tab.locator(".posed")).to_contain_text("Question 2?")
    note = read(path).spot("P1").note
    assert (marks(path), "Its error falls" in note, "Draws" in note) == ({"P1": "△"}, True, False)


def test_when_the_model_fails_the_learner_is_told_why_and_marks_the_same_words(visit, model, path):
    model.replies["findings"] = findings("met", "met")  # one too many
    answer(tab := visit("study/s"), "FIFO", "the earliest leave first")
    expect(tab.locator(".news")).to_contain_text("its reply was malformed")
    expect(tab.locator(".prompt")).to_have_text("How did you do?")
    expect(tab.locator(".compared")).to_contain_text("the earliest leave first")
    assert marks(path) == {}
    press(tab, "Correct")

    model.replies["findings"] = error(404, "model <b>tiny</b> not found")
    answer(tab, "Stock is held at", "what we paid")
    expect(tab.locator(".news")).to_contain_text("model <b>tiny</b> not found")
    press(tab, "Weak")
    past_the_lesson(tab)
    expect(tab.locator(".posed")).to_contain_text("stocktake")
    assert [(one.words, one.result) for one in records(path) if one.result] == [
        ("the earliest leave first", "correct"),
        ("what we paid", "weak"),
    ]
    assert marks(path) == {"P1": "✓", "P2": "△"}
