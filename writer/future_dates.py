"""Dates in the future, as a warning for a session, for `check` and for a script."""

from datetime import date

from weakspot.engine.future_dates import FutureDates
from weakspot.home.words import some_of

POINTS_NAMED = 5


def cause_of(found: FutureDates) -> str:
    points = some_of(found.points, POINTS_NAMED)
    dated = f"{points} is dated {found.latest}"
    if len(found.points) > 1:
        dated = f"{points} are dated as late as {found.latest}"
    return f"{dated}, which is in the future, so answers until then are only practice"


def fix_for(today: date, argument: str) -> str:
    return f"if today is {today}, `weakspot redate {argument}` moves the dates back and keeps every mark"


def warning_of(found: FutureDates, argument: str) -> str:
    return f"{cause_of(found)}; {fix_for(found.today, argument)}"
