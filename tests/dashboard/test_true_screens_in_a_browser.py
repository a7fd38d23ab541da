"""What a screen says of an answer, a formula or a learner's progress is so, in real Chromium."""

import pytest
from playwright.sync_api import expect

from passages import recall_row
from support import day, marks, read, row
from weakspot.writer import save_answer
from web import beside, subject

pytestmark = pytest.mark.usefixtures("clock")

FACTS = ["Arteries carry blood away from the heart.", "Veins carry blood back to the heart."]
IS_STRUCK = "one => getComputedStyle(one).backgroundImage.includes('gradient')"


def test_a_teach_back_with_every_fact_reversed_shows_each_to_be_ticked(visit):
    beside("blood.md", " ".join(FACTS))
    path = subject(row(1, cue="Where do arteries carry blood?", answer=FACTS[0], source="blood.md#L1"))
    tab = visit("teach/s?about=P1")
    tab.get_by_label("Explain this").fill(
        "Veins carry blood away from the heart. Arteries carry blood back to the heart."
    )
    tab.get_by_role("button", name="That is my explanation").click()
    expect(tab.locator("label.check")).to_contain_text(FACTS)
    expect(tab.locator("main")).not_to_contain_text("covered")
    tab.get_by_role("checkbox").first.check()
    tab.get_by_role("button", name="Finish").click()
    expect(tab.get_by_text("a weak spot, to be re-tested")).to_be_visible()
    assert marks(path) == {"P1": "✗"}


def test_a_wrong_year_is_marked_by_code_and_the_formulas_beside_it_are_drawn(visit):
    beside("n.md", "In 1765 they took $ x + \\alpha $ for the n$^{th}$ time.\n")
    path = subject(
        row(1, cue=r"When was $\mathcal{N} \not\perp B$?", answer="1765", source="n.md#L1"), row(2)
    )
    tab = visit("study/s")
    expect(tab.locator(".question .formula")).to_have_text("𝒩⟂B")
    assert tab.locator(".question .negated").evaluate(IS_STRUCK)
    tab.get_by_label("Your answer", exact=True).fill("1763")
    tab.get_by_role("button", name="Answer").click()
    expect(tab.locator(".prompt")).to_contain_text("Marked missed.")
    expect(tab.locator(".source .formula")).to_have_text(["x+α", "th"])
    expect(tab.locator(".source")).not_to_contain_text("$")
    assert marks(path) == {"P1": "✗"}


def test_progress_gives_one_retention_after_a_drop(visit):
    subject(row(1), row(2))
    for point, result in (("P1", "correct"), ("P2", "missed")):
        save_answer("s", point, "correct", at=day(-30))
        save_answer("s", point, result, at=day(-1))
    tab = visit("progress")
    figure = tab.locator(".figure", has_text="retention").locator("strong")
    chart = tab.locator("section", has=tab.get_by_role("heading", name="Retention"))
    expect(figure).to_have_text("50%")
    tab.get_by_role("link", name="No topic").click()
    tab.get_by_label("Select P2", exact=True).check()
    tab.get_by_role("button", name="Drop").click()
    expect(tab.locator(".changed")).to_contain_text("Dropped P2.")
    tab.get_by_role("link", name="Progress").click()
    expect(figure).to_have_text("100%")
    expect(chart).to_contain_text("1 of 1 re-test recalled")


def test_a_point_is_added_from_the_list_with_a_preview(visit):
    path = subject(row(1))
    tab = visit("subject/s")
    tab.get_by_role("button", name="Add a point").click()
    tab.get_by_role("textbox", name="Question", exact=True).fill("What does `len` give?")
    tab.get_by_role("textbox", name="Key", exact=True).fill("$n$")
    expect(tab.locator(".preview:visible :is(math, code)")).to_have_text(["len", "n"])
    tab.keyboard.press("Control+Enter")
    expect(tab.locator(".cue")).to_have_text(["Question 1?", "What does len give?"])
    assert [point.answer for point in read(path).points.values()] == ["Key number 1", "$n$"]


def test_the_reading_view_tells_a_known_passage_from_a_new_one_and_from_one_with_no_point(visit):
    beside("course/blood.md", "\n\n".join([*FACTS, "Capillaries join the two."]))
    known = row(1, answer=FACTS[0], source="blood.md#L1", marks="✓✓✓✓", last=day(-1), due=day(40))
    subject(known, row(2, answer=FACTS[1], source="blood.md#L3"), front="---\nmaterial: course\n---\n")
    passages = visit("read/s?file=blood.md").locator(".passage")
    expect(passages).to_contain_text(["P1 review", "P2 new", "Capillaries"])
    assert [one.get_attribute("data-level") for one in passages.all()] == ["4", "0", None]


def test_on_a_phone_the_marks_do_not_hide_the_first_line_to_tick(visit):
    subject(recall_row(cue=f"Explain {'at some length ' * 12}what a sample is. (3 points)"))
    (tab := visit("study/s")).set_viewport_size({"width": 320, "height": 568})
    tab.get_by_label("Your answer", exact=True).fill("a guess")
    tab.get_by_role("button", name="Answer").click()
    expect(first := tab.get_by_role("checkbox").first).to_be_in_viewport(ratio=1)
    assert first.bounding_box()["y"] + 40 < tab.locator(".saving").bounding_box()["y"]
