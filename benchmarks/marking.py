"""Run a marker over answers that people have labelled, and report how far it agrees with them.

As in a session, code marks first. With --marker model, the rest go to the model that `weakspot config` has
set. --data names a folder of .jsonl files, in which each line has a `question`, its `reference` answer, a
student's `answer`, and a `label` that is "correct" for a right one. The manual's figures are for SciEntsBank,
from SemEval-2013 task 7: training/3way/sciEntsBank in semeval-3way.zip, at
https://github.com/myrosia/semeval-2013-task7, with a line made for each student's answer.
Exits with 1 if code passes more than 0.5% of the wrong answers.
"""

import argparse
import json
import random
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from weakspot.engine.marking import mark_by_code
from weakspot.engine.questions import Posed
from weakspot.home.errors import Refusal
from weakspot.home.settings import Settings, load_settings
from weakspot.trackers.markup import escape
from weakspot.tutor.failures import ModelFailure
from weakspot.tutor.marking import mark_answer
from weakspot.tutor.usage import tokens_today
from weakspot.tutor.written import Criterion

TARGET_WRONG_PASSED = 0.005


class Answer(NamedTuple):
    question: str
    reference: str
    answer: str
    is_right: bool


class Marked(NamedTuple):
    is_right: bool
    by: str  # code, the model, or else why it is left to the learner
    is_passed: bool | None = None


def read_answers(folder: Path) -> Iterator[Answer]:
    for file in sorted(folder.rglob("*.jsonl")):
        for row in map(json.loads, file.read_bytes().splitlines()):
            yield Answer(row["question"], row["reference"], row["answer"], row["label"] == "correct")


def mark(one: Answer, settings: Settings | None) -> Marked:
    question, key = escape(one.question), escape(one.reference)
    if result := mark_by_code(Posed(question, key), one.answer):
        return Marked(one.is_right, "code", result == "correct")
    if not settings:
        return Marked(one.is_right, "code could prove nothing")
    try:
        verdict = mark_answer(settings, question, [Criterion(key)], one.answer)
    except ModelFailure as failure:
        return Marked(one.is_right, str(failure))
    return Marked(one.is_right, "model", verdict.result == "correct")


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


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--marker", choices=["code", "model"], default="code")
    parser.add_argument("--sample", type=int, help="so many answers, by a fixed seed; for a model, 200")
    parser.add_argument("--data", type=Path, required=True, help="a folder of labelled answers")
    options = parser.parse_args(arguments)
    if not (answers := list(read_answers(options.data))):
        sys.exit(f"{options.data} has no .jsonl file of answers; --help says what is wanted.")
    try:
        settings = load_settings() if options.marker == "model" else None
    except Refusal as refusal:
        sys.exit(refusal.message)
    if settings and not settings.has_model:
        sys.exit("No model is set and agreed to; see `weakspot config`.")
    if size := options.sample or 200 * bool(settings):
        answers = random.Random(0).sample(answers, min(size, len(answers)))

    marked, tokens = list[Marked](), tokens_today()
    for one in answers:
        marked.append(mark(one, settings))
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
