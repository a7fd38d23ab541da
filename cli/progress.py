"""A progress bar for long work."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import repeat

import click

from weakspot.trackers.markup import printable

_STEPS, _NAME_LETTERS = 1000, 30


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float, str], None]]:
    """On a terminal, and gone when the work is done."""
    hidden = not sys.stderr.isatty()
    with click.progressbar(
        repeat(""),
        length=_STEPS,
        label=label,
        hidden=hidden,
        show_eta=False,
        item_show_func=lambda name: name,
        width=20,
        file=sys.stderr,
    ) as bar:
        yield lambda share, name: bar.update(int(share * _STEPS) - bar.pos, printable(name)[:_NAME_LETTERS])
    if not hidden:
        click.echo("\x1b[A\x1b[2K", nl=False, err=True)
