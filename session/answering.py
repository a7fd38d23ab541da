"""Answering the open question, and marking the answer. Each is one call, safe to kill at any point."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from weakspot.engine.pictured_keys import is_in_picture
from weakspot.engine.questions import is_a_query
from weakspot.engine.recall import lines_to_tick
from weakspot.home.clock import At
from weakspot.home.errors import Refusal
from weakspot.home.messages import advising
from weakspot.home.places import SubjectName
from weakspot.session import saving, storage
from weakspot.session.actions import carry_on, move_on, open_question, turn_at
from weakspot.session.events import AlreadyMarked, Event, Notice, Obstacle
from weakspot.session.questions import new_token
from weakspot.session.reply import Reply
from weakspot.session.reply_builder import build_reply
from weakspot.session.state import ExerciseWork, OpenQuestion, Session
from weakspot.session.turn import Turn
from weakspot.trackers.markup import plain, printable
from weakspot.trackers.model import Result
from weakspot.tutor.verdicts import checked_findings, verdict_from
from weakspot.tutor.written import Verdict
from weakspot.writer.save import checked


class GivenMark(NamedTuple):
    """A result, or a finding for each criterion, with any note of what went wrong."""

    result: Result | None = None
    findings: Sequence[str] = ()
    note: str | None = None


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
    with turn_at(subject, at) as turn:
        return take_answer(turn, words, GivenMark(result), question)


def take_answer(turn: Turn, words: str, given: GivenMark, token: str | None) -> Reply:
    """As `answer`, in a turn that has begun."""
    turn.is_answering = True
    if again := _repeated(turn, token):
        return again
    if token and token in _tokens_taken(turn.session):
        return carry_on(turn)
    asked = open_question(turn, token)
    words, result = as_meant(printable(words), given.result, asked.answer)
    if asked.words is None and asked.work:
        return _answer_step(turn, asked, asked.work, words.strip(), result)
    if asked.words is None and not (result or given.findings) and is_a_query(words, asked.posed):
        return _ask_again(turn, Notice.NOT_AN_ANSWER)

    is_new = asked.words is None or (asked.undone and not asked.work)
    if is_new:
        _take_words(turn, asked, words, is_marked=bool(result))
    elif asked.words != words:
        turn.events.append(Notice.FIRST_ANSWER_STANDS)
    result = result or _mark_by_code(asked) or _mark_by_findings(turn, asked, given)
    if result and given.note and not asked.verdict:
        asked.verdict = Verdict(result, " ".join(given.note.split()), (), is_explained=True)
    if not result and is_new:
        result = _mark_by_model(turn, asked)
    return _finish(turn, result)


def as_meant(words: str, result: Result | None, key: str) -> tuple[str, Result | None]:
    """An answer's words and result. A lone `?` is a miss with no words, unless it is the key."""
    does_not_know = not result and words.strip() == "?" and plain(key).strip() != "?"
    return ("", "missed") if does_not_know else (words, result)


def mark(
    subject: SubjectName,
    result: Result | None = None,
    *,
    findings: Sequence[str] = (),
    note: str | None = None,
    question: str | None = None,
    at: At = None,
) -> Reply:
    """Save the mark for the stored answer, and move on.

    `findings` may take the result's place: met, missing or contradicted, for each of the key's criteria.
    A recall point's criteria are its lines, and one that the learner ticks is met.
    """
    if bool(result) == bool(findings):
        raise Refusal("bad-mark", "give either a result or findings, and not both")
    result = result and checked(result)
    with turn_at(subject, at) as turn:
        return take_mark(turn, GivenMark(result, findings, note), question)


def take_mark(turn: Turn, given: GivenMark, token: str | None) -> Reply:
    """As `mark`, in a turn that has begun."""
    _note_a_second_mark(turn, token, given.result)
    if again := _repeated(turn, token):
        return again
    if (asked := open_question(turn, token)).words is None:
        fix = "store one with `answer` first"
        raise Refusal("no-answer", advising("the open question has no answer to mark", fix))
    if not given.result:
        return _save_findings(turn, asked, checked_findings(given.findings, asked.marked_by), given.note)
    if asked.is_ticked:  # before an undo, and this mark takes their place
        asked.verdict, asked.is_ticked = None, False
    return _save(turn, given.result, given.note)


def _repeated(turn: Turn, token: str | None) -> Reply | None:
    """The reply to a call whose mark is saved already: its words are not for the next question."""
    session = turn.session
    if turn.recovered and not session.open:
        return move_on(turn)
    if turn.recovered:
        turn.store()
    last = session.steps[-1] if session.steps else None
    return move_on(turn) if last and last.record and last.question.token == token else None


def _note_a_second_mark(turn: Turn, token: str | None, result: Result | None) -> None:
    """Tell of a mark that differs from the one saved. After a hint the two may differ anyway."""
    last = turn.session.steps[-1] if turn.session.steps else None
    if not last or not last.result or last.question.token != token or last.question.had_help:
        return
    if result and result != last.result:
        turn.events.append(AlreadyMarked(last.result))


