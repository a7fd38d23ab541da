"""`weakspot teach`."""

from datetime import datetime

import click

from weakspot.cli.columns import labelled
from weakspot.cli.prompts import read_choice, read_line, read_paragraph
from weakspot.cli.shared import at_option, say
from weakspot.home.clock import local_time
from weakspot.home.places import find_subject
from weakspot.home.settings import Settings, load_settings
from weakspot.subjects import teachback
from weakspot.subjects.teachback import Ruling, TeachBack
from weakspot.trackers.dates import write_date
from weakspot.trackers.markup import GAP, plain
from weakspot.trackers.read import read_tracker

_RULINGS: dict[str, Ruling] = {"r": "right", "w": "wrong", "s": "same"}


@click.command("teach")
@click.argument("subject")
@click.argument("what", metavar="ID_OR_TOPIC")
@at_option
def command(subject: str, what: str, at: datetime | None) -> None:
    """Explain a point or a topic without notes, answer questions on it, and tick what you missed.

    \b
    weakspot teach bookkeeping P23
    weakspot teach bookkeeping "double entry"
    """
    place, settings = find_subject(subject), load_settings()
    tracker = read_tracker(place)
    is_point, points = teachback.names_a_point(tracker, what), teachback.points_to_teach(tracker, what)
    lesson = teachback.begin(place, tracker, points, local_time(at))
    if len(points) > len(lesson.sentences):
        say(f"The topic has {len(points)} points, so this covers its first {len(lesson.sentences)}.")
    named = "this" if is_point else what
    say(f"Explain {named} as you would to a friend, without notes. End with an empty line.")
    if is_point:
        say(labelled("  ", plain(points[0].cue)))
    if (explanation := read_paragraph()) is None:
        return
    lesson.hear(explanation)
    if not settings.has_model or _rounds(lesson, settings):
        _tick(lesson)


def _rounds(lesson: TeachBack, settings: Settings) -> bool:
    """False if the learner has left."""
    from weakspot.tutor.clients import ModelFailure

    try:
        while question := lesson.next_question(settings):
            kind, label, text = question
            say("\n" + labelled("", text))
            if kind == "contradiction":
                if not _rule(lesson, label, text):
                    return False
            elif (words := read_line("> ")) is None:
                return False
            else:
                lesson.hear(words, text)
    except ModelFailure as failure:
        say(f"The model asks no questions: {failure}. Your words are saved.")
    return True


def _rule(lesson: TeachBack, label: str, question: str) -> bool:
    sentence = lesson.sentences[label]
    say(labelled("  ", f"{sentence.source or 'The row'} says: {sentence.text}"))
    ruling = read_choice("Is the material right (r) or wrong (w), or did you mean the same (s)? ", "rws")
    words = ""
    if ruling == "w":
        if sentence.is_the_row:
            say(labelled("  ", plain(sentence.point.cue)))
        has_gap = sentence.is_the_row and GAP in sentence.point.cue
        words = (read_line("What belongs in the gap? " if has_gap else "What is right? ") or "").strip()
    lesson.rule(label, question, _RULINGS[ruling or "s"], words)
    if words:
        say("Your correction is in the tracker.")
    return ruling is not None


def _tick(lesson: TeachBack) -> None:
    if not (ticks := lesson.to_tick()):
        say("\nYour words covered every sentence. Nothing was marked.")
        return
    labels = dict(enumerate(ticks, 1))
    say("\nYou may have missed these:")
    for number, label in labels.items():
        sentence = lesson.sentences[label]
        say(
            labelled(
                f"{number:>3} [{'x' if ticks[label] else ' '}] ",
                sentence.text + f" ({sentence.source})" * bool(sentence.source),
            )
        )
    while True:
        if (
            line := read_line(
                "Which did you really miss? Their numbers, all, none, or Enter for those ticked: "
            )
        ) is None:
            say("Nothing was marked.")
            return
        words = line.lower().replace(",", " ").split()
        if words in ([], ["all"], ["none"]):
            chosen = [label for label in ticks if words == ["all"] or (not words and ticks[label])]
            break
        if all(word.isdecimal() and int(word) in labels for word in words):
            chosen = [labels[int(word)] for word in words]
            break
        say(f"Type numbers from 1 to {len(labels)}.")
    for receipt in lesson.count(chosen):
        retest = f"a weak spot, to be re-tested on {write_date(receipt.retest)}"
        say(
            f"✗ {receipt.point}: {retest if receipt.retest else f'{receipt.saved}. {receipt.reason}'.strip()}"
        )
    if not chosen:
        say("Nothing was marked.")
