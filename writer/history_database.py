"""The SQLite database behind `history_cache.py`, and how it takes in what the histories have gained.

It knows where each line of each history is. When a line comes in, the few lines that bear on the same record
are put through `history.united` and `history.standing`, so the rules for joining them are written only there.
"""

import sqlite3
import zlib
from collections.abc import Collection, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from datetime import UTC
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from weakspot.home.places import Subject
from weakspot.trackers.model import RIGHT
from weakspot.writer import history
from weakspot.writer.records import MOVED, Record, decode

_WAIT_SECONDS = 120  # for another process, which may be taking in years of answers
_PIECE_BYTES, _LINES_AT_ONCE = 2**18, 2_000

_TABLES = """
create table if not exists files (name text primary key, number int, size int, checksum int, latest text);
-- A line is listed under each record that it bears on. `turn` orders the lines as `history.united` does.
create table if not exists lines (
    record text, file int, start int, turn text, primary key (record, file, start)
) without rowid;
-- A record that is no standing answer has an empty `hour`.
create table if not exists records (
    hour text, id text unique, point text, result text, is_right int, is_retest int, seconds int,
    primary key (hour, id)
) without rowid;
create index if not exists by_point on records (point);
"""


class TakenIn(NamedTuple):
    """How much of one history the database holds."""

    name: str
    number: int
    size: int = 0
    checksum: int = 0  # of so many bytes
    latest: str = ""  # the last line's turn


class HistoryDatabase:
    def __init__(self, connection: sqlite3.Connection, streams: Mapping[str, BinaryIO]) -> None:
        self._connection, self._streams = connection, streams
        self._files = {name: TakenIn(name, *rest) for name, *rest in self.rows("select * from files")}

    def rows(self, query: str, *values: object) -> list[Any]:
        return self._connection.execute(query, values).fetchall()

    def records(self, ids: Collection[str], at_hand: Mapping[tuple[int, int], Record] = {}) -> list[Record]:
        """These records as `history.read` gives them, with any that bear on whether they stand.

        `at_hand` has lines that are decoded already, by their file and start.
        """
        query = "select turn, file, start from lines where record = ?"
        names = {file.number: file.name for file in self._files.values()}

        def record_at(file: int, start: int) -> Record:
            (stream := self._streams[names[file]]).seek(start)
            return decode(stream.readline())

        found = {line for one in ids for line in self.rows(query, one)}
        lines = sorted(found, key=lambda line: (line[0], names[line[1]], line[2]))
        records = history.united([[at_hand.get((file, at)) or record_at(file, at) for _, file, at in lines]])
        twins = {one for record in records if record.redoes for one in (record.id, record.redoes)}
        return records if twins.issubset(ids) else self.records({*ids, *twins}, at_hand)

    def take_in(self) -> None:
        """Add the new lines. It all begins again if a history has done anything but grow."""
        if not all(_has_only_grown(self._streams.get(name), file) for name, file in self._files.items()):
            self._files = {}
            for table in ("files", "lines", "records"):
                self.rows(f"delete from {table}")
        for name in self._streams:
            unused = 1 + max((file.number for file in self._files.values()), default=0)
            self._files.setdefault(name, TakenIn(name, unused))
            while self._take_some_of(name):
                self.rows("replace into files values (?, ?, ?, ?, ?)", *self._files[name])

    def _take_some_of(self, name: str) -> bool:
        """Take in a history's next lines, and say whether there were any."""
        _, number, size, checksum, latest = self._files[name]
        (stream := self._streams[name]).seek(size)
        new: dict[tuple[int, int], Record] = {}
        listed: list[tuple[str, int, int, str]] = []
        for line in (lines := list(islice(stream, _LINES_AT_ONCE))):
            for record in history.decoded([line]):
                # A line that is dated before an earlier one of its history still comes after it.
                latest = max(latest, f"{record.time.astimezone(UTC):%Y%m%d%H%M%S%f}{record.id}")
                listed += [(one, number, size, latest) for one in _bears_on(record)]
                new[number, size] = record
            size, checksum = size + len(line), zlib.crc32(line, checksum)
        self._files[name] = TakenIn(name, number, size, checksum, latest)
        self._connection.executemany("insert into lines values (?, ?, ?, ?)", listed)
        records = self.records(touched := {one for one, *_ in listed}, new)
        standing = {record.id for record in history.standing(records)}
        changed = (one for one in records if one.id in touched or one.redoes)
        rows = (_row(one, is_standing=one.id in standing) for one in changed)
        self._connection.executemany("replace into records values (?, ?, ?, ?, ?, ?, ?)", rows)
        return bool(lines)


@contextmanager
def up_to_date(subject: Subject, place: Path | str, *, saves: bool) -> Iterator[HistoryDatabase]:
    """The database, with all of the histories in it. One process has it at a time."""
    with ExitStack() as stack:
        connection = stack.enter_context(closing(sqlite3.connect(place, _WAIT_SECONDS, isolation_level=None)))
        connection.executescript(f"begin immediate; {_TABLES}")
        streams = {file.name: stack.enter_context(file.open("rb")) for file in history.files(subject)}
        database = HistoryDatabase(connection, streams)
        database.take_in()
        yield database
        if saves:
            connection.commit()


def _has_only_grown(stream: BinaryIO | None, file: TakenIn) -> bool:
    """Whether the history still begins with the lines that were taken in, and has lengthened none."""
    if not stream:
        return False
    checksum, last_piece = 0, b"\n"
    while piece := stream.read(min(file.size - stream.tell(), _PIECE_BYTES)):
        checksum, last_piece = zlib.crc32(piece, checksum), piece
    is_same = stream.tell() == file.size and checksum == file.checksum
    return is_same and (last_piece.endswith(b"\n") or not stream.read(1))


def _bears_on(record: Record) -> set[str]:
    """The IDs of the records that this one is, undoes, redoes or moves."""
    moved = (record.words or "").split() if record.kind == MOVED else []
    return {record.id, record.undoes or record.redoes or record.id, *moved}


def _row(record: Record, *, is_standing: bool) -> tuple[object, ...]:
    hour = f"{record.time:%Y-%m-%dT%H}" if is_standing else ""
    is_retest = bool(record.change and not record.probe and record.change.before.cells.get("Marks"))
    return hour, record.id, record.point, record.result, record.result in RIGHT, is_retest, record.seconds
