"""`weakspot build`, against the stand-in."""

import re
import threading

import pytest
from click.testing import CliRunner
from lectures import NOTES, a_point_each, course

from model_server import Raw, error, said
from support import read
from weakspot.cli.main import weakspot
from weakspot.home.errors import Refusal

pytestmark = pytest.mark.usefixtures("workers")


@pytest.fixture
def path(model):
    model.replies["points"] = a_point_each
    return course()


def invoke(*words, stdin=""):
    done = CliRunner().invoke(weakspot, words, stdin, standalone_mode=False, catch_exceptions=False)
    return done.return_value, " ".join(done.stdout.split())


def lectures_asked(model):
    return sorted(call.data["section"] for call in model.asked("points"))


def topics(path):
    return [row.topic for row in read(path).points.values()]


def test_a_dry_run_gives_the_estimate_and_sends_nothing(model, path):
    before = path.read_bytes()
    status, shown = invoke("build", "s", "--dry-run")
    assert re.fullmatch(r"4 sections to build, in 3 requests: at most about [\d,]+00 tokens\.", shown)
    assert (status, model.calls, path.read_bytes()) == (0, [], before)


def test_a_build_gives_its_estimate_first_and_proposes_points_in_the_courses_order(model, path):
    status, shown = invoke("build", "s")
    assert (status, shown.startswith("4 sections to build")) == (0, True)
    assert shown.endswith(
        "Proposed 4 points from 4 sections. Used today: 450 tokens. Next: weakspot confirm s"
    )
    assert topics(path) == ["Membranes", "Ribosomes", "Alleles", "Leaves"]
    assert {row.status for row in read(path).points.values()} == {("proposed",)}


def test_an_overlooked_section_is_asked_for_once_more(model, path):
    model.replies["points"] = lambda call: {"points": a_point_each(call)["points"][:1]}
    invoke("build", "s", "--at-once", "1")
    assert [[*call.data["passages"]] for call in model.asked("points")] == [
        ["S1", "S2"],
        ["S2"],
        ["S1"],
        ["S1"],
    ]
    assert topics(path) == ["Membranes", "Ribosomes", "Alleles", "Leaves"]


def test_several_requests_are_made_at_once(model, path):
    together = threading.Barrier(3, timeout=20)

    def once_all_have_come(call):
        together.wait()
        return a_point_each(call)

    model.replies["points"] = once_all_have_come
    assert (invoke("build", "s", "--at-once", "3")[0], len(topics(path))) == (0, 4)


def test_a_build_goes_on_from_what_is_done_unless_it_is_asked_for_again(model, path):
    invoke("build", "s", "--file", "week2.md")
    invoke("build", "s", "--topic", "leaves")
    assert lectures_asked(model) == ["Genes", "Plants"]
    invoke("build", "s")
    assert invoke("build", "s") == (0, "A model has been through every section already.")
    assert lectures_asked(model) == list(NOTES)
    invoke("build", "s", "--again")
    assert (len(model.calls), len(topics(path))) == (6, 4)


@pytest.mark.parametrize(
    "failure",
    [
        lambda _: error(500, "out of memory"),
        lambda _: Raw(429, headers=(("Retry-After", "0"),)),
        lambda call: said(call, "", stop="length"),
        lambda call: said(call, '{"points": [{"passage": "S1", "quest', stop="length"),
        lambda call: said(call, '{"points": []}', stop="length"),
        lambda call: said(call, "Here are some points."),
    ],
    ids=["error", "rate limit", "only thinking", "cut off", "cut off and whole", "no JSON"],
)
def test_a_request_that_fails_or_is_cut_off_is_made_again_next_time(model, path, failure):
    model.replies["points"] = lambda call: (failure if call.data["section"] == "Plants" else a_point_each)(
        call
    )
    status, shown = invoke("build", "s", "--at-once", "1")
    assert (status, "Not built: 1 section, because" in shown, len(topics(path))) == (1, True, 3)
    model.replies["points"] = a_point_each
    model.calls.clear()
    assert (invoke("build", "s")[0], lectures_asked(model), len(topics(path))) == (0, ["Plants"], 4)


def test_a_request_that_is_too_large_is_made_in_halves(model, path):
    model.replies["points"] = lambda call: (
        said(call, "", stop="length") if len(call.data["passages"]) > 1 else a_point_each(call)
    )
    assert (invoke("build", "s")[0], topics(path)) == (0, ["Membranes", "Ribosomes", "Alleles", "Leaves"])


def test_a_refused_point_goes_back_to_the_model_once_with_its_reason(model, path):
    poor = {"passage": "S1", "question": "Why?", "answer": "dry air"}
    model.replies["points"] = lambda call: (
        a_point_each(call) if "refused" in call.data else {"points": [poor]}
    )
    assert "Proposed 1 point from 1 section. Used" in invoke("build", "s", "--file", "week3.md")[1]
    assert model.calls[1].data["refused"] == [poor | {"reason": "its question is not clear without the page"}]
    model.replies["points"] = {"points": [poor]}
    assert "Refused by the checks: 1 point." in invoke("build", "s", "--file", "week2.md")[1]
    assert (len(model.calls), invoke("build", "s", "--dry-run")[1][:10]) == (4, "3 sections")


def test_ingest_offers_a_build_and_makes_none_unasked(model, path, home):
    shown = invoke("ingest", "s", str(home / "course"))[1]
    assert "4 sections to build, in 3 requests" in shown
    assert ("To do that: weakspot build s" in shown, lectures_asked(model)) == (True, [])


@pytest.mark.parametrize(("reply", "lectures"), [("y", list(NOTES)), ("n", [])])
def test_at_a_terminal_ingest_builds_if_the_learner_agrees(model, path, home, monkeypatch, reply, lectures):
    monkeypatch.setattr("weakspot.cli.build.can_draw", lambda: True)
    invoke("ingest", "s", str(home / "course"), stdin=f"{reply}\n")
    assert lectures_asked(model) == lectures


def test_with_no_model_a_build_says_how_to_get_one():
    course()
    with pytest.raises(Refusal, match="no model is set, so nothing can be built; set one with"):
        invoke("build", "s")
