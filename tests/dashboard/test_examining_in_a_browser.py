"""Probes, levels and the lesson after a miss, in real Chromium against the stand-in."""

import pytest
from playwright.sync_api import expect

from stock import DEEPER, FRESH, NOTES, RISING, ROWS, findings
from support import marks, read, row
from web import beside, subject

pytestmark = pytest.mark.usefixtures("workers")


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


def test_a_harder_question_is_probed_until_it_breaks_and_the_miss_is_taught(visit, model, path):
    model.replies["wording"] = {"wording": FRESH}
    model.replies["probe"] = {"probe": DEEPER[0]}
    model.replies["teaching"] = {
        "teaching": "Tins bought last stay as closing stock, <b>at recent prices</b>."
    }
    model.replies["findings"] = findings("contradicted", mistake="You think that old prices stay.")
    press(tab := visit("study/s"), "Harder")
    answer(tab, FRESH["question"], ROWS[0]["answer"])
    answer(tab, DEEPER[0]["question"], "old prices")
    expect(tab.locator(".side.key")).to_contain_text("The model's key")
    press(tab, "Go on")
    lesson = tab.get_by_label("The lesson")
    expect(lesson).to_contain_text("What went wrong: You think that old prices stay.")
    press(tab, "Give an example")
    expect(lesson.locator(".side").last).to_contain_text("In the model's own words")
    expect(lesson).to_contain_text("<b>at recent prices</b>")
    assert (marks(path), read(path).spot("P1").note) == ({"P1": "✓"}, "You think that old prices stay.")
    press(tab, "Give an example")
    expect(lesson).to_contain_text("nothing new")
    press(tab, "Go on")
    expect(tab.locator("[data-screen=askScreen] .posed")).to_contain_text("Question 2")


def test_with_no_model_a_miss_brings_the_section_and_the_next_question_waits(visit, path):
    answer(tab := visit("study/s"), "FIFO", "the newest")
    press(tab, "Missed")
    expect(tab.get_by_label("The lesson")).to_contain_text(RISING)
    expect(tab.get_by_role("button", name="example")).to_have_count(0)
    assert marks(path) == {"P1": "✗"}
    tab.keyboard.press("Enter")
    expect(tab.locator("[data-screen=askScreen] .posed")).to_contain_text("Stock is held at")
    expect(tab.get_by_role("button", name="Harder")).to_have_count(0)
