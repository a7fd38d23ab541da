"""What a learner can do with the open question. Each is one call, safe to kill at any point."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from weakspot.engine.questions import hint_for
from weakspot.home.clock import At, local_time
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject, SubjectName
from weakspot.session import mocks, state, wording
from weakspot.session.questions import new_token
from weakspot.session.reply import Reply
from weakspot.session.report import reply
from weakspot.session.sitting import Sitting, guarded
from weakspot.session.state import Open, Session, Work
from weakspot.trackers.markup import printable
from weakspot.trackers.model import Result, Tracker
from weakspot.writer.save import checked


def answer(
    subject: SubjectName,
    words: str,
    *,
    result: Result | None = None,
    question: str | None = None,
    at: At = None,
) -> Reply:
    """Store the learner's words, then save a mark if there is one to be had, or else show the key."""
    result = result and checked(result)
    with sitting_at(subject, at) as (sitting, recovered):
        if again := _repeated(sitting, recovered, question):
            return again
        if question and question in _tokens_taken(sitting.session):
            sitting.advance()
            return reply(sitting)
        asked = open_question(sitting, question)
        if asked.work and asked.words is None:
            return _answer_step(sitting, asked, asked.work, printable(words).strip(), result)
        if is_new := asked.words is None or (asked.undone and not asked.work):
            if not result and (tracker := sitting.read()):
                _follow_correction(asked, tracker)
            asked.words, asked.answered_at, asked.undone = printable(words), sitting.at.isoformat(), False
            asked.verdict = None
            if not result and not sitting.session.holds_back:  # or else they go to disk with the mark
                sitting.store()
        elif asked.words != printable(words):
            sitting.notes.append("The key has been shown, so your first answer stands.")
        if not result:
            from weakspot.engine.marking import mark_by_code  # here, so that a marked turn skips the import

            result = mark_by_code(asked.posed, asked.words or "") or (
                _mark_by_model(sitting, asked) if is_new else None
            )
        if sitting.session.holds_back:
            return mocks.hold(sitting, result)
        if result:
            return _save(sitting, result)
        sitting.read()
        return reply(sitting)


def mark(
    subject: SubjectName,
    result: Result,
    *,
    note: str | None = None,
    question: str | None = None,
    at: At = None,
) -> Reply:
    """Save the mark for the stored answer, and move on."""
    checked(result)
    with sitting_at(subject, at) as (sitting, recovered):
        for last in sitting.session.steps[-1:]:
            if (
                last.question.token == question
                and last.record
                and last.record.result != result
                and not last.question.hint
            ):
                sitting.notes.append(
                    f"That question is marked {last.record.result} already; `undo` takes the mark back."
                )
        if again := _repeated(sitting, recovered, question):
            return again
        if open_question(sitting, question).words is None:
            raise Refusal(
                "no-answer", "the open question has no answer to mark; store one with `answer` first"
            )
        return _save(sitting, result, note)


def hint(subject: SubjectName, *, question: str | None = None, at: At = None) -> Reply:
    """Show a hint, after which a right answer counts as weak."""
    with sitting_at(subject, at) as (sitting, recovered):
        if recovered:
            return move_on(sitting)
        asked = open_question(sitting, question)
        if asked.words is not None:
            raise Refusal("answered", "it is too late for a hint, as the answer is stored; give it a `mark`")
        if asked.work:
            from weakspot.session.working import hint_for_step

            asked.hint, asked.work.hinted_step = hint_for_step(asked.work), len(asked.work.answers)
        else:
            asked.hint = hint_for(asked.posed)
        sitting.advance()
        return reply(sitting)


def skip(subject: SubjectName, *, question: str | None = None, at: At = None) -> Reply:
    """Pass over the open question, saving and counting nothing."""
    with sitting_at(subject, at) as (sitting, recovered):
        if recovered:
            return move_on(sitting)
        pick = open_question(sitting, question).pick
        sitting.pass_over()
        sitting.notes.append(f"Skipped {wording.name_of(pick)} ({pick.point}).")
        sitting.advance()
        return reply(sitting)


def undo(subject: SubjectName, *, question: str | None = None, at: At = None) -> Reply:
    """Take back the last mark, skip or step of an exercise, and open that question again.

    `question` is the token of the one that is open now, or empty if the session has ended.
    """
    with sitting_at(subject, at) as (sitting, recovered):
        asked = sitting.session.open
        if not recovered and question not in (None, asked.token if asked else ""):
            raise Refusal("stale-question", "the session has moved on, so nothing was undone")
        if not recovered and asked and asked.work and asked.work.answers and asked.words is None:
            asked.work.answers.pop()
            asked.token, asked.work.last_token = new_token(), ""
            sitting.notes.append(f"Undone: step {len(asked.work.answers) + 1} is open again.")
        elif sitting.session.holds_back and sitting.session.held:
            mocks.take_back(sitting)
        elif not (recovered and asked):  # or else a killed undo has just been finished
            if not sitting.session.steps:
                raise Refusal("nothing-to-undo", "Nothing has been marked or skipped in this session yet.")
            sitting.keep_unmarked()
            sitting.undo_step()
        sitting.advance()
        return reply(sitting)


