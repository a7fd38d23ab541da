"""An assistant that words, marks, probes and teaches, in one call a turn."""

import json

import pytest

from chat import call, command_for, follow
from course_files import notes
from stock import DEEPER, FRESH, PAST, RISING, ROWS, live, stock, with_a_paper
from support import AT, day, due_row, entry, failing_at, marks, new_rows, read, records, row, text_of, write
from weakspot import session
from weakspot.app.settings import change_settings
from weakspot.home.errors import Refusal

DUE = {"marks": "✓", "last": day(-5), "due": day(0)}
BELIEF = "You think that the newest goods go first."


def examine(path, **fields):
    return call("examine", path, "-", stdin=json.dumps(fields))


def begun(path, *options, **wordings):
    """The reply with the first question."""
    follow(call("start", path, *options), "to examine")
    return examine(path, wordings=wordings)


def right(path, **fields):
    return examine(path, words="mine", result="correct", **fields)


def briefed(reply):
    return [brief["point"] for brief in reply["briefs"]]


def test_the_first_retest_is_worded_from_its_brief_before_it_is_asked():
    path = stock(**DUE, queue=[entry(1, note=BELIEF)]).path
    waiting = follow(call("start", path), "to examine")
    assert (waiting["question"], waiting["awaits"], briefed(waiting)) == (None, "wording", ["P1"])
    brief = waiting["briefs"][0]
    assert (brief["key"], brief["mistake"], RISING in brief["passage"]) == ([ROWS[0]["answer"]], BELIEF, True)
    reply = follow(waiting, "now", text={"wordings": {"P1": FRESH}})
    assert (reply["question"]["text"], briefed(reply)) == (FRESH["question"], ["P2"])


def test_a_whole_session_takes_one_short_call_a_turn_and_never_carries_the_open_key():
    path = stock().path
    reply = begun(path)
    for cells in ROWS:
        assert (reply["question"]["text"], reply["key"]) == (cells["cue"], None)
        assert cells["answer"] not in json.dumps(reply)
        assert len(json.dumps(reply, ensure_ascii=False).replace(str(path), "stock")) < 4000
        reply = right(path, question=reply["question"]["token"])
    assert (reply["summary"]["correct"], [one.words for one in records(path)]) == (4, ["mine"] * 4)


def test_a_brief_leaves_out_the_sentence_that_answers_the_open_question():
    same_section = row(
        2, cue="Under FIFO, inflation leaves profit _____", answer="higher", source="stock.md#L7"
    )
    reply = begun(stock(same_section, count=1).path)
    assert (RISING in reply["briefs"][0]["passage"], "oldest" in json.dumps(reply)) == (True, False)


def test_a_retest_with_no_wording_waits_for_one_and_the_answer_before_it_is_saved():
    path = write(text_of(due_row(1), due_row(2)))
    begun(path)
    waiting = right(path)
    assert (waiting["awaits"], briefed(waiting), marks(path)["P1"]) == ("wording", ["P2"], "✓✓")
    assert examine(path)["question"]["text"] == "Question 2?"  # rather than no question at all


def test_probes_go_on_until_three_have_held_and_change_nothing():
    path = stock().path
    begun(path)
    asked = [right(path, probe=DEEPER[0])]
    saved = path.read_bytes()
    fourth = live("Why does FIFO follow the goods?", "The oldest goods leave the shelf first", quote=RISING)
    asked += [examine(path, words="so", findings=["met"], probe=probe) for probe in (*DEEPER[1:], fourth)]
    assert [one["question"]["text"] for one in asked] == [
        *(one["question"] for one in DEEPER),
        ROWS[1]["cue"],
    ]
    assert ['"probe"' in command_for(one, "they answer") for one in asked[:3]] == [True, True, False]
    assert path.read_bytes() == saved


def test_what_broke_is_the_note_and_next_weeks_brief_has_it_with_the_earlier_wordings():
    path = stock(count=1).path
    begun(path)
    right(path, probe=DEEPER[0])
    reply = examine(path, words="old prices", findings=["contradicted"], note=BELIEF)
    assert (marks(path), read(path).spot("P1").note) == ({"P1": "✓"}, BELIEF)
    assert "in the model's words" in reply["say"]
    session.start(path, at=day(7))
    (brief,) = session.examine(path, at=day(7)).briefs
    assert (brief.kind, brief.mistake, brief.earlier) == ("weak-spot", BELIEF, [DEEPER[0]["question"]])
    assert "too like an earlier" in session.examine(path, wordings={"P1": DEEPER[0]}, at=day(7)).refused[0]


