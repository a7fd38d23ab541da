"""Coverage, building and confirming, in real Chromium."""

import threading
from datetime import timedelta

import pytest
from browsing import leaving
from lectures import SPEECH, a_point_each, built, course
from playwright.sync_api import expect
from screen_faults import faults_on

from course_files import captions
from model_server import error
from support import read, row
from weakspot.app.exams import set_exam
from weakspot.home.clock import local_time
from web import beside, subject


def press(tab, name):
    tab.get_by_role("button", name=name).click()


def asked(path):
    return [point.askable for point in read(path).points.values()]


def test_a_build_survives_a_reload_stops_goes_on_and_leads_to_the_proposals(visit, model):
    def first_lecture_alone(call):
        if call.data["section"] != "Cells":
            gate.wait(60)
        return a_point_each(call)

    path, gate = course(), threading.Event()
    model.replies["points"] = first_lecture_alone
    tab = visit("subject/s")
    tab.get_by_text("What has no point yet").click()
    tab.get_by_role("link", name="Build with your model").click()
    expect(tab.get_by_text("4 sections to build")).to_be_visible()
    assert model.calls == []
    press(tab, "Start building")
    expect(tab.get_by_text("50% ·")).to_be_visible()
    tab.reload()
    expect(tab.get_by_role("progressbar")).to_have_attribute("value", "0.5")
    press(tab, "Stop")
    expect(tab.get_by_text("2 sections to build")).to_be_visible()
    gate.set()
    press(tab, "Go on building")
    expect(tab.get_by_text("Proposed 2 points from 2 sections.")).to_be_visible()
    tab.locator(".narrow").get_by_role("link", name="See the proposals").click()
    press(tab, "Confirm all")
    expect(tab.locator(".coverage")).to_contain_text("4 of 4 sections")
    assert asked(path) == [True] * 4


def test_a_failed_request_says_why_and_can_be_tried_again(visit, model):
    course()
    model.replies["points"] = error(404, "model <b>tiny</b> not found")
    tab = visit("subject/s/build")
    press(tab, "Start building")
    expect(tab.get_by_role("alert")).to_contain_text("Not built: 4 sections")
    expect(tab.get_by_role("alert")).to_contain_text("model <b>tiny</b> not found")
    model.replies["points"] = a_point_each
    press(tab, "Go on building")
    expect(tab.get_by_text("Proposed 4 points")).to_be_visible()
    expect(tab.get_by_role("alert")).to_have_count(0)


def test_an_upload_with_no_point_leads_to_setting_a_model(visit):
    tab = visit("new")
    tab.get_by_label("Name").fill("s")
    tab.locator("input[type=file]").first.set_input_files(captions("week1.vtt", SPEECH))
    expect(tab.get_by_text("Code found nothing to ask here")).to_be_visible()
    expect(tab.get_by_role("alert")).to_have_count(0)
    tab.get_by_role("link", name="Set a model").click()
    expect(tab.get_by_label("Provider")).to_be_focused()


def test_a_lecture_is_confirmed_with_one_left_out_and_undone(visit, model):
    path = built(model)
    tab = visit("subject/s/proposals")
    rows = tab.locator(".proposed > li")
    expect(rows.first.locator(".badge")).to_have_text(["core", "exam hint"])
    rows.first.get_by_text("Source").click()
    expect(rows.first.locator(".source")).to_contain_text("A membrane keeps")
    rows.last.get_by_role("checkbox").check()
    press(tab, "Genes")  # the tick must outlast a look at another lecture
    press(tab, "Cells")
    expect(rows).to_have_count(2)
    press(tab, "Confirm this lecture")
    expect(tab.get_by_text("Confirmed 1 point. Dropped 1.")).to_be_visible()
    expect(tab.locator(".lecture.open")).to_contain_text("Genes")
    assert asked(path) == [True, False, False, False]
    press(tab, "Undo")
    expect(tab.locator(".lecture.open")).to_contain_text("Cells")
    assert [point.status for point in read(path).points.values()] == [("proposed",)] * 4
    tab.get_by_role("link", name="Points").click()
    expect(tab.locator(".points .badges").first).to_contain_text("core")
    press(tab, "Why is it that ribosomes")
    expect(tab.locator("dialog .badges")).to_have_text("detail")


