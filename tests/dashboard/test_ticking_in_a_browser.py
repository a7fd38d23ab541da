"""Ticking a recall point's lines, and shuffling, in real Chromium."""

from playwright.sync_api import expect

from passages import LONG_LINES, recall_row
from support import marks, new_rows, read
from weakspot.home.places import find_subject
from weakspot.session import storage
from web import beside, subject


def test_lines_are_ticked_from_the_keyboard_on_a_narrow_screen_in_a_wide_font(visit):
    beside("notes.md", f"# Samples\n\n{LONG_LINES[0]}\n")
    first = recall_row(lines=[*LONG_LINES, "x" * 90], cue="Explain bias. (8 points)", source="notes.md#L3")
    path = subject(first, *new_rows(1, first=2))
    tab = visit("study/s")
    tab.set_viewport_size({"width": 320, "height": 740})
    tab.evaluate("document.body.style.fontFamily = 'DejaVu Sans Mono, monospace'")
    tab.get_by_placeholder("“8 points” means 8 things to say.").press("Enter")
    boxes, save = tab.get_by_role("checkbox"), tab.get_by_role("button", name="Save as")
    bar = tab.locator(".saving")
    expect(bar.get_by_role("button").first).to_contain_text("I had none")
    assert 740 - 125 < bar.bounding_box()["y"] < 740  # the key has the rest of the screen
    expect(tab.locator(".marks")).to_be_in_viewport(ratio=1)
    assert tab.inner_text("main").count(LONG_LINES[0]) == 1
    assert tab.evaluate(
        "[...document.querySelectorAll('.marking *')].every(one => one.getBoundingClientRect().right <= 320)"
    )
    tab.keyboard.press("a")
    expect(save).to_contain_text("correct")
    for key in ("6", "Tab", "Space"):
        tab.keyboard.press(key)
    assert [box.is_checked() for box in boxes.all()] == [*[True] * 5, False, False, True]
    assert boxes.nth(6).bounding_box()["y"] < save.bounding_box()["y"]
    tab.keyboard.press("Enter")
    expect(tab.locator(".posed")).to_contain_text("Question 2?")
    assert (marks(path), "Non-response" in read(path).spot("P1").note) == ({"P1": "△"}, True)
    tab.keyboard.press("Alt+u")
    expect(save).to_contain_text("weak")
    tab.get_by_text("See it in the source").click()
    expect(tab.locator(".sources")).to_contain_text(LONG_LINES[0])
    tab.keyboard.press("e")
    expect(tab.locator(".posed")).to_contain_text("Question 2?")
    assert marks(path) == {"P1": "★"}


def test_a_session_shuffled_in_the_dialog_goes_on_to_another_that_is(visit):
    place = find_subject(subject(*new_rows(9)))
    tab = visit("subject/s")
    tab.get_by_role("button", name="Other sessions").click()
    tab.get_by_label("Shuffle").check()
    tab.get_by_role("button", name="Start", exact=True).click()
    tab.get_by_label("Your answer", exact=True).press("Alt+x")
    expect(tab.get_by_role("button", name="Another session")).to_be_visible()
    first = storage.load(place).plan.seed
    tab.get_by_role("button", name="Another session").click()
    expect(tab.get_by_label("Your answer", exact=True)).to_be_visible()
    assert "" != first != storage.load(place).plan.seed != ""


def test_another_session_keeps_the_length(visit):
    place = find_subject(subject(*new_rows(9)))
    tab = visit("study/s?length=3")
    tab.get_by_label("Your answer", exact=True).press("Alt+x")
    tab.get_by_role("button", name="Another session").click()
    expect(tab.get_by_label("Your answer", exact=True)).to_be_visible()
    assert storage.load(place).plan.length == 3
