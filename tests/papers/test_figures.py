"""A question's figure is cut from its page, and a model solves the question with it."""

import json
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

from chat import call
from model_server import error
from support import AT
from weakspot.app import papers
from weakspot.app.paper_marking import mark_paper
from weakspot.app.settings import change_settings
from weakspot.app.words.papers import paper_facts
from weakspot.home.places import find_subject
from weakspot.points.papers.printing import picture_path

SOLUTION = {
    "passages": ["S1"],
    "answer": "The magnification is 15",
    "criteria": [{"says": "It is 15", "passage": "S1", "quote": "the size of the image divided by"}],
    "read_off": ["image 30 mm", "specimen 2 mm"],
    "working": ["30 / 2"],
}


def begun(*, lower_drawing=False):
    canvas = Canvas("exams/drawn.pdf", (595, 842))
    canvas.drawString(50, 760, "1. Calculate the magnification of the specimen in the diagram below.")
    for n in range(3):
        canvas.ellipse(100 + 60 * n, 520, 220 + 60 * n, 700)
    canvas.drawString(50, 420, "2. Who painted Guernica?")
    if lower_drawing:  # too small to be found as a figure
        canvas.rect(100, 300, 40, 40)
    canvas.save()
    return papers.begin_paper("s", Path("exams/drawn.pdf"), None, at=AT)


@pytest.mark.parametrize(("lower_drawing", "points"), [(False, 180), (True, 400)])
def test_a_page_is_cropped_to_all_that_is_drawn_on_it(paper, lower_drawing, points):
    asked = begun(lower_drawing=lower_drawing).questions[0].asked
    figure, page = (
        Image.open(BytesIO(picture_path(find_subject("s"), one).read_bytes()))
        for one in (*asked.figures, *asked.pages)
    )
    assert (figure.height - 48) * 842 / 1500 == pytest.approx(points, abs=4)
    assert page.height > figure.height


def test_an_assistant_solves_a_question_with_its_figure_and_says_what_it_read(paper):
    def step(**given):
        return call("paper", "s", "-", stdin=json.dumps(given))

    begun()
    job = step(hand_in=True)["job"]
    assert job["data"]["1"]["figures"] == [*job["pictures"]]
    assert [Image.open(BytesIO(Path(path).read_bytes())).format for path in job["pictures"].values()] == [
        "JPEG"
    ]
    again = step(solutions={"1": SOLUTION | {"read_off": []}})["job"]["data"]["1"]
    assert "read_off" in again["your_last_reply_was_refused_because"]
    assert "30 / 2 = 15\nRead from the figure: image 30 mm" in step(solutions={"1": SOLUTION})["say"]


@pytest.mark.parametrize("can_see", [True, False])
def test_only_a_model_that_can_see_is_asked_to_solve_it(paper, model, workers, can_see):
    colours = {"colours": ["yellow", "black", "green"]} if can_see else error(400, "not a multimodal model")
    model.replies |= {"colours": colours, "passages": SOLUTION}
    begun()
    step = mark_paper("s", hand_in=True, at=AT)
    while not step.report:
        step = mark_paper("s", at=AT)
    assert [len(one.pictures) for one in model.asked("passages")] == [1] * can_see
    assert ("Read from the figure" in repr(step.report)) == can_see


def test_the_learner_is_told_before_a_figure_leaves_the_machine(paper, model):
    change_settings({"provider": "anthropic", "url": model.url, "agreed": ["127.0.0.1"]})
    assert "figure goes to 127.0.0.1" in " ".join(paper_facts(begun()))
