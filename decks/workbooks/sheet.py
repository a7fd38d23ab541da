"""One sheet of a workbook, whichever program saved it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple
from zipfile import ZipFile

from lxml import etree
from lxml.etree import _Element as Element

from weakspot.decks.model import MOST_CARDS
from weakspot.material.limits import LARGEST_TEXT_MIB, MIB, CannotRead

MOST_COLUMNS = 200
MOST_CELLS = 4_000_000
PICTURE = "a picture"
FORMULA_ERROR = "a formula's error"


class SheetCell(NamedTuple):
    text: str = ""  # as the sheet shows it
    day: date | None = None  # if it holds a date, which it may show without its year
    fault: str = ""  # what it holds that can't be read


@dataclass
class Allowance:
    """What a workbook may still hold. One stored cell can stand for millions, so all of those count."""

    rows: int = MOST_CARDS + 1
    cells: int = MOST_CELLS
    letters: int = LARGEST_TEXT_MIB * MIB

    def spend(self, *, rows: int = 0, cells: int = 0, letters: int = 0) -> None:
        self.rows, self.cells, self.letters = self.rows - rows, self.cells - cells, self.letters - letters
        self.check_rows(0)
        if self.cells < 0:
            raise CannotRead(f"it has over {MOST_CELLS:,} cells, which is the limit; split it")
        if self.letters < 0:
            raise CannotRead(f"its text is over {LARGEST_TEXT_MIB} MiB, which is the limit; split it")

    def check_rows(self, to_come: int) -> None:
        if to_come > self.rows:
            raise CannotRead(f"it has over {MOST_CARDS:,} rows, which is the limit; split it")


@dataclass
class Worksheet:
    """Rows count from 1, as on the screen, and columns from 0."""

    name: str
    allowance: Allowance
    is_hidden: bool = False
    rows: dict[int, dict[int, SheetCell]] = field(default_factory=dict)
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    pictured_rows: set[int] = field(default_factory=set)

    def put(self, row: int, column: int, cell: SheetCell) -> None:
        if not (cell.text or cell.fault):
            return
        if column >= MOST_COLUMNS:
            raise CannotRead(f"sheet “{self.name}” has over {MOST_COLUMNS} columns, which is the limit")
        self.allowance.spend(rows=row not in self.rows, cells=1, letters=len(cell.text))
        self.rows.setdefault(row, {})[column] = cell

    def merge_down(self, row: int, column: int, last_row: int) -> None:
        """A cell that spans several rows belongs to each of them that holds anything else."""
        if cell := self.rows.get(row, {}).get(column):
            self.allowance.spend(cells=max(last_row - row, 0))
            for below in filter(self.rows.__contains__, range(row + 1, last_row + 1)):
                self.put(below, column, cell)


def parsed(archive: ZipFile, part: str) -> Element:
    return etree.fromstring(archive.read(part), etree.XMLParser(resolve_entities=False))


def elements(archive: ZipFile, part: str, *names: str) -> Iterator[Element]:
    """Each element of these names once it is whole. It is emptied afterwards, to save memory."""
    with archive.open(part) as file:
        for _, element in etree.iterparse(
            file, tag=[f"{{*}}{name}" for name in names], resolve_entities=False
        ):
            yield element
            element.clear()


def attribute(element: Element, name: str, default: str = "") -> str:
    """An attribute in any namespace, since each format has had several."""
    return next((str(value) for key, value in element.items() if key.rpartition("}")[2] == name), default)
