"""Sessions for an exam: today's plan, a cram and a mock."""

import json

import pytest

from course_files import notes
from exercises import VAN
from stock import findings
from support import (
    AT,
    HEADER,
    day,
    due_row,
    entry,
    failing_at,
    marks,
    new_rows,
    read,
    records,
    row,
    run,
    text_of,
    turn,
    write,
)
from weakspot import session
from weakspot.app.today import today as todays_subjects
from weakspot.home import Refusal
from weakspot.home.places import find_subject


def exam(path, *words, at=AT):
    return run("weakspot", "exam", path, *words, "--at", at)


def answer(path, result="correct", at=AT, words="mine", **options):
    return session.answer(path, words, result=result, at=at, **options)


def whole_session(path, at=AT, **options):
    reply, seen = session.start(path, at=at, **options), []
    while reply.question:
        seen.append(reply.question)
        reply = answer(path, at=at)
    return seen, reply


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_setting_and_clearing_an_exam_changes_one_line(end):
    before = text_of(*new_rows(3), scheduler="fsrs").replace("\n", end)
    path = write(before)
    assert "The exam is in 41 days" in exam(path, "20", "April", "2027").stdout
    assert path.read_bytes().decode() == before.replace(f"fsrs{end}", f"fsrs{end}exam: 2027-04-20{end}")
    assert "no exam is set" in exam(path, "none").stdout
    assert path.read_bytes().decode() == before


@pytest.mark.parametrize(
    ("date", "said"), [("03/04/2027", "ambiguous"), ("soon", "not a date"), (day(-1), "is past")]
)
def test_a_bad_date_is_refused(date, said):
    path = write(text := text_of(row(1)))
    done = exam(path, date)
    assert (done.returncode, said in done.stderr, path.read_text("utf-8")) == (1, True, text)


def test_a_bad_date_in_the_file_is_named_and_study_goes_on():
    path = write("---\nexam: 03/04/2027\n---\n" + text_of(row(1)))
    assert "t.md:2: the exam date 03/04/2027 is ambiguous" in session.start(path, at=AT).say
    assert run("weakspot", "check", path).returncode == 1


def test_exam_says_whether_the_learner_will_be_ready():
    path = write(text_of(*new_rows(30), due_row(99, marks="✓✓")))
    told = json.loads(exam(path, day(20), "--json").stdout)
    assert (told["unseen"], told["seen"], told["recalled"], told["today"], told["new_until"]) == (
        30,
        1,
        1,
        {"new": 2, "due": 1},
        day(14),
    )
    assert told["recall_now"] < 0.04 < 0.9 < told["recall_planned"]
    assert 3 <= told["questions_a_day"] <= told["heaviest_day"]


def test_following_the_plan_finishes_with_a_quarter_of_the_days_left():
    path = write(text_of(*new_rows(60)))
    exam(path, day(8))
    new_by_day = []
    for today in range(8):
        new_by_day.append(0)
        while seen := whole_session(path, day(today), plan=True)[0]:
            new_by_day[-1] += sum(one.kind == "new" for one in seen)
        assert "plan is done" in session.start(path, plan=True, at=day(today)).say
    assert new_by_day == [10] * 6 + [0, 0]


def test_the_plan_is_offered_and_changes_neither_the_usual_length_nor_the_third():
    path = write(text_of(*map(due_row, range(1, 3)), *new_rows(90, first=3)))
    exam(path, day(8))
    reply = turn("start", path)
    assert (reply["offer"], reply["progress"]["length"], reply["plan"]) == (
        "plan",
        10,
        {"exam": day(8), "days_left": 8, "new": 15, "due": 2},
    )
    seen, last = whole_session(path, plan=True)
    assert ([one.kind for one in seen], last.offer, last.plan.new) == (
        ["cold"] * 2 + ["new"] * 15,
        "study",
        0,
    )

    path = write(text_of(*map(due_row, range(1, 30)), *new_rows(90, first=30)))
    exam(path, day(3))
    assert [one.kind for one in whole_session(path, length=9)[0]] == ["cold"] * 3 + ["new"] * 6


def test_with_a_backlog_before_an_exam_the_same_session_is_offered_before_during_and_after():
    path = write(text_of(*map(due_row, range(1, 30)), *new_rows(9, first=30)))
    exam(path, day(8))
    (home_screen,) = todays_subjects([find_subject(path)], at=AT)
    opening, ending = turn("start", path), turn("end", path)
    assert (home_screen.offer, opening["offer"], ending["offer"]) == ("plan", "plan", "plan")
    assert ending["say"].endswith("Go on with today's plan?")
    assert turn("start", path, "--length", "5")["offer"] == "review"


def test_the_terminal_offers_the_plan_by_default_until_it_is_done():
    path = write(text_of(*map(due_row, range(1, 5)), *new_rows(12, first=5)))
    exam(path, day(8))
    shown = run(
        "weakspot", "study", path, "--at", AT, stdin="\n" + "x\n3\n" * 4 + "\n" + "x\n3\n" * 2 + "q\n"
    ).stdout
    assert (shown.count("p today's plan (default)"), "Today's plan is done." in shown) == (2, True)
    assert [one.point for one in records(path)] == [f"P{n}" for n in range(1, 7)]


def test_a_weak_answer_is_re_tested_before_the_exam_and_closed_then():
    path = write(text_of(row(1, marks="✓✓✓", last=day(-60), due=day(0))))
    exam(path, day(5))
    session.start(path, at=AT)
    assert "re-test before the exam" in answer(path, "weak").say
    assert read(path).spot("P1").retest.isoformat() == day(7)
    assert [len(whole_session(path, day(today))[0]) for today in range(1, 6)] == [0, 0, 0, 1, 0]
    assert not read(path).queue


