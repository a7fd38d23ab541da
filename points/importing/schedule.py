"""Another tool's record of a card, as a row's Marks, Last, Due and Memory."""

from datetime import timedelta

from weakspot.decks.model import DeckCard
from weakspot.engine.days import Now, now_at
from weakspot.engine.spacing import reschedule
from weakspot.trackers.model import SIGNS, Schedule


def schedule_of(card: DeckCard, scheduler: str, now: Now) -> Schedule:
    """The other tool's due date stands. As here, only a day's first answer counts."""
    stated, replayed = card.schedule, Schedule()
    needs_memory = scheduler == "fsrs" and not stated.memory
    for time, result in card.reviews:
        then = now_at(time, now.day_starts)
        if then.day == replayed.last:
            continue
        if needs_memory or not stated.due:
            replayed = reschedule(replayed, result, then, scheduler)
        else:
            replayed = Schedule(replayed.marks + SIGNS[result], then.day)
    # A row with no marks is new, whatever its dates, so one mark stands for the answers that led to them.
    marks = replayed.marks or stated.marks or (SIGNS["correct"] if stated.last or stated.due else "")
    if not marks:
        return Schedule()
    # A gap can put the last answer after today, and no answer before Last would count.
    last = replayed.last or (min(stated.last, now.day) if stated.last else None)
    due = now.day_of(stated.due) if stated.due else replayed.due or (last + timedelta(1) if last else now.day)
    return Schedule(marks, last, due, (stated.memory or replayed.memory) if scheduler == "fsrs" else None)
