"""Setting up a stand-in model, and judging what it proposes, in real Chromium."""

import pytest
from browsing import go_to, leaving
from playwright.sync_api import expect

from course_files import notes
from model_server import TOKENS_A_CALL, error
from stock import findings
from support import marks, new_rows, read
from weakspot.app.settings import change_settings
from weakspot.home.places import home_folder
from weakspot.home.settings import load_settings, settings_file
from web import subject

pytestmark = pytest.mark.usefixtures("workers")


def press(tab, name):
    tab.get_by_role("button", name=name).click()


def answer(tab, words):
    go_to(tab, "study/s")
    tab.get_by_label("Your answer", exact=True).fill(words)
    tab.keyboard.press("Enter")


def test_a_local_model_is_set_up_tried_and_then_marks(visit, model):
    settings_file().unlink()
    model.replies |= {"ready": error(404, "model <b>tiny</b> not found"), "findings": findings("met")}
    tab = visit("settings")
    expect(tab.get_by_label("Address")).to_be_hidden()
    tab.get_by_label("Provider").select_option("local")
    tab.get_by_label("Address").fill(model.url)
    tab.get_by_label("Model", exact=True).fill("tiny")
    tab.get_by_label("Free-text answers").select_option("model")
    press(tab, "Save")
    expect(tab.get_by_text("nothing leaves it")).to_be_visible()
    press(tab, "Try the model")
    expect(tab.get_by_role("alert")).to_contain_text("model <b>tiny</b> not found")

    model.replies["ready"] = {"ready": True}
    tab.get_by_label("Model", exact=True).fill("small")
    tab.get_by_label("Seconds to wait for a mark").fill("90")
    expect(tab.get_by_text("Not saved yet.")).to_be_visible()
    expect(tab.get_by_role("button", name="Try the model")).to_be_hidden()  # it would try the old one
    press(tab, "Save")
    press(tab, "Try the model")
    expect(tab.get_by_text("The model answered in")).to_be_visible()
    expect(tab.get_by_text(f"Used today: {TOKENS_A_CALL} tokens.")).to_be_visible()
    assert [call.body["model"] for call in model.calls] == ["tiny", "small"]
    saved = load_settings()
    assert (saved.url, saved.model, saved.marker, saved.marking_seconds) == (model.url, "small", "model", 90)

    path = subject(*new_rows(2))
    answer(tab, "my own words")
    expect(tab.locator(".last .state")).to_have_text("Saved")
    assert marks(path) == {"P1": "✓"}


def test_a_key_typed_in_place_of_its_variable_is_refused_and_the_form_keeps_the_rest(visit, model):
    before = settings_file().read_bytes()
    tab = visit("settings")
    tab.get_by_label("Model", exact=True).fill("small")
    tab.get_by_label("Variable that holds the key").fill("sk-not-a-real-key")
    press(tab, "Save")
    expect(tab.get_by_role("alert")).to_contain_text("not the key itself")
    assert settings_file().read_bytes() == before
    tab.get_by_label("Variable that holds the key").fill("NO_SUCH_KEY")
    press(tab, "Save")
    expect(tab.get_by_text("NO_SUCH_KEY is not set")).to_be_visible()
    assert (load_settings().model, load_settings().key_variable) == ("small", "NO_SUCH_KEY")
    tab.get_by_label("Provider").select_option("none")
    press(tab, "Save")
    expect(tab.get_by_text("Saved.", exact=True)).to_be_visible()
    expect(tab.get_by_text("NO_SUCH_KEY is not set")).to_be_hidden()
    assert not load_settings().has_model


def test_a_hosted_model_is_sent_nothing_once_its_tick_is_taken_back(visit, model, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "the-stand-ins-key")
    change_settings({"provider": "anthropic", "url": model.url, "agreed": ["127.0.0.1"]})
    subject(*new_rows(2))
    tab = visit("settings")
    tab.get_by_role("checkbox", name="to 127.0.0.1").uncheck()
    expect(tab.get_by_text("Until this is ticked, no model is used")).to_be_visible()
    assert load_settings().agreed == ()
    answer(tab, "my own words")
    expect(tab.locator(".prompt")).to_have_text("How did you do?")
    assert model.calls == []


def test_an_uploads_inferences_and_links_are_shown_with_their_grounds_and_judged_singly(visit, model):
    inference = {"question": "What reveals shrinkage in a shop?", "answer": "A stocktake"}
    model.replies["inferences"] = {"inferences": [inference | {"follows_from": ["P1", "P2"]}]}
    model.replies["links"] = {"links": [{"point": "P1", "needs": "P2"}]}
    terms = (
        "# Stock\n\n**Shrinkage** is the loss of goods through theft or damage.\n\n"
        "A **stocktake** is a physical count of the goods in a shop.\n"
    )
    tab = visit("new")
    tab.get_by_label("Name").fill("s")
    tab.locator("input[type=file]").first.set_input_files(notes("stock.md", terms))
    expect(tab.get_by_text("The model made 2 proposals")).to_be_visible()
    with leaving(tab):
        tab.get_by_role("link", name="See the points and coverage").click()
    tab.get_by_role("link", name="Proposals").click()
    inferred, link = (tab.locator("ul > li.card", has_text=kind) for kind in ("Inferred", "A prerequisite"))
    expect(inferred.locator(".side")).to_contain_text(["What reveals", "theft or damage", "physical count"])
    expect(link.locator(".side")).to_contain_text(["P1 · This point", "P2 · Would wait on"])
    path = home_folder() / "s.md"
    assert (read(path).points["P3"].askable, read(path).points["P1"].needs) == (False, ("P2?",))
    inferred.get_by_role("button", name="Drop").click()
    expect(tab.get_by_text("P3 is dropped.")).to_be_visible()
    link.get_by_role("button", name="Confirm").click()
    expect(tab.get_by_text("Nothing is proposed")).to_be_visible()
    points = read(path).points
    assert ([one.id for one in points.values() if one.askable], points["P1"].needs) == (["P1", "P2"], ("P2",))
