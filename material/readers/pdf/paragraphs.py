"""Put lines together into paragraphs, code listings and tables."""

import re
from collections.abc import Container, Sequence
from itertools import pairwise
from statistics import median

from weakspot.material.readers.pdf.lines import PdfLine
from weakspot.material.readers.runs import Run
from weakspot.material.readers.symbol_fonts import PRIVATE_CODE
from weakspot.material.text import UNREAD, clean

Paragraph = list[PdfLine]

_ENDS = re.compile(r"[.!?:。！？][\"”’)]?$")
_COMPOUND = re.compile(
    r"^(?:non|self|well|one|two|three|half|long|short|high|low)-"
    r"|-(?:based|loving|free|term|run|tailed|sided|specific|driven|related|known|level|order|making|shaped)$"
)
_CLOSE_LEADING, _LOOSE_LEADING = 1.35, 1.65  # ems between baselines, where a document shows no wider habit


def paragraphs_of(lines: Sequence[PdfLine], leading: float) -> list[Paragraph]:
    """The lines as paragraphs. `leading` is the usual step from one line to the next, in ems."""
    paragraphs: list[Paragraph] = []
    for index, line in enumerate(lines):
        if paragraphs and _goes_on(paragraphs[-1], line, lines[max(index - 6, 0) : index + 6], leading):
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    return paragraphs


def usual_leading(pages: Sequence[Sequence[PdfLine]]) -> float:
    """The usual step between lines, in ems, measured where a sentence plainly runs on."""
    pairs = (pair for lines in pages for pair in pairwise(lines) if _runs_on(*pair))
    steps = [step for above, line in pairs if 0.9 < (step := _step(above, line)) < 2.6]
    return median(steps) if steps else _CLOSE_LEADING


def _step(above: PdfLine, line: PdfLine) -> float:
    return (line.main.baseline - above.main.baseline) / line.main.size


def _runs_on(above: PdfLine, line: PdfLine) -> bool:
    is_prose = not (line.marker or line.is_code or above.is_code)
    return (
        is_prose
        and (line.text[:1].islower() or above.text.endswith("-"))
        and not _ENDS.search(above.text)
        and len(above.text) > 10
    )


def _goes_on(paragraph: Paragraph, line: PdfLine, near: Sequence[PdfLine], leading: float) -> bool:
    above, size = paragraph[-1], line.main.size
    reach = above.right + 8 * size if line.is_code else above.right
    if line.marker or abs(above.main.size - size) > 0.07 * size or line.left > reach:
        return False
    step = _step(above, line)
    if line.is_code or above.is_code:
        return 0.5 < step < 4.2 and line.is_code and above.is_code and line.right > paragraph[0].left - size
    if step < 0.5 or line.right < above.left:
        return False
    if _runs_on(above, line) and not re.match(r"\(?[a-h][.)] |[^.,:]{1,25}: ", line.text):
        return step < max(leading * 1.2, _LOOSE_LEADING)
    if step > max(leading * 1.2, _CLOSE_LEADING):
        return False
    if all(word.style.bold for word in above.words) != all(word.style.bold for word in line.words):
        return False
    shift = line.left - above.left
    centred = abs(shift + line.right - above.right) < size and abs(shift) > size / 4
    if not centred and (shift > size * 0.8 or (shift < -size / 2 and (len(paragraph) > 1 or above.marker))):
        return False
    # A line was broken by the margin if the next word would not have fitted on it.
    margin = max(other.right for other in near if abs(other.left - above.left) < 3 * size or other is above)
    first = line.words[0]
    room = min(first.right - first.left, 12 * size) if " " in line.text else size
    is_full = above.right + room + size > margin and len(above.text) > 15
    return centred or (
        is_full and (len(paragraph) > 1 or not _ENDS.search(above.text) or len(above.text) > 60)
    )


def joined_runs(paragraph: Paragraph, vocabulary: Container[str]) -> list[Run]:
    """A paragraph's lines as one text, with each word that was broken at a line's end mended."""
    runs = list(paragraph[0].runs)
    for above, line in pairwise(paragraph):
        start, end = re.search(r"([^\W\d]+)[-‐]$", above.text[-40:]), re.match(r"[^\W\d]+", line.text)
        if start and end:
            if _is_one_word(clean(start[1]), clean(end[0]), vocabulary):
                runs[-1] = runs[-1]._replace(text=runs[-1].text[:-1])
        elif not re.search(r"\w[-‐–]$", above.text):  # carbon-12 keeps its hyphen, and takes no space
            seam, style = " " if line.text[0].islower() else "\n", runs[-1].style
            runs.append(Run(seam, style) if style == line.runs[0].style and not style.ready else Run(seam))
        runs += line.runs
    return runs


def _is_one_word(start: str, end: str, vocabulary: Container[str]) -> bool:
    """Whether a hyphen at a line's end only breaks a word, going by the rest of the document."""
    if (start + end).lower() in vocabulary:
        return True
    if f"{start}-{end}".lower() in vocabulary or not end.islower() or len(start) < 2:
        return False
    are_two_words = len(start) > 3 and start.lower() in vocabulary and end in vocabulary
    return not are_two_words and not _COMPOUND.search(f"{start.lower()}-{end}")


def listing(paragraph: Paragraph) -> str:
    """Code, with the spaces and blank lines that its positions show."""
    words = [word for line in paragraph for word in line.words]
    pitch = median((word.right - word.left) / len(word.text) for word in words) or 1
    margin = min(line.left for line in paragraph)
    step = min([_LOOSE_LEADING, *(_step(*pair) for pair in pairwise(paragraph))])
    text = ""
    for number, line in enumerate(paragraph):
        if number:
            text += "\n\n" if _step(paragraph[number - 1], line) > 1.6 * step else "\n"
        edge = margin
        for word in line.words:
            text += " " * min(round((word.left - edge) / pitch), 200) + PRIVATE_CODE.sub(UNREAD, word.text)
            edge = word.right
    return clean(text)
