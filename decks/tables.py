"""The tables in which someone has tracked their study by hand."""

from collections.abc import Sequence

from weakspot.decks import advice
from weakspot.decks.columns import PROGRESS, layout_of, names_asked_for, roles_in
from weakspot.decks.legends import LEGEND, TitledTable, legends_among
from weakspot.decks.model import Deck, Options
from weakspot.decks.rows import add_rows
from weakspot.decks.text import from_note
from weakspot.home.messages import filled_in
from weakspot.material.blocks import Row
from weakspot.trackers.cells import split_cells
from weakspot.trackers.markup import from_cell
from weakspot.trackers.scan import Heading, Table
from weakspot.trackers.sections import POINTS, is_named


def is_about_study(table: Table, options: Options) -> bool:
    names = split_cells(table.header.text)
    if any(not name.isdecimal() for name in options.columns.values()):
        return names_asked_for(names, options)
    roles = roles_in(names) | options.columns.keys()
    return (
        "answer" in roles or {"last", "due"} <= roles or bool(roles & {"point", "topic"} and roles & PROGRESS)
    )


def read_tables(deck: Deck, tables: list[Table], options: Options, *, has_checklist: bool) -> None:
    """Add the cards of each table about study, or of every table if only the options name columns."""
    chosen = [table for table in tables if is_about_study(table, options)]
    grids = [_grid(table) for table in tables]
    legends = legends_among(grids, options, has_checklist=has_checklist)
    for number, (table, (_, names, rows)) in enumerate(zip(tables, grids, strict=True)):
        place = f"line {table.header.number} ({', '.join(names)[:80]})"
        if number in legends:
            deck.lose(place, LEGEND)
        elif table not in chosen and (chosen or not options.columns):
            form = "a table with no question and answer columns; name them {}"
            deck.lose(place, filled_in(form, advice.WITH_QUESTION_COLUMN))
        else:
            layout = layout_of(deck, names, rows, options)
            topic = "::".join(topic_under(table.headings))
            add_rows(deck, layout._replace(every_row={"topic": topic}), rows, options, from_note)


def topic_under(headings: Sequence[Heading]) -> list[str]:
    """The topic of what is under these headings. The file's title counts only if there is no other."""
    named = [one for one in headings if not is_named(one, POINTS)]
    return [one.title for one in [one for one in named if one.level > 1] or named]


def _grid(table: Table) -> TitledTable:
    rows = [Row(line.number, cells) for line in table.rows if any(cells := _cells(line.text))]
    return TitledTable(table.headings[-1].title if table.headings else "", _cells(table.header.text), rows)


def _cells(line: str) -> list[str]:
    return [from_cell(cell) for cell in split_cells(line)]
