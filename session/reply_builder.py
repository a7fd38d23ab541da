"""Put a turn's state into a reply."""

from weakspot.engine.future_dates import future_dates
from weakspot.engine.labels import labels_of, matched_labels
from weakspot.engine.offers import Offer, session_to_offer
from weakspot.engine.order import USUAL_LENGTH, Plan, comebacks, first_tries
from weakspot.engine.overview import overview
from weakspot.engine.pacing import DayPlan
from weakspot.engine.prerequisites import prerequisites
from weakspot.engine.selections import is_weak
from weakspot.engine.waiting import next_return
from weakspot.session import wording
from weakspot.session.events import DatedAhead, MarkSaved, Obstacle, WeakPrerequisites
from weakspot.session.probing import awaiting_a_probe, is_probe_due, may_be_probed
from weakspot.session.reply import ExerciseParts, Key, Marked, Progress, Question, Reply, TodaysPlan, Wanted
from weakspot.session.state import Examiner, OpenQuestion, SessionStep
from weakspot.session.summary import sum_up, summary_of
from weakspot.session.turn import Turn
from weakspot.trackers.model import Point, Tracker
from weakspot.trackers.sources import without_card_keys
from weakspot.writer.records import Record

_LESSON_LETTERS = 1200


def build_reply(
    turn: Turn, saved: SessionStep | None = None, offer: Offer = None, plan: DayPlan | None = None
) -> Reply:
    """The state of the session, with news of the step that this call saved, if it saved one."""
    asked, record = turn.session.open, saved.record if saved else None
    reply = Reply("", progress=_progress(turn), offer=offer, shuffled=bool(turn.session.plan.seed))
    reply.events, reply.may_undo = list(turn.events), turn.session.may_undo
    reply.options = turn.session.options._replace(shuffle=reply.shuffled or turn.session.options.shuffle)
    said = [_add_mark(reply, turn, saved)] if saved and record else []
    if turn.unreadable and not (record and record.saved == "queued"):  # whose outcome gives the cause
        reply.events.append(Obstacle("read", turn.unreadable.in_both_forms))
    for event in reply.events:
        lines = wording.news(event)
        reply.notes += lines
        reply.note_events += [event] * len(lines)
    if reply.notes:
        said.append("\n".join(reply.notes))
    reply.news = "\n\n".join(said).strip()

    if asked:
        reply.question, reply.key = _question(asked), None if asked.words is None else _key(asked)
        reply.may_adjust = asked.can_be_reworded and turn.settings.has_model
        said.append(wording.say_question(reply.question, reply.key))
    elif turn.awaits:
        said.append(wording.READY if turn.awaits == "learner" else "")
    elif turn.tracker:
        summed = sum_up(turn, turn.tracker)
        reply.summary, plan = summary_of(summed), summed.today
        if turn.session.report:
            from weakspot.session.mock_report import report_number  # here, so that other turns skip it

            reply.summary.report = report_number(turn)
        waiting = summed.waiting
        if summed.due_elsewhere and not waiting.due:  # which come before more of this topic's new points
            waiting = overview(turn.tracker, summed.now)
            reply.options = reply.options._replace(topic=None, tag=None)
        reply.offer = session_to_offer(waiting, Plan(USUAL_LENGTH), plan)
        said += ["\n".join(reply.summary.lines), wording.goodbye(reply.offer, has_ended=True)]
    else:
        said.append(wording.goodbye(None, has_ended=False))
    if plan:
        reply.plan = TodaysPlan(plan.exam.isoformat(), plan.days_left, plan.new, plan.due)
    if turn.session.examiner:
        reply.awaits, reply.briefs, reply.refused = turn.awaits, turn.briefs, turn.refused
        reply.wanted = _wanted(turn, turn.session.examiner)
    reply.say = "\n\n".join(filter(None, said))
    return reply