@contextmanager
def sitting_at(subject: SubjectName, at: At) -> Iterator[tuple[Sitting, bool]]:
    """The session, and whether a save that a kill cut short had to be finished first."""
    time = local_time(at)
    with guarded(subject) as place:
        if not (session := state.load(place)):
            raise _no_session(place)
        sitting, recovered = Sitting(place, session, time), session.in_flight is not None
        if recovered:
            sitting.settle()
        yield sitting, recovered


def _repeated(sitting: Sitting, recovered: bool, token: str | None) -> Reply | None:
    """The reply to a call whose mark is saved already: its words are not for the next question."""
    session = sitting.session
    if recovered and not session.open:
        return move_on(sitting)
    if recovered:
        sitting.store()
    last = session.steps[-1] if session.steps else None
    return move_on(sitting) if last and last.record and last.question.token == token else None


def open_question(sitting: Sitting, token: str | None = None) -> Open:
    asked = sitting.session.open
    if sitting.session.ended:
        raise _no_session(sitting.subject)
    if not asked:
        raise Refusal(
            "no-question", f"no question is open; run `weakspot turn start {sitting.subject.argument}`"
        )
    if token is not None and token != asked.token:
        fix = f"`weakspot turn start {sitting.subject.argument}` shows the one that is"
        raise Refusal("stale-question", f"that question is no longer open, so nothing was changed; {fix}")
    return asked


def _tokens_taken(session: Session) -> list[str]:
    """Of answers that are stored and have no mark yet, so that repeating such a call does no harm."""
    last_step = [session.open.work.last_token] if session.open and session.open.work else []
    return last_step + [asked.token for asked in session.held[-1:] if session.holds_back]


def _answer_step(sitting: Sitting, asked: Open, work: Work, words: str, result: Result | None) -> Reply:
    """A result ends the exercise at any step. The last step's words go to disk with the mark."""
    from weakspot.session.working import doubt_about, mark_work

    if not result:
        if doubt := doubt_about(work, words):
            sitting.notes.append(doubt)
            sitting.read()
            return reply(sitting)
        work.answers.append(words)
    asked.answered_at, asked.undone = sitting.at.isoformat(), False
    if result or len(work.answers) == len(work.asks):
        asked.words = "\n".join(filter(None, [asked.steps_so_far, words * bool(result)]))
        by_code = mark_work(work)
        return (mocks.hold if sitting.session.holds_back else _save)(sitting, result or by_code)
    work.last_token, asked.token = asked.token, new_token()
    sitting.advance()
    return reply(sitting)


def _mark_by_model(sitting: Sitting, asked: Open) -> Result | None:
    """The one call that a turn waits for. None if the model only suggests, or could not be used."""
    marker, has_both = sitting.settings.marker, (asked.words or "").strip() and asked.posed.expected.strip()
    if not sitting.tutor or marker == "self" or asked.pick.kind == "drill" or not has_both:
        return None
    if sitting.session.holds_back:  # the words must be on disk first, and out of sight
        replace(
            sitting, session=replace(sitting.session, open=None, held=[*sitting.session.held, asked])
        ).store()
    sitting.notes += filter(None, [sitting.tutor.judge(asked)])
    if not sitting.session.holds_back:
        sitting.store()
    return asked.verdict.result if asked.verdict and marker == "model" else None


def _follow_correction(asked: Open, tracker: Tracker) -> None:
    """Mark against the row as it is now, if only its answer has been edited since it was asked."""
    point = tracker.points.get(asked.pick.point)
    if point and point.cue == asked.posed.text:
        asked.answer, asked.posed = point.answer, asked.posed._replace(expected=point.answer)


def _save(sitting: Sitting, result: Result, note: str | None = None) -> Reply:
    sitting.save_mark(result, note)
    return move_on(sitting)


def move_on(sitting: Sitting) -> Reply:
    """Open the next question, and report the last mark unless an undo came after it."""
    session = sitting.session
    undone = session.open and session.open.undone
    sitting.advance()
    return reply(sitting, None if undone else session.steps[-1])


def _no_session(subject: Subject) -> Refusal:
    return Refusal("no-session", f"no session is open; run `weakspot turn start {subject.argument}`")
