import json
import re
from pathlib import Path

import pytest
from worked_examples import NOTES, TRAIN, motion, reply

from chat import call, follow
from course_files import notes
from support import marks, read, run
from weakspot.points.ingest.run import ingest

pytestmark = pytest.mark.usefixtures("workers")

WRONG = TRAIN.replace("distance / hours", "168.8")


def hand_in(subject, given):
    listed = call("jobs", subject.path, "exercises", "--file", "motion.md")
    return follow(listed, "now", text={listed["jobs"][0]["id"]: given})


def exercises(subject):
    return [row for row in read(subject.path).points.values() if row.is_exercise]


def test_an_exercise_is_proved_confirmed_and_asked_with_fresh_figures():
    subject = motion()
    (job,) = call("jobs", "motion", "exercises")["jobs"]
    assert [text.split("\n")[0] for text in job["data"]["passages"].values()] == ["# A train", "# Its speed"]
    shown = follow(hand_in(subject, reply(TRAIN)), "now")
    assert "1,350 ÷ 8 = 168.75. Your course prints 168.8." in shown["say"]
    assert "> Its speed is 1,350 / 8 = 168.8 km/h" in shown["say"]
    assert not exercises(subject)[0].askable
    follow(shown, "they take them all")
    assert call("jobs", "motion", "exercises")["jobs"] == []

    asked = call("start", "motion", "--topic", "its speed")
    while not (found := re.search(r"covers ([\d,]+) km in (\d) hours.*Step 1", asked["say"], re.S)):
        asked = call("skip", "motion")
    speed = f"{found[1].replace(',', '')}/{found[2]}"
    later = re.search(r"go in (\d) hours", call("answer", "motion", speed)["say"])[1]
    call("answer", "motion", f"{speed}*{later}")
    assert marks(subject.path)[exercises(subject)[0].id] == "✓"


@pytest.mark.parametrize("paths", [[], ["course"], ["course", "EXERCISES"]])
def test_it_outlasts_an_ingest_and_a_rebuild(home, paths):
    subject = motion()
    follow(follow(hand_in(subject, reply(TRAIN)), "now"), "they take them all")
    (before,) = exercises(subject)
    ingest("motion", [home / "exercises" if one == "EXERCISES" else one for one in paths], rebuild=True)
    (after,) = exercises(subject)
    assert (after.id, after.status) == (before.id, ("exercise",))
    assert after.source.partition("; ")[2] == "motion.md#L9; motion.md#L13"
    assert "no problems" in run("weakspot", "check", "motion").stdout


@pytest.mark.parametrize("name", ["motion", "course/tracker.md"])
def test_the_file_is_named_by_code_and_kept_out_of_the_course(name):
    subject = motion(name)
    hand_in(subject, reply(TRAIN.replace("A train's journey", "../../motion")))
    folder = subject.state / "exercises" if "/" in name else subject.file.parent / "exercises" / "motion"
    (file,) = folder.iterdir()
    assert re.fullmatch(r"[0-9a-f]{12}\.exercise\.toml", file.name)
    assert {one.name for one in Path("course").iterdir()} <= {"motion.md", "tracker.md", ".weakspot"}
    assert "Your course prints 844" in call("confirm", subject.path)["say"]


def test_a_refused_exercise_leaves_its_job_open_and_can_be_mended():
    subject = motion()
    refused = hand_in(subject, reply(WRONG))
    (result,) = refused["results"]
    assert "exercise 1: the formula for speed has the constant 168.8" in "".join(result["dropped"])
    assert (exercises(subject), len(call("jobs", "motion", "exercises")["jobs"])) == ([], 1)
    assert follow(refused, "first", text={result["id"]: reply(TRAIN)})["results"][0]["kept"] == 1


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        (reply(TRAIN, passages=["S2"]), None),
        (reply(TRAIN, passages=["S1"]), "do not print later = 5"),
        (reply(TRAIN, passages=["S9"]), "from among S1, S2"),
        (reply(TRAIN, TRAIN.replace("6, 8, 9", "6, 8")), "has this title"),
        (reply(TRAIN, TRAIN.replace("journey", "trip")), "has these steps already"),
        ({"exercises": [{"file": TRAIN}]}, "does not fit its schema"),
    ],
)
def test_only_the_cited_passages_count_and_nothing_is_made_twice(given, reason):
    dropped = hand_in(motion(), given)["results"][0]["dropped"]
    assert reason in "".join(dropped) if reason else dropped == []


def test_a_job_whose_passages_have_changed_is_stale():
    motion()
    listed = call("jobs", "motion", "exercises")
    notes("course/motion.md", NOTES.replace("47 years", "forty years"))
    (result,) = follow(listed, "now", text={listed["jobs"][0]["id"]: reply(TRAIN)})["results"]
    assert "its material has changed" in result["dropped"][0]


def test_the_jobs_wait_while_a_question_is_open():
    motion()
    call("start", "motion")
    assert "error" in call("jobs", "motion", "exercises")


def test_a_reply_is_short_and_has_its_instructions_once():
    filler = "The line runs through hills and over rivers. " * 20
    parts = (f"## Train {n}\n\n{filler}Its speed is {1000 + n} / 8 = {(1000 + n) / 8}.\n" for n in range(40))
    ingest("trains", [notes("trains.md", "\n".join(parts))])
    listed = call("jobs", "trains", "exercises")
    assert 15_000 < len(json.dumps(listed, ensure_ascii=False)) < 25_000
    assert json.dumps(listed).count("A dilution") == 1


def test_exercises_are_offered_once_the_course_is_built_and_confirmed():
    subject = motion()
    listed = call("jobs", "motion", "points")
    follow(listed, "now", text={job["id"]: {"points": []} for job in listed["jobs"]})
    offer = call("confirm", "motion")
    assert "I can make exercises" in offer["say"]
    assert follow(offer, "they want exercises")["jobs"]
    hand_in(subject, reply())
    assert "exercises" not in call("confirm", "motion")["say"]


def test_a_configured_model_is_told_why_once_and_tries_again_at_the_next_ingest(model):
    subject = motion()
    model.replies |= {"inferences": {"inferences": []}, "links": {"links": []}, "exercises": reply(WRONG)}
    said = " ".join(run("weakspot", "ingest", "motion", "course").stdout.split())
    assert "its exercise was refused" in said
    assert "the constant 168.8" in model.asked("exercises")[1].data["refused"][0]["reasons"]
    model.replies["exercises"] = lambda asked: reply(TRAIN if "refused" in asked.data else WRONG)
    assert "1 exercise" in run("weakspot", "ingest", "motion", "course").stdout
    run("weakspot", "ingest", "motion", "course")
    assert (len(model.asked("exercises")), exercises(subject)[0].status) == (4, ("exercise", "proposed"))
