"""Table rows: what each says about the thing in its first column."""

import re
from collections.abc import Iterator, Sequence

from weakspot.material.blocks import Block, Document, Found, Row
from weakspot.material.finders import cues
from weakspot.material.text import bare, colon_after, markdown, word_count

_TIMETABLE = re.compile(
    r"week|lecture|due|due date|deadline|room|readings?|slides?|links?|grade|weight|e-?mail|assignment"
    r"|version",
    re.I,
)
_INDEX = re.compile(r"#|no\.?|n|nr\.?|id|step", re.I)
_FEATURES = re.compile(
    r"|features?|propert(?:y|ies)|characteristics?|aspect|attribute|criteri(?:on|a)|basis", re.I
)
_REMARKS = re.compile(r"notes?|comments?|remarks", re.I)
_YES_OR_NO = re.compile(r"(?:yes|no|some|sometimes|true|false|present|absent|y|n)\b|[✓✔✗✘✅❌+×]\W?$", re.I)
_FIGURE = re.compile(r"[-−($£€]*[\d.,]+[%)]?")
_BLANK = ("", "-", "–", "—", "n/a", "…", "...")
_MOST_POINTS_A_ROW = 4


def find_in_tables(document: Document, blocks: Sequence[Block]) -> Iterator[Found]:
    for block in blocks:
        if block.kind != "table" or len(block.rows) < 2:
            continue
        header, *rows = block.rows
        if _INDEX.fullmatch(bare(header.cells[0])):
            header, *rows = (Row(row.line, row.cells[1:]) for row in block.rows)
        rows = [row for row in rows if len(row.cells) == len(header.cells) > 1 and bare(row.cells[0])]
        if rows and _is_worth_learning(header, rows):
            yield from _points(header, rows, block.heading or document.title)


def _is_worth_learning(header: Row, rows: Sequence[Row]) -> bool:
    """Timetables, ledgers and columns of sample figures are not."""
    cells = [bare(cell) for row in rows for cell in row.cells if bare(cell)]
    figures = sum(bool(_FIGURE.fullmatch(cell)) for cell in cells)
    is_ledger = any(bare(row.cells[0]).lower().startswith("total") for row in rows)
    is_timetable = any(_TIMETABLE.fullmatch(bare(name)) for name in header.cells)
    # Many rows that all begin alike are there to be looked up, such as one command for each editor.
    is_lookup = (
        len(rows) > 8 and len({bare(row.cells[-1])[:20] for row in rows}) == 1 and len(header.cells) == 2
    )
    distinct = len({bare(row.cells[0]) for row in rows}) == len(rows)
    return distinct and figures * 2 <= len(cells) and not (is_ledger or is_timetable or is_lookup)


def _points(header: Row, rows: Sequence[Row], heading: str) -> Iterator[Found]:
    columns = range(1, len(header.cells))
    # A yes or a no is a coin toss alone, so those columns are asked together.
    flags = [
        n for n in columns if sum(bool(_YES_OR_NO.match(bare(r.cells[n]))) for r in rows) > len(rows) * 0.7
    ]
    others = [
        n for n in columns if n not in flags and not (n > 1 and _REMARKS.fullmatch(bare(header.cells[n])))
    ]
    groups = [[n] for n in others] if len(others) <= _MOST_POINTS_A_ROW else [others]
    for row in rows:
        for group in [*groups, flags]:
            cells = {header.cells[n]: row.cells[n] for n in group if _says_something(row.cells[n])}
            if cells and (word_count(row.cells[0]) <= 12 or bare(row.cells[0]).endswith("?")):
                yield _point(header.cells[0], row, cells, heading)


def _says_something(cell: str) -> bool:
    return bare(cell).lower() not in _BLANK and not cues.points_elsewhere(cell)


def _point(corner: str, row: Row, cells: dict[str, str], heading: str) -> Found:
    thing = row.cells[0]
    about = f"{markdown(corner) or markdown(heading)}: {markdown(thing)}"
    if len(cells) > 1:
        asked = " ".join(f"{markdown(name).rstrip('?:')}?" for name in cells)
        told = (f"{markdown(name)}{colon_after(name)} {markdown(text)}" for name, text in cells.items())
        return Found(f"{about}\n{asked}", "\n".join(told), row.line)
    [(name, text)] = cells.items()
    if bare(thing).endswith("?") or bare(corner).lower() in ("question", "q", "front"):
        return Found(markdown(thing), markdown(text), row.line)
    if cues.MEANING.fullmatch(bare(name)) or not bare(name):
        return Found(
            cues.ask_meaning(thing), markdown(text), row.line, cues.term_key(thing), cues.ENTRY_STRENGTH
        )
    # Things may run down the side or across the top.
    cue = cues.ask_attribute(thing, name) or cues.ask_attribute(name, thing)
    if not cue and not bare(corner):  # so there is no telling which way it runs
        cue = cues.under_heading(
            f"{markdown(thing).rstrip(':')} – {markdown(name).rstrip('?:')}?", heading, text
        )
    if not cue and _FEATURES.fullmatch(bare(corner)):
        cue = f"{markdown(name)}: {markdown(thing).rstrip(':')}?"
    return Found(cue or f"{about}\n{markdown(name).rstrip('?:')}?", markdown(text), row.line)
