"""What a model suggests for a tracker. Each task drops what fails its checks."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pydantic import BaseModel

from weakspot.engine.questions import gives_away
from weakspot.material.english import word_set
from weakspot.material.passages import holds
from weakspot.trackers.markup import escape
from weakspot.trackers.model import Point
from weakspot.tutor.briefs import statement
from weakspot.tutor.guards import has_new_figure, needs_its_page
from weakspot.tutor.tasks import Label, Task, Text

_MATCH = """A lecturer said the claim. Give the label of the written sentence that says the same thing, or \
"none". A sentence with another figure, a negation, or things in other roles does not say the same."""
_INFERENCES = """These are points from one part of a course, by ID. Give a few facts that follow from two \
or more of them and that none states, each as a question, its answer, and the IDs that it follows from. \
Use nothing else."""
_LINKS = """These are points from one part of a course, by ID. Give the pairs where a student can't \
understand the point without first knowing the one that it needs. Most points need none."""
_MOST_INFERENCES, _MOST_LINKS = 2, 6


class InferredPoint(NamedTuple):
    cue: str
    answer: str
    labels: Sequence[str]  # the IDs that it follows from


class Match(BaseModel):
    sentence: Label


class _Inference(BaseModel):
    follows_from: list[Text]
    question: Text
    answer: Text


class Inferences(BaseModel):
    inferences: list[_Inference]


class _Link(BaseModel):
    point: Text
    needs: Text


class Links(BaseModel):
    links: list[_Link]


def match_task(claim: str, sentences: Mapping[str, str]) -> Task[str | None]:
    def accept(reply: Match) -> str | None:
        return reply.sentence if reply.sentence in sentences else None

    data, labels = {"claim": claim, "sentences": sentences}, {"sentence": [*sentences, "none"]}
    return Task("writing", _MATCH, data, Match, accept, labels=labels)


def inferences_task(points: Sequence[Point]) -> Task[list[InferredPoint]]:
    told = {point.id: statement(point) for point in points}

    def accept(reply: Inferences) -> list[InferredPoint]:
        return [
            InferredPoint(escape(one.question), escape(one.answer), list(dict.fromkeys(one.follows_from)))
            for one in reply.inferences[:_MOST_INFERENCES]
            if _is_fair(one.question, one.answer) and _follows(one, told)
        ]

    sizes = {"inferences": (0, _MOST_INFERENCES), "follows_from": (2, 3)}
    labels = {"follows_from": list(told)}
    return Task("writing", _INFERENCES, {"points": told}, Inferences, accept, sizes=sizes, labels=labels)


def links_task(points: Sequence[Point]) -> Task[list[tuple[str, str]]]:
    """Each link is a point and the one that it needs. The caller drops those that the tracker rules out."""
    told = {point.id: statement(point) for point in points}

    def accept(reply: Links) -> list[tuple[str, str]]:
        return [(link.point, link.needs) for link in reply.links[:_MOST_LINKS]]

    sizes, labels = {"links": (0, _MOST_LINKS)}, {"point": list(told), "needs": list(told)}
    return Task("writing", _LINKS, {"points": told}, Links, accept, sizes=sizes, labels=labels)


def _follows(one: _Inference, told: Mapping[str, str]) -> bool:
    given = word_set(" ".join(told.get(point_id, "") for point_id in one.follows_from))
    is_stated = any(
        holds(text, escape(one.answer)) and holds(text, escape(one.question)) for text in told.values()
    )
    words = word_set(f"{one.question} {one.answer}")
    return (
        told.keys() >= set(one.follows_from)
        and len(words & given) * 3 >= len(words) > 0
        and not is_stated
        and not has_new_figure(one.answer, " ".join([one.question, *told.values()]))
    )


def _is_fair(question: str, answer: str) -> bool:
    is_whole = len(question.split()) > 2 or not question.isascii()
    return (
        bool(is_whole and answer)
        and not needs_its_page(question)
        and not gives_away(escape(question), escape(answer))
    )
