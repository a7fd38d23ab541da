"""A model or an assistant is given a course's pictures, and makes points of what it sees."""

import json
import random
from base64 import b64decode
from io import BytesIO
from pathlib import Path

import pytest
from mcp_chat import talk
from PIL import Image, ImageDraw
from pptx.util import Pt

from chat import call
from course_files import coverage_lines, deck, notes
from diagram_files import flower_page, pdf
from model_server import error
from support import AT, read
from weakspot.app.building import build, plan_build
from weakspot.app.corrections import drop_points
from weakspot.app.settings import change_settings
from weakspot.app.sources import all_sources
from weakspot.app.words.building import built_in_words, plan_in_words
from weakspot.home.places import find_subject
from weakspot.material.figures.sending import to_send
from weakspot.points.building.parts import Scope
from weakspot.points.provenance import source_problems
from weakspot.points.selection import Choice
from weakspot.skill.server import server
from weakspot.trackers.markup import pictures
from weakspot.trackers.notes import notes_of

pytestmark = pytest.mark.usefixtures("workers")

SEES = {"colours": ["Yellow", "black", "dark green"]}
VALVE = {
    "passage": "S2",
    "question": "Which valve lies between the left chambers?",
    "answer": "The mitral valve",
}
TRACE = {
    "passage": "S1",
    "shows": "S1A",
    "question": "What rhythm is in this graph?",
    "answer": "Flutter, at 300",
}


def drawing(seed, size=(300, 200)):
    image = Image.new("RGB", size, "white")
    ImageDraw.Draw(image).ellipse((5 + seed, 5, size[0] - 5, size[1] - 5), "navy")
    image.save(file := BytesIO(), "PNG")
    return BytesIO(file.getvalue())


@pytest.fixture
def job(home):
    """Of a deck with a picture on its cover, one beside text, one alone, and a crest on every slide."""

    def finish(slides):
        for n, slide in enumerate(slides):
            slide.shapes.add_picture(drawing(n), Pt(50), Pt(250), Pt(300))
            slide.shapes.add_picture(drawing(9), Pt(520), Pt(380), Pt(190))
        slides[1].shapes.add_textbox(Pt(60), Pt(260), Pt(90), Pt(20)).text = "Systole"

    slides = ["Hearts"], ["Rhythm", "The mitral valve shuts as each beat of the ventricles begins"], [""]
    deck("course/hearts.pptx", *slides, finish=finish)
    return call("ingest", "s", "course")["jobs"][0]


def submit(job, *points):
    return call("submit", "s", "-", stdin=json.dumps({job["id"]: {"points": points}}))["results"][0]


def tracker():
    return read(find_subject("s").path)


def proposed():
    return [row for row in tracker().points.values() if "proposed" in row.status]


def built():
    return build(plan_build("s", Scope()), lambda *_: None)


def test_a_job_has_the_paths_of_its_pictures_and_none_of_the_decoration(job):
    assert job["data"]["passages"]["S1"].endswith("\n[S1A]")
    assert job["data"]["passages"]["S2"] == "[S2A]"
    assert {
        label: Image.open(BytesIO(Path(path).read_bytes())).format for label, path in job["pictures"].items()
    } == {
        "S1A": "JPEG",
        "S2A": "JPEG",
    }


def test_over_mcp_the_pictures_follow_the_reply(job):
    async def script(_, client):
        result = await client.call_tool("jobs", {"subject": "s", "kind": "points", "at": AT})
        reply, label, picture, *others = result.content
        assert json.loads(reply.text) == result.structured_content
        assert (label.text, picture.mime_type, len(others)) == (f"S1A, of {job['id']}:", "image/jpeg", 2)
        assert b64decode(picture.data) == Path(job["pictures"]["S1A"]).read_bytes()

    talk(script, server([]))


def test_what_is_read_off_a_picture_is_inferred_and_has_it_as_its_source(job):
    assert submit(job, VALVE | {"read_from": "s2a"})["kept"] == 1
    [row], subject = proposed(), find_subject("s")
    assert (row.source, row.status) == ("hearts.pptx#slide=3", ("inferred", "proposed"))
    [link] = pictures(notes_of(row))
    assert (subject.path.parent / link).read_bytes() == Path(job["pictures"]["S2A"]).read_bytes()
    assert list(source_problems(subject, tracker())) == []
    assert [(str(one.source), one.trouble) for one in all_sources("s", row.id).excerpts] == [(row.source, "")]
    assert [*call("jobs", "s", "points")["jobs"][0]["pictures"]] == ["S1A"]
    assert "slides 1, 3 (" in " ".join(coverage_lines())
    call("confirm", "s", "--yes", "all")
    assert "hearts.pptx, slide 1 (" in " ".join(coverage_lines())


def test_a_question_shows_the_figure_that_it_needs_and_is_never_reworded(job):
    submit(job, TRACE)
    [row] = proposed()
    assert row.cue.startswith("What rhythm is in this graph?\n![Figure](s-pictures/figure-")
    call("confirm", "s", "--yes", "all")
    assert row.id not in [one["id"].partition("@")[0] for one in call("jobs", "s", "questions")["jobs"]]
    drop_points("s", Choice(ids=[one for one in tracker().points if one != row.id]))
    assert pictures(row.cue)[0] in call("start", "s", "--mock", "1")["say"]


