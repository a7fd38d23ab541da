"""What a configured model writes while the learner waits."""

from fractions import Fraction

import pytest

from passages import recall_row
from stock import DEEPER, FRESH, PAST, RISING, ROWS, findings, live, refill, stock, with_a_paper
from support import AT, day, entry, marks, read, text_of, write
from weakspot import session
from weakspot.app import examining
from weakspot.home.errors import Refusal
from weakspot.tutor.working import evaluated, unexplained

pytestmark = pytest.mark.usefixtures("workers")
DUE = {"marks": "✓", "last": day(-5), "due": day(0)}


def answer(path, words="mine", result="correct"):
    return session.answer(path, words, result=result, at=AT)


def test_each_probe_is_written_on_seeing_the_answers_so_far_until_one_breaks(model):
    model.replies["probe"] = lambda call: {"probe": DEEPER[len(call.data["so_far"]) - 1]}
    model.replies["findings"] = findings("contradicted", mistake="You think that profit falls.")
    session.start(path := stock().path, at=AT)
    assert answer(path, "old ones go").question.text == DEEPER[0]["question"]
    assert answer(path, "new prices").question.text == DEEPER[1]["question"]
    assert answer(path, "it drops", None).question.point == "P2"
    seen = model.asked("probe")[-1].data
    assert [one["student_answer"] for one in seen["so_far"]] == ["old ones go", "new prices"]
    assert (marks(path), read(path).spot("P1").note) == ({"P1": "✓"}, "You think that profit falls.")


@pytest.mark.parametrize("probe", [live(""), DEEPER[0] | {"quote": "LIFO sells the newest goods"}])
def test_no_probe_or_an_ungrounded_one_moves_on(model, probe):
    model.replies["probe"] = {"probe": probe}
    session.start(path := stock().path, at=AT)
    assert answer(path).question.text == ROWS[1]["cue"]


def test_a_model_that_fails_is_not_waited_for_again(model):
    session.start(path := stock().path, at=AT)
    assert [answer(path).question.point for _ in range(3)] == ["P2", "P3", "P4"]
    assert len(model.calls) == 1


def test_a_first_retest_that_the_pool_lacks_is_worded_at_once_for_its_mistake(model):
    model.replies["wording"] = {"wording": FRESH}
    path = stock(count=1, **DUE, queue=[entry(1, note="You said the newest.")]).path
    assert session.start(path, at=AT).question.text == FRESH["question"]
    assert model.asked("wording")[0].data["last_mistake"] == "You said the newest."


def test_a_recall_points_retest_is_reworded_and_keeps_its_lines(model):
    model.replies["wording"] = {"wording": live("What makes a sample fair, and its error small?", "Luck")}
    path = write(text_of(recall_row()))
    session.start(path, at=AT)
    comeback = answer(path, result="missed").question
    assert (comeback.kind, comeback.text) == ("comeback", "What makes a sample fair, and its error small?")
    assert session.answer(path, "", at=AT).key.by_line


@pytest.mark.parametrize(("level", "mark"), [("harder", "✓"), ("easier", "△")])
def test_the_level_rewords_the_open_question_and_those_after_it(model, level, mark):
    model.replies |= {"wording": {"wording": FRESH}, "probe": {"probe": live("")}}
    session.start(path := stock().path, at=AT)
    assert examining.adjust(path, level, at=AT).question.text == FRESH["question"]
    answer(path)
    assert [f"want it {level}" in str(call.body) for call in model.asked("wording")] == [True, True]
    assert marks(path) == {"P1": mark}


def test_with_no_model_there_is_the_section_and_a_clear_refusal_of_the_rest():
    session.start(path := stock().path, at=AT)
    assert answer(path, result="missed").marked.is_taught
    taught = examining.lesson(path, at=AT)
    assert (RISING in taught.lesson.section, taught.can_explain) == (True, False)
    for asking, how in ((examining.adjust, "harder"), (examining.explain, "example")):
        with pytest.raises(Refusal, match="takes a model"):
            asking(path, how, at=AT)


def test_a_corrected_row_is_not_taught_from_the_passage_that_it_overrules():
    session.start(path := stock(answer="the first goods bought go first", status="corrected").path, at=AT)
    answer(path, result="missed")
    assert not examining.lesson(path, at=AT).has_more_than_the_key


@pytest.mark.parametrize(
    ("second", "cause"),
    [
        ("Picture a queue: the oldest goods are sold first.", "nothing new"),
        ("Japanese law forbids every rival convention outright.", "strays"),
        ("The oldest goods are sold first, 73 times over.", "figure"),
    ],
)
def test_an_explanation_must_be_new_and_grounded_and_never_becomes_the_key(model, second, cause):
    model.replies["teaching"] = {"teaching": (first := "Picture a queue: the oldest goods are sold first.")}
    session.start(path := stock().path, at=AT)
    answer(path, "the newest", "missed")
    saved = path.read_bytes()
    assert examining.explain(path, "explanation", at=AT) == first
    model.replies["teaching"] = {"teaching": second}
    with pytest.raises(Refusal, match=cause):
        examining.explain(path, "explanation", at=AT)
    assert (model.asked("teaching")[1].data["already_said"], path.read_bytes()) == ([first], saved)


@pytest.mark.parametrize(
    ("key", "working", "unproven"),
    [
        ("It is 1.6", ["2 − 0.1 × 4"], []),
        ("x = 1,6", ["x = 2 - 0.1*4 = 1.6"], []),
        ("about 0.67, or 67%", ["2 / 3"], []),
        ("It falls by 2", ["2 - 4"], []),
        ("3.2", ["2 - 0.1*4", "1.6 * 2"], []),
        ("It is 1.7", ["2 - 0.1*4 = 1.7"], ["1.7"]),
        ("It is −1.6", ["2 - 0.1*4"], ["−1.6"]),
        ("It is 1.6", ["0.1*4 - 2"], ["1.6"]),
        ("It is −1.6", ["0.1*4 - 2"], []),
        ("It is 160", ["2 - 0.1*4"], ["160"]),
        ("It is 1.6", ["1.6"], ["1.6"]),
        ("It is 1.6", ["1.6 + 0"], ["1.6"]),
        ("It is 1.6", ["2 / 0", "__import__('os') + 2 + 4"], ["1.6"]),
    ],
)
def test_a_new_figure_must_be_the_value_of_a_sum_on_the_given_ones(key, working, unproven):
    given = "Start at 2, and take 4 steps of 0.1."
    assert unexplained(key, given, evaluated(working, given)) == unproven


def test_thousands_and_three_decimals_are_read_as_a_model_writes_them():
    assert evaluated(["1,200 * 1.125"], "1,200 birds")[0].value == Fraction(1350)


def test_a_mock_is_worded_in_the_style_of_the_papers_though_the_pool_has_a_question(model):
    model.replies["wording"] = {"wording": FRESH}
    refill(subject := with_a_paper(stock(count=1)))
    assert session.start(subject.path, mock=1, at=AT).question.text == FRESH["question"]
    assert model.asked("wording")[0].data["past_papers"] == [PAST]
