"""Faults that users of similar tools have met, where they take several parts of Weakspot together."""

import pytest

from course_files import notes
from stock import draft, refill, stock
from support import AT, HEADER, day, marks, read, row, text_of, write
from weakspot import session
from weakspot.engine.questions import choices
from weakspot.home import Refusal
from weakspot.points.ingest.run import ingest
from weakspot.writer import save_answer


@pytest.mark.parametrize("note", ["[[L4|Bayes]]", "$P(A|B)$"])
def test_a_note_with_a_pipe_is_escaped_and_reads_back_the_same(note):
    save_answer(path := write(text_of(row(1))), "P1", "weak", at=AT, note=note)
    assert note.replace("|", "\\|").encode() in path.read_bytes()
    assert (read(path).spot("P1").note, read(path).problems) == (note, [])


def test_merge_markers_stop_one_subject_and_no_other(home):
    text = f"{HEADER}<<<<<<< HEAD\n{row(4)}=======\n{row(4, marks='✓')}>>>>>>> theirs\n"
    path, other = notes(home / "a.md", text), notes(home / "b.md", text_of(row(4)))
    with pytest.raises(Refusal, match=r"a\.md:3: merge markers on lines 3, 7"):
        save_answer("a", "P4", "easy", at=AT)
    save_answer("b", "P4", "easy", at=AT)
    assert (path.read_bytes(), marks(other)) == (text.encode(), {"P4": "★"})


def test_before_an_exam_a_weak_answer_is_re_tested_and_later_rows_are_spread_out():
    later = [row(n, marks="✓✓✓", last=day(-30), due=day(30)) for n in range(2, 62)]
    path = write(
        f"---\nexam: {day(5)}\n---\n" + text_of(row(1, marks="✓✓✓", last=day(-60), due=day(0)), *later)
    )
    save_answer(path, "P1", "weak", at=AT)
    days = []
    for today in map(day, range(5)):
        reply = session.start(path, length=99, review=True, at=today)
        days.append([])
        while reply.question:
            days[-1].append(reply.question.point)
            reply = session.answer(path, "x", result="correct", at=today)
    assert sorted(point for asked in days for point in asked) == sorted(read(path).points)
    assert ("P1" in days[4], max(map(len, days)) <= 20) == (True, True)


def test_an_answer_with_a_blank_line_and_a_table_is_shown_whole():
    text = "Q: What is the entry?\nA: As follows:\n\n| Debit | Credit |\n|-|-|\n| Cash | Sales |\n"
    ingest("s", [notes("a.md", text)])
    session.start("s", at=AT)
    assert "As follows:\nDebit | Credit\nCash | Sales" in session.answer("s", "x", at=AT).say


def test_shuffled_choices_come_back_in_the_same_order(model, workers, monkeypatch):
    monkeypatch.setattr("weakspot.tutor.writing._kind", lambda *_: "choice")
    model.replies["question"] = draft(wrong=["The newest goods", "The dearest goods", "The lightest goods"])
    refill(subject := stock(count=1))
    first = session.start(subject.path, at=AT).question
    assert len(choices(first.text)) == 4
    assert [session.start(subject.path, at=AT).question for _ in range(3)] == [first] * 3


@pytest.mark.parametrize("key", ["cre\u0300me bru\u0302le\u0301e", "crème\xa0brûlée"])
def test_a_key_as_a_mac_or_a_web_page_gives_it_matches_the_typed_words(key):
    session.start(path := write(text_of(row(1, answer=key))), at=AT)
    assert session.answer(path, "crème brûlée", at=AT).result == "correct"
