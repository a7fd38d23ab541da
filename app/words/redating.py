"""Dates in the future, and their mending, in words."""

from weakspot.engine.future_dates import FutureDates
from weakspot.home.words import count, some_of
from weakspot.writer.future_dates import POINTS_NAMED, cause_of
from weakspot.writer.redating import Redated


def future_in_words(found: FutureDates) -> str:
    offer = f"If today is {found.today}, the dates can be moved back, with every mark kept."
    return f"{cause_of(found)}. {offer}"


def redated_in_words(done: Redated) -> str:
    if not (done.points or done.answers):
        return f"Nothing is dated after today, {done.today}, by more than a day, so nothing was changed."
    rows = [f"the dates of {some_of(done.points, POINTS_NAMED)}"] if done.points else []
    answers = [f"{count(len(done.answers), 'answer')} in the history"] if done.answers else []
    return f"Moved back to {done.today}: {', and '.join(rows + answers)}."
