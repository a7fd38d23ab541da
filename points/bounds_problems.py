"""What a tracker names and may not have opened. Warnings all, since study goes on without it."""

from collections.abc import Iterator

from weakspot.home.places import Subject
from weakspot.trackers.bounds import Barred, awaiting_agreement, bounds_of
from weakspot.trackers.model import Tracker
from weakspot.trackers.problems import Problem, warning
from weakspot.trackers.used_files import files_used, line_of_setting

_COPY_IT = "if it is the course's, put a copy, and not a link, in a `material` folder that is not hidden"


def bounds_problems(subject: Subject, tracker: Tracker) -> Iterator[Problem]:
    """A folder that waits for agreement is named once, in place of its files."""
    bounds = bounds_of(tracker)
    for folder in awaiting_agreement(tracker):
        line = line_of_setting(tracker, "material" if folder in bounds.folders else "syllabus")
        cause = f"{folder} is outside the tracker's folder, and is not read until you agree"
        yield warning(line, cause, f"run `weakspot allow {subject.argument}`")
    for file in files_used(tracker):
        if (bar := bounds.bar_to(file.path)) is Barred.OUTSIDE:
            yield warning(file.line, f"the {file.use} {file.name} is not read, because {bar}", _COPY_IT)
