"""A document in sections: a heading's text, a slide, or a few minutes of speech. A long one is cut."""

import math
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from weakspot.material.blocks import Block, Document
from weakspot.material.passages import Passage, passages_of
from weakspot.material.text import END_STRONG, STRONG, bare, sentence_ends, word_count

_MOST_WORDS = {"captions": 450}  # three minutes of speech
_USUAL_MOST_WORDS = 300
_FEWEST_WORDS = {"slides": 6}  # to teach something
_USUAL_FEWEST_WORDS = 12
_PARAGRAPH_LETTERS = 1200
_WORD = re.compile(r"\S{1,100}\s*")
_BOLD_LINE = re.compile(f"{STRONG}[^{END_STRONG}]{{3,80}}(?<![.!:。]){END_STRONG}")


class Section(NamedTuple):
    headings: Sequence[str]  # outermost first, without the document's title
    start: int  # the index of its first passage
    end: int
    teaches: bool = False  # it is written, and states enough to be asked about


class _Placed(NamedTuple):
    passage: Passage
    headings: tuple[str, ...]


def sections_of(
    document: Document, in_figures: Sequence[Passage] = ()
) -> tuple[list[Section], list[Passage]]:
    """Each passage is in exactly one section, and both are in the order of their places."""
    placed = sorted(_under_headings(document), key=lambda one: one.passage.place)
    for passage in in_figures:
        at = bisect_right(placed, passage.place, key=lambda one: one.passage.place)
        is_under = at and (document.kind != "slides" or placed[at - 1].passage.place == passage.place)
        placed.insert(at, _Placed(passage, placed[at - 1].headings if is_under else ()))
    sections: list[Section] = []
    passages: list[Passage] = []
    wholes = _by_heading(placed, is_deck=document.kind == "slides")
    if document.kind == "slides" and document.unit == "page":
        wholes = (slide for page in wholes for slide in _by_title(page))
    for whole in wholes:
        for part in _cut(whole, _MOST_WORDS.get(document.kind, _USUAL_MOST_WORDS)):
            own = [one.passage._replace(section=len(sections)) for one in part]
            teaches = _teaches(own, _FEWEST_WORDS.get(document.kind, _USUAL_FEWEST_WORDS))
            sections.append(Section(part[-1].headings, len(passages), len(passages) + len(own), teaches))
            passages += own
    return sections, passages


def _under_headings(document: Document) -> Iterator[_Placed]:
    """In notes, a line that is all in bold serves as a heading below the real ones."""
    for headings, blocks in groupby(document.blocks, key=lambda block: block.section):
        path = headings
        for block in blocks:
            if document.kind == "notes" and _is_a_bold_line(block):
                path, block = (*headings, bare(block.text)), block._replace(kind="heading")
            passages = (part for whole in passages_of(document, block) for part in _parts(whole))
            yield from (_Placed(passage, path) for passage in passages)


def _parts(passage: Passage) -> Iterator[Passage]:
    """Text with no blank line in it is one paragraph, however long. That is cut between sentences.

    Speech that was typed with no full stops is cut between words.
    """
    text, place, start = passage.text, passage.place, 0
    is_long = passage.kind == "text" and len(text) > 2 * _PARAGRAPH_LETTERS
    for end in _places_to_cut(text) if is_long else ():
        if min(end - start, len(text) - end) > _PARAGRAPH_LETTERS:
            yield passage._replace(place=place, text=text[start:end].rstrip())
            place, start = place + text.count("\n", start, end), end
    yield passage._replace(place=place, text=text[start:]) if start else passage


def _places_to_cut(text: str) -> Iterator[int]:
    for start, end in pairwise([0, *sentence_ends(text), len(text)]):
        if end - start > 2 * _PARAGRAPH_LETTERS:
            yield from (found.end() for found in _WORD.finditer(text, start, end))
        yield end


def _is_a_bold_line(block: Block) -> bool:
    is_paragraph = block.kind == "text" and not block.level and block.purpose == "fact"
    return is_paragraph and bool(_BOLD_LINE.fullmatch(block.text))


def _by_heading(placed: Sequence[_Placed], *, is_deck: bool) -> Iterator[list[_Placed]]:
    """In notes, a heading with no text of its own joins the one below it."""
    waiting: list[_Placed] = []
    for _, group in groupby(placed, key=lambda one: one.passage.place if is_deck else one.headings):
        waiting += group
        if is_deck or any(one.passage.kind != "heading" for one in waiting):
            yield waiting
            waiting = []
    if waiting:
        yield waiting


def _by_title(page: list[_Placed]) -> Iterator[list[_Placed]]:
    """A handout has several slides on a page."""
    titles = (n for n, one in enumerate(page) if n and one.passage.kind == "heading")
    return (page[start:end] for start, end in pairwise([0, *titles, len(page)]))


def _cut(whole: Sequence[_Placed], most_words: int) -> Iterator[Sequence[_Placed]]:
    """Into parts of much the same size, between paragraphs that do not lead into each other."""
    sizes = [word_count(one.passage.text) for one in whole]
    left = sum(sizes)
    aim = left / max(math.ceil(left / most_words), 1)
    start = words = 0
    for index, size in enumerate(sizes):
        is_full = words + size / 2 > aim and min(words, left) > aim / 3
        if is_full and (words > 2 * most_words or _may_part(whole[index - 1].passage, whole[index].passage)):
            yield whole[start:index]
            start, words = index, 0
        words, left = words + size, left - size
    yield whole[start:]


def _may_part(above: Passage, below: Passage) -> bool:
    leads_in = above.kind in ("heading", "term") or above.text.endswith((":", "："))
    goes_on = below.level > 1 or below.kind in ("code", "maths") or below.purpose == "doubt"
    return not (leads_in or goes_on)


def _teaches(passages: Sequence[Passage], fewest_words: int) -> bool:
    counts = (_words_taught(one) for one in passages if one.teaches and one.kind != "heading")
    return any(so_far >= fewest_words for so_far in accumulate(counts))


def _words_taught(passage: Passage) -> int:
    """A diagram's labels and a chart's figures are too short to count."""
    words = word_count(re.sub(r"(?<!\S)[\d\W]+(?!\S)", " ", passage.shown))
    return words if words > 3 or passage.marker or passage.kind != "text" else 0
