"""Sessions in real Chromium, from the keyboard."""

import re

from browsing import Held
from playwright.sync_api import expect

from course_files import notes, pdf_deck, picture
from exercises import shipped
from model_server import plain_question
from stock import NOTES, PROBES, ROWS, draft, findings, refill, until
from support import marks, new_rows, read, records, row, run
from weakspot import session
from weakspot.app.settings import change_settings
from weakspot.app.turns import draft_for
from weakspot.home.places import find_subject
from weakspot.session import storage
from weakspot.writer.lock import locked
from web import beside, serving, subject


def asked(tab, words):
    expect(tab.locator("[data-screen=askScreen] .posed")).to_contain_text(words)
    expect(tab.get_by_label("Your answer", exact=True)).to_be_focused()


def answer(tab, words):
    tab.keyboard.insert_text(words)
    tab.keyboard.press("Enter")


def mark(tab, key):
    expect(tab.locator(".marks")).to_be_visible()
    tab.keyboard.press(key)


def test_a_whole_session_from_the_keyboard_leaves_the_bytes_that_tracker_write_does(visit):
    path = subject(*new_rows(6))
    twin = notes("twin.md", path.read_text())
    tab = visit()
    tab.keyboard.press("Enter")
    asked(tab, "Question 1?")
    answer(tab, "Key number 1")
    asked(tab, "Question 2?")
    expect(tab.locator(".last")).to_contain_text(re.compile("Correct.*Saved"))
    answer(tab, "some number")
    expect(tab.locator(".key mark")).to_have_text("number")
    mark(tab, "n")
    answer(tab, "Forgot | which")
    mark(tab, "1")
    asked(tab, "Question 3?")
    tab.keyboard.type("Key nu")
    tab.keyboard.press("Alt+h")
    expect(tab.get_by_text("Hint:")).to_be_visible()
    answer(tab, "mber 3")
    asked(tab, "Question 4?")
    tab.keyboard.press("Alt+s")
    asked(tab, "Question 5?")
    answer(tab, "")
    mark(tab, "1")
    asked(tab, "Question 2?")
    tab.keyboard.press("Alt+u")
    mark(tab, "4")
    asked(tab, "Question 2?")
    answer(tab, "Key number 2")
    asked(tab, "Question 6?")
    tab.keyboard.press("Alt+n")
    mark(tab, "3")
    expect(tab.get_by_text("5 points answered: 1 easy, 2 correct, 1 weak, 1 missed")).to_be_visible()
    tab.reload()
    expect(tab.get_by_role("heading", name="Session done")).to_be_visible()

    times = {
        record.point: record.at for record in records(path) if record.result and record.saved == "written"
    }
    meant = {
        "P1": ["correct"],
        "P2": ["missed", "--note", "Forgot | which"],
        "P3": ["weak"],
        "P5": ["easy"],
        "P6": ["correct"],
    }
    for point, arguments in meant.items():
        assert run("tracker-write", twin, point, *arguments, "--at", times[point]).returncode == 0
    assert path.read_bytes() == twin.read_bytes()


def test_a_reload_and_a_restart_resume_with_the_half_typed_answer(tabs):
    path, tab = subject(*new_rows(2)), tabs.new_page()
    box = tab.get_by_label("Your answer", exact=True)
    with serving() as first:
        port = first.sockets[0].getsockname()[1]
        tab.goto(first.addresses[0])
        tab.get_by_role("link", name="Start studying").click()
        asked(tab, "Question 1?")
        tab.keyboard.type("half")
        tab.reload()
        expect(box).to_have_value("half")
        tab.keyboard.type(" typed")
        token = session.start(path).question.token
        until(lambda: draft_for(find_subject(path), token) == "half typed")
    answer(tab, ", offline")
    expect(tab.get_by_role("alert")).to_contain_text("can't be reached")
    with serving(port):
        tab.evaluate("dispatchEvent(new Event('focus'))")
        expect(tab.locator(".news")).to_contain_text("Weakspot is back")
        tab.reload()
        expect(box).to_have_value("half typed, offline")
        answer(tab, "")
        expect(tab.locator(".marks")).to_be_visible()
        tab.reload()
        expect(tab.locator(".compared")).to_contain_text("half typed, offline")
        expect(tab.get_by_text("Picking up where you left off")).to_be_visible()
        mark(tab, "2")
        asked(tab, "Question 2?")
        tab.close()
    assert (marks(path), len(records(path))) == ({"P1": "△"}, 1)


