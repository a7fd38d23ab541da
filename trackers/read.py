"""Read a tracker, gathering every problem in one pass."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import islice
from pathlib import Path

from weakspot.home.messages import Message, filled_in
from weakspot.home.places import Subject
from weakspot.trackers.cells import split_cells
from weakspot.trackers.encoding import check_bytes
from weakspot.trackers.fields import Cells, read_id, read_point, read_spot
from weakspot.trackers.markup import plain
from weakspot.trackers.model import POINT_COLUMNS, QUEUE_COLUMNS, TAGS, NamedTable, Point, QueueEntry, Tracker
from weakspot.trackers.problems import START_AFRESH, NoTable, Problem, Unreadable, warning
from weakspot.trackers.scan import Line, Table, lines, scan
from weakspot.trackers.sections import WEAK_SPOTS, is_named, name_key

_COLUMN_NAMES = {name_key(name): name for name in (*POINT_COLUMNS, *QUEUE_COLUMNS, TAGS)}
_STRAY_ROW = re.compile(r"\s*\|?\s*\**(?:ID|[A-Z]{1,3}\d+)\**\s*\|.*\|", re.I)
_RUN_FIX = "run `weakspot check --fix`"
_JOIN_IT = Message("join the two sides with `weakspot sync`", "join the two sides on the subject's page")
_END_IT = "end the line if you meant that"
_BROKEN = ("empty", "damaged", "encoding", "no-subject")


def read_tracker(subject: Subject, earlier: Iterable[Point] = ()) -> Tracker:
    """The subject's tracker as it is on disk. Raises Unreadable if the file as a whole can't be used.

    The points of an `earlier` reading only save time: an unchanged row is not parsed again.
    """
    try:
        data = _bytes_of(subject)
        tracker = parse_tracker(data, subject.path, earlier)
        if not tracker.points and not tracker.left_out and _had_rows(subject):
            raise Unreadable("empty", subject.path, [Problem(1, "every row is gone", START_AFRESH)])
        if _is_cut_off(subject, tracker.data):
            problem = Problem(len(tracker.data.splitlines()), "the file is cut off in this row", _END_IT)
            raise Unreadable("damaged", subject.path, [problem])
        return tracker
    except Unreadable as error:
        if error.code == "no-subject" and _has_copies(subject):
            cause = "a sync tool has left only conflict copies of this tracker"
            fix = Message(
                f"join them with `weakspot sync {subject.argument}`", "join them on the subject's page"
            )
            raise Unreadable(error.code, subject.path, [Problem(1, cause, fix)]) from None
        if error.code not in _BROKEN or not subject.last_good.exists():
            raise
        *others, last = error.problems
        how = Message(f"`weakspot restore {subject.argument}`", "Restore")
        way_back = filled_in("{}, or bring back the last good copy with {}", last.fix, how)
        raise type(error)(error.code, subject.path, [*others, last._replace(fix=way_back)]) from None


def _has_copies(subject: Subject) -> bool:
    from weakspot.home.conflicts import conflict_copies  # here, so that a usual turn skips the import

    return bool(conflict_copies(subject.file))


def _had_rows(subject: Subject) -> bool:
    """Whether the last good copy has rows, which a file cut off under its header must not replace."""
    try:
        return len(parse_tracker(subject.last_good.read_bytes(), subject.last_good).points) > 1
    except (OSError, Unreadable):
        return False


def _is_cut_off(subject: Subject, data: bytes) -> bool:
    """Whether the data stops within a row that the last good copy completes, as a half-saved file does."""
    unended = b"\n" + data[data.rfind(b"\n") + 1 :]
    try:
        good = subject.last_good.read_bytes() if b"|" in unended else b""
    except OSError:
        return False
    rest_of_row, _, below = good.partition(unended)[2].partition(b"\n")
    return len(data) < len(good) and b"|" in rest_of_row and bool(below.strip())


def _bytes_of(subject: Subject) -> bytes:
    try:
        return subject.file.read_bytes()
    except FileNotFoundError:
        make_it = Message("check the name, or make it with `weakspot ingest`", "choose a subject under Today")
        fix = "put it back" if subject.state.exists() else make_it
        raise Unreadable("no-subject", subject.path, [Problem(1, "there is no such tracker", fix)]) from None
    except OSError as error:
        problem = Problem(1, f"can't be read ({error.strerror})", "check the path and its permissions")
        raise Unreadable("disk", subject.path, [problem]) from None
    except MemoryError:
        problem = Problem(1, "the file is too large for this computer's memory", "check that it is a tracker")
        raise Unreadable("disk", subject.path, [problem]) from None


def parse_tracker(data: bytes, path: Path, earlier: Iterable[Point] = ()) -> Tracker:
    known = {point.line.text: point for point in earlier}
    read_tables(tracker := unread_tracker(data, path, known), known)
    return tracker


def unread_tracker(data: bytes, path: Path, known: Mapping[str, Point] = {}) -> Tracker:
    """A tracker with its settings and its outline, whose tables are still to be read."""
    from weakspot.trackers import front_matter  # here, so that a turn with an index skips PyYAML

    check_bytes(data, path)
    front = front_matter.read_front_matter(lines(data))
    body = islice(lines(data), front.closing.number if front.closing else 0, None)
    outline = scan(_sharing_text(body, known) if known else body)
    tracker = Tracker(path, data, front, front_matter.read_settings(front, path), outline)
    if isinstance(exam := front_matter.read_exam(front), Problem):
        tracker.problems.append(exam)
    return tracker


def _sharing_text(body: Iterable[Line], known: Mapping[str, Point]) -> Iterator[Line]:
    """The lines, with the text of a known row held once, since text is a third of a tracker's memory."""
    for number, start, end, stop, text in body:
        yield Line(number, start, end, stop, same.line.text if (same := known.get(text)) else text)


