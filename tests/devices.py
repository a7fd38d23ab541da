"""Folders that stand for devices, and a stand-in for the tool that syncs them."""

import shutil
from pathlib import Path

from support import new_rows, read, text_of
from weakspot.app.sync import sync
from weakspot.home.conflicts import conflict_copies
from weakspot.home.places import find_subject
from weakspot.writer import history, save_answer
from weakspot.writer.edit import create_tracker

TRACKER = "---\nweakspot: 1\n---\n# Biology\n\n## Points\n\n### Cells\n\n" + text_of(*new_rows(6))


class Device:
    def __init__(self, name):
        Path(name).mkdir()
        self.name, self.path = name, Path(name, "bio.md").absolute()
        self.asked = []

    @property
    def subject(self):
        return find_subject(self.path)

    @property
    def text(self):
        return self.path.read_bytes().decode()

    @property
    def tracker(self):
        return read(self.path)

    @property
    def copies(self):
        return conflict_copies(self.path)

    def answer(self, point, result, day, **more):
        return save_answer(self.path, point, result, at=f"2027-03-{day:02}T12:00", **more)

    def edit(self, old, new):
        """By hand, in a text editor."""
        assert old in self.text
        self.path.write_bytes(self.text.replace(old, new, 1).encode())

    def add(self, line, below="P6"):
        own = self.tracker.points[below].line.text + "\n"
        self.edit(own, own + line)

    def marks(self):
        return {row.cue: row.schedule.marks for row in self.tracker.points.values() if row.schedule.marks}

    def answers(self):
        return [(one.point, one.result) for one in history.marked_answers(self.subject)]

    def sync(self, choices=None):
        return sync(self.path, choices)

    def take_state(self, other, *, only="*"):
        """Get the files that the other device has written in the state folder, and this one has not."""
        own = (self.subject.local.name, self.subject.history.name, "lock", "session.guard", "pending")
        self.subject.make_state()
        for file in other.subject.state.glob(only):
            there = self.subject.state / file.name
            if file.name in own:
                continue
            if file.is_dir():
                shutil.copytree(file, there, dirs_exist_ok=True)
            elif not there.exists() or there.stat().st_size < file.stat().st_size:
                shutil.copy(file, there)


def devices(count=2, text=TRACKER):
    """The first makes the tracker, and the others get a copy of that file alone."""
    first, *others = made = [Device(name) for name in ("laptop", "desktop", "tablet")[:count]]
    create_tracker(first.subject, text)
    for other in others:
        shutil.copy(first.path, other.path)
    return made


def collide(one, other, *, state="*"):
    """Leave both with the first one's tracker, and the other's as a conflict copy. `state` is what travels."""
    texts = one.path.read_bytes(), other.path.read_bytes()
    for here, there in ((one, other), (other, one)):
        here.path.write_bytes(texts[0])
        here.path.with_name(f"bio ({other.name}'s conflicted copy 2027-03-09).md").write_bytes(texts[1])
        if state:
            here.take_state(there, only=state)


def joined(one, other, *, state="*", choices=None):
    """Collide, join on both, and check that they agree and that joining again changes nothing."""
    collide(one, other, state=state)
    first, second = one.sync(choices), other.sync(choices)
    assert (first.disputes, second.disputes, one.copies, other.copies) == ([], [], [], [])
    assert (text := one.text) == other.text
    assert (one.sync().is_needed, other.sync().is_needed, one.text) == (False, False, text)
    return first.report
