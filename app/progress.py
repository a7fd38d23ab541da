"""How study has gone, in one subject or all."""

from typing import NamedTuple

from weakspot.app.subjects import Library, load_library, load_subject, nameable_library
from weakspot.home.clock import At, local_time
from weakspot.home.places import SubjectName
from weakspot.reports.stats import Stats, days_studied, stats
from weakspot.reports.trends import WEEKS, Trends, trends


class StatsReport(NamedTuple):
    library: Library  # the subjects that were counted, and those that could not be
    stats: Stats | None  # None if there is no subject to count


class ProgressReport(NamedTuple):
    library: Library  # the whole home folder, whichever subject was counted
    stats: Stats | None = None  # both are None if there is no subject to count
    trends: Trends | None = None


def stats_report(name: SubjectName | None = None, *, at: At = None) -> StatsReport:
    library, time = load_library(name), local_time(at)
    if not (counted := library.subjects):
        return StatsReport(library, None)
    return StatsReport(library, stats(counted, time, days_studied(counted, time)))


def progress_report(name: SubjectName | None = None, *, at: At = None) -> ProgressReport:
    """The stats, with the series for charts and the subjects that can be chosen by name."""
    library, time = nameable_library(), local_time(at)
    counted = library.subjects if name is None else [load_subject(name)]
    if not counted:
        return ProgressReport(library)
    done = days_studied(counted, time, retest_days=7 * WEEKS)
    return ProgressReport(library, stats(counted, time, done), trends(counted, time, done))
