"""Drawing covers and enlarging pictures, in real Chromium at a phone's width."""

import pytest
from browsing import go_to
from PIL import Image
from playwright.sync_api import expect

from support import marks, row
from weakspot.app.covers import point_covers
from web import subject


def swipe(tab, *steps):
    """Each step has a spot for each finger."""
    browser = tab.context.new_cdp_session(tab)
    for kind, spots in zip(["Start", *["Move"] * (len(steps) - 1), "End"], [*steps, []], strict=True):
        fingers = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(spots)]
        browser.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})


def drag(tab, start, end):
    tab.mouse.move(*start)
    tab.mouse.down()
    tab.mouse.move(*end, steps=3)
    tab.mouse.up()


def test_covers_are_drawn_mended_and_studied_by_finger_mouse_and_keyboard(visit, home):
    path = subject(row(1, source="eye.png#L1", status="retired"))
    Image.new("RGB", (800, 400), "blue").save(home / "eye.png")
    tab = visit("subject/s/pictures")
    tab.set_viewport_size({"width": 360, "height": 740})
    tab.get_by_role("button", name="eye.png").click()
    expect(sheet := tab.locator(".sheet")).to_have_css("width", "360px")
    edges = sheet.bounding_box()

    def spot(across, down):
        return edges["x"] + across * edges["width"], edges["y"] + down * edges["height"]

    swipe(tab, [spot(0.1, 0.1)], [spot(0.2, 0.2)], [spot(0.3, 0.3)])
    tab.get_by_label("Label under cover 1").fill("Lens")
    drag(tab, spot(0.7, 0.7), spot(0.5, 0.5))
    drag(tab, spot(0.7, 0.7), spot(0.9, 0.8))
    drag(tab, spot(0.6, 0.6), spot(0.6, 0.7))
    swipe(tab, [spot(0.2, 0.2)], [spot(0.21, 0.2)])  # only a tap
    for key in ("a", "Delete"):
        tab.keyboard.press(key)
    tab.get_by_role("button", name="Save").click()
    tab.get_by_role("button", name="Mend the covers").click()
    tab.get_by_role("group", name="cover 2").focus()
    for key in ("ArrowLeft", "Shift+ArrowDown", "Enter", *"Iris"):
        tab.keyboard.press(key)
    tab.once("dialog", lambda asked: asked.dismiss())
    tab.keyboard.press("Escape")
    tab.get_by_role("button", name="Save").click()
    expect(tab.locator("dialog .side.key")).to_contain_text("Iris")
    assert [(cover.label, cover.box) for cover in point_covers("s", "P2").covers] == [
        ("Lens", pytest.approx((0.1, 0.1, 0.3, 0.3), abs=0.004)),
        ("Iris", pytest.approx((0.49, 0.6, 0.89, 0.91), abs=0.004)),
    ]

    expect(tab.locator(".changed")).to_contain_text("Saved P2.Undo this")

    go_to(tab, "study/s")
    tab.get_by_role("button", name="Enlarge: Covered picture").click()
    expect(sheet).to_have_css("width", "387px")  # as large as it can be with every cover in sight
    tab.keyboard.press("0")
    swipe(tab, [(160, 370), (200, 370)], [(120, 370), (240, 370)])
    expect(sheet).to_have_css("width", "1080px")
    for key in ("0", "+"):
        tab.keyboard.press(key)
    expect(sheet).to_have_css("width", "540px")
    for key in ("Escape", "Enter"):
        tab.keyboard.press(key)
    expect(tab.locator(".was-covered").first).to_have_attribute("data-number", "1")
    expect(tab.get_by_role("button", name="Enlarge: Covered picture")).to_be_hidden()
    tab.get_by_role("button", name="Enlarge: Uncovered picture").click()
    tab.get_by_role("button", name="Close").click()
    for key in ("2", "Enter"):
        tab.keyboard.press(key)
    expect(tab.locator(".marking")).to_have_count(0)
    assert marks(path)["P2"] == "△"