def _add_mark(reply: Reply, turn: Turn, saved: SessionStep) -> str:
    """Put the mark that was saved into the reply. Returns what to say of it."""
    session, answered, record = turn.session, saved.question, saved.record
    assert record and record.result
    outcome, detail = wording.outcome(_mark_saved(turn, answered, record))
    reply.marked = Marked(
        _question(answered), _key(answered), record.result, outcome, detail, turn.is_answering
    )
    reply.result, reply.saved = record.result, None if record.saved == "refused" else record.saved
    reply.steps = [mark._asdict() for mark in answered.work.marks] if answered.work else []
    open_answer = turn.session.open.posed.expected if turn.session.open else None
    is_missed = record.result == "missed" and answered.pick.kind != "drill"
    if is_missed and turn.tracker and (weak := _weak_prerequisites(turn.tracker, record.point)):
        reply.events.append(WeakPrerequisites(record.point, weak, open_answer))
    may_be_frozen = record.saved == "practice" and not record.practice and not record.probe
    if may_be_frozen and (tracker := turn.tracker):
        found = future_dates(tracker, turn.now(tracker).day, [record.point])
        reply.events += [DatedAhead(found, turn.subject.argument)] if found else []
    has_a_lesson = "#" in answered.source or turn.settings.has_model
    reply.marked.is_taught = session.is_being_taught and has_a_lesson and not answered.work
    if not session.examiner or session.plan.is_mock or answered.work or not turn.tracker:
        return wording.say_marked(
            reply.marked, record.note or "", open_answer or "", is_mock=session.plan.is_mock
        )
    if not session.is_being_taught or session.open:
        return wording.say_result(reply.marked)
    from weakspot.session.grounds import lesson_of  # here, so that other turns skip the course's files

    return wording.say_lesson(reply.marked, lesson_of(turn, turn.tracker, saved, _LESSON_LETTERS))


def _wanted(turn: Turn, examiner: Examiner) -> Wanted:
    session, asked = turn.session, turn.session.open
    wanted = Wanted(wording=examiner.to_word, is_wording_due=examiner.is_wording_due, level=session.level)
    wanted.is_mock = session.plan.is_mock
    if asked and (asked.criteria or asked.lines):
        wanted.findings = len(asked.marked_by)
    if asked and may_be_probed(session, asked) and is_probe_due(session, asked, turn.settings):
        wanted.probe = "yes"
    elif asked and may_be_probed(session, asked) and turn.settings.probes != "none":
        wanted.probe = "if in doubt"
    elif not asked and turn.refused and awaiting_a_probe(session):
        wanted.probe = "yes"
    return wanted


def _mark_saved(turn: Turn, answered: OpenQuestion, record: Record) -> MarkSaved:
    session, tracker, saved = (
        turn.session,
        turn.tracker,
        MarkSaved(record, "a hint" if answered.hint else "an easier question" if answered.is_eased else None),
    )
    if not tracker:
        return saved
    now = turn.now(tracker)
    saved = saved._replace(now=now, exam=tracker.settings.exam)
    if answered.pick.is_aside or not (point := tracker.points.get(record.point)):
        return saved
    if session.open and (session.open.pick.point, session.open.pick.kind) == (point.id, "comeback"):
        saved = saved._replace(comeback="now")
    elif point.id in comebacks(session.asked) and not session.ended and not session.plan.is_mock:
        saved = saved._replace(comeback="later")
    return saved._replace(due=next_return(tracker, point, now))


def _weak_prerequisites(tracker: Tracker, point_id: str) -> list[Point]:
    needed = prerequisites(point, tracker.points) if (point := tracker.points.get(point_id)) else []
    return [other for other in needed if is_weak(tracker, other)]


def _question(asked: OpenQuestion) -> Question:
    point, kind, number, _ = asked.pick
    text, work = asked.posed.text, asked.work
    question = Question(asked.token, number or None, point, kind, text, asked.label, asked.hint, asked.words)
    question.written, question.undone = bool(asked.criteria or asked.pooled), asked.undone
    question.eased = asked.is_eased
    if work:
        done = len(work.answers)
        question.exercise = ExerciseParts(
            work.title, text, work.asks[: done + 1], [*work.answers], len(work.asks), done in work.entry_steps
        )
        question.text = "\n\n".join([text, "\n".join(question.exercise.step_lines)])
        question.hint = asked.hint if work.hinted_step == done else None
    return question


def _key(asked: OpenQuestion) -> Key:
    remarks, verdict = wording.remarks(asked), asked.verdict
    labels = labels_of(asked.posed.text, asked.answer) if asked.lines and not verdict else []
    return Key(
        answer=asked.answer,
        source=without_card_keys(asked.source),
        note=asked.note,
        why=[remark.text for remark in remarks],
        remarks=remarks,
        is_a_models=bool(asked.criteria),
        suggested=verdict.result if verdict and not asked.is_ticked else None,
        criteria=[one.says for one in asked.marked_by],
        by_line=bool(asked.lines),
        findings=[*verdict.findings] if verdict else [],
        matched=matched_labels(asked.words or "", labels),
    )


def _progress(turn: Turn) -> Progress | None:
    session, tracker = turn.session, turn.tracker
    if not tracker or not session.shortlist or session.ended:
        return None
    seen = turn.overview(tracker, [pick.point for pick, result in session.asked if result])
    done = len(first_tries(session.asked)) + (len(session.held) if session.holds_back else 0)
    return Progress(done, session.shortlist.length, seen.due)
