"""What a learner asks of a session, and how much of that the next one keeps."""

from typing import Any, NamedTuple

from weakspot.engine.offers import Offer
from weakspot.home.errors import Refusal
from weakspot.home.messages import Message, filled_in


class SessionOptions(NamedTuple):
    """The kind of session that the learner asked for, named as the arguments of `start` are."""

    length: int | None = None
    review: bool = False
    topic: str | None = None
    tag: str | None = None
    plan: bool = False
    cram: bool = False
    mock: int | None = None
    shuffle: bool = False

    @property
    def given(self) -> dict[str, Any]:
        """Those that are set, as arguments for `start`."""
        return {name: value for name, value in self._asdict().items() if value}

    def for_next(self, offer: Offer) -> "SessionOptions":
        """The options of the session that follows this one, or is offered in its place."""
        if offer == "plan":  # which takes no topic, tag or length
            return SessionOptions(plan=True, shuffle=self.shuffle)
        return SessionOptions(self.length, offer == "review", self.topic, self.tag, shuffle=self.shuffle)

    def check(self) -> None:
        """Refuse a length below one, and options that don't go together."""
        for number in (self.length, self.mock):
            if number is not None and number < 1:
                raise Refusal("bad-length", f"a session can't have {number} questions; give 1 or more")
        given = [name for name in self.given if name != "shuffle"]
        clash = [name for name in given if name in ("review", "plan", "cram", "mock")]
        if self.plan:
            clash = given
        elif self.mock and self.length:
            clash.append("length")
        if len(clash) > 1:
            flags = (Message(f"--{name}", f"“{name}”") for name in clash[:2])
            raise Refusal("bad-options", filled_in("{} and {} don't go together; give one of them", *flags))
