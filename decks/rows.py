"""The rows of a spreadsheet or a Markdown table, as cards."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from weakspot.decks import advice
from weakspot.decks.cloze import as_a_gap, cloze_numbers, gapped, joined
from weakspot.decks.columns import PROGRESS, Layout, unused_columns
from weakspot.decks.html import from_html, looks_like_html
from weakspot.decks.keys import key_of_words
from weakspot.decks.model import (
    OUR_GUID,
    Deck,
    DeckCard,
    LeftOut,
    Options,
    check_size,
    guid_key,
)
from weakspot.decks.progress import is_unseen, order_shown_by, read_day, read_marks, read_status
from weakspot.decks.spreadsheet import unguarded
from weakspot.decks.text import from_typed, tidy
from weakspot.home.messages import filled_in
from weakspot.material.blocks import Row
from weakspot.trackers.dates import AmbiguousDate
from weakspot.trackers.fields import read_memory
from weakspot.trackers.markup import escape, plain
from weakspot.trackers.model import Schedule

Convert = Callable[[str], str]
Cells = Mapping[str, str]  # by role
Named = list[tuple[str, str]]  # cells, each after its column's name


def add_rows(
    deck: Deck, layout: Layout, rows: Sequence[Row], options: Options, convert: Convert | None = None
) -> None:
    """Add the rows to the deck as cards. Columns with no role go into the notes, so that nothing is lost."""
    others = unused_columns(len(layout.names), layout.columns, rows)
    if rows:
        _describe(deck, layout, others)
    dated = [number for role, number in layout.columns.items() if role in ("last", "due")]
    if not options.dates and (order := order_shown_by(row.cell(n) for row in rows for n in dated)):
        options = options._replace(dates=order)
        deck.remarks.append(f"Read its dates as {order}, the only order that fits them all.")
    reader = _RowReader(deck, layout, others, options, convert)
    for row in deck.each(rows, len(rows)):
        with deck.reading(deck.place(row.line)):
            reader.add(row)


@dataclass
class _RowReader:
    """Makes cards of the rows of one table."""

    deck: Deck
    layout: Layout
    others: Sequence[int]  # the columns with no role
    options: Options
    convert: Convert | None  # a cell to Markdown, unless each row must show what it is written in

    def add(self, row: Row) -> None:
        names, columns, every_row = self.layout
        if any(row.cells[len(names) :]):
            raise LeftOut("a row with more cells than its table; quote or escape the separator in its text")
        check_size(letters=sum(map(len, row.cells)))
        cells = [row.cell(number) for number in range(len(names))]
        is_ours = "guid" in columns and cells[columns["guid"]].startswith(OUR_GUID)
        convert = self.convert or _converter(cells, self.options.html)
        if is_ours and not self.convert and self.options.html is None:
            cells, convert = list(map(unguarded, cells)), tidy
        by_role = {role: cells[number] for role, number in columns.items()}
        by_role["tags"] = f"{every_row.get('tags', '')} {by_role.get('tags', '')}"
        by_role = {**every_row, **{role: cell for role, cell in by_role.items() if cell.strip()}}
        extras = [(names[number], cells[number]) for number in self.others if cells[number]]
        self.deck.cards += self._cards(row.line, by_role, extras, convert)

    def _cards(self, line: int, cells: Cells, extras: Named, convert: Convert) -> Iterator[DeckCard]:
        place, front, back = self.deck.place(line), cells.get("point", ""), cells.get("answer", "")
        kind, numbers = cells.get("type", "").lower(), cloze_numbers(front)
        if "::image-occlusion:" in front:
            raise LeftOut("an image occlusion card, which needs its picture; export the deck as .apkg")
        check_size(gaps=len(numbers))
        is_reversed = "reversed" in kind and ("optional" not in kind or bool(extras))
        status, standing = read_status(cells.get("status", ""))
        schedule, unread = self._schedule(line, {**cells, "status": standing})
        if "optional" in kind:  # its third field only says whether to reverse it
            extras = extras[1:]
        noted = [("", back if numbers else ""), ("", cells.get("notes", "")), *extras, *unread]
        notes = "\n".join(
            f"{escape(name)}: {convert(text)}" if name else convert(text) for name, text in noted if text
        )
        former: dict[int, tuple[str, str]] = {}
        if numbers:
            pairs = {number - 1: _gap(front, number, convert) for number in numbers}
            if "\\" in front or "$" in front:
                former = {number - 1: _gap(front, number, convert, minds_braces=False) for number in numbers}
        else:
            cue, answer = convert(front), convert(back)
            if ("[...]" in front or 'class="cloze"' in front) and (drawn := as_a_gap(cue, answer)):
                cue, answer, notes = drawn[0], drawn[1], tidy(f"{drawn[2]}\n{notes}")
            pairs = {0: (cue, answer), 1: (answer, cue)} if is_reversed else {0: (cue, answer)}
            if convert is from_html:  # version 0.1 missed a padded `#html:true`
                former = {0: (from_typed(front), from_typed(back))}
        # In a record of progress, a point may be listed before its answer is known.
        needs_answer = "answer" in self.layout.columns and PROGRESS.isdisjoint(cells)
        for sibling, (cue, answer) in pairs.items():
            if not cue or (needs_answer and not answer):
                self.deck.lose_one_sided(place, cue)
                continue
            yield DeckCard(
                place,
                cue,
                answer,
                topic=tuple(cells.get("topic", "").split("::")),
                tags=_tags(cells.get("tags", "")),
                notes=notes,
                key=guid_key(cells["guid"], sibling) if "guid" in cells else "",
                former_key=key_of_words(*former[sibling]) if sibling in former else "",
                sibling=sibling,
                schedule=schedule,
                status=status,
                label=cells.get("id", ""),
                needs=tuple(re.findall(r"[^,;\s–—-][^,;\s]*", cells.get("needs", ""))),
            )

    def _schedule(self, line: int, cells: Cells) -> tuple[Schedule, Named]:
        """A row's schedule, and the cells that could not be used in it."""
        unread, days = [], dict[str, date | None]()
        for role in ("last", "due"):
            try:
                days[role] = read_day(cells.get(role, ""), self.options.dates)
            except AmbiguousDate as error:
                form = "the date {}; say which {}, or write it as YYYY-MM-DD"
                raise self.deck.refusal(line, filled_in(form, error.args[0], advice.WITH_DATES)) from None
            except ValueError:
                unread.append(role)
        marks = {role: read_marks(cells.get(role, "")) for role in ("marks", "status")}
        unread += [role for role, signs in marks.items() if signs is None]
        names = {role: plain(self.layout.names[n]) or role.title() for role, n in self.layout.columns.items()}
        for role in unread:
            cause = f"a cell under “{names[role][:30]}” that can't be read, and is kept in Notes"
            self.deck.lose(f"{self.deck.place(line)} ({cells[role][:30]})", cause)
        signs = marks["marks"] or marks["status"] or ""
        was_never_asked = "last" in self.layout.columns and not days.get("last") and not unread
        if not signs and (is_unseen(cells["status"]) or was_never_asked):  # so its Due is only a plan
            schedule = Schedule()
            if days.get("due"):
                unread.append("due")
        else:
            schedule = Schedule(
                signs, days.get("last"), days.get("due"), read_memory(cells.get("memory", ""))
            )
        return schedule, [(names[role], cells[role]) for role in unread]


