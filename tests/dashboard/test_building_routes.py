"""Coverage, building and confirming, through the API."""

import pytest
from lectures import a_point_each, built, course

from course_files import notes
from model_server import error
from stock import until
from support import AT, day, read, row
from weakspot.app.settings import change_settings
from web import beside, refusal, subject, text

OUTSIDE = (
    "# Vault\n\n## Swordfish\n\nThe vault opens at dawn because the swordfish clock releases its bolts.\n"
)


@pytest.fixture
def post(api):
    return lambda route, **body: api.post(f"/subjects/s/{route}", json=body)


@pytest.fixture
def finished(get):
    def finished():
        until(lambda: not get("/subjects/s/building")["running"])
        return get("/subjects/s/building")

    return finished


def actions(get):
    causes = get("/subjects/s/coverage")["causes"]
    return {one["cause"]: [group["next"]["actions"] for group in one["groups"]] for one in causes}


def waiting(get):
    return [one for lecture in get("/subjects/s/lectures")["lectures"] for one in lecture["points"]]


def statuses(path):
    return [" ".join(point.status) for point in read(path).points.values()]


def cite_a_file_outside(path, home):
    (home / "course/week0.md").symlink_to(notes("secret.md", OUTSIDE).absolute())
    table = "|---" * 10 + "|\n"
    cited = row(90, source="week0.md#L5", status="proposed")
    head, rule, rest = path.read_text().partition(table)
    path.write_text(head + rule + cited + rest)
    assert "P90" in read(path).points


def test_coverage_follows_the_files_and_not_the_trackers_lines(get):
    course()
    found = get("/subjects/s/coverage")
    assert found["share"]["words"] == "0 of 4 sections (0%)"
    assert [(one["title"], one["sections"]) for one in found["lectures"]] == [
        ("Cells", 2),
        ("Genes", 1),
        ("Plants", 1),
    ]
    beside("course/week3.md", " ")
    assert get("/subjects/s/coverage")["share"]["sections"] == 3
    assert actions(get) == {"unread": [["files"]], "no point": [["model"]]}


def test_a_gaps_step_is_to_build_and_then_to_confirm(get, post, model, finished):
    course()
    model.replies["points"] = a_point_each
    assert actions(get) == {"no point": [["build"]]}
    post("building")
    finished()
    assert actions(get) == {"no point": [["proposals"]]}
    post("confirmation", points=waiting(get))
    assert (actions(get), get("/subjects/s/coverage")["share"]["covered"]) == ({}, 4)


def test_coverage_keeps_the_learners_lines_and_all_those_of_a_tracker_with_no_files(get):
    path = course()
    path.write_text(path.read_text().replace("## Coverage\n\n", "## Coverage\n\n- I missed week 5\n"))
    assert [*map(text, get("/subjects/s/coverage")["own_lines"])] == ["I missed week 5"]
    assert len(get("/subjects/s")["coverage"]) > 1
    subject(row(1), front="## Coverage\n\n- Covered: 1 of 2 sections (50%)\n\n## Points\n\n")
    assert [*map(text, get("/subjects/s/coverage")["own_lines"])] == ["Covered: 1 of 2 sections (50%)"]


def test_readiness_comes_with_the_share_covered(api, get, post, model):
    built(model)
    post("confirmation", points=waiting(get)[:1])
    api.patch("/subjects/s/settings", params={"at": AT}, json={"exam": day(21)})
    assert get("/subjects/s/readiness")["coverage"]["words"] == "1 of 4 sections (25%)"


def test_a_file_outside_the_subjects_folders_is_neither_shown_nor_sent(get, post, model, home, finished):
    cite_a_file_outside(path := course(), home)
    model.replies["points"] = a_point_each
    assert get("/subjects/s/estimate")["plan"]["sections"] == 4
    post("building")
    assert finished()["added"] == 4
    assert "Swordfish" not in path.read_text()
    shown = [get(f"/subjects/s{route}") for route in ("", "/coverage", "/lectures")]
    assert shown[1]["left_out"].endswith("1 file.")
    for seen in (*shown, [call.body for call in model.calls]):
        assert "swordfish" not in str(seen).lower() and "Vault" not in str(seen)


