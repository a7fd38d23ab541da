"""A laptop's home folder in format 2, with a desktop's history, a join behind it and a conflict copy waiting.

`waves` is as git carries a subject, which both devices ingested into and redated before they had synced.
Never change those files, or make them again. A new format gets a folder of its own.
"""

import shutil
import zlib
from pathlib import Path

import pytest

from support import marks, read
from weakspot import session
from weakspot.app.sync import sync
from weakspot.home.places import find_subject
from weakspot.points.importing.identity import load_exported, load_seen
from weakspot.points.ingest.ledger import load_ledger
from weakspot.writer import history

FROZEN = Path(__file__).with_name("format-2")
AT = "2027-03-05T12:05"


@pytest.fixture
def tides(home, monkeypatch):
    monkeypatch.setenv("WEAKSPOT_DEVICE", "laptop")
    return shutil.copytree(FROZEN, home) / "tides.md"


def test_the_files_are_as_they_were_frozen():
    files = sorted((file for file in FROZEN.rglob("*") if file.is_file()), key=Path.as_posix)
    assert (len(files), zlib.crc32(b"".join(file.read_bytes() for file in files))) == (32, 3479060815)


@pytest.mark.parametrize("device", ["laptop", "a new one"])
def test_both_histories_are_read_with_a_renumbered_point_and_a_review_from_anki(tides, monkeypatch, device):
    monkeypatch.setenv("WEAKSPOT_DEVICE", device)
    answers = [(one.point, one.result) for one in history.marked_answers(find_subject(tides))]
    assert answers == [("P1", "missed"), ("P5", "correct"), ("P1", "correct"), ("P4", "easy"), ("P2", "weak")]


def test_the_session_goes_on_with_its_stored_answer(tides):
    assert session.start("tides", at=AT).question.words == "no idea, really"
    session.mark("tides", "missed", at=AT)
    assert marks(tides) == {"P1": "✗✓", "P2": "△✗", "P4": "★", "P5": "✓"}


def test_the_stored_versions_tell_which_copy_has_the_edit(tides):
    assert (sync("tides").disputes, read(tides).points["P3"].answer) == ([], "The flood tide")


def test_the_records_of_both_devices_are_read_as_one(tides):
    waves = find_subject("waves")
    ingested = {name: cue for name, (cue, _) in load_ledger(waves).points.items()}
    assert ingested == {name: read("waves").points[name].cue for name in ("P1", "P2", "P4")}
    assert ([*load_seen(waves).values()], len(load_exported(waves))) == (["P3"], 3)
    assert [(one.point, one.at[:10]) for one in history.marked_answers(waves)] == [("P1", "2027-03-02")]
