"""The order in which a scanned page's lines are read, which a PDF gives by the order of their drawing."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from weakspot.material.readers.pdf.words import Word

Piece = list[Word]  # a line, or as much of one as lies in a column

_COLUMN_LINES, _COLUMN_WORDS = 3, 4
_WRAPPED_EMS = 1.45  # between the baselines within a cell


def in_reading_order(pieces: Sequence[Piece]) -> list[Piece]:
    """Prose goes down one column and then the next, and a table goes a cell at a time."""
    pieces = sorted(pieces, key=lambda piece: piece[0].baseline)
    gutters = {round(piece[0].left - piece[0].size / 2) for piece in pieces if len(piece) >= _COLUMN_WORDS}
    for gutter in sorted(gutters):
        bands = groupby(enumerate(pieces), key=lambda one: one[1][0].left < gutter < one[1][-1].right)
        for band in (list(band) for crosses, band in bands if not crosses):
            left = [piece for _, piece in band if piece[0].left < gutter]
            right = [piece for _, piece in band if piece[0].left >= gutter]
            if _is_a_column(left) and _is_a_column(right):
                parts = (pieces[: band[0][0]], left, right, pieces[band[-1][0] + 1 :])
                return [piece for part in parts for piece in in_reading_order(part)]
    return list(_by_cells(pieces))


def _is_a_column(pieces: Sequence[Piece]) -> bool:
    """Whether it has sentences that run on from line to line."""
    running_on = sum(len(piece) >= _COLUMN_WORDS and piece[0].text[0].islower() for piece in pieces)
    return running_on >= max(_COLUMN_LINES, len(pieces) / 5)


def _by_cells(pieces: Sequence[Piece]) -> Iterator[Piece]:
    cells: list[list[Piece]] = []
    for row in _rows(pieces):
        homes = [next((cell for cell in cells if _is_just_under(piece, cell[-1])), None) for piece in row]
        runs_on = (
            all(piece[0].text[0].islower() for piece in row) and cells and cells[0][0][0].text[0].isupper()
        )
        if len(cells) > 1 and all(homes) and (len(row) < len(cells) or runs_on):
            for piece, home in zip(row, homes, strict=True):
                (home or []).append(piece)
        else:
            yield from (piece for cell in cells for piece in cell)
            cells = [[piece] for piece in row]
    yield from (piece for cell in cells for piece in cell)


def _rows(pieces: Sequence[Piece]) -> Iterator[list[Piece]]:
    """The pieces that stand level, from left to right. Their words are put on one baseline."""
    rows: list[list[Piece]] = []
    for piece in pieces:
        if rows and piece[0].baseline - rows[-1][0][0].baseline < piece[0].size / 2:
            for word in piece:
                word.baseline = rows[-1][0][0].baseline
            rows[-1].append(piece)
        else:
            rows.append([piece])
    return (sorted(row, key=lambda piece: piece[0].left) for row in rows)


def _is_just_under(piece: Piece, above: Piece) -> bool:
    overlaps = piece[0].left < above[-1].right and above[0].left < piece[-1].right
    return overlaps and piece[0].baseline - above[0].baseline < _WRAPPED_EMS * piece[0].size
