"""Bring the cards of other tools into a tracker, with their progress."""

import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from weakspot.decks.model import Deck, Loss, Options
from weakspot.decks.pictures import LINK
from weakspot.decks.read import deck_files, read_deck
from weakspot.engine.days import now_at
from weakspot.home.clock import At, local_time
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject, SubjectName, find_subject
from weakspot.material.limits import CannotRead
from weakspot.points.ids import fresh_ids
from weakspot.points.importing.additions import Additions, additions
from weakspot.points.importing.identity import deleted_cards, load_seen, save_seen
from weakspot.points.importing.placing import (
    Cells,
    add_columns,
    as_topic,
    columns_for,
    headings_for,
    place_rows,
)
from weakspot.points.ingest.settings import add_folders, new_tracker
from weakspot.trackers.cells import new_header
from weakspot.trackers.model import NOTES, TAGS, Tracker
from weakspot.trackers.read import parse_tracker, read_tracker
from weakspot.trackers.sources import material_folders, source_name
from weakspot.trackers.splice import Splice
from weakspot.writer import history
from weakspot.writer.disk import make_folder, replace_file
from weakspot.writer.edit import EditStep, after_steps, create_tracker, edit_tracker

_CAUSES_NAMED = 10


class Imported(NamedTuple):
    tracker: Path
    added: int
    known: int
    deleted: int  # cards whose rows the learner has deleted, and which stay out
    with_progress: int
    retired: int
    pictures: int
    caught_up: int  # rows that were there, unstudied, and have now got their progress
    remarks: list[str]
    losses: list[Loss]


def import_decks(
    subject: SubjectName,
    paths: Iterable[str | os.PathLike[str]],
    options: Options | None = None,
    *,
    with_deleted: bool = False,
    dry_run: bool = False,
    at: At = None,
) -> Imported:
    """Add the cards of these files and folders. A row that is there changes only if it was never studied."""
    place, given, time = find_subject(subject), [Path(path) for path in paths], local_time(at)
    old = read_tracker(place) if place.file.exists() else None
    decks, losses = _read(place, given, options or Options())
    wanted = list(dict.fromkeys((path if path.is_dir() else path.parent).resolve() for path in given))
    seen = load_seen(place) if old else {}
    given_out = set(seen.values())  # or a deleted card would seem to have a row again
    answered = {record.point for record in history.read(place)}
    pictures = {path: data for deck in decks for path, data in deck.pictures.items()}
    plans: list[Additions] = []  # the last one stands, should an editor's save have forced another try

    def plan(tracker: Tracker) -> list[Splice]:
        moved = add_folders(tracker, wanted)
        folders = material_folders(after_steps(tracker, lambda _: moved))
        named = [(source_name(deck.file.parent.resolve() / deck.file.name, folders), deck) for deck in decks]
        met = deleted_cards(place, tracker, [card for deck in decks for card in deck.cards]) | seen
        kept = {key: row for key, row in met.items() if row in tracker.points or not with_deleted}
        now = now_at(time, tracker.settings.day_starts)
        ids = (one for one in fresh_ids(place, tracker) if one not in given_out)
        plans.append(additions(tracker, named, kept, ids, now, answered))
        if not dry_run:  # first, so that no row is ever without its picture
            _copy(place, {path: pictures[path] for path in _linked(_rows(plans[-1])) if path in pictures})
        return plans[-1].progress + (moved if plans[-1].rows else [])

    steps: list[EditStep] = [
        plan,
        lambda tracker: add_columns(tracker, plans[-1].rows),
        lambda tracker: place_rows(tracker, plans[-1].rows),
    ]
    if dry_run or not old:
        before = old or parse_tracker(_new_tracker(place, decks, wanted).encode(), place.path)
        new = after_steps(before, *steps)
    if not dry_run:
        if old or not create_tracker(place, new.data.decode()):
            edit_tracker(place, *steps)
        save_seen(place, plans[-1].ids)
    done, rows = plans[-1], _rows(plans[-1])
    remarks = (
        f"{deck.file.name}: {remark}" if len(decks) > 1 else remark
        for deck in decks
        for remark in deck.remarks
    )
    return Imported(
        place.path,
        len(rows),
        done.known,
        done.deleted,
        sum(bool(row["Marks"]) for row in rows),
        sum("retired" in row["Status"] for row in rows),
        len(_linked(rows) & pictures.keys()),
        len(done.progress),
        list(dict.fromkeys(remarks)),
        list(dict.fromkeys(losses + done.losses)),
    )


def _read(subject: Subject, given: Sequence[Path], options: Options) -> tuple[list[Deck], list[Loss]]:
    """A file that was named must be readable. One that was found in a folder is only listed."""
    folder = re.sub(r"[^\w-]+", "-", subject.file.stem).strip("-") + "-pictures"
    decks, losses = [], []
    for path in given:
        within = path if path.is_dir() else None
        for file in deck_files(path) if within else [path]:
            try:
                if Path(os.path.realpath(file)) == subject.file:
                    raise CannotRead(
                        "it is the subject's own tracker; import it into a subject of another name"
                    )
                deck = read_deck(file, options, folder, within)
            except CannotRead as error:
                if not within:
                    raise Refusal("bad-deck", f"{file}: {error}") from None
                losses.append(Loss(str(file), "", str(error)))
            else:
                decks += [deck] if deck.cards else []
                losses += deck.losses
    if not decks:
        causes = [f"{', '.join(filter(None, loss[:2]))}: {loss.cause}" for loss in losses[:_CAUSES_NAMED]]
        if len(losses) > _CAUSES_NAMED:
            causes.append(f"and {len(losses) - _CAUSES_NAMED} more")
        ending = "there is no .apkg, .csv, .tsv, .txt or .md here"
        if losses:
            ending = "no card here can be carried"
        raise Refusal("no-cards", "\n".join([*causes, f"{', '.join(map(str, given))}: {ending}"]))
    return decks, losses


def _rows(plan: Additions) -> list[Cells]:
    return [row for rows in plan.rows.values() for row in rows]


def _linked(rows: Sequence[Cells]) -> set[str]:
    cells = (cell for row in rows for cell in row.values() if "![" in cell)
    return {found["target"] for cell in cells for found in LINK.finditer(cell)}


def _copy(subject: Subject, pictures: dict[str, bytes]) -> None:
    for path, data in pictures.items():
        if not (file := subject.file.parent / path).exists():
            make_folder(file.parent)
            replace_file(file, data, sync=False)


def _new_tracker(subject: Subject, decks: Sequence[Deck], folders: Sequence[Path]) -> str:
    topic = decks[0].cards[0].topic
    cells = [{TAGS: "".join(card.tags), NOTES: card.notes} for card in decks[0].cards if card.topic == topic]
    first = [*headings_for(as_topic(topic)), *new_header(columns_for(cells))]
    return new_tracker(subject, folders, first)
