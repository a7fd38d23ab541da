"""Recall points: a finding for each line, from the learner's ticks, a model or an assistant."""

import pytest

from chat import call, follow
from passages import CUE, LINES, LONG_LINES, recall_row
from stock import findings, refill
from support import AT, day, marks, read, row, run, text_of, write
from weakspot import session
from weakspot.app.settings import change_settings
from weakspot.home import Refusal
from weakspot.home.places import find_subject
from weakspot.tutor import pool

pytestmark = pytest.mark.usefixtures("workers")
SOME = ["met", "missing", "met"]


def answered(words="the same chance", lines=LINES, **options):
    session.start(path := write(text_of(recall_row(lines=lines), row(2))), at=AT, **options)
    return path, session.answer(path, words, at=AT)


@pytest.mark.parametrize("words", ["", " ".join(reversed(LINES))])
def test_the_lines_are_the_criteria_and_no_words_tick_them(words):
    path, reply = answered(words)
    assert (reply.key.by_line, reply.key.criteria, reply.key.findings) == (True, LINES, [])
    assert (reply.question.written, reply.key.why, marks(path)) == (False, [], {})


@pytest.mark.parametrize(("ticks", "sign"), [(["met"] * 3, "✓"), (SOME, "△"), (["missing"] * 3, "✗")])
def test_the_mark_follows_from_the_ticks(ticks, sign):
    path, _ = answered()
    session.mark(path, findings=ticks, at=AT)
    assert marks(path) == {"P1": sign}


def test_the_note_names_every_line_that_was_left_out_however_long_they_are():
    path, _ = answered(lines=LONG_LINES)
    session.mark(path, findings=["met", *["missing"] * 6], at=AT)
    assert [line[:20] in read(path).spot("P1").note for line in LONG_LINES] == [False, *[True] * 6]


def test_no_reply_says_a_line_twice():
    path, shown = answered()
    saved = session.mark(path, findings=SOME, at=AT)
    assert [reply.say.count(line) for reply in (shown, saved) for line in LINES] == [1] * 6
    assert f"2. Missing: {LINES[1]}" in saved.say


def test_a_key_of_one_line_is_marked_as_any_other():
    assert not answered(lines=["Chance"])[1].key.by_line


def test_check_knows_the_status():
    assert "recall" not in run("weakspot", "check", write(text_of(recall_row()))).stdout


def test_an_undo_brings_the_ticks_back_as_the_learners_own_and_a_direct_mark_drops_them():
    path, _ = answered()
    session.mark(path, findings=SOME, at=AT)
    reply = session.undo(path, at=AT)
    assert (reply.key.findings, reply.key.suggested, marks(path)) == (SOME, None, {})
    session.mark(path, "missed", at=AT)
    assert (marks(path), read(path).spot("P1").note) == ({"P1": "✗"}, "")


def test_the_lines_follow_an_edit_until_the_key_is_shown_and_then_stand():
    session.start(path := write(text_of(recall_row())), at=AT)
    path.write_text(text_of(recall_row(lines=LINES[:2])), "utf-8")
    assert session.answer(path, "", at=AT).key.criteria == LINES[:2]
    path.write_text(text_of(recall_row(lines=LONG_LINES)), "utf-8")
    assert session.start(path, at=AT).key.criteria == LINES[:2]
    with pytest.raises(Refusal, match="it has 2"):
        session.mark(path, findings=SOME, at=AT)
    assert session.mark(path, findings=SOME[:2], at=AT).result == "weak"


def test_in_a_mock_the_lines_are_ticked_at_the_end():
    session.start(path := write(text_of(recall_row(1), recall_row(2))), mock=2, at=AT)
    assert LINES[0] not in str(session.answer(path, "", at=AT).to_json())
    assert session.answer(path, "", at=AT).key.by_line
    assert session.mark(path, findings=SOME, at=AT).key.findings == []
    assert session.mark(path, findings=["met"] * 3, at=AT).summary.weak == 1


def test_a_model_marks_line_by_line_in_a_mock_too(model):
    model.replies["findings"] = findings(*SOME)
    session.start(path := write(text_of(recall_row())), mock=1, at=AT)
    said = session.answer(path, "words", at=AT).say
    marking = said.split("1 point answered")[0]
    assert (marks(path), f"2. Missing: {LINES[1]}" in marking) == ({"P1": "△"}, True)
    assert marking.count(LINES[1][:-1]) == 1


@pytest.mark.parametrize(
    ("ticks", "note"), [(SOME, "Nothing on draws."), (["met", "met", "missing"], "Did not say: Its error")]
)
def test_a_models_suggestion_ticks_the_boxes_and_its_reason_stands_only_with_them(model, ticks, note):
    change_settings({"marking": "suggest"})
    model.replies["findings"] = findings(*SOME, mistake="Nothing on draws.")
    path, reply = answered()
    assert (reply.key.findings, reply.key.suggested, reply.key.why) == (SOME, "weak", ["Nothing on draws."])
    session.mark(path, findings=ticks, at=AT)
    assert read(path).spot("P1").note.startswith(note)


def test_a_model_does_not_reword_one_and_no_drill_card_waits_for_that(model):
    studied = row(2, marks="✓", last=day(-1), due=day(9))
    refill(subject := find_subject(write(text_of(recall_row(), studied))))
    assert (list(pool.events(subject)), session.start(subject.path, at=AT).question.text) == ([], CUE)


def test_one_that_serves_as_a_drill_card_is_ticked_too(model):
    studied = recall_row(2, marks="✓", last=day(-1), due=day(9))
    assert session.start(path := write(text_of(row(1), studied)), at=AT).question.kind == "drill"
    assert session.answer(path, "", at=AT).key.criteria == LINES


def test_an_assistant_is_told_to_give_a_finding_for_each_line_and_the_learner_may_tick_after_an_undo():
    reply = follow(call("start", path := write(text_of(recall_row()))), "they answer", text="by chance")
    assert "one finding for each line" in reply["next"]["do"]
    assert follow(reply, "not", *SOME, text="Left out independence")["result"] == "weak"
    assert read(path).spot("P1").note == "Left out independence"
    assert follow(call("undo", path), "they say which lines", "met", "met", "met")["result"] == "correct"


def test_long_lines_that_were_left_out_are_cut_between_words():
    path, _ = answered(lines=[f"{word} " * 20 for word in ("randomness", "independence")])
    session.mark(path, findings=["missing", "missing"], at=AT)
    assert read(path).spot("P1").note == f"Did not say: {'randomness ' * 8}…; {'independence ' * 6}…"
