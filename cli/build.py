"""`weakspot build`."""

from typing import Any

import click

from weakspot.app.building import BuildPlan, build, plan_build
from weakspot.app.words.building import built_in_words, failure_in_words, plan_in_words
from weakspot.cli.columns import labelled
from weakspot.cli.progress import progress_bar
from weakspot.cli.prompts import read_yes
from weakspot.cli.shared import say, subject_argument
from weakspot.cli.terminal import can_draw
from weakspot.home.places import Subject
from weakspot.points.building.parts import Scope


@click.command("build")
@subject_argument
@click.option(
    "--topic", metavar="TEXT", help="Only the sections under such a heading, or that speak of this."
)
@click.option("--file", metavar="NAME", help="Only this file's sections. NAME may hold a *.")
@click.option("--again", is_flag=True, help="Also the sections that a model has been through.")
@click.option(
    "--at-once", type=click.IntRange(1, 16), metavar="N", help="Requests at a time: 4, or 2 on this machine."
)
@click.option("--dry-run", is_flag=True, help="Give the estimate, and send nothing.")
@click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
def command(subject: str, at_once: int | None, dry_run: bool, yes: bool, **scope: Any) -> int:
    """Have your model write the points that a lecturer would ask. They wait for `weakspot confirm`.

    It gives an estimate of the tokens first. Stop it at any time, and it goes on from there.

    \b
    weakspot build biology
    weakspot build biology --file week3.pdf
    """
    plan = plan_build(subject, Scope(**scope))
    say(labelled("", plan_in_words(plan)))
    if dry_run or not plan.parts or (can_draw() and not yes and not read_yes("Go on?", default=True)):
        return 0
    return _run(plan, at_once)


def offer_build(subject: Subject) -> None:
    """After an ingest. Where nobody can be asked, it gives the command."""
    plan = plan_build(subject, Scope())
    offer = f"Your model can write the points that a lecturer would ask. {plan_in_words(plan)}"
    say("\n" + labelled("", offer))
    if can_draw() and read_yes("Build them now?", default=True):
        _run(plan)
    else:
        say(f"To do that: weakspot build {subject.argument}")


def _run(plan: BuildPlan, at_once: int | None = None) -> int:
    """Returns the exit status."""
    say("Building. Ctrl+C stops this, and keeps what is done.")
    with progress_bar("Building") as progress:
        built = build(plan, progress, at_once)
    for line in built_in_words(built) + failure_in_words(built):
        say(labelled("", line))
    say(f"Used today: {built.tokens_today:,} tokens.")
    if built.points:
        say(f"\nNext: weakspot confirm {plan.subject.argument}")
    return int(bool(built.failed))
