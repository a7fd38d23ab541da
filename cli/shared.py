"""What all commands do alike: options, output and errors."""

import atexit
import gc
import io
import json
import os
import sys
from collections.abc import Callable, Mapping
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn, get_args

import click

from weakspot.home.clock import parse_time
from weakspot.home.encoding import decode
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject
from weakspot.trackers.markup import printable
from weakspot.trackers.model import Result, Tracker

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

_OBJECTS_BETWEEN_COLLECTIONS = 200_000  # reading a book makes millions, and hardly any garbage
_TERMINAL_HINTS = {"in-session": " (in the terminal, type /end)"}  # by the refusal's code

RESULT = click.Choice(get_args(Result), case_sensitive=False)


def _time(_context: click.Context, _option: click.Parameter, value: str | None) -> datetime | None:
    try:
        return None if value is None else parse_time(value)
    except Refusal as error:
        raise click.BadParameter(error.message) from None


at_option = click.option(
    "--at",
    metavar="TIME",
    callback=_time,
    help="Act as if it were this ISO 8601 time (local if it has no offset).",
)
length_option = click.option(
    "--length",
    type=click.IntRange(min=1),
    metavar="N",
    help="First tries to ask: 10, or 5 in a first session.",
)
topic_option = click.option(
    "--topic", metavar="TEXT", help="Only the points under headings with this in their name."
)
tag_option = click.option("--tag", metavar="NAME", help="Only the points with this tag.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print it as JSON.")


def _subjects(_context: click.Context, _argument: click.Parameter, typed: str) -> "list[CompletionItem]":
    """The names in the home folder or, if none begins so, files."""
    from click.shell_completion import CompletionItem

    from weakspot.app.subjects import home_names

    names = [CompletionItem(name) for name in home_names() if name.startswith(typed)]
    return names or [CompletionItem(typed, type="file")]


subject_argument = click.argument("subject", shell_complete=_subjects)
optional_subject = click.argument("subject", required=False, shell_complete=_subjects)
subjects_argument = click.argument("subjects", metavar="[SUBJECT]...", nargs=-1, shell_complete=_subjects)


def _home(_context: click.Context, _option: click.Parameter, folder: str | None) -> None:
    if folder:
        os.environ["WEAKSPOT_HOME"] = folder


home_option = click.option(
    "--home", metavar="FOLDER", callback=_home, expose_value=False, help="In place of WEAKSPOT_HOME."
)


def session_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Named as the arguments of `session.start` are."""
    options = [
        length_option,
        click.option("--review", is_flag=True, help="Ask re-tests alone."),
        click.option("--plan", is_flag=True, help="Follow today's plan for the exam."),
        click.option(
            "--cram", is_flag=True, help="Ask weak, missed and unseen points, whatever their dates."
        ),
        click.option(
            "--mock",
            type=click.IntRange(min=1),
            metavar="N",
            help="Ask N points from all topics, and mark them at the end.",
        ),
        click.option("--shuffle", is_flag=True, help="Ask the points in a random order."),
        topic_option,
        tag_option,
    ]
    for option in reversed(options):
        command = option(command)
    return command


def say(text: str, *, err: bool = False) -> None:
    click.echo(printable(text), err=err)


def say_unreadable(unreadable: Mapping[Subject, str]) -> None:
    for reason in unreadable.values():
        say(reason, err=True)


def say_problems(tracker: Tracker) -> None:
    for problem in tracker.problems:
        say(problem.describe(tracker.path), err=True)


def print_json(value: Any) -> None:
    click.echo(json.dumps(value, ensure_ascii=False))


def print_json_error(code: str, message: str) -> None:
    print_json({"error": {"code": code, "message": message}})


def input_text(file: Path | None = None) -> str:
    """All of a file, or of standard input, in whatever encoding the shell wrote it."""
    try:
        return decode(file.read_bytes() if file else sys.stdin.buffer.read()).text
    except UnicodeError as error:
        raise click.UsageError(f"{file or 'standard input'}: {error}") from None


def run(command: click.Command, *, json_errors: Callable[[str, str], object] | None, brief: bool) -> NoReturn:
    """Run a command so that whatever goes wrong comes out as a sentence, or as JSON, and an exit status."""
    if brief:  # over before its garbage could matter, so collect none
        gc.disable()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BytesIO())  # it is None when the caller closed it
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")
    try:
        sys.exit(command.main(standalone_mode=False) or 0)
    except click.ClickException as error:
        if json_errors and not isinstance(error, click.exceptions.NoArgsIsHelpError):
            json_errors("usage", error.format_message())
        error.show()
        sys.exit(error.exit_code)
    except click.Abort:
        sys.exit(130)
    except (Refusal, OSError) as error:
        refusal = Refusal.of(error)
    except MemoryError:
        refusal = Refusal(
            "memory", "memory ran out; check that no file given is far larger than it should be"
        )
    if json_errors:
        json_errors(refusal.code, refusal.message)
    else:
        say(refusal.message + _TERMINAL_HINTS.get(refusal.code, ""), err=True)
    sys.exit(1)
