"""What a model has been through, and which of code's rows its points are to replace.

Without it little is lost: a section then counts as built if a model's point rests on it.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field

import msgspec

from weakspot.home.digest import digest
from weakspot.home.places import Subject
from weakspot.material.course import CourseSection
from weakspot.trackers.model import Point, Tracker
from weakspot.writer.shared_records import latest_records, store_record
from weakspot.writer.tracker_file import tracker_lock

_FORMAT = 1


@dataclass
class BuildRecord:
    # By the digest of a section's text, the rows that stand for it: none, if it has nothing to learn.
    sections: dict[str, list[str]] = field(default_factory=dict)
    # By a model's row, the rows that retire once it is confirmed.
    replaces: dict[str, list[str]] = field(default_factory=dict)
    # By file, the rows that a model would drop, which retire once their lecture is confirmed.
    unwanted: dict[str, list[str]] = field(default_factory=dict)

    def is_built(self, section: CourseSection, rows: Sequence[Point], tracker: Tracker) -> bool:
        """Whether a model has been through the section, on which these `rows` rest.

        It opens again once all the rows that stand for it are dropped.
        """
        if not self.sections:
            return any(row.has_weight for row in rows)
        if (ids := self.sections.get(key_of(section))) is None:
            return False
        return not ids or any(
            "retired" not in tracker.points[one].status for one in ids if one in tracker.points
        )


def key_of(section: CourseSection) -> str:
    """A section that is only pictures has no words to be known by."""
    return (
        digest(section.file.name, section.text, *figure_marks(section))
        if section.is_only_pictures
        else digest(section.text)
    )


def figure_marks(section: CourseSection) -> list[str]:
    """A text for each of its figures, which tells it from the others of its file."""
    return [
        f"{one.place} {[round(edge) for edge in one.region]} {[it.link for it in one.layers]}"
        for one in section.figures
    ]


def load_record(subject: Subject) -> BuildRecord:
    record = BuildRecord()
    for stored in latest_records(subject, "built"):
        with suppress(ValueError):
            if stored.get("format") == _FORMAT:
                _add(record, msgspec.convert(stored, BuildRecord))
    return record


def add_to_record(subject: Subject, news: BuildRecord) -> None:
    with tracker_lock(subject):
        _add(record := load_record(subject), news)
        store_record(subject, "built", {"format": _FORMAT, **asdict(record)})


def _add(record: BuildRecord, news: BuildRecord) -> None:
    for name, part in asdict(news).items():
        known = getattr(record, name)
        for key, ids in part.items():
            known[key] = list(dict.fromkeys([*known.get(key, ()), *ids])) if ids else []
