"""Put a page's words together into lines, in the order in which they are read."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from weakspot.material.readers.outline import BULLETS
from weakspot.material.readers.pdf.characters import UNMAPPED
from weakspot.material.readers.pdf.words import Word
from weakspot.material.readers.runs import PICTURE, Run, Style, is_code
from weakspot.material.readers.symbol_fonts import PRIVATE_CODE
from weakspot.material.text import SPACELESS, UNREAD

_MARKER = re.compile(rf"[{BULLETS}]|\d{{1,2}}[.)]")
_SIGNS_AS_BULLETS, _A_WORD = frozenset("−→⇒⇨▶▷★☑♦◊"), re.compile(r"[^\W\d]{2}|[AI]$")
_SPACELESS_PAIR = re.compile(f"[{SPACELESS}，。、：]{{2}}")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufefc]")
# Gaps, in ems. Words drawn one after the other may stand further apart than pieces drawn separately.
_WIDEST_SPACE, _WIDEST_RAGGED_SPACE, _WIDEST_SEAM, _AFTER_A_MARKER = 1.3, 0.95, 0.7, 3.0
_BAND_POINTS = 24  # only pieces in neighbouring bands of a page are compared
_HATS = {"^": "\u0302", "ˆ": "\u0302", "\u0302": "\u0302", "¯": "\u0304", "\u0304": "\u0304"}


@dataclass
class PdfLine:
    words: list[Word]
    order: int  # of drawing, which is nearly always the order of reading
    marker: Word | None = field(default=None, kw_only=True)

    @cached_property
    def main(self) -> Word:
        """A word in the size and on the baseline that most of the line has."""
        if len(self.words) == 1:
            return self.words[0]
        letters = defaultdict[float, int](int)
        for word in self.words:
            letters[word.size] += len(word.text)
        most = max(letters.values())
        size = max(size for size, count in letters.items() if count * 4 >= most)
        return max((word for word in self.words if word.size == size), key=lambda word: len(word.text))

    @cached_property
    def left(self) -> float:
        return min(word.left for word in self.words)

    @cached_property
    def right(self) -> float:
        return max(word.right for word in self.words)

    @cached_property
    def text(self) -> str:
        return "".join(run.text for run in self.runs)

    @property
    def written(self) -> str:
        """Its characters as they are in the file, without spaces."""
        return "".join([word.text for word in self.words])

    @cached_property
    def is_code(self) -> bool:
        return not self.marker and is_code([Run(word.text, word.style) for word in self.words])

    @cached_property
    def runs(self) -> list[Run]:
        """The line as styled text. A fraction or a radical can't be read on one line, so it is a picture."""
        runs: list[Run] = []
        baseline, size = self.main.baseline, self.main.size
        for before, word in zip([None, *self.words], self.words, strict=False):
            style, rise = word.style, (baseline - word.baseline) / size
            if word.size < 0.95 * size and not style.ready and not -0.08 < rise < 0.15:
                style = style._replace(shift="sup" if rise > 0 else "sub")
            if before and _are_stacked(before, word):
                if word.text in _HATS:
                    runs[-1] = runs[-1]._replace(text=runs[-1].text + _HATS[word.text])
                    continue
                are_scripts = len(runs) > 1 and style.shift and runs[-1].style.shift and runs[-2].text != " "
                if not are_scripts:
                    runs.append(PICTURE)
            elif before and _has_space(before, word):
                runs.append(Run(" ", style if style == before.style else Style()))
            text = word.text if word.text.isascii() else PRIVATE_CODE.sub(UNREAD, word.text)
            runs += [PICTURE, Run(text.replace("‾", ""), style)] if "‾" in text else [Run(text, style)]
        return runs


