"""Writing a card of one's own: its file, and the row that names it."""

import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from weakspot.app.subjects import load_library
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject, find_subject
from weakspot.material.cards import OWN_CARDS, Card, card_text, parse_card, random_id
from weakspot.material.limits import CannotRead
from weakspot.points.ingest.ledger import note_wording
from weakspot.points.ingest.placement import NewRow, after_the_points, can_hold, empty_topic, topic_name
from weakspot.points.ingest.settings import add_folders, new_tracker
from weakspot.points.rows import with_columns
from weakspot.trackers.markup import escape, printable, to_cell
from weakspot.trackers.model import TAGS, NamedTable, Point, Tracker
from weakspot.trackers.read import read_tracker
from weakspot.trackers.sections import INFERRED
from weakspot.trackers.sources import Source, material_folders, source_name
from weakspot.trackers.splice import Splice
from weakspot.writer import deletions, splices
from weakspot.writer.disk import make_folder, replace_file
from weakspot.writer.edit import create_tracker, edit_tracker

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
    text = card_text(printable(question).strip(), printable(answer))
    try:
        card = parse_card(text)
    except CannotRead:
        lacking = "question" if answer.strip() and not question.strip() else "answer"
        raise Refusal("empty-card", f"The {lacking} is empty, so nothing was stored.") from None
    title = topic_name(printable(topic or "")) or OWN_CARDS
    folder = (subject.file.parent / "cards" / subject.file.stem).resolve()
    is_new = not subject.file.exists() and create_tracker(
        subject, new_tracker(subject, [folder], empty_topic(title))
    )
    file = _unused_file(subject, folder)
    make_folder(folder)
    replace_file(file, text.encode())
    tagged = _tags_cell(tags)
    try:
        after = edit_tracker(
            subject,
            lambda tracker: add_folders(tracker, [folder]),
            partial(_add_table, title),
            partial(_add_tags_column, title, tagged),
            partial(_add_row, title, tagged, file, card),
        )
    except Refusal as refusal:
        way = f"The card is kept as {file}; `weakspot ingest` on that file gives it a row."
        raise Refusal(refusal.code, f"{refusal.message}\n{way}") from None
    note_wording(subject, file.stem, *card)
    return AddedCard(after.points[file.stem], file, is_new)


def _add_table(title: str, tracker: Tracker) -> list[Splice]:
    return [] if _table_for(tracker, title) else [after_the_points(tracker, empty_topic(title))]


def _add_tags_column(title: str, tags: str, tracker: Tracker) -> list[Splice]:
    within = _table_for(tracker, title)
    return with_columns(within, [TAGS]) if tags and within and TAGS not in within.columns else []


def _add_row(title: str, tags: str, file: Path, card: Card, tracker: Tracker) -> list[Splice]:
    if not (within := _table_for(tracker, title)):
        cause = f"a table under {title!r} would not be read"
        raise Refusal("no-round-trip", f"{tracker.path}:1: {cause}; run `weakspot check`")
    source = Source(source_name(file, material_folders(tracker)), "L", 1)
    row = splices.row_for(within, NewRow(file.stem, *card, str(source), "").cells | {TAGS: tags})
    return [splices.insert_below(tracker.data, splices.last_line(within).start, [row])]


def _unused_file(subject: Subject, folder: Path) -> Path:
    tracker = read_tracker(subject)
    taken = {*tracker.points, *tracker.left_out, *deletions.deleted_ids(subject)}
    while (file := folder / f"{random_id()}.md").stem in taken or file.exists():
        continue
    return file


def _tags_cell(tags: Sequence[str]) -> str:
    """The Tags cell. A space in a tag becomes a hyphen, since it would part the tag in two."""
    names = ("-".join(name.split()).lstrip("#") for given in tags for name in re.split("[,;]", given))
    return to_cell(", ".join(escape(name) for name in dict.fromkeys(names) if name))


def _table_for(tracker: Tracker, title: str) -> NamedTable | None:
    """The topic's last table, if a row there would be asked."""
    tables = (
        within
        for within in reversed(tracker.tables)
        if can_hold(within) and not within.lacks and INFERRED not in within.topics
    )
    return next((one for one in tables if one.topics and one.topics[-1].casefold() == title.casefold()), None)
