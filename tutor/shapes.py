"""The JSON that a model returns for a question."""

from pydantic import BaseModel

from weakspot.tutor.tasks import Label, Text


class DraftedCriterion(BaseModel):
    says: Text
    passage: Label


class Drafted(BaseModel):
    question: Text
    answer: Text
    criteria: list[DraftedCriterion]


class Draft(Drafted):
    wrong_choices: list[Text]
    probes: list[Drafted]
