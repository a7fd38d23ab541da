"""The pages around a session, in real Chromium."""

from datetime import timedelta

import pytest
from browsing import Held, go_to, leaving
from playwright.sync_api import expect
from screen_faults import faults_on

from course_files import notes
from support import marks, new_rows, read, row
from weakspot.app.demo import copy_example
from weakspot.app.exams import set_exam
from weakspot.home.clock import local_time
from weakspot.home.settings import load_settings
from weakspot.writer import save_answer
from web import subject

# Each page, with something on it that comes last.
PAGES = {
    "": ".readiness strong",
    "new": ".drop",
    "progress": ".shares",
    "settings": ".subject-settings",
    "subject/bookkeeping": ".points",
    "subject/bookkeeping/weak": ".signs",
    "subject/bookkeeping/unverified": "li.card",
    "subject/s/proposals": "li.card .kind",
    "subject/bookkeeping/files": "text=This subject's files",
    "subject/s/manage": "form.card",
    "subject/s/build": ".narrow .primary",
    "teach/bookkeeping?about=P3": "textarea",
    "study/bookkeeping?usual=1": "textarea.answer",
}


@pytest.mark.parametrize(("width", "scheme"), [(1200, "light"), (320, "dark")])
def test_axe_finds_nothing_serious_and_no_page_is_wider_than_the_screen(visit, home, width, scheme):
    tab = visit()
    tab.set_viewport_size({"width": width, "height": 800})
    tab.emulate_media(color_scheme=scheme)
    faults = {"welcome": faults_on(tab)}
    example, _ = copy_example(home)
    set_exam(example, str(local_time().date() + timedelta(20)), local_time())
    save_answer(example.file, "P1", "missed", note="Mixed up")
    subject(row(1), row(2, status="proposed", needs="P1?"))
    tab.reload()
    for page, last in PAGES.items():
        if page:
            go_to(tab, page)
        tab.wait_for_selector(last)
        faults[page] = faults_on(tab)
    lesson, asked = "[data-screen=lessonScreen]", "[data-screen=askScreen]"
    for keys, last in [
        (["x", "Enter"], ".source"),
        (["1"], lesson),
        (["Enter"], asked),
        (["Alt+n"], ".chosen"),
    ]:
        for key in keys:
            tab.keyboard.press(key)
        tab.wait_for_selector(last)
        faults[last] = faults_on(tab)
    tab.get_by_role("button", name="End").click()
    tab.wait_for_selector(".between")
    faults["summary"] = faults_on(tab)
    tab.get_by_role("link", name="Weak spots").click()
    tab.get_by_role("button", name="What is an asset?").click()
    tab.wait_for_selector("dialog .source")
    faults["point"] = faults_on(tab)
    assert {page: found for page, found in faults.items() if found} == {}

    tab.evaluate("document.querySelector('dialog').append(document.createElement('button'))")
    assert [rule for rule, _ in faults_on(tab)] == ["button-name"]


def test_an_empty_home_offers_the_example_or_adding_files(visit, home):
    tab = visit()
    tab.get_by_role("link", name="Add files").click()
    file = notes("cells.md", "Osmosis - movement of water\n\nMitosis - division of a cell\n")
    tab.locator("input[type=file]").first.set_input_files(file)
    expect(name := tab.get_by_label("Name")).to_have_value("cells")
    tab.keyboard.type("Biology #1/2\n")
    expect(name).to_have_value("Biology #1-2")
    adding = Held(tab, "POST /adding")
    tab.keyboard.press("Enter")
    expect(tab.get_by_role("progressbar")).to_be_visible()
    adding.release()
    tab.get_by_role("link", name="Study now").click()
    expect(tab.locator(".question")).to_contain_text("Osmosis")
    (home / "Biology #1-2.md").unlink()
    tab.get_by_role("link", name="Pause").click()
    tab.get_by_role("button", name="Try the example").click()
    expect(tab.locator(".question")).to_have_text("What is an asset?")
    tab.keyboard.press("Alt+n")
    expect(tab.get_by_text("Read more of this section")).to_be_visible()
    tab.keyboard.press("Enter")  # once, since the lesson was on that screen
    expect(tab.locator("textarea.answer")).to_be_visible()