def read_tables(tracker: Tracker, known: Mapping[str, Point] = {}) -> None:
    """Fill in the rows and the problems from the tracker's outline. Raises Unreadable if it is damaged."""
    outline, damage = tracker.outline, []
    if markers := [line.number for line in outline.conflict_markers]:
        cause = f"merge markers on {'lines' if len(markers) > 1 else 'line'} {', '.join(map(str, markers))}"
        damage.append(Problem(markers[0], cause, _JOIN_IT))
    for table in outline.tables:
        _name_table(tracker, table)
    damage += _read_points(tracker, known)
    _read_queue(tracker)
    tracker.problems += _hidden_rows(tracker)
    tracker.problems.sort()
    if not tracker.tables and not damage:
        fix = Message(
            "if it is a table or deck of your own, use `weakspot import NAME FILE`; if not, check the path",
            "if it is a table or deck of your own, upload it as cards",
        )
        problem = Problem(1, "no table has ID and Point columns", fix)
        raise NoTable("damaged", tracker.path, [*tracker.problems, problem])
    if damage:
        raise Unreadable("damaged", tracker.path, damage[:1] if markers else tracker.problems + damage)


@lru_cache(maxsize=64)
def column_names(header: str) -> list[str]:
    return [_COLUMN_NAMES.get(name_key(plain(cell)), "") for cell in split_cells(header)]


def _name_table(tracker: Tracker, table: Table) -> None:
    """File a table as a points table or a queue, by its columns and its section."""
    names = column_names(table.header.text)
    columns = {name: names.index(name) for name in names if name}
    at = table.header.number
    if "ID" not in columns:
        return
    if not any(is_named(heading, WEAK_SPOTS) for heading in table.headings):
        if "Point" not in columns:
            return
        kept_in, needed = tracker.tables, ["Marks", "Last", "Due"]
        if tracker.settings.scheduler == "fsrs":
            needed.append("Memory")
    elif "Point" in columns and not {"Since", "Re-test"} & columns.keys():
        cause = "a points table under Weak spots is not read"
        tracker.problems.append(warning(at, cause, "move it above that heading"))
        return
    else:
        kept_in, needed = tracker.queues, ["Since", "Re-test", "Note"]
    lacks = tuple(name for name in needed if name not in columns)
    if lacks:
        tracker.problems.append(lacking_columns(table, lacks))
    for name in columns:
        if names.count(name) > 1:
            tracker.problems.append(warning(at, f"only the first {name} column is read", "rename the other"))
    kept_in.append(NamedTable(table, columns, len(names), lacks))