def _gap(text: str, number: int, convert: Convert, *, minds_braces: bool = True) -> tuple[str, str]:
    shown, hidden = gapped(text, number, minds_braces=minds_braces)
    return convert(shown), joined(map(convert, hidden))


def _converter(cells: Sequence[str], is_html: bool | None) -> Convert:
    if is_html or (is_html is None and any(map(looks_like_html, cells))):
        # Where nothing says that it is HTML, a line break in a cell was meant.
        return from_html if is_html else lambda cell: from_html(cell.replace("\n", "<br>"))
    return lambda cell: tidy(from_typed(cell))


def _describe(deck: Deck, layout: Layout, others: Sequence[int]) -> None:
    def name(number: int) -> str:
        return f"“{layout.names[number][:30]}”" if layout.names[number] else f"column {number + 1}"

    read = [
        f"{role} from {name(number)}"
        for role, number in layout.columns.items()
        if role in ("point", "answer")
    ]
    kept = f" Kept in Notes: {', '.join(map(name, others[:20]))}." if others else ""
    deck.remarks.append(f"Read the {' and the '.join(read)}.{kept}")
    if "answer" not in layout.columns:
        deck.remarks.append(
            filled_in("No column holds answers. Write them in the tracker, or {}.", advice.USE_ANSWER_COLUMN)
        )


def _tags(cell: str) -> tuple[str, ...]:
    tags = re.split("[,;]", cell) if re.search("[,;]", cell) else cell.split()
    return tuple(tag.strip().removeprefix("#") for tag in tags if tag.strip())
