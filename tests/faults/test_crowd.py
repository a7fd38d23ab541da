"""Eight workers save to one tracker through the real commands and servers, while ingest adds to it."""

import json
from collections import Counter
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import contextmanager
from datetime import date, timedelta
from itertools import cycle
from threading import Event
from typing import NamedTuple

from faults.sizes import sized, tally
from support import marks, new_rows, queued, read, records, row, run_apart, text_of, write
from weakspot.home import Refusal
from weakspot.selftest.routes import over_http
from weakspot.trackers.model import SIGNS
from weakspot.writer import replay

WORKERS, SAVES = 8, sized(16, 2000)
NO_COMEBACK = ("correct", "easy", "weak")  # so that every save changes the tracker


class Saved(NamedTuple):
    name: str  # the note or the words, which no other answer has
    result: str
    outcome: str


@contextmanager
def tracker_write(path, worker):
    point = (
        f"P{worker + 1}"  # a row of its own, or a later day could overtake an earlier and make it practice
    )

    def save(number, result):
        name, at = f"Save {number} of {point}", date(2100, 1, 2) + timedelta(number)
        done = run_apart("tracker-write", path, point, result, "--at", at, "--note", name, "--json")
        assert done.returncode in (0, 75), done.stdout
        return Saved(name, result, json.loads(done.stdout)["saved"])

    yield save


def in_the_session(call, worker):
    """All share the one session, and each answers whichever question is open."""

    def save(number, result):
        words = f"Answer {number} of worker {worker}"
        while True:
            try:
                return Saved(words, result, call("answer", words=words, result=result)["saved"])
            except Refusal as refusal:
                assert refusal.code == "no-session", refusal.message
                call("start", length=20)

    return save


@contextmanager
def turn(path, worker):
    def call(verb, words=None, **options):
        options = [part for name, value in options.items() for part in (f"--{name}", value)]
        reply = json.loads(run_apart("weakspot", "turn", verb, path, *filter(None, [words]), *options).stdout)
        if "error" in reply:
            raise Refusal(**reply["error"])
        return reply

    yield in_the_session(call, worker)


@contextmanager
def dashboard(path, worker):
    with over_http(path) as call:
        yield in_the_session(call, worker)


KINDS = [tracker_write, turn, dashboard]


def work(kind, path, worker, is_over):
    """Each does its share, so that the quickest kind can't do it all."""
    share = zip(range(SAVES // WORKERS), cycle(NO_COMEBACK))
    with kind(path, worker) as save:
        return [save(number, result) for number, result in share if not is_over.is_set()]


def keep_ingesting(path, is_over):
    """One more note each time. Returns how many."""
    (notes := path.with_name("notes")).mkdir()
    number = 0
    while not number or not is_over.is_set():
        number += 1
        (notes / f"week{number}.md").write_text(
            f"Q: What is in box {number}?\nA: Item {number * 7919}\n", "utf-8"
        )
        while (done := run_apart("weakspot", "ingest", path, notes)).returncode:
            assert "has held this lock" in done.stderr
    return number


def test_no_save_is_lost_among_eight_workers_and_an_ingest(figure):
    scripted = [row(n, marks="✓", last="2100-01-01", due="2100-01-02") for n in range(1, WORKERS + 1)]
    path = write(text_of(*scripted, *new_rows(SAVES, first=WORKERS + 1), scheduler="doubling"))
    kinds, is_over = [KINDS[worker % len(KINDS)] for worker in range(WORKERS)], Event()
    with ThreadPoolExecutor(WORKERS + 1) as threads:
        ingests = threads.submit(keep_ingesting, path, is_over)
        workers = [threads.submit(work, kind, path, number, is_over) for number, kind in enumerate(kinds)]
        wait(workers, return_when=FIRST_EXCEPTION)
        is_over.set()
    saves = [one for worker in workers for one in worker.result()]
    replay(path)

    history = records(path)
    assert (len(history), queued(path)) == (SAVES, [])
    assert {(one.words or one.note, one.result) for one in history} == {one[:2] for one in saves}
    signs = dict.fromkeys((f"P{n}" for n in range(1, WORKERS + 1)), "✓")
    for record in history:
        signs[record.point] = signs.get(record.point, "") + SIGNS[record.result]
    assert marks(path) == signs
    assert len(read(path).points) == WORKERS + SAVES + ingests.result()
    mix, outcomes = Counter(kind.__name__ for kind in kinds), Counter(one.outcome for one in saves)
    figure(f"Workers ({tally(mix)}): {tally(outcomes)}, during {ingests.result():,} ingests; none lost")
