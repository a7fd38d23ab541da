"""The tools by which an assistant finds its place, looks things up and does a model's jobs."""

from collections.abc import Sequence
from typing import Any

from weakspot.app.ingest import path_within, subject_name_for
from weakspot.app.subjects import subject_named
from weakspot.session.teachback.steps import Ruling
from weakspot.skill import agreement, building, confirming, teach_back
from weakspot.skill.calls import Said
from weakspot.skill.job import Jobs, Submission
from weakspot.skill.jobs import Kind, jobs, submit
from weakspot.skill.lookup import Lookup, lookup
from weakspot.skill.status import Status, status
from weakspot.skill.tools.base import Name, Time, Token, ToolGroup
from weakspot.tutor.teachback import Queries


class AssistingTools(ToolGroup):
    def status(self, at: Time = "") -> Status:
        """List the subjects, with what is due and open. Begin here if you don't know where things stand."""
        return status(self.others, self.folders, at=at or None)

    def ingest(self, path: str, subject: str = "", at: Time = "") -> building.Made:
        """Make or update a subject from a course's folder or file, in the `folders` that `status` lists."""
        given = path_within(path, self.folders)
        name = subject or subject_name_for(given)
        place = self.others.get(name) or subject_named(name)
        return building.ingest(place, [given], at=at or None)

    def allow(self, subject: Name, folder: str, at: Time = "") -> Said:
        """Let a folder that a tracker names be read. Call it only once the learner has said yes to it."""
        return agreement.allow(self._find(subject), folder, self.folders, at=at or None)

    def lookup(self, subject: Name, topic: str, at: Time = "") -> Lookup:
        """Get what the material says on a term or a whole question, or learn that it says nothing."""
        return lookup(self._find(subject), topic, at=at or None)

    def jobs(self, subject: Name, kind: Kind, topic: str = "", file: str = "", at: Time = "") -> Jobs:
        """Get work to do: points or exercises for a course, questions to write ahead, or other proposals."""
        return jobs(self._find(subject), kind, topic=topic, file=file, at=at or None)

    def submit(
        self,
        subject: Name,
        replies: dict[str, dict[str, Any]],
        topic: str = "",
        source: str = "",
        at: Time = "",
    ) -> Submission:
        """Hand in jobs: under each one's `id`, a reply in its `reply_schema`. Points bring the next jobs."""
        return submit(self._find(subject), replies, topic=topic, source=source, at=at or None)

    def confirm(
        self,
        subject: Name,
        yes: Sequence[str] = (),
        no: Sequence[str] = (),
        show: str = "",
        trust_captions: bool = False,
        undo: bool = False,
        at: Time = "",
    ) -> confirming.ProposalsShown:
        """Show the waiting proposals, after saving the decisions on all, lectures, IDs or ranges."""
        return confirming.confirm(
            self._find(subject), yes, no, show=show, trust_captions=trust_captions, undo=undo, at=at or None
        )

    def teach(
        self,
        subject: Name,
        about: str = "",
        words: str = "",
        queries: Queries | None = None,
        ruling: Ruling | None = None,
        missed: list[int] | None = None,
        question: Token = "",
        at: Time = "",
    ) -> teach_back.Teaching:
        """Begin a teach-back `about` a point's ID or a topic, take its next step, or see where it stands."""
        given = {"words": words or None, "queries": queries, "ruling": ruling, "missed": missed}
        return teach_back.teach(self._find(subject), about, question or None, at=at or None, **given)
