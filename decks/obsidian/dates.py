"""The dates that Obsidian's spaced-repetition plugin writes under a card."""

from contextlib import suppress
from datetime import date, datetime, timedelta

from weakspot.decks.model import Deck, is_in_range, memory_of
from weakspot.trackers.model import SIGNS, Schedule

_NEVER_ASKED = date(2000, 1, 1)  # what the plugin writes for a sibling that has not come up yet
_NEW, _RELEARNING = "0", "3"


def schedule_of(deck: Deck, place: str, entry: str) -> Schedule:
    with suppress(ValueError, OverflowError):
        fields = [field.strip() for field in entry.split(",")]
        schedule = _under_fsrs(*fields[1:]) if fields[0] == "fsrs" else _under_sm2(*fields)
        if all(is_in_range(day) for day in (schedule.last, schedule.due) if day):
            return schedule
    deck.lose(f"{place} ({entry[:30]})", "a schedule that can't be read")
    return Schedule()


def _under_sm2(*fields: str) -> Schedule:
    day, interval, *_ = fields
    if (due := date.fromisoformat(day)) == _NEVER_ASKED:
        return Schedule()
    return Schedule(last=due - timedelta(max(round(float(interval)), 1)), due=due)


def _under_fsrs(*fields: str) -> Schedule:
    due, _interval, stability, difficulty, state, _reviews, _lapses, _steps, last, *_ = fields
    if state == _NEW or last == "-":
        return Schedule()
    then, soon = (datetime.fromisoformat(time).astimezone().replace(tzinfo=None) for time in (last, due))
    mark = SIGNS["missed" if state == _RELEARNING else "correct"]
    return Schedule(mark, then.date(), soon, memory_of(float(stability), float(difficulty)))
