"""The tools of a session."""

from collections.abc import Callable, Sequence
from typing import Any

from weakspot.app import turns
from weakspot.app.examining import examine
from weakspot.session import Reply
from weakspot.skill.examining import Explained, explain
from weakspot.skill.guidance import GuidedReply, guided
from weakspot.skill.tools.base import Name, Time, Token, ToolGroup
from weakspot.trackers.model import Result
from weakspot.tutor.verdicts import Finding
from weakspot.tutor.written import Level


class StudyTools(ToolGroup):
    def start(
        self,
        subject: Name,
        length: int | None = None,
        review: bool = False,
        topic: str = "",
        tag: str = "",
        plan: bool = False,
        cram: bool = False,
        mock: int | None = None,
        at: Time = "",
        shuffle: bool = False,
        examine: bool = False,
    ) -> GuidedReply:
        """Begin a study session, or show where today's stands. Give `examine`, and other options if asked."""
        kind = {"review": review, "plan": plan, "cram": cram, "mock": mock, "shuffle": shuffle}
        return self._turn(
            turns.start, subject, at, length=length, topic=topic, tag=tag, examine=examine, **kind
        )

    def examine(
        self,
        subject: Name,
        question: Token = "",
        words: str = "",
        result: Result | None = None,
        findings: Sequence[Finding] = (),
        note: str = "",
        probe: dict[str, Any] | None = None,
        wordings: dict[str, Any] | None = None,
        level: Level | None = None,
        at: Time = "",
    ) -> GuidedReply:
        """Take a whole turn: the learner's exact words, their mark, a probe, and wordings by point."""
        answer = {"words": words or None, "result": result, "findings": findings, "note": note}
        drafts = {"probe": probe, "wordings": wordings, "level": level}
        return self._turn(examine, subject, at, question=question or None, **answer, **drafts)

    def explain(self, subject: Name, at: Time = "") -> Explained:
        """Get the last question, its key, what went wrong, and its whole section, to teach from."""
        return explain(self._find(subject), at=at or None)

    def answer(
        self, subject: Name, words: str, question: Token = "", result: Result | None = None, at: Time = ""
    ) -> GuidedReply:
        """Store the learner's exact words as their answer. A question of theirs is no answer."""
        return self._turn(turns.answer, subject, at, words=words, result=result, question=question or None)

    def mark(
        self,
        subject: Name,
        result: Result | None = None,
        findings: Sequence[Finding] = (),
        note: str = "",
        question: Token = "",
        at: Time = "",
    ) -> GuidedReply:
        """Mark the stored answer against its key: by a result, or by a finding for each criterion."""
        given = {"result": result, "findings": findings, "note": note, "question": question or None}
        return self._turn(turns.mark, subject, at, **given)

    def overrule(
        self, subject: Name, result: Result, note: str = "", question: Token = "", at: Time = ""
    ) -> GuidedReply:
        """Replace the last mark with the learner's own."""
        return self._turn(turns.overrule, subject, at, result=result, note=note, question=question or None)

    def void(self, subject: Name, last: bool = False, question: Token = "", at: Time = "") -> GuidedReply:
        """Throw out a question that the learner finds unfair: the open one, or the last one marked."""
        return self._turn(turns.void, subject, at, last=last, question=question or None)

    def hint(self, subject: Name, question: Token = "", at: Time = "") -> GuidedReply:
        """Get the open question's hint, if the learner asks. A right answer then counts as weak."""
        return self._turn(turns.hint, subject, at, question=question or None)

    def skip(self, subject: Name, question: Token = "", at: Time = "") -> GuidedReply:
        """Pass over the open question, if the learner asks."""
        return self._turn(turns.skip, subject, at, question=question or None)

    def undo(self, subject: Name, at: Time = "", question: Token = "") -> GuidedReply:
        """Take back the last mark or skip, if the learner asks."""
        return self._turn(turns.undo, subject, at, question=question or None)

    def end(self, subject: Name, at: Time = "") -> GuidedReply:
        """Close the session, with a summary."""
        return self._turn(turns.end, subject, at)

    def _turn(self, verb: Callable[..., Reply], name: str, at: str, **arguments: Any) -> GuidedReply:
        subject = self._find(name)
        return guided(subject, verb(subject, at=at or None, **arguments))
