"""Which column of someone's table holds what."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from weakspot.decks import advice
from weakspot.decks.model import Deck, Options
from weakspot.home.messages import filled_in
from weakspot.material.blocks import Row
from weakspot.material.limits import FileFault, UnusableFiles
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
# These say something about a question, and are neither it nor its answer.
_ABOUT = re.compile(
    r"difficulty|level|priority|importance|rating|stars|date(?:added)?|added|link|url|week|hours"
)
_RATING = re.compile(r"[★☆⭐✓✔✗✅❌🟢🟡🔴\ufe0f ]*|easy|medium|hard|low|high", re.I)
TITLE_ROWS = 10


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
    first, header = _first_of_the_table(rows), header_among(rows, options)
    for row in rows[: first if header is None else header]:
        deck.lose(deck.place(row.line), "a title above the table")
    if header is not None:
        body = [row for row in rows[header + 1 :] if row.cells != rows[header].cells]
        return layout_of(deck, rows[header].cells, body, options), body
    body = rows[first:]
    widths = Counter(len(row.cells) for row in body if len(row.cells) > 1)
    width = min(widths, key=lambda one: (-widths[one], one), default=1)
    if options.header is None:
        form = "{} was read as a card. If it is a header, {}."
        deck.remarks.append(filled_in(form, deck.place(body[0].line).title(), advice.USE_HEADER))
    return layout_of(deck, [""] * width, body, options), body


def _first_of_the_table(rows: list[Row]) -> int:
    return next((number for number, row in enumerate(rows[:TITLE_ROWS]) if sum(map(bool, row.cells)) > 1), 0)


def header_among(rows: list[Row], options: Options) -> int | None:
    """The number of the row that names the columns, if one does."""
    if options.header is False:
        return None
    for number, row in enumerate(rows[:TITLE_ROWS]):
        roles = roles_in(row.cells)
        is_a_record = roles & {"point", "topic"} and roles & PROGRESS
        if names_asked_for(row.cells, options) or {"point", "answer"} <= roles or is_a_record:
            return number
    first = _first_of_the_table(rows)
    keys = set(map(_key, rows[first].cells))
    known = roles_in(rows[first].cells) | {
        key for key in keys if _LANGUAGE.fullmatch(key) or _ABOUT.fullmatch(key)
    }
    is_likely = len(known) > 1 or not keys.isdisjoint({"question", "answer", "tags"})
    return first if is_likely or options.header else None


def layout_of(deck: Deck, names: Sequence[str], rows: Sequence[Row], options: Options) -> Layout:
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
    has_two = len(free) + len(columns) == 2
    by_position = "point" not in columns
    if not (has_two and by_position):
        free = [number for number in free if not _ABOUT.fullmatch(_key(names[number][:100]))]
    if by_position and free:
        columns["point"] = free.pop(0)
    if "answer" not in columns and free:
        # A column with a name of its own is the answer only as a language, or as the second of a plain pair.
        name = names[free[0]][:100]
        is_second = has_two or (by_position and free[0] == columns["point"] + 1)
        is_paired = is_second and PROGRESS.isdisjoint(columns) and not _holds_ratings(rows, free[0])
        if not name or _LANGUAGE.fullmatch(_key(name)) or is_paired:
            columns["answer"] = free[0]
    if "point" not in columns and rows:
        cause = filled_in("no column holds the questions; name it {}", advice.WITH_QUESTION_COLUMN)
        raise deck.refusal(rows[0].line, cause)
    return Layout(names, columns)


def unused_columns(width: int, columns: Mapping[str, int], rows: Sequence[Row]) -> list[int]:
    """The columns that hold something, and have no role."""
    return [n for n in range(width) if n not in columns.values() and any(row.cell(n) for row in rows)]


def _holds_ratings(rows: Sequence[Row], column: int) -> bool:
    return all(_RATING.fullmatch(row.cell(column)) for row in rows)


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
    cause = f"there is no column {wanted!r} for the {role}; it has {there}"
    raise UnusableFiles("bad-deck", [FileFault([deck.file], cause)])
