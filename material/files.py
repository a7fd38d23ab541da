"""Find the course files under some paths, and read those that are text."""

import os
import re
from collections.abc import Iterator, Sequence
from fnmatch import fnmatch
from pathlib import Path

from weakspot.home.encoding import decode
from weakspot.home.errors import Refusal
from weakspot.material.limits import (
    LARGEST_DOCUMENT_MIB,
    LARGEST_PICTURE_MIB,
    LARGEST_TEXT_MIB,
    MIB,
    CannotRead,
)
from weakspot.material.text import clean
from weakspot.trackers.sources import composed

QUARTO = (".qmd", ".rmd")
MARKDOWN = (".md", ".markdown", ".mdown", ".mkd", ".mdx", *QUARTO)
TEXT = (".txt", ".text")
HTML = (".html", ".htm", ".xhtml")
CAPTIONS = (".vtt", ".srt", ".sbv")
ARCHIVES = (".pptx", ".docx", ".epub")  # zip files, which hold their own pictures
DOCUMENTS = (".pdf", *ARCHIVES)  # which may be larger than text
LATEX = (".tex", ".ltx")
NOTEBOOK = ".ipynb"
PICTURE_FILES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".tif", ".tiff", ".avif")

RECORDINGS = (
    *(".mp3", ".m4a", ".wav", ".wma", ".ogg", ".oga", ".opus", ".flac", ".aac", ".aif", ".aiff", ".amr"),
    *(".mp4", ".m4v", ".mov", ".mkv", ".webm", ".avi", ".wmv", ".mpg", ".mpeg", ".ogv", ".flv", ".3gp"),
)

EXERCISE = ".exercise.toml"
HIDDEN_STARTS = (".", "~$")  # the second is how Office names its lock files

FORMATS = {  # by the names that a learner knows
    "Markdown": MARKDOWN,
    "text": TEXT,
    "PDF": (".pdf",),
    "PowerPoint": (".pptx",),
    "Word": (".docx",),
    "EPUB": (".epub",),
    "HTML": HTML,
    "LaTeX": LATEX,
    "Jupyter": (NOTEBOOK,),
    "Quarto": QUARTO,
    "captions": CAPTIONS,
}

_READ = {suffix for suffixes in FORMATS.values() for suffix in suffixes}
# Course material that has a line of its own in Coverage, unlike pictures and program files.
_OTHER_DOCUMENTS = re.compile(r"\.(?:pp[st]|ppsx|pptm|docm?|od[pt]|rtf|mobi|azw3?|key|pages|rst)", re.I)
HOUSEKEEPING = re.compile(
    r"(?:licen[cs]e|copying|notice|authors|changelog|contributing|code.of.conduct|citation|requirements)"
    r"(?:[-_.](?:md|txt|mit|apache|cc\S*|code|dev))*",
    re.I,
)
_SPOKEN = re.compile(r"(?<![a-z])(?:transcripts?|captions?|subtitles?)(?![a-z])", re.I)


def course_files(paths: Sequence[Path]) -> Iterator[tuple[Path, Path]]:
    """Each file with the folder that it was found from, in name order: week 2 before week 10."""
    for path in paths:
        if path.is_dir():
            yield from ((path.resolve(), file) for file in every_file(path.resolve()) if _is_material(file))
        elif path.exists():
            yield path.parent.resolve(), path.parent.resolve() / path.name
        else:
            raise Refusal("no-material", f"{path}: there is no such file or folder; check the path")


def every_file(folder: Path) -> list[Path]:
    """In name order, without the hidden ones. A link to a folder is not followed, and counts as a file."""
    return sorted(_walk(folder), key=_natural)


def _is_material(file: Path) -> bool:
    is_known = file.suffix.lower() in _READ or _OTHER_DOCUMENTS.fullmatch(file.suffix) or is_exercise(file)
    return bool(is_known) and not HOUSEKEEPING.fullmatch(file.name)


def _walk(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        saved_with_a_page = {f"{Path(name).stem}_files" for name in names}
        passed_over = {"node_modules", "__MACOSX", *saved_with_a_page}
        folders[:] = [name for name in folders if not name.startswith(".") and name not in passed_over]
        yield from (Path(parent, name) for name in names if not is_hidden(name))
        yield from (Path(parent, name) for name in folders if Path(parent, name).is_symlink())


def is_hidden(name: str) -> bool:
    return name.startswith(HIDDEN_STARTS)


def _natural(path: Path) -> list[tuple[str, int]]:
    return [
        (text, int(digits or -1)) for text, digits in re.findall(r"(\D*)(\d*)", path.as_posix().casefold())
    ]


def is_transcript(file: Path, patterns: Sequence[str]) -> bool:
    """By the learner's patterns, or by its name or its folder's. "RNA transcripts.md" is none."""
    if any(matches(file, pattern) for pattern in patterns):
        return True
    if file.suffix.lower() in TEXT:
        beside_captions = any(file.with_suffix(suffix).exists() for suffix in CAPTIONS)
        return bool(_SPOKEN.search(f"{file.parent.name}/{file.stem}")) or beside_captions
    return bool(_SPOKEN.match(file.parent.name) or re.search(r"(?<![a-z])transcript\W*$", file.stem, re.I))


def is_exercise(file: Path) -> bool:
    return file.name.lower().endswith(EXERCISE)


def is_named_syllabus(file: Path) -> bool:
    return not is_exercise(file) and bool(re.search(r"(?<![a-z])syllabus(?![a-z])", file.stem, re.I))


def matches(file: Path, pattern: str) -> bool:
    """A pattern is the end of a file's path or of a folder's, with `*` for anything."""
    name = composed(file.as_posix()).casefold()
    wanted = re.sub(r"^(?:\.{1,2}/)+", "", Path(composed(pattern)).as_posix().casefold()).strip("/")
    return name.endswith(f"/{wanted}") or fnmatch(name, f"*/{wanted}") or fnmatch(name, f"*/{wanted}/*")


def check_file(file: Path) -> None:
    suffix = file.suffix.lower()
    if suffix == ".toml" and not is_exercise(file):
        raise CannotRead(f"if it is an exercise, end its name with {EXERCISE}")
    if suffix in (".heic", ".heif"):
        raise CannotRead(f"{suffix} photos are not read; save it as JPEG")
    if suffix not in (*_READ, *PICTURE_FILES, ".toml", ""):
        raise CannotRead(f"{suffix} files are not read; save it as PDF, PPTX, DOCX, HTML or text")
    if not file.is_file():
        raise CannotRead("it is not a regular file")
    size, limit = file.stat().st_size, LARGEST_DOCUMENT_MIB if suffix in DOCUMENTS else LARGEST_TEXT_MIB
    limit = LARGEST_PICTURE_MIB if suffix in PICTURE_FILES else limit
    if not 0 < size <= limit * MIB:
        raise CannotRead(f"it is over {limit} MiB, which is the limit" if size else "it is empty")


def read_text(file: Path) -> str:
    """The file's text, cleaned. Raises CannotRead."""
    try:
        return checked_text(decode(file.read_bytes()).text)
    except UnicodeError as error:
        raise CannotRead(str(error)) from None


def checked_text(text: str) -> str:
    """The text, cleaned. Raises CannotRead if it is empty or came from a binary file."""
    if "\0" in text:
        raise CannotRead("it is not text")
    if not text.strip():
        raise CannotRead("it is empty")
    return clean(text)