def test_a_folder_outside_the_trackers_own_is_asked_about_where_its_source_would_be(visit):
    folder = notes("course/cells.md", "Osmosis is the movement of water.\n").absolute().parent
    subject(row(1, source="cells.md#L1"), front="---\nmaterial: ../course\n---\n")
    tab = visit("subject/s")
    expect(tab.locator(".notice")).to_contain_text(f"asks to read {folder}")
    go_to(tab, "study/s")
    expect(tab.locator(".question")).to_contain_text("Question 1?")
    tab.keyboard.type("x\n")
    tab.get_by_role("button", name="Allow it to be read").click()
    expect(tab.locator(".source")).to_contain_text("movement of water")
    expect(tab.get_by_role("button", name="Allow it to be read")).to_have_count(0)


def test_a_hand_edit_shows_without_a_reload_and_leaves_the_search_alone(visit):
    path = subject(*new_rows(60), row(61, cue="What is osmosis?"))
    tab = visit("subject/s")
    expect(tab.locator(".cue")).to_have_count(50)
    tab.keyboard.press("/")
    tab.keyboard.type("osmosis")
    expect(tab.locator(".cue")).to_have_text(["What is osmosis?"])
    edited = path.read_text().replace("What is osmosis?", "Define osmosis")
    path.write_text(edited)
    expect(tab.locator(".cue")).to_have_text(["Define osmosis"])
    expect(tab.get_by_role("searchbox")).to_be_focused()
    path.write_text(edited + row(61))
    expect(tab.locator(".notice")).to_contain_text("s.md, line 64")
    path.write_text(edited)
    expect(tab.locator(".cue")).to_have_text(["Define osmosis"])


def test_a_proposal_is_confirmed_and_a_teach_back_counts_only_what_is_ticked(visit):
    path = subject(row(1, cue="What does FIFO sell first?", answer="the oldest goods", status="proposed"))
    tab = visit("subject/s/proposals")
    tab.get_by_role("button", name="Confirm").click()
    expect(tab.get_by_text("Nothing is proposed")).to_be_visible()
    tab.get_by_role("link", name="Points").click()
    tab.get_by_role("button", name="What does FIFO").click()
    tab.get_by_role("link", name="Teach it back").click()
    tab.get_by_role("textbox").fill("No idea.")
    tab.reload()
    tab.get_by_role("button", name="That is my explanation").click()
    expect(tab.locator(".said")).to_have_text("No idea.")
    tab.get_by_role("checkbox", name="the oldest goods").check()
    assert marks(path) == {}
    tab.get_by_role("button", name="Finish").click()
    expect(tab.get_by_text("a weak spot, to be re-tested")).to_be_visible()
    tab.reload()
    expect(tab.locator(".badge.spot")).to_be_visible()
    assert marks(path) == {"P1": "✗"}


def test_settings_are_saved_and_a_hosted_model_waits_for_its_tick(visit, model):
    path = subject(*new_rows(1))
    tab = visit("settings")
    tab.get_by_label("Scheduler").select_option("sm2")
    tab.get_by_label("Exam date").fill("2999-01-20")
    expect(tab.get_by_label("Exam plan")).to_be_visible()
    tab.get_by_label("Exam date").press("Backspace")  # half a date must not clear the exam
    expect(tab.locator(".subject-settings")).to_contain_text("Finish the date")
    assert (read(path).settings.scheduler, str(read(path).settings.exam)) == ("sm2", "2999-01-20")
    tab.get_by_label("Provider").select_option("anthropic")
    expect(tab.get_by_label("Address")).to_have_value("")
    tab.get_by_label("Address").fill(model.url)
    tab.keyboard.press("Enter")
    expect(box := tab.get_by_role("checkbox", name="to 127.0.0.1")).not_to_be_checked()
    assert not load_settings().has_model
    box.check()
    expect(tab.get_by_role("button", name="Try the model")).to_be_visible()
    assert load_settings().has_model


