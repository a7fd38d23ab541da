"""The sentences of a session, which every front end shows alike."""

import math
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime

from weakspot.engine.answers import RETEST_AFTER
from weakspot.engine.days import Now
from weakspot.engine.exams import coming_exam
from weakspot.engine.order import Pick, Plan
from weakspot.engine.overview import Overview
from weakspot.engine.pacing import DayPlan
from weakspot.engine.questions import mentions
from weakspot.engine.words import words
from weakspot.home.words import count, day_name, shorten
from weakspot.session.reply import Key, Marked, Question, question_title
from weakspot.session.state import ExerciseWork, OpenQuestion
from weakspot.trackers.markup import code_lines, escape, in_brief, plain
from weakspot.trackers.model import RIGHT, SIGNS, Point, Result, Tracker
from weakspot.trackers.sections import INFERRED, POINTS
from weakspot.tutor.verdicts import left_out
from weakspot.tutor.written import Criterion, Verdict
from weakspot.writer.save import Drained

NOT_AN_ANSWER = "That is a question, so nothing is marked. If it is your answer, leave out the question mark."

RESUMED = "Picking up where you left off"

_KINDS = {"cold": "re-test", "weak-spot": "weak spot", "new": "new", "comeback": "comeback"}
_FINDINGS = {"met": "Met", "missing": "Missing", "contradicted": "Contradicted", "": "Must say"}
_OF_THE_KEY = {"met": "agrees with", "missing": "does not say what is in", "contradicted": "contradicts"}
_NEAR = {0: "today", 1: "tomorrow"}


def when(due: date, now: Now) -> str:
    days = (now.day_of(due) - now.day).days
    if now.has_reached(due):
        return "in the next session"
    if isinstance(due, datetime) and days <= 0:
        return f"at {due:%H:%M}"
    if days <= 1:
        return "tomorrow"
    return f"in {days} days ({day_name(due)}{f' {due.year}' if days > 300 else ''})"


def when_retested(tracker: Tracker, now: Now) -> str:
    """Of a weak spot that is found today."""
    exam = coming_exam(tracker.settings.exam, now)
    return "before the exam" if exam and exam - now.day <= RETEST_AFTER else "in a week"


def exam_plan(plan: DayPlan) -> str:
    away = _NEAR.get(plan.days_left) or f"in {plan.days_left} days ({day_name(plan.exam)})"
    left = " and ".join(count(n, noun) for n, noun in ((plan.due, "re-test"), (plan.new, "new point")) if n)
    return f"The exam is {away}. " + (f"Today's plan: {left}." if left else "Today's plan is done.")


def held_mark(asked: OpenQuestion, result: Result) -> list[str]:
    """A mock's answer that needed no look from the learner."""
    title = asked.work.title if asked.work else in_brief(asked.posed.text)
    lines = [f"{SIGNS[result]} {asked.pick.number}. {shorten(title)}"]
    if result not in RIGHT:
        said = step_marks(asked.work) if asked.work else [f"You: {escape(asked.words or '') or 'no answer'}"]
        by_line = _lines_found(asked.lines, asked.verdict.findings) if asked.lines and asked.verdict else ""
        key = f"Key:\n{by_line}" if by_line else f"Key: {asked.answer}"
        lines += [f"  {line}" for text in (*said, key, *reasons(asked)) for line in plain(text).split("\n")]
    return lines


def label(pick: Pick, point: Point, expected: str) -> str:
    parts = ["recap" if pick.recap else _KINDS[pick.kind]]
    if "inferred" in point.status or INFERRED in point.within.topics:
        parts.append(
            "inferred, " + ("in a model's words" if point.has_weight else "not read in the material")
        )
    headings = [heading.title for heading in point.within.table.headings if heading.level > 1]
    topics = [name for name in headings if name not in (POINTS, INFERRED) and not mentions(name, expected)]
    return " · ".join(filter(None, [*parts, " › ".join(topics[-2:])]))


def whats_due(seen: Overview, now: Now) -> str:
    weak = f" ({count(seen.weak_spots, 'weak spot')})" if seen.weak_spots else ""
    parts = [f"{count(seen.due, 're-test')} due{weak}" if seen.due else "no re-tests due"]
    if seen.new:
        parts.append(count(seen.new, "new point"))
    if seen.blocked:
        parts.append(f"{seen.blocked} waiting on other points")
    if seen.next_due and not seen.due:
        parts.append(f"the next re-test is {when(seen.next_due, now)}")
    return ", ".join(parts)


def backlog(seen: Overview, plan: Plan, today: DayPlan | None = None) -> str:
    sessions, room = math.ceil(seen.due / plan.length), plan.room_for_retests(seen.new)
    waiting = (
        f"{seen.due} re-tests are waiting, and a {'review' if plan.review else 'usual'} session holds {room}"
    )
    catching_up = f" At one session a day, catching up takes {sessions} days." if sessions > 1 else ""
    if plan.review:
        return f"{waiting}.{catching_up}"
    if today and today.due >= seen.due:  # the plan catches up today
        return f"{waiting}, so the plan reviews first."
    return f"{waiting}, so a review session is the better choice.{catching_up}"


