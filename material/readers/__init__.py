"""A reader for each format. Its library is imported only when a file needs it."""

import re
from collections.abc import Callable
from pathlib import Path

from weakspot.material import files
from weakspot.material.blocks import Document
from weakspot.material.figures.model import Figure, Layer, PicturesOnly, Region
from weakspot.material.reach import Reach
from weakspot.material.text import clean

_TRACKER = re.compile(r"^weakspot: *\d|^\|? *ID *\| *Point *\|.*\bMarks\b", re.M)


def read_file(file: Path, *, reach: Reach, spoken: bool, tick: Callable[[float], None]) -> Document | None:
    """The file as a document, or None for a tracker. `tick` is told how much of a long file is done."""
    suffix, title = file.suffix.lower(), title_of(file)
    files.check_file(file)
    if suffix in files.PICTURE_FILES:
        raise PicturesOnly([Figure(1, layers=[Layer(Region(), file.name)])])
    if suffix == ".pdf":
        from weakspot.material.readers.pdf.document import read_pdf

        document = read_pdf(file, title, tick)
    elif suffix == ".pptx":
        from weakspot.material.readers.pptx import read_pptx

        document = read_pptx(file, title)
    elif suffix == ".docx":
        from weakspot.material.readers.docx import read_docx

        document = read_docx(file, title)
    elif suffix == ".epub":
        from weakspot.material.readers.epub import read_epub

        document = read_epub(file, title, tick)
    elif suffix in files.LATEX:
        from weakspot.material.readers.latex.document import read_latex

        document = read_latex(file, reach, title)
    elif suffix == files.NOTEBOOK:
        from weakspot.material.readers.notebooks.jupyter import read_notebook

        return read_notebook(file, reach, title)
    elif suffix in files.QUARTO and not spoken:
        from weakspot.material.readers.notebooks.quarto import read_quarto

        return read_quarto(file, reach, title)
    elif suffix in files.HTML:
        from weakspot.material.readers.html import read_html

        document = read_html(file.read_bytes(), title)
    else:
        return _read_plain(files.read_text(file), suffix, title, spoken=spoken)
    if not spoken or document.kind == "slides":
        return document
    from weakspot.material.readers.captions import as_transcript

    return as_transcript(document)


def title_of(file: Path) -> str:
    """For a file that has no title of its own."""
    return clean(re.sub(r"[\s_-]+", " ", file.stem)).strip() or file.suffix


def latex_files(file: Path) -> tuple[list[Path], list[Path]]:
    """The parts that it includes, and all the files of its document, within its own folder."""
    if file.suffix.lower() not in files.LATEX:
        return [], []
    from weakspot.material.readers.latex.document import files_of

    return files_of(file, Reach(file.parent))


def _read_plain(text: str, suffix: str, title: str, *, spoken: bool) -> Document | None:
    from weakspot.material.readers import captions

    if suffix in files.CAPTIONS:
        return captions.read_captions(text, title)
    if _TRACKER.search(text):
        return None
    if spoken or (suffix not in files.MARKDOWN and captions.has_times(text)):
        return captions.read_transcript(text, title)
    from weakspot.material.readers.markdown import read_document

    return read_document(text, title, plain_text=suffix not in files.MARKDOWN)
