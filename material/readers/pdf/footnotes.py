"""Tell the raised mark of a footnote or an endnote from a power, and set the notes apart from the text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from weakspot.material.readers.pdf.lines import PdfLine
from weakspot.material.readers.pdf.pages import Page
from weakspot.material.readers.pdf.paragraphs import Paragraph
from weakspot.material.readers.pdf.words import Word
from weakspot.material.text import UNREAD

_MARK = re.compile(r"\d{1,3}|[a-z]|[ivx]{2,4}|[*∗†‡§¶]{1,2}")
_NEVER_A_POWER = re.compile(r"(?:\[\d[\d,–-]*\],?)+|[†‡§¶]+")
_CITED = re.compile(r"\d{1,3}(?:[,–-]\d{1,3})*,?")
_ENDS_A_CLAUSE = re.compile(r"(?:[^\W\d]{2}|[\d)\]”’](?!!))[.,;:!?][”’\")]?$|[^\W\d]{2}[”\"]$")
_SHORT_UNIT = re.compile(r"(?<![^\W\d])[^\W\d]{2}\.[23]$")  # as in square inches
_ENDS_A_WORD = re.compile(r"[^\W\d]{4}\)?$")
_FIGURE = re.compile(r"\d\d(?<!(?<!\d)10)%?$")  # but not ten, whose powers are common
_LONGEST_CHAPTER_PAGES = 60
_FOOT = 0.75  # of the way down a page
_NOTES = re.compile(r"(?:end|foot)? ?notes:?", re.I)


class _Raised(NamedTuple):
    """Something raised that may be a note's mark."""

    word: Word
    before: str  # the line up to there
    line: PdfLine
    page: int  # as an index
    is_whole: bool  # it is all of its script, unlike the 2 of `e^(2x)`

    def is_just(self, mark: str) -> bool:
        return self.is_whole and mark in self.word.text.split(",")

    def may_hold(self, mark: str) -> bool:
        """A mark that follows a power is joined to it."""
        return self.is_just(mark) or self.word.text.endswith(mark)

    @property
    def follows_prose(self) -> bool:
        return bool(_ENDS_A_CLAUSE.search(self.before) or _ENDS_A_WORD.search(self.before))


class _Note(NamedTuple):
    """A line that may begin a note."""

    index_on_page: int
    mark: str
    line: PdfLine  # without the mark
    sign: Literal["raised mark", "small at the foot", "at the foot", "under Notes"]  # of being a note


class NotedPage(NamedTuple):
    lines: list[PdfLine]
    notes: list[Paragraph]
    has_doubts: bool  # something raised may be a mark or a power, and has become a hole


def with_notes_apart(pages: Sequence[Page], lines: Sequence[list[PdfLine]], size: float) -> list[NotedPage]:
    """Each page's lines without the marks of notes, and its footnotes. `size` is that of most text."""
    by_page = [[one for line in own for one in _raised_in(line, n)] for n, own in enumerate(lines)]
    raised = [one for own in by_page for one in own]
    marks = {id(one.word): one for one in raised if one.is_whole and _is_plainly_a_mark(one, pages[one.page])}
    doubts: list[_Raised] = []
    starts: list[dict[int, PdfLine]] = [{} for _ in pages]
    for n, own in enumerate(lines if raised else ()):
        for note, found in _with_marks(list(_notes_in(own, size, pages[n].height)), by_page, n):
            if note.sign in ("raised mark", "small at the foot") and found[0].page == n:
                starts[n][note.index_on_page] = note.line
            if any(id(one.word) in marks for one in found if one.is_just(note.mark)):
                continue
            # A note has one mark. Of several, it is the one that follows prose, and the rest are powers.
            likely = [one for one in found if one.follows_prose and one.is_just(note.mark)] or found
            if len(likely) == 1 and _is_its_mark(likely[0], note):
                marks[id(likely[0].word)] = likely[0]
            else:
                doubts += likely
    changes = {id(one.word): UNREAD for one in doubts} | dict.fromkeys(marks, "")
    changed, in_doubt = {id(one.line) for one in (*marks.values(), *doubts)}, {one.page for one in doubts}
    return [
        NotedPage(
            *_split([_changed(one, changes) if id(one) in changed else one for one in own], starts[n]),
            has_doubts=n in in_doubt,
        )
        for n, own in enumerate(lines)
    ]


def _with_marks(
    notes: Sequence[_Note], by_page: Sequence[list[_Raised]], page: int
) -> list[tuple[_Note, list[_Raised]]]:
    """Each note with what may be its mark. Numbered lines are only a list, unless each has such a mark."""
    found = []
    for note in notes:
        marks = [
            one for one in by_page[page] if one.may_hold(note.mark) and one.line.order != note.line.order
        ]
        if not marks and "foot" not in note.sign:  # it may be an endnote
            earlier = by_page[max(page - _LONGEST_CHAPTER_PAGES, 0) : page]
            marks = [one for own in earlier for one in own if one.may_hold(note.mark)]
        found.append((note, marks))
    is_a_list = any(not marks for note, marks in found if note.sign != "raised mark")
    return [(note, marks) for note, marks in found if marks and (note.sign == "raised mark" or not is_a_list)]


