"""`due`, `stats`, and `study` with no subject."""

import json
import re

import pytest

from course_files import notes
from screens import Terminal
from support import AT, HEADER, day, due_row, entry, marks, new_rows, row, run, text_of
from weakspot import session
from weakspot.writer import save_answer, undo_last


@pytest.fixture
def subject(home):
    return lambda name, text: notes(home / f"{name}.md", text)


def listed(command, *arguments, at=AT):
    return json.loads(run("weakspot", command, *arguments, "--json", "--at", at).stdout)


def test_due_lists_now_coming_and_blocked_by_date(subject):
    ahead = {"marks": "✓", "last": day(-1)}
    subject(
        "a",
        text_of(
            due_row(1, 1),
            due_row(2, 5),
            row(3, due=day(9), **ahead),
            row(4, due=day(30), **ahead),
            row(5),
            row(6, needs="P1, P5"),
            row(7, status="retired"),
            queue=[entry(4, 2)],
        ),
    )
    (told,) = listed("due", "a")
    assert [(one["id"], one["date"]) for one in told["due"]] == [("P2", day(-5)), ("P1", day(-1))]
    assert [(one["id"], one["date"], one["weak_spot"]) for one in told["coming"]] == [
        ("P4", day(2), True),
        ("P3", day(9), False),
    ]
    assert ([(one["id"], one["waits_on"]) for one in told["blocked"]], told["new"]) == (
        [("P6", ["P5"])],
        ["P5"],
    )
    assert "Blocked\n  P6  waits on P5  Question 6?" in run("weakspot", "due", "--at", AT).stdout


def test_after_a_break_it_says_how_long_catching_up_takes(subject):
    subject("a", text_of(*(due_row(n, 20) for n in range(1, 241))))
    assert "catching up takes 24 days" in run("weakspot", "due", "--at", AT).stdout


@pytest.mark.parametrize("command", ["due", "stats"])
def test_a_damaged_subject_is_named_and_stops_no_other(subject, command):
    assert "There are no subjects" in run("weakspot", command).stderr
    subject("a", text_of(row(1), row(1)))
    subject("b", text_of(due_row(1)))
    subject("diary", "# Not a tracker\n")
    done = run("weakspot", command, "--at", AT)
    assert (
        done.returncode,
        done.stderr.count("\n"),
        "a.md:4: " in done.stderr,
        done.stdout.startswith("b: 1 "),
    ) == (1, 1, True, True)


def test_study_serves_every_subject_the_most_urgent_first(subject):
    paths = [
        subject("few", text_of(due_row(1))),
        subject("idle", text_of(row(1, marks="✓", last=day(-1), due=day(5)))),
        subject("many", text_of(due_row(1), due_row(2))),
        subject("soon", f"---\nexam: {day(3)}\n---\n" + text_of(row(1))),
    ]
    assert [one["subject"] for one in json.loads(run("weakspot", "--json", "--at", AT).stdout)] == [
        "soon",
        "many",
        "few",
        "idle",
    ]
    shown = run("weakspot", "study", "--at", AT, stdin="\nx\n3\n\nx\n3\nx\n3\n\nx\n3\n").stdout
    assert shown.index("soon: ") < shown.index("many: ") < shown.index("few: ")
    assert [list(marks(path).values()) for path in paths] == [["✓✓"], ["✓"], ["✓✓", "✓✓"], ["✓"]]


def test_study_by_topic_passes_over_the_subjects_that_lack_it(subject):
    subject("a", text_of(due_row(1)))
    subject("b", f"### Leases\n\n{HEADER}{row(1)}")
    assert run("weakspot", "study", "--topic", "leases", "--at", AT).stdout.startswith("b (Leases): ")


def test_stats_add_up(subject):
    dated = {"last": day(-9), "due": day(6)}
    easy = [
        row(1, marks="✓✓✓★", **dated),
        row(2, marks="✗✓✓", last=day(-9), due=day(7)),
        row(3, marks="✓", last=day(-9), due=day(-1)),
        row(4),
    ]
    hard = [row(5, marks="✗✗△✗", **dated), row(6, marks="✗✗✗✗", status="retired")]
    subject("a", f"### Easy\n\n{HEADER}{''.join(easy)}\n### Hard\n\n{text_of(*hard, queue=[entry(5, 0)])}")
    told = listed("stats")
    assert [
        told[name]
        for name in ("points", "seen", "weak_spots", "due_today", "due_this_week", "retests", "retention")
    ] == [5, 4, 1, 2, 3, 8, 0.75]
    assert told["mastery"] == {"new or tricky": 2, "learning": 1, "almost there": 1, "review": 1}
    assert [(one["topic"], one["right"]) for one in told["weakest_topics"]] == [("Hard", 0), ("Easy", 0.875)]
    assert [(one["id"], one["misses"]) for one in told["missed_again"]] == [("P5", 3)]
    assert "Retention  75% of 8 re-tests" in run("weakspot", "stats", "a", "--at", AT).stdout


