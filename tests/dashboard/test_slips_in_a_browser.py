"""Double clicks, reloads and Back lose nothing, in real Chromium and on the narrowest phone."""

from browsing import go_to, leaving, settle
from playwright.sync_api import expect
from screen_faults import faults_on

from course_files import notes
from exercises import shipped
from support import marks, read, row
from weakspot import session
from web import beside, subject

PHONE = {"width": 320, "height": 640}
OFF_THE_SCREEN = """() => [...document.querySelectorAll("button, .button")]
    .filter((one) => one.checkVisibility())
    .filter((one) => one.getBoundingClientRect().right > innerWidth || one.scrollWidth > one.clientWidth)
    .map((one) => one.textContent)"""
TABLE = r"Which row?<br><br>\| a \| b \|<br>\|---\|---\|<br>\| 1 \| 2 \|"


def second_click(tab, name):
    """The second half of a double click, which lands on a button that the first half brought up."""
    tab.get_by_role("button", name=name).first.hover()
    tab.mouse.down(click_count=2)
    tab.mouse.up(click_count=2)


def answer(tab, words):
    tab.get_by_label("Your answer", exact=True).fill(words)
    tab.get_by_role("button", name="Answer").click()


def test_a_mock_is_chosen_over_an_open_session_survives_double_clicks_and_leaves_a_report(visit):
    path = subject(*(row(n, cue=TABLE, answer="1765") for n in (1, 2, 3)))
    session.start(path)
    session.skip(path)
    (tab := visit("study/s?mock=3")).set_viewport_size(PHONE)
    expect(choice := tab.get_by_role("button", name="End it, and start the mock exam")).to_be_visible()
    assert tab.evaluate(OFF_THE_SCREEN) == []
    choice.click()
    for number, words in ((1, "a guess"), (2, "1763")):
        expect(tab.locator(".posed")).to_contain_text(f"Question {number}")
        answer(tab, words)
    expect(tab.locator(".posed")).to_contain_text("Question 3")
    tab.get_by_role("button", name="End").click()
    expect(tab.locator(".compared")).to_contain_text("a guess")
    second_click(tab, "End")
    second_click(tab, "Missed")
    settle(tab)
    assert (tab.evaluate(OFF_THE_SCREEN), marks(path)) == ([], {})
    tab.get_by_role("button", name="End").click()
    expect(tab.get_by_text("1 point answered: 1 missed (1 left unmarked)")).to_be_visible()
    with leaving(tab):
        tab.get_by_role("button", name="See the report").click()
    tab.reload()
    expect(tab.get_by_text("0 of 1 mark, marked by code")).to_be_visible()
    expect(tab.locator(".card table")).to_have_count(2)
    assert faults_on(tab) == []


def test_a_reload_keeps_an_exercises_marks_and_its_comeback_has_no_number(visit):
    beside("e.exercise.toml", shipped("equity"))
    subject(row(1, source="e.exercise.toml#L1", status="exercise"))
    (tab := visit("study/s")).set_viewport_size(PHONE)
    for step in (1, 2, 3):
        expect(tab.locator(".step")).to_contain_text(f"Step {step} of 3")
        expect(tab.get_by_placeholder("A figure, or a sum")).to_be_visible()
        answer(tab, "1")
    expect(tab.locator(".reasons")).to_be_visible()
    tab.reload()
    expect(tab.locator(".reasons")).to_contain_text("Step 1, assets: you gave £1")
    assert tab.evaluate(OFF_THE_SCREEN) == []
    tab.get_by_role("button", name="Add a note").click()
    assert (tab.evaluate(OFF_THE_SCREEN), faults_on(tab)) == ([], [])
    tab.get_by_role("button", name="Go on").click()
    tab.reload()
    expect(tab.locator(".posed strong").first).to_have_text("Another try")


def test_back_closes_a_point_and_a_teach_back_and_an_upload_are_there_on_coming_back(visit):
    beside(
        "n.md",
        "The area of a circle is $\\pi r^2$.\n\nA circle's area grows with $r^2$, and never with $r$ alone.\n",
    )
    point = row(1, cue="What is the area of a circle?", answer="$\\pi r^2$", source="n.md#L1")
    path = subject(point, *(row(n, status="unverified") for n in (2, 3)))
    tab = visit("subject/s")
    (opener := tab.get_by_role("button", name="What is the area")).click()
    tab.go_back()
    expect(tab.get_by_role("dialog")).to_have_count(0)
    for typed in ("", "A circle has no area."):
        opener.click()
        tab.get_by_role("link", name="Teach it back").click()
        expect(box := tab.get_by_label("Explain this")).to_have_value(typed)
        box.fill("A circle has no area.")
        if not typed:
            tab.get_by_role("button", name="s", exact=True).click()
    tab.get_by_role("button", name="That is my explanation").click()
    expect(tab.get_by_role("checkbox")).to_have_count(2)
    assert "$" not in tab.inner_text("main")

    tab.get_by_role("button", name="s", exact=True).click()
    tab.get_by_role("link", name="Unverified").click()
    tab.get_by_role("button", name="Drop it").first.click()
    expect(tab.get_by_role("button", name="Drop it")).to_have_count(1)
    second_click(tab, "Drop it")
    go_to(tab, "subject/s/files")
    tab.locator("input[type=file]").first.set_input_files(
        notes("week.md", "Q: What is in the box?\nA: A hat\n")
    )
    expect(tab.get_by_role("link", name="Study now")).to_be_visible()
    tab.reload()
    expect(tab.get_by_role("link", name="Study now")).to_be_visible()
    assert [one.id for one in read(path).points.values() if "retired" in one.status] == ["P2"]
