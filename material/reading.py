"""All that is kept of one course file, so that it need not be opened again."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from weakspot.material.blocks import Document, Kind
from weakspot.material.cards import OWN_CARDS, Card, card_in
from weakspot.material.claims import Claim, find_claims
from weakspot.material.files import check_file, is_exercise, read_text
from weakspot.material.limits import CannotRead
from weakspot.material.passages import Passage, passages_of
from weakspot.material.points import NewPoint, extract
from weakspot.material.readers import read_file
from weakspot.material.syllabus import Topic, find_topics
from weakspot.trackers.markup import escape, plain
from weakspot.trackers.sources import Unit


class Reading(NamedTuple):
    title: str = ""
    kind: Kind = "notes"
    unit: Unit = "L"
    passages: Sequence[Passage] = ()  # in order of place
    points: Sequence[NewPoint] = ()  # whose lines are places too
    claims: Sequence[Claim] = ()
    topics: Sequence[Topic] = ()  # of a syllabus
    unsolved: Sequence[int] = ()
    barren: Sequence[str] = ()
    pictures: Sequence[int] = ()
    cause: str = ""  # why it could not be read
    is_tracker: bool = False
    cause_line: int = 0


class Treatment(NamedTuple):
    """What the learner, or its name, says that a file is."""

    spoken: bool = False
    syllabus: bool = False


def read(file: Path, treatment: Treatment, tick: Callable[[float], None] = lambda _: None) -> Reading:
    """Raises OSError if the disk fails, since that says nothing about the file."""
    try:
        if is_exercise(file):
            return _exercise(file)
        if not treatment.syllabus and (card := card_in(file)):
            return _card(card)
        document = read_file(file, spoken=treatment.spoken and not treatment.syllabus, tick=tick)
        return _reading(document, treatment) if document else Reading(is_tracker=True)
    except CannotRead as error:
        return Reading(cause=str(error))
    except RecursionError:
        return Reading(cause="it is nested too deeply")


def _card(card: Card) -> Reading:
    """One point, and one passage. Being the learner's own words, it vouches for no caption."""
    passage = Passage(1, "code", f"{plain(card.question)}\n---\n{plain(card.answer)}", False)
    return Reading(OWN_CARDS, "card", passages=[passage], points=[NewPoint(*card, 1, "")])


def _exercise(file: Path) -> Reading:
    """One point, whose answer is the method. A file that fails its own checks would teach wrong figures."""
    from weakspot.solver.checking import problems_in
    from weakspot.solver.reading import read_exercise
    from weakspot.solver.showing import method

    check_file(file)
    text = read_text(file)
    if error := next((one for one in problems_in(text) if one.is_error), None):
        return Reading(cause=f"{error.cause}; {error.fix}", cause_line=error.line)
    exercise = read_exercise(text)
    point = NewPoint(f"{escape(exercise.title)}: what are the steps?", escape(method(exercise)), 1, "")
    passages = [Passage(1, "heading", exercise.title, False), Passage(1, "code", exercise.question, False)]
    return Reading(exercise.title, "exercise", passages=passages, points=[point])


def _reading(document: Document, treatment: Treatment) -> Reading:
    def passages(teaching: set[int]) -> list[Passage]:
        return sorted(passages_of(document, teaching), key=lambda passage: passage.place)

    reading = Reading(document.title, document.kind, document.unit, pictures=document.pictures)
    if treatment.syllabus:
        return reading._replace(passages=passages(set()), topics=find_topics(document))
    if document.kind == "captions":
        return reading._replace(passages=passages(set()), claims=list(find_claims(document)))
    found = extract(document)
    return reading._replace(
        passages=passages(found.teaching),
        points=[point._replace(line=document.place(point.line)) for point in found.points],
        unsolved=sorted(set(map(document.place, found.unsolved))),
        barren=found.barren,
    )