def test_one_answer_a_study_day_in_any_subject_keeps_the_streak(subject):
    for name in "ab":
        subject(name, text_of(*new_rows(9)))
    for n, (name, at) in enumerate(
        [("a", day(-5)), ("a", day(-3)), ("b", f"{day(-1)}T01:00"), ("a", day(-1)), ("b", day(0))], 1
    ):
        save_answer(name, f"P{n}", "correct", at=at)
    undo_last("b")
    assert [listed("stats", at=day(today))["streak_days"] for today in (-1, 0, 1)] == [3, 3, 0]
    assert [one["answers"] for one in listed("stats")["days"]] == [0] * 8 + [1, 0, 1, 1, 1, 0]


def test_time_spent_leaves_out_a_long_absence(subject):
    subject("a", text_of(*new_rows(3)))
    session.start("a", at=f"{AT}:00")
    session.answer("a", "mine", at=f"{AT}:30")
    session.mark("a", "correct", at=f"{AT}:40")
    session.answer("a", "mine", result="weak", at=f"{day(0)}T20:00")
    assert listed("stats")["seconds"] == 40 + 300


def test_check_and_show_have_json_too(subject):
    subject("a", text_of(row(1), row(2, needs="P9")))
    save_answer("a", "P1", "weak", note="Hm")
    (problem,) = json.loads(run("weakspot", "check", "a", "--json").stdout)
    assert (problem["error"], "a.md:4: P2 needs P9" in problem["message"]) == (True, True)
    shown = json.loads(run("weakspot", "show", "a", "P1", "--json").stdout)
    assert (shown["marks"], shown["weak_spot"]["note"], [one["result"] for one in shown["history"]]) == (
        "△",
        "Hm",
        ["weak"],
    )


@pytest.mark.parametrize("arguments", [["due"], ["due", "a"], ["stats"]])
def test_a_listing_fits_one_screen_and_still_names_points(subject, arguments):
    cue = "A question that runs on " * 5
    for name in "abc":
        topics = (
            f"### Topic {n}\n\n{HEADER}{row(n, cue=cue, marks='✗✗✗', last=day(-9), due=day(n - 30))}\n"
            for n in range(1, 41)
        )
        subject(name, "".join(topics))
    terminal = Terminal(*arguments, "--at", AT)
    terminal.finish()
    first, *rest = terminal.text.split("\n")
    assert first.startswith(("a: 30 re-tests due", "3 subjects: ")), terminal.text
    assert sum(line.endswith("…") for line in rest) >= 3


def test_what_is_coming_up_is_counted_by_day(subject):
    days = (1, 1, 2, 3, 4, 9)
    subject("a", text_of(*(row(n, marks="✓", last=day(-1), due=day(one)) for n, one in enumerate(days))))
    told = run("weakspot", "due", "--at", AT).stdout
    assert re.search(r"Coming up: 2 tomorrow, 1 on \w+ \d+ \w+, 1 on \w+ \d+ \w+, 2 later\n", told)


def test_with_no_subjects_nothing_is_due():
    assert listed("due") == []


def test_an_exams_plan_does_the_catching_up_in_one_day(subject):
    rows = text_of(*(due_row(n, 20) for n in range(1, 41)), row(41))
    subject("a", rows)
    assert "catching up takes 4 days" in run("weakspot", "--at", AT).stdout
    subject("b", f"---\nexam: {day(30)}\n---\n{rows}")
    told = session.start("b", at=AT).say
    assert ("40 re-tests are waiting" in told, "catching up" in told) == (True, False)


def test_topics_of_one_name_under_two_headings_are_kept_apart(subject):
    dated = {"last": day(-9), "due": day(-1)}
    topics = (
        f"### {name}\n\n#### Week 1\n\n{HEADER}{row(n, marks=signs, **dated)}\n"
        for n, name, signs in ((1, "Bio", "✗✗✗"), (2, "Chem", "✓✓✓✗"))
    )
    subject("a", "".join(topics))
    assert [one["topic"] for one in listed("stats")["weakest_topics"]] == ["Bio › Week 1", "Chem › Week 1"]
    told = run("weakspot", "list", "a", "--topic", "chem::week 1").stdout
    assert (told.split("\n")[0], "P1" in told) == ("Chem › Week 1", False)
    assert session.start("a", topic="Chem › Week 1", at=AT).question.point == "P2"


@pytest.mark.parametrize(
    ("words", "exam"),
    [
        ("20 April", "2027-04-20"),
        ("Jan 5th", "2028-01-05"),
        ("tomorrow", "2027-03-02"),
        ("1 Mar", "2027-03-01"),
    ],
)
def test_an_exams_date_with_no_year_is_the_next_such_day(subject, words, exam):
    subject("a", text_of(row(1)))
    assert listed("exam", "a", *words.split(), at="2027-03-01T12:00")["exam"] == exam


def test_on_the_day_of_the_exam_there_is_no_pace_to_keep(subject):
    subject("a", text_of(row(1)))
    told = run("weakspot", "exam", "a", "today", "--at", AT).stdout
    assert ("0% as things stand" in told, "Pace" in told) == (True, False)
