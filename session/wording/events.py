"""A turn's events in words."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from weakspot.engine.offers import Offer
from weakspot.engine.order import USUAL_LENGTH, Plan
from weakspot.engine.questions import mentions
from weakspot.home.messages import Message, advising, filled_in, for_page, strung
from weakspot.home.words import count, shorten, some_of
from weakspot.session import events
from weakspot.session.events import Event, Notice
from weakspot.session.wording.outlook import backlog, exam_plan, whats_due, when, when_retested
from weakspot.session.wording.questions import held_mark, name_of
from weakspot.trackers.markup import in_brief
from weakspot.trackers.model import RIGHT, Point
from weakspot.trackers.sections import without_step
from weakspot.writer.future_dates import warning_of
from weakspot.writer.save import Drained

_TOPICS_SHOWN = _GAPS_SHOWN = 3
_GAP_LETTERS = _MISTAKE_LETTERS = 160
FINISH_THE_MERGE = Message(
    "To finish the merge, `git add` the tracker, and commit it or run `git rebase --continue`.",
    "To finish the merge, commit the tracker in git.",
)

_NOTICES = {
    Notice.NO_SESSION: "No session is open.",
    Notice.RESUMED: "Picking up where you left off.",
    Notice.RESUMED_OTHER_KIND: "Another session is open. Go on with it, or end it to start another kind.",
    Notice.ANSWER_LEFT_UNMARKED: "An answer from your last session is waiting for its mark.",
    Notice.EXERCISE_LEFT_HALF_DONE: "An exercise from your last session is half done.",
    Notice.ANSWER_LEFT_HALF_TYPED: "An answer from your last session is half typed.",
    Notice.EXERCISE_ABANDONED: "The steps of the unfinished exercise are in the history, with no mark.",
    Notice.NOT_AN_ANSWER: (
        "That is a question, so nothing is marked. If it is your answer, leave out the question mark."
    ),
    Notice.FIRST_ANSWER_STANDS: "The key has been shown, so your first answer stands.",
    Notice.VOIDED: "That question is void, and left no mark.",
    Notice.MOCK_HANDED_IN: "The mock is handed in. Now for the marks.",
}
_OBSTACLES = {
    "undo now": "The undo is queued. {}",
    "use model": "No model is used: {}",
    "write questions": "The model is writing no questions: {}.",
    "mark by model": "The model did not mark this: {}. Your answer is saved; mark it yourself.",
}
_FILES_KEPT = {
    "longer tracker": "The tracker is much shorter than it was. The longer copy is kept as {}.",
    "damaged session": "The last session could not be read, and is kept as {}. Saved answers are safe.",
}
_COMEBACKS = {"now": "right now", "later": "later in this session", None: ""}
_GOODBYES = {
    "plan": "Go on with today's plan?",
    "review": "Go on with a review session?",
    "study": "Go on with another session?",
    None: "Stop here for today, or study another subject?",
}


def news(event: Event) -> list[str]:
    """The lines that tell of it."""
    match event:
        case Notice():
            return [_NOTICES[event]]
        case events.Opened():
            return [*_opening(event)]
        case events.GapsListed():
            return [*_gaps(event.gaps)]
        case events.AwaitingJudgement():
            return [_awaiting(event)]
        case events.ProblemsFound(path, [first, _, *_] as problems, argument) if argument:
            rest = count(len(problems) - 1, "more problem")
            return [
                first.describe(path),
                Message(f"`weakspot check {argument}` lists {rest}.", f"The tracker has {rest}."),
            ]
        case events.ProblemsFound():
            return [problem.describe(event.path) for problem in event.problems]
        case events.DatedAhead():
            return [f"{warning_of(event.found, event.argument)}."]
        case events.FileKept():
            return [filled_in(_FILES_KEPT[event.what], Message(str(event.path), event.path.name))]
        case events.CopiesJoined():
            return _joined(event)
        case events.LeftToJoin():
            return [Message(one.describe(event.path), f"Warning: {one.cause}.") for one in event.problems]
        case events.CaughtUp():
            return [f"Answers from another device were added to {some_of(event.points)}."]
        case Drained():
            return replayed(event)
        case events.Skipped():
            return [f"Skipped {name_of(event.pick)} ({event.pick.point})."]
        case events.Undone():
            return [f"Undone: {name_of(event.pick)} is open again."]
        case events.StepUndone():
            return [f"Undone: step {event.number} is open again."]
        case events.AlreadyMarked():
            return [
                filled_in(
                    "That question is marked {} already; {} takes the mark back.",
                    event.result,
                    Message("`undo`", "Undo"),
                )
            ]
        case events.PassedOver():
            return [f"{event.point} can no longer be asked, so it was passed over."]
        case events.AskedWithoutFigures():
            return [filled_in("{} is asked without its figures: {}", event.point, event.cause)]
        case events.Obstacle():
            return [filled_in(_OBSTACLES.get(event.to, "{}"), event.cause)]
        case events.AgreementNeeded():
            lacking = f"No model is used until you agree to send material to {event.host}"
            return [advising(lacking, "run `weakspot config --agree`.", "you can do that in Settings.")]
        case events.FoldersUnread():
            way = Message(f": `weakspot allow {event.argument}`", ", on the subject's page")
            form = "This tracker asks to read {}, outside its own folder. It is not read until you agree{}."
            return [filled_in(form, str(one), way) for one in event.folders]
        case events.HeldMarkSaved():
            return held_mark(event.question, event.result)
        case events.WeakPrerequisites():
            return [*_weak_prerequisites(event)]
    assert_never(event)


def replayed(drained: Drained) -> list[str]:
    """News of answers from earlier turns, which this turn retried."""
    refused = [record for record in drained.finished if record.saved == "refused"]
    notes: list[str] = [
        filled_in("An earlier answer to {} was not saved: {}", record.point, record.reason)
        for record in refused
    ]
    if saved := len(drained.finished) - len(refused):
        notes.append(f"Saved {count(saved, 'queued answer')}.")
    if drained.queued:
        notes.append(
            filled_in("Still queued: {}. {}", count(len(drained.queued), "answer"), drained.queued[0].reason)
        )
    return notes + drained.damaged


def _opening(opened: events.Opened) -> Iterator[str]:
    plan = opened.plan
    scope = _scope(plan)
    name = f"{opened.subject} ({scope})" if scope else opened.subject
    yield f"{name}: {whats_due(opened.waiting, opened.now, opened.due_elsewhere)}."
    if opened.today:
        yield exam_plan(opened.today)
    if opened.is_backlog:
        yield backlog(opened.waiting, plan, None if scope else opened.today)
    if plan.is_mock:
        yield f"A mock exam of {count(plan.length, 'question')}. The keys and the marks come at the end."
    elif plan.is_a_section:
        yield f"{count(plan.length, 'question')} on this section, due or not."
    elif plan.points:
        yield f"A cram of {plan.length} weak, missed and unseen points."
    elif plan.points is not None:
        yield "Nothing is weak or unseen."


def _gaps(gaps: list[str]) -> Iterator[str]:
    yield "Coverage:"
    for gap in gaps[:_GAPS_SHOWN]:  # a page leaves out the next step, which is worded for a terminal
        yield Message(*(f"- {shorten(form, _GAP_LETTERS)}" for form in (gap, without_step(gap))))
    if len(gaps) > _GAPS_SHOWN:
        yield f"- and {len(gaps) - _GAPS_SHOWN} more, under Coverage in the tracker"


def _awaiting(event: events.AwaitingJudgement) -> str:
    if event.what == "proposals":
        return f"{count(event.number, 'proposal')} waiting; see `weakspot confirm {event.argument}`."
    waiting = f"{count(event.number, 'unverified point')} waiting for written material to agree"
    return f"{waiting}; see `weakspot verify {event.argument}`."


def _weak_prerequisites(weak: events.WeakPrerequisites) -> Iterator[str]:
    yield f"{weak.missed} builds on what you have found hard, which may be the reason:"
    for row in weak.rows:
        spoils = weak.open_answer is not None and mentions(row.cue, weak.open_answer)
        yield f"- {row.id}" if spoils else _named(row)


def _named(point: Point) -> str:
    """A point as an item of a list."""
    return f"- {point.id}: {shorten(in_brief(point.cue))}"


def outcome(saved: events.MarkSaved) -> tuple[str, str]:
    """What became of a mark: in full, and for beside a badge that says whether it was saved."""
    record, state = saved.record, ""
    rest: str
    if record.saved == "refused":
        rest = filled_in("Not saved to the tracker: {}. Your answer is kept in the history.", record.reason)
    elif record.saved == "queued":
        state = "Queued:"
        rest = filled_in("it is safe on disk, and will be saved once this is mended: {}", record.reason)
    elif record.probe and record.result in RIGHT:
        rest = "The point held."
    elif record.probe:
        rest = f"That is a weak spot, to be re-tested {when_retested(saved.exam, saved.now)}."
    else:
        due = when(saved.due, saved.now) if saved.due and saved.now else ""
        times = ", then ".join(filter(None, [_COMEBACKS[saved.comeback], due]))
        state = ("Saved" if record.saved == "written" else "Practice only") + (";" if times else ".")
        rest = f"back {times}." if times else ""
    full = strung(" ", [state, rest])
    if saved.help and record.result == "weak":
        full = filled_in("After {}, a right answer counts as weak. {}", saved.help, full)
        return full, full
    return full, Message(*(form[:1].upper() + form[1:] for form in (rest, for_page(rest))))


def summary_lines(summed: events.SummedUp) -> Iterator[str]:
    if not summed.is_empty:
        yield _tally(summed)
    if summed.probes:
        yield f"Probes: {summed.probes[True]} held and {summed.probes[False]} broke."
    for topic, right in summed.by_topic.items():
        yield f"- {topic or 'No topic'}: {sum(right)} of {len(right)} right"
    if summed.weak_spots:
        yield f"Weak spots, each with an extra re-test {when_retested(summed.exam, summed.now)}:"
        for point in summed.weak_spots:
            yield _named(point)
            if mistake := in_brief(summed.mistakes[point.id]):
                yield f"  {shorten(mistake, _MISTAKE_LETTERS)}"
    if summed.queued:
        yield f"Queued, and not in the tracker yet: {count(summed.queued, 'answer')}."
    if use := summed.model_use:
        wrote = f"The model wrote {use.written} of {use.asked} questions"
        yield f"{wrote}, and has used {use.tokens_today:,} of today's {use.daily_tokens:,} tokens."
    now = f"Now in {scope}" if (scope := _scope(summed.plan)) else "Now"
    yield f"{now}: {whats_due(summed.waiting, summed.now, summed.due_elsewhere)}."
    if summed.today:
        yield exam_plan(summed.today)
    elif summed.waiting.is_backlog(usual := Plan(USUAL_LENGTH)):
        yield backlog(summed.waiting, usual)


def _scope(plan: Plan) -> str:
    """The topics, section or tag that a session keeps to. Empty if it is of the whole subject."""
    topics = [plan.topic_name] if plan.topic_name else plan.topics[:_TOPICS_SHOWN]
    return ", ".join([*topics, f"#{plan.tag}"] if plan.tag else topics)


def _tally(summed: events.SummedUp) -> str:
    results = summed.first_tries
    marks = [f"{results[name]} {name}" for name in ("easy", "correct", "weak", "missed") if results[name]]
    tally = f"{count(results.total(), 'point')} answered: {', '.join(marks)}" if marks else "Nothing answered"
    if summed.unmarked and not marks:
        tally = "Nothing marked"
    extras = [count(summed.comebacks, "comeback")] if summed.comebacks else []
    if summed.skipped:
        extras.append(f"{summed.skipped} skipped")
    if summed.unmarked:
        extras.append(f"{summed.unmarked} left unmarked")
    return f"{tally} ({', '.join(extras)})." if extras else f"{tally}."


def goodbye(offer: Offer, *, has_ended: bool) -> str:
    """What is said last when no question is open."""
    if not has_ended:
        return "The session stays open until the tracker can be read. Shall I try again?"
    return _GOODBYES[offer]


def _joined(event: events.CopiesJoined) -> list[str]:
    what = some_of([copy.name for copy in event.copies]) or "the two sides of git's merge"
    answers = f", with the answers to {some_of(event.answered)}" if event.answered else ""
    undo = Message(f"To undo: weakspot sync {event.argument} --undo")
    lines: list[str] = [strung(" ", [f"Joined {what}{answers}.", undo])]
    lines += [guessed_order(event.guessed)] if event.guessed else []
    return lines if event.copies else [*lines, FINISH_THE_MERGE]


def guessed_order(points: Sequence[str]) -> str:
    return (
        f"No history has all the answers to {some_of(points)}, so their order was guessed from the marks. "
        "Every miss and open weak spot was kept."
    )
