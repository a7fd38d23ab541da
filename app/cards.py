"""Writing a card of one's own: its file, and the row that names it."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from weakspot.app.subjects import load_library
from weakspot.home.errors import Refusal
from weakspot.home.messages import Message, strung
from weakspot.home.places import Subject, find_subject
from weakspot.material.cards import OWN_CARDS, Card, card_text, parse_card, random_id, stored_side
from weakspot.material.limits import CannotRead
from weakspot.points.ingest.ledger import note_wording
from weakspot.points.ingest.placement import NewRow, empty_topic
from weakspot.points.ingest.settings import add_folders, new_tracker
from weakspot.points.moving import add_topic, table_of, topic_title
from weakspot.points.rows import tag_names
from weakspot.points.undoing import recording
from weakspot.trackers.markup import escape, printable, to_cell
from weakspot.trackers.model import TAGS, Point, Tracker
from weakspot.trackers.read import read_tracker
from weakspot.trackers.sources import Source, material_folders, source_name
from weakspot.trackers.splice import Splice
from weakspot.writer import deletions, splices
from weakspot.writer.disk import make_folder, replace_file
from weakspot.writer.edit import create_tracker, edit_tracker
from weakspot.writer.splices import with_columns

_OWN_SUBJECT = "my-cards"


class AddedCard(NamedTuple):
    point: Point
    file: Path
    is_new_subject: bool


def subject_for_cards(name: str | None) -> Subject:
    """The named subject, or else the only one, or else my-cards. It need not exist yet.

    One that can't be read is refused here, before an answer is typed for it.
    """
    if name is None:
        library = load_library()
        there = [*(one.subject for one in library.subjects), *library.unreadable]
        subject = there[0] if len(there) == 1 else find_subject(_OWN_SUBJECT)
    else:
        subject = find_subject(name)
    if subject.file.exists():
        read_tracker(subject)
    return subject


def add_card(
    subject: Subject, question: str, answer: str, *, topic: str | None = None, tags: Sequence[str] = ()
) -> AddedCard:
    card, text = card_of(question, answer), _text_of(question, answer)
    title = topic_title(topic or "") or OWN_CARDS
    folder = (subject.file.parent / "cards" / subject.file.stem).resolve()
    is_new = not subject.file.exists() and create_tracker(
        subject, new_tracker(subject, [folder], empty_topic(title))
    )
    while (file := folder / f"{unused_id(subject)}.md").exists():
        continue
    make_folder(folder)
    replace_file(file, text.encode())
    tagged = to_cell(", ".join(map(escape, tag_names(tags))))
    try:
        with recording(subject, "add", title) as ids:
            after = edit_tracker(
                subject,
                lambda tracker: add_folders(tracker, [folder]),
                partial(add_topic, title),
                partial(_add_tags_column, title, tagged),
                partial(_add_row, title, tagged, file, card),
            )
            ids.append(file.stem)
    except Refusal as refusal:
        way = f"The card is kept as {file}; `weakspot ingest` on that file gives it a row."
        raise Refusal(refusal.code, strung("\n", [refusal.in_both_forms, Message(way)])) from None
    note_wording(subject, file.stem, *card)
    return AddedCard(after.points[file.stem], file, is_new)


def card_of(question: str, answer: str) -> Card:
    """The two sides as a row would hold them. An empty one is refused."""
    try:
        return parse_card(_text_of(question, answer))
    except CannotRead:
        lacking = "question" if answer.strip() and not question.strip() else "answer"
        raise Refusal("empty-card", f"The {lacking} is empty, so nothing was stored.") from None


def as_stored(side: str) -> str:
    """One side as a row would hold it, for a preview."""
    return stored_side(printable(side).split("\n"))


def unused_id(subject: Subject) -> str:
    tracker = read_tracker(subject)
    taken = {*tracker.points, *tracker.left_out, *deletions.deleted_ids(subject)}
    while (point_id := random_id()) in taken:
        continue
    return point_id


def _text_of(question: str, answer: str) -> str:
    return card_text(printable(question).strip(), printable(answer))


def _add_tags_column(title: str, tags: str, tracker: Tracker) -> list[Splice]:
    within = table_of(tracker, title)
    return with_columns(within, [TAGS]) if tags and TAGS not in within.columns else []


def _add_row(title: str, tags: str, file: Path, card: Card, tracker: Tracker) -> list[Splice]:
    within = table_of(tracker, title)
    source = Source(source_name(file, material_folders(tracker)), "L", 1)
    row = splices.row_for(within, NewRow(file.stem, *card, str(source), "").cells | {TAGS: tags})
    return [splices.insert_below(tracker.data, splices.last_line(within).start, [row])]
