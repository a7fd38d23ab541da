"""The `weakspot` command. Each subcommand is imported only when it is run."""

import sys
from datetime import datetime
from importlib import import_module
from typing import TYPE_CHECKING, cast

import click

from weakspot.cli.shared import at_option, json_option, run

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

# The summaries are here, so that the help and a shell's completion import no command.
_GROUPS = {
    "Get started": {
        "demo": "Copy the example subject.",
        "ingest": "Make or update a subject from notes, slides and captions.",
        "build": "Have a model write a subject's points.",
        "import": "Bring in cards from Anki, Obsidian or a spreadsheet.",
        "new": "Write a card of your own.",
    },
    "Study": {
        "study": "Study in the terminal.",
        "serve": "Study in a browser, with the source beside each mark.",
        "read": "Read a course file, with what has a point marked.",
        "teach": "Explain a topic without notes, and be questioned on it.",
        "paper": "Sit a past paper against the clock, and get it marked.",
        "skill": "Set up study inside Claude Code or Codex.",
    },
    "See how it is going": {
        "due": "List what is due, coming up and blocked.",
        "exam": "Set the exam's date, and see whether you will be ready.",
        "coverage": "Show how much of the course has points, and what to do next.",
        "stats": "Show retention, the streak and the weakest topics.",
        "list": "List a subject's points.",
        "show": "Show one point, with its passage and its history.",
        "find": "Search as you type, and edit a point. Also `f`.",
    },
    "Look after a subject": {
        "check": "Name every problem in a tracker.",
        "allow": "Let a tracker read a folder outside its own.",
        "verify": "Judge the points that only captions give.",
        "confirm": "Judge what a model has proposed.",
        "rename": "Reword a question, or rename a topic or a source.",
        "link": "Make points wait on another.",
        "tag": "Tag points.",
        "move": "Move points to another topic.",
        "merge": "Merge points into one.",
        "drop": "Retire points, and keep their rows.",
        "undo": "Undo the last change to points.",
        "delete": "Delete points.",
        "subject": "Rename or delete a subject, or look after its files.",
        "export": "Write an Anki deck or a spreadsheet.",
        "sync": "Join the work of two devices.",
        "redate": "Mend dates that a wrong clock left in the future.",
        "restore": "Bring back a lost or damaged tracker.",
    },
    "Models and programs": {
        "config": "Show or change the settings.",
        "pool": "Have a model write questions ahead.",
        "turn": "Study one step at a time, in JSON.",
        "mcp": "Serve the same steps to Claude Desktop.",
        "install": "Install OCR, to read scans and photos.",
        "selftest": "Check this install.",
    },
}
_COMMANDS = {name: summary for group in _GROUPS.values() for name, summary in group.items()}
_CURATING = ("drop", "rename", "merge", "link", "tag", "move", "undo")
_EPILOG = """\b
`weakspot COMMAND --help` has its options and an example.
For Tab completion, put this in ~/.bashrc (in ~/.zshrc, with zsh_source):
eval "$(_WEAKSPOT_COMPLETE=bash_source weakspot)"
"""


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        cmd_name = "find" if cmd_name == "f" else cmd_name
        if cmd_name in _CURATING:
            return cast(click.Command, getattr(import_module("weakspot.cli.curate"), cmd_name))
        return import_module(f"weakspot.cli.{cmd_name}").command if cmd_name in _COMMANDS else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, _COMMANDS))
        for title, group in _GROUPS.items():
            with formatter.section(title):
                formatter.write_dl([(name.ljust(width), summary) for name, summary in group.items()])

    def shell_complete(self, ctx: click.Context, incomplete: str) -> "list[CompletionItem]":
        from click.shell_completion import CompletionItem

        names = [
            CompletionItem(name, help=text) for name, text in _COMMANDS.items() if name.startswith(incomplete)
        ]
        return click.Command.shell_complete(self, ctx, incomplete) if incomplete[:1] == "-" else names


@click.group(cls=_LazyGroup, invoke_without_command=True, epilog=_EPILOG)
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
    run(weakspot, json_errors=_refuse_a_turn if is_turn else None, brief=is_turn or sys.argv[1:2] == ["due"])


def _refuse_a_turn(code: str, message: str) -> None:
    from weakspot.cli.turn.printing import print_refusal

    print_refusal(code, message)
