"""The only place that reads the time of day."""

from contextlib import suppress
from datetime import date, datetime, time

from weakspot.home.errors import Refusal

At = datetime | str | None

# Outside these years, time zones and hundred-year gaps overflow on some systems.
_YEARS = range(1971, 3000)


def local_time(at: At = None) -> datetime:
    """`at` in the local zone, or the present. A time with no offset is local already."""
    if at is None:
        return datetime.now().astimezone()
    return parse_time(at) if isinstance(at, str) else _in_local_zone(at)


def parse_time(text: str) -> datetime:
    """An ISO 8601 time, in the local zone. A day alone stands for its noon."""
    with suppress(ValueError):
        # Midnight would belong to the study day before the one that was named.
        return _in_local_zone(datetime.combine(date.fromisoformat(text), time(12)))
    try:
        return _in_local_zone(datetime.fromisoformat(text))
    except ValueError:
        raise Refusal("bad-time", f"{text!r} is not an ISO 8601 time; write it as 2027-03-01T18:30") from None


def _in_local_zone(moment: datetime) -> datetime:
    if moment.year not in _YEARS:
        raise Refusal("bad-time", f"the year {moment.year} is out of range; give one from 1971 to 2999")
    return moment.astimezone()
