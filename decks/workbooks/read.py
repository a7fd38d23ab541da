"""The cards of a workbook. Each sheet is a table, whose cells are read as they are shown."""

from collections.abc import Iterator, Sequence
from zipfile import ZipFile

from weakspot.decks.columns import TITLE_ROWS, Layout, find_layout, header_among, roles_in
from weakspot.decks.legends import LEGEND, TitledTable, legends_among
from weakspot.decks.model import Deck, Options
from weakspot.decks.rows import add_rows
from weakspot.decks.struck import unmarked
from weakspot.decks.workbooks.ods import sheets_of_ods
from weakspot.decks.workbooks.sheet import Worksheet
from weakspot.decks.workbooks.xlsx import sheets_of_xlsx
from weakspot.material.blocks import Row
from weakspot.material.limits import LARGEST_DOCUMENT_MIB, MIB, CannotRead, UnusableFiles
from weakspot.material.readers.office import package
from weakspot.material.text import UNREAD, clean


def read_workbook(deck: Deck, options: Options) -> None:
    if deck.file.stat().st_size > LARGEST_DOCUMENT_MIB * MIB:
        raise CannotRead(f"it is over {LARGEST_DOCUMENT_MIB} MiB, which is the limit; split it")
    is_ods = deck.file.suffix.lower() == ".ods"
    program = "LibreOffice Calc" if is_ods else "Microsoft Excel"
    with package(deck.file, program), ZipFile(deck.file) as archive:
        sheets = list(sheets_of_ods(archive) if is_ods else sheets_of_xlsx(archive))
    for sheet in sheets:
        if sheet.is_hidden:
            deck.lose(_named(sheet), "a hidden sheet")
    sheets = [sheet for sheet in sheets if sheet.rows]
    if not sheets and not deck.losses:
        raise CannotRead("it holds no rows")
    parts = [Deck(deck.file, unit="row", progress=deck.progress) for _ in sheets]
    grids = [list(_shown_rows(part, sheet, options)) for part, sheet in zip(parts, sheets, strict=True)]
    causes = _passed_over(sheets, grids, options)
    for sheet, part, rows, cause in zip(sheets, parts, grids, causes, strict=True):
        if cause:
            deck.lose(_named(sheet), cause)
        elif len(sheets) == 1:
            _read_sheet(part, sheet, rows, options, topic="")
            deck.include(part, "")
        else:
            _read_one_of_several(deck, part, sheet, rows, options)


def _named(sheet: Worksheet) -> str:
    return f"sheet “{clean(sheet.name)}”"


def _shown_rows(deck: Deck, sheet: Worksheet, options: Options) -> Iterator[Row]:
    """The rows in sight. A hidden column is read only if it is named for a role, as covered answers are."""
    top = [sheet.rows[number] for number in sorted(sheet.rows)[:TITLE_ROWS]]
    filled = {column for cells in sheet.rows.values() for column in cells}
    names = {column: [cells[column].text for cells in top if column in cells][:1] for column in filled}
    in_sight = roles_in([name for column in filled - sheet.hidden_columns for name in names[column]])
    hidden = {
        column
        for column in filled & sheet.hidden_columns
        if not roles_in(names[column]) - in_sight and set(names[column]).isdisjoint(options.columns.values())
    }
    for column in sorted(hidden):
        deck.lose(f"column {column + 1}", "a hidden column")
    width = max(filled) + 1
    sheet.allowance.spend(cells=len(sheet.rows) * width - sum(map(len, sheet.rows.values())))
    for number, cells in sorted(sheet.rows.items()):
        texts = [""] * width
        for column in cells.keys() - hidden:
            texts[column] = UNREAD if cells[column].fault else cells[column].text
        if number in sheet.hidden_rows:
            deck.lose(deck.place(number), "a row that is hidden or filtered out")
        elif any(texts):
            yield Row(number, texts)


def _passed_over(sheets: Sequence[Worksheet], grids: Sequence[list[Row]], options: Options) -> list[str]:
    """For each sheet, why it holds no cards, or nothing if it may."""
    tables = [
        TitledTable(sheet.name, rows[0].cells if rows else [], rows[1:])
        for sheet, rows in zip(sheets, grids, strict=True)
    ]
    legends = legends_among(tables, options)
    has_header = [bool(rows) and header_among(rows, options) is not None for rows in grids]
    causes: list[str] = []
    for number, rows in enumerate(grids):
        if number in legends:
            causes.append(LEGEND)
        elif not has_header[number] and not any(map(_may_be_a_card, rows)):
            causes.append("a sheet with only one column; put each answer beside its question")
        elif any(has_header) and not has_header[number]:
            causes.append("a sheet whose columns have no names, beside one whose columns do; name them")
        else:
            causes.append("")
    return causes


def _may_be_a_card(row: Row) -> bool:
    return sum(map(bool, row.cells)) > 1 or "{{c" in "".join(row.cells)


def _read_one_of_several(deck: Deck, part: Deck, sheet: Worksheet, rows: list[Row], options: Options) -> None:
    try:
        _read_sheet(part, sheet, rows, options, topic=clean(sheet.name))
    except UnusableFiles as refusal:
        deck.lose(_named(sheet), refusal.faults[0].cause)
    else:
        deck.include(part, _named(sheet))


def _read_sheet(deck: Deck, sheet: Worksheet, rows: list[Row], options: Options, topic: str) -> None:
    layout, body = find_layout(deck, rows, options)
    readable = [row for row in body if _make_readable(deck, sheet, layout, row)]
    add_rows(deck, layout._replace(every_row={"topic": topic}), readable, options)


def _make_readable(deck: Deck, sheet: Worksheet, layout: Layout, row: Row) -> bool:
    """Give the row its whole dates, and empty what can't be read. False if its card needs such a cell."""
    place, is_readable = deck.place(row.line), True
    if row.line in sheet.pictured_rows:
        deck.lose(place, "a card with a picture, which is not read from a workbook")
        return False
    roles = {column: role for role, column in layout.columns.items()}
    for column, cell in sheet.rows[row.line].items():
        role = roles.get(column)
        if UNREAD in row.cells[column]:
            is_needed = role in ("point", "answer")
            fault = cell.fault or "a sign that can't be read"
            deck.lose(f"{place}, column {column + 1}", f"a {'card' if is_needed else 'cell'} with {fault}")
            row.cells[column], is_readable = "", is_readable and not is_needed
        elif cell.day and role in ("last", "due") and cell.text == unmarked(cell.text):
            row.cells[column] = cell.day.isoformat()
    return is_readable
