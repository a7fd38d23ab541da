"""A small subject on stock, and replies that a good model would give for it."""

import time

from course_files import notes
from support import AT, read, row, text_of
from weakspot.home.clock import local_time
from weakspot.home.places import find_subject
from weakspot.points.papers.paper import Paper, PaperQuestion, Printed, store_paper
from weakspot.tutor import pool, worker
from weakspot.tutor.briefs import brief_for

NOTES = """\
# Stock

## FIFO

FIFO assumes that the oldest goods are sold first.

When prices rise, FIFO leaves closing stock at recent prices. Profit is then higher.

## Write-downs

Stock is held at the lower of cost and net realisable value.

## Counting

A stocktake is a physical count of goods at the year end.

## Shrinkage

Shrinkage is loss through theft or damage.
"""
ROWS = [
    {"cue": "What does FIFO assume?", "answer": "the oldest goods are sold first", "source": "stock.md#L5"},
    {
        "cue": "Stock is held at _____",
        "answer": "the lower of cost and net realisable value",
        "source": "stock.md#L11",
    },
    {
        "cue": "What is a stocktake?",
        "answer": "a physical count of goods at the year end",
        "source": "stock.md#L15",
    },
    {"cue": "What is shrinkage?", "answer": "loss through theft or damage", "source": "stock.md#L19"},
]


def stock(*more, count=4, queue=(), **first):
    """`first` are further cells of P1."""
    notes("course/stock.md", NOTES)
    rows = [row(n, **cells | (first if n == 1 else {})) for n, cells in enumerate(ROWS[:count], 1)]
    return find_subject(notes("course/t.md", text_of(*rows, *more, queue=queue)).absolute())


def brief(subject, point="P1"):
    tracker = read(subject.path)
    return brief_for(subject, tracker, tracker.points[point])


def asked(question, answer, *criteria):
    listed = [{"says": says, "passage": label} for says, label in criteria or [(answer, "S1")]]
    return {"question": question, "answer": answer, "criteria": listed}


def draft(question=None, answer="The oldest goods", *criteria, wrong=(), probes=()):
    fields = asked(question or "Under FIFO, which units leave the shop before any others?", answer, *criteria)
    return fields | {"wrong_choices": list(wrong), "probes": list(probes)}


PROBES = [
    asked(
        "With rising prices, how does FIFO value closing stock?", "At recent prices", ("Recent prices", "S3")
    ),
    asked("And what does inflation do to profit under FIFO?", "It is higher", ("Profit is higher", "S3")),
]


def findings(*found, mistake=""):
    listed = [{"criterion": f"C{n}", "finding": finding} for n, finding in enumerate(found, 1)]
    return {"findings": listed, "mistake": mistake}


def refill(subject, at=AT):
    return worker.refill(subject, local_time(at), lambda _: None)


def logged(subject):
    return [(event.what, event.point) for event in pool.events(subject)]


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def live(question, *criteria, quote="", working=()):
    """A wording or a probe, as it is written during a session."""
    return {"question": question, "criteria": list(criteria), "quote": quote, "working": list(working)}


FRESH = live("A grocer on FIFO has last month's tins and today's. Which does the ledger treat as gone?")
RISING = "When prices rise, FIFO leaves closing stock at recent prices."
DEEPER = [
    live("In inflation, what prices does FIFO put on what is left?", "Recent prices", quote=RISING),
    live("And what becomes of profit in such a year?", "Profit is higher", quote="Profit is then higher"),
    live("Suppose that prices fall. Where does FIFO leave profit?", "Profit is lower", quote=RISING),
]


PAST = "Discuss, with one example, how a trader values goods at the year end."


def with_a_paper(subject):
    store_paper(subject, Paper("a", "June", "june.md", [PaperQuestion("1", (), Printed(PAST))]))
    return subject
