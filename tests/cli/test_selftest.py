import sys

import pytest
from click.testing import CliRunner

from exercises import shipped
from support import run
from weakspot.cli.selftest import command
from weakspot.selftest import routes


def test_the_selftest_passes():
    done = run("weakspot", "selftest")
    assert (done.returncode, done.stdout.count("identical bytes")) == (0, 3)
    assert "11 of 11 match their examples, and reconcile over 200 seeds" in done.stdout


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


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("second_interest = 697.89", "second_interest = 697.88", "the example has second_interest = 697.88"),
        ("<= 0.07", "<= 0.01", "the check “The last payment is like the others” fails"),
    ],
)
def test_it_fails_on_a_wrong_example_and_on_a_reconciliation_that_fails(monkeypatch, verdict, old, new, said):
    def copy_example(folder):
        (folder / "loan.exercise.toml").write_text(shipped("loan").replace(old, new), "utf-8")

    monkeypatch.setattr(routes, "SCHEDULERS", [])
    monkeypatch.setattr("weakspot.selftest.exercises.copy_example", copy_example)
    done = verdict()
    assert (done.return_value, done.output.count("FAILED: loan.exercise.toml:"), said in done.output) == (
        1,
        1,
        True,
    )
