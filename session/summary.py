"""What a session came to, and which kind to suggest next."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from weakspot.engine.offers import Offer, session_to_offer
from weakspot.engine.order import USUAL_LENGTH, Plan
from weakspot.engine.pacing import DayPlan
from weakspot.home.words import count
from weakspot.session import wording
from weakspot.session.planning import todays_plan
from weakspot.session.reply import Summary
from weakspot.session.turn import Turn
from weakspot.trackers.model import RIGHT, Result, Tracker
from weakspot.trackers.problems import Unreadable
from weakspot.trackers.read import read_tracker
from weakspot.trackers.sections import full_topic
from weakspot.writer import pending

_GOODBYES: dict[Offer, str] = {
    "plan": "Go on with today's plan?",
    "review": "Go on with a review session?",
    "study": "Go on with another session?",
    None: "Stop here for today, or study another subject?",
}


class Ending(NamedTuple):
    summary: Summary
    offer: Offer
    today: DayPlan | None

    @property
    def goodbye(self) -> str:
        return _GOODBYES[self.offer]


def sum_up(turn: Turn, tracker: Tracker) -> Ending:
    session, usual = turn.session, Plan(USUAL_LENGTH)
    tried = {pick.point: result for pick, result in session.asked if result and pick.kind != "comeback"}
    results = Counter[Result](tried.values())
    skipped = sum(not result for _, result in session.asked)
    practised = len(session.asked) - skipped - len(tried)
    queued = len(pending.read(turn.subject)[0])
    seen, today = turn.overview(tracker), _plan_left(turn, tracker)

    lines = [_tally(results, practised, skipped)] if session.steps else []
    if session.plan.is_mock:
        lines += _by_topic(tracker, tried)
    lines += _weak_spots(turn, tracker, tried)
    if queued:
        lines.append(f"Queued, and not in the tracker yet: {count(queued, 'answer')}.")
    if turn.tutor and turn.settings.has_model and session.steps:
        lines.append(turn.tutor.account())
    lines.append(f"Now: {wording.whats_due(seen, turn.now(tracker))}.")
    if today:
        lines.append(wording.exam_plan(today))
    elif seen.is_backlog(usual):
        lines.append(wording.backlog(seen, usual))

    offer = session_to_offer(seen, usual, today)
    marks = (results["correct"], results["easy"], results["weak"], results["missed"])
    return Ending(
        Summary(len(tried), *marks, practised, skipped, queued, seen.due, seen.new, lines), offer, today
    )


def _plan_left(turn: Turn, tracker: Tracker) -> DayPlan | None:
    try:
        whole = tracker if tracker.is_whole or not tracker.settings.exam else read_tracker(turn.subject)
    except Unreadable:
        return None
    return todays_plan(turn.subject, whole, turn.now(tracker))


def _weak_spots(turn: Turn, tracker: Tracker, tried: Mapping[str, Result]) -> list[str]:
    failed = [point for point, result in tried.items() if result not in RIGHT]
    for step in turn.session.steps:
        if step.record and step.record.probe and step.result not in RIGHT:
            failed.append(step.question.pick.point)
    if not (weak := [point for point in dict.fromkeys(failed) if point in tracker.queue]):
        return []
    when = wording.when_retested(tracker, turn.now(tracker))
    named = [wording.named(tracker.points[point]) for point in weak if point in tracker.points]
    return [f"Weak spots, each with an extra re-test {when}:", *named]


def _tally(results: Counter[Result], comebacks: int, skipped: int) -> str:
    marks = [f"{results[name]} {name}" for name in ("easy", "correct", "weak", "missed") if results[name]]
    tally = "Nothing answered"
    if marks:
        tally = f"{count(results.total(), 'point')} answered: {', '.join(marks)}"
    extras = [count(comebacks, "comeback")] if comebacks else []
    if skipped:
        extras.append(f"{skipped} skipped")
    return f"{tally} ({', '.join(extras)})." if extras else f"{tally}."


def _by_topic(tracker: Tracker, results: Mapping[str, Result]) -> list[str]:
    scores: dict[str, list[bool]] = {}
    for point in (point for point in tracker.points.values() if point.id in results):
        scores.setdefault(full_topic(point) or "No topic", []).append(results[point.id] in RIGHT)
    return [f"- {topic}: {sum(right)} of {len(right)} right" for topic, right in scores.items()]
