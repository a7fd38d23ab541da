"""A terminal can't draw a point's pictures, so it names them and hands them to the desktop."""

import os
import sys
from pathlib import Path
from urllib.parse import unquote

import click

from weakspot.decks.pictures import PICTURES
from weakspot.home.places import Subject
from weakspot.trackers.markup import pictures


def places_of(subject: Subject, *texts: str) -> list[str]:
    links = dict.fromkeys(link for text in texts for link in pictures(text))
    return [link if "://" in link else str(subject.file.parent / unquote(link)) for link in links]


def open_picture(place: str) -> None:
    """A shared deck could link to anything, so only a picture on this disk is opened."""
    has_desktop = sys.platform != "linux" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    # Path.is_file raises for a name that is too long.
    if has_desktop and Path(place).suffix.lower() in PICTURES and os.path.isfile(place):  # noqa: PTH113
        click.launch(place)
