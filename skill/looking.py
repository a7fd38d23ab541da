"""The calls that only look: at the subjects, and at what the material says."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from weakspot.app.lookup import TopicInMaterial, look_up_topic
from weakspot.app.today import Today, today
from weakspot.app.words.today import news_of, no_subjects_yet, plan_of
from weakspot.home.clock import At
from weakspot.home.places import Subject
from weakspot.reports.lookup import Quote
from weakspot.skill.guidance import LOOKUP, START, Call, Next, Said, next_step

_INGEST = Call("they name a course's folder", "ingest", {"path": "<the folder>"})
_ONLY_THIS = (
    "Show `say`. You may put its quotes more briefly, with their sources, but add nothing that they do not "
    "say, even if you know it. Then wait for the learner."
)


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


@dataclass
class Lookup(Said):
    quotes: list[Quote]
    withheld: int  # passages that would answer the open question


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
    if one.is_open:
        return [Call(f"for the open session in {name}", "start", arguments)]
    teaching = Call(f"for the open teach-back in {name}", "teach", arguments)
    studying = Call(f"for {name}", "start", arguments)
    return [teaching, studying] if one.has_teach_back else [studying]


def lookup(subject: Subject, topic: str, *, at: At = None) -> Lookup:
    """It marks nothing, and leaves an open question open."""
    found = look_up_topic(subject, topic, at=at)
    said, turn = _say(found), found.open_turn
    if turn and turn.key:
        calls = [Call("now, for a stored answer waits for its mark", "start")]
    elif turn:
        said, calls = f"{said}\n\nStill open:\n{turn.say}", next_step(subject, turn).calls
    elif found.is_a_heading:
        calls = [Call("they want to be quizzed on it", "start", {"topic": found.topic}), START, LOOKUP]
    else:
        calls = [START, LOOKUP]
    return Lookup(said, Next(_ONLY_THIS, calls), found.quotes, found.withheld)


def _say(found: TopicInMaterial) -> str:
    topic, withheld = found.topic, found.withheld
    said = ["> " + quote.text.replace("\n", "\n> ") + f"\n({quote.source})" for quote in found.quotes]
    if withheld:
        said.append(
            f"{'More of what' if said else 'What'} the material says on “{topic}” would answer the open "
            "question, so it waits until you have. You can ask for a hint."
        )
    elif not said and found.captions:
        files = ", ".join(found.captions)
        said.append(f"Only captions mention “{topic}” ({files}). They are unverified, so it is not taught.")
    elif not said:
        said.append(f"The material says nothing on “{topic}”, so it is not taught here.")
    gaps = [] if found.quotes or withheld else found.gaps
    return "\n\n".join([*said, *(f"Coverage says: {gap}" for gap in gaps)])