def replayed(drained: Drained) -> list[str]:
    """News of answers from earlier turns, which this turn retried."""
    refused = [record for record in drained.finished if record.saved == "refused"]
    notes = [f"An earlier answer to {record.point} was not saved: {record.reason}" for record in refused]
    if saved := len(drained.finished) - len(refused):
        notes.append(f"Saved {count(saved, 'queued answer')}.")
    if drained.queued:
        notes.append(f"Still queued: {count(len(drained.queued), 'answer')}. {drained.queued[0].reason}")
    return notes + drained.damaged


def named(point: Point) -> str:
    return f"- {point.id}: {shorten(in_brief(point.cue))}"


def name_of(pick: Pick) -> str:
    name = question_title(pick.kind, pick.number).lower()
    return f"the {name}" if pick.is_aside else name


def reasons(asked: OpenQuestion) -> list[str]:
    """A recall point's findings stand beside its lines, so a reason is given only if it says more."""
    if not asked.lines:
        return why(asked.criteria, asked.verdict)
    verdict = asked.verdict
    says_more = verdict and verdict.reason not in ("", left_out(verdict.findings, asked.marked_by))
    return [escape(verdict.reason)] if verdict and says_more else []


def why(criteria: Sequence[Criterion], verdict: Verdict | None) -> list[str]:
    """Each criterion with its finding, the model's reason, and then the source's own words."""
    findings = verdict.findings if verdict else [""] * len(criteria)
    lines = [
        f"{_FINDINGS[finding]}: {escape(one.says)}" for one, finding in zip(criteria, findings, strict=False)
    ]
    if len(criteria) < 2:  # one would only say the key again
        lines = [f"{_FINDINGS[one]}: your answer {_OF_THE_KEY[one]} the key." for one in findings if one]
    lines += [escape(verdict.reason)] if verdict and verdict.reason else []
    quotes = dict.fromkeys((one.source.rpartition("/")[2], one.quote) for one in criteria)
    return lines + [f"{escape(source or 'Your row')} says:{_quoted(quote)}" for source, quote in quotes]


def _quoted(text: str) -> str:
    return f"\n{code_lines(text)}" if "\n" in text else f" {escape(text)}"


def step_marks(work: ExerciseWork) -> list[str]:
    lines = [
        f"{'✓' if one.earns_its_mark else '✗'} Step {one.number}, {one.name}: {one.feedback}"
        for one in work.marks
    ]
    earned = sum(one.earns_its_mark for one in work.marks)
    return [*lines, f"{earned} of {count(len(work.asks), 'mark')}."] if lines else []


def say_marked(marked: Marked, note: str, open_answer: str) -> str:
    """Without whatever would answer the question that is open now."""
    said, key = [f"{marked.result.capitalize()}. {marked.outcome}"], marked.key
    if marked.question.exercise:
        return "\n".join([*said, *key.why, "", "The worked answer:", key.answer])
    if marked.result not in RIGHT and not _spoils(key.answer, open_answer):
        said.append(_say_key(replace(key, note="") if _spoils(key.note, open_answer) else key))
    if note and not key.findings and not _spoils(note, open_answer):
        said.append(f"Noted: {note}")
    is_overruled_as_right = marked.result in RIGHT and key.suggested not in RIGHT
    if not is_overruled_as_right:
        said += [line for line in key.why if not _spoils(line, open_answer)]
    return "\n".join(said)


def _spoils(text: str, answer: str) -> bool:
    """An answer such as `%` has no words to be mentioned by."""
    signs = plain(answer).strip()
    return mentions(text, answer) or (bool(signs) and not words(signs) and signs in plain(text))


def say_question(question: Question, key: Key | None) -> str:
    asked = f"{question.title} ({question.label}):\n{question.text}"
    if not key:
        return f"Hint: {question.hint}\n\n{asked}" if question.hint else asked
    wrote = f"You wrote: {question.words}\n" if question.words and not question.exercise else ""
    suggestion = f"The model suggests {key.suggested}. " if key.suggested else ""
    shown = "\n".join([_say_key(key), *key.why])
    opening = "Which lines did you have? Or was" if key.by_line else "Was"
    return f"{asked}\n\n{wrote}{shown}\n\n{suggestion}{opening} that correct, easy, weak or missed?"


def _say_key(key: Key) -> str:
    source = f" ({key.source})" if key.source else ""
    note = f"\nYour note: {key.note}" if key.note else ""
    answer = _lines_found(key.criteria, key.findings) if key.by_line else key.answer
    return f"Answer{source}:\n{answer or 'The tracker has none for this point.'}{note}"


def _lines_found(lines: Sequence[str], findings: Sequence[str]) -> str:
    found = [f"{_FINDINGS[finding]}: " for finding in findings] or [""] * len(lines)
    return "\n".join(f"{n}. {found[n - 1]}{line}" for n, line in enumerate(lines, 1))
