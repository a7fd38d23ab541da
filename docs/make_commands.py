"""Print the command reference: python docs/make_commands.py > docs/commands.md"""

import click

from weakspot.cli.main import weakspot
from weakspot.cli.tracker_write import tracker_write


def describe(command: click.Command, parent: click.Context | None = None) -> None:
    context = click.Context(command, parent, command.name, terminal_width=100)
    print(f"\n## {context.command_path}\n\n```\n{command.get_help(context)}\n```")
    if isinstance(command, click.Group):
        for name in command.list_commands(context):
            if subcommand := command.get_command(context, name):
                describe(subcommand, context)


print("# Commands\n\nMade from each command's `--help` by `docs/make_commands.py`.")
describe(weakspot)
describe(tracker_write)
