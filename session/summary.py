"""What a session came to."""

from collections import Counter
from collections.abc import Mapping

from weakspot.session import wording
from weakspot.session.events import SummedUp
from weakspot.session.planning import todays_plan
from weakspot.session.reply import Summary
from weakspot.session.state import Session
from weakspot.session.turn import Turn
from weakspot.trackers.model import RIGHT, Point, Result, Tracker
from weakspot.trackers.sections import full_topic
from weakspot.writer import pending


def sum_up(turn: Turn, tracker: Tracker) -> SummedUp:
    session, now = turn.session, turn.now(tracker)
    tried = {pick.point: result for pick, result in session.asked if result and pick.kind != "comeback"}
    skipped = sum(not result for _, result in session.asked)
    unmarked = (
        sum(not step.record and step.question.words is not None for step in session.steps)
        if session.plan.is_mock
        else 0
    )
    tutor = turn.tutor if turn.settings.has_model and session.steps else None
    weak_spots = _weak_spots(session, tracker, tried)
    probes = (step.result for step in session.steps if step.result and step.question.pick.kind == "probe")
    return SummedUp(
        plan=session.plan,
        is_empty=not session.steps,
        first_tries=Counter(tried.values()),
        comebacks=len(session.asked) - skipped - len(tried),
        skipped=skipped - unmarked,
        by_topic=_by_topic(tracker, tried) if session.plan.is_mock else {},
        weak_spots=weak_spots,
        mistakes={point.id: tracker.note(point.id) for point in weak_spots},
        probes=Counter(result in RIGHT for result in probes),
        queued=len(pending.read(turn.subject)[0]),
        model_use=tutor.model_use() if tutor else None,
        waiting=turn.overview(tracker),
        now=now,
        exam=tracker.settings.exam,
        today=todays_plan(turn.subject, tracker, now),
        due_elsewhere=turn.due_elsewhere(tracker),
        unmarked=unmarked,
    )


def summary_of(summed: SummedUp) -> Summary:
    """As a reply has it."""
    results = summed.first_tries
    return Summary(
        asked=results.total(),
        correct=results["correct"],
        easy=results["easy"],
        weak=results["weak"],
        missed=results["missed"],
        comebacks=summed.comebacks,
        skipped=summed.skipped,
        queued=summed.queued,
        due=summed.waiting.due,
        new=summed.waiting.new,
        lines=[*wording.summary_lines(summed)],
    )


def _weak_spots(session: Session, tracker: Tracker, tried: Mapping[str, Result]) -> list[Point]:
    failed = [point for point, result in tried.items() if result not in RIGHT]
    for step in session.steps:
        if step.record and step.record.probe and step.result not in RIGHT:
            failed.append(step.question.pick.point)
    weak = (point for point in dict.fromkeys(failed) if point in tracker.queue)
    return [*filter(None, map(tracker.points.get, weak))]


def _by_topic(tracker: Tracker, results: Mapping[str, Result]) -> dict[str, list[bool]]:
    scores: dict[str, list[bool]] = {}
    for point in sorted(filter(None, map(tracker.points.get, results)), key=lambda point: point.line.number):
        scores.setdefault(full_topic(point), []).append(results[point.id] in RIGHT)
    return scores
