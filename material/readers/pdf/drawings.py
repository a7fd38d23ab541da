"""What is drawn rather than written, and yet belongs to the text: bullets, blanks, fractions and roots."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, takewhile

from weakspot.material.readers.pdf.geometry import Box
from weakspot.material.readers.pdf.lines import PdfLine
from weakspot.material.readers.pdf.words import Word
from weakspot.material.readers.runs import Style, marked_up
from weakspot.material.text import REFERENCE, unemphasised, word_count

_THICKEST_BAR_POINTS = 2.5  # PDFium counts a stroke's width twice
_SHORTEST_BLANK, _HIGHEST_BLANK, _LOWEST_BLANK = 1.5, -0.05, 0.25  # in ems, the last two below the baseline
_FIGURES, _FEWEST_TICKS, _LONGEST_LABEL_WORDS = re.compile(r"[-−\d][-−\d.,% ]*"), 4, 10


def with_bullets(lines: Sequence[PdfLine], shapes: Sequence[Box]) -> list[PdfLine]:
    """The lines, with a bullet for each small shape before one, as Beamer and browsers draw them."""
    dots = sorted(
        (shape for shape in shapes if 0.6 * shape.width < shape.height < 1.6 * shape.width), key=_middle
    )

    def has_dot(line: PdfLine) -> bool:
        size, baseline = line.main.size, line.main.baseline
        start, end = (bisect_left(dots, height, key=_middle) for height in (baseline - 0.8 * size, baseline))
        beside = (dot for dot in dots[start:end] if 0 < line.left - dot.right < 1.5 * size)
        return any(size / 6 < dot.width < 1.2 * size for dot in beside)

    return [
        replace(line, marker=replace(line.main, text="•"))
        if not (line.marker or line.is_code) and has_dot(line)
        else line
        for line in lines
    ]


def _middle(shape: Box) -> float:
    return shape.middle


def with_blanks(words: Sequence[Word], shapes: Sequence[Box]) -> list[Word]:
    """The words, with a blank for each bare rule that goes on with their line. A table's rules meet."""
    filled, bars = list(words), [shape for shape in shapes if shape.height < _THICKEST_BAR_POINTS]
    for bar in bars:
        level = [
            (n, word)
            for n, word in enumerate(filled)
            if _HIGHEST_BLANK * word.size < bar.middle - word.baseline < _LOWEST_BLANK * word.size
        ]
        if not level or any(word.left < bar.right - 1 and bar.left + 1 < word.right for _, word in level):
            continue
        beside = [(n + 1, word) for n, word in level if -1 <= bar.left - word.right < word.size]
        beside += [(n, word) for n, word in level if -1 <= word.left - bar.right < word.size]
        if beside and sum(_meet(bar, other) for other in bars) == 1:
            at, word = beside[0]
            if bar.width > _SHORTEST_BLANK * word.size:
                filled.insert(at, replace(word, text="_____", left=bar.left, right=bar.right, spaced=True))
    return filled


def _meet(bar: Box, other: Box) -> bool:
    return abs(bar.middle - other.middle) < 1 and other.left < bar.right + 2 and bar.left < other.right + 2


def is_in_a_chart(line: PdfLine, lines: Sequence[PdfLine], frames: Sequence[Box]) -> bool:
    """Whether some frame holds it together with the figures of an axis, and no prose."""

    def is_a_chart(frame: Box) -> bool:
        texts = [one.text for one in lines if frame.holds((one.left + one.right) / 2, one.main.baseline)]
        ticks = sum(len(text.split()) for text in texts if _FIGURES.fullmatch(text))
        return ticks >= _FEWEST_TICKS and max(map(word_count, texts)) <= _LONGEST_LABEL_WORDS

    return any(map(is_a_chart, (one for one in frames if one.holds(line.left + 1, line.main.baseline))))


def with_fractions(words: Sequence[Word], shapes: Sequence[Box]) -> list[Word]:
    """The words, with those just over and under a bar joined as `a/b`."""
    words = _with_roots(words)
    bars = (shape for shape in shapes if shape.height < _THICKEST_BAR_POINTS)
    for bar in sorted(bars, key=lambda bar: bar.width):
        _join_fraction(words, bar)
    return words


def _with_roots(words: Sequence[Word]) -> list[Word]:
    """TeX hangs a root's sign from its bar, which would put it on a line of its own."""
    rooted = list(words)
    for n, (sign, under) in enumerate(pairwise(words)):
        is_hung = sign.text[0] == "√" and sign.size / 3 < under.baseline - sign.baseline < 3 * sign.size
        if is_hung and abs(under.left - sign.right) < sign.size / 2:
            rooted[n] = replace(sign, text="√‾", baseline=under.baseline)
    return rooted


def _join_fraction(words: list[Word], bar: Box) -> None:
    def is_at(word: Word, lowest: float, highest: float) -> bool:
        is_within = bar.left - 1 < word.left and word.right < bar.right + 1
        return is_within and lowest < (bar.top - word.baseline) / word.size < highest

    start = next((n for n, word in enumerate(words) if is_at(word, 0, 1.5)), len(words))
    over = list(takewhile(lambda word: is_at(word, 0, 1.5), words[start : start + 40]))
    under = list(takewhile(lambda word: is_at(word, -2, 0), words[start + len(over) : start + 80]))
    if not (over and under) or bar.width - max(_width(over), _width(under)) >= over[0].size / 2:
        return
    end, text = start + len(over) + len(under), f"{_grouped(over)}/{_grouped(under)}"
    if end < len(words) and re.match(r"[\w(]", words[end].text) and words[end].left > bar.right - 1:
        text = f"({text})"  # or what follows would seem to be under the bar
    size = max(word.size for word in words[max(start - 1, 0) : start + 1])
    words[start:end] = [
        Word(text, bar.left, bar.right, bar.top + size / 4, size, Style(ready=True), spaced=True)
    ]


def _width(words: Sequence[Word]) -> float:
    return max(word.right for word in words) - min(word.left for word in words)


def _grouped(words: list[Word]) -> str:
    marked = marked_up(PdfLine(words, 0).runs)
    text = unemphasised(marked) + (REFERENCE if REFERENCE in marked else "")
    return text if re.fullmatch(r"\w|[\d.]+|[d∂∆Δ%]+\w|\w_\w+|\([^()]*\)", text) else f"({text})"
