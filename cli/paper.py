"""`weakspot paper`."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from pathlib import Path

import click

from weakspot.app import papers
from weakspot.app.paper_marking import AnswerToMark, PaperMarks, mark_paper
from weakspot.app.papers import QuestionPaper
from weakspot.app.subjects import absolute_subject
from weakspot.app.words import papers as words
from weakspot.cli.columns import labelled
from weakspot.cli.prompts import read_line, read_yes
from weakspot.cli.shared import at_option, say, subject_argument
from weakspot.cli.terminal import open_on_desktop
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject
from weakspot.points.papers.paper import PaperQuestion, Printed
from weakspot.trackers.markup import escape, plain

_FILE = click.Path(path_type=Path)
_HELP = (
    "Type a choice's letter, or your answer and then an empty line. Enter alone moves on.\n"
    "/back, /go LABEL, /open (the figure or page), /done (hand in), /quit (the clock runs on)"
)


@click.command("paper")
@subject_argument
@click.argument("file", required=False, type=_FILE)
@click.option("--key", metavar="FILE", type=_FILE, help="Its mark scheme, if that is a file of its own.")
@click.option("--minutes", type=int, metavar="N", help="The time allowed, in place of the paper's own.")
@click.option("--report", type=int, metavar="N", help="Show this report again.")
@click.option("--abandon", is_flag=True, help="Throw away the open paper's answers.")
@at_option
def command(
    subject: str,
    file: Path | None,
    key: Path | None,
    minutes: int | None,
    report: int | None,
    abandon: bool,
    at: datetime | None,
) -> None:
    """Sit a past paper against the clock, and get it marked. With no FILE, go on with it or list the reports.

    \b
    weakspot paper ecology midterm.pdf --key midterm-key.pdf
    weakspot paper ecology --report 1
    """
    if (not file and (key or minutes)) or bool(file) + abandon + (report is not None) > 1:
        raise click.UsageError("give FILE with any --key and --minutes, or --report, or --abandon")
    place = absolute_subject(subject)
    if abandon:
        papers.abandon_paper(place)
        say("The paper is abandoned.")
    elif report is not None:
        _show(words.report_lines(place, papers.paper_report(place, report, at=at)))
    elif file:
        _go_on(place, papers.begin_paper(place, file, key, minutes=minutes, at=at), at)
    elif paper := _open_or_list(place, at):
        _go_on(place, paper, at)


def _go_on(subject: Subject, paper: QuestionPaper, at: datetime | None) -> None:
    if not ((paper.is_handed_in or _sit(subject, paper, at)) and _mark(subject, paper.token, at)):
        say(f"\nAll is saved. Go on with: weakspot paper {subject.argument}")


def _open_or_list(subject: Subject, at: datetime | None) -> QuestionPaper | None:
    paper, reports = papers.papers_so_far(subject, at=at)
    if not paper:
        _show(words.reports_listed(reports))
        say(
            f"Read one with: weakspot paper {subject.argument} --report N"
            if reports
            else "No paper has been sat."
        )
    return paper


def _show(lines: Iterable[str]) -> None:
    for line in lines:
        say(labelled("", plain(line)))


def _sit(subject: Subject, paper: QuestionPaper, at: datetime | None) -> bool:
    """Whether the learner hands it in."""
    _show([escape(paper.name), *words.paper_facts(paper), "", _HELP])
    labels = [one.label for one in paper.questions]
    here = labels.index(paper.unanswered[0]) if paper.unanswered else len(labels)
    seen: Sequence[Printed] = ()
    while True:
        paper = papers.open_paper(subject, token=paper.token, at=at)
        if here == len(labels):
            _show(["", f"{words.unanswered_in_words(paper)} {words.time_left(paper)}"])
            if read_yes("Hand it in?"):
                return True
            say("Type /go LABEL to change an answer, /done or /quit.")
            typed = read_line("> ")
        else:
            typed = _ask(subject, paper, paper.questions[here], seen, at)
            seen = paper.questions[here].scene
        verb, _, label = (typed or "").strip().partition(" ")
        if typed is None or verb == "/quit":
            return False
        found = [n for n, one in enumerate(paper.questions) if verb == "/go" and one.is_called(label)]
        if verb == "/go" and not found:
            say(f"The questions are {', '.join(labels)}.")
        moves = {"": here + 1, "/back": here - 1, "/done": len(labels), "/go": [*found, here][0]}
        here = min(max(moves.get(verb, here), 0), len(labels))


def _ask(
    subject: Subject,
    paper: QuestionPaper,
    question: PaperQuestion,
    seen: Sequence[Printed],
    at: datetime | None,
) -> str | None:
    """Saves each line as it comes. Returns any command that ended the answer, or None if input ended."""
    _show(f"\n{one.text}" for one in question.scene if one not in seen)
    _show([f"\nQuestion {question.label} ({words.worth(question)}). {words.time_left(paper)}", question.text])
    _show(words.figure_lines(subject, [*question.scene, question.asked], paper.file))
    if earlier := paper.answers.get(question.label):
        say(labelled("Your answer, which Enter keeps: ", earlier))
    lines: list[str] = []
    while typed := read_line("> "):
        if (verb := typed.strip().partition(" ")[0]) in ("/back", "/go", "/done", "/quit"):
            break
        if verb == "/open":
            _open(subject, question, paper.file)
        elif verb.startswith("/") and verb[1:].isalpha():
            say(_HELP)
        else:
            try:
                answer = {question.label: "\n".join([*lines, typed])}
                papers.save_paper_answers(subject, answer, token=paper.token, at=at)
            except Refusal as refusal:
                if refusal.code != "usage":
                    raise
                say(f"That line was not saved: {refusal.message}.")
                continue
            if question.choices:
                return ""
            lines.append(typed)
    return typed


def _open(subject: Subject, question: PaperQuestion, file: str) -> None:
    figures = [name for one in (*question.scene, question.asked) for name in one.figures]
    for path in (paths := words.figure_paths(subject, figures or question.asked.pages)):
        say(path)
        open_on_desktop(path)
    if not paths:
        say(f"It has no picture. The paper is {file}.")


def _mark(subject: Subject, token: str, at: datetime | None) -> bool:
    """Whether the marking came to its end."""
    step = mark_paper(subject, hand_in=True, token=token, at=at)
    while step.stage == "model":
        say(f"The model is at work: {step.left} to go.")
        step = mark_paper(subject, token=token, at=at)
    if step.model_failure:
        say(f"The model could not go on: {step.model_failure}")
    while not step.report:
        if not (given := _own_marks(subject, step.to_mark[0])):
            return False
        try:
            step = mark_paper(subject, given, token=token, at=at)
        except Refusal as refusal:
            if refusal.code != "bad-mark":
                raise
            say(f"Nothing was saved: {refusal.message}.")
    _show(["", *words.report_lines(subject, step.report)])
    say(f"\nRead it again with: weakspot paper {subject.argument} --report {step.number}")
    return True


def _own_marks(subject: Subject, answer: AnswerToMark) -> PaperMarks | None:
    question, suggestion = answer.question, answer.suggestion
    _show([f"\nMark question {question.label} ({words.worth(question)}).", question.text])
    say(labelled("You: ", answer.words))
    _show(words.key_lines(subject, question))
    if question.key and len(question.key.criteria) > 1:
        _show(f"- {words.marks_in_words(one.marks)}: {one.says}" for one in question.key.criteria)
    if suggestion:
        say(f"The model suggests {words.marks_in_words(suggestion.marks)}, which Enter takes.")
        _show([escape(suggestion.note)] if suggestion.note else [])
    while (typed := read_line(f"Your marks, from 0 to {words.figure_of(question.marks)}: ")) not in (
        None,
        "/quit",
    ):
        try:
            return PaperMarks(
                marks={
                    question.label: float(typed or (words.figure_of(suggestion.marks) if suggestion else ""))
                }
            )
        except ValueError:
            say("Type a number, such as 1 or 0.5.")
    return None
