"""`weakspot check`."""

import click

from weakspot.app.check import TrackerCheck, check_file
from weakspot.cli.shared import at_option, json_option, print_json, say, subject_argument
from weakspot.home.clock import At
from weakspot.home.words import count
from weakspot.trackers.markup import plain


@click.command("check")
@subject_argument
@click.option("--fix", "mend", is_flag=True, help="Add missing columns, and IDs for rows that have none.")
@json_option
@at_option
def command(subject: str, mend: bool, as_json: bool, at: At) -> int:
    """Name every problem in a tracker, as file:line. Exits with 1 if any is an error.

    It works out each exercise's example, and its checks over 200 seeds. Given one exercise file in place of
    a subject, it also prints the example.

    \b
    weakspot check bookkeeping --fix
    weakspot check loan.exercise.toml
    """
    checked = check_file(subject, mend=mend, at=at)
    errors = sum(problem.is_error for problem in checked.problems)
    for done in checked.fixes if isinstance(checked, TrackerCheck) else ():
        say(done, err=as_json)
    if as_json:
        print_json([{"message": message, "error": is_error} for message, is_error in checked.problems])
        return int(errors > 0)
    for problem in checked.problems:
        say(problem.message)
    if isinstance(checked, TrackerCheck):
        _say_tally(checked, errors)
    elif checked.example:
        say(plain(checked.example))
        say(f"\n{checked.file}: it works out, and reconciles over {checked.seeds} seeds.")
    return int(errors > 0)


def _say_tally(checked: TrackerCheck, errors: int) -> None:
    if checked.queued:
        replay = f"tracker-write {checked.subject.argument} --replay"
        say(f"{count(checked.queued, 'answer')} queued; `{replay}` retries now.")
    if checked.points is not None:
        warnings = len(checked.problems) - errors
        tally = (
            f"{count(errors, 'error')}, {count(warnings, 'warning')}" if checked.problems else "no problems"
        )
        say(f"{checked.subject.path}: {count(checked.points, 'point')}, {tally}.")
