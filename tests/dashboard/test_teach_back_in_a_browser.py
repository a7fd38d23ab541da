"""A teach-back with a stand-in model's questions, in real Chromium."""

import pytest
from browsing import settle
from playwright.sync_api import expect
from screen_faults import faults_on

from model_server import Raw
from stock import NOTES, ROWS, until
from support import marks, read, records, row
from weakspot.app.teach_back import continue_teach_back, resume_teach_back
from web import beside, subject


@pytest.fixture
def path():
    beside("stock.md", NOTES)
    return subject(*(row(n, **cells) for n, cells in enumerate(ROWS, 1)))


def one_round(model, *queries):
    listed = [{"sentence": label, "kind": kind, "question": text} for label, kind, text in queries]
    model.replies["questions"] = lambda call: {"questions": [] if call.data["asked_so_far"] else listed}


def say(tab, label, words):
    tab.get_by_label(label).fill(words)
    tab.keyboard.press("Control+Enter")


def test_a_gap_is_asked_about_and_a_conceded_contradiction_becomes_a_weak_spot(visit, model, path):
    gap = ("S2", "gap", "What if things get <b>dearer</b>?")
    one_round(model, gap, ("S1", "contradiction", "You said that the newest go first."))
    say(tab := visit("teach/s?about=P1"), "Explain this", "The newest go first.")
    expect(tab.locator(".asked")).to_have_text(gap[2])
    assert "recent prices" not in tab.inner_text("main")
    say(tab, "Your answer", "What is left is worth more.")
    expect(tab.locator(".sentence")).to_contain_text("the oldest goods are sold first")
    tab.set_viewport_size({"width": 320, "height": 740})
    assert faults_on(tab) == []
    tab.get_by_role("button", name="The material is right").click()
    expect(tab.get_by_role("checkbox", name="the oldest goods")).to_be_checked()
    expect(tab.get_by_role("checkbox", name="recent prices")).not_to_be_checked()
    assert [one.words for one in records(path)] == ["The newest go first.", "What is left is worth more."]
    assert marks(path) == {}
    tab.get_by_role("button", name="Finish").click()
    expect(tab.get_by_text("a weak spot, to be re-tested")).to_be_visible()
    note = read(path).spot("P1").note
    assert (marks(path), "oldest goods" in note, "recent prices" in note) == ({"P1": "✗"}, True, False)


def test_a_double_click_rules_once_and_a_correction_reaches_the_tracker(visit, model, path):
    one_round(model, ("S2", "contradiction", "Old prices?"), ("S1", "contradiction", "Costs, you say?"))
    say(tab := visit("teach/s?about=P1"), "Explain this", "The oldest costs go first, at old prices.")
    tab.get_by_role("button", name="I meant the same").click()
    expect(tab.locator(".asked")).to_have_text("Costs, you say?")
    tab.get_by_role("button", name="The material is right").hover()
    tab.mouse.down(click_count=2)
    tab.mouse.up(click_count=2)
    tab.get_by_role("button", name="The material is wrong").click()
    say(tab, "What is right?", "the oldest costs | go first")
    expect(tab.get_by_text("Your correction is in the tracker.")).to_be_visible()
    point = read(path).points["P1"]
    assert (point.answer, point.status, marks(path)) == ("the oldest costs | go first", ("corrected",), {})


def test_when_the_model_fails_the_words_are_kept_and_the_learner_ticks(visit, model, path):
    model.replies["questions"] = Raw(429)
    say(tab := visit("teach/s?about=P1"), "Explain this", "No idea.")
    expect(tab.locator(".notice")).to_contain_text("its rate limit was reached")
    assert [one.words for one in records(path)] == ["No idea."]
    tab.get_by_role("checkbox", name="the oldest goods").check()
    tab.get_by_role("button", name="Finish").click()
    expect(tab.get_by_text("a weak spot, to be re-tested")).to_be_visible()
    assert marks(path) == {"P1": "✗"}


def test_a_page_that_has_fallen_behind_catches_up_and_shows_the_words_that_it_could_not_store(
    visit, model, path
):
    one_round(model, ("S2", "gap", "What if things get dearer?"), ("S1", "unclear", "Which things?"))
    model.seconds["questions"] = 60
    say(tab := visit("teach/s?about=P1"), "Explain this", "Things go in turn.")
    until(lambda: model.calls)
    tab.reload()
    expect(go_on := tab.get_by_role("button", name="Go on")).to_be_visible()
    model.hurry.set()
    until(lambda: resume_teach_back("s").stage == "answer")
    go_on.click()
    expect(tab.locator(".asked")).to_have_text("What if things get dearer?")

    continue_teach_back("s", words="Said in the terminal.")
    say(tab, "Your answer", "Typed here.")
    expect(tab.locator(".asked")).to_have_text("Which things?")
    expect(tab.get_by_text("These words were not stored")).to_contain_text("Typed here.")
    assert [one.words for one in records(path)] == ["Things go in turn.", "Said in the terminal."]


def test_a_slow_models_reply_leaves_alone_the_page_that_the_learner_has_gone_to(visit, model, path):
    one_round(model)
    model.seconds["questions"] = 60
    say(tab := visit("teach/s?about=P4"), "Explain this", "Loss through theft or damage.")
    until(lambda: model.calls)
    tab.get_by_role("link", name="Settings").click()
    expect(tab.get_by_label("Provider")).to_be_visible()
    with tab.expect_event("requestfinished", lambda request: request.url.endswith("/step")):
        model.hurry.set()
    settle(tab)
    tab.reload()
    expect(tab.locator("h1")).to_have_text("Settings")
    assert [one.words for one in records(path)] == ["Loss through theft or damage."]
