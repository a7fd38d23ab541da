"""From an answer to its marks: by code where that can prove them, and otherwise by a marker's findings."""

import math
import re
from collections.abc import Sequence

from weakspot.engine.marking import mark_by_code
from weakspot.engine.questions import Posed
from weakspot.home.errors import Refusal
from weakspot.material.blocks import Block
from weakspot.material.choices import named_by
from weakspot.points.papers.paper import PaperQuestion
from weakspot.session.papers.report import Award, Marker
from weakspot.trackers.markup import plain
from weakspot.tutor.verdicts import checked_findings, verdict_from
from weakspot.tutor.written import Criterion

_LETTERS = re.compile(r"\(?[A-H]\)?(?:(?:,? and |, ?| ?& ?| )\(?[A-H]\)?)*\.?", re.I)


def award_by_code(question: PaperQuestion, words: str) -> Award | None:
    """None if it has no key, or if the answer needs judging. Of several right choices, all are needed."""
    if not (key := question.key):
        return None
    if not (words := words.strip()):
        return Award(0, "code")
    if key.right:
        picked = picked_by(words, question.choices)
        return Award(question.marks if picked == list(key.right) else 0, "code") if picked else None
    is_the_key = key.criteria and mark_by_code(Posed("", key.answer.text), words) == "correct"
    return Award(question.marks, "code") if is_the_key else None


def picked_by(words: str, choices: Sequence[str]) -> list[int]:
    """The choices that an answer names. A bare letter is a choice's label, as it is on any answer sheet."""
    if _LETTERS.fullmatch(words):
        picked = sorted({ord(letter) - ord("a") for letter in re.findall(r"\b[a-h]\b", words.lower())})
        return picked if picked[-1] < len(choices) else []
    return named_by(words, [Block("text", 0, plain(choice)) for choice in choices]) if words else []


def criteria_of(question: PaperQuestion) -> list[Criterion]:
    """Empty if only the learner can read its key."""
    return [Criterion(one.says) for one in question.key.criteria] if question.key else []


def award_from(question: PaperQuestion, findings: Sequence[str], by: Marker, mistake: str = "") -> Award:
    """The marks of the criteria that are met, to the half below, and no more than the question is worth."""
    if not question.key or not (criteria := criteria_of(question)):
        raise Refusal("bad-mark", f"question {question.label} has no criteria; give the learner's own marks")
    findings = checked_findings(findings, criteria)
    met = sum(one.marks for one, found in zip(question.key.criteria, findings, strict=True) if found == "met")
    if met >= question.marks - 1e-9:
        return Award(question.marks, by)
    note = verdict_from(findings, criteria, mistake).reason if mistake or len(criteria) > 1 else ""
    return Award(math.floor(2 * met + 1e-9) / 2, by, note)


def given_award(question: PaperQuestion, marks: float, by: Marker, note: str = "") -> Award:
    if not 0 <= marks <= round(question.marks, 2):
        raise Refusal(
            "bad-mark", f"question {question.label} takes from 0 to {round(question.marks, 2):g} marks"
        )
    return Award(question.marks, by) if marks == round(question.marks, 2) else Award(marks, by, note)
