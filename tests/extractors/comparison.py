"""Set what Weakspot read of a file against what an independent extractor finds in it."""

import re
import unicodedata
from collections import Counter, defaultdict
from functools import reduce
from typing import NamedTuple

from extractors import latex, markup, office, pdf
from weakspot.material import files
from weakspot.material.text import unmask

EXTRACTORS = {
    ".pdf": pdf.pdf_pieces,
    ".docx": office.docx_pieces,
    ".pptx": office.pptx_pieces,
    ".ipynb": markup.notebook_pieces,
    ".epub": markup.epub_pieces,
    **dict.fromkeys(files.MARKDOWN, markup.markdown_pieces),
    **dict.fromkeys(files.TEXT, markup.text_pieces),
    **dict.fromkeys(files.HTML, markup.html_pieces),
    **dict.fromkeys(files.LATEX, latex.latex_pieces),
    **dict.fromkeys(files.CAPTIONS, markup.caption_pieces),
}

_BY_PLACE = ("page", "slide", "cell")
_POINTER = re.compile(
    r"\((?:see )?(?:(?:Fig(?:ure|\.)|Table) ?\d|¶)[^()]{0,16}\)", re.I
)  # which is dropped on purpose


class Loss(NamedTuple):
    place: int  # 0 where a file is compared as a whole
    words: list[str]
    text: str  # of the piece that they are most likely from


class Comparison(NamedTuple):
    words: int  # that the extractor found
    named: int  # of those, the ones that were not read and that Coverage names
    losses: list[Loss]


def compare(file, reading):
    """Words are counted, a page, slide or cell at a time, so a word is not excused by its use elsewhere."""
    is_by_place = reading.unit in _BY_PLACE
    ours, theirs = defaultdict(list), defaultdict(list)
    for place, text in _texts(reading):
        ours[place if is_by_place else 0] += _words(text)
    for piece in EXTRACTORS[file.suffix.lower()](file):
        theirs[piece.places.start if is_by_place and piece.places else 0].append(piece)
    words, named, losses = 0, 0, []
    for place, pieces in theirs.items():
        words += sum(len(_words(piece.text)) for piece in pieces)
        for piece, missing in _missing(pieces, ours[place], _words(reading.title), reading.unit == "page"):
            if piece.may_be_named and _is_named(piece, reading):
                named += len(missing)
            else:
                losses.append(Loss(place, missing, " ".join(piece.text.split())[:200]))
    return Comparison(words, named, losses)


def _texts(reading):
    place = reading.document.place
    for block in reading.blocks:
        yield place(block.line), f"{block.marker} {block.text}"
        yield from ((place(row.line), " ".join(row.cells)) for row in block.rows)
    if not reading.blocks:  # of speech, only the passages are kept
        yield from ((passage.place, passage.shown) for passage in reading.passages)


def _words(text):
    """Letters and figures only, and without accents, which each program sets in its own way."""
    text = re.sub("[\x01-\x04]", "", unmask(_POINTER.sub("", text)))
    plain = re.sub("[\u0300-\u036f\u00ad]", "", unicodedata.normalize("NFKD", text)).casefold()
    return re.findall(r"[^\W\d_ʰ-˿]+|\d+", plain)


def _missing(pieces, ours, title, is_one_page):
    """Each piece that has words which are left over, once each of ours has been used at most once."""
    whole, unused = "".join(ours), Counter(ours + title)
    found = [(piece, _words(piece.text)) for piece in pieces]
    found.sort(key=lambda one: (one[0].may_be_named, "".join(one[1]) not in whole))
    left_over = []
    for piece, words in found:
        waits = is_one_page and piece.may_be_named  # or a chart's label would take a formula's letters
        left_over.append((piece, [word for word in words if waits or not _take(word, unused)]))
    # Programs differ in where a word ends, as at a hyphen, and in the order of a formula's scripts.
    rest = "".join(word for word in (ours if is_one_page else ours + title) if _take(word, unused))
    for piece, words in left_over:
        missing = []
        for word in words:
            if word in rest:
                rest = rest.replace(word, "", 1)
            elif is_one_page and Counter(word) <= Counter(rest):
                rest = reduce(lambda text, letter: text.replace(letter, "", 1), word, rest)
            else:
                missing.append(word)
        if missing:
            yield piece, missing


def _take(word, unused):
    unused[word] -= (is_there := unused[word] > 0)
    return is_there


def _is_named(piece, reading):
    places = [*(one.place for one in reading.unread), *reading.pictures]
    return any(piece.places is None or place in piece.places for place in places)
