"""`weakspot demo`."""

from pathlib import Path

import click

from weakspot.app.demo import copy_example
from weakspot.cli import study
from weakspot.cli.shared import say


@click.command("demo")
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path), required=False)
@click.option("--study", "then_study", is_flag=True, help="Start a session on it too.")
@click.pass_context
def command(context: click.Context, folder: Path | None, then_study: bool) -> None:
    """Copy the example subject, bookkeeping, to the home folder or to FOLDER.

    \b
    weakspot demo --study
    """
    subject, is_new = copy_example(folder)
    say(f"The example subject is {'now' if is_new else 'already'} in {subject.path}, and is yours to keep.")
    if then_study:
        context.invoke(study.command, subject=str(subject.path.absolute()))
    else:
        say(f"Next: weakspot study {subject.argument}")
