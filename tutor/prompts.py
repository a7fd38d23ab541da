"""What the model that writes is told. A small model follows a worked example where it ignores a rule."""

from collections.abc import Mapping
from typing import Any

from weakspot.tutor.briefs import ROW
from weakspot.tutor.tasks import Example

_KINDS = {
    "recall": "Ask the student to recall the fact.",
    "choice": "Ask about the fact, and give three wrong_choices of the same form and length as the "
    "answer. Do not list the choices in the question.",
    "why": "Ask the student to explain why the fact is so.",
    "apply": "Describe a small new case, and ask what the fact implies for it.",
    "code": "The fact is code with its output, and will be shown under your question. Ask why it gives that "
    "output.",
}
_INSTRUCTIONS = """You write one exam question on a fact from a student's course, in its language. {kind}
- question: one question, clear on its own. The student can't see the fact or the notes, so never mention \
them or their labels. It must not contain its own answer. Put code between backticks.
- answer: the short right answer. Use only what the fact and the notes say.
- criteria: the one to three things that a right answer must state, and nothing that the question does not \
ask for. Give each the label of the text that supports it.
- working: the sum behind each figure that you work out, such as "2 - 0.1 * 4". It is usually empty."""
_PROBES = """
- probes: up to two harder follow-up questions, for a student who answered rightly: on a limit, an \
exception or a consequence that the notes state. Leave out any that they do not support."""
_EARLIER = "\nWord it differently from each of the earlier_questions."
_NOTE = "\nThe student's last mistake is in last_mistake. Aim the question at it."

_TIDES = {
    "S1": "Spring tides come at new moon and full moon",
    "S2": "Spring tides have the greatest range, because the Sun and the Moon pull along one line.",
    "S3": "Neap tides, with the smallest range, come at the quarter moons.",
}
_ROUNDING = {
    "S1": ">>> round(2.5)\n2",
    "S2": "round sends a half to the nearest even number. With one argument, it returns an int.",
}


def _asked(question: str, answer: str, *criteria: tuple[str, str]) -> dict[str, Any]:
    listed = [{"says": says, "passage": label} for says, label in criteria]
    return {"question": question, "answer": answer, "criteria": listed, "working": []}


_QUESTIONS = {
    "recall": _asked(
        "At which phases of the Moon do spring tides occur?",
        "At new moon and at full moon",
        ("They occur at new moon", "S1"),
        ("They occur at full moon", "S1"),
    ),
    "choice": _asked("Which tides come at full moon?", "Spring tides", ("Spring tides do", "S1")),
    "why": _asked(
        "Why do spring tides come at new moon and full moon?",
        "The Sun and the Moon then pull along one line",
        ("The Sun and the Moon pull along one line", "S2"),
    ),
    "apply": _asked(
        "A sailor sees that the Moon is full tonight. What kind of tide should she expect?",
        "A spring tide",
        ("It will be a spring tide", "S1"),
    ),
    "code": _asked(
        "Why does this code show 2, and not 3?",
        "`round` sends a half to the nearest even number",
        ("A half goes to the nearest even number", "S2"),
    ),
}
_TIDES_PROBE = _asked(
    "What happens to the range of the tide at a quarter moon?",
    "It is at its smallest",
    ("The range is smallest", "S3"),
)
_ROUNDING_PROBE = _asked("What type does `round(7.9)` return?", "An int", ("It returns an int", "S2"))


def as_data(passages: Mapping[str, str]) -> dict[str, object]:
    """The row comes last, since a small model asks about what it has just read."""
    notes = dict(passages)
    return {"notes": notes, "fact": {ROW: notes.pop(ROW)}}


def instructions_for(kind: str, data: Mapping[str, object], *, with_probes: bool) -> str:
    instructions = _INSTRUCTIONS.format(kind=_KINDS[kind])
    if with_probes:
        instructions += _PROBES
    if "earlier_questions" in data:
        instructions += _EARLIER
    if "last_mistake" in data:
        instructions += _NOTE
    return instructions


def example_for(kind: str, *, with_probes: bool) -> Example:
    notes, probe = (_ROUNDING, _ROUNDING_PROBE) if kind == "code" else (_TIDES, _TIDES_PROBE)
    wrong = ["Neap tides", "Storm tides", "Slack tides"] if kind == "choice" else []
    reply = _QUESTIONS[kind] | {"wrong_choices": wrong, "probes": [probe] if with_probes else []}
    return Example(as_data(notes), reply)
