"""The reading view, in real Chromium."""

from playwright.sync_api import expect

from course_files import picture
from support import read
from weakspot.points.ingest.run import ingest
from web import beside

NOTES = """# Cells

## Transport

**Osmosis** is the flow of water across a membrane.

![A cell](cell.png)

## Size

Most are tiny. Volume is $r^3$.

| Part | Size |
|---|---|
| Nucleus | 6 |
"""


def test_a_section_is_read_asked_on_and_given_a_point_at_phone_width(visit, home):
    file = beside("course/cells.md", NOTES)
    file.with_name("cell.png").write_bytes(picture().read())
    ingest("s", [file.parent])
    tab = visit("subject/s/files")
    tab.set_viewport_size({"width": 320, "height": 640})
    tab.get_by_role("link", name="Read cells.md").click()
    expect(tab.locator(".passage[data-level='0']")).to_contain_text("across a membrane.P1 new")
    expect(tab.locator(".passage img[src]")).to_be_visible()
    expect(tab.locator(".passage th")).to_have_text(["Part", "Size"])
    assert tab.evaluate("document.documentElement.scrollWidth") <= 320

    tab.get_by_role("link", name="Ask me on this section").click()
    expect(tab.locator(".question")).to_contain_text("Osmosis")
    tab.go_back()
    expect(tab.locator(".is-withheld")).to_be_visible()
    expect(tab.locator("main")).not_to_contain_text("flow of water")
    tab.get_by_role("button", name="End the session").last.click()
    expect(tab.locator("main")).to_contain_text("flow of water")

    tab.get_by_text("Most are tiny").evaluate(
        "p => getSelection().setBaseAndExtent(p.firstChild, 15, p, p.childNodes.length)"
    )
    tab.get_by_role("button", name="Make a point of the selected words").click()
    tab.get_by_label("Question").fill("How does a volume grow?")
    tab.keyboard.press("Control+Enter")
    expect(tab.locator("dialog")).to_have_count(0)
    expect(tab.get_by_role("region", name="Size").locator(".mark")).to_contain_text("new")
    _, point = sorted(read("s").points.values(), key=lambda one: one.id != "P1")
    assert (point.answer, point.source) == ("Volume is $r^3$.", "cells.md#L11")

    tab.set_viewport_size({"width": 1200, "height": 800})
    tab.get_by_role("region", name="Transport").focus()
    tab.keyboard.press("j")
    expect(tab.get_by_role("region", name="Size")).to_be_focused()
    tab.keyboard.press("a")
    expect(tab.locator(".question")).to_contain_text("How does a volume grow?")
