"""A row's Source cell, and the files that it names."""

import os
from collections.abc import Sequence
from pathlib import Path

from weakspot.trackers.model import Tracker


def source_files(source: str) -> list[str]:
    return [part.rpartition("#")[0] or part for part in source.split("; ") if part]


def material_folders(tracker: Tracker) -> list[Path]:
    folder = tracker.path.resolve().parent
    return [(folder / os.path.expanduser(name)).resolve() for name in tracker.settings.material]  # noqa: PTH111


def find_source(name: str, folders: Sequence[Path]) -> Path | None:
    # Path.exists raises for a name that is too long, and a Source cell may hold any text.
    return next((folder / name for folder in folders if os.path.exists(folder / name)), None)  # noqa: PTH110
