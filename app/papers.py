"""Sitting a past paper: taking it from its file, answering, and reading its reports."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from weakspot.app.ingest import check_within
from weakspot.app.subjects import load_subject
from weakspot.home.clock import At, local_time
from weakspot.home.errors import Refusal
from weakspot.home.messages import about_file
from weakspot.home.places import Subject, SubjectName, find_subject
from weakspot.home.settings import usable_settings
from weakspot.material.cache import ReadingCache
from weakspot.material.files import is_hidden
from weakspot.material.papers import is_key_to
from weakspot.material.reading import File, Reading, Treatment, read
from weakspot.points.papers.paper import PaperQuestion, store_paper, stored_papers
from weakspot.points.papers.printing import picture_path
from weakspot.points.papers.reading import paper_id, read_paper
from weakspot.session.papers.report import ExamReport, stored_reports
from weakspot.session.papers.sitting import (
    PaperAnswer,
    PaperSitting,
    require_no_sitting,
    sitting_lock,
    store_sitting,
    stored_sitting,
    usual_minutes,
)
from weakspot.session.spoilers import require_no_question
from weakspot.trackers.bounds import lies_in
from weakspot.trackers.markup import printable
from weakspot.writer.records import new_id

LONGEST_ANSWER_LETTERS, MOST_MINUTES = 10_000, 24 * 60


@dataclass(frozen=True)
class QuestionPaper:
    """All that the learner may see before handing in. Its questions have no keys."""

    token: str
    name: str
    file: str
    key_name: str
    questions: Sequence[PaperQuestion]
    answers: Mapping[str, str]
    minutes: int
    seconds_left: int  # below zero once the time is up
    without_key: Sequence[str]  # labels
    take_several: Sequence[str]  # the labels of those where more than one choice may be picked
    remarks: Sequence[str]
    is_handed_in: bool
    figures_go_to: str = ""  # the host of the model that would be sent some, if it is on another machine

    @property
    def unanswered(self) -> list[str]:
        return [one.label for one in self.questions if one.label not in self.answers]


class PapersSoFar(NamedTuple):
    open: QuestionPaper | None
    reports: Sequence[ExamReport]  # the earliest first, so that each keeps its number


def begin_paper(
    name: SubjectName,
    file: Path,
    key: Path | None = None,
    *,
    minutes: int | None = None,
    folders: Sequence[Path] | None = None,
    at: At = None,
) -> QuestionPaper:
    """Start the clock, or go back to this paper if it is open. With `folders`, no file outside them is read.

    With no `key`, a file beside the paper is taken for it if its name says that it is.
    """
    subject, _ = load_subject(name)
    if minutes is not None and not 0 < minutes <= MOST_MINUTES:
        raise Refusal("usage", f"give from 1 to {MOST_MINUTES} minutes")
    for path in filter(None, (file, key)):
        if not path.is_file():
            raise Refusal("no-material", about_file(path, "there is no such file; check the path"))
    if not key and not subject.sitting.exists():
        key = _key_beside(file)
    if folders is not None:
        check_within([file, *filter(None, [key])], folders)
    readings = ReadingCache(subject, ())
    files = [
        File(path.absolute(), printable(path.name), _as_typed(path.absolute(), readings))
        for path in (file, key)
        if path
    ]
    with sitting_lock(subject):
        if sitting := stored_sitting(subject):
            has_another_key = bool(key) and files[-1].name != sitting.paper.key_name
            if has_another_key or files[0].reading.cause or sitting.paper.id != paper_id(file):
                raise Refusal(
                    "paper-open", f"{sitting.paper.name} is still open; finish it or abandon it first"
                )
            return _question_paper(sitting, at)
        require_no_question(subject, at)
        paper = read_paper(subject, files[0], files[1] if key else None)
        if paper.id not in (one.id for one in stored_papers(subject)):
            store_paper(subject, paper)
        sitting = PaperSitting(new_id(), paper, local_time(at).isoformat(), minutes or usual_minutes(paper))
        store_sitting(subject, sitting)
    return _question_paper(sitting, at)


def papers_so_far(name: SubjectName, *, at: At = None) -> PapersSoFar:
    """Nothing is changed. A report has keys, so show one only through `paper_report`."""
    subject, _ = load_subject(name)
    sitting = stored_sitting(subject)
    return PapersSoFar(_question_paper(sitting, at) if sitting else None, stored_reports(subject))


def open_paper(name: SubjectName, *, token: str | None = None, at: At = None) -> QuestionPaper:
    """The one that is being sat or marked. Nothing is changed."""
    return _question_paper(_checked(stored_sitting(load_subject(name).subject), token), at)


def save_paper_answers(
    name: SubjectName, answers: Mapping[str, str], *, token: str | None = None, at: At = None
) -> QuestionPaper:
    """By label, in place of any given before. One that comes too late is kept, and noted as late."""
    with open_sitting(name, token) as (subject, sitting):
        if sitting.is_handed_in:
            raise Refusal("paper-closed", "the paper has been handed in, so its answers can't be changed")
        for given, typed in answers.items():
            label, words = sitting.question(given).label, printable(typed).strip()
            if len(words) > LONGEST_ANSWER_LETTERS:
                raise Refusal(
                    "usage",
                    f"the answer to {label} is over {LONGEST_ANSWER_LETTERS:,} characters; shorten it",
                )
            if not words:
                sitting.answers.pop(label, None)
            elif words != sitting.words(label):
                sitting.answers[label] = PaperAnswer(words, sitting.elapsed(local_time(at)))
        store_sitting(subject, sitting)
    return _question_paper(sitting, at)


def abandon_paper(name: SubjectName, *, token: str | None = None) -> None:
    """Throw away the open paper's answers and marks. It opens no weak spot and leaves no report."""
    subject, _ = load_subject(name)
    with sitting_lock(subject):
        if token or not subject.sitting.exists():  # with none, even a damaged sitting can be thrown away
            _checked(stored_sitting(subject), token)
        subject.sitting.unlink()


