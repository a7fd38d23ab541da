"""The right next step after a call that was refused."""

from contextlib import suppress
from dataclasses import replace

from weakspot.app.mending import mending_for
from weakspot.app.turns import has_moved_on, open_turn
from weakspot.home.clock import At
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject
from weakspot.skill.calls import JOIN, LOOKUP, Call, Next
from weakspot.skill.examining import way_back
from weakspot.skill.guidance import after_an_undo, asking, marking, next_step

_MISTAKES = (
    "usage",
    "bad-mark",
    "bad-reply",
    "bad-result",
    "bad-options",
    "bad-length",
    "bad-number",
    "unknown-proposal",
    "no-teach-back",
)
_UNREADABLE = ("damaged", "empty", "no-subject")
_STATUS = Call("now", "status")


def after_refusal(subject: Subject | None, code: str, at: At = None) -> Next:
    if subject and code in _UNREADABLE and (mending := mending_for(subject)) and mending.way == "join":
        do = "The tracker can't be read until two devices' work in it is joined. Never mend it yourself."
        return Next(do, [replace(JOIN, when="now")])
    if code == "no-subject":
        return Next("Look for the subject that the learner means. If there is none, tell them.", [_STATUS])
    if code == "no-points-yet":
        do = (
            "The material has this topic. Confirm its proposals if the message says so, "
            "or else write its points."
        )
        return Next(
            do,
            [Call("now", "jobs", {"kind": "points", "topic": "<the topic>"}), Call("some wait", "confirm")],
        )
    if code == "in-session":
        do = "Ask whether to end the session first. If not, `start` shows its open question again."
        return Next(do, [Call("they end it; then repeat your call", "end"), Call("they go on", "start")])
    if code == "teach-back":
        return Next("Nothing was changed. See where the teach-back stands.", [Call("now", "teach")])
    do, reply = _what_to_do(code), None
    with suppress(Refusal, OSError):
        reply = open_turn(subject, at=at) if subject else None
    if subject and reply and reply.wanted and not reply.key:
        step = next_step(subject, reply)
        return Next(
            f"{do} If they have not answered yet, `next.show` has the open question.", step.calls, reply.say
        )
    if not reply or not (question := reply.question):
        return Next(
            do, [way_back(subject), LOOKUP] if subject else [Call("you have lost your place", "status")]
        )
    if not reply.key:
        ask = "ask it as `next.show` has it, unless they just answered it"
        return Next(f"{do} The open question has no answer yet: {ask}.", asking(question), reply.say)
    if question.undone:
        ask = "ask for theirs as `next.show` has it"
        return Next(f"{do} The learner took the last mark back: {ask}.", after_an_undo(question), reply.say)
    again = Call("you need the answer and its key again", "start")
    return Next(f"{do} A stored answer waits for its mark.", [*marking(reply), again])


def _what_to_do(code: str) -> str:
    if has_moved_on(code) or code in _MISTAKES:
        return "Nothing was changed. Mend your call as the message says; the learner need not see it."
    if code == "unknown-topic":
        return "Tell the learner that the material has no such topic, and which it has. Do not teach it."
    return "Tell the learner the message. Never mend a tracker yourself, and claim no save."
