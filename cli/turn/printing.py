"""A call's one JSON object, with its next step as commands that can be run."""

import sys
from collections.abc import Callable
from dataclasses import asdict
from datetime import datetime
from functools import partial, wraps
from typing import Any

import click

from weakspot.app.program import program
from weakspot.app.subjects import absolute_subject
from weakspot.cli.shared import at_option, print_json, subject_argument
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject
from weakspot.home.words import quoted
from weakspot.session import Reply
from weakspot.skill.calls import Next, Said
from weakspot.skill.guidance import GuidedReply, guided
from weakspot.skill.shell import in_a_shell


def subject_call(call: Callable[..., Said | Reply]) -> click.Command:
    """Make a command that takes SUBJECT, then the function's own options, then --at, and prints its reply."""

    @wraps(call)
    def command(subject: str, at: datetime | None, **arguments: Any) -> int:
        return respond(subject, at, partial(call, at=at, **arguments))

    return at_option(click.command(subject_argument(command)))


def respond(name: str, at: datetime | None, call: Callable[[Subject], Said | Reply]) -> int:
    """Make the call on the named subject, and print its reply or its refusal. Returns the exit status."""
    subject = None
    try:
        subject = absolute_subject(name)  # since the next call may be made from another folder
        reply = call(subject)
        return print_reply(guided(subject, reply) if isinstance(reply, Reply) else reply, subject)
    except (Refusal, OSError) as error:
        refusal = Refusal.of(error)
        return print_refusal(refusal.code, refusal.message, subject, at)


def print_reply(reply: Said | GuidedReply, subject: Subject | None) -> int:
    print_json(asdict(reply) | {"next": _as_commands(reply.next, subject)})
    return 0


def print_refusal(code: str, message: str, subject: Subject | None = None, at: datetime | None = None) -> int:
    from weakspot.skill.refusals import after_refusal

    step = _as_commands(after_refusal(subject, code, at), subject)
    print_json({"error": {"code": code, "message": message}, "next": step})
    return 1


def _as_commands(step: Next, subject: Subject | None) -> dict[str, Any]:
    return in_a_shell(step, _program(), subject.argument if subject else "<subject>")


def _program() -> str:
    """The start of the next command, with the --home that this one had."""
    match sys.argv[2:]:
        case ["--home", folder, *_]:
            home = ["--home", folder]
        case [option, *_] if option.startswith("--home="):
            home = [option]
        case _:
            home = []
    return quoted(*program(), "turn", *home)
