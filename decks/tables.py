"""The tables in which someone has tracked their study by hand."""

from weakspot.decks.columns import PROGRESS, layout_of, names_asked_for, roles_in
from weakspot.decks.model import Deck, Options
from weakspot.decks.rows import add_rows
from weakspot.decks.text import from_note
from weakspot.material.blocks import Row
from weakspot.trackers.cells import split_cells
from weakspot.trackers.front_matter import split_front_matter
from weakspot.trackers.markup import from_cell
from weakspot.trackers.scan import Table, lines, scan
from weakspot.trackers.sections import POINTS, is_named


def find_tables(text: str) -> list[Table]:
    _, body = split_front_matter(text)
    return scan(lines(body.encode())).tables


def is_about_study(table: Table, options: Options) -> bool:
    names = split_cells(table.header.text)
    if any(not name.isdecimal() for name in options.columns.values()):
        return names_asked_for(names, options)
    roles = roles_in(names) | options.columns.keys()
    return (
        "answer" in roles or {"last", "due"} <= roles or bool(roles & {"point", "topic"} and roles & PROGRESS)
    )


def read_tables(deck: Deck, tables: list[Table], options: Options) -> None:
    """Add the cards of each table about study, or of every table if only the options name columns."""
    chosen = [table for table in tables if is_about_study(table, options)]
    for table in tables:
        names = _cells(table.header.text)
        if table not in chosen and (chosen or not options.columns):
            cause = "a table with no question and answer columns; name them with --column point=NAME"
            deck.lose(f"line {table.header.number} ({', '.join(names)[:80]})", cause)
            continue
        rows = [Row(line.number, cells) for line in table.rows if any(cells := _cells(line.text))]
        layout = layout_of(deck, names, rows, options, by_position=PROGRESS.isdisjoint(roles_in(names)))
        headings = [one for one in table.headings if not is_named(one, POINTS)]
        topic = "::".join(one.title for one in [one for one in headings if one.level > 1] or headings)
        add_rows(deck, layout._replace(every_row={"topic": topic}), rows, options, from_note)


def _cells(line: str) -> list[str]:
    return [from_cell(cell) for cell in split_cells(line)]
