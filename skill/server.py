"""The same calls as MCP tools, for an assistant with no shell."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import asdict
from functools import wraps
from importlib.metadata import version
from pathlib import Path
from typing import Any

from mcp.server import MCPServer
from mcp.server.mcpserver import Image
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import CallToolResult, ContentBlock, TextContent, ToolAnnotations
from pydantic_core import to_jsonable_python

from weakspot.app.subjects import served_subject, subjects_to_serve
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject, SubjectName
from weakspot.skill.install import rules
from weakspot.skill.job import AssistantJob
from weakspot.skill.refusals import after_refusal
from weakspot.skill.tools.assisting import AssistingTools
from weakspot.skill.tools.managing import ManagingTools
from weakspot.skill.tools.papers import PaperTools
from weakspot.skill.tools.requests import RequestTools
from weakspot.skill.tools.studying import StudyTools

_GROUPS = (StudyTools, AssistingTools, RequestTools, PaperTools, ManagingTools)
_LOOKS_ONLY = ("status", "lookup", "explain", "jobs", "due", "stats", "read")
_TAKES_AWAY = ("files", "manage", "sync")  # which can be undone, but a client does well to ask first


def server(others: Sequence[SubjectName], folders: Sequence[Path] = ()) -> MCPServer:
    """A server for the home folder's subjects and these others, which may ingest from these folders."""
    served = subjects_to_serve(others)
    built = MCPServer("weakspot", instructions=rules(), version=version("weakspot"), log_level="WARNING")
    for group in _GROUPS:
        for name in (name for name in vars(group) if not name.startswith("_")):
            hints = ToolAnnotations(
                read_only_hint=name in _LOOKS_ONLY,
                destructive_hint=name in _TAKES_AWAY,
                open_world_hint=False,
            )
            built.add_tool(_refusing(getattr(group(served, folders), name), served), annotations=hints)
    return built


def _with_pictures(reply: Any) -> Any:
    """An assistant with no shell can't open a path, so each of its jobs' pictures follows the reply."""
    jobs: list[AssistantJob] = getattr(reply, "jobs", None) or [*filter(None, [getattr(reply, "job", None)])]
    pictures: list[ContentBlock] = []
    for job in jobs:
        for label, path in job.pictures.items():
            pictures += [
                TextContent(type="text", text=f"{label}, of {job.id}:"),
                Image(path).to_image_content(),
            ]
    if not pictures:
        return reply
    fields = to_jsonable_python(reply)
    text = TextContent(type="text", text=json.dumps(fields, ensure_ascii=False))
    return CallToolResult(content=[text, *pictures], structured_content=fields)


def _refusing(tool: Callable[..., Any], served: dict[str, Subject]) -> Callable[..., Any]:
    """Only a ToolError's text reaches the assistant, so that text is the refusal as `turn` prints it."""

    @wraps(tool)
    def call(**arguments: Any) -> Any:
        try:
            return _with_pictures(tool(**arguments))
        except (Refusal, OSError) as error:
            refusal = Refusal.of(error)
        subject = None
        with suppress(Refusal):
            subject = served_subject(arguments.get("subject", ""), served)
        step = asdict(after_refusal(subject, refusal.code, arguments["at"] or None))
        said = {"error": {"code": refusal.code, "message": refusal.message}, "next": step}
        raise ToolError(json.dumps(said, ensure_ascii=False))

    return call
