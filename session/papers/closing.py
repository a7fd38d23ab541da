"""The end of a sitting: lost marks open weak spots, and the report is kept. It is safe to repeat."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

from weakspot.engine.answers import would_count
from weakspot.engine.days import now_at
from weakspot.home.places import Subject
from weakspot.home.words import shorten
from weakspot.points.coverage.block import refresh_coverage
from weakspot.points.keys import text_key
from weakspot.points.papers.paper import PaperQuestion, store_paper
from weakspot.points.proposing.rows import ProposedRow, add_rows
from weakspot.session.papers.marking import picked_by
from weakspot.session.papers.report import ExamReport, MarkedQuestion, store_report
from weakspot.session.papers.sitting import PaperSitting, store_sitting
from weakspot.trackers.markup import escape, in_brief
from weakspot.trackers.read import read_tracker
from weakspot.writer.records import Record
from weakspot.writer.save import new_record, submit

_TOPIC, _LONGEST_ROW_LETTERS, _NOTE_LETTERS = "Past papers", 1200, 140


def close_sitting(subject: Subject, sitting: PaperSitting, at: datetime) -> ExamReport:
    if sitting.records is None:
        _add_own_rows(subject, sitting)
        sitting.records = list(_records(subject, sitting, at))
        store_sitting(subject, sitting)
    saves = [submit(subject, record).record for record in sitting.records]
    opened = {record.point for record in saves if record.saved in ("written", "queued")}
    marked = [_marked(sitting, one) for one in sitting.paper.questions]
    marked = [
        replace(one, weak_spots=[it for it in one.question.tie.points if it in opened and one.lost])
        for one in marked
    ]
    remarks = list(sitting.paper.remarks)
    remarks += [
        f"The weak spot for {one.point} is not in the tracker: {one.reason}"
        for one in saves
        if one.saved in ("queued", "refused")
    ]
    report = ExamReport(
        sitting.id, sitting.paper.name, sitting.began, sitting.seconds or 0, sitting.minutes, marked, remarks
    )
    store_paper(subject, sitting.paper)
    store_report(subject, report)
    refresh_coverage(subject)
    subject.sitting.unlink(missing_ok=True)
    return report


def _marked(sitting: PaperSitting, question: PaperQuestion) -> MarkedQuestion:
    answer = sitting.answers.get(question.label)
    is_late = bool(answer and answer.seconds > 60 * sitting.minutes)
    return MarkedQuestion(
        question, sitting.words(question.label), sitting.awards.get(question.label), is_late
    )


def _lost(sitting: PaperSitting) -> list[MarkedQuestion]:
    return [one for question in sitting.paper.questions if (one := _marked(sitting, question)).lost]


def _add_own_rows(subject: Subject, sitting: PaperSitting) -> None:
    """A question that lost marks and is tied to no point becomes one, if it can be asked alone."""
    untied = (one.question for one in _lost(sitting) if not one.question.tie.points)
    rows = {
        one.label: row
        for one in untied
        if (row := _as_row(one, sitting.paper.key_name or sitting.paper.name))
    }
    if not rows:
        return
    add_rows(subject, list(rows.values()), _TOPIC, status="")
    by_cue = {text_key(row.cue): row.id for row in read_tracker(subject).points.values() if row.askable}
    for label, row in rows.items():
        question = sitting.question(label)
        if point := by_cue.get(text_key(row.cue)):
            sitting.put(replace(question, tie=replace(question.tie, points=[point])))


def _as_row(question: PaperQuestion, source: str) -> ProposedRow | None:
    """An inferred key is only a model's, so it goes into no row."""
    key = question.key
    if not key or key.is_inferred or not key.criteria or question.needs_figure:
        return None
    answer = "\n".join(question.choices[n] for n in key.right) or key.answer.text
    cue = question.alone
    return ProposedRow(cue, answer, source) if len(cue) + len(answer) <= _LONGEST_ROW_LETTERS else None


def _records(subject: Subject, sitting: PaperSitting, at: datetime) -> Iterator[Record]:
    """One for each point, from its worst question. One that was answered today only gets its weak spot."""
    tracker = read_tracker(subject)
    now = now_at(at, tracker.settings.day_starts)
    lost = sorted(_lost(sitting), key=lambda one: one.lost / one.question.marks)
    worst = {point: one for one in lost for point in one.question.tie.points}
    for point_id, one in worst.items():
        if (point := tracker.points.get(point_id)) and point.askable:
            record = new_record(subject, point_id, one.result, at)
            note = escape(
                f"Lost marks in {sitting.paper.name}, question {one.question.label}: {_mistake(one)}"
            )
            is_probe = not would_count(point.schedule, now)
            yield replace(record, note=note, probe=is_probe, words=one.words or None, kind="paper")


def _mistake(one: MarkedQuestion) -> str:
    if one.award and one.award.note:
        return one.award.note
    choices = one.question.choices
    said = "; ".join(in_brief(choices[n]) for n in picked_by(one.words, choices)) or " ".join(
        one.words.split()
    )
    return f"answered “{shorten(said, _NOTE_LETTERS)}”" if said else "no answer"
