"""`weakspot selftest`."""

import click

from weakspot.cli.shared import say
from weakspot.selftest.routes import compare_routes


@click.command("selftest")
def command() -> int:
    """Check that a session and tracker-write leave identical bytes.

    It studies a temporary copy of the example subject for three days, under each scheduler.

    \b
    weakspot selftest
    """
    failed = False
    for scheduler, saves, difference in compare_routes():
        say(
            f"{scheduler}: FAILED: {difference}"
            if difference
            else f"{scheduler}: {saves} saves, identical bytes"
        )
        failed = failed or bool(difference)
    say("The selftest failed." if failed else "The selftest passed.")
    return int(failed)
