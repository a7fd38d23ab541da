"""Put a turn's state into a reply."""

from weakspot.engine.offers import Offer
from weakspot.engine.order import comebacks, first_tries
from weakspot.engine.pacing import DayPlan
from weakspot.engine.prerequisites import prerequisites
from weakspot.engine.questions import mentions
from weakspot.engine.selections import is_weak
from weakspot.engine.waiting import next_return
from weakspot.session import wording
from weakspot.session.reply import ExerciseParts, Key, Marked, Progress, Question, Reply, TodaysPlan
from weakspot.session.state import OpenQuestion, SessionStep
from weakspot.session.turn import Turn
from weakspot.trackers.model import RIGHT
from weakspot.trackers.sources import without_card_keys


def build_reply(
    turn: Turn, saved: SessionStep | None = None, offer: Offer = None, plan: DayPlan | None = None
) -> Reply:
    """The state of the session, with news of the step that this call saved, if it saved one."""
    asked, said = turn.session.open, []
    built = Reply("", progress=_progress(turn), offer=offer, notes=list(turn.notes))
    built.shuffled = bool(turn.session.plan.seed)
    if saved and saved.record and (marked := _marked(turn, saved)):
        built.marked, built.result = marked, marked.result
        built.saved = None if saved.record.saved == "refused" else saved.record.saved
        if saved.question.work:
            built.steps = [one._asdict() for one in saved.question.work.marks]
        if marked.result == "missed":
            built.notes += _weak_prerequisites(turn, saved)
        news = wording.say_marked(marked, saved.record.note or "", asked.posed.expected if asked else "")
        if turn.session.plan.is_mock:  # whose questions were asked long before
            news = f"{marked.question.title}: {marked.question.text}\n{news}"
        said.append(news)
    if turn.unreadable and not (built.marked and turn.unreadable.message in built.marked.outcome):
        built.notes.append(turn.unreadable.message)
    if built.notes:
        said.append("\n".join(built.notes))

    if asked:
        built.question = _question(asked)
        built.key = None if asked.words is None else _key(asked)
        said.append(wording.say_question(built.question, built.key))
    elif turn.tracker:
        from weakspot.session.summary import sum_up  # here, so that other turns skip it

        ending = sum_up(turn, turn.tracker)
        built.summary, built.offer, plan = ending
        said += ["\n".join(ending.summary.lines), ending.goodbye]
    else:
        said.append("The session stays open until the tracker can be read. Shall I try again?")
    if plan:
        built.plan = TodaysPlan(plan.exam.isoformat(), plan.days_left, plan.new, plan.due)
    built.say = "\n\n".join(said)
    return built


def _weak_prerequisites(turn: Turn, missed: SessionStep) -> list[str]:
    tracker, asked = turn.tracker, turn.session.open
    if not tracker or not (point := tracker.points.get(missed.question.pick.point)):
        return []
    if not (weak := [other for other in prerequisites(point, tracker.points) if is_weak(tracker, other)]):
        return []
    named = [
        f"- {one.id}" if asked and mentions(one.cue, asked.posed.expected) else wording.named(one)
        for one in weak
    ]
    return [f"{point.id} builds on what you have found hard, which may be the reason:", *named]


def _question(asked: OpenQuestion) -> Question:
    point, kind, number, _ = asked.pick
    text, work = asked.posed.text, asked.work
    question = Question(asked.token, number or None, point, kind, text, asked.label, asked.hint, asked.words)
    question.written, question.undone = bool(asked.criteria), asked.undone
    if work:
        done = len(work.answers)
        question.exercise = ExerciseParts(
            work.title, text, work.asks[: done + 1], [*work.answers], len(work.asks)
        )
        question.text = "\n\n".join([text, "\n".join(question.exercise.step_lines)])
        question.hint = asked.hint if work.hinted_step == done else None
    return question


def _key(asked: OpenQuestion) -> Key:
    why = wording.step_marks(asked.work) if asked.work else wording.reasons(asked)
    suggested = asked.verdict.result if asked.verdict and not asked.is_ticked else None
    why += filter(None, asked.extra.split("\n"))
    criteria = [one.says for one in asked.marked_by]
    key = Key(asked.answer, without_card_keys(asked.source), asked.note, why, suggested, criteria)
    key.by_line, key.findings = bool(asked.lines), [*asked.verdict.findings] if asked.verdict else []
    return key


def _marked(turn: Turn, step: SessionStep) -> Marked | None:
    record = step.record
    if not record or not record.result:
        return None
    if record.saved == "refused":
        outcome = f"Not saved to the tracker: {record.reason}. Your answer is kept in the history."
    elif record.saved == "queued":
        outcome = f"Queued: it is safe on disk, and will be saved once this is mended: {record.reason}"
    elif record.probe and record.result in RIGHT:
        outcome = "The point held."
    elif record.probe:
        tracker = turn.tracker
        when = wording.when_retested(tracker, turn.now(tracker)) if tracker else "in a week"
        outcome = f"That is a weak spot, to be re-tested {when}."
    else:
        outcome = f"{'Saved' if record.saved == 'written' else 'Practice only'}{_returns(turn, step)}."
    if step.question.hint and record.result == "weak":
        outcome = f"After a hint, a right answer counts as weak. {outcome}"
    return Marked(_question(step.question), _key(step.question), record.result, outcome)


def _returns(turn: Turn, step: SessionStep) -> str:
    tracker, point_id = turn.tracker, step.question.pick.point
    if not tracker or point_id not in tracker.points or step.question.pick.is_aside:
        return ""
    session, now = turn.session, turn.now(tracker)
    times = []
    if session.open and session.open.pick[:2] == (point_id, "comeback"):
        times.append("right now")
    elif point_id in comebacks(session.asked) and not session.ended and not session.plan.is_mock:
        times.append("later in this session")
    if due := next_return(tracker, tracker.points[point_id], now):
        times.append(wording.when(due, now))
    return f"; back {', then '.join(times)}" if times else ""


def _progress(turn: Turn) -> Progress | None:
    session, tracker = turn.session, turn.tracker
    if not tracker or not session.focus or session.ended:
        return None
    seen = turn.overview(tracker, [pick.point for pick, result in session.asked if result])
    done = len(first_tries(session.asked)) + (len(session.held) if session.holds_back else 0)
    return Progress(done, session.focus.length, seen.due)
