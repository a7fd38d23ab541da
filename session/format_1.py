"""A session file of format 1, which stored small records as lists, brought up to format 2.

The names below are that format's order of fields, so they never change.
"""

from typing import Any

Fields = dict[str, Any]

_PLAN = "length review topics tag points is_mock on_the_plan seed new_order topic_name"
_PICK = "point kind number recap"
_STEP_MARK = "number name finding slips answer feedback"
_REASON_MADE_BY_CODE = "Did not say: "


def upgraded(session: Fields) -> Fields:
    """Without its cache of rows, which the next turn makes afresh."""
    session.pop("focus")
    plan = _named(_PLAN, session["plan"])
    plan.pop("new_order", None)
    for question in filter(None, [session["open"], *session["held"]]):
        _upgrade(question)
    for step in session["steps"]:
        _upgrade(step["question"])
    return session | {"plan": plan}


def _upgrade(question: Fields) -> None:
    question["pick"] = _named(_PICK, question["pick"])
    question["posed"] = _named("text expected", question["posed"])
    question["criteria"] = _criteria(question["criteria"])
    question["probes"] = [
        {"text": text, "answer": answer, "criteria": _criteria(criteria)}
        for text, answer, criteria in question["probes"]
    ]
    if question["verdict"]:
        verdict = question["verdict"] = _named("result reason findings", question["verdict"])
        verdict["is_explained"] = not verdict["reason"].startswith(_REASON_MADE_BY_CODE)
    if work := question["work"]:
        work["marks"] = [_named(_STEP_MARK, mark) for mark in work["marks"]]


def _criteria(criteria: list[list[str]]) -> list[Fields]:
    return [_named("says quote source", criterion) for criterion in criteria]


def _named(names: str, values: list[Any]) -> Fields:
    return dict(zip(names.split(), values, strict=False))
