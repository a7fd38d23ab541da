"""A model's task as an assistant is given it, and what comes of handing it in."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from weakspot.app.job_pictures import picture_files
from weakspot.app.jobs import Done
from weakspot.home.places import Subject
from weakspot.skill.calls import Call, Said
from weakspot.tutor.tasks import Task

_OF_NO_USE = ("title", "default")  # to an assistant, in a schema
LOOK = "First look at the `pictures`, which are attached or else at their paths. If you can't, say so. "
_AS_THE_FIRST = "As for the first job, and in its schema."


@dataclass
class AssistantJob:
    id: str
    instructions: str
    data: dict[str, Any]
    reply_schema: dict[str, Any]
    pictures: dict[str, str] = field(default_factory=dict)  # the path of each, by its label in `data`


@dataclass
class Jobs(Said):
    jobs: list[AssistantJob]


@dataclass
class Submission(Said):
    results: list[Done]
    jobs: list[AssistantJob] = field(default_factory=list)  # the next ones, while a course is being built


def as_job(job_id: str, task: Task[Any]) -> AssistantJob:
    return AssistantJob(job_id, task.instructions, dict(task.data), _untitled(task.schema()))


def as_jobs(subject: Subject, tasks: Mapping[str, Task[Any]]) -> list[AssistantJob]:
    """Tasks of one kind, whose instructions and schema come once. Those with pictures have the fullest."""
    fullest = as_job("", max(tasks.values(), key=lambda task: bool(task.pictures)))
    first, *rest = (
        AssistantJob(job_id, _AS_THE_FIRST, dict(task.data), {}, picture_files(subject, task.pictures))
        for job_id, task in tasks.items()
    )
    return [replace(first, instructions=fullest.instructions, reply_schema=fullest.reply_schema), *rest]


def handing_in(when: str, ids: Iterable[str], **arguments: str) -> Call:
    replies = "{" + ", ".join(f"{json.dumps(job_id)}: <reply>" for job_id in ids) + "}"
    return Call(when, "submit", {**arguments, "replies": replies})


def _untitled(schema: Any) -> Any:
    if not isinstance(schema, dict):
        return schema
    return {key: _untitled(value) for key, value in schema.items() if key not in _OF_NO_USE}
