"""Months of sessions, undo, hand edits, ingests and restores, each step compared with the model."""

import re
from collections import Counter
from datetime import timedelta

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from faults import model
from faults.sizes import sized, tally
from support import RESULTS, TODAY, new_rows, queued, read, row, text_of, write
from weakspot import session
from weakspot.home import Refusal
from weakspot.home.places import find_subject
from weakspot.points.ingest.run import ingest
from weakspot.writer import history, save_answer
from weakspot.writer.restoring import restore

COLUMNS = {"Point": 2, "Status": 5, "Needs": 6, "Marks": 7, "Due": 9}
NOTES = [
    "**Accrual**: a cost incurred but not yet paid",
    "**Ledger**: the book that holds every account",
    "**Equity**: what the owners could claim after debts",
    "**Invoice**: a bill sent to one customer",
    "**Goodwill**: value paid above identifiable net assets",
    "**Overdraft**: money drawn beyond the bank balance",
]
ANY_ROW = st.integers(0, 99)
done, spans = Counter(), []


class Months(RuleBasedStateMachine):
    @initialize(
        scheduler=st.sampled_from(["doubling", "fsrs"]),
        weeks=st.lists(st.lists(RESULTS, min_size=2, max_size=6), min_size=5, max_size=5),
    )
    def begin(self, scheduler, weeks):
        self.path, self.scheduler = write(text_of(*new_rows(8), scheduler=scheduler)), scheduler
        self.rows = {f"P{n}": model.Row() for n in range(1, 9)}
        self.day, self.notes, self.typed, self.standing = TODAY, 0, 0, 0
        self.start(5, review=False)
        for results in weeks:  # Hypothesis leaves rules out at random, and a run must span a month even so
            self.study_on_a_later_day(7, 5, 0, results)

    def teardown(self):
        spans.append((getattr(self, "day", TODAY) - TODAY).days)

    @property
    def at(self):
        return self.day.isoformat()

    def start(self, length, review):
        self.session, self.undoable, self.open = model.Session(length, review), [], None
        self.expect(session.start(self.path, length=length, review=review, at=self.at))
        done["sessions"] += 1

    def expect(self, reply):
        self.open = self.open or self.session.next_step(self.rows, self.day)
        asked = reply.question
        assert (asked and (asked.point, asked.kind)) == (self.open and self.open[:2])
        tried = sum(bool(step.result) and step.kind != "comeback" for step in self.session.steps)
        assert not asked or asked.number == (tried if asked.kind == "comeback" else tried + 1)

    def count(self, point, result, *, is_practice=False):
        """Returns how the model says that the answer is saved."""
        self.standing += 1
        done["answers"] += 1
        if is_practice or not model.counts(self.rows[point], self.day):
            return "practice"
        self.rows[point] = model.answered(self.rows[point], result, self.day, self.scheduler)
        return "written"

    @rule(
        days=st.sampled_from([1, 1, 2, 4, 7, 8, 20]),
        length=st.integers(1, 9),
        review=st.integers(0, 4),
        results=st.lists(RESULTS, max_size=12),
    )
    def study_on_a_later_day(self, days, length, review, results):
        if self.open and self.open.has_words:  # or else it would wait for its mark
            session.end(self.path, at=self.at)
        self.day += timedelta(days)
        self.start(length, review == 4)
        for result in results:
            if self.open:
                self.answer(result)

    @precondition(lambda self: self.open)
    @rule(result=RESULTS, hinted=st.booleans())
    def answer(self, result, hinted=False):
        step, before = self.open, self.rows[self.open.point]
        if hinted and not step.has_words:
            step = step._replace(is_hinted=True)
            session.hint(self.path, at=self.at)
        counted = "weak" if step.is_hinted and result in ("correct", "easy") else result
        reply = session.answer(self.path, "my words", result=result, at=self.at)
        assert reply.saved == self.count(step.point, counted, is_practice=step.kind == "comeback")
        self.moved_on(step._replace(result=counted, has_words=True), before, reply)

    @precondition(lambda self: self.open)
    @rule()
    def skip(self):
        self.moved_on(self.open, self.rows[self.open.point], session.skip(self.path, at=self.at))

    def moved_on(self, step, before, reply):
        self.session.steps.append(step)
        self.undoable.append((before, self.rows[step.point], self.line_of(step.point)))
        self.open = None
        self.expect(reply)
        self.agrees_with_the_model()

    @precondition(lambda self: self.session.steps and self.is_askable(self.session.steps[-1].point))
    @rule()
    def undo(self):
        step, (before, after, line) = self.session.steps[-1], self.undoable[-1]
        now = self.rows[step.point]
        if before != after and (now, self.line_of(step.point)) != (after, line):
            if now._replace(needs=after.needs, retired=after.retired) == after:
                return  # only its other cells were edited, which undo keeps; this model does not follow that
            with pytest.raises(Refusal, match="has changed since"):
                session.undo(self.path, at=self.at)
            return
        self.rows[step.point] = before if before != after else self.rows[step.point]
        self.standing -= bool(step.result)
        self.open = self.session.steps.pop()._replace(result=None)
        self.undoable.pop()
        self.expect(session.undo(self.path, at=self.at))
        done["undos"] += 1

    @rule(which=ANY_ROW, result=RESULTS, days_ago=st.sampled_from([0, 0, 3]))
    def script_saves(self, which, result, days_ago):
        if self.is_askable(point := self.some_row(which)):
            self.day -= timedelta(days_ago)
            assert save_answer(self.path, point, result, at=self.at).saved == self.count(point, result)
            self.day += timedelta(days_ago)

    @rule(which=ANY_ROW, other=ANY_ROW, column=st.sampled_from([*COLUMNS]), days=st.integers(-3, 9))
    def edit_a_cell(self, which, other, column, days):
        point, due = self.some_row(which), self.day + timedelta(days)
        old, needs = self.rows[point], self.some_row(other)
        if self.open and point == self.open.point and column == "Status":
            return
        value, self.rows[point] = {
            "Point": (f"{point} in other words, {other} \\| {days}?", old),
            "Status": ("" if old.retired else "retired", old._replace(retired=not old.retired)),
            "Needs": (needs, old._replace(needs=needs)) if needs != point else ("", old._replace(needs="")),
            "Marks": ("", old._replace(marks="")),
            "Due": (due.isoformat(), old._replace(due=due)),
        }[column]
        cells = re.split(r"(?<!\\)\|", line := self.line_of(point))
        cells[COLUMNS[column]] = f" {value} "
        self.edit(line, "|".join(cells))

    @rule(which=ANY_ROW)
    def type_a_row(self, which):
        self.typed += 1
        line, point = self.line_of(below := self.some_row(which)), f"T{self.typed}"
        end = "\r\n" if b"\r\n" in self.path.read_bytes() else "\n"
        self.edit(line, row(self.typed, cue=f"Typed {point}?").replace("P", "T", 1).rstrip() + end + line)
        rows = list(self.rows.items())
        rows.insert([*self.rows].index(below), (point, model.Row()))
        self.rows = dict(rows)

    @rule()
    def change_the_line_ends(self):
        self.edit(*(("\r\n", "\n") if b"\r\n" in self.path.read_bytes() else ("\n", "\r\n")))

    @rule()
    def ingest_the_notes(self):
        added = self.notes < len(NOTES)
        self.notes += added
        (notes := self.path.with_name("notes.md")).write_text("\n\n".join(NOTES[: self.notes]), "utf-8")
        ingest(self.path, [notes])
        points = [*read(self.path).points]
        assert ([one for one in points if one in self.rows], len(points)) == (
            [*self.rows],
            len(self.rows) + added,
        )
        self.rows = {point: self.rows.get(point, model.Row()) for point in points}
        done["ingests"] += 1

    @precondition(lambda self: self.open)
    @rule()
    def lose_the_file_and_restore_it(self):
        self.expect(session.start(self.path, at=self.at))
        self.path.write_bytes(b"")
        restore(find_subject(self.path))
        done["restores"] += 1

    @invariant()
    def agrees_with_the_model(self):
        tracker = read(self.path)
        found = {
            point.id: model.Row(
                *point.schedule,
                (spot := tracker.spot(point.id)) and spot[:2],
                "".join(point.needs),
                "retired" in point.status,
            )
            for point in tracker.points.values()
        }
        assert (list(found.items()), tracker.problems, queued(self.path)) == (list(self.rows.items()), [], [])

    @invariant()
    def the_history_holds_each_answer_once(self):
        assert len(history.marked_answers(find_subject(self.path))) == self.standing

    def some_row(self, which):
        return [*self.rows][which % len(self.rows)]

    def is_askable(self, point):
        return not self.rows[point].retired

    def line_of(self, point):
        return re.search(rf"(?m)^\| {point} \|[^\r\n]*", self.path.read_bytes().decode())[0]

    def edit(self, old, new):
        self.path.write_bytes(self.path.read_bytes().replace(old.encode(), new.encode()))
        done["hand edits"] += 1


def test_months_of_study_follow_the_model(quick_retries, figure):
    # Shrinking a run of months takes many minutes, and the steps that are printed tell as much.
    sizes = settings(max_examples=sized(5, 100), stateful_step_count=sized(40, 150), phases=[Phase.generate])
    run_state_machine_as_test(Months, settings=sizes)
    assert len(done) == 6
    assert max(spans) >= 30
    figure(f"Model: {len(spans):,} runs of up to {max(spans):,} days ({sum(spans):,} in all); {tally(done)}")