def _tokens_taken(session: Session) -> list[str]:
    """The tokens of stored answers that have no mark yet, so that repeating such a call does no harm."""
    last_step = [session.open.work.last_token] if session.open and session.open.work else []
    return last_step + [asked.token for asked in session.held[-1:] if session.holds_back]


def _answer_step(
    turn: Turn, asked: OpenQuestion, work: ExerciseWork, words: str, result: Result | None
) -> Reply:
    """Take the answer to an exercise's open step. A result ends the exercise at any step."""
    from weakspot.session.exercises import doubt_about, mark_work

    if not result:
        if doubt := doubt_about(work, words):
            return _ask_again(turn, Obstacle("take step", doubt))
        work.answers.append(words)
    asked.answered_at, asked.undone = turn.at.isoformat(), False
    if result or len(work.answers) == len(work.asks):
        asked.words = "\n".join(filter(None, [asked.steps_so_far, words if result else ""]))
        by_code = mark_work(work)
        return _finish(turn, result or by_code)
    work.last_token, asked.token = asked.token, new_token()
    return carry_on(turn)


def _take_words(turn: Turn, asked: OpenQuestion, words: str, *, is_marked: bool) -> None:
    """Store the answer. One that comes with its mark, or in a mock, goes to disk with the next step."""
    asked.words, asked.answered_at, asked.undone, asked.verdict = words, turn.at.isoformat(), False, None
    asked.is_ticked = False
    if is_marked:
        return
    _follow_a_correction(turn, asked)
    if not turn.session.holds_back:
        turn.store()


def _follow_a_correction(turn: Turn, asked: OpenQuestion) -> None:
    """Take the row's answer afresh, if the learner has edited the tracker since the question was asked."""
    tracker, shortlist = turn.read(), turn.session.shortlist
    # Only an edit puts a drill card's row in the index, and to look for it otherwise would parse every row.
    if not tracker or not shortlist or asked.pick.point not in shortlist.index.ids:
        return
    point = tracker.points.get(asked.pick.point)
    is_reworded = asked.pooled and not asked.criteria  # and so has the row's key
    if point and (is_reworded or point.cue == asked.posed.text):
        asked.answer, asked.posed = point.answer, asked.posed._replace(expected=point.answer)
        asked.lines = lines_to_tick(point)


def _mark_by_code(asked: OpenQuestion) -> Result | None:
    from weakspot.engine.marking import mark_by_code  # here, so that a marked turn skips the solver

    return mark_by_code(asked.posed, asked.words or "")


def _mark_by_findings(turn: Turn, asked: OpenQuestion, given: GivenMark) -> Result | None:
    """None if there are none, or if they don't fit the key. The words are stored by now, so none is lost."""
    if not given.findings:
        return None
    try:
        findings = checked_findings(given.findings, asked.marked_by)
    except Refusal as refusal:
        turn.refused.append(f"The mark was refused: {refusal.message}.")
        return None
    asked.verdict = verdict_from(findings, asked.marked_by, given.note or "")
    return asked.verdict.result


def _mark_by_model(turn: Turn, asked: OpenQuestion) -> Result | None:
    """The model's mark, or None if it only suggests one or could not be used."""
    session, marker = turn.session, turn.settings.marker
    has_words_and_key = (asked.words or "").strip() and asked.posed.expected.strip()
    if not turn.tutor or marker == "self" or asked.pick.kind == "drill" or not has_words_and_key:
        return None
    if is_in_picture(asked.posed.expected):  # which a marking model is not shown
        return None
    if session.holds_back:  # the words must be on disk first, and out of sight
        storage.store(turn.subject, replace(session, open=None, held=[*session.held, asked]))
    if trouble := turn.tutor.judge(asked):
        turn.events.append(trouble)
    if not session.holds_back:
        turn.store()
    return asked.verdict.result if asked.verdict and marker == "model" else None


def _finish(turn: Turn, result: Result | None) -> Reply:
    """With the answer taken: hold it in a mock, save its mark, or show the key and wait for one."""
    if turn.session.holds_back:
        saving.hold(turn, result)
        return carry_on(turn)
    if result:
        return _save(turn, result)
    turn.read()
    return build_reply(turn)


def _ask_again(turn: Turn, why: Event) -> Reply:
    turn.events.append(why)
    turn.read()
    return build_reply(turn)


def _save(turn: Turn, result: Result, note: str | None = None) -> Reply:
    if saving.pass_over_dropped(turn):
        return carry_on(turn)
    saving.save_mark(turn, result, note)
    return move_on(turn)


def _save_findings(turn: Turn, asked: OpenQuestion, findings: list[str], note: str | None) -> Reply:
    """Save the mark that follows from the findings. If they only agree with a model's, its reason stays."""
    if note or not asked.verdict or [*asked.verdict.findings] != findings:
        asked.verdict = verdict_from(findings, asked.marked_by, note or "")
        asked.is_ticked = bool(asked.lines)
    return _save(turn, asked.verdict.result, note if asked.lines else None)
