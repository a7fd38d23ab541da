"""Run a marker over answers that people have labelled, and report how far it agrees with them.

As in a session, code marks first. With --marker model, the rest go to the model that `weakspot config` has
set. --data names a folder of .jsonl files, in which each line has a `question`, its `reference` answer, a
student's `answer`, and a `label` that is "correct" for a right one. The manual's figures are for SciEntsBank,
from SemEval-2013 task 7: training/3way/sciEntsBank in semeval-3way.zip, at
https://github.com/myrosia/semeval-2013-task7, with a line made for each student's answer.
To measure an assistant, give it the file that --write-jobs makes, which holds no label. Then run again on the
same sample, with --replies.
Exits with 1 if code passes more than 0.5% of the wrong answers.
"""

import argparse
import json
import random
import sys
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from weakspot.engine.marking import mark_by_code
from weakspot.engine.questions import Posed
from weakspot.home.digest import digest
from weakspot.home.errors import Refusal
from weakspot.home.settings import Settings, load_settings
from weakspot.trackers.markup import escape
from weakspot.tutor.failures import MALFORMED, ModelFailure
from weakspot.tutor.marking import marking_task
from weakspot.tutor.model import ask
from weakspot.tutor.tasks import Task
from weakspot.tutor.usage import tokens_today
from weakspot.tutor.written import Criterion, Verdict

TARGET_WRONG_PASSED = 0.005
HOW_TO_REPLY = "Do each job by itself. Write one JSON object that has each job's reply under the job's ID."


class Answer(NamedTuple):
    id: str  # tells nothing of its label or its place in the data
    question: str
    reference: str
    answer: str
    is_right: bool


class Marked(NamedTuple):
    is_right: bool
    by: str  # code, the model, or else why it is left to the learner
    is_passed: bool | None = None


Marker = Callable[[Answer], Verdict]  # raises ModelFailure


def read_answers(folder: Path) -> list[Answer]:
    lines = (line for file in sorted(folder.rglob("*.jsonl")) for line in file.read_bytes().splitlines())
    answers = []
    for number, row in enumerate(map(json.loads, lines)):
        texts = escape(row["question"]), escape(row["reference"]), row["answer"]
        answers.append(Answer(digest(str(number), *texts), *texts, row["label"] == "correct"))
    return answers


