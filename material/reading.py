"""All that is kept of one course file, so that it need not be opened again."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from weakspot.material.blocks import Block, Document, Kind, SourceQuestion, Unread
from weakspot.material.cards import OWN_CARDS, Card, card_in
from weakspot.material.figures.limits import within_limits
from weakspot.material.figures.linked import linked_figures
from weakspot.material.figures.model import PICTURES_ONLY, Figure, PicturesOnly
from weakspot.material.figures.picture_files import file_holding
from weakspot.material.files import (
    HTML,
    LATEX,
    MARKDOWN,
    NOTEBOOK,
    PICTURE_FILES,
    check_file,
    is_exercise,
    read_text,
)
from weakspot.material.limits import MOST_FIGURES, CannotRead
from weakspot.material.ocr.model import ReadPicture
from weakspot.material.papers import key_in
from weakspot.material.passages import Passage
from weakspot.material.reach import Reach
from weakspot.material.readers import read_file
from weakspot.material.sections import Section, sections_of
from weakspot.material.syllabus import SyllabusTopic, find_topics
from weakspot.trackers.markup import plain
from weakspot.trackers.sources import Source, Unit

_UNITS: dict[str, Unit] = {".pptx": "slide", ".pdf": "page"}
_UNITS.update(dict.fromkeys(PICTURE_FILES, "page"))


class Reading(NamedTuple):
    title: str = ""
    kind: Kind = "notes"
    unit: Unit = "L"
    passages: Sequence[Passage] = ()  # in order of place
    sections: Sequence[Section] = ()
    blocks: Sequence[Block] = ()  # of written material
    places: Sequence[int] = ()  # as a document's
    questions: Sequence[SourceQuestion] = ()
    key: Mapping[str, str] = {}  # the letters that it lists for a paper's questions
    card: Card | None = None  # of a card, or of an exercise, whose answer is its method
    topics: Sequence[SyllabusTopic] = ()  # of a syllabus
    pictures: Sequence[int] = ()
    cause: str = ""  # why it could not be read
    is_tracker: bool = False
    cause_line: int = 0
    unread: Sequence[Unread] = ()
    rests_on: Mapping[str, str] = {}  # the state of each other path that was looked at, as `Reach` gives it
    figures: Sequence[Figure] = ()
    by_ocr: Sequence[ReadPicture] = ()
    awaits_ocr: bool = False  # it has pictures that OCR has not been through

    def is_a_scan(self, place: int) -> bool:
        """Whether the text at this place was read by OCR."""
        return any(one.is_a_page and one.figure.place == place for one in self.by_ocr)

    @property
    def document(self) -> Document:
        return Document(self.title, list(self.blocks), self.kind, self.unit, self.places)


class File(NamedTuple):
    path: Path
    name: str  # as a Source cell has it
    reading: Reading

    @property
    def is_written(self) -> bool:
        return self.reading.kind != "captions"

    @property
    def is_card(self) -> bool:
        return self.reading.kind == "card"

    @property
    def place_of_cause(self) -> str:
        return f":{self.reading.cause_line}" if self.reading.cause_line else ""

    def source(self, place: int) -> Source:
        return Source(self.name, self.reading.unit, place)


class Treatment(NamedTuple):
    """What the learner, or its name, says that a file is."""

    spoken: bool = False
    syllabus: bool = False


def read(
    file: Path,
    treatment: Treatment,
    tick: Callable[[float], None] = lambda _: None,
    reach: Reach | None = None,
) -> Reading:
    """Raises OSError if the disk fails, since that says nothing about the file."""
    reach = reach or Reach(file.parent)
    reading = _read(file, treatment, tick, reach)
    is_bare = reading.unit == "page" and (bool(reading.pictures) or reading.cause == PICTURES_ONLY)
    awaits_ocr = reading.kind in ("notes", "slides") and (
        is_bare or any(one.pictures for one in reading.figures)
    )
    return reading._replace(rests_on=reach.seen, awaits_ocr=awaits_ocr)


def linked_pictures(file: Path, folder: Path) -> list[Path]:
    """Those that it shows from this folder, which are as much a part of it as its words."""
    reach, figures = Reach(folder), list[Figure]()
    with suppress(CannotRead, OSError, RecursionError):  # which its reading will name
        check_file(file)
        if file.suffix.lower() in (*MARKDOWN, *HTML):
            figures += linked_figures(file, reach)
        elif file.suffix.lower() in (*LATEX, NOTEBOOK):
            document = read_file(file, reach=reach, spoken=False, tick=lambda _: None)
            figures += document.figures if document else ()
    return [file_holding(file, figure.layers[0].link).resolve() for figure in figures]


def _read(file: Path, treatment: Treatment, tick: Callable[[float], None], reach: Reach) -> Reading:
    try:
        if is_exercise(file):
            return _exercise(file)
        if not treatment.syllabus and (card := card_in(file)):
            return _card(card)
        document = read_file(file, reach=reach, spoken=treatment.spoken and not treatment.syllabus, tick=tick)
        if document and file.suffix.lower() in (*MARKDOWN, *HTML):
            document = document._replace(figures=linked_figures(file, reach))
        document = document and within_limits(file, document)
        return reading_of(document, is_syllabus=treatment.syllabus) if document else Reading(is_tracker=True)
    except PicturesOnly as error:
        return Reading(
            unit=_UNITS.get(file.suffix.lower(), "L"), cause=str(error), figures=error.figures[:MOST_FIGURES]
        )
    except CannotRead as error:
        return Reading(cause=str(error))
    except RecursionError:
        return Reading(cause="it is nested too deeply")


def reading_of(document: Document, *, is_syllabus: bool = False) -> Reading:
    reading = Reading(document.title, document.kind, document.unit, pictures=document.pictures)
    reading = reading._replace(
        unread=document.unread, figures=document.figures, by_ocr=[*map(ReadPicture, document.scans)]
    )
    if is_syllabus or document.kind == "captions":
        reading = reading._replace(topics=find_topics(document) if is_syllabus else ())
        blocks = [
            block._replace(purpose="furniture" if is_syllabus else "speech") for block in document.blocks
        ]
        document = document._replace(blocks=blocks)
    else:
        from weakspot.material.purposes import framed  # slow to import, and a kept reading needs none of it

        document, questions = framed(document)
        reading = reading._replace(
            blocks=document.blocks, places=document.places, questions=questions, key=key_in(document.blocks)
        )
    sections, passages = sections_of(document)
    return reading._replace(sections=sections, passages=passages)


def _card(card: Card) -> Reading:
    """Being the learner's own words, it vouches for no caption."""
    passage = Passage(1, "code", f"{plain(card.question)}\n---\n{plain(card.answer)}", "question")
    return Reading(OWN_CARDS, "card", passages=[passage], card=card)


def _exercise(file: Path) -> Reading:
    """A file that fails its own checks would teach wrong figures."""
    from weakspot.material.exercises import row_of
    from weakspot.solver.checks import problems_in
    from weakspot.solver.exercise_file import read_exercise

    check_file(file)
    text = read_text(file)
    if error := next((one for one in problems_in(text) if one.is_error), None):
        return Reading(cause=f"{error.cause}; {error.fix}", cause_line=error.line)
    exercise = read_exercise(text)
    passages = [
        Passage(1, "heading", exercise.title, "question"),
        Passage(1, "code", exercise.question, "question"),
    ]
    return Reading(exercise.title, "exercise", passages=passages, card=row_of(exercise))
