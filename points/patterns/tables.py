"""Table rows: what each says about the thing in its first column."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from weakspot.material import context
from weakspot.material.blocks import Block, Document
from weakspot.material.english import content_words
from weakspot.material.text import bare, colon_after, markdown, word_count
from weakspot.points.candidates import Found
from weakspot.points.grounding import YEAR, is_debris
from weakspot.points.patterns import cues
from weakspot.points.patterns.merged_cells import PlainRow, PlainTable, plain_table
from weakspot.trackers.markup import escape

_TIMETABLE = re.compile(
    r"week|lecture|due|due date|deadline|room|readings?|slides?|links?|grade|weight|e-?mail|assignment"
    r"|version",
    re.I,
)
_FEATURES = re.compile(
    r"|features?|propert(?:y|ies)|characteristics?|aspect|attribute|criteri(?:on|a)|basis", re.I
)
_REMARKS = re.compile(r"notes?|comments?|remarks", re.I)
_FIGURE = re.compile(r"[-−+($£€¥]* ?\d[\d., /×^⁰¹²³⁴-⁹]*[%)]?\W*")
_BLANK = ("", "-", "–", "—", "n/a", "…", "...")
_MOST_POINTS, _LONGEST_ANSWER_WORDS = 8, 90


def find_in_tables(document: Document, blocks: Sequence[Block]) -> Iterator[Found]:
    for index, block in enumerate(blocks):
        if block.kind != "table" or len(block.rows) < 2 or context.is_example(blocks, index):
            continue
        table = plain_table(block.rows)
        if table.rows and _is_worth_learning(table):
            points = list(_points(table, table.title or block.heading or document.title))
            yield from _most_mentioned(points, table.rows, blocks)


def _most_mentioned(points: list[Found], rows: Sequence[PlainRow], blocks: Sequence[Block]) -> list[Found]:
    """Of a long table, the rows whose things the text speaks of most."""
    if len(points) <= _MOST_POINTS:
        return points
    uses = Counter(word for block in blocks for word in content_words(block.text))
    mentions = {
        row.line: min((uses[word] for word in content_words(row.cells[0])), default=0) for row in rows
    }
    return sorted(points, key=lambda point: -mentions[point.line])[:_MOST_POINTS]


def _is_worth_learning(table: PlainTable) -> bool:
    """Timetables, ledgers and columns of sample figures are not."""
    names, rows = table.names, table.rows
    cells = [bare(cell) for row in rows for cell in row.cells[1:] if bare(cell)]
    figures = sum(bool(_FIGURE.fullmatch(cell) and not YEAR.fullmatch(cell)) for cell in cells)
    is_ledger = any(bare(row.cells[0]).lower().startswith("total") for row in rows)
    is_timetable = any(_TIMETABLE.fullmatch(bare(name)) for name in (*table.grouped_by, *names))
    # Many rows that all begin alike are there to be looked up, such as one command for each editor.
    is_lookup = len(rows) > 8 and len({bare(row.cells[-1])[:20] for row in rows}) == 1 and len(names) == 2
    distinct = len({row.thing for row in rows}) == len(rows)
    return distinct and figures * 2 <= len(cells) and not (is_ledger or is_timetable or is_lookup)


def _points(table: PlainTable, heading: str) -> Iterator[Found]:
    """One a row, with all that the row says."""
    names, rows = table.names, table.rows
    columns = [n for n in range(1, len(names)) if n == 1 or not _REMARKS.fullmatch(bare(names[n]))]
    is_a_timeline = len(rows) > 2 and all(YEAR.fullmatch(bare(row.cells[1])) for row in rows)
    for row in rows:
        cells = {names[n]: row.cells[n] for n in columns if _says_something(row.cells[n])}
        told = " ".join(map(bare, cells.values()))
        thing = bare(row.cells[0])
        is_named = (word_count(row.cells[0]) <= 12 or thing.endswith("?")) and not is_debris(thing)
        if cells and is_named and word_count(told) <= _LONGEST_ANSWER_WORDS:
            point = _point(names[0], row, cells, heading)
            if row.groups:  # what it says may hold only within them, so it defines no term
                point = Found("\n".join([*row.groups, point.cue]), point.answer, point.line)
            yield point._replace(is_dated=is_a_timeline)


def _says_something(cell: str) -> bool:
    shown = bare(cell)
    return shown.lower() not in _BLANK and not context.points_elsewhere(cell) and not is_debris(shown)


def _point(corner: str, row: PlainRow, cells: dict[str, str], heading: str) -> Found:
    thing = row.cells[0]
    is_vague = _FEATURES.fullmatch(bare(corner))
    about = f"{escape(heading) if is_vague else markdown(corner)}: {markdown(thing)}"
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
    if not cue and is_vague:
        cue = f"{markdown(name)}: {markdown(thing).rstrip(':')}?"
    return Found(cue or f"{about}\n{markdown(name).rstrip('?:')}?", markdown(text), row.line)
