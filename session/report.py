"""Put a sitting's state into a reply."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace

from weakspot.engine.answers import RETEST_AFTER
from weakspot.engine.exams import coming_exam
from weakspot.engine.order import USUAL_LENGTH, Plan, comebacks, first_tries
from weakspot.engine.pacing import DayPlan
from weakspot.engine.prerequisites import prerequisites
from weakspot.engine.questions import mentions
from weakspot.engine.selections import is_weak
from weakspot.engine.waiting import next_return
from weakspot.session import wording
from weakspot.session.planning import todays_plan
from weakspot.session.reply import (
    Exercise,
    Key,
    Marked,
    Offer,
    Progress,
    Question,
    Reply,
    Summary,
    TodaysPlan,
)
from weakspot.session.sitting import Sitting
from weakspot.session.state import Open, Step
from weakspot.trackers.model import RIGHT, Result, Tracker
from weakspot.trackers.problems import Unreadable
from weakspot.trackers.read import read_tracker
from weakspot.trackers.sources import without_card_keys
from weakspot.writer import pending


def reply(
    sitting: Sitting, saved: Step | None = None, offer: Offer = None, plan: DayPlan | None = None
) -> Reply:
    """The state of the session, with news of the step that this call saved, if it saved one."""
    session, notes = sitting.session, sitting.notes
    marked = _marked(sitting, saved) if saved else None
    if saved and marked and marked.result == "missed":
        notes = [*notes, *_weak_prerequisites(sitting, saved)]
    if sitting.unreadable and not (marked and sitting.unreadable.message in marked.outcome):
        notes = [*notes, sitting.unreadable.message]
    note = saved and saved.record and saved.record.note
    open_answer = session.open.posed.expected if session.open else ""
    said = [wording.say_marked(marked, note or "", open_answer)] if marked else []
    if marked and session.plan.is_mock:  # whose questions were asked long before
        said = [f"{wording.title(marked.question)}: {marked.question.text}\n{said[0]}"]
    said += ["\n".join(notes)] if notes else []

    built = Reply(
        "", progress=_progress(sitting), offer=offer, notes=notes, marked=marked, plan=_as_data(plan)
    )
    if marked and saved and saved.record:
        status = saved.record.saved
        built = replace(built, result=marked.result, saved=None if status == "refused" else status)
        built.steps = [one._asdict() for one in saved.question.work.marks] if saved.question.work else []
    if session.open:
        question, key = (
            _question(session.open),
            _key(session.open) if session.open.words is not None else None,
        )
        return replace(
            built, question=question, key=key, say="\n\n".join([*said, wording.say_question(question, key)])
        )
    if not sitting.tracker:
        said.append("The session stays open until the tracker can be read. Shall I try again?")
        return replace(built, say="\n\n".join(said))
    summary, offer, plan = _summary(sitting, sitting.tracker)
    said += ["\n".join(summary.lines), wording.say_goodbye(offer)]
    return replace(built, summary=summary, offer=offer, plan=_as_data(plan), say="\n\n".join(said))


def so_far(sitting: Sitting) -> Summary | None:
    tracker = sitting.read()
    return _summary(sitting, tracker)[0] if tracker else None


def _as_data(plan: DayPlan | None) -> TodaysPlan | None:
    return plan and TodaysPlan(plan.exam.isoformat(), plan.days_left, plan.new, plan.due)


def _weak_prerequisites(sitting: Sitting, missed: Step) -> list[str]:
    tracker, asked = sitting.tracker, sitting.session.open
    if not tracker or not (point := tracker.points.get(missed.question.pick.point)):
        return []
    weak = [other for other in prerequisites(point, tracker.points) if is_weak(tracker, other)]
    named = [
        f"- {one.id}" if asked and mentions(one.cue, asked.posed.expected) else wording.named(one)
        for one in weak
    ]
    return (
        [f"{point.id} builds on what you have found hard, which may be the reason:", *named] if weak else []
    )


def _question(asked: Open) -> Question:
    (point, kind, number, _), text, work = asked.pick, asked.posed.text, asked.work
    question = Question(asked.token, number or None, point, kind, text, asked.label, asked.hint, asked.words)
    question.written, question.undone = bool(asked.criteria), asked.undone
    if work:
        done = len(work.answers)
        question.exercise = Exercise(work.title, text, work.asks[: done + 1], [*work.answers], len(work.asks))
        question.text = "\n\n".join([text, "\n".join(wording.steps_of(question.exercise))])
        question.hint = asked.hint if work.hinted_step == done else None
    return question


def _key(asked: Open) -> Key:
    why = wording.step_marks(asked.work) if asked.work else wording.why(asked.criteria, asked.verdict)
    suggested = asked.verdict.result if asked.verdict else None
    why += filter(None, asked.extra.split("\n"))
    criteria = [one.says for one in asked.marked_by]
    return Key(asked.answer, without_card_keys(asked.source), asked.note, why, suggested, criteria)


def _marked(sitting: Sitting, step: Step) -> Marked | None:
    record = step.record
    if not record or not record.result:
        return None
    if record.saved == "refused":
        outcome = f"Not saved to the tracker: {record.reason}. Your answer is kept in the history."
    elif record.saved == "queued":
        outcome = f"Queued: it is safe on disk, and will be saved once this is mended: {record.reason}"
    elif record.probe:
        outcome = (
            "The point held."
            if record.result in RIGHT
            else f"That is a weak spot, to be re-tested {_retested(sitting)}."
        )
    else:
        outcome = f"{'Saved' if record.saved == 'written' else 'Practice only'}{_returns(sitting, step)}."
    if step.question.hint and record.result == "weak":
        outcome = f"After a hint, a right answer counts as weak. {outcome}"
    return Marked(_question(step.question), _key(step.question), record.result, outcome)


def _retested(sitting: Sitting) -> str:
    now = sitting.tracker and sitting.now(sitting.tracker)
    exam = sitting.tracker and now and coming_exam(sitting.tracker.settings.exam, now)
    return "before the exam" if now and exam and exam - now.day <= RETEST_AFTER else "in a week"


def _returns(sitting: Sitting, step: Step) -> str:
    tracker, point_id = sitting.tracker, step.question.pick.point
    if not tracker or point_id not in tracker.points or step.question.pick.is_aside:
        return ""
    session, now = sitting.session, sitting.now(tracker)
    times = ["later in this session"] * (
        point_id in comebacks(session.asked) and not session.ended and not session.plan.is_mock
    )
    if session.open and session.open.pick[:2] == (point_id, "comeback"):
        times = ["right now"]
    if due := next_return(tracker, tracker.points[point_id], now):
        times.append(wording.when(due, now))
    return f"; back {', then '.join(times)}" if times else ""


def _progress(sitting: Sitting) -> Progress | None:
    session, tracker = sitting.session, sitting.tracker
    if not tracker or not session.focus or session.ended:
        return None
    seen = sitting.overview(tracker, [pick.point for pick, result in session.asked if result])
    return Progress(
        len(first_tries(session.asked)) + len(session.held) * session.holds_back,
        session.focus.length,
        seen.due,
    )


def _summary(sitting: Sitting, tracker: Tracker) -> tuple[Summary, Offer, DayPlan | None]:
    session, now = sitting.session, sitting.now(tracker)
    tried = {pick.point: result for pick, result in session.asked if result and pick.kind != "comeback"}
    results = Counter[Result](tried.values())
    skipped = sum(not result for _, result in session.asked)
    practised = len(session.asked) - skipped - len(tried)
    queued = len(pending.read(sitting.subject)[0])
    plan, seen = Plan(USUAL_LENGTH), sitting.overview(tracker)

    lines = [wording.tally(results, practised, skipped)] if session.steps else []
    lines += wording.by_topic(tracker, tried) if session.plan.is_mock else []
    broken = [
        step.question.pick.point
        for step in session.steps
        if step.record and step.record.probe and step.result not in RIGHT
    ]
    failed = dict.fromkeys([*(point for point, result in tried.items() if result not in RIGHT), *broken])
    if weak := [point for point in failed if point in tracker.queue]:
        lines.append(f"Weak spots, each with an extra re-test {_retested(sitting)}:")
        lines += [wording.named(tracker.points[point]) for point in weak if point in tracker.points]
    if queued:
        lines.append(f"Queued, and not in the tracker yet: {wording.count(queued, 'answer')}.")
    if sitting.tutor and sitting.settings.has_model and session.steps:
        lines.append(sitting.tutor.account())
    lines.append(f"Now: {wording.whats_due(seen, now)}.")
    today = None
    with suppress(Unreadable):
        whole = tracker if tracker.is_whole or not tracker.settings.exam else read_tracker(sitting.subject)
        today = todays_plan(sitting.subject, whole, now)
    offer: Offer = "review" if seen.is_backlog(plan) else "study" if seen.due or seen.new else None
    lines += [wording.exam_plan(today)] if today else [wording.backlog(seen, plan)] * (offer == "review")
    marks = (results["correct"], results["easy"], results["weak"], results["missed"])
    summary = Summary(len(tried), *marks, practised, skipped, queued, seen.due, seen.new, lines)
    return summary, "plan" if today and today.next_session and offer != "review" else offer, today
