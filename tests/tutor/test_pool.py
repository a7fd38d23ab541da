"""The pool and its worker."""

import os
import signal
import subprocess
import sys
from functools import partial

import pytest

from course_files import notes
from model_server import Raw, plain_question
from stock import NOTES, logged, refill, stock, until
from support import AT, SCRIPTS, day, marks, row, run, run_apart, turn
from weakspot import session
from weakspot.app.settings import change_settings
from weakspot.home.places import find_subject
from weakspot.tutor import orders, pool, worker
from weakspot.tutor.failures import ModelFailure
from weakspot.writer.lock import locked


def written(subject):
    return [point for what, point in logged(subject) if what == "written"]


def right(subject, at=AT):
    return session.answer(subject.path, "mine", result="correct", at=at)


def test_the_first_question_comes_from_the_pool_with_no_call(model, workers):
    refill(subject := stock())
    assert len(pool.names(subject)) == len(model.calls) == 4
    reply = session.start(subject.path, at=AT)
    assert (reply.question.written, reply.key, len(model.calls), workers) == (True, None, 4, [])


def test_a_second_refill_makes_no_call(model):
    refill(subject := stock())
    refill(subject)
    assert len(model.calls) == 4


def test_after_a_nightly_refill_first_tries_come_from_the_pool(model, workers):
    assert run("weakspot", "demo").returncode == 0
    subject, tries = find_subject("bookkeeping"), []
    for today in range(8):  # to the first re-tests of weak spots
        refill(subject, f"{day(today)}T03:00")
        at = f"{day(today)}T18:00"
        reply = session.start(subject.path, at=at)
        while reply.question:
            if reply.question.kind not in ("comeback", "drill") and not reply.question.exercise:
                tries.append(reply.question.written)
            result = ["correct", "weak", "correct", "missed", "correct"][len(tries) % 5]
            reply = session.answer(
                subject.path, "mine", result=result if reply.question.kind != "comeback" else "correct", at=at
            )
    assert len(tries) > 40
    assert sum(tries) >= 0.9 * len(tries)


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("t.md", "oldest goods", "earliest goods"),
        ("stock.md", "Profit is then higher", "Profit is then lower"),
    ],
)
def test_a_changed_row_or_passage_drops_its_question(model, workers, file, old, new):
    refill(subject := stock())
    before, path = set(pool.names(subject)), subject.path.with_name(file)
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    assert not session.start(subject.path, at=AT).question.written
    refill(subject)
    assert written(subject) == ["P1", "P2", "P3", "P4", "P1"]
    assert (len(pool.names(subject)), len(before.intersection(pool.names(subject)))) == (4, 3)


def test_a_question_outlives_a_change_elsewhere_in_its_file(model, workers):
    refill(subject := stock())
    notes("course/stock.md", NOTES + "\n## Later\n\nMore to come.\n")
    refill(subject)
    assert len(model.calls) == 4
    assert session.start(subject.path, at=AT).question.written


@pytest.mark.parametrize("damage", [b"", b"[]", b'{"format": 1}', b'{"format": 2}', b"\xff"])
def test_a_damaged_pool_is_passed_over_and_filled_again(model, workers, damage):
    refill(subject := stock())
    for file in subject.pool.rglob("*.json*"):
        file.write_bytes(damage)
    assert session.start(subject.path, at=AT).question.text == "What does FIFO assume?"
    refill(subject)
    assert right(subject).question.written


def test_writing_stays_two_questions_ahead(model, workers):
    subject = stock()
    session.start(subject.path, at=AT)
    assert (workers, model.calls) == ([subject], [])
    worker.work(subject)
    assert written(subject) == ["P2", "P3"]
    assert right(subject).question.written
    worker.work(subject)
    assert written(subject) == ["P2", "P3", "P4"]


def test_the_end_of_a_session_fills_the_pool_for_the_next(model, workers):
    subject = stock()
    reply = session.start(subject.path, length=1, at=AT)
    while reply.question:
        reply = right(subject)
    worker.work(subject)
    assert written(subject) == ["P2", "P3", "P4"]


