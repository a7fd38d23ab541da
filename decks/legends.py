"""The table that explains the signs in someone's record of progress, which looks like a table of cards."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from weakspot.decks import advice
from weakspot.decks.columns import PROGRESS, names_asked_for, roles_in
from weakspot.decks.model import Options, wording
from weakspot.decks.progress import read_marks
from weakspot.home.messages import filled_in
from weakspot.material.blocks import Row

LEGEND = filled_in("a legend; if it holds cards, name its columns {}", advice.WITH_QUESTION_COLUMN)

LEGEND_TITLE = re.compile(
    r"\W*(?!answer)(?:\w+ )?(?:key|legende?|légende|leyenda|legenda|scale)(?: (?:to|of|for) .*)?\W*", re.I
)
_MOST_SIGNS = 15


class TitledTable(NamedTuple):
    title: str
    names: Sequence[str]
    rows: Sequence[Row]


def legends_among(
    tables: Sequence[TitledTable], options: Options, *, has_checklist: bool = False
) -> set[int]:
    """The numbers of the tables, among those of one file, that only explain the others."""
    if len(tables) + has_checklist < 2:
        return set()
    used = {sign for table in tables if not _may_explain(table, options) for sign in _signs_in(table)}
    return {
        number
        for number, table in enumerate(tables)
        if _may_explain(table, options)
        and (LEGEND_TITLE.fullmatch(table.title) or ((used or has_checklist) and _explains(table, used)))
    }


def _may_explain(table: TitledTable, options: Options) -> bool:
    """Whether it is short, and has no questions in words and no progress beside its first column."""
    has_words = any(sign.isalnum() for row in table.rows[:_MOST_SIGNS] for sign in row.cell(0))
    asks = has_words and roles_in(table.names) & {"point", "topic"}
    is_named = asks or names_asked_for(table.names, options)
    return not is_named and len(table.rows) <= _MOST_SIGNS and PROGRESS.isdisjoint(roles_in(table.names[1:]))


def _signs_in(table: TitledTable) -> set[str]:
    columns = [number for number, name in enumerate(table.names) if roles_in([name]) & PROGRESS]
    return {wording(row.cell(number)) for row in table.rows for number in columns}


def _explains(table: TitledTable, used: set[str]) -> bool:
    signs = {wording(row.cell(0)) for row in table.rows} - {""}
    marks = sum(bool(read_marks(sign)) for sign in signs)
    return bool(roles_in(table.names[:1]) & PROGRESS or signs & used or marks * 2 > len(signs))
