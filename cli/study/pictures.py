"""A terminal can't draw a point's pictures, so it hands them to the desktop."""

import os
import sys

import click

from weakspot.app.pictures import is_safe_to_open


def open_picture(place: str) -> None:
    has_desktop = sys.platform != "linux" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if has_desktop and is_safe_to_open(place):
        click.launch(place)