def lines_of(words: Sequence[Word], *, justified: bool) -> list[PdfLine]:
    """The words as lines, joined by position, since browsers draw bullets and maths out of order."""
    groups: list[list[PdfLine]] = []
    bands = defaultdict[int, list[list[PdfLine]]](list)
    pieces = _pieces(words, _WIDEST_SPACE if justified else _WIDEST_RAGGED_SPACE)
    for piece in sorted(pieces, key=lambda piece: piece.left):
        band = int(piece.main.baseline // _BAND_POINTS)
        near = (group for n in (band, band - 1, band + 1) for group in bands[n][-20:])
        if group := next((group for group in near if _belongs(piece, group)), None):
            group.append(piece)
        else:
            groups.append([piece])
            bands[band].append(groups[-1])
    lines = sorted(filter(None, map(_joined, groups)), key=lambda line: line.main.baseline)
    wordy = [line for line in lines if len(line.text) > 3]
    side_by_side = sum(b.main.baseline - a.main.baseline < a.main.size * 0.7 for a, b in pairwise(wordy))
    return sorted(lines, key=lambda line: line.order) if side_by_side > 1 else lines


def _pieces(words: Sequence[Word], widest_space: float) -> Iterator[PdfLine]:
    start = 0
    for end, (before, word) in enumerate(pairwise([*words, None]), 1):
        if before and word:
            small, large = sorted((before.size, word.size))
            gap = max(word.left - before.right, before.left - word.right)
            in_code = before.style.mono and word.style.mono and word.left > before.left
            if abs(word.baseline - before.baseline) < 0.6 * large and (gap < widest_space * small or in_code):
                continue
        yield PdfLine(list(words[start:end]), start)
        start = end


def _belongs(piece: PdfLine, group: Sequence[PdfLine]) -> bool:
    host = _widest(group)
    small, large = sorted((piece.main.size, host.main.size))
    if (step := abs(piece.main.baseline - host.main.baseline) / large) > 0.7:
        return False
    if step > 0.35 and not (small < 0.95 * large and min(len(piece.text), len(host.text)) < 30):  # a script
        return False
    is_marker = (
        _may_be_a_bullet(host.main) or _MARKER.fullmatch(host.written) or _is_in_a_ball(host.main, piece.main)
    )
    reach = _AFTER_A_MARKER if len(group) == 1 and is_marker else _WIDEST_SEAM
    return piece.left - max(one.right for one in group) < reach * small and large < 2 * small


def _widest(pieces: Sequence[PdfLine]) -> PdfLine:
    return max(pieces, key=lambda piece: piece.right - piece.left) if len(pieces) > 1 else pieces[0]


def _joined(group: Sequence[PdfLine]) -> PdfLine | None:
    words, host = [word for piece in group for word in piece.words], _widest(group)
    if len(group) > 1:
        words.sort(key=lambda word: word.left, reverse=bool(_RIGHT_TO_LEFT.search(host.written)))
    if len(words) > 1 and _is_marker(words[0], words[1]):
        return PdfLine(words[1:], host.order, marker=words[0])
    if len(words) == 1 and re.fullmatch(f"[{BULLETS}]", host.written) and host.written != UNMAPPED:
        return None
    return host if len(group) == 1 else PdfLine(words, host.order)


def _is_in_a_ball(word: Word, after: Word) -> bool:
    """Whether the word is an item's number, which Beamer draws small inside a ball."""
    return word.text.isdecimal() and word.size < 0.7 * after.size and after.left - word.right > after.size / 2


def _is_marker(word: Word, after: Word) -> bool:
    if _is_in_a_ball(word, after):
        return True
    if word.style.mono and after.style.mono:
        return False
    is_bullet = _A_WORD.match(after.text) if _may_be_a_bullet(word) else _MARKER.fullmatch(word.text)
    return bool(is_bullet) and (_has_space(word, after) or word.style != after.style)


def _may_be_a_bullet(word: Word) -> bool:
    """Whether it is a sign that is a bullet before words, and means something before anything else."""
    return word.text == UNMAPPED or (word.is_symbol and word.text in _SIGNS_AS_BULLETS)


def _has_space(before: Word, word: Word) -> bool:
    gap = max(word.left - before.right, before.left - word.right) / max(before.size, word.size)
    if not word.text.isascii() and _SPACELESS_PAIR.fullmatch(before.text[-1] + word.text[0]):
        return gap > 0.4
    return gap > (0.08 if word.spaced and abs(word.baseline - before.baseline) < 0.5 else 0.18)


def _are_stacked(before: Word, word: Word) -> bool:
    if word.left >= before.right:
        return False
    overlap = min(before.right, word.right) - max(before.left, word.left)
    return overlap > 0.6 * min(before.right - before.left, word.right - word.left) > 0
