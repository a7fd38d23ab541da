"""The edit by which some decks' cards become rows of a tracker."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from weakspot.decks.model import Deck, Loss
from weakspot.decks.pictures import LINK
from weakspot.engine.days import now_at
from weakspot.home.places import Subject
from weakspot.points.ids import fresh_ids
from weakspot.points.importing.additions import Additions, additions
from weakspot.points.importing.identity import FiledCard, deleted_cards, load_exported
from weakspot.points.importing.placing import (
    Cells,
    add_columns,
    as_topic,
    columns_for,
    headings_for,
    place_rows,
)
from weakspot.points.importing.reviews import Homecoming, homecoming
from weakspot.points.ingest.settings import add_folders, new_tracker
from weakspot.trackers.cells import new_header
from weakspot.trackers.model import NOTES, TAGS, Tracker
from weakspot.trackers.read import parse_tracker
from weakspot.trackers.sources import material_folders, source_name
from weakspot.trackers.splice import Splice
from weakspot.writer import history_cache
from weakspot.writer.disk import make_folder, replace_file
from weakspot.writer.edit import EditStep, after_steps

_STRANGER = "an exported note with no row here; if it is another subject's, import this file into that too"


@dataclass
class ImportEdit:
    """Its steps begin again if an editor saves the tracker meanwhile, and `additions` is of the last try."""

    subject: Subject
    decks: Sequence[Deck]
    folders: Sequence[Path]  # that the decks are in
    seen: Mapping[str, str]  # the row that an earlier import gave each card, by the card's key
    time: datetime
    with_deleted: bool
    dry_run: bool
    progress: Callable[[float], None]  # is told of the share of the new rows that are made
    additions: Additions = field(init=False)
    own: Homecoming = field(init=False)

    @property
    def steps(self) -> list[EditStep]:
        return [
            self._plan,
            lambda tracker: add_columns(tracker, self.additions.rows),
            lambda tracker: place_rows(tracker, self.additions.rows),
        ]

    @property
    def new_rows(self) -> list[Cells]:
        return [row for rows in self.additions.rows.values() for row in rows]

    @property
    def known(self) -> int:
        """How many cards had a row already. A card and our export of its row are one."""
        met = {
            self.additions.ids.get(card.key)
            for deck in self.decks
            for card in deck.cards
            if card.key not in self.own.rows
        }
        return self.additions.known + len({*self.own.rows.values()} - met)

    @property
    def pictures(self) -> dict[str, bytes]:
        """Those that the new rows show, by their paths from the tracker's folder."""
        cells = (cell for row in self.new_rows for cell in row.values() if "![" in cell)
        linked = {found["target"] for cell in cells for found in LINK.finditer(cell)}
        return {path: data for deck in self.decks for path, data in deck.pictures.items() if path in linked}

    def new_tracker(self) -> Tracker:
        """A tracker with an empty table for the first card's topic. It is not saved."""
        cards = self.decks[0].cards
        topic = cards[0].topic
        cells = [{TAGS: "".join(card.tags), NOTES: card.notes} for card in cards if card.topic == topic]
        lines = [*headings_for(as_topic(topic)), *new_header(columns_for(cells))]
        return parse_tracker(new_tracker(self.subject, self.folders, lines).encode(), self.subject.path)

    def _plan(self, tracker: Tracker) -> list[Splice]:
        """Work out the additions, and make the edits that come before the new rows."""
        with_folders = add_folders(tracker, self.folders)
        folders = material_folders(after_steps(tracker, lambda _: with_folders))
        cards = []
        for deck in self.decks:
            name = source_name(deck.file.parent.resolve() / deck.file.name, folders)
            cards += [FiledCard(card, name, str(deck.file)) for card in deck.cards]
        met = deleted_cards(self.subject, tracker, cards, self.seen) | dict(self.seen)
        cards = self._take_own_notes(tracker, cards, met)
        kept = {key: row for key, row in met.items() if row in tracker.points or not self.with_deleted}
        given_out = set(self.seen.values())  # or a deleted card would seem to have a row again
        ids = (one for one in fresh_ids(self.subject, tracker, dry_run=self.dry_run) if one not in given_out)
        answered = history_cache.points_named(self.subject, dry_run=self.dry_run)
        now = now_at(self.time, tracker.settings.day_starts)
        self.additions = additions(tracker, cards, kept, ids, now, answered, self.progress)
        if not self.dry_run:  # first, so that no row is ever without its picture
            self._copy_pictures()
        return self.additions.progress + (with_folders if self.additions.rows else [])

    def _take_own_notes(
        self, tracker: Tracker, cards: Sequence[FiledCard], met: Mapping[str, str]
    ) -> list[FiledCard]:
        """The cards, less this subject's exported notes, and less any other's that came along with them."""
        self.own = homecoming(tracker, self.decks, load_exported(self.subject))
        strangers = self.own.strangers - met.keys()
        lost = (one for one in cards if one.card.key in strangers)
        self.own.losses.extend(Loss(one.path, one.card.place, _STRANGER) for one in lost)
        return [one for one in cards if one.card.key not in strangers and one.card.key not in self.own.rows]

    def _copy_pictures(self) -> None:
        for path, data in self.pictures.items():
            if not (file := self.subject.file.parent / path).exists():
                make_folder(file.parent)
                replace_file(file, data, sync=False)
