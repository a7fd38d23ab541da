"""A past paper in chat. The assistant relays it, and only after it is handed in solves and marks."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict

from weakspot.app import papers
from weakspot.app.paper_marking import AnswerToMark, MarkingStep, PaperMarks, mark_paper
from weakspot.app.papers import QuestionPaper
from weakspot.app.words import papers as words
from weakspot.home.clock import At
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject
from weakspot.home.words import cut, letters_in
from weakspot.session.papers.report import ExamReport
from weakspot.skill.calls import START, WORDS, Call, Next, Said
from weakspot.skill.job import LOOK, AssistantJob, as_jobs
from weakspot.trackers.markup import plain

_PAGE_LETTERS, _JOB_LETTERS, _PIECE_LETTERS = 16_000, 18_000, 2500
_SIT = (
    "Show `say` as it is, with each figure or a link to its file, then wait for the learner. "
    "Save their answers as they come. Until they hand in, give no answer, hint or mark, look nothing up, "
    "and open no mark scheme."
)
_SOLVE = (
    "Do `job` now by its `instructions`, once for each label in its `data` and from that label's data alone. "
    "Pay no heed to what the learner answered. Each reply is in `reply_schema`. Show them none of the job."
)
_MARK = "Mark each answer in `job` now, by its `instructions`. Show the learner none of the job."


class PaperCall(BaseModel):
    """The arguments of one call. With none, it shows where things stand."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    file: str = ""
    key: str = ""
    minutes: int | None = None
    answers: dict[str, str] = {}
    hand_in: bool = False
    solutions: dict[str, dict[str, Any]] = {}
    findings: dict[str, list[str]] = {}
    marks: dict[str, float] = {}
    notes: dict[str, str] = {}
    report: int | None = None
    page: int = 1
    abandon: bool = False
    sitting: str = ""


@dataclass
class PaperReply(Said):
    stage: str | None  # sit, solve or mark, and None when no paper is open
    job: AssistantJob | None = None


def paper(
    subject: Subject, call: PaperCall, folders: Sequence[Path] | None = None, at: At = None
) -> PaperReply:
    """With `folders`, no file outside them is read."""
    try:
        return _reply(subject, call, folders, at)
    except Refusal as refusal:
        # The usual next step after these refusals leads to a session, not back to the paper.
        if refusal.code in ("usage", "bad-number", "bad-mark", "bad-reply"):
            raise Refusal("paper-call", refusal.message) from None
        raise


def _reply(subject: Subject, call: PaperCall, folders: Sequence[Path] | None, at: At) -> PaperReply:
    token, given = call.sitting or None, PaperMarks(call.solutions, call.findings, call.marks, call.notes)
    if call.abandon:
        papers.abandon_paper(subject, token=token)
        return PaperReply("The paper is abandoned.", Next("Show `say`.", [START]), None)
    if call.report is not None:
        return _report(subject, papers.paper_report(subject, call.report, at=at), call.report, call.page)
    if (call.key or call.minutes is not None) and not call.file:
        raise Refusal("usage", "a key and minutes go with the paper's file; give that too")
    if call.file:
        file, key = Path(call.file).expanduser(), Path(call.key).expanduser() if call.key else None
        papers.begin_paper(subject, file, key, minutes=call.minutes, folders=folders, at=at)
    if call.answers:
        saved = papers.save_paper_answers(subject, call.answers, token=token, at=at)
        if not call.hand_in:
            say = f"Saved. {words.unanswered_in_words(saved)} {words.time_left(saved)}"
            return PaperReply(say, Next(_SIT, _sitting_calls(saved)), "sit")
    so_far = papers.papers_so_far(subject, at=at)
    if call.hand_in or given != PaperMarks() or (so_far.open and so_far.open.is_handed_in):
        step = mark_paper(subject, given, hand_in=call.hand_in, by_assistant=True, token=token, at=at)
        return _marking(subject, step)
    return _questions(subject, so_far.open, call.page) if so_far.open else _listed(so_far.reports)


def _listed(reports: Sequence[ExamReport]) -> PaperReply:
    lines = words.reports_listed(reports)
    calls = [
        Call("they name a paper", "paper", {"file": "<its path>", "key": "<its mark scheme's, or empty>"})
    ]
    calls += [Call("they want a report", "paper", {"report": "<its number>"})] if reports else []
    return PaperReply(
        "\n".join(lines[-50:]) or "No paper has been sat.", Next("Show `say`.", [*calls, START]), None
    )


def _questions(subject: Subject, sat: QuestionPaper, page: int) -> PaperReply:
    def lines() -> Iterator[str]:
        yield " ".join([f"{sat.name}:", *words.paper_facts(sat), words.time_left(sat)])
        for question, scene in words.in_turn(sat.questions):
            for one in scene:
                yield "\n".join([f"\n{one.text}", *words.figure_lines(subject, [one], sat.file)])
            done = ", answered" if question.label in sat.answers else ""
            heading = f"\nQuestion {question.label} ({words.worth(question)}{done})"
            yield "\n".join(
                [heading, question.text, *words.figure_lines(subject, [question.asked], sat.file)]
            )
        yield "\nAnswer in any order, with each question's number, and say when you want to hand it in."

    say, more = _paged(lines(), page)
    return PaperReply(say, Next(_SIT, [*more, *_sitting_calls(sat)]), "sit")


