"""A model's draft of a question, and the criteria that are kept from it, each with the source's words."""

from collections.abc import Iterator

from pydantic import BaseModel

from weakspot.material.english import word_set
from weakspot.material.text import sentences
from weakspot.tutor.briefs import ROW, Brief
from weakspot.tutor.tasks import Label, Text
from weakspot.tutor.written import Criterion

MOST_CRITERIA = 3

_LINES_QUOTED = 5


class CriterionDraft(BaseModel):
    says: Text
    passage: Label


class QuestionDraft(BaseModel):
    question: Text
    answer: Text
    criteria: list[CriterionDraft]
    working: list[Text] = []


class FullDraft(QuestionDraft):
    wrong_choices: list[Text]
    probes: list[QuestionDraft]


def criteria_for(drafted: QuestionDraft, brief: Brief) -> list[Criterion]:
    """The draft's criteria, without the lines of the notes that a small model pads them with."""
    asked, answered = word_set(drafted.question), word_set(drafted.answer)

    def is_padding(says: set[str]) -> bool:
        is_copied = any(
            len(says & word_set(cited.text)) >= 0.8 * len(says) for cited in brief.passages.values()
        )
        return is_copied and bool(says - asked) and answered.isdisjoint(says - asked)

    listed = [(one.says, one.passage) for one in drafted.criteria[:MOST_CRITERIA] if one.says]
    fair = [(says, label) for says, label in listed if not is_padding(word_set(says))]
    return [_quoted(says, label, brief) for says, label in fair or [(drafted.answer, ROW)]]


def _quoted(says: str, label: str, brief: Brief) -> Criterion:
    """The criterion with the closest sentence of any passage, or with the row if there is no passage."""
    wanted, row = word_set(says), word_set(brief.passages[ROW].text)

    def candidates() -> Iterator[tuple[tuple[int, ...], Criterion]]:
        for its_label, cited in list(brief.passages.items())[1:]:
            is_whole = cited.is_code or "\n" in cited.text
            for text in _stretches(cited.text) if is_whole else (one for one, _ in sentences(cited.text, 0)):
                words = word_set(text)
                if words & wanted or label in (its_label, ROW):
                    closeness = (len(words & wanted), its_label == label, len(words & row))
                    yield closeness, Criterion(says, text, cited.source)

    return max(candidates(), default=((), Criterion(says, " ".join(brief.passages[ROW].text.split()))))[1]


def _stretches(code: str) -> list[str]:
    lines = code.split("\n")
    return ["\n".join(lines[at : at + _LINES_QUOTED]) for at in range(max(len(lines) - _LINES_QUOTED, 0) + 1)]
