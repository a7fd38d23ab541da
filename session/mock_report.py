"""A mock's lasting report, which is kept and read as a past paper's is. Each question is worth one mark."""

from weakspot.engine.marking import mark_by_code
from weakspot.home.words import count
from weakspot.points.papers.paper import PaperKey, PaperQuestion, Printed, Tie
from weakspot.session import wording
from weakspot.session.papers.report import (
    Award,
    ExamReport,
    MarkedQuestion,
    Marker,
    store_report,
    stored_reports,
)
from weakspot.session.state import OpenQuestion, SessionStep
from weakspot.session.turn import Turn
from weakspot.trackers.markup import escape, plain
from weakspot.trackers.model import RIGHT, Tracker
from weakspot.trackers.sections import full_topic
from weakspot.trackers.sources import without_card_keys

_MARKS = {"easy": 1, "correct": 1, "weak": 0.5, "missed": 0}


def keep_report(turn: Turn, tracker: Tracker) -> None:
    """Store the report of a mock that has ended, in place of the one from before any undo."""
    session = turn.session
    steps = [step for step in session.steps if step.question.words is not None]
    steps.sort(key=lambda step: step.question.pick.number)
    remarks = []
    if left := session.plan.length - len(steps):
        remarks.append(f"Skipped or not reached, and so not counted: {count(left, 'question')}.")
    if any(step.result == "weak" for step in steps):
        remarks.append("A weak answer earns half a mark.")
    report = ExamReport(
        session.report,
        "Mock exam",
        began=min((step.question.answered_at or "" for step in steps), default=turn.at.isoformat()),
        seconds=sum(step.question.seconds for step in steps),
        minutes=0,
        questions=[_marked(turn, tracker, step) for step in steps],
        remarks=remarks,
        kind="mock",
    )
    store_report(turn.subject, report)


def report_number(turn: Turn) -> int | None:
    """The number by which the session's report is read, or None if it has none."""
    reports = enumerate(stored_reports(turn.subject), 1)
    return next((number for number, one in reports if one.id == turn.session.report), None)


def _marked(turn: Turn, tracker: Tracker, step: SessionStep) -> MarkedQuestion:
    asked, point_id = step.question, step.question.pick.point
    point, source = tracker.points.get(point_id), without_card_keys(asked.source)
    question = PaperQuestion(
        str(asked.pick.number),
        (),
        Printed(_in_full(asked)),
        key=PaperKey(Printed(asked.answer), source, is_inferred=bool(asked.criteria)),
        no_key="the marking was ended first",
        tie=Tie([point_id], full_topic(point) if point else "", source),
    )
    award = Award(_MARKS[step.result], _marker(turn, step), _note(step)) if step.result else None
    is_weak_spot = award and step.result not in RIGHT and point_id in tracker.queue
    return MarkedQuestion(question, asked.words or "", award, weak_spots=[point_id] if is_weak_spot else [])


def _in_full(asked: OpenQuestion) -> str:
    if not asked.work:
        return asked.posed.text
    steps = "\n".join(f"{number}. {ask}" for number, ask in enumerate(asked.work.asks, 1))
    return f"**{escape(asked.work.title)}**\n\n{asked.posed.text}\n\n{steps}"


def _marker(turn: Turn, step: SessionStep) -> Marker | None:
    """None for a mark that was handed in, since a learner and an assistant do that by the same call."""
    asked = step.question
    if asked.undone or step.result != asked.held_result:
        return None
    if asked.work or mark_by_code(asked.posed, asked.words or "") == step.result:
        return "code"
    return "model" if asked.verdict and turn.tutor and turn.settings.has_model else None


def _note(step: SessionStep) -> str:
    if step.question.work:
        return "\n".join(plain(remark.text) for remark in wording.remarks(step.question))
    return plain(step.record.note or "") if step.record else ""
