"""The tool for past papers."""

from typing import Any

from weakspot.app.ingest import path_within
from weakspot.skill import papers
from weakspot.skill.tools.base import Name, Time, Token, ToolGroup


class PaperTools(ToolGroup):
    def paper(
        self,
        subject: Name,
        file: str = "",
        key: str = "",
        minutes: int | None = None,
        answers: dict[str, str] | None = None,
        hand_in: bool = False,
        solutions: dict[str, dict[str, Any]] | None = None,
        findings: dict[str, list[str]] | None = None,
        marks: dict[str, float] | None = None,
        notes: dict[str, str] | None = None,
        report: int | None = None,
        page: int = 1,
        abandon: bool = False,
        sitting: Token = "",
        at: Time = "",
    ) -> papers.PaperReply:
        """Begin a past paper from its `file` and any `key` file, take its next step, or list the reports."""
        call = papers.PaperCall(
            file=file and str(path_within(file, self.folders)),
            key=key and str(path_within(key, self.folders)),
            minutes=minutes,
            answers=answers or {},
            hand_in=hand_in,
            solutions=solutions or {},
            findings=findings or {},
            marks=marks or {},
            notes=notes or {},
            report=report,
            page=page,
            abandon=abandon,
            sitting=sitting,
        )
        return papers.paper(self._find(subject), call, self.folders, at or None)
