"""The call that lists the subjects, with what is due and what is open."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from weakspot.app.today import Today, today
from weakspot.app.words.today import news_of, no_subjects_yet, plan_of
from weakspot.home.clock import At
from weakspot.home.places import Subject
from weakspot.skill.calls import Call, Next, Said, starting

_INGEST = Call("they name a course's folder", "ingest", {"path": "<the folder>"})


@dataclass
class Listed:
    subject: str
    news: str
    open: bool  # a session is
    due: int
    new: int


@dataclass
class Status(Said):
    subjects: list[Listed]
    folders: list[str]  # that a server may make subjects from


def status(
    others: Mapping[str, Subject] | None = None, folders: Sequence[Path] = (), *, at: At = None
) -> Status:
    """The subjects of the home folder and these others, most urgent first."""
    names = {subject: name for name, subject in (others or {}).items()}
    found = {names.get(one.subject, one.subject.name): one for one in today(list(names), at=at)}
    listed = [
        Listed(name, news_of(one), one.is_open, one.waiting.due, one.waiting.new)
        for name, one in found.items()
    ]
    in_reach = [*map(str, folders)]
    if not found:
        say = f"{no_subjects_yet()} Which folder has your course's files?"
        return Status(say, Next("Show `say`, unless they have named a folder.", [_INGEST]), [], in_reach)
    lines = [f"- {name}: {news_of(one)}. {plan_of(one)}" for name, one in found.items()]
    do = (
        "If the learner has named a subject, or seems to be in the middle of one, make its call: that shows "
        "where it stands, and changes nothing. Otherwise show `say`, and wait."
    )
    calls = [call for name, one in found.items() for call in _ways_in(name, one)]
    return Status(
        "\n".join([*map(str.strip, lines), "\nWhich shall we study?"]),
        Next(do, [*calls, _INGEST]),
        listed,
        in_reach,
    )


def _ways_in(name: str, one: Today) -> list[Call]:
    arguments = {"subject": name}
    paper = [Call(f"for the open past paper in {name}", "paper", arguments)] if one.has_paper else []
    if one.is_open:
        return [*paper, Call(f"for the open session in {name}", "start", arguments)]
    teaching = Call(f"for the open teach-back in {name}", "teach", arguments)
    studying = starting(f"for {name}", **arguments)
    return [*paper, teaching, studying] if one.has_teach_back else [*paper, studying]
