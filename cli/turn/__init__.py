"""`weakspot turn`: a session, and an assistant's work around it, one call at a time."""

from importlib import import_module
from typing import cast

import click

from weakspot.cli.shared import home_option

_VERBS = {
    "studying": ("start", "answer", "mark", "overrule", "void", "hint", "skip", "undo", "end"),
    "examining": ("examine", "explain"),
    "papers": ("paper",),
    "assisting": ("status", "ingest", "allow", "lookup", "jobs", "submit", "confirm", "teach"),
    "requests": ("due", "stats", "exam", "add", "edit", "drop", "tidy", "redate"),
    "managing": ("read", "files", "manage"),
}


class _Verbs(click.Group):
    """So that a turn does not load what only an assistant's other work needs."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [verb for verbs in _VERBS.values() for verb in verbs]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        for module, verbs in _VERBS.items():
            if cmd_name in verbs:
                return cast(click.Command, getattr(import_module(f"{__name__}.{module}"), cmd_name))
        return None


@click.group("turn", cls=_Verbs)
@home_option
def command() -> None:
    """Study one step at a time, in JSON, for assistants and scripts.

    \b
    weakspot turn start bookkeeping
    weakspot turn answer bookkeeping "something the business owns"
    weakspot turn mark bookkeeping correct
    """