def test_a_session_begun_in_chat_goes_on_here_and_a_stale_tab_cannot_answer_twice(visit):
    path = subject(*new_rows(5))
    session.start(path)
    session.answer(path, "Key number 1")
    tab = visit("study/s")
    asked(tab, "Question 2?")
    tab.route("**/turn", lambda route: route.abort())  # or the tab would catch up by itself
    session.answer(path, "from the chat", result="weak")
    answer(tab, "Key number 2")
    expect(tab.locator(".news")).to_contain_text("These words were not stored: Key number 2")
    asked(tab, "Question 3?")
    session.skip(path)
    answer(tab, "Key number 4")
    asked(tab, "Question 4?")
    assert marks(path) == {"P1": "✓", "P2": "△"}
    (poll := Held(tab, "GET /version")).wait()  # or it could come between the mark and the next question
    tab.unroute("**/turn")
    session.answer(path, "Key number 4")
    poll.release()
    asked(tab, "Question 5?")
    tab.route("**/turn", lambda route: route.abort())
    session.answer(path, "", result="easy")
    answer(tab, "")
    expect(tab.get_by_role("heading", name="Session done")).to_be_visible()
    expect(tab.locator(".news")).to_contain_text("moved on elsewhere")


def test_a_save_that_must_wait_is_shown_as_queued(visit, impatient):
    path = subject(*new_rows(3))
    asked(tab := visit("study/s"), "Question 1?")
    with locked(find_subject(path).lock, 1):
        answer(tab, "Key number 1")
        expect(tab.locator(".last .state")).to_have_text("Queued")
    answer(tab, "Key number 2")
    expect(tab.locator(".last .state")).to_have_text("Saved")
    assert marks(path) == {"P1": "✓", "P2": "✓"}


def test_maths_pictures_slides_and_right_to_left_text_are_drawn_and_markup_is_not(visit, home):
    hostile = "<img src=x onerror=alert(1)> <script>alert(1)</script>"
    cue = rf"ما هو ATP؟<br><br>$\frac{{\E[X]}}{{2}}$ ![red](red.png) ![](https://example.org/a.png) {hostile}"
    key = "loss through theft (as $a + b + c + d = e + f + g + h = i + j + k + l$)"
    subject(row(1, cue=cue, answer=key, source="w.pdf#page=1"))
    (home / "red.png").write_bytes(picture().read())
    pdf_deck(home / "w.pdf", ["Shrinkage", "It is loss through theft"])
    asked(tab := visit("study/s"), hostile)
    assert tab.locator(".question p").evaluate_all("all => all.map(p => getComputedStyle(p).direction)") == [
        "rtl",
        "ltr",
    ]
    above, below = (tab.locator("mfrac > *").nth(n).bounding_box() for n in (0, 1))
    assert above["y"] + above["height"] <= below["y"]
    expect(tab.locator(".question img")).to_have_js_property("naturalWidth", 40)
    answer(tab, f"سرقة {hostile}")
    expect(tab.locator(".typed")).to_have_css("direction", "rtl")
    expect(tab.locator(".typed")).to_contain_text(hostile)
    expect(tab.get_by_alt_text("w.pdf, page 1")).to_have_js_property("naturalWidth", 1500)
    found = tab.locator(".key p").evaluate("""p => [...Array(40).keys()].map((step) => {
        p.style.width = `${220 + 10 * step}px`;
        const [pieces, closing] = [p.querySelectorAll("math"), new Range()];
        closing.selectNode(p.querySelector(".formula").nextSibling);
        const [first, , last, bracket] = [...pieces, closing].map((one) => one.getBoundingClientRect());
        const overflows = p.scrollWidth > p.clientWidth;
        return {wraps: last.top >= first.bottom, alone: bracket.top >= last.bottom, overflows};
    })""")
    assert {name for one in found for name, holds in one.items() if holds} == {"wraps"}


