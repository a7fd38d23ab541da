"""Worked exercises, from their files to their marks."""

import json
import re
from pathlib import Path

import pytest

from course_files import notes
from exercises import VAN
from stock import refill
from support import AT, day, failing_at, marks, read, records, run, turn
from weakspot import session
from weakspot.home import Refusal
from weakspot.home.places import find_subject
from weakspot.points.ingest.run import ingest

FILE = "course/van.exercise.toml"


@pytest.fixture
def path():
    notes(FILE, VAN)
    return ingest("books", ["course"]).subject.path


def answers(text, slip=0):
    cost, life = (
        int(figure.replace(",", "")) for figure in re.search(r"£([\d,]+), lasts (\d)", text).groups()
    )
    charge = cost // life + slip
    worth = cost - 2 * charge
    return [
        str(charge),
        str(worth),
        f"Dr Bank 5000\nDr Depreciation {2 * charge}\nDr Loss {worth - 5000}\nCr Van {cost}",
    ]


def work(path, slip=0, at=AT, steps=slice(None)):
    reply = session.start(path, at=at)
    for words in answers(reply.question.text, slip)[steps]:
        reply = session.answer(path, words, at=at)
    return reply


def test_a_slip_in_step_one_is_weak_and_the_later_steps_are_credited(path):
    reply = turn("start", path)
    typed = answers(reply["question"]["text"], slip=-100)
    for number, words in enumerate(typed, 1):
        assert (reply["key"], reply["result"], reply["question"]["number"], reply["steps"]) == (
            None,
            None,
            1,
            [],
        )
        assert f"Step {number} of 3" in reply["say"]
        reply = turn("answer", path, "-", stdin=words)
    assert (reply["result"], reply["saved"], marks(path)) == ("weak", "written", {"P1": "△"})
    assert [(step["finding"], step["slips"]) for step in reply["steps"]] == [
        ("wrong", []),
        ("followed", [1]),
        ("followed", [1]),
    ]
    assert re.search(
        r"Step 1, charge: .*The slip began here.*2 of 3 marks.*charge = cost ÷ life = ", reply["say"], re.S
    )
    assert read(path).spot("P1").note == "Slipped at step 1 (charge)"
    assert records(path)[0].words == "1. {}\n2. {}\n3. {}".format(*typed)


def test_it_leaves_the_bytes_that_tracker_write_does(path):
    copy = notes("copy.md", path.read_text("utf-8"))
    run("tracker-write", copy, "P1", "correct", "--at", AT)
    assert work(path).result == "correct"
    assert path.read_bytes() == copy.read_bytes()


def test_no_reply_holds_a_figure_of_the_key_before_the_last_step(path):
    notes(FILE, VAN.replace("{ from = 10000, to = 90000, step = 20 }", "12000").replace("[4, 5]", "4"))
    replies = [
        session.start(path, at=AT),
        session.answer(path, "1", at=AT),
        session.hint(path, at=AT),
        session.answer(path, "2", at=AT),
    ]
    assert not re.search(
        "3,000|6,000|✗|wrong", json.dumps([reply.to_json() for reply in replies], ensure_ascii=False)
    )


def test_the_figures_stay_on_resuming_and_are_fresh_each_time(path):
    before = work(path, steps=slice(1)).question
    notes(FILE, VAN.replace("cost / life", "oops"))
    assert session.start(path, at=AT).question == before
    assert work(path, steps=slice(1, 3)).result == "correct"
    notes(FILE, VAN)
    wordings = set()
    for _ in range(4):
        wordings.add(session.start(path, at=day(30)).question.text)
        session.end(path, at=day(30))
    assert len(wordings) > 2


def test_a_half_done_exercise_is_finished_the_next_day(path):
    work(path, steps=slice(1))
    assert "half done" in session.start(path, at=day(1)).say
    assert work(path, at=day(1), steps=slice(1, 3)).result == "correct"


@pytest.mark.parametrize("leave", [session.end, session.skip])
def test_steps_that_get_no_mark_are_kept_in_the_history(path, leave):
    session.start(path, at=AT)
    session.answer(path, "77", at=AT)
    leave(path, at=AT)
    assert ([(one.words, one.result) for one in records(path)], marks(path)) == ([("1. 77", None)], {})


@pytest.mark.parametrize("number", range(3))
@pytest.mark.parametrize("operation", range(1, 13, 2))
def test_a_step_counts_once_through_a_kill_and_a_repeated_call(path, number, operation):
    question = work(path, steps=slice(number)).question
    words = answers(question.text)[number]
    with failing_at(operation):
        session.answer(path, words, question=question.token, at=AT)
    reply = session.answer(path, words, question=question.token, at=AT)
    reply = work(path, steps=slice(number + 1, 3)) if number < 2 else reply
    assert (reply.result, marks(path)) == ("correct", {"P1": "✓"})


def test_an_unclear_figure_is_asked_about_and_costs_nothing(path):
    question = session.start(path, at=AT).question
    for words, asked in [
        ("2.500", "2500 or 2.5?"),
        ("what is a charge?", "What is the figure?"),
        ("", "What is the figure?"),
    ]:
        reply = session.answer(path, words, at=AT)
        assert (reply.question, reply.key, asked in reply.say) == (question, None, True)
    with pytest.raises(Refusal):
        session.mark(path, "correct", at=AT)
    work(path, steps=slice(2))
    assert "one side only" in session.answer(path, "Dr Bank 5000", at=AT).say
    assert work(path, steps=slice(2, 3)).result == "correct"


