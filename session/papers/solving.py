"""A model's task for one question of a paper: find what it tests and, if it has no key, answer it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from pydantic import BaseModel

from weakspot.home.digest import digest
from weakspot.home.words import cut
from weakspot.material.english import word_set
from weakspot.material.passages import holds
from weakspot.material.text import word_count
from weakspot.points.papers.paper import MarkingPoint, PaperKey, PaperQuestion, Printed, Tie
from weakspot.points.papers.ties import NearMatter, NearPassage
from weakspot.trackers.markup import escape, in_brief, plain
from weakspot.tutor.tasks import Label, Task, Text
from weakspot.tutor.working import evaluated, unexplained, with_working

_INSTRUCTIONS = """You place an exam question in a student's course, by the passages and the points that you \
are given, and by nothing else that you know.
- passages: the labels of those that teach what the question needs, the best first. Give none if they \
do not teach it. A new case of what they teach is covered.
- look_for: if you give no passages, a few key words for the topic that the question needs. The course is \
then searched once more.
- points: the IDs of up to two points that a student who fails the question needs to study. Give none if \
none fits.
Leave the other fields empty if the question has a key, or if you can't be sure of all of its answer from \
the passages. Otherwise:
- answer: the right answer, in short. Of choices, give only the right one's letter.
- criteria: the one to five things that a right answer must state. Give each the label of a passage, and a \
quote from it, word for word, that supports it.
- working: for each figure that you work out, its sum in plain arithmetic, such as (54 - 50) / 25^0.5."""
_FIGURES = """
A question's figures are the pictures with those labels. They may also show other questions' matter.
- read_off: each thing that you read off a figure and use, in a few words, with its numbers. If you can't \
see the figure, or can't read it for sure, give no answer."""
_MOST_POINTS, _MOST_CRITERIA, _MOST_SUMS, _FEWEST_QUOTED_WORDS = 2, 5, 6, 3
_QUESTION_LETTERS, _KEY_LETTERS, _ROW_LETTERS, _REPLY_TOKENS = 4000, 800, 170, 700
_GROUNDED, _MOST_READINGS = 0.25, 8
_NOT_ANSWERED = "there is no mark scheme for it, and no passage was found that answers it"
_NOT_WORKED_OUT = "there is no mark scheme for it, and a model could not work it out from the material"


class _Support(BaseModel):
    says: Text
    passage: Label
    quote: Text


class Solution(BaseModel):
    passages: list[Label]
    look_for: Text = ""
    points: list[Label] = []
    answer: Text = ""
    criteria: list[_Support] = []
    working: list[Text] = []
    read_off: list[Text] = []


class Solved(NamedTuple):
    question: PaperQuestion  # with its tie, and any key that passed the checks
    fault: str = ""  # why the key did not
    look_for: str = ""  # the words by which other passages might be found


def solving_task(
    question: PaperQuestion, near: NearMatter, refused: str = "", figures: Sequence[bytes] = ()
) -> Task[Solved]:
    """It holds none of the learner's words, so a key can't lean towards them. The `figures` are JPEG."""
    pictures = {
        f"Figure {digest(one.hex())[:4]}": one for one in figures
    }  # the same in questions that share one
    passages = {f"S{n}": one for n, one in enumerate(near.passages[: 3 if question.key else None], 1)}
    rows = {row.id: cut(in_brief(f"{row.cue} {row.answer}"), _ROW_LETTERS) for row in near.rows}
    data = {
        "question": cut(
            plain(question.alone if question.key else question.in_full)[-_QUESTION_LETTERS:],
            _QUESTION_LETTERS,
        ),
        **(
            {"key": cut(plain(question.key.answer.text), _KEY_LETTERS) or "(a picture)"}
            if question.key
            else {}
        ),
        **({"figures": list(pictures)} if pictures else {}),
        "passages": {label: one.text for label, one in passages.items()},
        "points": rows,
        **({"your_last_reply_was_refused_because": refused} if refused else {}),
    }

    def accept(reply: Solution) -> Solved:
        if strays := [*(set(reply.passages) - passages.keys()), *(set(reply.points) - rows.keys())]:
            return Solved(question, f"it cites {strays[0][:20]}, which was not given")
        if not reply.passages:
            no_key = "" if question.key else _NOT_ANSWERED
            named = next((row for row in near.rows if row.id in reply.points), None)
            tie = Tie(
                [*near.own_rows, *reply.points][:_MOST_POINTS],
                plain(named.topic) if named else "",
                named.source.split("; ")[0] if named else "",
                is_lacking=not (reply.points or question.needs_figure),
                by="model",
            )
            return Solved(replace(question, tie=tie, no_key=no_key), look_for=reply.look_for)
        best = passages[reply.passages[0]]
        # One that can't become a row of its own falls back on a row of its section.
        beside = best.points[:1] if question.needs_figure or not question.key else ()
        points = [*dict.fromkeys([*near.own_rows, *(reply.points or beside)])][:_MOST_POINTS]
        tied = replace(question, tie=Tie(points, best.topic, best.source, by="model"))
        if question.key:
            return Solved(tied)
        if not (reply.answer or reply.criteria):
            return Solved(replace(tied, no_key=_NOT_WORKED_OUT))
        if question.needs_figure and not (pictures and any(reply.read_off)):
            return Solved(tied, "it does not say in read_off what the figure shows")
        reply.read_off = [
            cut(one, _ROW_LETTERS) for one in reply.read_off[:_MOST_READINGS] if one and pictures
        ]
        if fault := _fault_in(reply, question, passages):
            return Solved(tied, fault)
        return Solved(replace(tied, key=_key(reply, question, passages), no_key=""))

    sizes = {"points": (0, _MOST_POINTS), "criteria": (0, _MOST_CRITERIA), "working": (0, _MOST_SUMS)}
    return Task(
        "writing",
        _INSTRUCTIONS + (_FIGURES if pictures else ""),
        data,
        Solution,
        accept,
        sizes=sizes,
        reply_tokens=_REPLY_TOKENS,
        pictures=pictures,
        unused=() if pictures else ("read_off",),
    )


def _given(reply: Solution, question: PaperQuestion, passages: dict[str, NearPassage]) -> str:
    """All that an answer may rest on."""
    cited = (passages[one.passage].text for one in reply.criteria)
    return " ".join([plain(question.in_full), *reply.read_off, *cited])


def _fault_in(reply: Solution, question: PaperQuestion, passages: dict[str, NearPassage]) -> str:
    if not reply.answer or not 0 < len(reply.criteria) <= _MOST_CRITERIA:
        return "it lacks an answer, or one to five criteria"
    if question.choices and _choice(reply, question) is None:
        return "its answer is not the letter of one of the choices"
    for one in reply.criteria:
        is_quoted = one.passage in passages and holds(passages[one.passage].text, escape(one.quote))
        if not is_quoted or word_count(one.quote) < _FEWEST_QUOTED_WORDS or not one.says:
            return f"“{cut(one.quote, 60)}” is not three or more words of its passage, as they stand there"
    given = _given(reply, question, passages)
    said = [one.says for one in reply.criteria] + ([] if question.choices else [reply.answer])
    if figures := unexplained(" ".join(said), given, evaluated(reply.working, given)):
        return (
            f"the figure {figures[0]} is not in the question or its passages, and no sum in working gives it"
        )
    for text in said:
        words = {word for word in word_set(text) if word.isalpha() and len(word) > 2}
        if len(words & word_set(given)) < _GROUNDED * len(words):
            return f"“{cut(text, 60)}” has too little in common with the question and its passages"
    return ""


def _choice(reply: Solution, question: PaperQuestion) -> int | None:
    letters = [chr(ord("A") + n) for n in range(len(question.choices))]
    return letters.index(letter) if (letter := reply.answer.strip("(). ").upper()) in letters else None


def _key(reply: Solution, question: PaperQuestion, passages: dict[str, NearPassage]) -> PaperKey:
    cited = [passages[one.passage] for one in reply.criteria]
    source = "; ".join(dict.fromkeys(one.source for one in cited))
    sums = evaluated(reply.working, _given(reply, question, passages))
    answer, right = escape(reply.answer), []
    criteria = [
        MarkingPoint(escape(one.says), question.marks / len(reply.criteria)) for one in reply.criteria
    ]
    if (choice := _choice(reply, question)) is not None:
        answer, right = f"{chr(ord('A') + choice)}. {question.choices[choice]}", [choice]
        criteria = [MarkingPoint(f"The answer is {answer}, and no other choice", question.marks)]
    quotes = dict.fromkeys(f"The material says: “{escape(one.quote)}”" for one in reply.criteria)
    read = (f"Read from the figure: {escape(one)}" for one in reply.read_off)
    text = "\n".join([with_working(answer, sums), *read, *quotes])
    return PaperKey(Printed(text), source, criteria, right, is_inferred=True)
