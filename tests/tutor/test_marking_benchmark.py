"""Measuring an assistant as the marker, blind to the labels."""

import json
from pathlib import Path

import pytest

import marking as benchmark
from stock import findings
from weakspot.tutor.marking import marking_task
from weakspot.tutor.written import Criterion

RIGHT, WRONG = [f"up {n}" for n in "abcde"], [f"down {n}" for n in "abcde"]


def label(right, wrong):
    rows = [
        {"question": "What then?", "reference": "Assets rise", "answer": words, "label": name}
        for name, answers in (("correct", right), ("incorrect", wrong))
        for words in answers
    ]
    Path("answers.jsonl").write_text("\n".join(map(json.dumps, rows)))


def written(*options):
    assert benchmark.main(["--data", ".", "--write-jobs", "jobs.json", *options]) == 0
    return json.loads(Path("jobs.json").read_bytes())


def ids(*options):
    return {data["student_answer"]: name for name, data in written(*options)["jobs"].items()}


def test_jobs_are_the_marking_tasks_own_and_are_the_same_whatever_the_labels():
    label(["Assets rise", *RIGHT], WRONG)
    whole, task = written(), marking_task("What then?", [Criterion("Assets rise")], "up a")
    assert (whole["instructions"], whole["schema"]) == (task.instructions, task.schema())
    assert whole["jobs"][ids()["up a"]] == task.data
    assert sorted(ids()) == WRONG + RIGHT  # without the one that code marks
    assert list(whole["jobs"]) == sorted(whole["jobs"])
    assert list(ids()) != RIGHT + WRONG
    label([], ["Assets rise", *RIGHT, *WRONG])
    assert json.dumps(written()) == json.dumps(whole)


def test_a_spaced_sample_shares_no_answer_with_one_at_another_offset():
    label(RIGHT, WRONG)
    assert sorted(ids("--spaced", "3")) == ["down b", "up a", "up d"]
    assert sorted(ids("--spaced", "3", "--offset", "2")) == ["down a", "down d", "up c"]
    with pytest.raises(SystemExit, match="--offset must be from 0 to 2"):
        ids("--spaced", "3", "--offset", "3")
    with pytest.raises(SystemExit, match="--spaced must be from 1 to 10"):
        ids("--spaced", "11")


def test_replies_meet_the_tasks_checks_and_are_scored_with_what_code_marked(capsys):
    label(["Assets rise", *RIGHT[:2]], WRONG)
    given = {
        "up a": findings("met"),
        "up b": findings("missing"),
        "down a": findings("met"),
        "down b": findings("contradicted"),
        "down c": findings("met", "met"),
        "down d": "met",
    }
    names = ids()
    Path("replies.json").write_text(json.dumps({names[words]: reply for words, reply in given.items()}))
    benchmark.main(["--data", ".", "--replies", "replies.json"])
    assert capsys.readouterr().out.splitlines() == [
        "Wrote 7 jobs to jobs.json. Code marks the other 1.",
        "Agreement, where it gave a mark: 3 of 5 (60.0%)",
        "Wrong answers passed: 1 of 5 (20.0%)",
        "Right answers failed: 1 of 3 (33.3%)",
        "Left to the learner: 3 of 8 (37.5%)",
        "  2 because its reply was malformed",
        "  1 because it gave no reply",
    ]


@pytest.mark.parametrize(
    ("text", "says"), [("{", "can't be read"), ("[]", "one JSON object"), ('{"x": {}}', "x is no job")]
)
def test_replies_that_are_not_to_these_jobs_are_refused(text, says):
    label(RIGHT, WRONG)
    Path("replies.json").write_text(text)
    with pytest.raises(SystemExit, match=says):
        benchmark.main(["--data", ".", "--replies", "replies.json"])
