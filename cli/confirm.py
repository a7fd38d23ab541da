"""`weakspot confirm`."""

import re
from collections.abc import Collection, Sequence

import click

from weakspot.app.confirm import confirm, decide, undo_confirmation
from weakspot.app.proposals import WaitingProposals, proposals_to_show
from weakspot.app.words.proposals import (
    confirmation_in_words,
    kind_in_words,
    lecture_in_words,
    proposal_in_lines,
    undoing_in_words,
)
from weakspot.cli.columns import labelled
from weakspot.cli.curate import ids_argument, rows_of_file, rows_under_topic
from weakspot.cli.prompts import read_choice, read_line
from weakspot.cli.shared import say, subject_argument
from weakspot.home.errors import Refusal
from weakspot.home.places import SubjectName
from weakspot.home.words import count, shorten
from weakspot.points.proposing.confirmation import Judgement
from weakspot.points.proposing.proposals import Lecture, Proposal
from weakspot.points.selection import Choice
from weakspot.trackers.markup import in_brief

_ONE_PROMPT = "Confirm it? y yes, n no, s skip, q stop: "
_LECTURE_PROMPT = (
    "Confirm these? y yes, or the IDs to leave out; a all lectures, o one by one, s skip, q stop: "
)
_ANSWER_LETTERS = 200


@click.command("confirm")
@subject_argument
@ids_argument
@rows_of_file
@rows_under_topic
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
    if "" in (file, topic):
        raise click.UsageError("name some IDs, a --file or a --topic")
    if undo:
        say(undoing_in_words(undo_confirmation(subject).restored))
    elif ids or file or topic or lecture or everything:
        choice = Choice(everything=True) if everything else Choice(ids, file, topic)
        _confirm(subject, Judgement(choice, _ids_in(left_out), trust_captions), lecture)
    elif left_out or trust_captions:
        raise click.UsageError("say what to confirm, with --all, --lecture, --file, --topic or some IDs")
    else:
        _walk(proposals_to_show(subject))


def _walk(waiting: WaitingProposals) -> None:
    """Each decision is saved as it is made."""
    total = len(waiting.proposals)
    say(f"{count(total, 'proposal')} to judge." if total else "Nothing is proposed.")
    if waiting.are_few:
        _one_by_one(waiting, waiting.proposals)
        return
    for lecture in waiting.lectures:
        _show(lecture)
        if not _judge(waiting, lecture):
            return


def _show(lecture: Lecture) -> None:
    say("\n" + labelled("", f"Lecture {lecture.number}, {lecture.title}: {lecture_in_words(lecture)}"))
    width = max(len(one.point.id) for one in lecture.proposals)
    for proposal in lecture.proposals:
        point, need = proposal.point, proposal.need
        if proposal.kind == "exercise":
            _show_in_full(proposal)
            continue
        label = "".join(f" [{status}]" for status in point.status if status != "proposed")
        told = f"waits on {need}" if need else f"→ {shorten(in_brief(point.answer), _ANSWER_LETTERS)}{label}"
        say(labelled(f"  {point.id:<{width}}  ", f"{in_brief(point.cue)}\n{told}"))


def _show_in_full(proposal: Proposal) -> None:
    for label, text in proposal_in_lines(proposal):
        say(labelled(f"{label:>12}  ", text))


def _judge(waiting: WaitingProposals, lecture: Lecture) -> bool:
    """Whether to go on to the next lecture."""
    own = {point.id for point in lecture.points}
    while (line := read_line(_LECTURE_PROMPT)) is not None:
        reply, left_out = line.strip().lower(), _ids_in(line.upper())
        if reply in ("s", "q"):
            return reply == "s"
        if reply == "o":
            return _one_by_one(waiting, lecture.proposals)
        if reply == "a":
            _confirm(waiting.subject, Judgement(Choice(everything=True)))
            return False
        if reply in ("y", "yes") or (left_out and own.issuperset(left_out)):
            rows = Choice([one.point.id for one in lecture.proposals])
            _confirm(waiting.subject, Judgement(rows, own.intersection(left_out)))
            return True
        say("Type y, a, o, s or q, or some of the IDs above.")
    return False


def _one_by_one(waiting: WaitingProposals, proposals: Sequence[Proposal]) -> bool:
    """Whether the learner went through them all."""
    for number, proposal in enumerate(proposals, 1):
        say(f"\n{number} of {len(proposals)} · {kind_in_words(proposal)}")
        _show_in_full(proposal)
        for source, passages in waiting.passages_behind(proposal):
            say("\n".join([f"  {source}", *(labelled("  │ ", passage, "  │ ") for passage in passages)]))
        choice = read_choice(_ONE_PROMPT, "ynsq")
        if choice in (None, "q"):
            return False
        try:
            if choice != "s":
                decide(waiting.subject, proposal.point.id, proposal.need, is_confirmed=choice == "y")
        except Refusal as refusal:
            say(refusal.message)
    return True


def _confirm(name: SubjectName, judgement: Judgement, lectures: Collection[int] = ()) -> None:
    subject, done = confirm(name, judgement, lectures)
    say(labelled("", confirmation_in_words(done)))
    if done.unverified:
        say(f"To trust them: weakspot confirm {subject.argument} --all --trust-captions")
    if done.has_changed:
        say(f"To take it back: weakspot confirm {subject.argument} --undo")


def _ids_in(text: str) -> list[str]:
    return list(filter(None, re.split(r"[,\s]+", text)))
