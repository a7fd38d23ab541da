"""The rows of a spreadsheet or a Markdown table, as cards."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import date

from weakspot.decks.cloze import as_a_gap, cloze_numbers, gapped, hidden_answer, joined
from weakspot.decks.columns import PROGRESS, Layout, unused_columns
from weakspot.decks.html import from_html, looks_like_html
from weakspot.decks.model import (
    IMAGE_OCCLUSION,
    LONGEST_CARD_LETTERS,
    MOST_GAPS,
    OUR_GUID,
    TOO_LONG,
    TOO_MANY_GAPS,
    Deck,
    DeckCard,
    Options,
    guid_key,
)
from weakspot.decks.progress import (
    is_unseen,
    order_shown_by,
    read_day,
    read_marks,
    read_status,
)
from weakspot.decks.spreadsheet import unguarded
from weakspot.decks.text import from_typed, tidy
from weakspot.material.blocks import Row
from weakspot.trackers.dates import AmbiguousDate
from weakspot.trackers.fields import read_memory
from weakspot.trackers.markup import escape, plain
from weakspot.trackers.model import Schedule

Convert = Callable[[str], str]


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
    for line, cells in rows:
        place = f"line {line}"
        if any(cells[len(layout.names) :]):
            deck.lose(
                place, "a row with more cells than its table; quote or escape the separator in its text"
            )
            continue
        if sum(map(len, cells)) > LONGEST_CARD_LETTERS:
            deck.lose(place, TOO_LONG)
            continue
        cells = cells + [""] * (len(layout.names) - len(cells))
        is_ours = "guid" in layout.columns and cells[layout.columns["guid"]].startswith(OUR_GUID)
        as_markdown = convert or _converter(cells, options.html)
        if is_ours and not convert and options.html is None:
            cells, as_markdown = list(map(unguarded, cells)), tidy
        by_role = {role: cells[number] for role, number in layout.columns.items()}
        by_role["tags"] = f"{layout.every_row.get('tags', '')} {by_role.get('tags', '')}"
        by_role = {**layout.every_row, **{role: cell for role, cell in by_role.items() if cell.strip()}}
        extras = [(layout.names[number], cells[number]) for number in others if cells[number]]
        deck.cards += _cards(deck, line, by_role, extras, as_markdown, options, layout)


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
        deck.suggest("No column holds answers. Write them in the tracker, or use --column answer=NAME.")


def _cards(
    deck: Deck,
    line: int,
    cells: Mapping[str, str],
    extras: list[tuple[str, str]],
    convert: Convert,
    options: Options,
    layout: Layout,
) -> Iterator[DeckCard]:
    place, front, back = f"line {line}", cells.get("point", ""), cells.get("answer", "")
    kind, numbers = cells.get("type", "").lower(), cloze_numbers(front)
    if "::image-occlusion:" in front:
        deck.lose(place, IMAGE_OCCLUSION)
        return
    if len(numbers) > MOST_GAPS:
        deck.lose(place, TOO_MANY_GAPS)
        return
    is_reversed = "reversed" in kind and ("optional" not in kind or bool(extras))
    status, standing = read_status(cells.get("status", ""))
    schedule, unread = _schedule(deck, line, {**cells, "status": standing}, options, layout)
    if "optional" in kind:  # its third field only says whether to reverse it
        extras = extras[1:]
    noted = [("", back if numbers else ""), ("", cells.get("notes", "")), *extras, *unread]
    notes = "\n".join(
        f"{escape(name)}: {convert(text)}" if name else convert(text) for name, text in noted if text
    )
    if numbers:
        gaps = {number - 1: gapped(front, number) for number in numbers}
        pairs = {n: (convert(text), _hidden(hidden, convert)) for n, (text, hidden) in gaps.items()}
    else:
        cue, answer = convert(front), convert(back)
        if ("[...]" in front or 'class="cloze"' in front) and (drawn := as_a_gap(cue, answer)):
            cue, answer, notes = drawn[0], drawn[1], tidy(f"{drawn[2]}\n{notes}")
        pairs = {0: (cue, answer), 1: (answer, cue)} if is_reversed else {0: (cue, answer)}
    # In a record of progress, a point may be listed before its answer is known.
    needs_answer = "answer" in layout.columns and PROGRESS.isdisjoint(cells)
    for sibling, (cue, answer) in pairs.items():
        if not cue or (needs_answer and not answer):
            deck.lose_one_sided(place, cue)
            continue
        yield DeckCard(
            place,
            cue,
            answer,
            topic=tuple(cells.get("topic", "").split("::")),
            tags=_tags(cells.get("tags", "")),
            notes=notes,
            key=guid_key(cells["guid"], sibling) if "guid" in cells else "",
            sibling=sibling,
            schedule=schedule,
            status=status,
            label=cells.get("id", ""),
            needs=tuple(re.findall(r"[^,;\s–—-][^,;\s]*", cells.get("needs", ""))),
        )


def _hidden(hidden: list[str], convert: Convert) -> str:
    return hidden_answer(hidden) if convert is from_html and hidden else joined(list(map(convert, hidden)))


def _tags(cell: str) -> tuple[str, ...]:
    tags = re.split("[,;]", cell) if re.search("[,;]", cell) else cell.split()
    return tuple(tag.strip().removeprefix("#") for tag in tags if tag.strip())


def _schedule(
    deck: Deck, line: int, cells: Mapping[str, str], options: Options, layout: Layout
) -> tuple[Schedule, list[tuple[str, str]]]:
    """A row's schedule, and the cells that could not be used in it, with their columns' names."""
    unread, days = [], dict[str, date | None]()
    for role in ("last", "due"):
        try:
            days[role] = read_day(cells.get(role, ""), options.dates)
        except AmbiguousDate as error:
            fix = "say which with --dates dmy or --dates mdy, or write it as YYYY-MM-DD"
            raise deck.refusal(line, f"the date {error}; {fix}") from None
        except ValueError:
            unread.append(role)
    marks = {role: read_marks(cells.get(role, "")) for role in ("marks", "status")}
    unread += [role for role, signs in marks.items() if signs is None]
    names = {role: plain(layout.names[number]) or role.title() for role, number in layout.columns.items()}
    for role in unread:
        cause = f"a cell under “{names[role][:30]}” that can't be read, and is kept in Notes"
        deck.lose(f"line {line} ({cells[role][:30]})", cause)
    signs = marks["marks"] or marks["status"] or ""
    was_never_asked = "last" in layout.columns and not days.get("last") and not unread
    if not signs and (is_unseen(cells["status"]) or was_never_asked):  # so its Due is only a plan
        schedule = Schedule()
        if days.get("due"):
            unread.append("due")
    else:
        schedule = Schedule(signs, days.get("last"), days.get("due"), read_memory(cells.get("memory", "")))
    return schedule, [(names[role], cells[role]) for role in unread]