def test_today_says_that_the_plan_is_done_and_progress_has_readiness_and_tells_topics_apart(visit, clock):
    path = subject(row(1))
    head = path.read_text().partition(row(1))[0].splitlines()[-2:]
    tables = (
        ["", f"## {name}", "", "### Summary", "", *head, row(n)] for n, name in ((2, "Cells"), (3, "Genes"))
    )
    path.write_text(path.read_text() + "".join(f"{line}\n" for table in tables for line in table))
    set_exam(path, str(local_time().date() + timedelta(60)))
    for point in ("P1", "P2"):
        save_answer(path, point, "easy")
    tab = visit()
    expect(tab.locator(".next")).to_contain_text("Today's plan is done")
    expect(tab.get_by_role("link", name="Study ahead")).to_be_visible()
    with leaving(tab):
        tab.get_by_role("link", name="Progress").click()
    expect(tab.get_by_label("Exam plan")).to_contain_text("recall on the day")
    expect(tab.locator(".mastery a")).to_contain_text(["Cells › Summary", "Genes › Summary"])


def test_a_browser_without_the_token_is_told_where_to_get_it_and_shown_no_subject(visit):
    subject(*new_rows(1), name="private")
    tab = visit()
    assert ("token" in tab.url, "private" in tab.inner_text("main")) == (False, True)
    tab.evaluate("localStorage.clear()")
    tab.reload()
    expect(tab.get_by_role("heading")).to_have_text("Open the address from the terminal")


def test_an_exam_link_leads_to_its_own_date_and_a_damaged_subject_is_not_left_out_in_silence(visit):
    subject(*new_rows(1), name="a")
    subject(*new_rows(1), name="b")
    subject(row(1), row(1), name="damaged")
    tab = visit("subject/b")
    tab.get_by_role("link", name="set an exam date", exact=True).click()
    expect(tab.get_by_role("form", name="b").get_by_label("Exam date")).to_be_focused()
    expect(tab.get_by_role("alert")).to_contain_text("damaged.md, line 4")
    with leaving(tab):
        tab.get_by_role("link", name="Progress").click()
    expect(tab.get_by_role("heading", name="Activity")).to_be_visible()
    expect(tab.get_by_role("alert")).to_contain_text("damaged.md, line 4")


def test_a_file_over_the_servers_limit_is_named_and_not_sent(visit, monkeypatch):
    monkeypatch.setattr("weakspot.dashboard.api.uploads.LARGEST_UPLOAD_MIB", 1)
    subject(row(1))
    tab = visit("subject/s/files")
    large = {"name": "large.md", "mimeType": "text/markdown", "buffer": b"x" * (2**20 + 1)}
    expect(tab.get_by_text("LaTeX, Jupyter, Quarto")).to_be_visible()
    tab.locator("input[type=file]").first.set_input_files(large)
    expect(tab.get_by_text("large.md is over 1 MiB")).to_be_visible()


def test_dates_in_the_future_are_mended_with_one_button(visit):
    path = subject(row(1, marks="✓", last="2999-01-01", due="2999-01-03"), row(2))
    tab = visit("subject/s")
    expect(tab.locator(".notice.warning")).to_contain_text("P1 is dated 2999-01-01")
    go_to(tab, "study/s")
    expect(tab.locator(".question")).to_contain_text("Question 2?")
    tab.get_by_role("button", name="Move them back to today").click()
    expect(tab.locator(".news")).to_contain_text("the dates of P1.")
    assert ("2999" in path.read_text("utf-8"), "✓" in path.read_text("utf-8")) == (False, True)