@pytest.mark.parametrize(
    "options",
    [{"plan": True}, {"cram": True, "review": True}, {"mock": 3, "length": 4}, {"mock": 0}, {"tag": "none"}],
)
def test_a_session_that_cannot_be_had_is_refused(options):
    with pytest.raises(Refusal):
        session.start(write(text_of(row(1))), at=AT, **options)


def test_a_cram_asks_early_and_its_misses_come_back():
    path = write(
        text_of(
            row(1, marks="✓", last=day(-1), due=day(9)),
            row(2, marks="✗", last=day(-1), due=day(3)),
            row(3, needs="P2"),
        )
    )
    assert session.start(path, cram=True, at=AT).question.point == "P2"
    assert answer(path, "missed").saved == "written"
    assert [(one.point, one.kind) for one in whole_session(path)[0]] == [("P3", "new"), ("P2", "comeback")]


def test_a_tag_narrows_a_session_and_a_list():
    head = HEADER.replace("Memory |", "Memory | Tags |").replace("|\n|---", "|\n|---|---")
    path = write(
        head
        + "".join(
            row(n)[:-1] + f" {tags} |\n"
            for n, tags in enumerate(["cells", "#Cells/Walls, x", "cellsize", ""], 1)
        )
    )
    assert [one.point for one in whole_session(path, tag="cells")[0]] == ["P1", "P2"]
    assert [
        one["tags"] for one in json.loads(run("weakspot", "list", path, "--tag", "x", "--json").stdout)
    ] == [["Cells/Walls", "x"]]


def test_a_miss_names_the_weak_points_that_it_builds_on():
    far = {"last": day(-1), "due": day(9)}
    rows = [
        row(1, marks="✓△", **far),
        row(2, marks="✓✓", **far),
        row(3, marks="✓", **far),
        row(4, needs="P1, P2, P3", marks="✓", last=day(-3), due=day(0)),
    ]
    path = write(text_of(*rows, *new_rows(30, first=5), queue=[entry(3, 4)]))
    session.start(path, at=AT)
    assert answer(path, "missed").notes[1:] == ["- P1: Question 1?", "- P3: Question 3?"]
    assert answer(path, "missed").notes == []


@pytest.fixture
def paper():
    topics = (
        f"\n### Topic {n}\n\n{HEADER}{row(n, marks='✓', last=day(-1), due=day(9))}" for n in range(1, 4)
    )
    return write("".join(topics))


def sit(path, *words, **options):
    replies = [session.start(path, mock=3, at=AT)]
    for one in words:
        replies.append(session.answer(path, one.format(replies[-1].question.point[1:]), at=AT, **options))
    return replies


def test_a_mock_holds_every_key_and_mark_until_the_end(paper):
    *during, last = sit(paper, "Key number {}", "a guess", "Key number {}")
    assert [(one.question.number, one.key, one.result, one.progress.done) for one in during] == [
        (n + 1, None, None, n) for n in range(3)
    ]
    assert "Key number" not in json.dumps([one.to_json() for one in during])
    assert (last.question.words, last.question.number, "✓ 1. Question" in last.say) == ("a guess", 2, True)
    end = session.mark(paper, "missed", at=AT)
    assert (end.result, end.marked.question.number) == ("missed", 2)
    assert (end.question, end.summary.correct, end.summary.missed, end.say.count(" of 1 right")) == (
        None,
        2,
        1,
        3,
    )
    assert sorted(marks(paper).values()) == ["✓✓", "✓✓", "✓✗"]


def test_a_mock_that_is_left_early_is_still_marked(paper):
    sit(paper, "a guess")
    reply = session.end(paper, at=AT)
    assert (reply.question.words, bool(reply.key)) == ("a guess", True)
    assert session.mark(paper, "weak", at=AT).summary.asked == 1
    assert records(paper)[0].at.startswith(AT)


def test_a_mock_s_answer_can_be_given_again_and_its_mark_undone(paper):
    first = sit(paper, "oops")[0].question
    reply = session.undo(paper, at=AT)
    assert (reply.question.text, reply.question.number, reply.key) == (first.text, 1, None)
    for words in "abc":
        session.answer(paper, words, at=AT)
    session.mark(paper, "missed", at=AT)
    assert session.undo(paper, at=AT).question.words == "a"
    assert [session.mark(paper, "correct", at=AT).marked.question.words for _ in range(3)] == ["a", "b", "c"]


@pytest.mark.parametrize("operation", range(1, 50, 3))
def test_a_mock_s_answers_count_once_through_a_kill(paper, operation):
    question = sit(paper, "x", "y", result="weak")[-1].question
    with failing_at(operation):
        answer(paper, "weak", question=question.token)
    reply = session.start(paper, at=AT)
    if reply.question and reply.question.token == question.token:
        answer(paper, "weak", question=question.token)
    assert list(marks(paper).values()) == ["✓△"] * 3


def test_a_mock_holds_a_model_s_marks_and_an_exercise_s_too(model, workers):
    model.replies["findings"] = findings("missing", mistake="Not so.")
    notes("van.exercise.toml", VAN)
    path = notes("t.md", text_of(row(1), row(2, source="van.exercise.toml#L1", status="exercise"))).absolute()
    reply = session.start(path, mock=2, at=AT)
    while reply.question:
        assert "Not so" not in reply.say and "Step 1, charge" not in reply.say
        is_entry = "Step 3 of 3" in reply.question.text
        reply = session.answer(path, "Dr Bank 1; Cr Van 1" if is_entry else "7", at=AT)
    assert ("Not so." in reply.say, "Step 1, charge" in reply.say, marks(path)) == (
        True,
        True,
        {"P1": "✗", "P2": "✗"},
    )
