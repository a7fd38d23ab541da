"""Proposals put to the learner, a few at a time."""

from collections.abc import Sequence
from dataclasses import dataclass

from weakspot.home.clock import At
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject
from weakspot.session.standing import require_no_question
from weakspot.session.wording import count
from weakspot.skill.guidance import START, Call, Next, Said
from weakspot.subjects.proposing.waiting import Proposal, decide, grounds, waiting_proposals
from weakspot.trackers.model import Tracker
from weakspot.trackers.read import read_tracker

_AT_ONCE = 5
_DO = (
    "Show `say`, or only its first line if they have said to leave the rest, and wait. The learner decides, "
    "never you; one that they leave out goes on waiting."
)


@dataclass
class Confirming(Said):
    shown: list[str]  # the names of the proposals in `say`
    waiting: int


def confirm(
    subject: Subject, yes: Sequence[str] = (), no: Sequence[str] = (), *, at: At = None
) -> Confirming:
    """Save the learner's decisions, and show the proposals that still wait."""
    require_no_question(subject, at)
    named = {one.name: one for one in waiting_proposals(read_tracker(subject))}
    if strays := [name for name in (*yes, *no) if name not in named or (name in yes and name in no)]:
        cause = f"{strays[0]} is no waiting proposal, or is given twice"
        raise Refusal("unknown-proposal", f"{subject.path}: {cause}; `confirm` alone lists them")
    for name in (*yes, *no):
        decide(subject, named[name], is_confirmed=name in yes)
    waiting = waiting_proposals(tracker := read_tracker(subject))
    said = [f"{done}: {', '.join(names)}." for done, names in (("Confirmed", yes), ("Dropped", no)) if names]
    if not waiting:
        return Confirming(" ".join([*said, "No proposal is waiting."]), Next("Show `say`.", [START]), [], 0)
    shown = waiting[:_AT_ONCE]
    first = f" Here are the first {len(shown)}." if len(shown) < len(waiting) else ""
    said.append(f"{count(len(waiting), 'proposal')} to judge.{first}")
    said += [_say(subject, tracker, one) for one in shown]
    names = [one.name for one in shown]
    calls = [
        Call("they take them all", "confirm", {"yes": names}),
        Call("they choose", "confirm", {"yes": ["<names>"], "no": ["<names>"]}),
        START,
    ]
    say = "\n\n".join([*said, "Which shall I confirm, and which drop?"])
    return Confirming(say, Next(_DO, calls), names, len(waiting))


def _say(subject: Subject, tracker: Tracker, proposal: Proposal) -> str:
    kind, lines, sources = grounds(subject, tracker, proposal)
    said = [f"**{proposal.name}** ({kind})", *(f"- {label}: {text}" for label, text in lines)]
    for source, passages in sources:
        said += [f"- {source}:", *(f"  > {line}" for passage in passages for line in passage.split("\n"))]
    return "\n".join(said)
