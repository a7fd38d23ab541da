from playwright.sync_api import expect
from worked_examples import TRAIN, motion, reply

from support import read
from weakspot.home.settings import load_settings
from weakspot.points.proposing.jobs import propose


def test_a_proposed_exercise_shows_what_it_reproduced_and_its_source(model, workers, visit):
    subject = motion()
    model.replies |= {"inferences": {"inferences": []}, "links": {"links": []}, "exercises": reply(TRAIN)}
    propose(subject, load_settings())
    tab = visit("subject/motion/proposals")
    expect(tab.locator(".worked-example")).to_contain_text("A train covers 1,350 km in 8 hours.")
    expect(tab.locator(".printed")).to_have_text(["Your course prints 168.8.", "Your course prints 844."])
    tab.get_by_text("Source", exact=True).click()
    expect(tab.locator(".sources")).to_contain_text("its driver is 47")
    tab.get_by_role("button", name="Confirm this lecture").click()
    expect(tab.get_by_text("Confirmed 1 point.")).to_be_visible()
    assert [row.status for row in read(subject.path).points.values() if row.is_exercise] == [("exercise",)]
