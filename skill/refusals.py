"""The right next step after a call that was refused."""

from contextlib import suppress

from weakspot.home.clock import At
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject
from weakspot.session.standing import standing
from weakspot.skill.guidance import LOOKUP, START, Call, Next, asking, marking

_OUT_OF_ORDER = ("no-session", "no-question", "no-answer", "answered", "stale-question", "no-mark")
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
_STATUS = Call("now", "status")


def after_refusal(subject: Subject | None, code: str, at: At = None) -> Next:
    if code == "no-subject":
        return Next("Look for the subject that the learner means. If there is none, tell them.", [_STATUS])
    if code == "in-session":
        do = "Ask whether to end the session first. If not, `start` shows its open question again."
        return Next(do, [Call("they end it; then repeat your call", "end"), Call("they go on", "start")])
    if code == "teach-back":
        return Next("Nothing was changed. See where the teach-back stands.", [Call("now", "teach")])
    is_ours = code in _OUT_OF_ORDER or code in _MISTAKES
    do = (
        "Nothing was changed. Mend your call as the message says; the learner need not see it."
        if is_ours
        else "Tell the learner that the material has no such topic, and which it has. Do not teach it."
        if code == "unknown-topic"
        else "Tell the learner the message. Never mend a tracker yourself, and claim no save."
    )
    now = None
    with suppress(Refusal, OSError):
        now = standing(subject, at) if subject else None
    if now and now.reply.key:
        again = Call("you need the answer and its key again", "start")
        return Next(f"{do} A stored answer waits for its mark.", [*marking(now.reply), again])
    if now and now.reply.question:
        waits = (
            "The open question has no answer yet: ask it as `next.show` has it, unless they just answered it."
        )
        return Next(f"{do} {waits}", asking(now.reply.question), now.reply.say)
    return Next(do, [START, LOOKUP] if subject else [Call("you have lost your place", "status")])
