"""Editing, dropping and adding a point in the middle of a terminal session."""

from dataclasses import dataclass
from datetime import datetime

from weakspot.app.cards import add_card
from weakspot.app.changes import change_points, save_edit
from weakspot.app.editing import editable_point
from weakspot.app.points import topic_of
from weakspot.app.undoing import change_made_by, undo_last
from weakspot.app.words.changes import change_in_words, doubt_in_words, undone_in_words
from weakspot.cli.study.screen import Screen
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject
from weakspot.points.selection import Choice
from weakspot.points.undoing import PointChange
from weakspot.session.reply import Question, Reply

MENDING = ("edit", "drop", "add")


@dataclass
class Mender:
    subject: Subject
    screen: Screen
    at: datetime | None

    def mend(self, action: str, asked: Question) -> None:
        """Carry out one of `MENDING`, and tell what came of it. Words that are refused are shown again."""
        typed: list[str] = []
        try:
            if action == "drop":
                self._tell(change_points(self.subject, "drop", Choice([asked.point]), at=self.at))
            elif action == "add":
                self._add(asked.point, typed)
            else:
                self._edit(asked.point, asked.token, typed)
        except Refusal as refusal:
            self.screen.tell([refusal.message, *(f"Not stored: {text}" for text in typed if text)])

    def undo(self, token: str) -> Reply:
        """Take back the last thing that was done, and tell of it if it was a change to points."""
        reply, undone = undo_last(self.subject, question=token, at=self.at)
        self.screen.tell([undone_in_words(undone)] if undone else [])
        return reply

    def _edit(self, point_id: str, token: str, typed: list[str]) -> None:
        old = editable_point(self.subject, point_id, asked=token)
        sides = {f"{point_id}'s question": old.question} | (
            {} if old.hides_key else {f"{point_id}'s key": old.answer}
        )
        if not self._write(sides, typed):
            return
        wording, answer = (
            None if new == was else new for new, was in zip([*typed, old.answer], old[1:3], strict=False)
        )
        change = doubt = None
        if wording is not None or answer is not None:
            change, doubt = save_edit(self.subject, point_id, old.version, wording, answer, at=self.at)
        self._tell(change)
        self.screen.tell([doubt_in_words(doubt)] if doubt else [])

    def _add(self, beside: str, typed: list[str]) -> None:
        if self._write({"New question": "", "Its key": ""}, typed):
            question, answer = typed
            topic = topic_of(self.subject, beside)
            self._tell(
                change_made_by(self.subject, lambda: add_card(self.subject, question, answer, topic=topic))
            )

    def _write(self, sides: dict[str, str], typed: list[str]) -> bool:
        """Whether the learner wrote every side, and did not give up."""
        for title, text in sides.items():
            if (written := self.screen.write(title, text)) is None:
                self.screen.tell(["Nothing was changed."])
                return False
            typed.append(written)
        return True

    def _tell(self, change: PointChange | None) -> None:
        self.screen.tell([change_in_words(change) + (" Undo takes that back." if change else "")])
