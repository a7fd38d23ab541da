"""Two copies of a tracker that are tangled in one file: by git's merge markers, or by a repeated ID."""

import re
from collections.abc import Collection
from contextlib import suppress
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

from weakspot.home.errors import Refusal
from weakspot.home.messages import about_file, advising
from weakspot.trackers.fields import read_id
from weakspot.trackers.model import Point, Tracker
from weakspot.trackers.problems import Unreadable
from weakspot.trackers.read import named_cells, parse_tracker, read_tables, unread_tracker
from weakspot.trackers.scan import Line
from weakspot.trackers.splice import spliced
from weakspot.writer.splices import delete, line_end

_MARKER = re.compile(rb"([<|>=])\1{6}(?: .*)?\s*")
_NEXT = {b"": b"<", b"<": b"|=", b"|": b"=", b"=": b">"}  # the markers that may follow each


class Sides(NamedTuple):
    ours: bytes
    theirs: bytes
    base: bytes | None  # which git shows only in its diff3 style


def has_markers(data: bytes) -> bool:
    return bool(re.search(rb"(?m)^(?:<{7}|>{7})(?: |\r?$)", data))


def sides_of(data: bytes, path: Path) -> Sides:
    """The file as each side of its markers has it."""
    texts: dict[bytes, list[bytes]] = {b"<": [], b"=": [], b"|": []}
    within, has_base, number = b"", False, 1
    for number, line in enumerate(data.splitlines(keepends=True), 1):
        sign = marker[1] if (marker := _MARKER.fullmatch(line)) else None
        if sign and sign in _NEXT[within]:
            within, has_base = sign.strip(b">"), has_base or sign == b"|"
        elif sign in (b"<", b">"):
            raise _half_resolved(path, number)
        else:
            for side in [within] if within else texts:
                texts[side].append(line)
    if within:
        raise _half_resolved(path, number)
    ours, theirs, base = map(b"".join, texts.values())
    return Sides(ours, theirs, base if has_base else None)


def _half_resolved(path: Path, line: int) -> Refusal:
    fix = f"put them back with `git checkout --merge {path.name}`, or finish by hand"
    return Refusal(
        "damaged",
        about_file(path, advising("its merge markers don't pair up", fix, "finish the merge by hand"), line),
    )


def with_markers(one: bytes, other: bytes) -> bytes:
    """One file with markers around the lines in which these differ."""
    first, second = (text.splitlines() for text in (one, other))
    end, lines = line_end(one, 0).encode(), []
    for kind, a, b, c, d in SequenceMatcher(None, first, second).get_opcodes():
        tangled = [b"<<<<<<< one copy", *first[a:b], b"=======", *second[c:d], b">>>>>>> the other"]
        lines += first[a:b] if kind == "equal" else tangled
    return b"".join(line + end for line in lines)


def trackers_in(data: bytes, path: Path, known_rows: Collection[Point] = ()) -> list[Tracker]:
    """The file's tracker or, if rows share an ID, one for each of those rows."""
    try:
        return [parse_tracker(data, path, known_rows)]
    except Unreadable:
        return [parse_tracker(one, path, known_rows) for one in without_repeats(data, path)]


def without_repeats(data: bytes, path: Path) -> list[bytes]:
    """The file alone or, if rows share an ID, several copies that each have one of those rows.

    git leaves that when two devices have added points under different headings.
    """
    tracker = unread_tracker(data, path)
    with suppress(Unreadable):
        read_tables(tracker)
    rows: dict[str, list[Line]] = {}
    for table in tracker.tables:
        for line in table.table.rows:
            rows.setdefault(read_id(named_cells(line, table)["ID"]), []).append(line)
    if not (repeats := [lines for name, lines in rows.items() if name and len(lines) > 1]):
        return [data]
    return [
        spliced(
            data,
            [delete(data, line) for lines in repeats for line in lines if line != lines[kept % len(lines)]],
        )
        for kept in range(max(map(len, repeats)))
    ]
