"""The JSON that a model returns for a question."""

from pydantic import BaseModel

from weakspot.tutor.tasks import Label, Text


class CriterionDraft(BaseModel):
    says: Text
    passage: Label


class QuestionDraft(BaseModel):
    question: Text
    answer: Text
    criteria: list[CriterionDraft]


class FullDraft(QuestionDraft):
    wrong_choices: list[Text]
    probes: list[QuestionDraft]
