"""`weakspot coverage`."""

from itertools import groupby

import click

from weakspot.app import courses
from weakspot.app.courses import Coverage
from weakspot.cli.columns import labelled
from weakspot.cli.shared import json_option, print_json, say, subject_argument
from weakspot.home.places import find_subject


@click.command("coverage")
@subject_argument
@json_option
def command(subject: str, as_json: bool) -> None:
    """Show how much of the course has points, lecture by lecture, and what to do about each gap.

    \b
    weakspot coverage biology
    """
    found = courses.coverage(find_subject(subject))
    if as_json:
        print_json(courses.coverage_fields(found))
        return
    say_coverage(found, by_lecture=True)


def say_coverage(found: Coverage, *, by_lecture: bool = False) -> None:
    """Gaps that share their next step have it said once, under them."""
    say(labelled("", f"Covered: {courses.share_in_words(found.share)}."))
    width = len(f"{found.share.sections} of {found.share.sections}")
    for title, share in found.lectures if by_lecture and len(found.lectures) > 1 else ():
        say(labelled(f"  {f'{share.covered} of {share.sections}':>{width}}  ", title))
    for cause, gaps in groupby(found.gaps, key=lambda gap: gap.cause):
        say(f"\n{courses.HEADINGS[cause]}:")
        for step, alike in groupby(gaps, key=courses.next_step):
            say("\n".join(labelled("  ", courses.gap_in_words(gap), "      ") for gap in alike))
            say(labelled("    Next: ", f"{step}."))
