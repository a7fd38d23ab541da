"""Making a point of a passage that the learner has picked out in a course file."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby
from typing import Literal

from weakspot.app.cards import card_of, unused_id
from weakspot.app.subjects import load_subject
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject, SubjectName
from weakspot.material.cache import named_files
from weakspot.material.cards import OWN_CARDS, Card
from weakspot.material.passages import nearest
from weakspot.points.coverage.block import refresh_coverage
from weakspot.points.ingest.placement import NewRow
from weakspot.points.moving import add_topic, table_of, topic_title
from weakspot.points.undoing import recording
from weakspot.trackers.markup import code_lines, escape
from weakspot.trackers.model import Point, Tracker
from weakspot.trackers.sources import Source, read_sources
from weakspot.trackers.splice import Splice
from weakspot.writer import splices
from weakspot.writer.edit import edit_tracker

PieceKind = Literal["text", "maths", "code", "break"]


def selection_as_markdown(pieces: Sequence[tuple[PieceKind, str]]) -> str:
    """What was selected on a page, piece by piece. Formulas come with their dollars."""
    as_markdown: dict[PieceKind, Callable[[str], str]] = {
        "text": escape,
        "code": code_lines,
        "maths": str,
        "break": lambda _: "\n",
    }
    # Pieces of a kind are joined first, since a highlighted word cuts a sentence in three.
    runs = groupby(pieces, key=lambda piece: piece[0])
    parts = [as_markdown[kind]("".join(text for _, text in run)) for kind, run in runs]
    return "\n".join(line.strip() for line in "".join(parts).split("\n") if line.strip())


def add_from_passage(
    name: SubjectName, question: str, answer: str, source: str, topic: str | None = None
) -> Point:
    """The row cites the place near `source` that has the answer. If none has it, the row is `corrected`."""
    subject, tracker = load_subject(name)
    card, title = card_of(question, answer), topic_title(topic or "") or OWN_CARDS
    place, is_quoted = _place_of(subject, tracker, card, source)
    row = NewRow(unused_id(subject), *card, str(place), "" if is_quoted else "corrected")

    def add_row(tracker: Tracker) -> list[Splice]:
        within = table_of(tracker, title)
        last = splices.last_line(within).start
        return [splices.insert_below(tracker.data, last, [splices.row_for(within, row.cells)])]

    with recording(subject, "add", title) as ids:
        after = edit_tracker(subject, partial(add_topic, title), add_row)
        ids.append(row.id)
    refresh_coverage(subject)
    return after.points[row.id]


def _place_of(subject: Subject, tracker: Tracker, card: Card, source: str) -> tuple[Source, bool]:
    given = next(iter(read_sources(source)), None)
    file = named_files(subject, tracker, [given.file]).get(given.file) if given and given.unit else None
    if not given or not file or file.reading.cause:
        raise Refusal("no-file", f"{source[:200]} is no place in a course file that can be read")
    found = nearest(file.reading.passages, file.reading.unit, given.number, *card)
    return (given, False) if found is None else (given._replace(number=found), True)
