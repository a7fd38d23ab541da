"""The same calls as MCP tools, for an assistant with no shell."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import wraps
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import Field

from weakspot.app import turns
from weakspot.app.ingest import check_within, subject_name_for
from weakspot.app.subjects import served_subject, subject_named, subjects_to_serve
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject, SubjectName
from weakspot.session import Reply
from weakspot.session.teachback.steps import Ruling
from weakspot.skill import building, confirming, teach_back
from weakspot.skill.guidance import GuidedReply, guided
from weakspot.skill.install import rules
from weakspot.skill.job import Jobs, Submission
from weakspot.skill.jobs import Kind, jobs, submit
from weakspot.skill.lookup import Lookup, lookup
from weakspot.skill.refusals import after_refusal
from weakspot.skill.status import Status, status
from weakspot.trackers.model import Result
from weakspot.tutor.teachback import Queries
from weakspot.tutor.verdicts import Finding

# Text is a plain `str` throughout: the SDK would read the answer "[1, 2]" as JSON for any other type.
Name = Annotated[str, Field(description="The subject's name, as `status` lists it.")]
Token = Annotated[str, Field(description="The token from `next`, so that a stale call is harmless.")]
Time = Annotated[str, Field(description="Leave this out. It is an ISO 8601 time to act at, for scripts.")]

_LOOKS_ONLY = ("status", "lookup", "jobs")


@dataclass
class Tools:
    """Each public method is a tool, and its docstring is what the assistant reads."""

    others: dict[str, Subject]
    folders: Sequence[Path]

    def status(self, at: Time = "") -> Status:
        """List the subjects, with what is due and open. Begin here if you don't know where things stand."""
        return status(self.others, self.folders, at=at or None)

    def ingest(self, path: str, subject: str = "", at: Time = "") -> building.Made:
        """Make or update a subject from a course's folder or file, in the `folders` that `status` lists."""
        given = Path(path).expanduser()
        within = (folder / given for folder in (*self.folders, *(folder.parent for folder in self.folders)))
        given = next((one for one in within if one.exists()), given)
        check_within([given], self.folders)
        name = subject or subject_name_for(given)
        place = self.others.get(name) or subject_named(name)
        return building.ingest(place, [given], at=at or None)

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
    ) -> GuidedReply:
        """Begin a study session, or show where today's stands. Give options only if the learner asks."""
        kind = {"review": review, "plan": plan, "cram": cram, "mock": mock, "shuffle": shuffle}
        return self._turn(turns.start, subject, at, length=length, topic=topic, tag=tag, **kind)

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

    def lookup(self, subject: Name, topic: str, at: Time = "") -> Lookup:
        """Get what the material says on a topic, by its key words, or learn that it says nothing."""
        return lookup(self._find(subject), topic, at=at or None)

    def jobs(self, subject: Name, kind: Kind, topic: str = "", file: str = "", at: Time = "") -> Jobs:
        """Get work to do: points to write for a course, questions to write ahead, or other proposals."""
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
        """Show the waiting proposals, after saving the learner's decisions on all, lectures or points."""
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

    def _turn(self, verb: Callable[..., Reply], name: str, at: str, **arguments: Any) -> GuidedReply:
        subject = self._find(name)
        return guided(subject, verb(subject, at=at or None, **arguments))

    def _find(self, name: str) -> Subject:
        return served_subject(name, self.others)

    def _refusing(self, tool: Callable[..., Any]) -> Callable[..., Any]:
        """Only a ToolError's text reaches the assistant, so that text is the refusal as `turn` prints it."""

        @wraps(tool)
        def call(**arguments: Any) -> Any:
            try:
                return tool(**arguments)
            except (Refusal, OSError) as error:
                refusal = Refusal.of(error)
            subject = None
            with suppress(Refusal):
                subject = self._find(arguments.get("subject", ""))
            step = asdict(after_refusal(subject, refusal.code, arguments["at"] or None))
            said = {"error": {"code": refusal.code, "message": refusal.message}, "next": step}
            raise ToolError(json.dumps(said, ensure_ascii=False))

        return call


def server(others: Sequence[SubjectName], folders: Sequence[Path] = ()) -> MCPServer:
    """A server for the home folder's subjects and these others, which may ingest from these folders."""
    tools = Tools(subjects_to_serve(others), folders)
    built = MCPServer("weakspot", instructions=rules(), version=version("weakspot"), log_level="WARNING")
    for name in (name for name in vars(Tools) if not name.startswith("_")):
        hints = ToolAnnotations(
            read_only_hint=name in _LOOKS_ONLY, destructive_hint=False, open_world_hint=False
        )
        built.add_tool(tools._refusing(getattr(tools, name)), annotations=hints)
    return built
