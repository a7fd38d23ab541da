"""`weakspot coverage`."""

import click

from weakspot.app.coverage import coverage
from weakspot.app.words.coverage import coverage_fields, covered_in_words, gaps_with_commands
from weakspot.cli.columns import labelled
from weakspot.cli.shared import json_option, print_json, say, subject_argument
from weakspot.points.coverage.gaps import Coverage


@click.command("coverage")
@subject_argument
@json_option
def command(subject: str, as_json: bool) -> None:
    """Show how much of the course has points, lecture by lecture, and what to do about each gap.

    \b
    weakspot coverage biology
    """
    found = coverage(subject)
    if as_json:
        print_json(coverage_fields(found))
        return
    say_coverage(found, by_lecture=True)


def say_coverage(found: Coverage, *, by_lecture: bool = False) -> None:
    say(labelled("", covered_in_words(found.share)))
    width = len(f"{found.share.sections} of {found.share.sections}")
    for title, share in found.lectures if by_lecture and len(found.lectures) > 1 else ():
        say(labelled(f"{share.covered} of {share.sections}  ".rjust(width + 4), title))
    for _, heading, by_step in gaps_with_commands(found):
        say(f"\n{heading}:")
        for step, gaps in by_step.items():
            say("\n".join(labelled("  ", gap, "      ") for gap in gaps))
            say(labelled("    Next: ", step))
