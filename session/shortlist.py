"""The few rows that a session can still come to ask, so that no turn has to go through them all."""

from weakspot.engine.days import Now
from weakspot.engine.order import first_tries, in_turn, left_for
from weakspot.engine.overview import overview_of
from weakspot.engine.reach import within_reach
from weakspot.session.state import Session, Shortlist
from weakspot.trackers.index import indexed
from weakspot.trackers.model import Tracker


def draw_up(tracker: Tracker, now: Now, session: Session, queued: set[str]) -> tuple[Tracker, Shortlist]:
    """The tracker with an index to the shortlist's rows, and the shortlist."""
    plan, rows = session.plan, in_turn(tracker, now, session.plan)
    asked = {pick.point for pick, _ in session.asked}
    left = left_for(rows, tracker, now, plan, asked | session.set_aside | queued)
    certain = asked.union(plan.points or (), [session.open.pick.point] if session.open else ())
    reach = within_reach(tracker, left, plan.length, certain)

    length = plan.length
    if plan.points is None:
        askable = left.retests + (0 if plan.review else len(left.new) + len(left.blocked))
        length = min(length, len(first_tries(session.asked)) + askable)
    listed = [row.id for row in rows if row.id in reach]
    others = overview_of(rows, tracker, now, without=reach | queued)
    quick = indexed(tracker, reach)
    return quick, Shortlist(now.day, listed, others, length, quick.index)
