"""Asking whether a folder may be read."""

from pathlib import Path

from weakspot.trackers.markup import printable

WHAT_IT_ALLOWS = (
    "Agree only if it holds your course. Its files can then be shown, and sent to any model or assistant "
    "that you study with."
)


def asking_for(folder: Path) -> str:
    return f"This tracker asks to read {printable(str(folder))}, which is outside its own folder."
