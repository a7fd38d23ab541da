"""What the calls that may come in the middle of a session share: keeping its secret, and leading back."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from weakspot.app.corrections import session_beside
from weakspot.app.spoilers import may_tell_assistant
from weakspot.home.clock import At
from weakspot.home.places import Subject
from weakspot.home.words import cut
from weakspot.session import Reply
from weakspot.session.spoilers import OpenSession
from weakspot.skill.calls import START, Call, Next, Said
from weakspot.skill.examining import way_back
from weakspot.skill.guidance import next_step

SHOW = "Show `say`, then wait for the learner."

_LINE_LETTERS = 100


@dataclass
class Beside:
    """A subject, with its session if a question is open."""

    subject: Subject
    session: OpenSession | None

    @classmethod
    def of(cls, subject: Subject, at: At) -> "Beside":
        return cls(subject, session_beside(subject, at))

    def may_show(self, text: str, key_of: str = "") -> bool:
        return may_tell_assistant(self.session, text, key_of=key_of)

    def lines(self, texts: Iterable[str]) -> list[str]:
        """Those that may be shown, each cut to one short line."""
        return [cut(" ".join(text.split()), _LINE_LETTERS) for text in texts if self.may_show(text)]

    def reply(self, say: str, calls: Sequence[Call] = (), *, if_idle: Sequence[Call] = (START,)) -> Said:
        """The reply, which leads back to the open question. `if_idle` are the calls when none is open."""
        if not self.session:
            back = way_back(self.subject)
            return Said(say, Next(SHOW, [*calls, *(if_idle if back == START else [back])]))
        return leading_to(self.subject, self.session.reply, say, calls, heading="Still open:\n")


def leading_to(subject: Subject, turn: Reply, say: str, calls: Sequence[Call], heading: str = "") -> Said:
    """`say`, followed by the session's turn. One that has a key is left for `start` to show."""
    if turn.key:
        resume = Call("now, for a stored answer waits for its mark", "start")
        return Said(
            f"{say}\n\n{turn.news}".strip(), Next("Show `say`, and go on with the session.", [resume, *calls])
        )
    step = next_step(subject, turn)
    step = replace(step, calls=[*step.calls, *calls])
    return Said(f"{say}\n\n{heading}{turn.say}", step, briefs=turn.briefs)


def naming(name: str, said: Said) -> Said:
    """The reply to a call that named no subject, with this one named in its calls."""
    calls = [replace(call, arguments={"subject": name} | call.arguments) for call in said.next.calls]
    return Said(said.say, replace(said.next, calls=calls))
