"""An answer as it is stored: the same JSON in a pending file and in the history."""

import json
import os
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any, Literal

from weakspot.trackers.model import SIGNS, Result

Saved = Literal["written", "practice", "queued", "refused"]

RESET = "reset"  # the kind of a record that says that its point began afresh
EVERY_POINT = "*"
FROM_ANKI = "anki"  # the kind of an answer that was given there, and so has no copy of its row
MOVED = "moved"  # the kind of one that gives its point to earlier records, whose IDs are its words

_FORMAT = 1


@dataclass(frozen=True)
class Snapshot:
    """A point's place in the tracker at one instant."""

    row: str  # the whole line
    entry: str | None  # its line in the queue
    cells: dict[str, str]  # what the two lines say, by column


@dataclass(frozen=True)
class Change:
    """What one save did to a point's row and its weak spot."""

    before: Snapshot
    after: Snapshot
    # What undo needs besides, to give back the same bytes:
    new_table: str = ""  # all the text added with the queue's first entry
    place: int = 0  # how many lines under the queue's header a removed entry stood
    line_end: str = ""  # and how that entry ended


@dataclass(frozen=True)
class Record:
    """An answer, or the undoing of one."""

    id: str
    point: str
    at: str
    result: Result | None  # None for an undo, and for words that were never marked
    history_from: int  # the size of this device's history then, so that no search reads further back
    note: str | None = None
    probe: bool = False
    practice: bool = False  # a comeback, whatever the tracker says
    words: str | None = None
    kind: str | None = None
    undoes: str | None = None
    redoes: str | None = None  # the answer with a wrong date that this one stands for
    change: Change | None = None  # set just ahead of replacing the tracker
    saved: Saved = "queued"
    reason: str = ""
    seconds: int = 0  # that the question took, in a session
    wording: str = ""  # its point's `wording_key`, until it is in the history

    @property
    def time(self) -> datetime:
        return datetime.fromisoformat(self.at)

    @property
    def sides(self) -> tuple[Snapshot, Snapshot]:
        """The row before and after, of a record that changed it."""
        assert self.change
        return self.change.before, self.change.after


def new_id() -> str:
    """Unique, and sorting in the order in which they were made."""
    return f"{time.time_ns():016x}{os.urandom(4).hex()}"


def encode(record: Record) -> bytes:
    fields = {
        name: value for name, value in asdict(record).items() if value or name in ("result", "history_from")
    }
    return json.dumps({"format": _FORMAT, **fields}, ensure_ascii=False).encode(errors="replace")


def decode(data: bytes, parse: Callable[[bytes], Any] = json.loads) -> Record:
    """Raises ValueError if this is not a record of ours."""
    try:
        fields = parse(data)
        if fields.pop("format") != _FORMAT:
            raise ValueError("it is from a newer Weakspot")
        return from_fields(fields)
    except (KeyError, TypeError, AttributeError, RecursionError) as error:
        raise ValueError("it is not an answer") from error


def from_fields(fields: dict[str, Any]) -> Record:
    if change := fields.get("change"):
        snapshots = {side: Snapshot(**change[side]) for side in ("before", "after")}
        fields = fields | {"change": Change(**change | snapshots)}
    record = Record(**fields)
    if record.time.tzinfo is None or record.result not in (None, *SIGNS):
        raise ValueError("its time or its result is wrong")
    return record