def paper_report(name: SubjectName, number: int, *, at: At = None) -> ExamReport:
    """They count from 1. It is refused while its keys could spoil a paper or a session."""
    subject, _ = load_subject(name)
    require_no_sitting(subject)
    require_no_question(subject, at)
    if not 0 < number <= len(reports := stored_reports(subject)):
        fix = f"give a number from 1 to {len(reports)}" if reports else "sit a paper first"
        raise Refusal("bad-number", f"there is no report {number}; {fix}")
    return reports[number - 1]


def paper_picture(name: SubjectName, picture: str) -> Path:
    return picture_path(find_subject(name), picture)


@contextmanager
def open_sitting(name: SubjectName, token: str | None) -> Iterator[tuple[Subject, PaperSitting]]:
    """The open sitting, which no other call can change meanwhile."""
    subject, _ = load_subject(name)
    with sitting_lock(subject):
        yield subject, _checked(stored_sitting(subject), token)


def _checked(sitting: PaperSitting | None, token: str | None) -> PaperSitting:
    if not sitting or token not in (None, sitting.id):
        raise Refusal(
            "no-paper", "that paper is not open, so nothing was changed" if token else "no paper is open"
        )
    return sitting


def _key_beside(paper: Path) -> Path | None:
    others = (one for one in paper.parent.iterdir() if one.is_file() and not is_hidden(one.name))
    keys = [one for one in others if is_key_to(one, paper, ends_alike=False) and lies_in(paper.parent, one)]
    return keys[0] if len(keys) == 1 else None


def _question_paper(sitting: PaperSitting, at: At) -> QuestionPaper:
    paper, (settings, _) = sitting.paper, usable_settings()
    has_figure_to_send = any(one.needs_figure and not one.key for one in paper.questions)
    return QuestionPaper(
        sitting.id,
        paper.name,
        paper.file,
        paper.key_name,
        [replace(one, key=None) for one in paper.questions],
        {label: answer.words for label, answer in sitting.answers.items()},
        sitting.minutes,
        60 * sitting.minutes - sitting.elapsed(local_time(at)),
        [one.label for one in paper.questions if not one.key],
        [one.label for one in paper.questions if one.takes_several],
        paper.remarks,
        sitting.is_handed_in,
        settings.host if has_figure_to_send and settings.sends_pictures and settings.leaves_machine else "",
    )


def _as_typed(path: Path, readings: ReadingCache) -> Reading:
    """Without what OCR has read, since a paper's key is not shown beside its picture."""
    reading = readings.of(path)
    return read(path, Treatment()) if reading.by_ocr else reading
