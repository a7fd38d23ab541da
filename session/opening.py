"""What a learner is told as a session opens, and which kind to suggest in its place."""

from collections.abc import Iterator

from weakspot.engine.offers import Offer, session_to_offer
from weakspot.engine.order import Plan
from weakspot.engine.pacing import DayPlan
from weakspot.home.places import Subject
from weakspot.home.words import count, shorten
from weakspot.session import wording
from weakspot.session.planning import SessionOptions
from weakspot.session.turn import Turn
from weakspot.trackers.model import Tracker
from weakspot.trackers.sections import coverage_items
from weakspot.writer.edit import remember_as_good
from weakspot.writer.notices import answers_overwritten, copies_left

_TOPICS_SHOWN = _GAPS_SHOWN = 3
_GAP_LETTERS = 160


def outside_changes(place: Subject, tracker: Tracker) -> list[str]:
    """News of what an editor or a sync tool has done to the tracker since the last session."""
    news = [one.describe(place.path) for one in copies_left(place) + answers_overwritten(place, tracker)]
    if longer := remember_as_good(place, tracker):
        news.append(f"The tracker is much shorter than it was. The longer copy is kept as {longer}.")
    return news


def open_with(news: list[str], turn: Turn, tracker: Tracker, today: DayPlan | None) -> None:
    """Add the opening to the turn's notes: what is due, the exam's plan, what is lacking, and the news."""
    plan, notes, seen = turn.session.plan, turn.notes, turn.overview(tracker)
    topics = [plan.topic_name] if plan.topic_name else plan.topics[:_TOPICS_SHOWN]
    scope = ", ".join([*topics, *([f"#{plan.tag}"] if plan.tag else [])])
    name = f"{tracker.settings.subject} ({scope})" if scope else tracker.settings.subject
    notes.append(f"{name}: {wording.whats_due(seen, turn.now(tracker))}.")
    if today:
        notes.append(wording.exam_plan(today))
    if seen.is_backlog(plan) and not turn.session.steps and not plan.on_the_plan:
        notes.append(wording.backlog(seen, plan, None if scope else today))
    if plan.points is not None:
        notes.append(_mock_or_cram(plan))
    notes += [*_what_is_lacking(tracker, turn.subject.argument), *news]
    if turn.settings.needs_agreement:
        lacking = f"No model is used until you agree to send material to {turn.settings.host}"
        notes.append(f"{lacking}; run `weakspot config --agree`.")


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


def _mock_or_cram(plan: Plan) -> str:
    if plan.is_mock:
        return f"A mock exam of {count(plan.length, 'question')}. The keys and the marks come at the end."
    if plan.length:
        return f"A cram of {plan.length} weak, missed and unseen points."
    return "Nothing is weak or unseen."


def _what_is_lacking(tracker: Tracker, argument: str) -> Iterator[str]:
    if gaps := [text for text, _ in coverage_items(tracker)]:
        yield "Coverage:"
        yield from (f"- {shorten(gap, _GAP_LETTERS)}" for gap in gaps[:_GAPS_SHOWN])
    if len(gaps) > _GAPS_SHOWN:
        yield f"- and {len(gaps) - _GAPS_SHOWN} more, under Coverage in the tracker"
    if unverified := sum(point.is_waiting for point in tracker.points.values()):
        waiting = f"{count(unverified, 'unverified point')} waiting for written material to agree"
        yield f"{waiting}; see `weakspot verify {argument}`."
    proposed = sum(
        ("proposed" in row.status) + sum(need.endswith("?") for need in row.needs)
        for row in tracker.points.values()
        if (row.status or row.needs) and "retired" not in row.status
    )
    if proposed:
        yield f"{count(proposed, 'proposal')} waiting; see `weakspot confirm {argument}`."
    if problems := tracker.problems:
        yield problems[0].describe(tracker.path)
        if len(problems) > 1:
            yield f"`weakspot check {argument}` lists {count(len(problems) - 1, 'more problem')}."
