"""How study has gone, in one subject or all."""

from typing import NamedTuple

from weakspot.app.subjects import Library, load_library, load_subject, nameable_library
from weakspot.home.clock import At, local_time
from weakspot.home.places import SubjectName
from weakspot.reports.stats import Stats, stats
from weakspot.reports.trends import Trends, trends


class StatsReport(NamedTuple):
    library: Library  # the subjects that were counted, and those that could not be
    stats: Stats | None  # None if there is no subject to count


class ProgressReport(NamedTuple):
    library: Library  # the whole home folder, whichever subject was counted
    stats: Stats | None = None  # both are None if there is no subject to count
    trends: Trends | None = None


def stats_report(name: SubjectName | None = None, *, at: At = None) -> StatsReport:
    library = load_library(name)
    return StatsReport(library, stats(library.subjects, local_time(at)) if library.subjects else None)


def progress_report(name: SubjectName | None = None, *, at: At = None) -> ProgressReport:
    """The stats, with the series for charts and the subjects that can be chosen by name."""
    library, time = nameable_library(), local_time(at)
    counted = library.subjects if name is None else [load_subject(name)]
    if not counted:
        return ProgressReport(library)
    return ProgressReport(library, stats(counted, time), trends(counted, time))