def test_a_point_that_misuses_a_picture_is_refused_with_the_reason(job):
    faulty = [
        TRACE | {"shows": "S1B"},
        TRACE | {"shows": "", "read_from": "S1A"},
        TRACE | {"question": "What rhythm does S1A have?"},
        TRACE | {"answer": "Systole"},
    ]
    assert submit(job, *faulty)["dropped"][:4] == [
        "point 1: it names S1B, which is not among the pictures",
        "point 2: its question speaks of a picture; name that in shows, or ask it without",
        "point 3: it names a picture by its label, which the learner never sees",
        "point 4: its answer is written on the picture that it shows",
    ]


def test_a_reply_has_six_pictures_at_most_and_no_icon_or_logo(home):
    Path("course").mkdir()
    for n, name in enumerate([*"abcdefg", "logo", "icon"]):
        Path(f"course/{name}.png").write_bytes(drawing(n, (32, 32) if name == "icon" else (300, 200)).read())
    parts = (f"## Part {name}\n\nThis is about {name}.\n\n![]({name}.png)\n" for name in "abcdefg")
    notes("course/notes.md", "\n".join(["# Notes\n", *parts, "![](logo.png) ![](icon.png)"]))
    [first] = call("ingest", "s", "course")["jobs"]
    [second] = call("submit", "s", "-", stdin=json.dumps({first["id"]: {"points": []}}))["jobs"]
    assert (len(first["pictures"]), [*second["pictures"]]) == (6, ["S1A"])


def test_each_page_of_a_file_that_is_only_pictures_is_offered_and_a_repeat_goes_once(home):
    notes("course/notes.md", "# Cells\n\n**Osmosis** is the flow of water across a membrane.")
    first, *rest = (Image.open(drawing(n, (595, 842))) for n in (0, 1, 0))
    first.save("course/scan.pdf", save_all=True, append_images=rest)
    job = call("ingest", "s", "course")["jobs"][-1]
    assert (job["data"]["section"], [*job["pictures"]]) == ("scan", ["S1A", "S2A"])
    assert job["data"]["passages"] == {"S1": "[S1A]", "S2": "[S2A]", "S3": "[S1A]"}
    submit(job, VALVE)
    assert [row.source for row in proposed()] == ["scan.pdf#page=2"]


def test_a_hidden_label_point_is_not_offered_for_replacing(home):
    Path("course").mkdir()
    pdf(Path("course/flowers.pdf"), flower_page)
    [job] = call("ingest", "s", "course")["jobs"]
    [row] = (row for row in tracker().points.values() if row.shows_picture)
    told = job["data"]["rows"]["S1"]
    assert ("labels are asked already" in told, row.id in told) == (True, False)


def test_a_picture_that_is_sent_has_a_bounded_size():
    sent = to_send(Image.frombytes("RGB", (1400, 1400), random.Random(1).randbytes(3 * 1400 * 1400)))
    assert len(sent) <= 115_000
    assert Image.open(BytesIO(sent)).width <= 1072


@pytest.mark.parametrize("provider", ["local", "anthropic"])
def test_a_model_that_can_see_is_sent_the_pictures(model, job, provider, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "a-key")
    change_settings({"provider": provider, "url": model.url, "agreed": ["127.0.0.1"]})
    model.replies |= {"colours": SEES, "points": {"points": [VALVE, TRACE]}}
    where = "127.0.0.1" if provider == "anthropic" else "your model"
    assert f"up to 2 pictures from the course will go to {where}," in plan_in_words(plan_build("s", Scope()))
    assert built().points == 2
    [asked] = model.asked("points")
    assert asked.pictures == {label: Path(path).read_bytes() for label, path in job["pictures"].items()}
    assert asked.body["messages"][-1]["content"][1]["type"] == {"local": "image_url"}.get(provider, "image")


@pytest.mark.parametrize(
    "reply", [error(500, "image input is not supported"), {"colours": ["red", "green", "blue"]}]
)
def test_a_model_that_refuses_or_ignores_a_picture_builds_from_text(model, job, reply):
    model.replies |= {"colours": reply, "points": {"points": []}}
    report = built()
    [asked] = model.asked("points")
    assert (asked.pictures, [*asked.data["passages"]], report.failed) == ({}, ["S1"], 0)
    assert "read_from" not in json.dumps(asked.body)
    assert built_in_words(report)[-1].endswith("an assistant that can see: 1 section.")
    assert plan_build("s", Scope()).sections == 1


def test_pictures_count_in_the_estimate_and_the_cap_and_can_be_turned_off(model, job):
    with_pictures = plan_build("s", Scope()).tokens
    model.replies |= {"colours": SEES, "points": {"points": []}}
    change_settings({"daily-tokens": "6000"})
    assert ("today's cap" in built().cause, model.asked("points")) == (True, [])
    change_settings({"pictures": "off"})
    assert 4200 < with_pictures - plan_build("s", Scope()).tokens < 4600
    model.calls.clear()
    assert (built().sections, [one.pictures for one in model.calls]) == (1, [{}])
