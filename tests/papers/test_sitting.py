"""Sitting a paper and having it marked, in the terminal, in a chat and over MCP."""

import json
from dataclasses import asdict
from pathlib import Path

import pytest
from click.testing import CliRunner
from mcp_chat import talk

from chat import call, follow
from course_files import coverage_lines, notes
from model_server import Raw
from support import AT, failing_at, read, records
from weakspot.app import papers, turns
from weakspot.app.paper_marking import PaperMarks, mark_paper
from weakspot.app.settings import change_settings
from weakspot.cli.main import weakspot
from weakspot.home.errors import Refusal
from weakspot.home.places import find_subject
from weakspot.points.papers.paper import sample_questions
from weakspot.skill.server import server

ANSWERS = {"1": "a", "2a": "They spread", "2(b)": "Goya", "3": "15 times"}
SOLUTION = {
    "passages": ["S1"],
    "answer": "The magnification is 15",
    "criteria": [
        {"says": "The magnification is 15", "passage": "S1", "quote": "the size of the image divided by"}
    ],
    "working": ["30 / 2"],
}


def terminal(*arguments, typed=()):
    stdin = "".join(f"{line}\n" for line in typed)
    return (
        CliRunner()
        .invoke(weakspot, ["paper", "s", *map(str, arguments), "--at", AT], stdin, catch_exceptions=False)
        .stdout
    )


def step(**arguments):
    return call("paper", "s", "-", stdin=json.dumps(arguments))


def sat(paper, answers=ANSWERS):
    papers.begin_paper("s", paper, at=AT)
    papers.save_paper_answers("s", answers, at=AT)


def spots():
    tracker = read(find_subject("s").path)
    return {tracker.points[point].cue: entry.spot.note for point, entry in tracker.queue.items()}


def test_a_paper_is_sat_in_the_terminal_over_two_runs_and_its_report_stays(paper):
    first = terminal(paper, typed=["c", "/back", "a", "They spread"])
    assert "4 questions, 6 marks, 20 minutes." in first
    assert "No key was found for question 3." in first
    assert papers.open_paper("s").answers == {"1": "a", "2(a)": "They spread"}
    terminal(typed=["Goya", "/done", "y", "5", "1", "0"])
    assert terminal().startswith("1. mock.md, ")
    report = terminal("--report", 1)
    for line in (
        ": 1 of 4 (25%)",
        "- Transport: 1 of 3",
        "Transport: 2 marks lost on 1, 2(a). Read cells.md",
    ):
        assert line in report
    assert "Question 3: not marked: the mark scheme has no answer to it" in report
    assert "Key, from mock key.md, line 1: B. Osmosis" in report
    assert [note.partition("question ")[2] for note in spots().values()] == [
        "2(a): answered “They spread”",
        "1: answered “Diffusion”",
        "2(b): answered “Goya”",
    ]
    assert "A drop of ink spreads in water.\nName the painter of Guernica." in spots()
    assert any("does not answer: mock.md, question 2(b)." in line for line in coverage_lines())


def test_no_key_is_shown_until_the_paper_is_handed_in(paper):
    sat(paper, {})
    mark_paper("s", hand_in=True, at=AT)
    replies = [
        call("paper", "s", paper),
        step(answers={"1": "b"}),
        step(),
        step(report=1),
        step(marks={"1": 1}),
        call("lookup", "s", "diffusion"),
    ]
    assert [one.get("error", {}).get("code") for one in replies] == [None] * 3 + ["paper-open"] * 3
    shown = json.dumps([replies, asdict(papers.open_paper("s")), sample_questions(find_subject("s"))])
    assert ("Guernica" in shown, "Picasso" in shown, "high to low" in shown) == (True, False, False)


