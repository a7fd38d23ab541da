"""What a learner is told as a session opens, and which kind to suggest in its place."""

from collections.abc import Iterator

from weakspot.engine.future_dates import future_dates
from weakspot.engine.offers import Offer, session_to_offer
from weakspot.engine.pacing import DayPlan
from weakspot.home.places import Subject
from weakspot.session.events import (
    AgreementNeeded,
    AwaitingJudgement,
    DatedAhead,
    Event,
    FileKept,
    FoldersUnread,
    GapsListed,
    Opened,
    ProblemsFound,
)
from weakspot.session.options import SessionOptions
from weakspot.session.turn import Turn
from weakspot.trackers.bounds import awaiting_agreement
from weakspot.trackers.model import Tracker
from weakspot.trackers.sections import coverage_items
from weakspot.writer.edit import remember_as_good


def outside_changes(place: Subject, tracker: Tracker) -> list[Event]:
    """What an editor or a sync tool has done to the tracker since the last session."""
    found: list[Event] = []
    if longer := remember_as_good(place, tracker):
        found.append(FileKept("longer tracker", longer))
    return found


def open_with(news: list[Event], turn: Turn, tracker: Tracker, today: DayPlan | None) -> None:
    """Add the opening to the turn's events: what is due, the exam's plan, what is lacking, and the news."""
    plan, seen, argument = turn.session.plan, turn.overview(tracker), turn.subject.argument
    is_backlog = seen.is_backlog(plan) and not turn.session.steps and not plan.on_the_plan
    turn.events.append(
        Opened(
            tracker.settings.subject,
            plan,
            seen,
            turn.now(tracker),
            today,
            is_backlog,
            turn.due_elsewhere(tracker),
        )
    )
    turn.events += _loose_ends(tracker, argument)
    if found := future_dates(tracker, turn.now(tracker).day):
        turn.events.append(DatedAhead(found, argument))
    if tracker.problems:
        turn.events.append(ProblemsFound(tracker.path, tracker.problems, argument))
    turn.events += news
    if turn.settings.needs_agreement:
        turn.events.append(AgreementNeeded(turn.settings.host))


def offer_instead(turn: Turn, tracker: Tracker, today: DayPlan | None, options: SessionOptions) -> Offer:
    """A better session than the usual one that is about to begin, or None.

    An exam's plan takes no topic, tag or length, so it is not offered to a learner who chose one.
    """
    plan = turn.session.plan
    if not turn.session.is_fresh or plan.review or plan.on_the_plan or plan.points is not None:
        return None
    is_narrowed = plan.topics or plan.tag or options.length
    offer = session_to_offer(turn.overview(tracker), plan, None if is_narrowed else today)
    return None if offer == "study" else offer


def _loose_ends(tracker: Tracker, argument: str) -> Iterator[Event]:
    unverified = sum(point.is_waiting for point in tracker.points.values())
    proposals = sum(
        ("proposed" in row.status) + sum(need.endswith("?") for need in row.needs)
        for row in tracker.points.values()
        if (row.status or row.needs) and "retired" not in row.status
    )
    if folders := awaiting_agreement(tracker):
        yield FoldersUnread(folders, argument)
    if gaps := [text for text, _ in coverage_items(tracker)]:
        yield GapsListed(gaps)
    if unverified:
        yield AwaitingJudgement("unverified", unverified, argument)
    if proposals:
        yield AwaitingJudgement("proposals", proposals, argument)
