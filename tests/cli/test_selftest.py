import sys

import pytest
from click.testing import CliRunner

from support import run
from weakspot.cli.selftest import command
from weakspot.selftest import routes


def test_the_selftest_passes():
    done = run("weakspot", "selftest")
    assert (done.returncode, done.stdout.count("identical bytes")) == (0, 3)


@pytest.fixture
def verdict(monkeypatch):
    monkeypatch.setattr(routes, "SCHEDULERS", ["fsrs"])
    return lambda: CliRunner().invoke(command, standalone_mode=False)


def test_it_fails_when_the_session_is_changed(monkeypatch, verdict):
    monkeypatch.setattr("weakspot.session.sitting.after_hint", lambda result: result)
    done = verdict()
    assert (done.return_value, "fsrs: FAILED: line" in done.output) == (1, True)


def test_it_fails_when_the_command_is_changed(monkeypatch, verdict):
    changed = (
        "from weakspot.engine import answers; answers.RETEST_AFTER *= 2; "
        "from weakspot.cli.tracker_write import main; main()"
    )
    monkeypatch.setattr(routes, "tracker_write_command", lambda: [sys.executable, "-c", changed])
    done = verdict()
    assert (done.return_value, "fsrs: FAILED: line" in done.output) == (1, True)
