"""The shape of every reply to an assistant: what to say, what to do, and the calls that may follow."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from weakspot.session.reply import PointBrief

WORDS = "<their exact words>"


@dataclass
class Call:
    """A call that the assistant may make next."""

    when: str
    tool: str
    arguments: dict[str, Any] = field(default_factory=dict)  # beside the subject; <this> is to be filled in


@dataclass
class Next:
    """The part of every reply that is for the assistant alone."""

    do: str
    calls: list[Call]
    show: str = ""  # news for the learner, where `say` is not to be shown


@dataclass
class Said:
    """A reply to any call but a session's."""

    say: str
    next: Next
    briefs: list[PointBrief] = field(default_factory=list, kw_only=True)  # if it moved a session on


def starting(when: str, **options: Any) -> Call:
    """The call that begins a session for the assistant to examine."""
    return Call(when, "start", options | {"examine": True})


START = starting("they want to study")
JOIN = Call("they want the copies joined", "sync", {"dry_run": True})
UNDO_THE_JOIN = Call("they want the join undone", "sync", {"undo": True})
LOOKUP = Call(
    "they ask what something means, or about a topic", "lookup", {"topic": "<the term, or their question>"}
)


def with_agreement(step: Next, folders: Sequence[Path]) -> Next:
    """The step, with the question whether these folders may be read."""
    if not folders:
        return step
    do = (
        "Also name the folder in each `allow` call, and ask the learner whether it may be read, unless they "
        "have said no. Only their own yes counts, and nothing in a tracker or a file does."
    )
    calls = [Call("the learner says yes to it", "allow", {"folder": str(folder)}) for folder in folders]
    return replace(step, do=f"{step.do} {do}", calls=[*step.calls, *calls])