def test_a_miss_is_taught_and_the_next_question_waits_and_the_comeback_is_reworded():
    path = stock(count=1).path
    token = begun(path)["question"]["token"]
    taught = examine(path, question=token, words="the newest", result="missed", note=BELIEF, probe=DEEPER[0])
    assert (taught["question"], taught["awaits"], read(path).spot("P1").note) == (None, "learner", BELIEF)
    assert all(part in taught["say"] for part in (BELIEF, ROWS[0]["answer"], f"> {RISING}", "stock.md#L5"))
    assert examine(path, question=token, words="the newest", result="missed")["say"] == taught["say"]
    again = follow(taught, "they want more")
    assert (again["words"], again["mistake"], RISING in again["say"]) == ("the newest", BELIEF, True)
    assert (taught["briefs"][0]["kind"], taught["briefs"][0]["mistake"]) == ("comeback", BELIEF)
    assert follow(taught, "they are ready", text={"wordings": {"P1": FRESH}})["say"].endswith(
        FRESH["question"]
    )


def test_a_lesson_leaves_out_what_a_retest_still_to_come_asks():
    coming = row(
        2, cue="With inflation, FIFO's profit is _____", answer="higher", source="stock.md#L7", **DUE
    )
    begun(path := stock(coming, count=1, **DUE).path)
    say = examine(path, words="?")["say"]
    assert (RISING in say, "higher" in say) == (True, False)


@pytest.mark.parametrize(
    ("probe", "cause"),
    [
        (
            live("What does LIFO assume?", "The newest goods go", quote="LIFO sells the newest goods"),
            "`quote`",
        ),
        (live("Which standard forbids the reverse?", "International rule IAS Two", quote=RISING), "stray"),
        (live("Does FIFO leave recent prices in stock?", "recent prices", quote=RISING), "gives its answer"),
        (live("What does the passage say of inflation?", "Recent prices", quote=RISING), "can't see"),
        (live("Which tins does a grocer sell?", "The oldest goods", quote=RISING), "just given"),
        (live("Why is that so?", quote=RISING), "no `criteria`"),
        (live("Is closing stock \frac{1}{2} of cost?", "At recent prices", quote=RISING), "backslash"),
        (
            live("Prices rise from 2 by 4 steps of 0.1. Closing price?", "It is 2.4", quote=RISING),
            "`working`",
        ),
        (live("From 2, 4 falls of 0.1 give?", "1.7", quote=RISING, working=["2 − 0.1 × 4"]), "= 1.6"),
        (
            live(
                "From 2, 4 falls of 0.1 give?",
                "A closing price near 4",
                quote=RISING,
                working=["2 − 0.1 × 4"],
            ),
            "lack what",
        ),
        ({"criteria": 3}, "does not fit"),
    ],
)
def test_a_refused_probe_costs_no_answer_and_can_be_tried_again(probe, cause):
    begun(path := stock().path)
    refused = right(path, probe=probe)
    assert (cause in refused["refused"][0], refused["question"], marks(path)) == (True, None, {"P1": "✓"})
    assert examine(path, probe=DEEPER[0])["question"]["kind"] == "probe"


def test_a_figure_that_is_worked_out_is_shown_with_the_solvers_value():
    begun(path := stock().path)
    right(
        path, probe=live("From 2, 4 falls of 0.1 give?", "It is 1.6", quote=RISING, working=["2 − 0.1 × 4"])
    )
    assert "Worked out: 2 − 0.1 × 4 = 1.6" in examine(path, words="7.6", findings=["contradicted"])["say"]


def test_maths_reaches_the_learner_as_it_was_written():
    formula = r"$p(x_1 \mid x_2) = \frac{p(x_1, x_2)}{p(x_2)}$"
    notes("course/m.md", f"# Chance\n\nConditioning divides by the marginal. That is, {formula} always.\n")
    cells = {"cue": "What does conditioning do?", "answer": "divides by the marginal", "source": "m.md#L3"}
    begun(path := notes("course/t.md", text_of(row(1, **cells))).absolute())
    assert formula in examine(path, words="no", result="missed", note=f"Not {formula}")["say"].split(">")[1]
    assert read(path).spot("P1").note == f"Not {formula}"


