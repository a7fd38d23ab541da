"""`weakspot confirm`."""

import re
from collections.abc import Sequence

import click

from weakspot.app import proposals
from weakspot.app.proposals import Choice, Confirmation, Lecture, Proposal
from weakspot.cli.columns import labelled
from weakspot.cli.prompts import read_choice, read_line
from weakspot.cli.shared import say, subject_argument
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject, find_subject
from weakspot.home.words import count, shorten
from weakspot.trackers.markup import in_brief
from weakspot.trackers.read import read_tracker

_ONE_PROMPT = "Confirm it? y yes, n no, s skip, q stop: "
_LECTURE_PROMPT = (
    "Confirm these? y yes, or the IDs to leave out; a all lectures, o one by one, s skip, q stop: "
)
_FEW, _ANSWER_LETTERS = 5, 200


@click.command("confirm")
@subject_argument
@click.argument("ids", metavar="[ID]...", nargs=-1)
@click.option("--file", metavar="NAME", help="Every row from this file. NAME may hold a *.")
@click.option("--topic", metavar="TEXT", help="Every row under a heading with this in its name.")
@click.option("--lecture", type=int, metavar="N", multiple=True, help="Every proposal in this lecture.")
@click.option("--all", "everything", is_flag=True, help="Every proposal in the subject.")
@click.option("--except", "left_out", metavar="IDS", default="", help="Drop these instead, as in P41,P45.")
@click.option("--trust-captions", is_flag=True, help="Let the model's points from captions alone be asked.")
@click.option("--undo", is_flag=True, help="Take back the last confirmation.")
def command(
    subject: str,
    ids: tuple[str, ...],
    file: str | None,
    topic: str | None,
    lecture: tuple[int, ...],
    everything: bool,
    left_out: str,
    trust_captions: bool,
    undo: bool,
) -> None:
    """Go through a model's proposals a lecture at a time, or accept some in bulk.

    A confirmed point retires the code-made points that it replaces, unless you have studied or edited them.

    \b
    weakspot confirm biology
    weakspot confirm biology --all --except P41,P45
    """
    place = find_subject(subject)
    if "" in (file, topic):
        raise click.UsageError("name some IDs, a --file or a --topic")
    if undo:
        say(proposals.undoing_in_words(proposals.undo_confirmation(place)))
    elif ids or file or topic or lecture or everything:
        chosen = [*ids, *(proposals.in_lectures(place, lecture).ids if lecture else ())]
        choice = Choice(everything=True) if everything else Choice(chosen, file, topic)
        _report(
            place,
            proposals.confirm(place, choice, leaving_out=_ids_in(left_out), trusting_captions=trust_captions),
        )
    elif left_out or trust_captions:
        raise click.UsageError("say what to confirm, with --all, --lecture, --file, --topic or some IDs")
    else:
        _walk(place)


def _walk(subject: Subject) -> None:
    """Each decision is saved as it is made."""
    lectures = proposals.waiting_by_lecture(subject)
    waiting = [one for lecture in lectures for one in lecture.proposals]
    say(f"{count(len(waiting), 'proposal')} to judge." if waiting else "Nothing is proposed.")
    if len(waiting) <= _FEW:
        _one_by_one(subject, waiting)
        return
    for lecture in lectures:
        _show(lecture)
        if not _judge(subject, lecture):
            return


def _show(lecture: Lecture) -> None:
    say(
        "\n"
        + labelled("", f"Lecture {lecture.number}, {lecture.title}: {proposals.lecture_in_words(lecture)}")
    )
    width = max(len(one.point.id) for one in lecture.proposals)
    for point, need in lecture.proposals:
        label = "".join(f" [{status}]" for status in point.status if status != "proposed")
        told = f"waits on {need}" if need else f"→ {shorten(in_brief(point.answer), _ANSWER_LETTERS)}{label}"
        say(labelled(f"  {point.id:<{width}}  ", f"{in_brief(point.cue)}\n{told}"))


def _judge(subject: Subject, lecture: Lecture) -> bool:
    """Whether to go on to the next lecture."""
    own = {point.id for point in lecture.points}
    while (line := read_line(_LECTURE_PROMPT)) is not None:
        reply, left_out = line.strip().lower(), _ids_in(line.upper())
        if reply in ("s", "q", "o"):
            return reply == "s" or (reply == "o" and _one_by_one(subject, lecture.proposals))
        if reply in ("y", "yes", "a") or (left_out and own.issuperset(left_out)):
            choice = (
                Choice(everything=True)
                if reply == "a"
                else Choice([one.point.id for one in lecture.proposals])
            )
            _report(subject, proposals.confirm(subject, choice, leaving_out=own.intersection(left_out)))
            return reply != "a"
        say("Type y, a, o, s or q, or some of the IDs above.")
    return False


def _one_by_one(subject: Subject, waiting: Sequence[Proposal]) -> bool:
    """Whether the learner went through them all."""
    tracker = read_tracker(subject)
    for number, proposal in enumerate(waiting, 1):
        kind, lines, sources = proposals.grounds(subject, tracker, proposal)
        say(f"\n{number} of {len(waiting)} · {kind}")
        for label, text in lines:
            say(labelled(f"{label:>12}  ", text))
        for source, passages in sources:
            say("\n".join([f"  {source}", *(labelled("  │ ", passage, "  │ ") for passage in passages)]))
        choice = read_choice(_ONE_PROMPT, "ynsq")
        if choice in (None, "q"):
            return False
        try:
            if choice != "s":
                proposals.decide(subject, proposal, is_confirmed=choice == "y")
        except Refusal as refusal:
            say(refusal.message)
    return True


def _report(subject: Subject, done: Confirmation) -> None:
    say(labelled("", proposals.confirmation_in_words(done)))
    if done.unverified:
        say(f"To trust them: weakspot confirm {subject.argument} --all --trust-captions")
    if done.has_changed:
        say(f"To take it back: weakspot confirm {subject.argument} --undo")


def _ids_in(text: str) -> list[str]:
    return list(filter(None, re.split(r"[,\s]+", text)))
