"""Which files a tracker may have opened.

Anyone may have written a tracker, and it can name any file on the disk. So a file is opened only if, with
links followed, it is in the tracker's folder or its `material`, and is not hidden. Outside the tracker's
folder, the learner must also have ingested it or agreed to it.
"""

import os
from collections.abc import Container, Sequence
from contextlib import suppress
from enum import StrEnum
from functools import cached_property
from pathlib import Path

from weakspot.home.allowed import allow_paths, allowed_paths
from weakspot.home.places import Subject
from weakspot.trackers.earlier_ingests import ingested_earlier
from weakspot.trackers.model import Tracker
from weakspot.trackers.sources import find_source, material_folders, syllabus_of
from weakspot.trackers.used_files import files_used


class Barred(StrEnum):
    """Why a file is not opened."""

    OUTSIDE = "it is outside the subject's folders"
    NOT_AGREED = "you have not agreed that it may be read"


class Bounds:
    """`given` are the folders and files that the learner has just named to ingest."""

    def __init__(
        self, subject: Subject, folders: Sequence[Path], syllabus: Path | None, given: Sequence[Path] = ()
    ) -> None:
        self.subject, self.folders, self.given = subject, folders, given
        self.own = subject.file.parent
        self.syllabuses = [_real(syllabus)] if syllabus else []
        self.named = [*folders, *self.syllabuses]  # by the front matter

    def bar_to(self, file: Path) -> Barred | None:
        """Why the file may not be opened, or None if it may."""
        real = _real(file)
        if self._is_own(real):
            return None
        if not (holders := self._holders(real)):
            return Barred.OUTSIDE
        if _is_in_sight(real, self._allowed) or real in self._ingested_earlier:
            return None
        can_be_agreed = any(self._can_be_agreed(one) and _is_in_sight(real, [one]) for one in holders)
        return Barred.NOT_AGREED if can_be_agreed else Barred.OUTSIDE

    def find(self, name: str) -> Path | None:
        """The source of this name, or None if it is not on disk or may not be opened."""
        file = find_source(name, self.folders)
        return file if file and not self.bar_to(file) else None

    def not_agreed(self) -> list[Path]:
        """The folders, and the syllabus, that only the learner's agreement is lacking for."""
        outside = (one for one in dict.fromkeys(self.named) if not self._is_own(one))
        return [
            one
            for one in outside
            if self._can_be_agreed(one) and os.path.exists(one) and not _is_in_sight(one, self._allowed)  # noqa: PTH110
        ]

    def was_ingested_from(self, place: Path) -> bool:
        return any(one.is_relative_to(place) for one in self._allowed) or any(
            one.is_relative_to(place) for one in self._ingested_earlier
        )

    def remember_given(self) -> None:
        """If that fails, the learner is asked later."""
        with suppress(OSError):
            allow_paths(path for path in self.given if not self._is_own(path))

    def _holders(self, real: Path) -> list[Path]:
        return [one for one in self.named if real.is_relative_to(one)]

    def _is_own(self, real: Path) -> bool:
        """The exercises that a model makes may be kept in a state folder, which is hidden."""
        within = real.relative_to(self.own).parts if real.is_relative_to(self.own) else ()
        is_an_exercise = within[:1] == (".weakspot",) and within[2:3] == ("exercises",)
        return is_an_exercise or _is_in_sight(real, [self.own])

    def _can_be_agreed(self, path: Path) -> bool:
        """Not if it is hidden. A hidden folder that holds the tracker too does not count."""
        return _is_in_sight(path, [self.own, *self.own.parents, Path(path.anchor)])

    @cached_property
    def _allowed(self) -> set[Path]:
        return {*self.given, *allowed_paths()}

    @cached_property
    def _ingested_earlier(self) -> set[Path]:
        """These go on the list at once, since the next reading of a file wipes out the proof."""
        found = ingested_earlier(self.subject, self.folders, self.syllabuses)
        outside = (file for file in found if not file.is_relative_to(self.own))
        proved = [file for file in outside if _is_in_sight(file, self._holders(file))]
        with suppress(OSError):
            allow_paths(proved)
        return set(proved)


def bounds_of(tracker: Tracker) -> Bounds:
    folders = material_folders(tracker)
    return Bounds(Subject(tracker.path, _real(tracker.path)), folders, syllabus_of(tracker, folders))


def awaiting_agreement(tracker: Tracker) -> list[Path]:
    """The folders to ask about.

    One that was ingested in part, or that a deck may have come from, waits until a row needs more of it.
    """
    bounds = bounds_of(tracker)
    if not (places := bounds.not_agreed()):
        return []
    held = [_real(one.path) for one in files_used(tracker) if bounds.bar_to(one.path) is Barred.NOT_AGREED]
    has_a_deck = b"#card=" in tracker.data
    return [
        place
        for place in places
        if any(file.is_relative_to(place) for file in held)
        or not (has_a_deck or bounds.was_ingested_from(place))
    ]


def lies_in(folder: Path, file: Path) -> bool:
    """Whether, with links followed, the file is in the folder and is not hidden there."""
    return _is_in_sight(_real(file), [_real(folder)])


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))  # Path.resolve raises for a loop of links


def _is_in_sight(path: Path, roots: Container[Path]) -> bool:
    """Whether it is one of the roots, or is under one with nothing hidden on the way."""
    for step in (path, *path.parents):
        if step in roots:
            return True
        if step.name.startswith("."):
            return False
    return False
