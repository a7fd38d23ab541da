"""A turn's reply as the page needs it: its texts as nodes, with the words that answer and key share."""

from typing import Any

from weakspot.app.comparison import (
    apart_from_picture,
    choice_in_full,
    has_passage,
    lines_asked_for,
    parts_by_label,
    result_of_ticks,
    stem_and_choices,
)
from weakspot.app.turns import notes_besides_the_report
from weakspot.app.words.marks import key_title
from weakspot.app.words.redating import future_in_words
from weakspot.app.words.sources import first_place
from weakspot.dashboard.rich import inline, rich, with_overlap
from weakspot.home.messages import for_page
from weakspot.session.events import AwaitingJudgement, CopiesJoined, DatedAhead, Event, LeftToJoin
from weakspot.session.examining import Taught
from weakspot.session.reply import ExerciseParts, Key, Marked, Question, Reply
from weakspot.trackers.markup import plain, spans
from weakspot.trackers.rendering import Element, Node

_FINDINGS = {"met": "met", "missing": "missing", "contradicted": "wrong"}
_TICKED = {
    "all": ["met"],
    "some": ["met", "missing"],
    "none": ["missing"],
    "contradicted": ["met", "contradicted"],
}


def reply_json(reply: Reply) -> dict[str, Any]:
    question, key, notes = reply.question, reply.key, notes_besides_the_report(reply)
    return reply.to_json() | {
        "view": {
            "question": question and _question(question),
            "comparison": question and key and _comparison(question, key),
            "marked": reply.marked and _marked(reply.marked),
            "offer": reply.offer,
            "offered_options": reply.options.for_next(reply.offer).given,
            "usual_options": reply.options.for_next("study").given,
            "may_undo": reply.may_undo,
            "may_adjust": reply.may_adjust,
            "notes": _notes([one for one in notes if not isinstance(one[1], DatedAhead)]),
            "future": next(
                (future_in_words(one.found) for _, one in notes if isinstance(one, DatedAhead)), None
            ),
            "summary": reply.summary and [*map(inline, reply.summary.lines)],
        }
    }


def lesson_json(taught: Taught) -> dict[str, Any]:
    asked, lesson = taught.question, taught.lesson
    return {
        "is_worth_showing": taught.has_more_than_the_key,
        "question": rich(asked.posed.text),
        "key": rich(asked.answer),
        "mistake": inline(lesson.mistake),
        "section": rich(lesson.section),
        "source": lesson.source,
        "place": first_place(lesson.source),
        "can_explain": taught.can_explain,
    }


def _notes(notes: list[tuple[str, Event]]) -> list[list[Node]]:
    return [
        _note(line, event, is_first=not at or notes[at - 1][1] is not event)
        for at, (line, event) in enumerate(notes)
    ]


def _note(line: str, event: Event, *, is_first: bool) -> list[Node]:
    """Where a terminal is told of a command, which is set as code, the page gets a link."""
    if isinstance(event, LeftToJoin):
        return [for_page(line), " ", Element("a", {"data-page": "mend"}, ["Join"])]
    if isinstance(event, CopiesJoined):  # whose file names are no Markdown
        undo: list[Node] = [" ", Element("a", {"data-page": "mend"}, ["Undo"])] if is_first else []
        return [for_page(line), *undo]
    if not isinstance(event, AwaitingJudgement):
        return inline(for_page(line))
    link = Element("a", {"data-tab": event.what}, [event.what.capitalize()])
    return [link if isinstance(node, Element) and node.tag == "code" else node for node in inline(line)]


def _question(question: Question) -> dict[str, Any]:
    stem, options = stem_and_choices(question)
    return {
        "point": question.point,
        "title": question.title,
        "label": question.label,
        "actions": question.actions,
        "text": rich(stem),
        "lines_asked_for": lines_asked_for(question),
        "choices": [{"letter": letter, "text": inline(option)} for letter, option in options.items()],
        "hint": question.hint and inline(question.hint),
        "exercise": question.exercise and _exercise(question.exercise),
    }


def _exercise(exercise: ExerciseParts) -> dict[str, Any]:
    asks = [*map(inline, exercise.asks)]
    return {
        "title": exercise.title,
        "asks": asks,
        "answers": exercise.answers,
        "steps": exercise.steps,
        "wants_entry": exercise.wants_entry,
    }


def _marked(marked: Marked) -> dict[str, Any]:
    question, reveals = marked.question, marked.is_key_unseen
    return {
        "token": question.token,
        "point": question.point,
        "title": question.title,
        "words": question.words,
        "needs_a_look": marked.needs_a_look,
        "is_taught": marked.is_taught,
        "outcome": inline(for_page(marked.outcome)),
        "detail": inline(for_page(marked.detail)),
        "question": _question(question) if reveals else None,
        "comparison": _comparison(question, marked.key) if reveals else None,
    }


def _comparison(question: Question, key: Key) -> dict[str, Any]:
    words = "" if question.exercise else (question.words or "").strip()
    words = plain(choice_in_full(question, words)) or words
    answer = choice_in_full(question, key.answer) or key.answer
    prose = "".join(" " if span.kind == "maths" else span.text for span in spans(answer))
    typed = with_overlap([words], prose)
    lines, picture = _lines_and_picture(key)
    said = [words] * len(lines)
    if picture:  # a right name at the wrong number is no match
        parts = parts_by_label(words, key)
        said = [dict(parts).get(number, "") for number, _ in enumerate(lines, 1)]
        typed = [node for at, part in parts for node in with_overlap([part], lines[at - 1] if at else "")]
    ticks = {
        "picture": rich(picture),
        "lines": [with_overlap(rich(line), own) for line, own in zip(lines, said, strict=True)],
        "findings": key.findings,
        "first": key.first_ticks,
        "results": {name: result_of_ticks(question, findings) for name, findings in _TICKED.items()},
    }
    return {
        "words": [Element("p", {"dir": "auto", "class": "typed"}, typed)] if words else [],
        "key": with_overlap(rich(answer), "" if picture else words),
        "key_title": key_title(key),
        "place": first_place(key.source),
        "has_passage": has_passage(question, key),
        "note": inline(key.note),
        "why": [{"finding": _FINDINGS.get(kind), "text": inline(line)} for line, kind in key.remarks],
        "suggested": key.suggested,
        "ticks": ticks if key.by_line else None,
    }


def _lines_and_picture(key: Key) -> tuple[list[str], str]:
    """The lines that are ticked, if any are, and the picture that they all belong to."""
    *lines, last = (key.by_line and key.criteria) or [""]
    last, picture = apart_from_picture(last)
    return [line for line in (*lines, last) if line], picture
