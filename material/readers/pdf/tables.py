"""Find the tables among a page's paragraphs, by the columns that they stand in."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from weakspot.material.readers.pdf.paragraphs import Paragraph
from weakspot.material.text import is_wordy, word_count

Cells = list[Paragraph]  # an empty cell has no lines

_FEWEST_ROWS, _NEAR_ROWS, _LONGEST_NAME_WORDS = 3, 20, 5
_WIDEST_STEP = 3  # ems between the baselines of two rows


def with_tables(paragraphs: Sequence[Paragraph]) -> Iterator[Paragraph | list[Cells]]:
    """The paragraphs, with a table wherever three rows of them stand in the same columns."""
    rows: list[Cells] = []
    for paragraph in paragraphs:
        if rows and _is_beside(rows[-1][-1], paragraph):
            rows[-1].append(paragraph)
        else:
            rows.append([paragraph])
    for above, row in pairwise(rows):  # a header may leave its corner empty
        if len(above) == len(row) - 1 > 1 and above[0][0].left > row[0][0].right:
            above.insert(0, [])
    start = 0
    while start < len(rows):
        table, end = _table_at(rows, start)
        if len(table) >= _FEWEST_ROWS:
            yield table
            start = end
        else:
            yield from filter(None, rows[start])
            start += 1


def _table_at(rows: Sequence[Cells], start: int) -> tuple[list[Cells], int]:
    """The table that this row heads, and the index of the row after it.

    A merged cell may stand at any height, but it is drawn just before the first row that it covers.
    """
    table, end = [rows[start]], start + 1
    while len(table[0]) > 1 and end < len(rows):
        if len(rows[end]) == len(table[0]):
            row, taken = rows[end], 1
        elif not all(map(_is_a_name, filter(None, table[0]))):
            break
        elif len(rows[end]) == 1 and end + 1 < len(rows) and _is_a_group(rows[end][0], rows[end + 1], table):
            row, taken = [rows[end][0], *_in_columns(rows[end + 1], table)[1:]], 2
        elif any((row := _in_columns(rows[end], table))[1:]):
            taken = 1
        else:
            break
        if _is_wrapped(row, table[-1]):
            row = [above + below for above, below in zip(table.pop(), row, strict=True)]
        table.append(row)
        end += taken
    return table, end


def _is_wrapped(row: Cells, above: Cells) -> bool:
    """Whether it is only the next line of the last cell above. In two columns, it may be a group's member."""
    if len(row) < 3 or any(row[:-1]) or not above[-1]:
        return False
    line = row[-1][0]
    return line.text[:1].islower() and line.main.baseline - above[-1][-1].main.baseline < 1.5 * line.main.size


def _is_a_name(cell: Paragraph) -> bool:
    """Only under a header of names does a row with empty cells show a table, and not a drawing."""
    text = " ".join(line.text for line in cell)
    return not cell[0].is_code and is_wordy(text) and word_count(text) <= _LONGEST_NAME_WORDS


def _is_a_group(cell: Paragraph, members: Cells, table: Sequence[Cells]) -> bool:
    """Whether it is in the first column, and no higher than a row that leaves that column empty."""
    row = _in_columns(members, table)
    is_level_or_lower = cell[-1].main.baseline > members[-1][0].main.baseline - 3
    return bool(row) and not row[0] and is_level_or_lower and _columns_of(cell, table) == [0]


def _in_columns(cells: Cells, table: Sequence[Cells]) -> Cells:
    """A short row with its empty cells put in, or nothing if it does not go on with the table."""
    first = cells[-1][0]
    above = max(cell[-1].main.baseline for cell in table[-1][1:] if cell)
    if first.marker or first.is_code or not 0 < first.main.baseline - above < _WIDEST_STEP * first.main.size:
        return []
    row: Cells = [[] for _ in table[0]]
    for cell in filter(None, cells):
        columns = _columns_of(cell, table)
        if len(columns) != 1 or row[columns[0]]:
            return []
        row[columns[0]] = cell
    return row


def _columns_of(cell: Paragraph, table: Sequence[Cells]) -> list[int]:
    """Those that have some line straight above it."""
    left, right = min(line.left for line in cell), max(line.right for line in cell)
    rows = [table[0], *table[-_NEAR_ROWS:]]
    return [
        n
        for n in range(len(table[0]))
        if any(line.left < right and left < line.right for row in rows for line in row[n])
    ]


def _is_beside(left: Paragraph, right: Paragraph) -> bool:
    if left[0].marker or right[0].marker or max(len(left), len(right)) > 6:
        return False
    level = (
        left[0].main.baseline - 3 < right[-1].main.baseline
        and right[0].main.baseline - 3 < left[-1].main.baseline
    )
    return level and right[0].left > max(line.right for line in left)
