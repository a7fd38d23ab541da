"""Carrying a damaged tracker's settings, headings and notes over to its last good copy.

The two are compared line by line. A difference is taken if the tracker then reads as well as it did.
"""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import NamedTuple

from weakspot.trackers.cells import split_cells
from weakspot.trackers.model import Tracker
from weakspot.trackers.problems import Unreadable
from weakspot.trackers.read import parse_tracker
from weakspot.trackers.salvage import AN_ID, Salvage, is_a_header, row_cells
from weakspot.trackers.scan import Line, lines
from weakspot.trackers.splice import Splice, spliced
from weakspot.writer import splices

_SETTING = re.compile(r"[\w-]+:")
_HALF_A_ROW = re.compile(r"\| .*[^|]|[^|>].* \|")
_HEADER, _DELIMITER, _ROW = "\0header", "\0delimiter", "\0row "


class _Difference(NamedTuple):
    above: Line | None  # in the good copy
    old: list[Line]  # that go from there
    new: list[int]  # the damaged file's lines that come


def with_its_lines(salvage: Salvage) -> tuple[Tracker, set[int]]:
    """The good copy with the damaged file's lines, and the places of those that it could not take."""
    work = _Carrying(salvage)
    work.take(list(work.differences()))
    return work.tracker, work.left


class _Carrying:
    def __init__(self, salvage: Salvage) -> None:
        self.salvage, self.good, self.texts = salvage, salvage.good, salvage.damaged.lines
        self.tracker, self.taken, self.left = self.good, list[Splice](), set[int]()

    def differences(self) -> Iterator[_Difference]:
        if not self.salvage.rows_at:  # so the file is some other text
            return
        rows = {row.line.number: _ROW + row.id for row in self.good.points.values()}
        spots = {entry.line.number for entry in self.good.queue.values()}
        every = list(lines(self.good.data))
        old = [line for line in every if line.number not in spots]
        new = [at for at in range(len(self.texts)) if at not in self.salvage.passed_over]
        repeated = self.salvage.damaged.repeated.intersection(new) - self.salvage.rows_at.keys()
        self.left.update(at for at in repeated if self.texts[at])
        new = [at for at in new if at not in repeated]
        old_keys = [rows.get(line.number) or _key(line.text) for line in old]
        for kind, a, b, c, d in SequenceMatcher(None, old_keys, [*map(self._key_at, new)]).get_opcodes():
            if kind == "equal":
                for line, key, at in zip(old[a:b], old_keys[a:b], new[c:d], strict=True):
                    if _SETTING.fullmatch(key) and line.text != self.texts[at]:
                        yield from self._sure(_Difference(line, [line], [at]))
            elif coming := list(self._to_place(new[c:d])):
                # Where rows are missing too, or the file ends, the rest may have been lost with them.
                is_lost = any(line.number in rows for line in old[a:b]) or (d == len(new) and b - a > d - c)
                place = old[a].number - 1 if a < len(old) else len(every)  # which is below any weak spots
                above = every[place - 1] if place else None
                yield from self._sure(_Difference(above, [] if is_lost else old[a:b], coming))

    def _key_at(self, at: int) -> str:
        return _ROW + name if (name := self.salvage.rows_at.get(at)) else _key(self.texts[at])

    def _to_place(self, new: Sequence[int]) -> Iterator[int]:
        """A new row of an old table is added later, by its cells, since the columns may have changed."""
        has_a_header = False
        for at in new:
            has_a_header |= is_a_header(self.texts[at])
            if has_a_header or self.salvage.rows_at.get(at) not in self.salvage.new_rows:
                yield at

    def _sure(self, difference: _Difference) -> Iterator[_Difference]:
        """Without the lines that the damage has reached. What they would replace then stays."""
        above, old, new = difference
        was = "".join(line.text for line in old)
        sure = [at for at in new if at in self.salvage.rows_at or self._is_whole(at, was)]
        self.left.update({*new} - {*sure})
        if sure == new or any(self.texts[at] for at in sure):
            yield _Difference(above, old if sure == new else [], sure)

    def _is_whole(self, at: int, was: str) -> bool:
        text = self.texts[at]
        return not _HALF_A_ROW.fullmatch(text.strip()) and self.salvage.damaged.is_sure(at, text, was)

    def take(self, differences: Sequence[_Difference]) -> None:
        """All at once if that reads, and otherwise in ever smaller parts."""
        if not differences or self._try([one for part in differences for one in self._splices(part)]):
            return
        above, old, new = differences[0]
        if half := len(differences) // 2:
            self.take(differences[:half])
            self.take(differences[half:])
        elif len(new) > 1:
            pairs = zip_longest(old[: len(new)], new)
            last = old[-1] if old else above
            self.take([_Difference(line or last, [line] if line else [], [at]) for line, at in pairs])
        else:
            self.left.update(new)

    def _splices(self, difference: _Difference) -> list[Splice]:
        data, (above, old, new) = self.good.data, difference
        names = {at: self.salvage.rows_at.get(at, "") for at in new}
        moved = {at: row.line for at, name in names.items() if (row := self.good.points.get(name))}
        texts = [moved[at].text if at in moved else self.salvage.text_at(at) for at in new]
        start, end = next(lines(data)).start, splices.line_end(data, 0)
        if old:
            edit = splices.rewrite(old[0], end.join(texts))
        elif above:
            edit = splices.insert_below(data, above.start, texts)
        else:
            edit = Splice(start, start, "".join(text + end for text in texts).encode())
        return [edit, *(splices.delete(data, line) for line in (*old[1:], *moved.values()))]

    def _try(self, edits: list[Splice]) -> bool:
        try:
            after = parse_tracker(spliced(self.good.data, self.taken + edits), self.good.path)
        except Unreadable:
            return False
        if len(after.problems) > len(self.good.problems) or not self._has_every_row(after):
            return False
        if not all(map(AN_ID.fullmatch, after.points.keys() - self.good.points.keys())):
            return False  # a line that is no row has come to lie in a table
        self.tracker, self.taken = after, self.taken + edits
        return True

    def _has_every_row(self, after: Tracker) -> bool:
        return self.good.queue.keys() <= after.queue.keys() and all(
            name in after.points and row_cells(after.points[name]) == cells
            for name, cells in self.salvage.good_cells.items()
        )


def _key(text: str) -> str:
    """What a line is matched by. A setting is known by its name, and a table's head by being one."""
    if is_a_header(text):
        return _HEADER
    if "|" in text and all(re.fullmatch(":?-+:?", cell) for cell in split_cells(text)):
        return _DELIMITER
    return setting[0] if (setting := _SETTING.match(text)) else text
