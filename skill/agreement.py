"""An assistant asks the learner whether a folder may be read, and passes on their yes."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from weakspot.app.agreement import agree_to, folders_to_agree
from weakspot.app.words.agreement import WHAT_IT_ALLOWS, asking_for
from weakspot.home.clock import At
from weakspot.home.places import Subject
from weakspot.skill.beside import Beside
from weakspot.skill.calls import Said, with_agreement

AnyReply = TypeVar("AnyReply", bound=Said)


def allow(subject: Subject, folder: str, within: Sequence[Path] | None = None, *, at: At = None) -> Said:
    allowed = agree_to(subject, folder, within=within)
    return Beside.of(subject, at).reply(f"{allowed} may be read from now on.")


def naming_unread(subject: Subject, reply: AnyReply) -> AnyReply:
    """The reply, with any folder that it could not draw on for lack of the learner's agreement."""
    if not (folders := folders_to_agree(subject)):
        return reply
    unread = " ".join([*map(asking_for, folders), f"It has not been read. {WHAT_IT_ALLOWS}"])
    return replace(reply, say=f"{unread}\n\n{reply.say}".strip(), next=with_agreement(reply.next, folders))
