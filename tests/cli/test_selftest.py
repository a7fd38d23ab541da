import sys

import pytest
from click.testing import CliRunner

from exercises import shipped
from support import run
from weakspot.cli.selftest import command
from weakspot.selftest import comparing


def test_the_selftest_passes(monkeypatch):
    """Its hundred short commands run in this process. CI runs them all from the wheel too."""
    monkeypatch.setattr(
        "weakspot.selftest.routes.run", lambda *words, stdin="": run(*words, stdin=stdin).stdout
    )
    done = run("weakspot", "selftest")
    passed = [line.partition(":")[0] for line in done.stdout.splitlines() if "identical bytes" in line]
    assert (done.returncode, passed) == (
        0,
        [f"fsrs, by {route}" for route in ("tracker-write", "turn", "MCP", "HTTP")]
        + ["doubling, by tracker-write", "sm2, by tracker-write"],
    )
    assert "11 of 11 match their examples, and reconcile over 200 seeds" in done.stdout


@pytest.fixture
def verdict(monkeypatch):
    monkeypatch.setattr(comparing, "SCHEDULERS", ["fsrs"])
    monkeypatch.setattr("weakspot.selftest.script._DAYS", (0, 8))
    return lambda: CliRunner().invoke(command, standalone_mode=False)


def test_it_fails_when_the_session_is_changed(monkeypatch, verdict):
    monkeypatch.setattr(comparing, "ROUTES", {})
    monkeypatch.setattr("weakspot.session.saving.after_hint", lambda result: result)
    monkeypatch.setattr("weakspot.selftest.script._MOVES", ["hinted"])
    done = verdict()
    assert (done.return_value, "by tracker-write: FAILED: line" in done.output) == (1, True)


def test_it_fails_for_each_command_that_is_changed(monkeypatch, verdict):
    changed = "from weakspot.engine import answers; answers.RETEST_AFTER *= 2; from weakspot.cli.{} import main; main()"
    monkeypatch.setattr("weakspot.selftest.script._MOVES", ["missed", "correct"])
    monkeypatch.setattr("weakspot.selftest.script._LENGTH", 1)
    modules = {"weakspot": "main", "tracker-write": "tracker_write"}
    monkeypatch.setattr(
        "weakspot.selftest.routes.program", lambda name: [sys.executable, "-c", changed.format(modules[name])]
    )
    done = verdict()
    assert done.return_value == 1
    for route in ("tracker-write", "turn", "MCP", "HTTP"):
        assert f"by {route}: FAILED: line" in done.output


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

    monkeypatch.setattr(comparing, "SCHEDULERS", [])
    monkeypatch.setattr("weakspot.app.example_exercises.copy_example", copy_example)
    done = verdict()
    assert (done.return_value, done.output.count("FAILED: loan.exercise.toml:"), said in done.output) == (
        1,
        1,
        True,
    )
