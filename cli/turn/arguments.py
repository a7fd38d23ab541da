"""The arguments that the calls of `weakspot turn` share."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from weakspot.cli.shared import input_text
from weakspot.home.errors import Refusal

question_option = click.option(
    "--question",
    metavar="TOKEN",
    help="The question that this is for, so that a repeated or stale call is harmless.",
)
file_option = click.option(
    "--file",
    metavar="PATH",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Read the text from this file, in place of -.",
)


def listed_option(name: str, metavar: str, help_text: str) -> Callable[[Any], Any]:
    """Several values with commas between. It is None if it is not given."""

    def split(_context: click.Context, _option: click.Parameter, text: str | None) -> list[str] | None:
        return None if text is None else [one.strip() for one in text.split(",") if one.strip()]

    return click.option(name, metavar=metavar, callback=split, help=help_text)


def text_from(text: str | None, file: Path | None = None) -> str | None:
    """The file's text, or standard input for -, or else the text itself."""
    if file or text == "-":
        return input_text(file).removesuffix("\n")
    return text


def required_text(text: str | None, file: Path | None) -> str:
    if (found := text_from(text, file)) is None:
        raise click.UsageError("give the text, - for standard input, or --file PATH")
    return found


def json_object(text: str) -> dict[str, Any]:
    try:
        if isinstance(value := json.loads(text), dict):
            return value
        cause = "it is no object"
    except (ValueError, RecursionError) as error:
        cause = str(error)
    raise Refusal("bad-reply", f"the JSON can't be read ({cause}); send one JSON object")
