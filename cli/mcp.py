"""`weakspot mcp`."""

import json
from pathlib import Path

import click

from weakspot.cli.shared import home_option, say, subjects_argument
from weakspot.home.places import find_subject
from weakspot.home.program import program
from weakspot.skill import install
from weakspot.trackers.read import read_tracker


@click.command("mcp")
@subjects_argument
@home_option
@click.option(
    "--folder",
    "folders",
    metavar="PATH",
    multiple=True,
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    help="Let the assistant make subjects from the course files in this folder.",
)
@click.option("--config", is_flag=True, help="Print the entry for Claude Desktop's settings, and exit.")
def command(subjects: tuple[str, ...], folders: tuple[Path, ...], config: bool) -> None:
    """Serve study to an assistant with no shell, by MCP over standard input and output.

    It reaches the subjects in the home folder, and those named here.

    \b
    weakspot mcp --config --folder ~/courses
    weakspot mcp ~/vault/biology.md
    """
    others = [find_subject(find_subject(name).path.absolute()) for name in subjects]
    for subject in others:
        if not subject.file.is_file():
            read_tracker(subject)  # which refuses it by name
    if config:
        executable, *arguments = program()
        arguments += ["mcp", *install.home_option(), *(str(one.path) for one in others)]
        arguments += [word for folder in folders for word in ("--folder", str(folder))]
        say(json.dumps({"mcpServers": {"weakspot": {"command": executable, "args": arguments}}}, indent=2))
        return
    from weakspot.skill.server import server

    server(others, folders).run()
