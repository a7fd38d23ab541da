"""The `weakspot` command. Each subcommand is imported only when it is run."""

import sys
from datetime import datetime
from importlib import import_module
from typing import cast

import click

from weakspot.cli.shared import at_option, json_option, run

_CURATING = ("confirm", "drop", "rename", "merge", "link")
_COMMANDS = (
    "demo",
    "ingest",
    "import",
    "export",
    "study",
    "serve",
    "due",
    "exam",
    "stats",
    "list",
    "show",
    "new",
    "find",
    "delete",
    "check",
    "verify",
    *_CURATING,
    "teach",
    "config",
    "pool",
    "restore",
    "turn",
    "selftest",
)


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        cmd_name = "find" if cmd_name == "f" else cmd_name
        if cmd_name in _CURATING:
            return cast(click.Command, getattr(import_module("weakspot.cli.curate"), cmd_name))
        return import_module(f"weakspot.cli.{cmd_name}").command if cmd_name in _COMMANDS else None


@click.group(cls=_LazyGroup, invoke_without_command=True)
@click.version_option(package_name="weakspot")
@json_option
@at_option
@click.pass_context
def weakspot(context: click.Context, as_json: bool, at: datetime | None) -> None:
    """Turn your notes into questions, and study them. With no command, show what is due.

    SUBJECT is a tracker's path, or its name in the home folder (WEAKSPOT_HOME, or else ~/weakspot).

    \b
    weakspot ingest biology notes/biology
    weakspot study biology
    """
    if not context.invoked_subcommand:
        from weakspot.cli.today import show_today

        show_today(at, as_json=as_json)
    elif at or as_json:
        raise click.UsageError(
            f"put --{'at' if at else 'json'} after `{context.invoked_subcommand}` and its arguments"
        )


def main() -> None:
    is_turn = sys.argv[1:2] == ["turn"]
    run(weakspot, json_errors=is_turn, brief=is_turn)
