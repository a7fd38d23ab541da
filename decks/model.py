"""A card from another tool, whatever format it came in."""

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date, datetime
from pathlib import Path
from typing import Literal, NamedTuple, TypeVar

from weakspot.home.errors import Refusal
from weakspot.home.messages import Message, filled_in
from weakspot.material.limits import FileFault, UnusableFiles
from weakspot.trackers.fields import read_memory
from weakspot.trackers.markup import plain
from weakspot.trackers.model import Memory, Result, Schedule

DateOrder = Literal["dmy", "mdy", "ymd"]
Note = TypeVar("Note")

MOST_CARDS = 200_000
LONGEST_CARD_LETTERS = 50_000
KEY_LETTERS = 12
MOST_GAPS = 200  # each repeats the whole of its note
MOST_OCCLUSIONS = 3000  # each is a picture to paint and to keep
OUR_GUID = "weakspot-"  # how the GUID of every note that we export begins


class Review(NamedTuple):
    time: datetime  # on the learner's wall clock
    result: Result


class AnkiReview(NamedTuple):
    milliseconds: int  # since 1970, by which Anki knows it
    result: Result
    seconds: int  # that it took


class ExportedNote(NamedTuple):
    """A note in an Anki package that Weakspot once wrote. Its words are empty if they can't be read."""

    guid: str
    cue: str
    answer: str
    reviews: tuple[AnkiReview, ...]

    @property
    def key(self) -> str:
        """That of its card."""
        return guid_key(self.guid, 0)


class Mask(NamedTuple):
    """A shape on an image-occlusion card. Its lengths are shares of the picture's width and height."""

    corner: tuple[float, float]
    outline: tuple[tuple[float, float], ...]  # from the corner. Text has one spot, a line's height down
    turn: float  # about the corner, in whole turns clockwise
    is_asked: bool
    text: str = ""  # if it is no mask, but is written on the picture


class DeckCard(NamedTuple):
    """Cue, answer and notes are Markdown."""

    place: str  # in its file, for messages
    cue: str
    answer: str
    topic: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    notes: str = ""
    key: str = ""  # tells it from every other card, each time that it is read
    sibling: int = 0  # its number among the cards of one note
    reviews: tuple[Review, ...] = ()
    schedule: Schedule = Schedule()  # as much of it as the other tool states
    status: tuple[str, ...] = ()
    label: str = ""  # its ID in its own table, which `needs` refers to
    needs: tuple[str, ...] = ()
    context: tuple[str, ...] = ()  # the title and headings that are shown with it, in Markdown
    is_known_by_words: bool = False  # so that a new answer gives it a new key
    former_key: str = ""  # the key that it got from version 0.1, where that read other words
    masks: tuple[Mask, ...] = ()  # on the picture that is its answer. They are painted when it is imported

    @property
    def question(self) -> str:
        """The cue after its context, less any part of that which is the answer itself."""
        if not self.context:
            return self.cue
        answer = wording(self.answer).casefold()
        names = {wording(name).casefold(): name for name in self.context}
        if not (label := " › ".join(name for words, name in names.items() if words not in ("", answer))):
            return self.cue
        return label + ("" if label[-1] in "?:" else ":") + ("\n" if "\n" in self.cue else " ") + self.cue


class Loss(NamedTuple):
    file: str
    place: str
    cause: str


class Options(NamedTuple):
    """What a file can't say for itself. None leaves it to be told from the file."""

    columns: Mapping[str, str] = {}  # a column's name or number, by its role
    header: bool | None = None
    html: bool | None = None
    dates: DateOrder | None = None
    encoding: str | None = None
    between_sides: str | None = None
    between_cards: str | None = None


class LeftOut(Exception):
    """One note is left out of its deck, and the rest go in. The message is the cause."""


@dataclass
class Deck:
    file: Path
    cards: list[DeckCard] = field(default_factory=list)
    pictures: dict[str, bytes] = field(default_factory=dict)  # by their paths from the tracker's folder
    losses: list[Loss] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)  # how it was read, where there was a choice
    exported: list[ExportedNote] = field(default_factory=list)  # even those that give no card
    unit: str = "line"  # what its places are counted in
    progress: Callable[[float], None] = lambda _: None  # is told of the share that has been read

    def each(self, notes: Iterable[Note], count: int) -> Iterator[Note]:
        """So many notes one by one, with the progress told."""
        for done, note in enumerate(notes):
            self.progress(done / count)
            yield note

    def place(self, number: int) -> str:
        return f"{self.unit} {number}"

    def include(self, part: "Deck", name: str) -> None:
        """Take in what was read from one part of the file, with the part's name before each place."""
        lead = f"{name}, " if name else ""
        self.cards += [card._replace(place=lead + card.place) for card in part.cards]
        self.losses += [loss._replace(place=lead + loss.place) for loss in part.losses]
        self.remarks += [filled_in("In {}: {}", name, remark) if name else remark for remark in part.remarks]

    def lose(self, place: str, cause: str) -> None:
        place = re.sub("[\x00-\x08]", "", place)  # it may quote struck text, with its marks
        self.losses.append(Loss(str(self.file), place, cause))

    @contextmanager
    def reading(self, place: str) -> Iterator[None]:
        """Counts the note at this place as lost, if reading it raises LeftOut."""
        try:
            yield
        except LeftOut as cause:
            self.lose(place, str(cause))

    def lose_one_sided(self, place: str, cue: str) -> None:
        self.lose(place, f"a card with no {'answer' if cue else 'question'}")

    def refusal(self, line: int, cause: str) -> Refusal:
        in_full = f", {self.place(line)}"
        place = Message(f":{line}", in_full) if self.unit == "line" else in_full
        return UnusableFiles("bad-deck", [FileFault([self.file], cause, place)])


def check_size(*, letters: int = 0, gaps: int = 0) -> None:
    """Raises LeftOut for a note that is over a limit."""
    if letters > LONGEST_CARD_LETTERS:
        raise LeftOut(f"a card of over {LONGEST_CARD_LETTERS:,} letters")
    if gaps > MOST_GAPS:
        raise LeftOut(f"a note with over {MOST_GAPS} gaps")


def digest(*parts: object) -> str:
    return hashlib.sha256("\x1f".join(map(str, parts)).encode(errors="replace")).hexdigest()[:KEY_LETTERS]


def guid_key(guid: str, sibling: int) -> str:
    """The key of an Anki card, which is the same whether it comes in a package or in a text export."""
    return digest("guid", guid, sibling)


def is_in_range(day: date) -> bool:
    return 1971 <= day.year < 3000


def memory_of(stability_days: float, difficulty: float) -> Memory | None:
    """This memory as it would read back from a tracker's cell, or None if it is out of range."""
    return read_memory(f"{stability_days:.4f}/{difficulty:.4f}")


def wording(markdown: str) -> str:
    """The bare words by which cards are compared. Case is kept, since Polish and polish are two cards."""
    return " ".join(plain(markdown).split())
