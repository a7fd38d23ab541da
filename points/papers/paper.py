"""A past paper as it is kept in the state folder. Its texts are Markdown."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import zip_longest
from pathlib import Path
from typing import Literal, TypeVar

import msgspec

from weakspot.home.places import Subject
from weakspot.writer.disk import make_folder, replace_file

Stored = TypeVar("Stored")

_LONGEST_SAMPLE_LETTERS = 700
_SEVERAL = re.compile(r"\ball that apply\b|\b(?:select|choose|which) (?:all|two|three)\b", re.I)


@dataclass(frozen=True)
class Printed:
    """A stretch of a paper or of its mark scheme."""

    text: str
    figures: Sequence[str] = ()  # the pictures that it can't be read without, by their names in the store
    pages: Sequence[str] = ()  # the pictures of its pages, for a learner who wants to see the original
    lacks_figure: bool = False  # it has one that can be seen only in the file itself
    is_general: bool = False  # it is a cover or a heading with its rubric, and no part of a question


@dataclass(frozen=True)
class MarkingPoint:
    says: str
    marks: float


@dataclass(frozen=True)
class PaperKey:
    answer: Printed
    source: str  # the mark scheme's place or, if it is inferred, the passages that it rests on
    criteria: Sequence[MarkingPoint] = ()  # none if only the learner can read it, from its pictures
    right: Sequence[int] = ()  # which of the choices
    is_inferred: bool = False


@dataclass(frozen=True)
class Tie:
    """Where in the subject a question belongs."""

    points: Sequence[str] = ()
    topic: str = ""
    source: str = ""  # of the section to revise
    is_lacking: bool = False  # the material does not answer it
    by: Literal["code", "model"] = "code"


@dataclass(frozen=True)
class PaperQuestion:
    """A question, or one part of a question that has several."""

    label: str  # such as 7 or 18(b)
    scene: Sequence[Printed]  # what it shares with others: a section's passage, and its question's opening
    asked: Printed
    choices: Sequence[str] = ()  # empty texts where the choices are pictures
    marks: float = 1
    is_extra: bool = False  # its marks are extra credit
    key: PaperKey | None = None
    no_key: str = ""  # why it has none
    tie: Tie = field(default_factory=Tie)

    def is_called(self, label: str) -> bool:
        """`18b` names 18(b) too."""
        ours, theirs = (re.sub(r"^q|[ ().]", "", one.casefold()) for one in (self.label, label))
        return ours == theirs

    @property
    def text(self) -> str:
        """With its choices."""
        listed = (f"{chr(ord('A') + n)}. {choice}" for n, choice in enumerate(self.choices) if choice)
        return "\n".join([self.asked.text, *listed])

    @property
    def in_full(self) -> str:
        """With its scene too."""
        return "\n".join([*(one.text for one in self.scene), self.text]).strip()

    @property
    def alone(self) -> str:
        """As it would be asked away from its paper."""
        return "\n".join([*(one.text for one in self.scene if not one.is_general), self.text]).strip()

    @property
    def takes_several(self) -> bool:
        """Whether more than one of its choices may be picked."""
        return bool(self.choices and (_SEVERAL.search(self.asked.text) or (self.key and self.key.right[1:])))

    @property
    def needs_figure(self) -> bool:
        return any(one.figures or one.lacks_figure for one in (*self.scene, self.asked) if not one.is_general)


@dataclass(frozen=True)
class Paper:
    id: str  # from its file's bytes
    name: str
    file: str
    questions: Sequence[PaperQuestion]
    minutes: int = 0  # that it allows, if it says
    key_name: str = ""  # of its mark scheme's file
    remarks: Sequence[str] = ()  # what could not be read, or had to be assumed


def sample_questions(subject: Subject, most: int = 5) -> list[str]:
    """A few whole questions from across the subject's papers, as text, with no key. Empty if it has none."""
    by_paper = []
    for paper in stored_papers(subject):
        plain = (one for one in paper.questions if not one.needs_figure)
        texts = [one.alone for one in plain if len(one.alone) <= _LONGEST_SAMPLE_LETTERS]
        count = min(most, len(texts))
        by_paper.append([texts[(2 * n + 1) * len(texts) // (2 * count)] for n in range(count)])
    return [text for turn in zip_longest(*by_paper) for text in turn if text][:most]


def stored_papers(subject: Subject) -> list[Paper]:
    return sorted(load_all(subject.papers, Paper), key=lambda paper: paper.name)


def store_paper(subject: Subject, paper: Paper) -> None:
    store(subject.papers / f"{paper.id}.json", paper)


def store(file: Path, value: object) -> None:
    """As JSON, with every value under its field's name, so that a later version can add fields."""
    make_folder(file.parent)
    replace_file(file, msgspec.json.encode(value))


def load_all(folder: Path, kind: type[Stored]) -> Iterator[Stored]:
    """What the folder's files hold, in the order of their names. A damaged one is passed over."""
    for file in sorted(folder.glob("[!.]*.json")):
        with suppress(OSError, ValueError):
            yield msgspec.json.decode(file.read_bytes(), type=kind)
