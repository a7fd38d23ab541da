"""What a broken write leaves in a tracker's text: lines that are torn, and stretches that come again."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from os.path import commonprefix

_ROW = re.compile(r"\| *[A-Za-z]*\d\w* *\|[^|]*\|")  # up to the end of its question
_LINES_OF_A_REPEAT = 3  # fewer may well be alike by chance


def torn_lines(lines: Sequence[str], good: Sequence[str]) -> Iterator[int]:
    """Where the text jumps: each begins as one line of the good copy does, and ends as another does."""
    counts = Counter(good)
    places = {line: at for at, line in enumerate(good) if counts[line] == 1}
    from_above = _expected(lines, places, range(len(lines)), 0)
    from_below = _expected(lines, places, range(len(lines))[::-1], len(good) - len(lines))
    texts = dict(enumerate(good))
    for at, line in enumerate(lines):
        if line.strip() and line not in counts and from_above[at] != from_below[at]:
            head = commonprefix([line, texts.get(from_above[at], "")])  # noqa: RUF071 - these are no paths
            if texts.get(from_below[at], "").endswith(line[len(head) :]):
                yield at


def _expected(lines: Sequence[str], places: dict[str, int], order: range, shift: int) -> dict[int, int]:
    """Each line's place in the good copy, counted on from the last line that both have."""
    expected = {}
    for at in order:
        shift = places.get(lines[at], at + shift) - at
        expected[at] = at + shift
    return expected


def repeated_lines(lines: Sequence[str], good: Sequence[str]) -> Iterator[int]:
    """Those of each stretch that the text has had before, and that the good copy has less often."""
    keys = [*map(_key, lines)]
    surplus, first, end = Counter(keys) - Counter(map(_key, good)), dict[str, int](), 0
    for at, key in enumerate(keys):
        back = at - first.setdefault(key, at)
        if at < end or not (back and surplus[key] and (_ROW.match(key) or _is_prose(key))):
            continue
        start, stop = at, at
        while start > max(back, end) and keys[start - 1] == keys[start - 1 - back]:
            start -= 1
        while stop < len(keys) and keys[stop] == keys[stop - back]:
            stop += 1
        prose, has_a_row = sum(map(_is_prose, keys[start:stop])), any(map(_ROW.match, keys[start:stop]))
        follows_itself = back <= stop - start + 2  # with at most a torn line between
        goes_on = stop < len(keys) and _ROW.match(keys[stop])  # as when a row is copied to a new table
        if follows_itself or prose >= _LINES_OF_A_REPEAT or (has_a_row and (prose or not goes_on)):
            yield from range(start, end := stop)


def _key(line: str) -> str:
    """A row is the same row whatever its marks."""
    return row[0] if (row := _ROW.match(line)) else line


def _is_prose(line: str) -> bool:
    return not line.startswith(("|", "```", "~~~", "<" * 7, ">" * 7)) and any(map(str.isalpha, line))
