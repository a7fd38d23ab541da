"""One .tex file as a document. One that another includes is read as a part of that, at its own lines."""

import os
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from weakspot.material.blocks import Document, Row, Unread
from weakspot.material.figures.model import Figure, Layer, Region
from weakspot.material.files import LATEX, check_file, read_text
from weakspot.material.limits import MOST_FIGURES, CannotRead
from weakspot.material.reach import Reach
from weakspot.material.readers.latex.body import FRAME_LEVEL, BodyReader
from weakspot.material.readers.latex.expansion import Expansion
from weakspot.material.readers.latex.inputs import Inputs
from weakspot.material.readers.latex.page import Graphic, LatexPage, PlacedBlock
from weakspot.material.readers.latex.tokens import NeverClosed, written
from weakspot.material.readers.outline import Numbering
from weakspot.material.text import UNREAD, bare, unwrapped

_BEGINS = re.compile(r"^[^%\n]*\\begin *\{document\}", re.M)
_IS_A_PART = re.compile(r"\\documentclass(?:\[[^\]]*\])?\{(?:subfiles|standalone)\}")
_INCLUDES = re.compile(r"\\(?:input|include|subfile|(?:sub)?import)")
_ONLY_A_PART = re.compile(r"\b(?:page|trim|viewport|bb) *=")
_ANGLE = re.compile(r"\bangle *= *(-?\d{1,3})")
_KEPT_DOCUMENTS = 32


class _Typeset(NamedTuple):
    """A main file with all that it includes."""

    files: list[Path]
    rests_on: dict[str, str]
    page: LatexPage
    title: str = ""
    is_a_deck: bool = False
    fault: str = ""  # why it can't be read
    figures: Sequence[tuple[int, Figure]] = ()  # each with the number of the file that shows it


# Each of a book's chapters needs the whole book, by its main file and the course's folder.
_typeset_lately: dict[tuple[Path, Path], _Typeset] = {}


def read_latex(file: Path, reach: Reach, fallback_title: str) -> Document:
    whole = _whole_of(file, reach)
    if whole.fault:
        raise CannotRead(whole.fault)
    document = _document(whole, whole.files.index(file), fallback_title)
    if len(whole.files) == 1 and not any(bare(block.text) or block.rows for block in document.blocks):
        lost = sorted({one.what for one in document.unread})
        raise CannotRead(f"it holds only {' and '.join(lost)}" if lost else "it holds no text")
    return document._replace(figures=[one for own, one in whole.figures if whole.files[own] == file])


def files_of(file: Path, reach: Reach) -> tuple[list[Path], list[Path]]:
    """The .tex files that it includes, if it is a main file, and all the files of its document."""
    try:
        check_file(file)
        files = _whole_of(file, reach).files
    except (CannotRead, OSError):  # reading it will tell the learner
        return [], []
    return [one for one in files[1:] if file == files[0] and one.suffix.lower() in LATEX], files


def _whole_of(file: Path, reach: Reach) -> _Typeset:
    """The document that this file is, or is a part of."""
    source = read_text(file)
    for main in _mains_above(file, reach) if _IS_A_PART.search(source) or not _BEGINS.search(source) else ():
        whole = _typeset(main, reach)
        if file in whole.files and not whole.fault:
            return whole
    return _typeset(file, reach)


def _mains_above(file: Path, reach: Reach) -> Iterator[Path]:
    """The documents that include something, in the file's folder and then in those above it."""
    for parent in (parent for parent in file.parents if parent.is_relative_to(reach.folder)):
        listed = sorted(parent.iterdir()) if reach.state_of(parent) else []
        for other in (one for one in listed if one.suffix.lower() in LATEX and one != file):
            if reach.has(other) and _is_a_main(other, reach.seen[str(other)]):
                yield other


@lru_cache(maxsize=4096)
def _is_a_main(file: Path, _state: str) -> bool:
    try:
        check_file(file)
        text = read_text(file)
    except (CannotRead, OSError):
        return False
    return bool(_BEGINS.search(text) and _INCLUDES.search(text) and not _IS_A_PART.search(text))