def test_a_comeback_and_a_re_test_are_worded_afresh(model, workers):
    refill(subject := stock())
    texts = [session.start(subject.path, at=AT).question.text]
    reply = session.answer(subject.path, "", result="missed", at=AT)
    while reply.question:
        texts += [reply.question.text] * (reply.question.point == "P1")
        worker.work(subject)
        reply = right(subject)
    worker.work(subject)
    texts.append(session.start(subject.path, at=day(1)).question.text)
    assert len({text.split("\n")[0] for text in texts} - {"What does FIFO assume?"}) == 3


def test_the_worker_needs_no_lock_on_the_tracker_and_a_second_one_stands_back(model):
    refill(subject := stock(count=1))
    subject = stock()
    with orders.worker_lock(subject, 0):
        assert not refill(subject)
    assert len(model.calls) == 1
    with locked(subject.lock, 0):
        assert refill(subject)
    assert len(model.calls) == 4


def test_a_withdrawn_model_stops_the_worker(model):
    model.replies["question"] = lambda call: change_settings({"provider": "none"}) and plain_question(call)
    refill(stock())
    assert len(model.calls) == 1


def test_writing_leaves_part_of_the_cap_for_marking(model):
    change_settings({"daily-tokens": "3000"})
    with pytest.raises(ModelFailure, match="cap"):
        refill(stock(*(row(n) for n in range(5, 11))))
    assert 0 < len(model.calls) < 10


def test_a_session_says_once_why_nothing_is_written_and_starts_no_more_workers(model, workers):
    model.replies["question"] = Raw(429)
    subject = stock()
    done = run("weakspot", "pool", "refill", subject.path, "--quiet")
    assert (done.returncode, done.stdout, len(model.calls)) == (1, "", 1)
    assert "rate limit" in done.stderr
    assert (
        "The model is writing no questions: its rate limit was reached."
        in session.start(subject.path, at=AT).notes
    )
    assert (right(subject).notes, workers) == ([], [])


def test_a_quiet_refill_of_every_subject_gets_past_a_damaged_one(model, home):
    run("weakspot", "demo")
    notes(home / "a.md", (home / "bookkeeping.md").read_text("utf-8").replace("| P2 |", "| P1 |"))
    done = run("weakspot", "pool", "refill", "--quiet")
    assert (done.returncode, done.stdout) == (1, "")
    assert "a.md:" in done.stderr
    assert len(pool.names(find_subject("bookkeeping"))) >= 10


def test_a_turn_in_its_own_process_returns_while_its_worker_writes(model):
    turn_apart = partial(turn, run=run_apart)
    model.seconds["question"] = 600
    subject = stock()
    assert (
        turn_apart("start", subject.path)["question"]["point"] == "P1"
    )  # which reads both streams to their end
    until(lambda: model.calls)
    assert turn_apart("answer", subject.path, "mine", "--result", "correct")["question"]["point"] == "P2"
    assert (len(model.asked("question")), orders.is_working(subject)) == (1, True)
    model.hurry.set()
    until(lambda: not orders.is_working(subject))
    assert turn_apart("answer", subject.path, "mine", "--result", "correct")["question"]["written"]


def test_an_ingest_ends_by_starting_the_worker(model):
    notes("stock.md", "# Stock\n\n**Shrinkage** is the loss of goods through theft or damage.\n")
    assert "in the background" in run("weakspot", "ingest", "stock", "stock.md", "--no-proposals").stdout
    until(lambda: pool.names(find_subject("stock")))


@pytest.mark.skipif(sys.platform == "win32", reason="it has no SIGKILL")
def test_study_goes_on_when_the_worker_dies(model):
    model.seconds["question"] = 600
    subject = stock()
    with subprocess.Popen([SCRIPTS / "weakspot", "pool", "refill", subject.path]) as doomed:
        until(lambda: model.calls)
        turn("start", subject.path)
        os.kill(doomed.pid, signal.SIGKILL)
    model.hurry.set()
    assert turn("answer", subject.path, "mine", "--result", "correct")["question"]["point"] == "P2"
    assert marks(subject.path) == {"P1": "✓"}
    until(lambda: written(subject) == ["P3", "P4"])


def test_a_drop_that_is_logged_by_its_cause_alone_is_read_as_one():
    subject = stock()
    subject.pool.mkdir(parents=True, exist_ok=True)
    (subject.pool / "log.jsonl").write_text('{"what": "gives its answer away", "point": "P1", "text": ""}\n')
    assert list(pool.events(subject)) == [("dropped", "P1", "", "gives its answer away", False)]
