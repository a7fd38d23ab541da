"""A turn's reply as the page needs it: its texts as nodes, with the words that answer and key share."""

from typing import Any

from weakspot.dashboard.nodes import Element, Node, with_overlap
from weakspot.dashboard.passages import first_place
from weakspot.dashboard.rich import inline, rich
from weakspot.engine.answers import after_hint
from weakspot.engine.questions import choices
from weakspot.session.reply import ExerciseParts, Key, Marked, Question, Reply
from weakspot.session.wording import title
from weakspot.trackers.markup import plain, spans
from weakspot.trackers.sources import read_sources
from weakspot.tutor.verdicts import result_from

_FINDINGS = {"Met:": "met", "✓": "met", "Missing:": "missing", "Contradicted:": "wrong", "✗": "wrong"}
_TICKED = {"all": ["met"], "some": ["met", "missing"], "none": ["missing"]}


def reply_json(reply: Reply, *, reveals: bool = False) -> dict[str, Any]:
    """`reveals` adds the key of what was just marked, for a learner who has yet to see it."""
    question, key = reply.question, reply.key
    return reply.to_json() | {
        "view": {
            "question": question and _question(question),
            "comparison": question and key and _comparison(question, key),
            "marked": reply.marked and _marked(reply.marked, reveals=reveals),
            "offer": reply.offer,
            "notes": [*map(inline, reply.notes)],
            "summary": reply.summary and [*map(inline, reply.summary.lines)],
        }
    }


def _question(question: Question) -> dict[str, Any]:
    text = question.exercise.wording if question.exercise else question.text
    options = {} if question.exercise else choices(text)
    stem, *listed = text.rsplit("\n", len(options))
    if choices("\n".join(["", *listed])) != options:  # they are not at the end, so they stay in the text
        stem, options = text, {}
    return {
        "title": title(question),
        "label": question.label,
        "text": rich(stem),
        "choices": [{"letter": letter, "text": inline(option)} for letter, option in options.items()],
        "hint": question.hint and inline(question.hint),
        "exercise": question.exercise and _exercise(question.exercise),
    }


def _exercise(exercise: ExerciseParts) -> dict[str, Any]:
    asks = [*map(inline, exercise.asks)]
    return {"title": exercise.title, "asks": asks, "answers": exercise.answers, "steps": exercise.steps}


def _marked(marked: Marked, *, reveals: bool) -> dict[str, Any]:
    question = marked.question
    return {
        "token": question.token,
        "point": question.point,
        "title": title(question),
        "words": question.words,
        "needs_a_look": reveals and marked.needs_a_look,
        "outcome": inline(marked.outcome),
        "question": _question(question) if reveals else None,
        "comparison": _comparison(question, marked.key) if reveals else None,
    }


def _comparison(question: Question, key: Key) -> dict[str, Any]:
    words = "" if question.exercise else (question.words or "").strip()
    words = plain(_choice(question, words)) or words
    answer = _choice(question, key.answer) or key.answer
    prose = "".join(" " if span.kind == "maths" else span.text for span in spans(answer))
    typed: list[Node] = [Element("p", {"dir": "auto", "class": "typed"}, [words])] if words else []
    return {
        "words": with_overlap(typed, prose),
        "key": with_overlap(rich(answer), words),
        "place": first_place(key.source),
        "has_passage": not question.exercise and any(source.unit for source in read_sources(key.source)),
        "note": inline(key.note),
        "why": [{"finding": _FINDINGS.get(line.partition(" ")[0]), "text": inline(line)} for line in key.why],
        "suggested": key.suggested,
        "ticks": _ticks(question, key, words) if key.by_line else None,
    }


def _ticks(question: Question, key: Key, words: str) -> dict[str, Any]:
    results = {name: result_from(findings) for name, findings in _TICKED.items()}
    return {
        "lines": [with_overlap(rich(line), words) for line in key.criteria],
        "findings": key.findings,
        "results": {name: after_hint(one) if question.hint else one for name, one in results.items()},
    }


def _choice(question: Question, written: str) -> str:
    """The choice in full, if this is only its letter."""
    letter = written.strip("().")
    chosen = choices(question.text).get(letter.lower())
    return f"{letter}. {chosen}" if chosen else ""