def _typeset(main: Path, reach: Reach) -> _Typeset:
    whole = _typeset_lately.get((main, reach.folder))
    if not whole or any(reach.state_of(Path(path)) != old for path, old in whole.rests_on.items()):
        if len(_typeset_lately) >= _KEPT_DOCUMENTS:
            _typeset_lately.clear()
        whole = _typeset_lately[main, reach.folder] = _typeset_afresh(main, Reach(reach.folder, reach.allows))
        reach.seen |= whole.rests_on
    return whole


def _typeset_afresh(main: Path, reach: Reach) -> _Typeset:
    reach.state_of(main)
    inputs = Inputs(main, reach)
    expansion = Expansion(inputs)
    try:
        tokens = expansion.of(inputs.open(main)[1])
        body = BodyReader(expansion.known.theorems)
        body.read(tokens)
        body.page.end_paragraph()
        title = bare(BodyReader({}).text_of(expansion.of(written(expansion.title))))
    except (CannotRead, RecursionError) as error:
        fault = str(error) if isinstance(error, CannotRead) else "it is nested too deeply"
        if isinstance(error, NeverClosed) and error.file:
            fault = f"in {inputs.files[error.file].name}, {fault}"
        return _Typeset(inputs.files, reach.seen, LatexPage(), fault=fault)
    title, is_a_deck = "" if UNREAD in title else title, body.frames > 0
    figures = [*_figures(body.page.graphics, inputs, is_a_deck=is_a_deck)]
    return _Typeset(inputs.files, reach.seen, body.page, title, is_a_deck, figures=figures)


def _figures(graphics: Sequence[Graphic], inputs: Inputs, *, is_a_deck: bool) -> Iterator[tuple[int, Figure]]:
    """Without those of which only a part is shown."""
    for name, options, at, slide in graphics[: MOST_FIGURES * len(inputs.files) + 1]:
        beside = inputs.files[at.file]
        if not _ONLY_A_PART.search(options) and (path := inputs.find_picture(name, beside)):
            turn = -int(angle[1]) if (angle := _ANGLE.search(options)) else 0
            layer = Layer(Region(), os.path.relpath(path, beside.parent), turn=turn)
            yield at.file, Figure(max(slide, 1) if is_a_deck else at.line, layers=[layer])


def _document(whole: _Typeset, file: int, fallback_title: str) -> Document:
    out, is_a_deck = Numbering(), whole.is_a_deck
    for block, _, slide in _own(whole.page.printed, file):
        place = max(slide, 1) if is_a_deck else block.line
        if block.rows:
            rows = [Row(place, row.cells) for row in block.rows] if is_a_deck else block.rows
            out.add(block._replace(rows=rows), place)
            continue
        text = unwrapped(block.text) if is_a_deck and block.kind != "code" else block.text
        out.blocks.append(block._replace(line=len(out.places) + 1, text=text))
        out.places += [place + n * (not is_a_deck) for n in range(text.count("\n") + 1)]
    missed = ((one, slide) for one, own, slide in whole.page.unread if own == file)
    out.unread += dict.fromkeys(
        Unread(one.what, max(slide, 1)) if is_a_deck else one for one, slide in missed
    )
    if is_a_deck:
        deck = out.slides("slide", fallback_title)
        return deck._replace(title=whole.title or fallback_title)
    # A file that opens with a heading over all the rest has that for its title, whatever the heading's level.
    notes = out.notes("L", "" if file else whole.title, fallback_title)
    return notes._replace(title=whole.title) if whole.title and not file else notes


def _own(printed: Sequence[PlacedBlock], file: int) -> list[PlacedBlock]:
    """The blocks of one file. If no heading opens it, it takes the one that it is included under."""
    own = [one for one in printed if one.file == file]
    if not own or (own[0].block.kind == "heading" and own[0].block.text):
        return own
    before = printed[: printed.index(own[0])]
    above = [one.block for one in before if one.block.kind == "heading" and one.block.level < FRAME_LEVEL]
    return [own[0]._replace(block=heading._replace(line=own[0].block.line)) for heading in above[-1:]] + own
