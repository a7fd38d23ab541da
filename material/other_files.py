"""What a course's folder holds besides the files that are read."""

import os
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from weakspot.material import files
from weakspot.material.limits import LARGEST_TEXT_MIB, MIB, MOST_FIGURES

_PICTURE = re.compile(r"\.(?:png|jpe?g|gif|webp|avif|svg|hei[cf]|tiff?|bmp|eps)\b", re.I)
# What only sets the look of a document, or is left over from making it.
_SUPPORT = re.compile(
    r".*\.(?:sty|cls|bst|bib|[bc]bx|csl|aux|toc|nav|snm|vrb|bbl|blg|bcf|run\.xml|fls|fdb_latexmk|synctex(?:\.gz)?"
    r"|lo[ft]|s?css|[ot]tf|woff2?|rproj|pyc)|_[\w-]+\.ya?ml|myst\.yml|renv\.lock|makefile|latexmkrc|thumbs\.db"
    r"|desktop\.ini",
    re.I,
)
_SUPPORT_FOLDER = re.compile(r"_(?:site|book|build|freeze|extensions|minted.*)|site_libs|renv|.*_cache")
_MADE_BY_LATEX = (".log", ".out", ".idx", ".ind", ".ilg", ".dvi", ".xdv")
_SHOWING = (*files.MARKDOWN, *files.HTML, *files.LATEX, files.NOTEBOOK)
_FIGURE = re.compile(r"\\(?:include|input)(?:graphics|svg|tikz)\*?(?:<[^<>]*>)?(?:\[([^\]]*)\])?\{([^{}]*)\}")
_LONGEST_NAME = 200


def kind_of(name: str) -> str:
    suffix = Path(name).suffix.lower()
    return "picture" if _PICTURE.fullmatch(suffix) else "recording" if suffix in files.RECORDINGS else "file"


def other_files(paths: Sequence[Path], course: Collection[Path]) -> list[Path]:
    """Those under the paths that a learner may expect to have been read. `course` are the ones that are.

    A picture that a course file shows is a part of that file.
    """
    others = [
        file
        for folder in (path.resolve() for path in paths if path.is_dir())
        for file in files.every_file(folder)
        if file not in course and not is_support(file, folder)
    ]
    if not any(kind_of(file.name) == "picture" for file in others):
        return others
    linked, figures = "\n".join(_around_pictures(course)).casefold(), _figure_names(course)

    def is_shown(file: Path) -> bool:
        name = file.name.casefold()
        return file.stem in figures or (
            name in linked and bool(re.search(rf"(?<![\w.-]){re.escape(name)}", linked))
        )

    return [file for file in others if kind_of(file.name) != "picture" or not is_shown(file)]


def photos_among(others: Iterable[Path], paths: Sequence[Path]) -> dict[Path, Path]:
    """The pictures that OCR may read, each with its folder. Past the limit, none is read."""
    folders = [path.resolve() for path in paths if path.is_dir()]
    photos = [file for file in others if file.suffix.lower() in files.PICTURE_FILES]
    if len(photos) > MOST_FIGURES:
        return {}
    return {file: next(filter(file.is_relative_to, folders)) for file in photos}


def figures_among(course: Collection[Path]) -> set[Path]:
    """The PDF files that LaTeX shows as pictures. One that is named as a .tex file is was made from that."""
    names = _figure_names(course) - {file.stem for file in course if file.suffix.lower() in files.LATEX}
    return {file for file in course if file.suffix.lower() == ".pdf" and file.stem in names}


def is_support(file: Path, folder: Path) -> bool:
    """Whether a file in this course folder only serves its documents, as a style sheet does."""
    if _SUPPORT.fullmatch(file.name) or files.HOUSEKEEPING.fullmatch(file.name):
        return True
    if file.suffix in _MADE_BY_LATEX and os.path.exists(file.with_suffix(".tex")):  # noqa: PTH110
        return True
    return any(map(_SUPPORT_FOLDER.fullmatch, file.parent.relative_to(folder).parts))


def _around_pictures(course: Iterable[Path]) -> Iterator[str]:
    for text in _texts(course, _SHOWING):
        for found in _PICTURE.finditer(text):
            yield unquote(text[max(found.start() - _LONGEST_NAME, 0) : found.end()])


def _figure_names(course: Iterable[Path]) -> set[str]:
    """Without folders or suffixes. A file of which one page is picked out is a document of its own."""
    found = (one for text in _texts(course, files.LATEX) for one in _FIGURE.findall(text))
    names = (re.split(r"/|\\[A-Za-z]+ *", name)[-1] for options, name in found if "page" not in options)
    return {_PICTURE.sub("", name.strip()).removesuffix(".pdf") for name in names}


def _texts(course: Iterable[Path], suffixes: Sequence[str]) -> Iterator[str]:
    for file in (file for file in course if file.suffix.lower() in suffixes):
        with suppress(OSError):
            if file.is_file() and file.stat().st_size <= LARGEST_TEXT_MIB * MIB:
                yield file.read_bytes().decode(errors="replace")
