"""Bring the cards of other tools into a tracker, with their progress."""

import os
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from weakspot.decks.columns import ROLES
from weakspot.decks.model import Deck, Loss, Options
from weakspot.decks.read import DECK_KINDS, deck_files, read_deck
from weakspot.home.clock import At, local_time
from weakspot.home.errors import Refusal
from weakspot.home.messages import filled_in
from weakspot.home.places import Subject, SubjectName, find_subject
from weakspot.material.course import Progress
from weakspot.material.limits import CannotRead, FileFault, UnusableFiles
from weakspot.points.importing.edit import ImportEdit
from weakspot.points.importing.identity import load_seen, rows_by_key, save_seen
from weakspot.points.importing.meter import ImportMeter
from weakspot.trackers.model import Tracker
from weakspot.trackers.read import read_tracker
from weakspot.writer.catching_up import add_answers
from weakspot.writer.edit import after_steps, create_tracker, edit_tracker

_CAUSES_NAMED = 10


class Imported(NamedTuple):
    subject: Subject
    added: int
    known: int
    deleted: int  # cards whose rows the learner has deleted, and which stay out
    with_progress: int
    retired: int
    pictures: int
    caught_up: int  # rows that were there, unstudied, and have now got their progress
    remarks: list[str]
    losses: list[Loss]
    exported: int = 0  # rows that were met again as the notes that had been exported from them
    reviews: int = 0  # that were made on those in Anki, and are new here


def import_decks(
    name: SubjectName,
    paths: Iterable[str | os.PathLike[str]],
    options: Options | None = None,
    *,
    with_deleted: bool = False,
    dry_run: bool = False,
    at: At = None,
    refused: Callable[[Path, Refusal], None] | None = None,
    progress: Progress = lambda _share, _name: None,
) -> Imported:
    """Add the cards of these files and folders.

    A row that is there changes only if it was never studied,
    or if it was exported to Anki and has been reviewed there.

    If `refused` is given, it is told of each path that gives no card, and the others still go in.
    """
    subject, given, time = find_subject(name), [Path(path) for path in paths], local_time(at)
    old = read_tracker(subject) if subject.file.exists() else None
    meter = ImportMeter(progress, [file for path in given for file in _files_at(path)])
    read = partial(_read, subject, options=options or Options(), old=old, meter=meter)
    decks, losses = _read_each(read, given, refused) if refused else read(given)
    folders = list(dict.fromkeys((path if path.is_dir() else path.parent).resolve() for path in given))
    seen = load_seen(subject) if old else {}
    edit = ImportEdit(subject, decks, folders, seen, time, with_deleted, dry_run, meter.adding)
    if dry_run:
        after_steps(old or edit.new_tracker(), *edit.steps)
    else:
        if old or not create_tracker(subject, after_steps(edit.new_tracker(), *edit.steps).data.decode()):
            edit_tracker(subject, *edit.steps)
        save_seen(subject, edit.additions.ids)
    reviews = len(add_answers(subject, edit.own.answers, dry_run=dry_run))
    added, rows = edit.additions, edit.new_rows
    remarks = (
        filled_in("{}: {}", deck.file.name, one) if len(decks) > 1 else one
        for deck in decks
        for one in deck.remarks
    )
    return Imported(
        subject,
        added=len(rows),
        known=edit.known,
        deleted=added.deleted,
        with_progress=sum(bool(row["Marks"]) for row in rows),
        retired=sum("retired" in row["Status"] for row in rows),
        pictures=len(edit.pictures),
        caught_up=len(added.progress),
        remarks=list(dict.fromkeys(remarks)),
        losses=list(dict.fromkeys(losses + added.losses + edit.own.losses)),
        exported=len(edit.own.rows),
        reviews=reviews,
    )


def columns_named(pairs: Iterable[str]) -> dict[str, str]:
    """A spreadsheet's column for each role, from the learner's pairs such as `answer=English`."""
    columns = {}
    for pair in pairs:
        role, _, column = (part.strip() for part in pair.partition("="))
        role = "point" if role.lower() == "question" else role.lower()
        if role not in ROLES or not column:
            raise Refusal("usage", f"write {pair!r} as ROLE=NAME, where ROLE is one of {', '.join(ROLES)}")
        columns[role] = column
    return columns


def _read_each(
    read: Callable[[Sequence[Path]], tuple[list[Deck], list[Loss]]],
    given: Sequence[Path],
    refused: Callable[[Path, Refusal], None],
) -> tuple[list[Deck], list[Loss]]:
    """The decks of those paths that have any. If none has, the last refusal is raised."""
    decks: list[Deck] = []
    losses: list[Loss] = []
    for path in given:
        try:
            found, lost = read([path])
        except Refusal as refusal:
            if path == given[-1] and not decks:
                raise
            refused(path, refusal)
        else:
            decks += found
            losses += lost
    return decks, losses


def _files_at(path: Path) -> Iterable[Path]:
    return deck_files(path) if path.is_dir() else [path]


def _read(
    subject: Subject, given: Sequence[Path], options: Options, old: Tracker | None, meter: ImportMeter
) -> tuple[list[Deck], list[Loss]]:
    """The decks, and what is lost of them. A named file must be readable; one in a folder need not be."""
    folder = subject.pictures.name
    decks, losses = [], []
    for path in given:
        within = path if path.is_dir() else None
        for file in _files_at(path):
            try:
                if Path(os.path.realpath(file)) == subject.file:
                    raise CannotRead(
                        "it is the subject's own tracker; import it into a subject of another name"
                    )
                deck = read_deck(file, options, folder, within, meter.reading(file))
                if any(card.masks for card in deck.cards):
                    from weakspot.points.importing.occlusions import paint_masks  # Pillow is slow to import

                    paint_masks(subject, deck, rows_by_key(old) if old else {})
            except CannotRead as error:
                if not within:
                    raise UnusableFiles("bad-deck", [FileFault([file], error.args[0])]) from None
                losses.append(Loss(str(file), "", error.args[0]))
            else:
                decks += [deck] if deck.cards or (old and deck.exported) else []
                losses += deck.losses
    if not decks:
        raise _no_cards(given, losses)
    return decks, losses


def _no_cards(given: Sequence[Path], losses: Sequence[Loss]) -> UnusableFiles:
    faults = [
        FileFault([Path(loss.file)], loss.cause, f", {loss.place}" if loss.place else "")
        for loss in losses[:_CAUSES_NAMED]
    ]
    if len(losses) > _CAUSES_NAMED:
        faults.append(FileFault([], f"and {len(losses) - _CAUSES_NAMED} more"))
    cause = "no card here can be carried" if losses else f"there is no {DECK_KINDS} here"
    return UnusableFiles("no-cards", [*faults, FileFault(given, cause)])
