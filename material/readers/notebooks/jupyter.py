"""Read a Jupyter notebook: its text, its code and the outputs that were saved, each block at its cell."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from urllib.parse import unquote

import msgspec

from weakspot.material.blocks import Document
from weakspot.material.figures.linked import figures_in_reach, pictures_shown
from weakspot.material.figures.model import Figure, Layer, Region
from weakspot.material.figures.picture_files import picture_in
from weakspot.material.files import read_text
from weakspot.material.limits import CannotRead
from weakspot.material.reach import Reach
from weakspot.material.readers.notebooks.containers import Rewriter
from weakspot.material.readers.notebooks.draft import Draft, DraftLine
from weakspot.material.text import clean

_MOST_OUTPUT_LINES = 60
_ONLY_A_NAME = re.compile(r"\[?<[^\n]*>\]?")  # what an object that is drawn leaves as its text
_PICTURE_FILE = "<IPython.core.display.Image object>"
_OTHER_LANGUAGE = re.compile(r"\s*%%(bash|sh|html|javascript|js|sql|R|ruby|perl|latex|markdown|writefile)\b")


class _Tags(msgspec.Struct):
    tags: list[str] = []


class _Output(msgspec.Struct):
    output_type: str
    name: str = ""
    text: str | list[str] = ""
    data: dict[str, object] = {}
    ename: str = ""
    evalue: str = ""


class _NotebookCell(msgspec.Struct):
    cell_type: str
    source: str | list[str] = ""
    metadata: _Tags = msgspec.field(default_factory=_Tags)
    outputs: list[_Output] = []
    attachments: dict[str, dict[str, object]] | None = None

    @property
    def tags(self) -> set[str]:
        return {tag.replace("_", "-") for tag in self.metadata.tags}


class _Kernel(msgspec.Struct):
    language: str = "python"


class _About(msgspec.Struct):
    kernelspec: _Kernel = msgspec.field(default_factory=_Kernel)


class _Notebook(msgspec.Struct):
    cells: list[_NotebookCell] | None = None
    metadata: _About = msgspec.field(default_factory=_About)
    nbformat: int = 4


def read_notebook(file: Path, reach: Reach, fallback_title: str) -> Document:
    source = read_text(file)
    try:
        notebook = msgspec.convert(json.loads(source), _Notebook)  # unlike msgspec, json takes a plot's NaN
    except ValueError:
        is_a_page = source.lstrip().startswith("<")
        raise CannotRead(
            "it is a web page, and not a notebook; download the raw file"
            if is_a_page
            else "it is corrupt, or not a Jupyter notebook"
        ) from None
    if notebook.cells is None:
        is_old = notebook.nbformat < 4
        raise CannotRead(
            "it is in an older format; save it from Jupyter" if is_old else "it is not a notebook"
        )
    draft = Draft()
    text = Rewriter(draft, is_pandoc=False, has_file=lambda _: False)
    for number, cell in enumerate(notebook.cells, 1):
        _add_cell(cell, number, notebook.metadata.kernelspec.language, text)
        draft.add("\n***\n", number)  # so that no list or paragraph runs on into the next cell
    document = draft.document("cell", fallback_title) if draft.lines else None
    if not document or not document.blocks:
        raise CannotRead("it holds no text")
    figures = (one for n, cell in enumerate(notebook.cells, 1) for one in _figures(cell, n, file, reach))
    return document._replace(figures=list(figures))


def _figures(cell: _NotebookCell, number: int, file: Path, reach: Reach) -> Iterator[Figure]:
    """The pictures that its text shows, and the picture files that its code displayed. A plot is neither."""
    if "remove-cell" in cell.tags:
        return
    attached = {f"attachment:{unquote(name)}": one for name, one in (cell.attachments or {}).items()}
    for shown in pictures_shown(_text(cell.source)) if cell.cell_type == "markdown" else ():
        for link in picture_in(attached.get(shown.link, {})):
            yield Figure(number, caption=shown.caption, layers=[Layer(Region(), link)])
        yield from figures_in_reach([shown._replace(place=number)], file, reach)
    for output in cell.outputs if "remove-output" not in cell.tags else ():
        if _text(output.data.get("text/plain")) == _PICTURE_FILE:
            yield from (Figure(number, layers=[Layer(Region(), link)]) for link in picture_in(output.data))


def _add_cell(cell: _NotebookCell, number: int, language: str, text: Rewriter) -> None:
    """Without what its tags remove from the published book."""
    draft, source, tags = text.draft, _text(cell.source), cell.tags
    if "remove-cell" in tags or not source.strip():
        return
    if cell.cell_type == "markdown" or (number == 1 and source.startswith("---\n")):
        _add_markdown(source, number, text)
    elif cell.cell_type != "code":
        draft.miss("raw cells", number)
    else:
        if "remove-input" not in tags:
            magic = _OTHER_LANGUAGE.match(source)
            draft.add_code(_lines(source, number), magic[1] if magic else re.sub(r"\W", "", language))
        if "remove-output" not in tags:
            _add_outputs(cell.outputs, number, text)


def _add_markdown(source: str, number: int, text: Rewriter) -> None:
    """Jupyter draws each cell by itself, so a box that is left open ends with its cell."""
    text.read(_lines(source, number))
    for tag in ("div", "details"):
        left_open = len(re.findall(rf"(?im)^\s*<{tag}\b", source)) - source.lower().count(f"</{tag}>")
        text.draft.add("\n" + f"</{tag}>" * left_open, number)


def _add_outputs(outputs: Sequence[_Output], number: int, text: Rewriter) -> None:
    for kind, group in groupby(_shown(outputs), key=lambda output: output[0]):
        content = "".join(part for _, part in group)
        if kind == "markdown":
            _add_markdown(content, number, text)
        elif kind in ("output", "warnings"):
            lines = _lines(content.rstrip(), number)
            text.draft.add_code(lines[:_MOST_OUTPUT_LINES], kind)
            if len(lines) > _MOST_OUTPUT_LINES:
                text.draft.miss("the ends of long outputs", number)
        else:
            text.draft.miss(kind, number)


def _shown(outputs: Sequence[_Output]) -> Iterator[tuple[str, str]]:
    """The kind and the text of each output. One that can't be read has its name in Coverage for a kind."""
    for output in outputs:
        data, plain = output.data, _text(output.data.get("text/plain"))
        if output.output_type == "stream":
            yield "warnings" if output.name == "stderr" else "output", _as_last_seen(output.text)
        elif output.output_type == "error":
            yield "output", _text(f"{output.ename}: {output.evalue}\n")
        elif marked_up := _text(data.get("text/markdown") or data.get("text/latex")):
            is_a_table = "\\begin{tabular}" in marked_up or re.search(r"^\|", marked_up, re.M)
            is_a_value = "text/html" in data  # as R shows every value
            yield ("output", f"{plain}\n") if is_a_table or is_a_value else ("markdown", f"{marked_up}\n\n")
        elif any(kind.startswith("image/") for kind in data):
            yield "pictures", ""
        elif len(data) > bool(plain) and (
            _ONLY_A_NAME.fullmatch(plain) or "<table" not in _text(data.get("text/html"))
        ):
            yield "outputs that only a browser can show", ""
        elif plain:
            yield "output", f"{plain}\n"


def _text(stored: object) -> str:
    parts = stored if isinstance(stored, list) else [stored]
    return clean("".join(part for part in parts if isinstance(part, str)))


def _as_last_seen(stream: str | list[str]) -> str:
    """A progress bar rewrites its line."""
    return clean("\n".join(line.rstrip("\r").rpartition("\r")[2] for line in "".join(stream).split("\n")))


def _lines(text: str, number: int) -> list[DraftLine]:
    return [DraftLine(line, number) for line in text.split("\n")]
