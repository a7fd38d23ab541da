"""Store a new card: its file, and the row that names it."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from weakspot.home.errors import Refusal
from weakspot.home.places import Subject
from weakspot.material.cards import OWN_CARDS, card_text, parse_card, random_id
from weakspot.material.limits import CannotRead
from weakspot.points.cards.places import cards_folder
from weakspot.points.ingest.ledger import note_wording
from weakspot.points.ingest.placing import NewRow, after_the_points, can_hold, empty_topic, topic_name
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


class AddedCard(NamedTuple):
    point: Point
    file: Path
    is_new_subject: bool


def add_card(
    subject: Subject, question: str, answer: str, *, topic: str | None = None, tags: Sequence[str] = ()
) -> AddedCard:
    text = card_text(printable(question).strip(), printable(answer))
    try:
        card = parse_card(text)
    except CannotRead:
        lacking = "question" if answer.strip() and not question.strip() else "answer"
        raise Refusal("empty-card", f"The {lacking} is empty, so nothing was stored.") from None
    title, folder = topic_name(printable(topic or "")) or OWN_CARDS, cards_folder(subject)
    tagged = _tags_cell(tags)
    is_new = not subject.file.exists() and create_tracker(
        subject, new_tracker(subject, [folder], empty_topic(title))
    )
    file = _unused_file(subject, folder)
    make_folder(folder)
    replace_file(file, text.encode())

    def add_table(tracker: Tracker) -> list[Splice]:
        return [] if _table_for(tracker, title) else [after_the_points(tracker, empty_topic(title))]

    def add_tags_column(tracker: Tracker) -> list[Splice]:
        within = _table_for(tracker, title)
        return with_columns(within, [TAGS]) if tagged and within and TAGS not in within.columns else []

    def add_row(tracker: Tracker) -> list[Splice]:
        if not (within := _table_for(tracker, title)):
            cause = f"a table under {title!r} would not be read"
            raise Refusal("no-round-trip", f"{tracker.path}:1: {cause}; run `weakspot check`")
        source = Source(source_name(file, material_folders(tracker)), "L", 1)
        row = splices.row_for(within, NewRow(file.stem, *card, str(source), "").cells | {TAGS: tagged})
        return [splices.insert_below(tracker.data, splices.last_line(within).start, [row])]

    try:
        after = edit_tracker(
            subject, lambda tracker: add_folders(tracker, [folder]), add_table, add_tags_column, add_row
        )
    except Refusal as refusal:
        way = f"The card is kept as {file}; `weakspot ingest` on that file gives it a row."
        raise Refusal(refusal.code, f"{refusal.message}\n{way}") from None
    note_wording(subject, file.stem, *card)
    return AddedCard(after.points[file.stem], file, is_new)


def _unused_file(subject: Subject, folder: Path) -> Path:
    tracker = read_tracker(subject)
    taken = {*tracker.points, *tracker.left_out, *deletions.deleted_ids(subject)}
    while (file := folder / f"{random_id()}.md").stem in taken or file.exists():
        continue
    return file


def _tags_cell(tags: Sequence[str]) -> str:
    """A space would part one tag into two."""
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
