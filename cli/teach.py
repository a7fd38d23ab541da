"""`weakspot teach`."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

import click

from weakspot.app.teach_back import PossibleMiss, TeachBackStep, begin_teach_back, continue_teach_back
from weakspot.app.words.teach_back import COMPARE, ask_for_correction, invitation, step_news
from weakspot.cli.columns import labelled
from weakspot.cli.prompts import read_choice, read_line, read_paragraph
from weakspot.cli.shared import at_option, say, subject_argument
from weakspot.session.teachback.steps import Ruling

_RULINGS: dict[str, Ruling] = {"r": "right", "w": "wrong", "s": "same"}


@click.command("teach")
@subject_argument
@click.argument("what", metavar="ID_OR_TOPIC")
@at_option
def command(subject: str, what: str, at: datetime | None) -> None:
    """Explain a point or a topic without notes, answer questions on it, and tick what you missed.

    \b
    weakspot teach bookkeeping P23
    weakspot teach bookkeeping "double entry"
    """
    step = begin_teach_back(subject, what, at=at)
    while step.stage and (reply := _ask(step)):
        step = continue_teach_back(subject, **reply, token=step.token, at=at)
        for line in step_news(step):
            say(line)


def _ask(step: TeachBackStep) -> dict[str, Any]:
    """The learner's reply, as an argument of `continue_teach_back`. Empty if they have left."""
    if step.stage == "tick":
        return {"missed": _missed(step.to_tick)}
    if step.stage == "explain":
        say(labelled("", f"{invitation(step)}\nEnd with an empty line."))
    if step.query:
        say("\n" + labelled("", step.query))
    if step.sentence and step.stage == "rule":
        say(labelled("  ", f"{step.sentence.source or 'The row'} says: {step.sentence.text}"))
        key = read_choice("Is the material right (r) or wrong (w), or did you mean the same (s)? ", "rws")
        return {"ruling": _RULINGS[key]} if key else {}
    if step.sentence:
        say(labelled("", ask_for_correction(step.sentence)))
    words = read_paragraph() if step.stage == "explain" else read_line("> ")
    return {} if words is None else {"words": words}


def _missed(ticks: Sequence[PossibleMiss]) -> list[int]:
    say(f"\n{COMPARE}:")
    for number, (sentence, is_ticked) in enumerate(ticks, 1):
        say(labelled(f"{number:>3} [{'x' if is_ticked else ' '}] ", sentence.cited))
    prompt = "Which did you miss or get wrong? Their numbers, all, none, or Enter for those ticked: "
    while words := (read_line(prompt) or "").lower().replace(",", " ").split():
        if words == ["all"]:
            return list(range(1, len(ticks) + 1))
        if words == ["none"]:
            return []
        if all(word.isdecimal() and 0 < int(word) <= len(ticks) for word in words):
            return [*map(int, words)]
        say(f"Type numbers from 1 to {len(ticks)}.")
    return [number for number, one in enumerate(ticks, 1) if one.is_ticked]
