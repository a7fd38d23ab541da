"""Write a subject's rows as an Anki package or a spreadsheet."""

import hashlib
import os
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from weakspot.decks.anki.fields import to_html
from weakspot.decks.anki.write import SIGNATURE, Note, package_bytes
from weakspot.decks.model import digest
from weakspot.decks.pictures import PICTURES, read_inside
from weakspot.decks.spreadsheet import csv_bytes
from weakspot.engine.questions import Posed
from weakspot.engine.topics import gives_key_away
from weakspot.home.clock import local_time
from weakspot.home.errors import Refusal
from weakspot.home.messages import advising, arising_in, filled_in, strung
from weakspot.home.places import Subject, SubjectName, find_subject
from weakspot.material.limits import CannotRead
from weakspot.points.importing.identity import export_guid, load_exported
from weakspot.points.selection import Choice
from weakspot.trackers.bounds import bounds_of
from weakspot.trackers.fields import schedule_cells
from weakspot.trackers.markup import escape
from weakspot.trackers.model import NOTES, POINT_COLUMNS, TAGS, Point, Tracker
from weakspot.trackers.notes import notes_of
from weakspot.trackers.read import read_tracker
from weakspot.trackers.sections import topic_path
from weakspot.trackers.sources import find_source, without_card_keys
from weakspot.writer.disk import replace_file
from weakspot.writer.shared_records import store_record
from weakspot.writer.tracker_file import tracker_lock

_HEADER = (*POINT_COLUMNS, "Topic", TAGS, NOTES, "GUID")


class Exported(NamedTuple):
    file: Path
    rows: int
    pictures: int
    left_out: list[tuple[str, str]]  # a row's ID, and what of it


def export(
    name: SubjectName,
    target: str | os.PathLike[str],
    *,
    topic: str | None = None,
    tag: str | None = None,
    overwrite: bool = False,
) -> Exported:
    """The format goes by the target's name. A file that is no earlier export is kept, unless `overwrite`."""
    subject, file = find_subject(name), Path(target)
    _check_target(file, overwrite=overwrite)
    tracker = read_tracker(subject)
    rows = Choice(topic=topic, tag=tag, everything=True).rows(tracker)
    left_out: list[tuple[str, str]] = [
        (one or "?", advising("a row that can't be read", "run `weakspot check`")) for one in tracker.left_out
    ]
    media: dict[str, bytes] = {}
    if is_package := file.suffix.lower() == ".apkg":
        left_out += [(point.id, cause) for point in rows if (cause := _why_no_note(point))]
        rows = [point for point in rows if not _why_no_note(point)]
    if not rows:
        causes = strung("; ", dict.fromkeys(cause for _, cause in left_out)) or "it has no rows"
        raise Refusal(
            "no-rows", arising_in(tracker.path, filled_in("there is nothing to export: {}", causes))
        )
    if is_package:
        now, notes = local_time(), [_note(subject, tracker, point, media, left_out) for point in rows]
        data = package_bytes(_dated(subject, notes, now), media, now)
    else:
        data = csv_bytes([_HEADER, *(_cells(tracker, point) for point in rows)])
    replace_file(Path(os.path.realpath(file)), data)
    return Exported(file, len(rows), len(media), left_out)


def _check_target(file: Path, *, overwrite: bool) -> None:
    """Refuses a file that is not an export.

    The deck that a subject came from often has the very name that one would export it under.
    """
    if file.suffix.lower() not in (".apkg", ".csv"):
        raise Refusal("bad-file", f"{file}: the format goes by the name; end it with .apkg or .csv")
    if not file.parent.is_dir():
        raise Refusal("bad-file", f"{file.parent}: there is no such folder; make it, or choose another")
    if file.exists() and not file.is_file():
        raise Refusal("bad-file", f"{file}: it is not a regular file; choose another name")
    if file.exists() and file.stat().st_size and not overwrite:
        with file.open("rb") as there:
            is_ours = there.read(len(header := csv_bytes([_HEADER]))) == header
            there.seek(max(file.stat().st_size - len(SIGNATURE), 0))
            if not is_ours and there.read() != SIGNATURE:
                raise Refusal(
                    "bad-file", f"{file}: it is not an earlier export; use another name, or --force"
                )


def _why_no_note(point: Point) -> str:
    """Why the row can't be an Anki note, or nothing if it can."""
    if point.merged_into:
        return "a row that is merged into another"
    if held := next((status for status in ("unverified", "proposed") if status in point.status), None):
        return f"a row that is {held}"
    if point.is_exercise:
        return "a worked exercise, which only Weakspot can mark"
    return "" if point.answer else "a row with no answer"


def _cells(tracker: Tracker, point: Point) -> list[str]:
    row = [
        point.id,
        point.cue,
        point.answer,
        without_card_keys(point.source),
        ", ".join(point.status),
        ", ".join(point.needs),
    ]
    row += schedule_cells(point.schedule).values()
    return [
        *row,
        "::".join(topic_path(point)),
        " ".join(point.tags),
        notes_of(point),
        export_guid(tracker, point.id),
    ]


def _note(
    subject: Subject, tracker: Tracker, point: Point, media: dict[str, bytes], left_out: list[tuple[str, str]]
) -> Note:
    def picture(path: str) -> str | None:
        folder, suffix = subject.file.parent, Path(path).suffix.lower()
        file = find_source(path, [folder]) if suffix in PICTURES else None
        with suppress(CannotRead, ValueError):
            if file and not bounds_of(tracker).bar_to(file) and (data := read_inside(file, folder)):
                media[name := hashlib.sha256(data).hexdigest()[:16] + suffix] = data
                return name
        left_out.append((f"{point.id} ({path})", "a picture that is not in the tracker's folder"))
        return None

    texts = (point.cue, point.answer, notes_of(point), escape(without_card_keys(point.source)))
    name, topics = tracker.settings.subject, topic_path(point)
    is_repeat = bool(topics) and topics[0].casefold() == name.casefold()
    # Anki can show a card's deck over its question.
    question = Posed(point.cue, point.answer)
    decks = takewhile(lambda one: not gives_key_away(one, question), topics[1:] if is_repeat else topics)
    return Note(
        export_guid(tracker, point.id),
        tuple(to_html(text, picture).replace("\x1f", " ") for text in texts),
        "::".join([name, *decks]),
        (
            *(tag.replace("/", "::") for tag in point.tags),
            *(["inferred"] if "inferred" in point.status else []),
        ),
        point.schedule,
        "retired" in point.status,
    )


def _dated(subject: Subject, notes: Sequence[Note], now: datetime) -> list[Note]:
    """A note's time moves only when its row has changed, or each export would undo edits made in Anki."""
    times = load_exported(subject)
    for note in notes:
        before, time = times.get(note.guid, ("", 0))
        if (content := digest(note.fields, note.tags)) != before:
            times[note.guid] = content, max(int(now.timestamp()), time + 1)
    with suppress(OSError), tracker_lock(subject):  # a tracker in a read-only folder can still be exported
        store_record(subject, "exported", times)
    return [note._replace(modified=times[note.guid][1]) for note in notes]