def lacking_columns(table: Table, lacks: tuple[str, ...]) -> Problem:
    cause = f"the table has no {' or '.join(lacks)} column, which a save needs"
    return Problem(table.header.number, cause, _RUN_FIX)


def named_cells(line: Line, within: NamedTable) -> Cells:
    return _by_name(split_cells(line.text), within)


def _by_name(cells: list[str], within: NamedTable) -> Cells:
    cells += [""] * (within.width - len(cells))
    return {name: cells[column] for name, column in within.columns.items()}


def _rows(tables: list[NamedTable]) -> Iterator[tuple[Line, NamedTable]]:
    return ((line, within) for within in tables for line in within.table.rows)


def _cells(line: Line, within: NamedTable) -> tuple[Cells, Problem | None]:
    """A row's cells, or none if all are empty, with its problem if it has too many."""
    cells, problem = split_cells(line.text), None
    if len(cells) > within.width:
        cause = f"the row has {len(cells)} cells and its table has {within.width}"
        problem = Problem(line.number, cause, "write a pipe inside a cell as \\|")
    return _by_name(cells, within) if any(cells) else {}, problem


def _read_points(tracker: Tracker, known: Mapping[str, Point]) -> list[Problem]:
    """Fill in the points, and return the repeated IDs. `known` has rows that were parsed before, by text."""
    points: dict[str, Point] = {}
    first_lines: dict[str, int] = {}
    repeats = []
    for line, within in _rows(tracker.tables):
        same = known.get(line.text)
        if same and same.within.table.header.text == within.table.header.text and same.id not in first_lines:
            points[same.id], first_lines[same.id] = same.moved_to(line, within), line.number
            continue
        cells, problem = _cells(line, within)
        if not cells:
            continue
        point_id = read_id(cells["ID"])
        if not cells["Point"]:
            fix = "write its question, or put a blank line above it if it is prose"
            problem = problem or Problem(line.number, "the row has no Point", fix, is_error="|" in line.text)
        elif not point_id:
            problem = problem or Problem(line.number, "the row has no ID", _RUN_FIX)
        elif (first := first_lines.setdefault(point_id, line.number)) != line.number:
            cause = f"the ID {point_id} is on both line {first} and line {line.number}"
            repeats.append(
                Problem(
                    line.number, cause, "give one of them a new ID, or run `weakspot sync` to have it done"
                )
            )
        if not problem:
            try:
                points[point_id] = read_point(cells, line, within)
                continue
            except ValueError as error:
                problem = Problem(line.number, str(error), "write it as YYYY-MM-DD")
        tracker.problems.append(problem)
        tracker.left_out[point_id] = problem
    tracker.points = points
    return repeats


def _read_queue(tracker: Tracker) -> None:
    queue: dict[str, QueueEntry] = {}
    for line, within in _rows(tracker.queues):
        cells, problem = _cells(line, within)
        if not cells:
            continue
        point_id = read_id(cells["ID"])
        if not problem and point_id in queue:
            cause = f"{point_id} is a weak spot on line {queue[point_id].line.number} already"
            problem = warning(line.number, cause, "delete one of the two")
        if not problem:
            try:
                queue[point_id] = QueueEntry(read_spot(cells), line, within)
                continue
            except ValueError as error:
                problem = Problem(line.number, str(error), "write it as YYYY-MM-DD")
        tracker.problems.append(problem)
    tracker.queue = queue


def _hidden_rows(tracker: Tracker) -> Iterator[Problem]:
    """Rows that GFM does not see, which would otherwise drop out of study unnoticed."""
    previous = 0
    for line in tracker.outline.prose:
        if _STRAY_ROW.match(line.text):
            if line.number != previous + 1:
                fix = "delete the blank line above, or give it a header and a |---| line of equal width"
                yield warning(line.number, "this looks like a row, but it is in no table", fix)
            previous = line.number
    if opener := tracker.outline.unclosed:
        yield warning(opener.number, "this fence or comment hides the rest of the file", "close it")
