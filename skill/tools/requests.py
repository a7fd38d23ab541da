"""The tools for the rest of a learner's requests: what is due, how it is going, the exam, and their cards."""

from collections.abc import Callable, Sequence

from weakspot.app.corrections import WhichQuestion
from weakspot.app.subjects import subject_named
from weakspot.points.selection import Choice
from weakspot.skill import curating, outlook, redating, tidying
from weakspot.skill.calls import Said
from weakspot.skill.tools.base import Name, Time, Token, ToolGroup


class RequestTools(ToolGroup):
    def due(self, subject: Name = "", at: Time = "") -> Said:
        """Say what to revise now, in a subject or, with none, in the most urgent."""
        return self._look(outlook.due, subject, at)

    def stats(self, subject: Name = "", at: Time = "") -> Said:
        """Say how the learner is doing, in a subject or, with none, in the most urgent."""
        return self._look(outlook.stats, subject, at)

    def exam(self, subject: Name, date: str = "", at: Time = "") -> Said:
        """Say whether they will be ready. A `date`, as YYYY-MM-DD, sets the exam first; `none` clears it."""
        return outlook.exam(self._find(subject), date, at=at or None)

    def add(
        self,
        subject: Name,
        question: str,
        answer: str,
        topic: str = "",
        tags: Sequence[str] = (),
        at: Time = "",
    ) -> Said:
        """Add a card that the learner asks for. Its answer is theirs, or one that they have agreed to."""
        place = self.others.get(subject) or subject_named(subject)
        return curating.add(place, question, answer, topic, tags, at=at or None)

    def edit(
        self,
        subject: Name,
        id: str = "",
        wording: str = "",
        answer: str = "",
        last: bool = False,
        question: Token = "",
        at: Time = "",
    ) -> Said:
        """Reword a point or correct its key, only as the learner says. By default, the question in hand."""
        which = WhichQuestion(question or None, last)
        return curating.edit(self._find(subject), id, which, wording or None, answer or None, at=at or None)

    def drop(
        self,
        subject: Name,
        ids: Sequence[str] = (),
        file: str = "",
        topic: str = "",
        undo: bool = False,
        last: bool = False,
        question: Token = "",
        at: Time = "",
    ) -> Said:
        """Retire points if the learner asks, or `undo` that. By default, the question in hand."""
        choice, which = Choice(tuple(ids), file or None, topic or None), WhichQuestion(question or None, last)
        return curating.drop(self._find(subject), choice, which, undo=undo, at=at or None)

    def tidy(
        self,
        subject: Name,
        action: tidying.Tidying,
        ids: Sequence[str] = (),
        file: str = "",
        topic: str = "",
        to: str = "",
        at: Time = "",
    ) -> Said:
        """If asked, tag, move or merge points `to` a tag, topic or ID, or undo the last change to points."""
        choice = Choice(tuple(ids), file or None, topic or None)
        return tidying.tidy(self._find(subject), action, choice, to, at=at or None)

    def redate(self, subject: Name, at: Time = "") -> Said:
        """Move answers that a wrong clock dated in the future back to today, once the learner says yes."""
        return redating.redate(self._find(subject), at=at or None)

    def _look(self, call: Callable[..., Said], name: str, at: str) -> Said:
        if not name:
            return outlook.of_the_most_urgent(call, self.others, at=at or None)
        return call(self._find(name), at=at or None)
