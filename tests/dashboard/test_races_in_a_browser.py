"""Late events and slow replies, each put in its worst order, in real Chromium."""

from browsing import Held, go_to, leaving, settle
from playwright.sync_api import expect

from support import marks, new_rows, row
from weakspot.points.ingest.run import ingest
from web import beside, subject

POLL = "dispatchEvent(new Event('visibilitychange'))"


def test_the_section_jumped_to_is_asked_on_though_the_page_shifts_and_scrolls(visit):
    filler = "Nothing much.\n\n" * 30
    notes = f"## Transport\n\n**Osmosis** is the flow of water.\n\n{filler}## Size\n\n**A micron** is a unit of length.\n"
    ingest("s", [beside("course/cells.md", notes).parent])
    tab = visit("read/s?file=cells.md")
    settle(tab)
    tab.keyboard.press("j")
    tab.locator("header.site").evaluate("header => (header.style.marginBottom = '90px')")
    settle(tab)
    tab.set_viewport_size({"width": 1200, "height": 900})
    settle(tab)
    expect(tab.locator(".contents [aria-current]")).to_have_text("Size")
    tab.mouse.wheel(0, -200)
    expect(tab.locator(".contents [aria-current]")).to_have_text("Transport")
    tab.keyboard.press("j")
    # The scroll is heard after the address has changed, and before `hashchange` is.
    tab.evaluate(
        "document.querySelector('[data-key=a]').click(); scrollTo(0, 0); dispatchEvent(new Event('scroll'))"
    )
    expect(tab.locator(".question")).to_contain_text("micron")


def test_a_page_that_is_left_takes_no_key_and_its_late_replies_leave_the_next_alone(visit):
    path = subject(*new_rows(2))
    subject(row(1), name="art")
    tab = visit("study/s")
    tab.keyboard.press("Enter")
    expect(tab.locator(".marks")).to_be_visible()
    loading = Held(tab, "GET /settings")
    with leaving(tab):
        tab.evaluate("location.hash = '#/settings'")
        loading.wait()
        tab.keyboard.press("3")
        loading.release()
    settle(tab)
    assert marks(path) == {}

    def leave_during(request):
        request.wait()
        go_to(tab, "new")
        request.release()
        settle(tab)
        assert (tab.url.partition("#")[2], tab.locator("dialog").count()) == ("/new", 0)

    beginning = Held(tab, "POST /lesson")
    tab.evaluate("location.hash = '#/teach/art?about=P1'")
    leave_during(beginning)

    go_to(tab, "subject/s")
    topics = Held(tab, "GET /topics")
    tab.keyboard.press("a")
    leave_during(topics)

    go_to(tab, "subject/art/manage")
    renaming = Held(tab, "POST /rename")
    tab.get_by_label("Name").fill("Drawing")
    tab.keyboard.press("Enter")
    leave_during(renaming)


def test_a_deletion_leads_to_today_though_a_poll_finds_the_tracker_gone_first(visit):
    subject(row(1))
    subject(row(1), name="art")
    tab = visit("subject/s/manage")
    deleting = Held(tab, "DELETE /subjects/s")
    tab.get_by_role("button", name="Delete this subject").click()
    tab.get_by_role("button", name="Delete it").click()
    with leaving(tab):
        deleting.ask()
        tab.evaluate(POLL)
    deleting.release()
    expect(tab.locator("h1")).to_have_text("Today")


def test_a_change_on_disk_is_lost_neither_between_two_pages_nor_to_an_older_reply(visit):
    subject(row(1))
    tab = visit()
    poll, loading = Held(tab, "GET /version"), Held(tab, "GET /points")
    tab.evaluate(POLL)
    poll.wait()
    with leaving(tab):
        tab.evaluate("location.hash = '#/subject/s'")
        loading.ask()
        subject(*new_rows(2))
        poll.release()
        settle(tab)
        loading.release()
    tab.evaluate(POLL)
    expect(tab.locator(".cue")).to_have_count(2)

    older = Held(tab, "GET /subjects/s")
    subject(*new_rows(3))
    tab.evaluate(POLL)
    older.ask()
    Held(tab, "GET /version")  # or the next poll would mend the page
    tab.get_by_label("Select P1").check()
    tab.keyboard.press("d")
    expect(tab.locator(".changed")).to_contain_text("Dropped P1.")
    older.release()
    settle(tab)
    expect(tab.get_by_text("0 due · 2 new")).to_be_visible()