def test_an_assistant_infers_a_key_and_marks_by_criteria(paper):
    reply = call("paper", "s", paper, "--key", "exams/mock key.md")
    reply = follow(reply, "they answer", text={"answers": ANSWERS})
    reply = follow(reply, "they hand it in", text={"hand_in": True})
    assert "15 times" not in json.dumps(reply)
    solutions = {
        label: {"passages": ["S1"], "points": [*data["points"]][:1]}
        for label, data in reply["job"]["data"].items()
    }
    reply = step(solutions=solutions | {"3": SOLUTION})
    assert reply["job"]["data"]["2(a)"]["criteria"] == [
        "Particles keep spreading",
        "from high to low concentration",
    ]
    assert step(findings={"2(a)": ["met"]})["error"]["code"] == "paper-call"
    findings = {"2(a)": ["met", "missing"], "2(b)": ["contradicted"], "3": ["met"]}
    say = step(findings=findings, notes={"2(a)": "No direction."})["say"]
    assert ": 3 of 6 (50%)" in say
    assert (
        "Key, inferred by a model from cells.md, line 11: The magnification is 15\nWorked out: 30 / 2 = 15"
        in say
    )
    assert "Lost marks in mock.md, question 2(a): No direction." in spots().values()


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"working": []}, "the figure 15"),
        ({"answer": "The magnification is 60"}, "the figure 60"),
        ({"answer": "Lenses refract visible light"}, "too little in common"),
        (
            {"criteria": [{"says": "It is 15", "passage": "S1", "quote": "multiply the two sizes"}]},
            "not three or more",
        ),
        ({"passages": ["S9"]}, "was not given"),
    ],
)
def test_a_key_that_the_material_does_not_bear_out_is_sent_back_once_and_never_used(paper, change, fault):
    sat(paper, {"3": "15"})
    others = {label: {"passages": ["S1"]} for label in step(hand_in=True)["job"]["data"]}
    reply = step(solutions=others | {"3": SOLUTION | change})
    assert fault in reply["job"]["data"]["3"]["your_last_reply_was_refused_because"]
    assert "Question 3: not marked" in step(solutions={"3": SOLUTION | change})["say"]


def test_a_question_that_is_taught_but_not_worked_out_has_no_key_and_is_no_gap(paper):
    sat(paper, {})
    say = step(solutions={label: {"passages": ["S1"]} for label in step(hand_in=True)["job"]["data"]})["say"]
    assert "Question 3: not marked: there is no mark scheme for it, and a model could not work it out" in say
    assert "listed in Coverage: 2(b)." in say


def test_the_course_is_searched_once_more_before_a_question_is_called_lacking(paper):
    sat(paper, {})
    others = {label: {"passages": ["S1"]} for label in step(hand_in=True)["job"]["data"]}
    again = {"passages": [], "look_for": "osmosis"}
    assert "Osmosis" in step(solutions=others | {"3": again})["job"]["data"]["3"]["passages"]["S1"]
    assert "listed in Coverage: 2(b), 3." in step(solutions={"3": again})["say"]


def test_a_model_solves_and_marks_and_what_it_cannot_answer_goes_into_coverage(paper, model):
    def findings(request):
        return {
            "findings": [{"criterion": one, "finding": "met"} for one in request.data["criteria"]],
            "mistake": "",
        }

    model.replies |= {
        "findings": findings,
        "passages": lambda it: {"passages": ["S1"] if "key" in it.data else []},
    }
    sat(paper)
    report = terminal(typed=["y"])
    assert "Question 2(a): 2 of 2 marks, marked by the model" in report
    assert (
        "Question 3: not marked: there is no mark scheme for it, and no passage was found that answers it"
        in report
    )
    assert any("mock.md, questions 2(b), 3." in line for line in coverage_lines())


def test_a_models_suggestion_waits_for_the_learner_and_its_failure_leaves_the_rest_to_them(paper, model):
    change_settings({"marking": "suggest"})
    half = {
        "findings": [{"criterion": "C1", "finding": "met"}, {"criterion": "C2", "finding": "missing"}],
        "mistake": "Where?",
    }
    model.replies |= {
        "passages": {"passages": ["S1"]},
        "findings": lambda it: half if "C2" in it.data["criteria"] else Raw(401),
    }
    sat(paper)
    said = terminal(typed=["y", "", "0"])
    assert ("The model suggests 1 mark" in said, "The model could not go on" in said) == (True, True)
    assert "Question 2(a): 1 of 2 marks, marked by you" in said


def test_an_answer_after_the_time_is_kept_and_named_as_late(paper):
    papers.begin_paper("s", paper, minutes=5, at="2027-03-01T10:00")
    assert papers.save_paper_answers("s", {"1": "B"}, at="2027-03-01T10:06").seconds_left == -60
    report = mark_paper("s", hand_in=True, at="2027-03-01T10:07").report
    assert (report.score.earned, report.earned_late, report.seconds) == (1, 1, 420)


