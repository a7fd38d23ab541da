"""Which column of someone's table holds what."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from weakspot.decks.model import Deck, Options
from weakspot.home.errors import Refusal
from weakspot.material.blocks import Row
from weakspot.trackers.markup import plain
from weakspot.trackers.sections import name_key

# The surest names come first.
_NAMES = {
    "point": "point question front prompt cue q term word concept item vocabulary vocab phrase expression "
    "card text skill fact problem frage vorderseite begriff pregunta recto domanda pergunta vraag otázka "
    "вопрос 問題 问题",
    "answer": "answer back a definition meaning translation response solution modelanswer correctanswer "
    "explanation description summary keyidea antwort rückseite respuesta réponse verso risposta resposta "
    "antwoord odpověď ответ 答え 答案",
    "topic": "topic deck chapter section category unit module lesson subject area thema tema thème",
    "tags": "tags tag labels keywords",
    "notes": "notes note extra backextra comment comments remarks",
    "marks": "marks history results result lastresult attempts outcome",
    "status": "status state mastery progress confidence understanding score",
    "last": "last lastreviewed lastreview laststudied lastseen lasttested lastpractised lastpracticed "
    "lastasked lastrevised lastattempt datereviewed datestudied reviewed studied",
    "due": "due duedate nextreview nextreviewdate next nextdue reviewdate reviewon retest nexttest "
    "nextrevision",
    "memory": "memory",
    "id": "id no nr",
    "needs": "needs prerequisites requires dependson",
    "guid": "guid",
    "type": "notetype",
}
ROLES = tuple(_NAMES)
PROGRESS = {"marks", "status", "last", "due"}
_KNOWN = {name: role for role, names in _NAMES.items() for name in names.split()}
_LANGUAGE = re.compile(
    "arabic|chinese|czech|danish|dutch|english|finnish|french|german|greek|hebrew|hindi|italian|japanese|korean"
    "|latin|mandarin|norwegian|pinyin|polish|portuguese|romaji|russian|spanish|swedish|turkish|ukrainian"
)
_TITLE_ROWS = 10


class Layout(NamedTuple):
    names: Sequence[str]  # empty where the table gives none
    columns: Mapping[str, int]  # by role
    every_row: Mapping[str, str] = {}  # by role, what the file says once for all its rows


def _key(name: str) -> str:
    return "id" if name.strip() == "#" else name_key(plain(name.partition("(")[0] or name))


def roles_in(names: Sequence[str]) -> set[str]:
    return {role for name in names if (role := _role(name))}


def _role(name: str) -> str | None:
    key = _key(name[:100])
    return _KNOWN.get(key) or (_KNOWN.get(key.removesuffix("s")) if len(key) > 4 else None)


def names_asked_for(names: Sequence[str], options: Options) -> bool:
    wanted = {name_key(name) for name in options.columns.values() if not name.isdecimal()}
    return bool(wanted) and wanted <= set(map(name_key, names))


def find_layout(deck: Deck, rows: list[Row], options: Options) -> tuple[Layout, list[Row]]:
    """The layout of a spreadsheet, and the rows under its title and header."""
    filled = [sum(map(bool, row.cells)) for row in rows[:_TITLE_ROWS]]
    first = next((number for number, count in enumerate(filled) if count > 1), 0)
    header = _header(rows[:_TITLE_ROWS], first, options)
    for row in rows[: first if header is None else header]:
        deck.lose(f"line {row.line}", "a title above the table")
    if header is not None:
        body = [row for row in rows[header + 1 :] if row.cells != rows[header].cells]
        return layout_of(deck, rows[header].cells, body, options), body
    body = rows[first:]
    widths = Counter(len(row.cells) for row in body if len(row.cells) > 1)
    width = min(widths, key=lambda one: (-widths[one], one), default=1)
    if options.header is None:
        deck.suggest(f"Line {body[0].line} was read as a card. If it is a header, use --header.")
    return layout_of(deck, [""] * width, body, options), body


def _header(rows: list[Row], first: int, options: Options) -> int | None:
    if options.header is False:
        return None
    for number, row in enumerate(rows):
        roles = roles_in(row.cells)
        keys = set(map(_key, row.cells))
        languages = set(filter(_LANGUAGE.fullmatch, keys))
        is_likely = len(roles | languages) > 1 or not keys.isdisjoint({"question", "answer", "tags"})
        if (
            names_asked_for(row.cells, options)
            or {"point", "answer"} <= roles
            or (number == first and is_likely)
        ):
            return number
    return first if options.header else None


def layout_of(
    deck: Deck, names: Sequence[str], rows: Sequence[Row], options: Options, *, by_position: bool = True
) -> Layout:
    """Each role's column: by option, then by name, and then the first free ones as question and answer."""
    columns = {role: _column(deck, names, role, name) for role, name in options.columns.items()}
    ranks = {name: rank for rank, name in enumerate(_KNOWN)}
    for number in sorted(range(len(names)), key=lambda n: ranks.get(_key(names[n][:100]), len(ranks))):
        if (role := _role(names[number])) and number not in columns.values():
            columns.setdefault(role, number)
    free = unused_columns(len(names), columns, rows)
    if len(free) > 2 - len({"point", "answer"} & columns.keys()) and _counts_rows(rows, free[0]):
        columns.setdefault("id", free.pop(0))
    is_too_narrow = len(free) + ("answer" in columns) < 2
    if "point" not in columns and "topic" in columns and (is_too_narrow or PROGRESS & columns.keys()):
        columns["point"] = columns.pop("topic")  # a list of topics, each of which is what is asked
    for role in ("point", "answer"):
        if role not in columns and free and (role == "point" or by_position):
            columns[role] = free.pop(0)
    if "point" not in columns and rows:
        raise deck.refusal(rows[0].line, "no column holds the questions; name it with --column point=NAME")
    return Layout(names, columns)


def unused_columns(width: int, columns: Mapping[str, int], rows: Sequence[Row]) -> list[int]:
    """The columns that hold something, and have no role."""
    return [n for n in range(width) if n not in columns.values() and any(row.cell(n) for row in rows)]


def _counts_rows(rows: Sequence[Row], column: int) -> bool:
    cells = [row.cell(column) for row in rows]
    return len(cells) > 1 and cells == [str(number) for number in range(1, len(cells) + 1)]


def _column(deck: Deck, names: Sequence[str], role: str, wanted: str) -> int:
    keys = list(map(name_key, names))
    if name_key(wanted) and name_key(wanted) in keys:
        return keys.index(name_key(wanted))
    if wanted.isdecimal() and len(wanted) < 6 and 1 <= int(wanted) <= len(names):
        return int(wanted) - 1
    there = ", ".join(name[:30] or str(number) for number, name in enumerate(names[:30], 1))
    raise Refusal("bad-deck", f"{deck.file}: there is no column {wanted!r} for the {role}; it has {there}")
