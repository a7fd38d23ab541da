"""`weakspot mcp`."""

import json
from pathlib import Path

import click

from weakspot.app.program import home_arguments, program
from weakspot.app.subjects import subjects_to_serve
from weakspot.cli.shared import home_option, say, subjects_argument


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
    others = [*subjects_to_serve(subjects).values()]
    if config:
        executable, *arguments = program()
        arguments += ["mcp", *home_arguments(), *(str(one.path) for one in others)]
        arguments += [word for folder in folders for word in ("--folder", str(folder))]
        say(json.dumps({"mcpServers": {"weakspot": {"command": executable, "args": arguments}}}, indent=2))
        return
    from weakspot.skill.server import server

    server(others, folders).run()
