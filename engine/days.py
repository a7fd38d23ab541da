"""Study days, which begin at the subject's `day-starts` hour rather than at midnight."""

from datetime import date, datetime, timedelta
from typing import NamedTuple


class Now(NamedTuple):
    time: datetime  # on the learner's wall clock, with no zone
    day: date
    day_starts: int

    def day_of(self, when: date) -> date:
        return study_day(when, self.day_starts) if isinstance(when, datetime) else when

    def sort_key(self, when: date) -> tuple[date, str]:
        """A key by which days and times of day can be sorted together."""
        return (self.day_of(when), when.isoformat()) if isinstance(when, datetime) else (when, "")

    def has_reached(self, when: date) -> bool:
        return when <= (self.time if isinstance(when, datetime) else self.day)


def study_day(time: datetime, day_starts: int) -> date:
    return (time - timedelta(hours=day_starts)).date()


def now_at(time: datetime, day_starts: int) -> Now:
    wall_clock = time.replace(tzinfo=None)
    return Now(wall_clock, study_day(wall_clock, day_starts), day_starts)
