"""A call's one JSON object, with its next step as commands that can be run."""

import sys
from collections.abc import Callable
from dataclasses import asdict
from datetime import datetime

from weakspot.cli.shared import print_json
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject, find_subject
from weakspot.home.program import program
from weakspot.home.words import quoted
from weakspot.skill.guidance import GuidedReply, Said
from weakspot.skill.shell import in_a_shell


def respond(name: str, at: datetime | None, call: Callable[[Subject], Said | GuidedReply]) -> int:
    """Make the call on the named subject, and print its reply or its refusal. Returns the exit status."""
    subject = None
    try:
        subject = find_subject(name)
        return print_reply(call(subject), subject)
    except (Refusal, OSError) as error:
        refusal = Refusal.of(error)
        return print_refusal(refusal.code, refusal.message, subject, at)


def print_reply(reply: Said | GuidedReply, subject: Subject | None) -> int:
    print_json(asdict(reply) | {"next": in_a_shell(reply.next, _program(), _argument(subject))})
    return 0


def print_refusal(code: str, message: str, subject: Subject | None = None, at: datetime | None = None) -> int:
    from weakspot.skill.refusals import after_refusal

    step = in_a_shell(after_refusal(subject, code, at), _program(), _argument(subject))
    print_json({"error": {"code": code, "message": message}, "next": step})
    return 1


def _program() -> str:
    """The start of the next command, with the --home that this one had."""
    home = (
        sys.argv[2:4]
        if sys.argv[2:3] == ["--home"]
        else [one for one in sys.argv[2:3] if one.startswith("--home=")]
    )
    return quoted(*program(), "turn", *home)


def _argument(subject: Subject | None) -> str:
    """The next call may be made from another folder."""
    return find_subject(subject.path.absolute()).argument if subject else "<subject>"
