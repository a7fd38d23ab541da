"""Walk through a model's proposals, each with its sources."""

from weakspot.cli.columns import labelled
from weakspot.cli.prompts import read_choice
from weakspot.cli.shared import say
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject
from weakspot.session.wording import count
from weakspot.subjects.proposing.waiting import decide, grounds, waiting_proposals
from weakspot.trackers.read import read_tracker

_PROMPT = "Confirm it? y yes, n no, s skip, q stop: "


def walk(subject: Subject) -> None:
    """Each decision is saved as it is made."""
    tracker = read_tracker(subject)
    waiting = waiting_proposals(tracker)
    say(f"{count(len(waiting), 'proposal')} to judge." if waiting else "Nothing is proposed.")
    for number, proposal in enumerate(waiting, 1):
        kind, lines, sources = grounds(subject, tracker, proposal)
        say(f"\n{number} of {len(waiting)} · {kind}")
        for label, text in lines:
            say(labelled(f"{label:>12}  ", text))
        for source, passages in sources:
            say("\n".join([f"  {source}", *(labelled("  │ ", passage, "  │ ") for passage in passages)]))
        choice = read_choice(_PROMPT, "ynsq")
        if choice in (None, "q"):
            return
        try:
            if choice != "s":
                decide(subject, proposal, is_confirmed=choice == "y")
        except Refusal as refusal:
            say(refusal.message)
