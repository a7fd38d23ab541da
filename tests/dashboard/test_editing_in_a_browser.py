"""Editing, adding and changing many points, in real Chromium."""

from playwright.sync_api import expect
from screen_faults import faults_on

from support import marks, new_rows, read, row
from weakspot.app.demo import copy_example
from web import beside, subject

NOTES = "# Tides\n\nThe moon raises two bulges. Their height is $h = 2a$ at a spring tide.\n"
SELECT = """passage => {
  const range = document.createRange();
  const words = [...passage.childNodes].find((node) => node.data?.includes("Their"));
  range.setStart(words, words.data.indexOf("Their"));
  range.setEndAfter(passage.querySelector(".formula"));
  getSelection().removeAllRanges();
  getSelection().addRange(range);
}"""


def test_a_point_is_edited_dropped_and_added_from_the_keyboard_and_the_session_goes_on(visit):
    beside("tides.md.d/notes.md", NOTES)
    first = row(1, answer="two bulges", source="notes.md#L3")
    path = subject(first, *new_rows(2, first=2), front="---\nmaterial: tides.md.d\n---\n")
    tab = visit("study/s?usual=1")
    tab.set_viewport_size({"width": 320, "height": 640})
    press, asked, told = tab.keyboard.press, tab.locator(".posed"), tab.locator(".changed")
    question, key = (tab.get_by_role("textbox", name=name, exact=True) for name in ("Question", "Key"))
    expect(tab.locator(".point-id")).to_have_text("P1")
    tab.locator("textarea.answer").fill("half typed")

    press("Alt+i")
    question.fill("What does $x^2$ or `f(x)` raise?")
    expect(tab.locator(".preview:visible :is(math, code)")).to_have_count(2)
    expect(key).to_be_hidden()
    assert faults_on(tab) == []
    press("Escape")
    expect(tab.locator("dialog")).to_have_count(0)
    path.write_text(path.read_text().replace("Question 1?", "Edited elsewhere?"))
    press("Alt+i")
    expect(question).to_have_value("What does $x^2$ or `f(x)` raise?")
    expect(tab.locator("dialog")).to_contain_text("You typed this earlier")
    press("Control+Enter")
    expect(tab.locator("dialog [role=alert]")).to_contain_text("Its question is now: Edited elsewhere?")
    assert read("s").points["P1"].cue == "Edited elsewhere?"
    press("Control+Enter")
    expect(told).to_contain_text("Saved P1.")
    expect(asked.locator("math")).to_be_visible()
    expect(tab.locator("textarea.answer")).to_have_value("half typed")
    expect(tab.locator("textarea.answer")).to_be_focused()

    press("Enter")
    tab.locator(".source .rich p").evaluate(SELECT)
    tab.get_by_role("button", name="Make a point of the selected words").click()
    expect(key).to_have_value("Their height is $h = 2a$")
    question.fill("How high?")
    press("Control+Enter")
    expect(told).to_contain_text("Added")
    assert [*read("s").points.values()][-1][1:4] == ("How high?", "Their height is $h = 2a$", "notes.md#L3")

    press("Alt+o")
    expect(told).to_contain_text("Dropped P1.")
    expect(asked).to_contain_text("Question 2?")
    assert faults_on(tab) == []
    press("Alt+z")
    expect(told).to_contain_text("Undid dropping P1.")
    press("Alt+i")
    question.fill("Reworded once answered?")
    press("Control+Enter")
    expect(asked).to_contain_text("Reworded once answered?")
    expect(tab.get_by_role("button", name="Drop")).to_be_in_viewport(ratio=1)
    press("3")
    expect(asked).to_contain_text("Question 2?")

    press("Alt+o")
    expect(asked).to_contain_text("Question 3?")
    tab.reload()
    tab.get_by_role("button", name="Undo", exact=True).click()
    expect(told).to_contain_text("Undid dropping P2.")
    expect(asked).to_contain_text("Question 2?")

    press("Alt+n")
    tab.wait_for_selector(".chosen")
    press("Alt+i")
    key.fill("A better key")
    press("Control+Enter")
    expect(told).to_contain_text("Saved P2. Your answer was marked missed against the old key.")
    expect(tab.locator(".side.key")).to_contain_text("A better key")
    press("Alt+a")
    question.fill("Why?")
    key.fill("Because")
    press("Control+Enter")
    expect(told).to_contain_text("under Own cards")
    assert (marks("s"), len(read("s").points)) == ({"P1": "✓", "P2": "✗"}, 5)


def test_many_points_are_changed_from_the_list_and_each_change_is_undone(visit, home):
    path = copy_example(home)[0].file
    tab = visit("subject/bookkeeping")
    tab.set_viewport_size({"width": 320, "height": 640})
    press, told = tab.keyboard.press, tab.locator(".changed")
    rows = lambda: {point.id: (*point[1:7], point.topic, point.tags) for point in read(path).points.values()}  # noqa: E731
    before = rows()

    def pick():
        tab.get_by_label("Select P1", exact=True).click()
        tab.get_by_label("Select P3", exact=True).click(modifiers=["Shift"])
        expect(tab.locator(".picked")).to_contain_text("3 selected")

    def undo(said):
        expect(told).to_contain_text(said)
        assert rows() != before
        press("Alt+z")
        expect(told).to_contain_text("Undid")
        assert rows() == before

    pick()
    assert faults_on(tab) == []
    tab.evaluate("const drop = document.querySelector('[data-key=d]'); drop.click(); drop.click()")
    undo("Dropped 3 points (P1, P2, P3).")
    for key, label, typed, said in [
        ("t", "Tags", "exam", "with exam."),
        ("m", "Topic", "Basics", "to Basics."),
    ]:
        pick()
        press(key)
        tab.get_by_role("dialog").get_by_label(label).fill(typed)
        press("Enter")
        undo(said)
    pick()
    press("g")
    tab.get_by_role("radio").last.check()
    press("Enter")
    undo("Merged 2 points (P1, P2) into P3.")

    tab.get_by_role("button", name="What is an asset?").click()
    tab.get_by_role("button", name="Edit", exact=True).click()
    tab.get_by_role("textbox", name="Question", exact=True).fill("Define an asset.")
    press("Control+Enter")
    expect(tab.get_by_role("button", name="Define an asset.")).to_be_visible()
    expect(tab.locator("dialog")).to_have_count(0)
    expect(tab.get_by_role("button", name="Define an asset.")).to_be_focused()
    undo("Saved")

    tab.get_by_role("link", name="Unverified").click()
    card = tab.locator("li.card", has_text="P33")
    promised = card.locator(".would-ask .rich").first.inner_text()
    card.get_by_role("button", name="They agree").click()
    expect(told).to_contain_text("Verified P33")
    assert read(path).points["P33"].cue.replace("_____", "") == promised
    undo("Verified P33")
