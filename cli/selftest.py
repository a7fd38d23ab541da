"""`weakspot selftest`."""

import click

from weakspot.app.example_exercises import prove_exercises
from weakspot.cli.shared import say
from weakspot.selftest.comparing import compare_routes


@click.command("selftest")
def command() -> int:
    """Check that every way of studying leaves identical bytes, and that the exercises work out.

    It studies a temporary copy of the example subject for three days: through the Python API, tracker-write,
    turn, MCP and the dashboard. Then it recomputes each exercise's example, and its reconciliations over
    200 seeds.

    \b
    weakspot selftest
    """
    failed = False
    for scheduler, route, saves, difference in compare_routes():
        verdict = f"FAILED: {difference}" if difference else f"{saves} saves, identical bytes"
        say(f"{scheduler}, by {route}: {verdict}")
        failed = failed or bool(difference)
    exercises, seeds = prove_exercises()
    for problem in (problem for problems in exercises.values() for problem in problems):
        say(f"FAILED: {problem}")
    sound = sum(not problems for problems in exercises.values())
    say(f"exercises: {sound} of {len(exercises)} match their examples, and reconcile over {seeds} seeds")
    failed = failed or not 0 < sound == len(exercises)
    say("The selftest failed." if failed else "The selftest passed.")
    return int(failed)