def test_undo_takes_back_one_step_and_then_the_mark(path):
    before = path.read_bytes()
    work(path, slip=1, steps=slice(1))
    assert "Step 1 of 3" in session.undo(path, at=AT).question.text
    assert work(path).result == "correct"
    assert "worth = cost" in session.undo(path, at=AT).key.answer
    assert path.read_bytes() == before
    assert "your first answer stands" in session.answer(path, "1", at=AT).say
    assert session.mark(path, "weak", at=AT).saved == "written"
    assert session.overrule(path, "correct", at=AT).result == "correct"
    assert marks(path) == {"P1": "✓"}


def test_a_hint_is_one_step_s_formula_and_makes_it_weak(path):
    session.start(path, at=AT)
    assert session.hint(path, at=AT).question.hint == "charge = cost ÷ life"
    assert work(path, steps=slice(1)).question.hint is None
    assert work(path, steps=slice(1, 3)).result == "weak"


def test_giving_up_shows_the_worked_answer_and_it_comes_back_with_other_figures(path):
    session.start(path, at=AT)
    reply = session.answer(path, "", result="missed", at=AT)
    assert (reply.result, reply.question.kind, reply.question.exercise.answers) == ("missed", "comeback", [])
    assert "The worked answer" in reply.say
    assert (work(path).saved, marks(path)) == ("practice", {"P1": "✗"})


def test_a_model_has_no_part_in_an_exercise(path, model, workers):
    refill(find_subject(path))
    assert work(path, slip=-1).result == "weak"
    assert not model.calls


@pytest.mark.parametrize(
    ("text", "said"),
    [(None, "is not on disk"), (VAN.replace("worth = 6000", "worth = 1"), "toml:39: the example has")],
)
def test_without_a_sound_file_the_method_is_asked(path, text, said):
    notes(FILE, text) if text else Path(FILE).unlink()
    reply = session.start(path, at=AT)
    assert (said in reply.say, reply.question.text) == (True, "A van: what are the steps?")
    assert session.answer(path, "divide", at=AT).key.answer.startswith("charge = cost ÷ life\n")


def test_a_piped_session_works_through_it_and_junk_does_not_loop(path):
    question = session.start(path, at=AT).question
    assert "Paused" in run("weakspot", "study", path, "--at", AT, stdin="junk\n" * 500).stdout[:3000]
    typed = "".join(words.replace("\n", "; ") + "\n" for words in answers(question.text, slip=-5))
    shown = run("weakspot", "study", path, "--at", AT, stdin=typed).stdout
    assert (shown.count("A van costs"), "follows from your step 1" in shown, marks(path)) == (
        1,
        True,
        {"P1": "△"},
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_may_be_saved_as_windows_saves_it(encoding):
    notes(FILE, VAN.replace("\n", "\r\n"), encoding)
    assert work(ingest("books", ["course"]).subject.path).result == "correct"


def test_its_row_keeps_its_marks_through_edits_and_moves_and_is_flagged_when_it_goes(path):
    def row_after_ingest():
        ingest("books", ["course"])
        (point,) = read(path).points.values()
        return point.id, point.cue, point.source, point.status, point.schedule.marks

    work(path)
    before = path.read_bytes()
    row_after_ingest()
    assert path.read_bytes() == before
    notes(FILE, VAN.replace('"A van"', '"Selling up"').replace("charge", "share"))
    assert row_after_ingest() == (
        "P1",
        "Selling up: what are the steps?",
        "van.exercise.toml#L1",
        ("exercise",),
        "✓",
    )
    Path(FILE).rename("course/car.exercise.toml")
    assert row_after_ingest()[2:] == ("car.exercise.toml#L1", ("exercise",), "✓")
    Path("course/car.exercise.toml").unlink()
    assert row_after_ingest()[3] == ("exercise", "source gone")


FAULTS = [
    ("worth = 6000", "worth = 6001", "39: the example has worth = 6001"),
    ("(life - 2)", "2", "32: the check “It runs down to nothing” fails"),
]


@pytest.mark.parametrize(("old", "new", "said"), FAULTS)
def test_check_fails_on_a_wrong_example_and_on_a_check_that_some_seed_breaks(path, old, new, said):
    assert [run("weakspot", "check", one).returncode for one in (path, FILE)] == [0, 0]
    notes(FILE, VAN.replace(old, new))
    for done in (run("weakspot", "check", one) for one in (path, FILE)):
        assert (done.returncode, f"van.exercise.toml:{said}" in done.stdout) == (1, True)


def test_ingest_names_a_faulty_file_by_line_and_takes_the_rest(path):
    notes("course/bad.exercise.toml", VAN.replace("cost / life", "cost / (life"))
    assert "bad.exercise.toml:13" in run("weakspot", "ingest", path, "course").stdout
    assert len(read(path).points) == 1
    assert "bad.exercise.toml:13: the formula ends too soon" in run("weakspot", "check", path).stdout
    assert "bad.exercise.toml:13: " in run("weakspot", "ingest", "new", "course/bad.exercise.toml").stderr


def test_the_example_subject_s_first_session_mixes_recall_with_an_exercise():
    run("weakspot", "demo")
    reply, seen = session.start("bookkeeping", at=AT), []
    while reply.question:
        seen.append(bool(reply.question.exercise))
        reply = session.answer("bookkeeping", "", result="correct", at=AT)
    assert seen == [False] * 4 + [True]
