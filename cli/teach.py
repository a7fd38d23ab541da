"""`weakspot teach`."""

from datetime import datetime

import click

from weakspot.cli.columns import labelled
from weakspot.cli.prompts import read_choice, read_line, read_paragraph
from weakspot.cli.shared import at_option, say, subject_argument
from weakspot.home.clock import local_time
from weakspot.home.places import find_subject
from weakspot.home.settings import Settings, load_settings
from weakspot.session.teachback.steps import Lesson, Ruling, new_lesson
from weakspot.trackers.read import read_tracker
from weakspot.tutor.teachback import Query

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
    place, settings = find_subject(subject), load_settings()
    lesson = new_lesson(place, read_tracker(place), what, local_time(at))
    say(labelled("", f"{lesson.invitation}\nEnd with an empty line."))
    while lesson.stage != "tick":
        if not _step(lesson, settings):
            return
    say("\n".join(lesson.tick(_missed(lesson))))


def _step(lesson: Lesson, settings: Settings) -> bool:
    """False if the learner has left."""
    if lesson.stage == "question":
        lesson.question(_questions(lesson, settings))
        return True
    if lesson.stage in ("answer", "rule"):
        say("\n" + labelled("", lesson.queries[0].text))
    if lesson.stage == "rule":
        say(labelled("  ", f"{lesson.sentence.source or 'The row'} says: {lesson.sentence.text}"))
        prompt = "Is the material right (r) or wrong (w), or did you mean the same (s)? "
        if key := read_choice(prompt, "rws"):
            lesson.rule(_RULINGS[key])
        return bool(key)
    if is_correction := lesson.stage == "correct":
        say(labelled("", lesson.what_is_right))
    if (words := read_paragraph() if lesson.stage == "explain" else read_line("> ")) is None:
        return False
    lesson.tell(words)
    if is_correction and words.strip():
        say("Your correction is in the tracker.")
    return True


def _questions(lesson: Lesson, settings: Settings) -> list[Query]:
    if not settings.has_model:
        return []
    from weakspot.tutor.clients import ModelFailure

    try:
        return lesson.teachback.questions(settings)
    except ModelFailure as failure:
        say(f"The model asks no questions: {failure}. Your words are saved.")
        return []


def _missed(lesson: Lesson) -> list[int]:
    ticks = lesson.teachback.to_tick()
    say("\nYou may have missed these:" if ticks else "\nYour words covered every sentence.")
    for number, (label, is_ticked) in enumerate(ticks.items(), 1):
        say(labelled(f"{number:>3} [{'x' if is_ticked else ' '}] ", lesson.teachback.sentences[label].cited))
    prompt = "Which did you really miss? Their numbers, all, none, or Enter for those ticked: "
    while ticks and (line := read_line(prompt)) is not None:
        words = line.lower().replace(",", " ").split()
        if not words:
            return [n for n, is_ticked in enumerate(ticks.values(), 1) if is_ticked]
        if words == ["all"]:
            return list(range(1, len(ticks) + 1))
        if words == ["none"]:
            return []
        if all(word.isdecimal() and 0 < int(word) <= len(ticks) for word in words):
            return [*map(int, words)]
        say(f"Type numbers from 1 to {len(ticks)}.")
    return []
