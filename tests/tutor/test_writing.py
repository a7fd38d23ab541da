"""What the model that writes is shown, and what becomes of its reply."""

import json

import pytest

from course_files import captions, notes
from stock import NOTES, PROBES, asked, brief, draft, logged, refill, stock
from support import row, run
from weakspot.engine.marking import mark_by_code
from weakspot.engine.questions import Posed, choices
from weakspot.tutor.drafts import FullDraft
from weakspot.tutor.writing import accept_draft

RUMOUR = "Auditors prefer FIFO since tax offices forbid every alternative"
UNVERIFIED = row(9, cue="Auditors", answer=RUMOUR, source="talk.vtt#t=10", status="unverified")
WRONG = ["The newest goods", "The dearest goods", "The lightest goods"]


def accept(fields, kind="recall", earlier=(), point="P1", rows=(UNVERIFIED,)):
    return accept_draft(FullDraft(**fields), kind, brief(stock(*rows), point), earlier, "")


def test_the_quote_is_the_source_s_and_not_the_model_s():
    written, dropped = accept(draft(None, "The oldest goods", ("The oldest go", "s2"), probes=PROBES))
    assert not dropped
    assert written.asking.criteria == [
        ("The oldest go", "FIFO assumes that the oldest goods are sold first.", "stock.md#L5")
    ]
    assert [probe.criteria[0][1:] for probe in written.probes] == [
        ("When prices rise, FIFO leaves closing stock at recent prices.", "stock.md#L7"),
        ("Profit is then higher.", "stock.md#L7"),
    ]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        (
            draft("Which goods does LIFO sell first?", "The newest", ("The newest", "S7")),
            "cites what it was not given",
        ),
        (draft("What does LIFO stand for?", "Last in, then out again"), "is not about its passages"),
        (draft("FIFO sells the oldest goods first. Which go first?"), "gives its answer away"),
        (
            draft("Why are goods that are oldest sold first?", "Oldest goods are sold first"),
            "gives its answer away",
        ),
        (draft("So what does FIFO assume?"), "repeats an earlier one"),
        (draft("Under FIFO, which units are the first to go?"), "repeats an earlier one"),
        (
            draft("Why do auditors prefer FIFO for goods?", "Tax offices forbid every alternative"),
            "rests on an unverified point",
        ),
        (draft("According to the passage, what goes first?"), "needs its page"),
        (draft("What does S2 say goes first?"), "needs its page"),
        (draft("What goes first in this code?"), "needs its page"),
        (draft("Which of the following goes first?"), "is no whole question"),
        (draft("FIFO and its uses"), "is no whole question"),
        (draft("Which goods does LIFO sell first?", "The newest goods"), "is not about its passages"),
        (
            draft("Under FIFO, 30 of 70 goods are sold. How many stay?", "40 goods"),
            "has a figure that the model worked out",
        ),
        (draft(None, "?"), "is no whole question"),
        (PROBES[0] | {"wrong_choices": [], "probes": []}, "is not about its point"),
        (
            draft(None, "The oldest goods, which were bought before the rest", wrong=WRONG),
            "gives its answer away by its length",
        ),
        (
            draft(wrong=["The newest goods", "the oldest goods.", "The dearest"]),
            "has choices that are too few or alike",
        ),
        (draft(wrong=[*WRONG[:2], "None of the above"]), "has choices that can't be shuffled"),
        (draft(wrong=[*WRONG[:2], "Both A and B"]), "has choices that can't be shuffled"),
    ],
)
def test_a_faulty_question_is_dropped_with_its_cause(fields, cause):
    written, dropped = accept(fields, earlier=["Under FIFO, which units are first to go?"])
    assert (written, [event.cause for event in dropped]) == (None, [cause])


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        (
            "apply",
            draft(
                "A grocer stacks fresh milk at the back. Predict which cartons leave soonest.", "The oldest"
            ),
        ),
        ("recall", draft("Nennen Sie die Waren, die FIFO zuerst verkauft.", "The oldest goods")),
        (
            "recall",
            draft(
                "Of the newest goods, the oldest goods and the dearest, which leave soonest?", "Oldest goods"
            ),
        ),
        ("recall", draft("Which method sells the oldest goods before the rest?", "FIFO")),
        (
            "why",
            draft(
                "Why does FIFO suit fresh food?",
                "Old goods leave before they spoil",
                ("Stale items depart", "S1"),
                ("Nothing rots", "S2"),
            ),
        ),
    ],
)
def test_a_good_question_is_kept_with_its_criteria(kind, fields):
    criteria = accept(fields, kind).written.asking.criteria
    assert [one.says for one in criteria] == [one["says"] for one in fields["criteria"]]
    assert all(one.quote in NOTES for one in criteria)


