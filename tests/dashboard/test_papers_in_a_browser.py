"""A past paper in real Chromium, and the files that its routes will read."""

from playwright.sync_api import expect

from course_files import notes, pdf
from support import new_rows, read
from weakspot.app.papers import open_paper
from web import refusal, subject


def test_a_paper_is_uploaded_sat_over_a_reload_marked_and_reported(visit):
    path = subject(*new_rows(1))
    lines = [
        "1. Which gas is in the graph below?",
        "A. Neon",
        "B. Argon",
        "2. Explain <b>rust</b>. [2 marks]",
    ]
    paper = pdf("mock.pdf", [(50, 200 + 30 * n, line) for n, line in enumerate(lines)])
    tab = visit("subject/s/papers")
    tab.set_viewport_size({"width": 320, "height": 740})
    tab.get_by_label("Paper to upload").set_input_files(paper)
    tab.get_by_role("combobox", name="Mark scheme").select_option(label="Upload a file …")
    tab.get_by_label("Mark scheme to upload").set_input_files(
        notes("scheme.md", "1. B\n2. Iron takes up oxygen")
    )
    tab.get_by_role("button", name="Start the clock").click()
    expect(tab.get_by_role("timer")).to_contain_text("left")
    tab.wait_for_function("() => document.querySelector('.paper-figure').naturalWidth > 0")
    tab.get_by_label("B. Argon").check()
    tab.get_by_label("Your answer to 2").fill("Iron gets wet")
    tab.reload()
    expect(tab.get_by_label("Your answer to 2")).to_have_value("Iron gets wet")
    expect(tab.get_by_label("B. Argon")).to_be_checked()
    assert ("<b>rust</b>" in tab.inner_text("main"), "oxygen" in tab.content()) == (True, False)
    assert tab.evaluate("document.documentElement.scrollWidth") <= 320
    tab.get_by_role("button", name="Hand in").click()
    tab.get_by_role("button", name="Hand it in").click()
    expect(tab.locator(".side.key")).to_contain_text("Iron takes up oxygen")
    assert open_paper("s").answers == {"1": "B", "2": "Iron gets wet"}
    tab.reload()
    tab.get_by_label("Your marks").fill("0.5")
    tab.keyboard.press("Enter")
    expect(tab.locator(".figure")).to_have_text("1.5 of 3 (50%)")
    assert "Iron gets wet" in read(path).spot("P2").note
    tab.get_by_role("link", name="s", exact=True).click()
    expect(tab.get_by_role("link", name="mock.pdf")).to_be_visible()


def test_the_routes_read_only_the_subjects_own_files_and_keep_no_refused_upload(api, home):
    subject(*new_rows(1))
    outside = str(notes("outside.md", "1. Why?\n2. How?").absolute())
    assert refusal(api.post("/subjects/s/papers", json={"file": outside})) == (404, "no-file")
    assert refusal(api.get("/subjects/s/papers/picture", params={"file": "../sitting.json"})) == (
        404,
        "no-file",
    )
    api.put("/uploads/0123abcd", params={"file": "notes.md"}, content=b"Cells divide.")
    refused = api.post("/subjects/s/papers", json={"file": "notes.md", "batch": "0123abcd"}).json()["error"]
    assert refused["message"].startswith("notes.md: no questions were found")
    assert not list(home.rglob("notes.md"))
