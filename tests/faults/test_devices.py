"""Two and three devices answer, undo, edit, ingest and exchange files, in a seeded random order."""

import re
import shutil
from collections import defaultdict
from contextlib import suppress
from datetime import datetime, timedelta
from random import Random

import pytest
from devices import TRACKER, devices

from course_files import notes
from faults.carriers import Cloud, Git, SyncTool
from faults.sizes import sized
from support import row
from weakspot import session
from weakspot.engine.answers import Answer, PointState, replay_answers
from weakspot.engine.days import now_at
from weakspot.home.errors import Refusal
from weakspot.points.ids import fresh_ids
from weakspot.points.ingest.run import ingest
from weakspot.trackers.cells import set_cells
from weakspot.trackers.model import SIGNS, Schedule
from weakspot.writer import history, save_answer, splices, undo_last
from weakspot.writer.edit import edit_tracker

TERMS = {"neap": "the smallest range", "spring": "the largest range", "slack": "no current at all"}
CARRIERS = {
    "a cloud folder": (lambda all_: Cloud(all_, with_state=True), sized(6, 150)),
    "a cloud folder with no dot-folders": (lambda all_: Cloud(all_, with_state=False), sized(4, 100)),
    "git": (Git, sized(1, 20)),
    "git with the driver": (lambda all_: Git(all_, with_driver=True), sized(1, 20)),
    "git, rebasing with the driver": (lambda all_: Git(all_, with_driver=True, rebases=True), sized(0, 10)),
    "rclone": (lambda all_: SyncTool(all_, "rclone"), sized(0, 10)),
    "unison": (lambda all_: SyncTool(all_, "unison"), sized(0, 10)),
}


def name_of(point):
    """What a point is known by here, through every edit and every new ID."""
    return re.search(rf"Question \d+|{'|'.join(TERMS)}", point.cue)[0]


class Learner:
    """Works on any of the devices, and keeps its own account of what it did."""

    def __init__(self, seed, carrier):
        self.random = Random(seed)
        self.scheduler = ("fsrs", "fsrs", "doubling")[seed % 3]
        self.devices = devices(2 + seed % 2, TRACKER.replace("weakspot: 1", f"scheduler: {self.scheduler}"))
        self.carrier, self.time, self.made = carrier(self.devices), datetime(2027, 3, 1, 9), 6
        self.answers = {}  # by their times: the point, the answer, and whether its device counted it
        self.names = {name_of(point) for point in self.devices[0].tracker.points.values()}
        self.edits = defaultdict(list)
        for (
            device
        ) in self.devices:  # an edit from before a device's first session can't be told to be its own
            self.start(device)

    def pick(self, device):
        points = list(device.tracker.points.values())
        return self.random.choice(points[:2] + points[6:])  # few, so that the devices collide

    def answer(self, device):
        point, result = self.pick(device), self.random.choice(list(SIGNS))
        answer = Answer(result, now_at(self.time, 4), f"At {self.time}", probe=self.random.random() < 0.15)
        receipt = save_answer(
            device.path, point.id, result, at=self.time, note=answer.note, probe=answer.probe
        )
        self.answers[self.time] = name_of(point), answer, receipt.saved == "written"

    def undo(self, device):
        before = history.marked_answers(device.subject)
        with suppress(Refusal):
            undo_last(device.path)
        for undone in {*(one.at for one in before)} - {
            one.at for one in history.marked_answers(device.subject)
        }:
            self.answers.pop(datetime.fromisoformat(undone).replace(tzinfo=None), None)

    def edit(self, device):
        point, column = self.pick(device), self.random.choice([1, 2])
        value = f"{name_of(point)}, as of {self.time}"
        text = set_cells(point.line.text, {column: value})
        if point.id in ("P1", "P2"):
            device.edit(point.line.text, text)
        else:  # a new point that is reworded by hand, and renumbered elsewhere, is kept twice
            edit_tracker(device.subject, lambda _: [splices.rewrite(point.line, text)])
        self.edits[name_of(point), column].append((device.name, value))

    def add(self, device):
        self.made += 1
        point_id = next(fresh_ids(device.subject, device.tracker))
        device.add(row(self.made).replace(f"P{self.made}", point_id))
        self.names.add(f"Question {self.made}")

    def ingest(self, device):
        term = self.random.choice(list(TERMS))
        text = f"A **{term} tide** is a tide with {TERMS[term]}.\n"
        ingest(device.path, [notes(device.path.with_name(f"{term}.md"), text)])
        self.names.add(term)

    def start(self, device):
        session.start(device.path, at=self.time)

    def exchange(self, device):
        self.carrier.exchange(device)

    def live(self, steps):
        weights = {"answer": 12, "undo": 2, "edit": 2, "add": 1, "ingest": 1, "start": 1, "exchange": 5}
        for action in self.random.choices(list(weights), list(weights.values()), k=steps):
            self.time += timedelta(days=self.random.choice([0, 0, 1, 3]), minutes=1)
            getattr(self, action)(self.random.choice(self.devices))
        for device in self.devices + self.devices[:-1]:
            self.exchange(device)
        if len({device.text for device in self.devices}) > 1:  # a history may have added to what arrived
            for device in self.devices:
                self.exchange(device)

    def on_one_device(self, name):
        counted = [answer for point, answer, counts in self.answers.values() if point == name and counts]
        return replay_answers(PointState(Schedule(), None), counted, self.scheduler)


@pytest.mark.parametrize(
    ("carrier", "seed"), [(name, seed) for name, (_, runs) in CARRIERS.items() for seed in range(runs)]
)
def test_the_devices_end_with_one_tracker_that_has_everyones_work(carrier, seed):
    if carrier in ("rclone", "unison") and not shutil.which(carrier):
        pytest.skip(f"{carrier} is not installed")
    learner = Learner(seed, CARRIERS[carrier][0])
    learner.live(steps=40)
    first, *others = learner.devices
    assert [device.text for device in others] == [first.text] * len(others)
    tracker = first.tracker
    rows = defaultdict(list)
    for point in tracker.points.values():
        rows[name_of(point)].append(point)
    assert (rows.keys(), tracker.problems) == (learner.names, [])
    for (name, column), edits in learner.edits.items():
        last_on_each_device = dict(edits).values()
        assert any(point[column] in last_on_each_device for point in rows[name])
    twice = {name for name in rows if len(rows[name]) > 1}
    if "no dot-folders" in carrier:
        # A device that never saw a new point being reworded can't tell it from another point.
        assert twice <= {name for name, _ in learner.edits} - {"Question 1", "Question 2"}
        for name, answer, counts in learner.answers.values():
            marks = "".join(point.schedule.marks for point in rows[name])
            assert not counts or answer.probe or SIGNS[answer.result] in marks
        return
    assert not twice
    points = {name: point for name, [point] in rows.items()}
    for dispute in (dispute for device in learner.devices for dispute in device.asked):
        assert all(" as of " in value for value in dispute.values)  # so both copies had edited it
    for name, point in points.items():
        assert (name, point.schedule, tracker.spot(point.id)) == (name, *learner.on_one_device(name))
    counted = [
        (points[name].id, answer.result) for name, answer, counts in learner.answers.values() if counts
    ]
    for device in learner.devices:
        recorded = history.marked_answers(device.subject)
        assert len(recorded) == len(learner.answers)
        assert [(one.point, one.result) for one in recorded if one.change] == counted
