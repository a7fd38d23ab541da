"""The rows of a spreadsheet or a Markdown table, as cards."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import date

from weakspot.material.blocks import Row
from weakspot.material.decks.cloze import cloze_numbers, gapped, hidden_answer, joined
from weakspot.material.decks.columns import Layout
from weakspot.material.decks.html import from_html, looks_like_html
from weakspot.material.decks.model import (
    LONGEST_CARD_LETTERS,
    OUR_GUID,
    TOO_LONG,
    Card,
    Deck,
    Options,
    guid_key,
)
from weakspot.material.decks.progress import InDoubt, is_unseen, read_day, read_marks, read_status
from weakspot.material.decks.spreadsheet import unguarded
from weakspot.material.decks.text import from_typed, tidy
from weakspot.trackers.fields import read_memory
from weakspot.trackers.markup import escape
from weakspot.trackers.model import Schedule

Convert = Callable[[str], str]


def add_rows(
    deck: Deck, layout: Layout, rows: Sequence[Row], options: Options, convert: Convert | None = None
) -> None:
    """Columns with no role go into the notes, so that nothing of a row is lost."""
    others = [number for number in range(len(layout.names)) if number not in layout.columns.values()]
    if rows:
        _describe(deck, layout, [n for n in others if any(row.cells[n : n + 1] > [""] for row in rows)])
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
        deck.cards += _cards(deck, line, by_role, extras, as_markdown, options, "answer" in layout.columns)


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
            "No column holds answers. Write them in the tracker, or use --column answer=NAME."
        )


def _cards(
    deck: Deck,
    line: int,
    cells: Mapping[str, str],
    extras: list[tuple[str, str]],
    convert: Convert,
    options: Options,
    needs_answer: bool,
) -> Iterator[Card]:
    place, front, back = f"line {line}", cells.get("point", ""), cells.get("answer", "")
    kind, numbers = cells.get("type", "").lower(), cloze_numbers(front)
    if "::image-occlusion:" in front:
        deck.lose(place, "an image occlusion card, whose masks can't be shown")
        return
    is_reversed = "reversed" in kind and ("optional" not in kind or bool(extras))
    status, standing = read_status(cells.get("status", ""))
    schedule, unread = _schedule(deck, line, cells, standing, options)
    noted = [
        ("", back if numbers else ""),
        ("", cells.get("notes", "")),
        *extras["optional" in kind :],
        *unread,
    ]
    notes = "\n".join(f"{escape(name)}: " * bool(name) + convert(text) for name, text in noted if text)
    if numbers:
        gaps = {number - 1: gapped(front, number) for number in numbers}
        pairs = {n: (convert(text), _hidden(hidden, convert)) for n, (text, hidden) in gaps.items()}
    else:
        cue, answer = convert(front), convert(back)
        pairs = {0: (cue, answer), 1: (answer, cue)} if is_reversed else {0: (cue, answer)}
    for sibling, (cue, answer) in pairs.items():
        if not cue or (needs_answer and not answer):
            deck.lose(place, f"a card with no {'answer' if cue else 'question'}")
            continue
        yield Card(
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
    deck: Deck, line: int, cells: Mapping[str, str], standing: str, options: Options
) -> tuple[Schedule, list[tuple[str, str]]]:
    """With the cells that could not be read, by their roles."""
    unread, days = [], dict[str, date | None]()
    for role in ("last", "due"):
        try:
            days[role] = read_day(cells.get(role, ""), options.dates)
        except InDoubt as error:
            fix = "say which with --dates dmy or --dates mdy, or write it as YYYY-MM-DD"
            raise deck.refusal(line, f"the date {error}; {fix}") from None
        except ValueError:
            unread.append((role.title(), cells[role]))
    marks, stated = read_marks(cells.get("marks", "")), read_marks(standing)
    unread += [("Marks", cells["marks"])] if marks is None else []
    unread += [("Status", standing)] if stated is None else []
    for name, text in unread:
        deck.lose(f"line {line} ({text[:30]})", f"a {name} cell that can't be read, and is kept in Notes")
    if is_unseen(standing) and not marks:
        return Schedule(), unread
    memory = read_memory(cells.get("memory", ""))
    return Schedule(marks or stated or "", days.get("last"), days.get("due"), memory), unread