def test_the_second_half_of_a_double_click_does_not_confirm_the_next_lecture(visit, model):
    path = built(model)
    tab = visit("subject/s/proposals")
    sent = []
    tab.on("request", lambda request: request.method == "POST" and sent.append(request.url))
    press(tab, "Confirm this lecture")
    expect(tab.locator(".lecture.open")).to_contain_text("Genes")
    expect(tab.locator(".confirmed")).to_be_focused()
    tab.get_by_role("button", name="Confirm this lecture").hover()
    tab.mouse.down(click_count=2)
    tab.mouse.up(click_count=2)
    press(tab, "Plants")
    expect(tab.locator(".lecture.open")).to_contain_text("Plants")
    assert (len(sent), asked(path)) == (1, [True, True, False, False])


@pytest.mark.parametrize("trusts", [False, True])
def test_captions_are_trusted_only_by_a_tick(visit, model, trusts):
    path = built(model, spoken=True)
    tab = visit("subject/s/proposals")
    if trusts:
        tab.get_by_label("Trust the captions in all lectures").check()
    press(tab, "Confirm all")
    expect(tab.get_by_text("Nothing is proposed")).to_be_visible()
    assert asked(path) == [True] * 4 + [trusts]


def test_a_link_is_judged_by_itself(visit):
    path = subject(row(1), row(2, status="proposed", needs="P1?"))
    tab = visit("subject/s/proposals")
    press(tab, "Drop")
    expect(tab.get_by_text("The link from P2 to P1 is dropped.")).to_be_visible()
    assert (read(path).points["P2"].status, read(path).points["P2"].needs) == (("proposed",), ())


def test_readiness_is_shown_with_the_share_covered(visit, model):
    built(model)
    set_exam("s", str(local_time().date() + timedelta(20)), local_time())
    tab = visit("subject/s/proposals")
    press(tab, "Confirm this lecture")
    expect(tab.get_by_text("Confirmed 2 points.")).to_be_visible()
    with leaving(tab):
        tab.get_by_role("link", name="Today", exact=True).click()
    expect(tab.locator(".readiness")).to_contain_text("Covered: 2 of 4 sections (50%)")


@pytest.mark.parametrize(("width", "scheme"), [(1200, "light"), (320, "dark")])
def test_axe_finds_nothing_serious_in_coverage_building_or_confirming_and_each_fits(
    visit, model, width, scheme
):
    built(model, spoken=True)
    beside("course/week2.md", " ")
    beside(
        "course/week3.md", f"# {'Photosynthesis' * 5}\n\nRoots grow downward because starch grains sink.\n"
    )
    model.seconds["points"] = 600
    tab = visit("subject/s/proposals")
    tab.set_viewport_size({"width": width, "height": 800})
    tab.emulate_media(color_scheme=scheme)
    tab.wait_for_selector(".folds")
    for fold in tab.locator(".folds > details > summary").all():
        fold.click()
    expect(tab.locator(".coverage").get_by_role("link", name="Add files").first).to_be_visible()
    tab.get_by_label("Leave out P").first.check()
    tab.locator(".proposed summary").first.click()
    tab.wait_for_selector(".source")
    faults = {"proposals": faults_on(tab)}
    press(tab, "Confirm this lecture")
    tab.wait_for_selector(".confirmed button")
    faults["confirmed"] = faults_on(tab)
    tab.get_by_role("link", name="Build", exact=True).click()
    expect(tab.get_by_role("button", name="Start building")).to_be_visible()
    faults["estimate"] = faults_on(tab)
    press(tab, "Start building")
    tab.wait_for_selector("progress")
    faults["building"] = faults_on(tab)
    press(tab, "Stop")
    expect(tab.get_by_text("Stopped.")).to_be_visible()
    assert {page: found for page, found in faults.items() if found} == {}
