"""The task of writing a lecture's points. The caller grounds them in the course."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from pydantic import BaseModel

from weakspot.tutor.tasks import AnyCase, Label, Task, Text

DOUBTED = "(?) "  # before a line that is a choice or a myth

_INSTRUCTIONS = (
    "Write the points that a lecturer would examine on these passages, in the course's language: why, how, "
    "compare, apply, derive, define. The learner will study nothing else, so give every definition, "
    "distinction, list, mechanism, argument and objection its own point, with the reasons and the standard "
    "examples. Most passages need two to five. Leave out chat, logistics and an example's own figures. "
    f"A line after {DOUBTED.strip()} may be false.\n"
    "- question: one idea, clear months later without the page, so name its subject. It must not give its "
    "answer away.\n"
    "- answer: whole, brief, and with the conditions that make it true. Copy the passages' words if they "
    'read well as the answer, joining pieces with " … ". If not, use your own, but only their facts and '
    "figures; that is labelled inferred.\n"
    "- passage: its label; also: others that it rests on. What only speech says is unverified.\n"
    "- weight: core or detail. exam_hint: the lecturer says it will be examined, or a paper asks it.\n"
    "- needs: any prerequisites, as row IDs or as the name that you gave an earlier point.\n"
    "- replaces: the rows that it makes needless.\n"
    "rows has the questions that exist, by passage. Don't repeat a good one, or one that was dropped. "
    "Recall rows only ask to recite the passage: replace them. Put every other poor row in drop.\n"
    "Each passage must have a point, or be listed in skip because it has nothing more to learn. "
    "An empty list of points means that of them all."
)
_PICTURES = (
    "\nA passage may have pictures, with labels such as [S2A]. Look at each: a diagram, a graph or a "
    "table is examined like text, and a photo that only decorates needs no point. Use only what you can read "
    "for sure, and never guess at a picture that you can't see.\n"
    "- read_from: the label of the picture that you read the answer off, if any.\n"
    "- shows: the label of a picture that the question can't be answered without. The learner sees it "
    "with the question, so the answer must not be written on it. No other question may speak of a picture."
)
_AGAIN = "\nrefused says what was wrong with your last reply. Give only the points that mend that."
_TOKENS_A_LETTER, _FEWEST_TOKENS = 0.8, 1200  # of the passages, for the reply
_TOKENS_A_PICTURE = 500  # for the reply too


class WrittenPoint(BaseModel):
    passage: Label
    question: Text
    answer: Text
    also: list[Label] = []
    weight: Annotated[Literal["core", "detail"], AnyCase] = "core"
    exam_hint: bool = False
    name: Text = ""
    needs: list[Text] = []
    replaces: list[Text] = []
    read_from: Label = ""
    shows: Label = ""


class Points(BaseModel):
    points: list[WrittenPoint]
    drop: list[Text] = []
    skip: list[Label] = []


def points_task(
    title: str,
    passages: Mapping[str, str],
    rows: Mapping[str, str],
    refused: Sequence[Mapping[str, str]],
    pictures: Mapping[str, bytes],
) -> Task[Points]:
    data = {"section": title, "passages": passages, "rows": rows, **({"refused": refused} if refused else {})}
    room = max(int(sum(map(len, passages.values())) * _TOKENS_A_LETTER), _FEWEST_TOKENS)
    instructions = _INSTRUCTIONS + (_PICTURES if pictures else "") + (_AGAIN if refused else "")
    return Task(
        "writing",
        instructions,
        data,
        Points,
        lambda reply: reply,
        reply_tokens=room + _TOKENS_A_PICTURE * len(pictures),
        pictures=pictures,
        unused=() if pictures else ("read_from", "shows"),
    )
