"""The text of a joined tracker, from two copies and what was decided. Its schedules are still to be set."""

from codecs import BOM_UTF8
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import TypeVar

from weakspot.trackers.cells import margin, new_header, new_row, set_cells
from weakspot.trackers.model import SCHEDULE_COLUMNS
from weakspot.writer.joining.layout import (
    ROW,
    THERE,
    TOPIC,
    CopiedLines,
    CopiedRow,
    PartName,
    TakenApart,
    Values,
    place_of,
)
from weakspot.writer.splices import line_end

Item = TypeVar("Item")


def assembled(copies: Sequence[TakenApart], values: Values, bases: Sequence[TakenApart]) -> bytes:
    """Each line is as a copy has it, as far as can be, and line ends are the first copy's."""
    data = copies[0].tracker.data
    end = line_end(data, 0)
    text = end.join([*_Assembly(copies, values, bases).lines(), *copies[0].blank])
    start = BOM_UTF8 if data.startswith(BOM_UTF8) else b""
    return start + (text + end * data.endswith((b"\n", b"\r"))).encode()


def woven(lead: Collection[Item], other: Iterable[Item]) -> list[Item]:
    """The lead's items in its order. Each of the other's own comes before the next that they share."""
    known, waiting, before = set(lead), list[Item](), dict[Item, list[Item]]()
    for item in other:
        if item in known:
            before[item], waiting = waiting, []
        else:
            waiting.append(item)
    return [one for item in lead for one in (*before.get(item, ()), item)] + waiting


class _Assembly:
    def __init__(self, copies: Sequence[TakenApart], values: Values, bases: Sequence[TakenApart]) -> None:
        self.copies, self.values, self.bases = copies, values, bases
        self.queued: set[str] = set()
        self.own_columns: dict[str, list[str]] = defaultdict(list)  # in which each point has something
        for part, value in values.items():
            if part.kind == "cell" and value and part.name not in (ROW, TOPIC):
                self.own_columns[part.within].append(part.name)

    def lines(self) -> Iterator[str]:
        for section in self._order(lambda layout: layout.sections):
            yield from self._section(section)

    def _order(self, items_of: Callable[[TakenApart], Collection[Item]]) -> list[Item]:
        """The items of both copies, in the order of the one that has reordered them, if either has."""
        first, second = map(items_of, self.copies)
        for base in map(items_of, self.bases[:1]):
            shared = {*first} & {*second} & {*base}
            old, *new = ([item for item in items if item in shared] for items in (base, first, second))
            if new[0] == old != new[1]:
                return woven(second, first)
        return woven(first, second)

    def _section(self, section: str) -> list[str]:
        """A heading that was deleted stays for as long as anything is left under it."""
        heading, body, is_wanted = list[str](), list[str](), False
        for part in self._order(lambda layout: layout.sections.get(section, {})):
            holders = [layout for layout in self.copies if part in layout.sections.get(section, ())]
            value = self.values.get(part, THERE)
            piece = max(holders, key=lambda layout: layout.values.get(part) == value).sections[section][part]
            if part.kind == "heading":
                heading, is_wanted = piece.above + piece.lines, bool(value)
            elif part.kind == "table":
                table = self._table(part, piece)
                # One that a copy began the section with must not run into the other's text.
                body += (piece.above or [""] * bool(body)) + table if value or table[2:] else []
            elif value:
                body += piece.above + piece.lines
        return heading + body if body or is_wanted else []

    def _table(self, part: PartName, piece: CopiedLines) -> list[str]:
        def piece_in(layout: TakenApart) -> CopiedLines:
            return layout.sections.get(part.within, {}).get(part, CopiedLines([], []))

        pieces = [*map(piece_in, self.copies)]
        found = pieces[1].rows | pieces[0].rows
        names = self._order(lambda layout: piece_in(layout).rows)
        names = [name for name in names if self._belongs(name, part, piece)]
        used = (column for name in names if not piece.is_queue for column in self.own_columns[name])
        columns = [*dict.fromkeys([*self._order(lambda layout: piece_in(layout).columns), *sorted({*used})])]
        header = next((one.lines for one in pieces if one.columns == columns), new_header(columns))
        indent = margin(header[1])
        return [*header, *(self._row(name, found[name], columns, indent, piece) for name in names)]

    def _belongs(self, name: str, table: PartName, piece: CopiedLines) -> bool:
        is_a_point = any(name in layout.rows for layout in self.copies)
        if is_a_point and not self.values[PartName("cell", name, ROW)]:
            return False
        if piece.is_queue:
            is_repeated = name in self.queued
            self.queued.add(name)
            return not is_repeated
        return not is_a_point or self.values[PartName("cell", name, TOPIC)] == place_of(table)

    def _row(self, name: str, row: CopiedRow, columns: list[str], indent: str, piece: CopiedLines) -> str:
        cells = dict(row.cells)
        if not piece.is_queue and PartName("cell", name, ROW) in self.values:
            edited = (column for column in columns if column not in ("ID", *SCHEDULE_COLUMNS))
            cells |= {column: self.values.get(PartName("cell", name, column), "") for column in edited}
        elif name == row.text:  # it can't be read, and so is left as it is
            return row.text
        if row.columns != columns:
            return indent + new_row([cells.get(column, "") for column in columns])
        return set_cells(row.text, {place: cells.get(column, "") for place, column in enumerate(columns)})
