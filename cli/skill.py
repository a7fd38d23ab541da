"""`weakspot skill`."""

from pathlib import Path

import click

from weakspot.cli.shared import say
from weakspot.skill import install as installing


@click.group("skill")
def command() -> None:
    """Study inside Claude Code or Codex.

    \b
    weakspot skill install
    """


@command.command()
@click.option(
    "--to",
    "folders",
    metavar="FOLDER",
    multiple=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="A folder of skills, in place of ~/.claude/skills and ~/.agents/skills.",
)
def install(folders: tuple[Path, ...]) -> None:
    """Install the skill, tied to this program and this home folder. Do it again if either moves."""
    for file in installing.install(list(folders) or installing.usual_folders()):
        say(f"Installed {file}")
    say('Start the assistant afresh, and say "quiz me".')
