"""Dropping, deleting, merging and verifying points. The tracker's Coverage follows each."""

from collections.abc import Sequence
from typing import TypeVar

from weakspot.home.places import Subject
from weakspot.points import curate, merge, verify
from weakspot.points.cards import deleting, restoring
from weakspot.points.choosing import Choice
from weakspot.points.coverage.block import refresh_coverage
from weakspot.trackers.model import Point
from weakspot.writer.deletions import Deletion

Outcome = TypeVar("Outcome")


def drop(subject: Subject, choice: Choice) -> list[str]:
    return _covered(subject, curate.drop(subject, choice))


def bring_back(subject: Subject, choice: Choice) -> list[str]:
    return _covered(subject, curate.bring_back(subject, choice))


def delete(subject: Subject, ids: Sequence[str]) -> list[Point]:
    return _covered(subject, deleting.delete(subject, ids).rows)


def undo_deletion(subject: Subject, deletion: Deletion) -> list[str]:
    return _covered(subject, restoring.undo_deletion(subject, deletion))


def merge_into(subject: Subject, choice: Choice, into: str) -> Point:
    return _covered(subject, merge.merge(subject, choice, into))


def merge_repeats(subject: Subject, choice: Choice) -> dict[str, str]:
    return _covered(subject, merge.merge_repeats(subject, choice))


def accept_written_words(subject: Subject, ids: Sequence[str]) -> list[Point]:
    return _covered(subject, verify.accept(subject, ids))


def _covered(subject: Subject, outcome: Outcome) -> Outcome:
    refresh_coverage(subject)
    return outcome
