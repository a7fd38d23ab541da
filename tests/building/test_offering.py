"""What an assistant is given, and the way from a folder to a first question."""

import json

import pytest
from mcp_chat import talk
from seashore import BREAK, BULGE, DUNES, SPEECH, SPRING, hand_in, ingested, offered, rows, write_course

from chat import call, follow, verbs
from course_files import notes
from support import run
from weakspot.skill.server import server

EVERYTHING = {"Tides": ["S1", "S2", "S3"], "Waves": ["S1"], "3 dunes (captions)": ["S1"]}


def test_following_next_alone_leads_from_a_folder_to_a_question_that_the_assistant_wrote():
    notes("shore/2-waves.md", "# Waves\n\nWaves break when the water is shallow.\n")
    made = call("ingest", "shore")
    assert (made["subject"], verbs(made)) == ("shore", ["submit", "jobs", "start"])
    point = BREAK | {"answer": "when the water is shallow", "replaces": list(rows())}
    asked = follow(hand_in(made, [point]), "now")
    started = follow(follow(follow(asked, "they take them all"), ""), "now", text={})
    assert started["say"].endswith("When does a wave break?")
    assert run("weakspot", "check", "shore").returncode == 0


def test_every_section_is_offered_with_its_rows_and_captions_are_too():
    tides, _, dunes = (job["data"] for job in ingested()["jobs"])
    assert offered() == EVERYTHING
    assert tides["rows"] == {"S1": "P1 What is meant by “neap tide”?"}
    assert tides["passages"]["S2"] == (
        "# Causes\nThe moon pulls hardest on the nearer ocean. Sailors have long known this.\n"
        "The far ocean lags behind the solid earth."
    )
    assert dunes["passages"] == {"S1": f"(speech) {SPEECH}"}


def test_the_instructions_and_the_schema_come_once_a_reply():
    made = ingested()
    assert [json.dumps(made).count(text) for text in ("a lecturer would examine", '"exam_hint"')] == [1, 1]
    assert [bool(job["reply_schema"]) for job in made["jobs"]] == [True, False, False]


def test_a_long_stretch_that_a_job_has_shown_is_named_and_not_shown_again():
    said = "Kelp shelters young fish from the swell, and feeds the urchins that graze on it. " * 3
    notes("kelp.md", f"# Kelp\n\n## Forests\n\n{said}\n\n## Recap\n\n{said}\n\nOtters eat urchins.\n")
    assert call("ingest", "kelp.md")["jobs"][0]["data"]["passages"] == {
        "S1": f"# Forests\n{said.strip()}",
        "S2": "# Recap\n(as in S1: Kelp shelters young fish from …)\nOtters eat urchins.",
    }
    alone = call("jobs", "kelp", "points", "--topic", "recap")
    assert said.strip() in alone["jobs"][0]["data"]["passages"]["S1"]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (["--topic", "causes"], {"Tides": ["S1"]}),
        (["--topic", "wind lifts sand"], {"3 dunes (captions)": ["S1"]}),
        (["--file", "2-waves.md"], {"Waves": ["S1"]}),
        (["--file", "*.md"], {"Tides": ["S1", "S2", "S3"], "Waves": ["S1"]}),
    ],
)
def test_a_topic_or_a_file_narrows_the_jobs_and_those_that_follow(options, expected):
    ingested()
    assert offered(*options) == expected
    done = hand_in(call("jobs", "shore", "points", *options), [], [])
    assert (done["jobs"], offered(*options)) == ([], {})
    assert sum(map(len, offered().values())) == 5 - sum(map(len, expected.values()))


@pytest.mark.parametrize(("option", "code"), [("--topic", "unknown-topic"), ("--file", "no-material")])
def test_a_topic_or_a_file_that_the_course_lacks_is_refused(option, code):
    ingested()
    assert call("jobs", "shore", "points", option, "volcanoes")["error"]["code"] == code


def test_an_empty_list_means_that_there_is_nothing_to_learn():
    done = hand_in(ingested(), [], [], [])
    assert [(one["kept"], one["dropped"]) for one in done["results"]] == [(0, [])] * 3
    assert (offered(), list(rows())) == ({}, ["P1"])


def test_study_can_begin_once_the_first_lecture_is_built():
    done = hand_in(ingested(), [BULGE])
    assert [job["data"]["section"] for job in done["jobs"]] == ["Waves", "3 dunes (captions)"]
    confirmed = follow(follow(done, "they are waiting"), "they take them all")
    assert follow(confirmed, "")["progress"]["length"] == 2


def test_dropping_all_of_a_sections_points_opens_it_again():
    lag = BULGE | {"question": "What does the far ocean do?", "answer": "lags behind the solid earth"}
    hand_in(ingested(), [BULGE, lag, SPRING], [BREAK], [DUNES], skip=["S1"])
    call("confirm", "shore", "--yes", "all", "--no", "P2")
    assert offered() == {}
    run("weakspot", "drop", "shore", "P3")
    (job,) = call("jobs", "shore", "points")["jobs"]
    assert job["data"]["rows"] == {"S1": f"dropped: {BULGE['question']}; dropped: {lag['question']}"}


def test_a_job_whose_text_has_changed_is_refused_and_offered_afresh():
    made = ingested()
    notes("shore/2-waves.md", "# Waves\n\nWaves bend round headlands.\n")
    done = hand_in(made, [], [BREAK], [])
    assert "its material has changed" in done["results"][1]["dropped"][0]
    assert (offered(), list(rows())) == ({"Waves": ["S1"]}, ["P1"])


def test_over_mcp_a_course_in_a_served_folder_is_built_and_studied(tmp_path):
    write_course()

    async def script(call, _):
        assert (await call("status"))["folders"] == [str(tmp_path / "shore")]
        made = await call("ingest", path="shore/2-waves.md", subject="waves")
        replies = {made["jobs"][0]["id"]: {"points": [BREAK]}}
        assert (await call("submit", subject="waves", replies=replies))["say"] == "Proposed: 1."
        assert (await call("confirm", subject="waves", yes=["all"]))["waiting"] == 0
        assert (await call("start", subject="waves"))["question"]
        assert (await call("ingest", path="shore"))["subject"] == "shore"

    talk(script, server([], [tmp_path / "shore"]))


@pytest.mark.parametrize("path", ["{top}/diary", "diary", "../diary/day.md", "link.md", "linked", "."])
def test_over_mcp_nothing_outside_the_served_folders_is_read_even_through_a_link(tmp_path, home, path):
    write_course()
    diary = notes("diary/day.md", "# Day\n\nA **secret** is a thing that nobody is told.\n").absolute()
    (tmp_path / "shore/link.md").symlink_to(diary)
    (tmp_path / "shore/linked").symlink_to(diary.parent)

    async def script(call, _):
        assert (await call("ingest", path=path.format(top=tmp_path)))["error"]["code"] == "out-of-reach"

    talk(script, server([], [tmp_path / "shore"]))
    assert not list(home.glob("*.md"))


def test_a_server_with_no_folder_makes_no_subject():
    write_course()

    async def script(call, _):
        assert "start the server with `--folder`" in (await call("ingest", path="shore"))["error"]["message"]

    talk(script, server([]))
