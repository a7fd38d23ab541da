"""How study has gone, in words."""

import math

from weakspot.app.subjects import Library
from weakspot.home.words import count
from weakspot.reports.stats import Stats


def totals_in_words(library: Library, stats: Stats) -> str:
    subjects = library.subjects
    name = count(len(subjects), "subject") if len(subjects) > 1 else subjects[0].subject.name
    totals = [count(stats.points, "point"), f"{stats.seen} seen", count(stats.weak_spots, "weak spot")]
    return f"{name}: {', '.join(totals)}, {count(stats.answers, 'answer')}."


def habits_in_words(stats: Stats) -> dict[str, str]:
    """By its label, what is due, the retention, the streak and the time spent."""
    retention = f"{stats.retention or 0:.0%} of {count(stats.retests, 're-test')}"
    nudge = "; one answer today keeps it" if stats.streak_days and not stats.days[-1].answers else ""
    return {
        "Due": f"{stats.due_today} today, {stats.due_this_week} this week",
        "Retention": retention if stats.retests else "no re-tests yet",
        "Streak": f"{count(stats.streak_days, 'day')}{nudge}",
        "Time": f"{_duration(stats.days[-1].seconds)} today, {_duration(stats.seconds)} in all",
    }


def _duration(seconds: int) -> str:
    hours, minutes = divmod(math.ceil(seconds / 60), 60)
    return f"{hours} h {minutes} min" if hours else f"{minutes} min"