def test_a_faulty_probe_is_dropped_alone():
    written, dropped = accept(draft(probes=[asked("What of LIFO?", "Newest", ("Newest", "S9")), PROBES[1]]))
    assert [probe.text for probe in written.probes] == [PROBES[1]["question"]]
    assert [event.cause for event in dropped] == ["probe that cites what it was not given"]


def test_a_probe_that_the_key_before_it_answers_is_dropped():
    written, dropped = accept(draft(probes=[asked("What becomes of old goods under FIFO?", "Sold first")]))
    assert (written.probes, dropped[0].cause) == ([], "probe that was just answered")


def test_a_criterion_that_the_key_itself_would_fail_is_left_out():
    written, _ = accept(draft(None, "The oldest goods", ("The oldest", "S1"), ("Profit is higher", "S3")))
    assert [criterion.says for criterion in written.asking.criteria] == ["The oldest"]


def test_a_wrong_label_does_not_put_the_wrong_quote_beside_a_mark():
    (criterion,) = accept(draft(None, "The oldest goods", ("The oldest goods", "S3"))).written.asking.criteria
    assert criterion.quote == "FIFO assumes that the oldest goods are sold first."


def test_code_shuffles_the_choices_and_marks_them():
    places = set()
    for n in range(20):
        asking = accept(
            draft(f"In shop {n}, which units leave before any others?", wrong=WRONG), "choice"
        ).written.asking
        letter = next(
            letter for letter, option in choices(asking.text).items() if option == "The oldest goods"
        )
        assert [
            one for one in "abcd" if mark_by_code(Posed(asking.text, asking.answer), one) == "correct"
        ] == [letter]
        places.add(letter)
    assert places == set("abcd")


def test_a_question_on_an_example_shows_the_row_s_own_code():
    example = row(5, cue="What does this show?<br>`>>> 7 // 2`", answer="`3`")
    fields = draft("Why does this code not show 3.5?", "7 // 2 rounds down")
    assert (
        accept(fields, "code", point="P5", rows=[example]).written.asking.text
        == "Why does this code not show 3.5?\n`>>> 7 // 2`\n`3`"
    )


def test_an_example_s_output_is_not_asked_for_above_itself():
    example = row(5, cue="What does this show?<br>`>>> 7 // 2`", answer="`3`")
    outcome = accept(
        draft("When it is run, what will this code print?", "It prints 3"), "code", point="P5", rows=[example]
    )
    assert [event.cause for event in outcome.dropped] == ["gives its answer away"]


def test_a_model_s_links_and_html_stay_text():
    asking = accept(draft("Which <b>units</b> go first? ![](http://a.example/x)\x1b[2J")).written.asking
    assert "\x1b" not in asking.text
    assert asking.text.startswith(r"Which \<b>units\</b> go first? ![\](")


def test_unverified_words_never_reach_the_model(model):
    captions("course/talk.vtt", "FIFO assumes that the oldest goods are sold first, folks.", f"{RUMOUR}.")
    subject = stock(UNVERIFIED, source="talk.vtt#t=0; stock.md#L5")
    refill(subject)
    sent = json.dumps([call.body for call in model.calls])
    assert "closing stock at recent prices" in sent
    assert "Auditors" not in sent
    assert "folks" not in sent


def test_a_source_that_the_learner_has_corrected_is_not_shown():
    subject = stock()
    notes("course/stock.md", NOTES.replace("oldest", "newest"))
    assert [cited.text for cited in brief(subject).passages.values()] == [
        "What does FIFO assume?\nthe oldest goods are sold first"
    ]


def test_dropped_questions_are_counted_and_a_row_is_tried_twice_a_day(model):
    model.replies["question"] = draft("Which goods does LIFO sell first?", "The newest", ("The newest", "S7"))
    subject = stock(count=1)
    refill(subject)
    refill(subject)
    assert logged(subject) == [("dropped", "P1")] * 2
    status = json.loads(run("weakspot", "pool", "status", subject.path, "--json").stdout)
    assert (status["waiting"], status["dropped"]) == (0, {"cites what it was not given": 2})


def test_every_kind_is_asked_for(model):
    new = [row(n, answer=f"some key words, number {n}") for n in range(5, 9)]
    due = [row(n, marks="✓", last="2027-03-01", due="2027-03-02") for n in range(9, 18)]
    refill(stock(*new, *due))
    told = [call.body["messages"][0]["content"] for call in model.calls]
    assert all(
        any(kind in one for one in told)
        for kind in ("recall the fact", "explain why", "new case", "three wrong_choices")
    )