@pytest.mark.parametrize(("level", "mark"), [("harder", "✓"), ("easier", "△")])
def test_the_open_question_can_be_swapped_and_an_easier_one_counts_as_hinted(level, mark):
    begun(path := stock().path)
    reply = examine(path, level=level, wordings={"P1": FRESH})
    assert (reply["question"]["text"], level in reply["next"]["do"]) == (FRESH["question"], True)
    right(path)
    assert marks(path) == {"P1": mark}


def test_an_open_probe_can_be_swapped_too():
    begun(path := stock().path)
    right(path, probe=DEEPER[0])
    assert examine(path, level="harder")["awaits"] == "wording"
    assert examine(path, probe=DEEPER[2])["question"]["text"] == DEEPER[2]["question"]


@pytest.mark.parametrize("mark", [{}, {"findings": ["met", "met"]}])
def test_without_a_mark_that_fits_the_words_are_stored_and_the_key_comes_back(mark):
    begun(path := stock().path)
    reply = examine(path, words="old ones", **mark)
    assert (reply["key"]["answer"], briefed(reply), marks(path)) == (ROWS[0]["answer"], ["P1"], {})
    assert follow(reply, "now", text={"result": "correct", "probe": DEEPER[0]})["question"]["kind"] == "probe"
    assert records(path)[0].words == "old ones"


def test_another_front_end_takes_the_session_back_by_starting():
    path = stock().path
    token = session.start(path, at=AT).question.token
    examine(path)
    examine(path)
    with pytest.raises(Refusal, match="no longer open"):
        session.answer(path, "from an old tab", question=token, at=AT)
    examine(path, words="?")
    assert session.start(path, at=AT).question.text == ROWS[1]["cue"]


def test_a_mock_is_worded_and_holds_its_marks_and_notes_to_the_end():
    path = write(text_of(*new_rows(2)))
    follow(call("start", path, "--mock", 2), "to examine")
    first = examine(path)["question"]["point"]
    waiting = examine(path, words="no", result="missed", note=BELIEF)
    assert (waiting["awaits"], waiting["result"], marks(path)) == ("wording", None, {})
    examine(path)
    assert (right(path)["summary"]["missed"], read(path).spot(first).note) == (1, BELIEF)


def test_a_configured_model_is_left_alone_while_an_assistant_examines(model, workers):
    begun(path := stock().path)
    workers.clear()
    assert (examine(path, words="old ones")["key"]["suggested"], right(path)["result"]) == (None, "correct")
    assert (model.calls, workers) == ([], [])


@pytest.mark.parametrize(("setting", "wish"), [("1", "only if"), ("all", "If they are right"), ("none", "")])
def test_the_setting_says_how_many_points_are_probed_as_a_matter_of_course(setting, wish):
    change_settings({"probes": setting})
    begun(path := stock().path)
    right(path, probe=DEEPER[0])
    do = call("skip", path)["next"]["do"]
    assert (wish in do, "`probe`" in do) == (True, bool(wish))


def test_a_turn_that_is_killed_anywhere_and_repeated_counts_once():
    for step in range(1, 100):
        path = write(text_of(*new_rows(2)))
        turn = {"question": begun(path)["question"]["token"], "words": "no", "result": "missed", "at": AT}
        with failing_at(step) as tried:
            session.examine(path, **turn)
        assert (session.examine(path, **turn).awaits, marks(path)) == ("learner", {"P1": "✗"})
        if len(tried) < step:
            break
    assert 3 < step < 99


def test_a_topics_session_does_not_hide_the_retests_that_are_due_elsewhere():
    path = write(f"## Bats\n\n{text_of(due_row(1), due_row(2))}\n## Owls\n\n{text_of(row(3))}")
    assert "no re-tests due here and 2 in other topics" in call("start", path, "--topic", "owls")["say"]
    ended = call("answer", path, "mine", "--result", "correct")
    assert "no re-tests due here and 2 in other topics" in ended["say"]
    assert follow(ended, "they go on")["question"]["point"] == "P1"


def test_other_calls_lead_back_to_the_examiner_and_pass_its_briefs_on():
    begun(path := stock().path)
    assert briefed(call("drop", path)) == ["P3"]
    examine(path, words="?")
    for reply in (call("lookup", path, "shrinkage"), call("stats", path), call("hint", path)):
        assert " examine " in command_for(reply, "they are ready")


