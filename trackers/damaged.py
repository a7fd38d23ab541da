"""The lines of a tracker that can't be read, and which of them the damage has spared."""

import re
from collections.abc import Iterator, Sequence

from weakspot.home.encoding import Decoded, decode
from weakspot.trackers.tears import repeated_lines, torn_lines

_MARKER = re.compile(r"([<|>=])\1{6}(?: .*)?")
_HOLE = re.compile(rb"\0{8}[^\r\n]*")  # which may have swallowed a line end, so the rest is of another row
_STRAY_BYTE = "\ufffd"


class DamagedText:
    """Lines are counted from 0."""

    def __init__(self, data: bytes, good: bytes) -> None:
        self._spoilt = set[int]()
        if b"Marks" in data and b"\0" in data:  # so it is not UTF-16, and the zero bytes are the damage
            self._spoilt = {at for at, line in enumerate(data.splitlines()) if b"\0" in line}
            data = _HOLE.sub(b"", data).replace(b"\0", b"")
        try:
            decoded = decode(data)
        except UnicodeError:  # it is no text at all
            decoded = Decoded("", "utf-8")
        self._is_unicode, self.lines = decoded.is_unicode, decoded.text.split("\n")
        if not (last := self.lines[-1]):
            self.lines.pop()
        elif _is_cut_short(last, good):
            self._spoilt.add(len(self.lines) - 1)
        if any(line.startswith(("<" * 7, ">" * 7)) for line in self.lines):
            self._spoilt |= {at for at, line in enumerate(self.lines) if _MARKER.fullmatch(line)}
            self._spoilt.update(_disputed(self.lines))
        good_lines = decode(good).text.removesuffix("\n").split("\n")
        self.torn = set(torn_lines(self.lines, good_lines))
        self._spoilt |= self.torn
        self.repeated = set(repeated_lines(self.lines, good_lines))

    def is_sure(self, at: int, text: str, was: str = "") -> bool:
        """Whether this text, of that line, is as someone wrote it. `was` is what it would replace.

        A code page can only be guessed, and saving in one changes the signs that it lacks.
        """
        is_spelt_right = _STRAY_BYTE not in text if self._is_unicode else (text + was).isascii()
        return is_spelt_right and at not in self._spoilt


def _disputed(lines: Sequence[str]) -> Iterator[int]:
    """The settings and headings in a merge conflict, whose sides can't both be kept as notes and rows can."""
    fences = [at for at, line in enumerate(lines) if line.strip() in ("---", "...")]
    settings = range(fences[0], fences[1]) if fences[1:] else range(0)
    if not any(lines[at].startswith("weakspot:") for at in settings):
        settings = range(0)
    start = None
    for end, line in enumerate(lines):
        if line.startswith("<" * 7):
            start = end
        elif line.startswith(">" * 7) and start is not None:
            conflict, start = range(start, end), None
            has_a_table = any(lines[at].startswith("| ") for at in conflict)  # which needs its headings
            for at in conflict:
                if at in settings or (lines[at].startswith("#") and not has_a_table):
                    yield at


def _is_cut_short(unended: str, good: bytes) -> bool:
    is_part_of_a_row = unended.startswith("|") and not unended.rstrip().endswith("|")
    return is_part_of_a_row or bool(re.search(rb"(?m)^%s[^\r\n]" % re.escape(unended.encode()), good))