def test_an_exercise_is_worked_step_by_step_and_then_marked(visit):
    beside("e.exercise.toml", shipped("equity"))
    path = subject(row(1, source="e.exercise.toml#L1", status="exercise"))
    asked(tab := visit("study/s"), "Equity from the accounting equation")
    answer(tab, "no figure")
    expect(tab.get_by_role("alert")).to_contain_text("That is not a figure")
    for step in (1, 2, 3):
        expect(tab.locator(".step")).to_contain_text(f"Step {step} of 3")
        tab.get_by_label("Your answer", exact=True).fill("1")
        tab.keyboard.press("Enter")
    expect(tab.locator(".reasons")).to_contain_text("Step 1, assets: you gave £1")
    expect(tab.get_by_role("heading", name="The worked answer")).to_be_visible()
    assert marks(path) == {"P1": "✗"}


def test_a_backlog_says_how_many_wait_and_makes_a_review_the_default(visit):
    overdue = (row(n, marks="✓", last="2020-01-01", due="2020-01-05") for n in range(1, 13))
    path = subject(*overdue, *new_rows(20, 13))
    tab = visit("study/s")
    expect(tab.get_by_text("12 re-tests are waiting")).to_be_visible()
    tab.keyboard.press("Enter")
    asked(tab, "re-test")
    assert storage.load(find_subject(path)).plan.review


def test_a_mock_shows_no_key_until_its_last_answer(visit):
    path = subject(*new_rows(2))
    tab = visit("study/s?mock=2")
    for number in (1, 2):
        asked(tab, f"Question {number}new")
        assert "Key number" not in tab.inner_text("main")
        expect(tab.get_by_role("button", name="Leave it blank")).to_be_visible()
        answer(tab, f"guess {number}")
    for number in (1, 2):
        expect(tab.locator(".compared")).to_contain_text(f"guess {number}")
        mark(tab, "3")
    expect(tab.get_by_text("2 of 2 right")).to_be_visible()
    assert marks(path) == {"P1": "✓", "P2": "✓"}


def test_a_models_suggestion_is_accepted_a_probe_voided_and_a_drill_card_asked(visit, model, workers):
    model.replies["question"] = lambda call: (
        draft(probes=PROBES[:1]) if "FIFO" in call.data["fact"]["S1"] else plain_question(call)
    )
    model.replies["findings"] = findings("met")
    change_settings({"marking": "suggest"})
    beside("stock.md", NOTES)
    first = row(1, **ROWS[0], marks="✓", last="2020-01-01", due="2020-01-05")
    refill(find_subject(subject(first)))
    studied = row(3, cue="Capital of Peru?", answer="Lima", marks="✓", last="2020-01-01", due="2999-01-01")
    path = subject(first, row(2), studied)
    asked(tab := visit("study/s"), "which units leave the shop")
    answer(tab, "the ones bought earliest")
    expect(tab.locator(".prompt")).to_contain_text("The model suggests correct")
    expect(tab.locator(".reasons")).to_contain_text("FIFO assumes that the oldest goods are sold first")
    mark(tab, "Enter")
    asked(tab, "Probe")
    tab.keyboard.press("Alt+v")
    asked(tab, "Drill card")
    answer(tab, "Lima")
    expect(tab.locator(".last .state")).to_have_text("Practice")
    assert (marks(path), read(path).queue) == ({"P1": "✓✓", "P3": "✓"}, {})


def test_overruling_a_right_answer_pausing_and_ending_each_have_a_key(visit):
    path = subject(*new_rows(3))
    asked(tab := visit("study/s"), "Question 1?")
    answer(tab, "Key number 1")
    asked(tab, "Question 2?")
    tab.keyboard.press("Alt+l")
    mark(tab, "x")
    mark(tab, "2")
    asked(tab, "Question 2?")
    tab.keyboard.press("Alt+p")
    tab.get_by_role("link", name="Go on studying").click()
    asked(tab, "Question 2?")
    tab.keyboard.press("Alt+x")
    expect(tab.get_by_role("heading", name="Session done")).to_be_visible()
    assert marks(path) == {"P1": "△"}


def test_the_opening_links_to_the_tabs_where_points_await_the_learner(visit):
    subject(row(1), row(2, status="unverified"), row(3, status="proposed"))
    opening = visit("study/s").locator(".opening")
    for name in ("Unverified", "Proposals"):
        expect(opening.get_by_role("link", name=name)).to_have_attribute(
            "href", f"#/subject/s/{name.lower()}"
        )
