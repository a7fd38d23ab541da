"""The program that git runs to merge a tracker. `weakspot sync SUBJECT --git` sets it up."""

from pathlib import Path

import click

from weakspot.app.sync import merge_for_git
from weakspot.app.words.sync import findings
from weakspot.cli.shared import run, say
from weakspot.home.words import count, quoted


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("files", nargs=4, type=Path)
def command(files: tuple[Path, Path, Path, Path]) -> int:
    """Join BASE OURS THEIRS into OURS, for the TRACKER that is named last."""
    report, tracker = merge_for_git(*files), files[-1].as_posix()
    for line in findings(report):
        say(f"{tracker}: {line}", err=True)
    if report.disputes:
        needs = count(len(report.disputes), "choice")
        say(f"{tracker} needs {needs}; run `weakspot sync {quoted(f'./{tracker}')}`", err=True)
    return int(bool(report.disputes))


if __name__ == "__main__":
    run(command, json_errors=None, brief=True)
