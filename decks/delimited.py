"""CSV and TSV as spreadsheets save them, and Anki's text exports, which add `#key:value` lines."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from weakspot.decks import advice
from weakspot.decks.columns import Layout, find_layout, layout_of
from weakspot.decks.model import MOST_CARDS, Deck, Options
from weakspot.decks.quizlet import refuse_if_cut_wrongly, separators_of, split_cards
from weakspot.decks.rows import add_rows
from weakspot.home.messages import filled_in
from weakspot.material.blocks import Row
from weakspot.material.limits import CannotRead

_SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ",", "pipe": "|", "colon": ":", "space": " "}
_DIRECTIVE = re.compile(
    r"\"?#(separator|html|tags|columns|notetype|deck|if matches|(?:guid|notetype|deck|tags) column):(.*)"
    r"|\"?(sep)=(.)\"?[,;\t]*",
    re.I,
)
_ROLES = {"guid column": "guid", "notetype column": "type", "deck column": "topic", "tags column": "tags"}
_LINES_SAMPLED = 200


def read_delimited(deck: Deck, text: str, options: Options) -> None:
    if text.count("\n") > MOST_CARDS * 5:
        raise CannotRead(f"it has over {MOST_CARDS * 5:,} lines, which is the limit; split it")
    lines = text.split("\n")
    said: dict[str, str] = {}
    for number, line in enumerate(lines):
        if found := _DIRECTIVE.fullmatch(line):
            said["separator" if found[3] else found[1].lower()] = found[4] or _unpadded(
                found[1].lower(), found[2], line
            )
            lines[number] = ""
        elif line.strip(',;\t "'):
            break
    if not said and (separators := separators_of(text, options)):
        sides, cards = separators
        parted = f"{cards!r} parts its cards, and {sides!r} their sides"
        deck.remarks.append(filled_in("Took it that {}. If not, {}.", parted, advice.USE_BOTH_SEPARATORS))
        rows = _within_limit(split_cards(deck, text, sides, cards))
        add_rows(deck, *find_layout(deck, rows, options), options)
        return
    named = said.get("separator", "")
    separator = _SEPARATORS.get(named.strip().lower()) or (named if len(named) == 1 else "")
    separator = separator if separator not in ("", '"') else _likeliest(deck, lines)
    rows = _within_limit(_records(deck, lines, separator))
    if said.keys() - {"separator"}:
        layout = _anki_layout(deck, rows, said, separator, options)
    else:
        layout, rows = find_layout(deck, rows, options)
        if not said and not any(layout.names):
            refuse_if_cut_wrongly(deck, rows, separator, lines)
    if options.html is None and "html" in said:
        options = options._replace(html=said["html"].strip().lower() == "true")
    add_rows(deck, layout, rows, options)


def _unpadded(key: str, value: str, line: str) -> str:
    """A header line's value, without the quotes and the empty cells that a spreadsheet saves it with."""
    if key == "separator" and value[:1] in tuple(",;\t"):
        return value[0]
    value = re.sub(r'(?:[,;\t](?:"")? *)+$', "", value[:1000])
    return value.removesuffix('"').replace('""', '"') if line.startswith('"') else value


def _within_limit(records: Iterator[Row]) -> list[Row]:
    rows = list(islice(records, MOST_CARDS + 2))
    if len(rows) > MOST_CARDS + 1:
        raise CannotRead(f"it has over {MOST_CARDS:,} rows, which is the limit; split it")
    if not rows:
        raise CannotRead("it holds no rows")
    return rows


def _records(deck: Deck, lines: list[str], separator: str) -> Iterator[Row]:
    """The rows that are not empty, each with the line that it starts on."""
    reader = csv.reader(
        (f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=separator != " ", strict=True
    )
    while reader.line_num < len(lines):
        start = reader.line_num + 1
        try:
            cells = next(reader)
        except csv.Error as error:
            if "limit" in str(error):
                raise deck.refusal(start, "a cell is far too long; look for an unclosed quote") from None
            if reader.line_num > start or "end of data" in str(error):
                fix = 'close it, and write a quote inside a cell as ""'
                raise deck.refusal(start, f"a quote opens a cell and is not closed; {fix}") from None
            cells = lines[start - 1].split(separator)  # typed by hand, as in `"Hi" in French`
        if any(cells := [cell.strip() for cell in cells]):
            yield Row(start, cells)


def _likeliest(deck: Deck, lines: list[str]) -> str:
    """The separator that gives the most rows of one width. Commas come last, since prose has them too."""
    sample = [f"{line[:5000]}\n" for line in lines[:_LINES_SAMPLED] if line.strip()]

    def share(separator: str) -> float:
        try:
            rows = [row for row in csv.reader(sample, delimiter=separator) if any(row)]
        except csv.Error:
            return 0
        widths = Counter(len(row) for row in rows if len(row) > 1)
        return (widths.total() if separator == "\t" else max(widths.values(), default=0)) / (len(rows) or 1)

    best = max("\t;,|", key=share)
    if not share(best):
        fix = "put a tab, a comma or a semicolon between each question and its answer"
        raise CannotRead(filled_in("it has only one column; {}, or {}", fix, advice.USE_SIDES))
    return best


def _anki_layout(
    deck: Deck, rows: list[Row], said: dict[str, str], separator: str, options: Options
) -> Layout:
    stated = {role: said[key].strip() for key, role in _ROLES.items() if key in said}
    width = max(len(row.cells) for row in rows)
    if width == 1 and not any("{{c" in row.cells[0] for row in rows):
        raise deck.refusal(
            rows[0].line, f"no row holds the separator {separator!r}; correct its #separator line"
        )
    # An editor may have trimmed the tab before an empty last column.
    width += str(width + 1) in stated.values()
    names = [name.strip() for name in said.get("columns", "").split(separator)]
    options = options._replace(columns={**stated, **options.columns})
    layout = layout_of(deck, (names + [""] * width)[:width], rows, options)
    every_row = {
        "topic": said.get("deck", ""),
        "tags": said.get("tags", ""),
        "type": said.get("notetype", ""),
    }
    return layout._replace(every_row=every_row)