def test_a_row_that_is_edited_after_its_brief_is_briefed_again():
    begun(path := stock().path)
    path.write_text(path.read_text("utf-8").replace(ROWS[1]["answer"], "cost, or less"), "utf-8")
    assert right(path)["briefs"][0]["key"] == ["cost, or less"]


def test_a_term_from_a_glossary_is_taught_from_the_section_that_explains_it():
    terms = {"osmosis": "water crossing a membrane", "solute": "what is dissolved", "tonicity": "its amount"}
    glossary = "".join(f"{term}\n: {meaning}\n\n" for term, meaning in terms.items())
    explained = "In osmosis, water is crossing the membrane because the solute can't."
    notes("course/m.md", f"# Cells\n\n## Glossary\n\n{glossary}## Osmosis\n\n{explained}\n")
    cells = {"cue": "What is osmosis?", "answer": terms["osmosis"], "source": "m.md#L6"}
    begun(path := notes("course/t.md", text_of(row(1, **cells))).absolute())
    say = examine(path, words="?")["say"]
    assert (explained in say, "dissolved" in say) == (True, False)


def test_a_probe_that_breaks_is_taught_from_the_section_that_it_quotes():
    begun(path := stock(count=1).path)
    quote = "Shrinkage is loss through theft or damage."
    right(path, probe=live("FIFO says ten are left, but eight are. Why?", "Theft or damage", quote=quote))
    assert f"(stock.md#L19):\n> {quote}" in examine(path, words="?")["say"]


def test_a_new_point_may_keep_its_own_question_and_a_retest_may_not():
    own = {"P1": {"question": ROWS[0]["cue"]}}
    assert begun(stock().path, **own)["refused"] == []
    assert "too like" in begun(write(text_of(row(1, **ROWS[0], **DUE))), **own)["refused"][0]


def test_a_mocks_first_brief_shows_the_style_of_the_papers():
    waiting = follow(call("start", with_a_paper(stock()).path, "--mock", 2), "to examine")
    assert (waiting["briefs"][0]["style"], "`style`" in waiting["next"]["do"]) == ([PAST], True)


def test_a_mistake_about_something_else_is_taught_and_retested_from_its_own_section():
    begun(path := stock(count=1).path)
    taught = examine(path, words="so", result="missed", note="You think that shrinkage leaves out theft.")
    assert "> Shrinkage is loss" in taught["say"]
    assert taught["briefs"][0]["passage"].startswith("Shrinkage is loss")


def test_the_summary_counts_the_probes_and_gives_each_weak_spots_mistake():
    begun(path := stock(count=1).path)
    right(path, probe=DEEPER[0])
    lines = examine(path, words="old prices", findings=["contradicted"], note=BELIEF)["summary"]["lines"]
    assert {"Probes: 0 held and 1 broke.", f"  {BELIEF}"} <= set(lines)


def test_after_easier_is_asked_for_a_probe_is_no_longer_a_matter_of_course():
    assert "add a `probe` that digs" in begun(path := stock().path)["next"]["do"]
    assert "Add a `probe` only if" in examine(path, level="easier", wordings={"P1": FRESH})["next"]["do"]


def test_the_first_question_takes_two_calls_even_when_a_review_is_the_days_default():
    path = write(text_of(*map(due_row, range(1, 16)), *new_rows(12, 16)))
    waiting = call("start", path, "--examine")
    assert (waiting["question"], waiting["offer"], briefed(waiting)) == (None, None, ["P1"])
    assert ("15 re-tests due" in waiting["say"], waiting["progress"]["length"]) == (True, 10)
    assert follow(waiting, "now", text={})["question"]["point"] == "P1"
    assert command_for(call("end", path), "they go on").endswith("--review --examine")


def test_starting_to_examine_leaves_a_question_open_and_goes_on_after_a_lesson():
    asked = begun(path := stock().path)["question"]
    assert call("start", path, "--examine")["question"]["token"] == asked["token"]
    examine(path, words="?", question=asked["token"])
    assert briefed(call("start", path, "--examine")) == ["P2"]


def test_a_call_that_needs_a_question_between_two_is_sent_on_to_examine():
    begun(path := stock().path)
    examine(path, words="?")
    assert call("skip", path)["error"]["message"].endswith("an `examine` with no words or mark goes on")