def spaced(answers: list[Answer], size: int, offset: int) -> list[Answer]:
    """Samples of one size that differ in their offset have no answer in common."""
    if not 0 < size <= len(answers):
        sys.exit(f"--spaced must be from 1 to {len(answers)}.")
    if not 0 <= offset < (gap := len(answers) // size):
        sys.exit(f"--offset must be from 0 to {gap - 1}, or the sample would overlap another.")
    return [answers[step * len(answers) // size + offset] for step in range(size)]


def task_for(one: Answer) -> Task[Verdict]:
    return marking_task(one.question, [Criterion(one.reference)], one.answer)


def mark(one: Answer, marker: Marker | None) -> Marked:
    if result := mark_by_code(Posed(one.question, one.reference), one.answer):
        return Marked(one.is_right, "code", result == "correct")
    if not marker:
        return Marked(one.is_right, "code could prove nothing")
    try:
        return Marked(one.is_right, "model", marker(one).result == "correct")
    except ModelFailure as failure:
        return Marked(one.is_right, str(failure))


def by_model(settings: Settings, one: Answer) -> Verdict:
    return ask(settings, task_for(one))


def by_replies(replies: dict[str, Any], one: Answer) -> Verdict:
    if one.id not in replies:
        raise ModelFailure("it gave no reply")
    try:
        return task_for(one).accept_json(replies[one.id])
    except Refusal:
        raise ModelFailure(MALFORMED) from None


def write_jobs(answers: list[Answer], file: Path) -> None:
    """In the order of their IDs, since the data may keep answers of one label together."""
    tasks = {one.id: task_for(one) for one in sorted(answers) if mark(one, None).by != "code"}
    task = task_for(answers[0])  # every answer has one criterion, and so the same schema
    jobs = {name: one.data for name, one in tasks.items()}
    whole = {"how": HOW_TO_REPLY, "instructions": task.instructions, "schema": task.schema(), "jobs": jobs}
    file.write_text(json.dumps(whole, indent=1, ensure_ascii=False), encoding="utf-8")
    print(f"Wrote {len(jobs):,} jobs to {file}. Code marks the other {len(answers) - len(jobs):,}.")


def read_replies(file: Path, answers: list[Answer]) -> dict[str, Any]:
    try:
        replies = json.loads(file.read_bytes())
    except (OSError, ValueError) as error:
        sys.exit(f"{file} can't be read as JSON: {error}")
    if not isinstance(replies, dict):
        sys.exit(f"{file} must hold one JSON object, with each reply under its job's ID.")
    if strays := sorted(replies.keys() - {one.id for one in answers}):
        sys.exit(f"{strays[0]} is no job of this sample. Give the options that the jobs were written with.")
    return replies


def share(flags: Iterable[bool]) -> str:
    counts = Counter(flags)
    return f"{counts[True]:,} of {counts.total():,}" + f" ({counts[True] / max(counts.total(), 1):.1%})"


def report(marked: list[Marked]) -> None:
    decided = [one for one in marked if one.is_passed is not None]
    print(f"Agreement, where it gave a mark: {share(one.is_passed == one.is_right for one in decided)}")
    print(f"Wrong answers passed: {share(bool(one.is_passed) for one in marked if not one.is_right)}")
    print(f"Right answers failed: {share(one.is_passed is False for one in marked if one.is_right)}")
    print(f"Left to the learner: {share(one.is_passed is None for one in marked)}")
    for cause, number in Counter(one.by for one in marked if one.is_passed is None).most_common():
        print(f"  {number:,} because {cause}")


def parse(arguments: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    who, which = parser.add_mutually_exclusive_group(), parser.add_mutually_exclusive_group()
    who.add_argument("--marker", choices=["code", "model"], default="code")
    who.add_argument("--write-jobs", type=Path, metavar="FILE", help="write the tasks for an assistant")
    who.add_argument("--replies", type=Path, metavar="FILE", help="mark by an assistant's replies to them")
    which.add_argument("--sample", type=int, help="so many answers, by a fixed seed; for a model, 200")
    which.add_argument("--spaced", type=int, metavar="N", help="so many answers, evenly spaced")
    parser.add_argument("--offset", type=int, default=0, metavar="K", help="with --spaced, each K further on")
    parser.add_argument("--data", type=Path, required=True, help="a folder of labelled answers")
    options = parser.parse_args(arguments)
    if options.offset and options.spaced is None:
        parser.error("--offset needs --spaced")
    return options


def main(arguments: list[str] | None = None) -> int:
    options = parse(arguments)
    if not (answers := read_answers(options.data)):
        sys.exit(f"{options.data} has no .jsonl file of answers; --help says what is wanted.")
    try:
        settings = load_settings() if options.marker == "model" else None
    except Refusal as refusal:
        sys.exit(refusal.message)
    if settings and not settings.has_model:
        sys.exit("No model is set and agreed to; see `weakspot config`.")
    if options.spaced is not None:
        answers = spaced(answers, options.spaced, options.offset)
    elif size := options.sample or 200 * bool(settings):
        answers = random.Random(0).sample(answers, min(size, len(answers)))
    if options.write_jobs:
        write_jobs(answers, options.write_jobs)
        return 0

    marker = partial(by_model, settings) if settings else None
    if options.replies:
        marker = partial(by_replies, read_replies(options.replies, answers))
    marked, tokens = list[Marked](), tokens_today()
    for one in answers:
        marked.append(mark(one, marker))
        if settings and sys.stderr.isatty():
            print(f"{len(marked)} of {len(answers)}", end="\r", file=sys.stderr)
    report(marked)
    if settings:
        print(f"Tokens: {tokens_today() - tokens:,}")
    wrong = [one for one in marked if not one.is_right]
    return int(
        sum(one.by == "code" and bool(one.is_passed) for one in wrong) > TARGET_WRONG_PASSED * len(wrong)
    )


if __name__ == "__main__":
    sys.exit(main())
