"""A home folder as format 1 left it, in mid-session. Every later version must open it whole.

Never change those files, or make them again. A new format gets a folder of its own.
"""

import json
import shutil
import zlib
from pathlib import Path

import pytest

from support import marks, queued, read, records, run
from weakspot import session
from weakspot.home.places import find_subject
from weakspot.home.settings import load_settings
from weakspot.skill.jobs import jobs

FROZEN = Path(__file__).with_name("format-1")
AT = "2027-03-03T12:00"


@pytest.fixture
def tides(home):
    return shutil.copytree(FROZEN, home) / "tides.md"


def test_the_files_are_as_they_were_frozen():
    files = sorted((file for file in FROZEN.rglob("*") if file.is_file()), key=Path.as_posix)
    assert (len(files), zlib.crc32(b"".join(file.read_bytes() for file in files))) == (16, 2136040561)


def test_the_tracker_the_history_and_the_settings_are_read_whole(tides):
    assert (run("weakspot", "check", "tides").returncode, len(read(tides).points)) == (0, 9)
    assert (marks(tides), read(tides).spot("P1").note) == ({"P1": "✗", "P3": "✓", "P4": "★"}, "Said neap")
    assert [(one.point, one.result) for one in records(tides)] == [
        ("P1", "missed"),
        ("P3", "weak"),
        ("P3", None),
        ("P3", "correct"),
        ("P4", "easy"),
        ("P1", "correct"),
    ]
    assert (load_settings().probes, load_settings().daily_tokens) == ("all", 5000)


def test_the_failed_save_counts_once_and_the_session_goes_on_with_its_stored_answer(tides):
    reply = session.start("tides", at=AT)
    assert (reply.question.point, reply.question.words, reply.plan.exam) == (
        "P3",
        "when the range is least",
        "2027-04-20",
    )
    assert session.mark("tides", "correct", at=AT).summary.correct == 2
    assert (marks(tides), queued(tides)) == ({"P1": "✗✓", "P3": "✓✓", "P4": "★"}, [])


def test_the_pool_is_asked_from_once_its_sources_have_been_looked_at(tides):
    session.end("tides", at=AT)
    assert not any(job.id.startswith("P5@") for job in jobs(find_subject("tides"), "questions", at=AT).jobs)
    assert session.start("tides", topic="Timing", at=AT).question.text.startswith(
        "What makes each day's high water"
    )


def test_ingest_adds_nothing_and_the_deletion_can_be_undone(tides):
    run("weakspot", "ingest", "tides", tides.with_name("tides-notes"))
    assert len(read(tides).points) == 9
    run("weakspot", "delete", "tides", "--undo")
    assert "P2" in [one["id"] for one in json.loads(run("weakspot", "list", "tides", "--json").stdout)]