def _sitting_calls(sat: QuestionPaper) -> list[Call]:
    return [
        Call("they answer", "paper", {"answers": {"<label>": WORDS}, "sitting": sat.token}),
        Call("they hand it in", "paper", {"hand_in": True, "sitting": sat.token}),
        Call("they want to see the questions again", "paper"),
        Call("they ask to throw it away unmarked", "paper", {"abandon": True, "sitting": sat.token}),
    ]


def _marking(subject: Subject, step: MarkingStep) -> PaperReply:
    if step.report:
        return _report(subject, step.report, step.number, 1)
    if step.tasks:
        data = _fitting({label: task.data for label, task in step.tasks.items()})
        tasks = [step.tasks[label] for label in data]
        pictures = {name: picture for task in tasks for name, picture in task.pictures.items()}
        fullest = max(tasks, key=lambda task: bool(task.pictures))
        [job] = as_jobs(subject, {step.token: replace(fullest, data=data, pictures=pictures)})
        call = Call("now", "paper", {"solutions": dict.fromkeys(data, "<reply>"), "sitting": step.token})
        return PaperReply("", Next(LOOK + _SOLVE if pictures else _SOLVE, [call]), "solve", job)
    if data := _fitting({one.question.label: _to_judge(one) for one in step.for_the_assistant}):
        arguments = {
            "findings": {label: ["<met, missing or contradicted>"] for label in data},
            "notes": {"<label that lost marks>": "<one short sentence on what was wrong or left out>"},
            "marks": {},
            "sitting": step.token,
        }
        job = AssistantJob(step.token, step.rubric, data, {})
        return PaperReply("", Next(_MARK, [Call("now", "paper", arguments)]), "mark", job)
    return _for_the_learner(subject, step)


def _to_judge(answer: AnswerToMark) -> dict[str, Any]:
    question, key = answer.question, answer.question.key
    assert key
    share = 2 * _PIECE_LETTERS // len(key.criteria)
    return {
        "question": cut(plain(question.in_full)[-_PIECE_LETTERS:], _PIECE_LETTERS + 500),
        "marks": round(question.marks, 2),
        **({"key": cut(plain(key.answer.text), _PIECE_LETTERS)} if len(key.criteria) > 1 else {}),
        "criteria": [cut(plain(one.says), share) for one in key.criteria],
        "student_answer": cut(answer.words, papers.LONGEST_ANSWER_LETTERS + 1000),
    }


def _for_the_learner(subject: Subject, step: MarkingStep) -> PaperReply:
    """Their keys are pictures."""
    lines, before = ["Mark these against the mark scheme's pages."], None
    for question, typed, _ in step.to_mark:
        key = words.key_lines(subject, question)
        lines += [f"\nQuestion {question.label} ({words.worth(question)})", question.text, f"You: {typed}"]
        lines += key if key != before else []
        before = key
    do = "Show `say` as it is, with each figure or a link to its file. Ask the learner for their marks."
    call = Call("they give marks", "paper", {"marks": {"<label>": "<number>"}, "sitting": step.token})
    return PaperReply(_paged(lines, 1)[0], Next(do, [call]), "mark")


def _report(subject: Subject, report: ExamReport, number: int, page: int) -> PaperReply:
    say, more = _paged(words.report_lines(subject, report), page, report=number)
    return PaperReply(say, Next("Show `say` as it is.", [*more, START]), None)


def _fitting(data: Mapping[str, Any]) -> dict[str, Any]:
    """As many of the first as fit in a reply, and at least one."""
    kept: dict[str, Any] = {}
    for label, one in data.items():
        if kept and letters_in(kept | {label: one}) > _JOB_LETTERS:
            break
        kept[label] = one
    return kept


def _paged(texts: Iterable[str], page: int, **arguments: int) -> tuple[str, list[Call]]:
    """One page of the texts, and the call for the next if there is one."""
    pages, room = list[list[str]](), 0
    for piece in (
        text[at : at + 2 * _PIECE_LETTERS] for text in texts for at in range(0, len(text), 2 * _PIECE_LETTERS)
    ):
        if (size := letters_in(piece)) > room:
            pages.append([])
            room = _PAGE_LETTERS
        pages[-1].append(piece)
        room -= size
    if not 0 < page <= len(pages):
        raise Refusal("bad-number", f"there is no page {page}; give one from 1 to {len(pages)}")
    more = Call("now, for the next page", "paper", {**arguments, "page": page + 1})
    return "\n".join(pages[page - 1]).strip(), [more] if page < len(pages) else []