def test_lost_marks_count_once_wherever_a_kill_falls(paper, home):
    sat(paper)
    mark_paper("s", hand_in=True, at=AT)
    kills = 0
    while find_subject("s").sitting.exists():
        kills += 1
        with failing_at(kills):
            mark_paper("s", PaperMarks(marks={"2(a)": 1, "2(b)": 0}), at=AT)
    assert kills > 5
    assert sorted(one.result for one in records(find_subject("s").path) if one.kind == "paper") == [
        "missed",
        "missed",
        "weak",
    ]
    assert (len(papers.papers_so_far("s").reports), len(spots())) == (1, 3)


def test_a_second_sitting_in_a_day_adds_no_mark_and_no_row(paper):
    def sit():
        sat(paper, {})
        mark_paper("s", hand_in=True, at=AT)
        return [point.schedule.marks for point in read(find_subject("s").path).points.values()]

    rows = len(read(find_subject("s").path).points)
    first = sit()
    assert (len(first), first.count("✗"), sit()) == (rows + 1, 3, first)


def test_bad_input_is_refused_and_changes_nothing(paper):
    sat(paper)
    other = notes("other.md", "1. Why?\n2. How?")
    calls = [
        {"answers": {"1": "b", "9": "a"}},
        {"answers": {"1": "b" * 10_001}},
        {"anwsers": {}},
        {"page": 2},
    ]
    calls += [{"file": str(other)}, {"answers": {"1": "b"}, "sitting": "old"}, {"file": "none.md"}]
    calls += [{"file": str(paper), "key": str(other)}]
    codes = [step(**one)["error"]["code"] for one in calls]
    assert codes == [*["paper-call"] * 4, "paper-open", "no-paper", "no-material", "paper-open"]
    assert papers.open_paper("s").answers["1"] == "a"
    find_subject("s").sitting.write_text("{")
    assert step()["error"]["code"] == "damaged-sitting"
    assert step(abandon=True)["stage"] is None
    turns.start("s", at=AT)
    with pytest.raises(Refusal, match="a session is open"):
        papers.begin_paper("s", paper, at=AT)


def test_every_reply_of_a_long_paper_is_short_enough_for_a_chat(paper):
    story = "Water crosses the “membrane” again. " * 60
    long = notes("long.md", "\n".join(f"{n}. {story}Why?\n\n   Answer: {story}\n" for n in range(1, 13)))
    replies = [
        step(file=str(long)),
        step(page=2),
        step(answers=dict.fromkeys("123", '\n"x' * 3300), hand_in=True),
    ]
    while (reply := replies[-1])["stage"]:
        given = {"solve": ("solutions", {"passages": []}), "mark": ("findings", ["missing"])}[reply["stage"]]
        replies.append(step(**{given[0]: dict.fromkeys(reply["job"]["data"], given[1])}))
    assert "Question 12 " in replies[1]["say"]
    assert replies[-1]["next"]["calls"][0]["when"] == "now, for the next page"
    assert max(len(json.dumps(one, ensure_ascii=False)) for one in replies) < 25_000


def test_mcp_reads_a_paper_and_a_key_only_in_its_folders(paper):
    outside = str(notes("elsewhere/key.md", "1. A").absolute())

    async def script(call, _):
        for files in ({"file": outside}, {"file": "mock.md", "key": outside}):
            assert (await call("paper", subject="s", **files))["error"]["code"] == "out-of-reach"
        assert "Question 2(b) (1 mark)" in (await call("paper", subject="s", file="mock.md"))["say"]
        await call("paper", subject="s", answers={"1": "[1, 2]"})
        assert (await call("paper", subject="s", hand_in=True))["stage"] == "solve"

    talk(script, server([], [Path("exams").resolve()]))
    assert papers.open_paper("s").answers == {"1": "[1, 2]"}


def test_a_question_that_is_tied_to_a_point_but_no_passage_takes_the_points_topic(paper):
    sat(paper, {})
    asked = step(hand_in=True)["job"]["data"]
    point = next(one for one, text in asked["2(a)"]["points"].items() if "spreading" in text)
    others = {label: {"passages": []} for label in asked}
    say = step(solutions=others | {"2(a)": {"passages": [], "points": [point]}})["say"]
    assert "- Transport: 2 marks lost on 2(a). Read cells.md, line 7." in say


def test_an_assistant_that_has_lost_its_place_is_led_back_to_the_open_paper(paper):
    step(file=str(paper))
    step(answers={"3": 15})
    listed = call("status")
    assert "a past paper is open" in listed["say"]
    assert "Question 3 (2 marks, answered)" in follow(listed, "for the open past paper")["say"]