def test_the_estimate_sends_nothing_and_without_an_agreed_model_nothing_is_built(get, post, model):
    course()
    assert get("/subjects/s/estimate")["plan"]["words"].startswith("4 sections to build, in 3 requests")
    for provider, cause in [("none", "connect an AI model in Settings"), ("anthropic", "until you agree")]:
        change_settings({"provider": provider})
        assert cause in get("/subjects/s/estimate")["next"]["words"]
        assert refusal(post("building")) == (400, "no-model")
    assert model.calls == []


def test_a_failed_request_is_explained_and_the_next_build_makes_only_that_one(post, model, finished):
    course()
    model.replies["points"] = lambda call: {} if call.data["section"] == "Genes" else a_point_each(call)
    post("building")
    job = finished()
    assert job["lines"] == ["Proposed 3 points from 3 sections."]
    assert job["errors"][0].startswith("Not built: 1 section, because ")
    model.replies["points"], model.calls[:] = a_point_each, []
    post("building")
    assert (finished()["errors"], [call.data["section"] for call in model.calls]) == ([], ["Genes"])


def test_a_server_that_refuses_every_request_is_quoted(post, model, finished):
    course()
    model.replies["points"] = error(404, "model 'tiny' not found")
    post("building")
    assert "model 'tiny' not found" in finished()["errors"][0]


def test_a_build_holds_up_no_turn_allows_no_second_and_stops_without_waiting_for_replies(
    post, turn, model, workers, finished
):
    path = course(has_points=True)
    before = statuses(path)
    model.replies["points"], model.seconds["points"] = a_point_each, 600
    post("building")
    until(lambda: len(model.calls) == 2)
    assert turn("start").json()["view"]["question"]
    assert refusal(post("building")) == (409, "busy")
    post("building/stop")
    job = finished()
    assert (job["lines"][0].startswith("Stopped."), job["errors"]) == (True, [])
    assert (len(model.calls), statuses(path)) == (2, before)


def test_a_lecture_is_confirmed_once_without_what_is_left_out_and_one_undo_takes_it_back(get, post, model):
    path = built(model)
    first, second = get("/subjects/s/lectures")["lectures"][0]["points"]
    done = post("confirmation", points=[first, second], leaving_out=[second]).json()
    assert done["words"] == "Confirmed 1 point. Dropped 1."
    assert refusal(post("confirmation", points=[first, second])) == (409, "row-changed")
    assert [one.askable for one in read(path).points.values()] == [True, False, False, False]
    assert get("/subjects/s/lectures", number=1)["open"] == 2
    assert post("confirmation/undo").json()["restored"] == [first, second]
    assert statuses(path) == ["proposed"] * 4
    assert refusal(post("confirmation/undo")) == (400, "nothing-to-undo")


def test_a_point_from_captions_alone_is_asked_only_once_they_are_trusted(get, post, model):
    path = built(model, spoken=True)
    (spoken,) = (one for one in get("/subjects/s/lectures")["lectures"] if one["from_captions"])
    assert post("confirmation", points=spoken["points"]).json()["unverified"] == spoken["points"]
    assert [one["can_be_trusted"] for one in get("/subjects/s/unverified")["points"]] == [True]
    post("confirmation", points=spoken["points"], trusting_captions=True)
    assert [one.id for one in read(path).points.values() if one.askable] == spoken["points"]


def test_a_points_weight_is_given_without_its_other_tags(get, model):
    path = built(model)
    path.write_text(path.read_text().replace("| detail |", "| mine, detail |"))
    assert [one["weight"] for one in get("/subjects/s/points")["points"][:2]] == [
        ["core", "exam-hint"],
        ["detail"],
    ]
