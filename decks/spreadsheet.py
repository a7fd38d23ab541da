"""CSV in which no cell can act as a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

# A cell that already opens with apostrophes before such a sign gets one more, so that reading can undo it.
_FORMULA = re.compile(r"'*(?:[\t\r\n]|[\s\u200b\ufeff]*[=+\-@＝＋－＠])")


def guarded(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) else cell


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def csv_bytes(rows: Iterable[Sequence[str]]) -> bytes:
    """A CSV file, with a BOM so that Excel takes it for UTF-8, and quoted so that no `;` starts a cell."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(map(guarded, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")
