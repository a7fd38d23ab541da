"""Whether there is a terminal to draw on, and a way to draw on it that loads nothing until it is used."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click


def can_draw() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


@contextmanager
def drawing() -> Iterator[None]:
    from prompt_toolkit.application import create_app_session
    from prompt_toolkit.output import create_output
    from prompt_toolkit.output.vt100 import Vt100_Output

    output = create_output()
    if isinstance(output, Vt100_Output):
        output.enable_cpr = False  # asking where the cursor is stalls a terminal that does not answer
    with create_app_session(output=output):
        yield


def open_on_desktop(file: str) -> None:
    """A terminal can't draw a picture, so it is handed to the desktop, if there is one."""
    if sys.platform != "linux" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
        click.launch(file)