def _is_its_mark(one: _Raised, note: _Note) -> bool:
    """The less a line looks like a note, the less its mark may look like a power."""
    if not one.is_just(note.mark):
        return False
    is_after_a_figure = note.sign != "at the foot" and _FIGURE.search(one.before)
    return bool(
        note.sign == "raised mark" or one.follows_prose or is_after_a_figure or not note.mark.isalnum()
    )


def _is_raised(word: Word, line: PdfLine) -> bool:
    main = line.main
    return word.size < 0.95 * main.size and main.baseline - word.baseline >= 0.15 * main.size


def _raised_in(line: PdfLine, page: int) -> Iterator[_Raised]:
    words = line.words
    for index in range(1, len(words)):
        word, before = words[index], words[index - 1]
        if not _is_raised(word, line) or word.left - before.right > word.size / 2:
            continue
        beside = [before, *words[index + 1 : index + 2]]
        is_whole = all(one.size > word.size or _NEVER_A_POWER.fullmatch(one.text) for one in beside)
        # An isotope's mass stands after a space, and touches its element.
        if not (word.spaced and beside[1:] and beside[1].left - word.right < word.size / 5):
            lead = "".join(one.text for one in words[_start_of(words, index) : index])
            yield _Raised(word, lead, line, page, is_whole)


def _start_of(words: Sequence[Word], index: int) -> int:
    """Where the words begin that lead up to this one with no space between them."""
    return next((n for n in range(index - 1, 0, -1) if words[n].spaced), 0)


def _is_plainly_a_mark(one: _Raised, page: Page) -> bool:
    word = one.word
    if _NEVER_A_POWER.fullmatch(word.text):
        return not re.fullmatch(r"\W*[^\W\d]", one.before)  # a single letter is a symbol, with an index
    centre = (word.left + word.right) / 2, word.baseline - word.size / 3
    is_a_link = any(link.holds(*centre) and link.left > word.left - word.size / 2 for link in page.links)
    is_cited = _CITED.fullmatch(word.text) and _ENDS_A_CLAUSE.search(one.before)
    return is_a_link or bool(is_cited and not _SHORT_UNIT.search(one.before + word.text))


def _notes_in(lines: Sequence[PdfLine], size: float, height: float) -> Iterator[_Note]:
    is_under_notes = False
    lowest = max(
        (one.main.baseline for one in lines if one.main.size >= 0.95 * size and len(one.words) > 3), default=0
    )
    for index, line in enumerate(lines):
        is_under_notes = is_under_notes or bool(_NOTES.fullmatch(line.text))
        first, rest = (line.marker, line.words) if line.marker else (line.words[0], line.words[1:])
        mark = first.text.rstrip(".)")
        if not rest or line.is_code or not _MARK.fullmatch(mark) or not re.search(r"[^\W\d]{3}", line.text):
            continue
        is_small, is_apart = line.main.size < 0.95 * size, rest[0].left - first.right > first.size / 5
        is_at_foot = line.main.baseline >= max(lowest, _FOOT * height) and not mark.isalpha()
        without_mark = PdfLine(rest, line.order)
        if _is_raised(first, line) and (is_small or is_apart):  # and so no isotope's mass
            yield _Note(index, mark, without_mark, "raised mark")
        elif is_at_foot and (is_small or not line.marker):
            yield _Note(index, mark, without_mark, "small at the foot" if is_small else "at the foot")
        elif is_under_notes and mark.isdigit():
            yield _Note(index, mark, without_mark, "under Notes")


def _changed(line: PdfLine, changes: dict[int, str]) -> PdfLine:
    words: list[Word] = []
    for word in line.words:
        if id(word) not in changes:
            words.append(word)
        else:  # the word before takes up its room, so that no space appears before a full stop
            words[-1] = replace(words[-1], text=words[-1].text + changes[id(word)], right=word.right)
    return replace(line, words=words)


def _split(lines: Sequence[PdfLine], starts: dict[int, PdfLine]) -> tuple[list[PdfLine], list[Paragraph]]:
    """The lines of the text, and the notes. A note goes on for as long as lines of its size follow it."""
    text: list[PdfLine] = []
    notes: list[Paragraph] = []
    above: PdfLine | None = None
    for index, line in enumerate(lines):
        size = line.main.size
        if index in starts:
            notes.append([above := starts[index]])
        elif above and above.main.size == size and 0 < line.main.baseline - above.main.baseline < 1.6 * size:
            notes[-1].append(above := line)
        else:
            text.append(line)
            above = None
    return text, notes
