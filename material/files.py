"""Find the notes under some paths, and read their text."""

import os
import re
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path

from weakspot.home.errors import Refusal
from weakspot.trackers.encoding import wide_encoding
from weakspot.trackers.markup import printable

MARKDOWN = (".md", ".markdown", ".mdown", ".mkd", ".mdx", ".rmd", ".qmd")
TEXT = (".txt", ".text")
LARGEST_BYTES = 20 * 2**20

# Course material that is worth naming when it can't be read, unlike pictures and program files.
_DOCUMENTS = re.compile(r"\.(?:pdf|pptx?|docx?|od[pt]|rtf|epub|x?html?|vtt|srt|sbv|tex|rst|ipynb)", re.I)
_INVISIBLE = re.compile(r"[\f\u00ad\u200b\ufeff]|\x1b\[[\d;]*m")  # the last is a terminal's colour code
_HOUSEKEEPING = re.compile(
    r"(?:licen[cs]e|copying|notice|authors|changelog|contributing|code.of.conduct|citation|requirements)"
    r"(?:[-_.](?:md|txt|mit|apache|cc\S*|code|dev))*",
    re.I,
)


def course_files(paths: Sequence[Path]) -> Iterator[tuple[Path, Path]]:
    """Each file with the folder that it was found from, in course order: week 2 before week 10."""
    for path in paths:
        if path.is_dir():
            yield from ((path.resolve(), file) for file in sorted(_walk(path.resolve()), key=_natural))
        elif path.exists():
            yield path.parent.resolve(), path.parent.resolve() / path.name
        else:
            raise Refusal("no-material", f"{path}: there is no such file or folder; check the path")


def _walk(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".") and name != "node_modules"]
        for file in (Path(parent, name) for name in names if not name.startswith((".", "~$"))):
            is_material = file.suffix.lower() in MARKDOWN + TEXT or _DOCUMENTS.fullmatch(file.suffix)
            if is_material and not _HOUSEKEEPING.fullmatch(file.name):
                yield file


def _natural(path: Path) -> list[tuple[str, int]]:
    return [
        (text, int(digits or -1)) for text, digits in re.findall(r"(\D*)(\d*)", path.as_posix().casefold())
    ]


def read_text(file: Path) -> str:
    """The text with plain line ends. Raises ValueError with the cause."""
    if file.suffix.lower() not in (*MARKDOWN, *TEXT, ""):
        raise ValueError("only Markdown and text are read")
    try:
        if not file.is_file():
            raise ValueError("it is not a regular file")
        if file.stat().st_size > LARGEST_BYTES:
            raise ValueError(f"it is over {LARGEST_BYTES // 2**20} MiB")
        data = file.read_bytes()
    except OSError as error:
        raise ValueError((error.strerror or "it can't be opened").lower()) from None
    encoding = wide_encoding(data)
    if not encoding and b"\0" in data:
        raise ValueError("it is not text")
    try:
        text = data.decode(encoding or "utf-8-sig")
    except UnicodeDecodeError:
        text = _windows_text(data, encoding)
    if not text.strip():
        raise ValueError("it is empty")
    text = _INVISIBLE.sub("", unicodedata.normalize("NFC", text)).replace("\u00a0", " ")
    return printable(text)


def _windows_text(data: bytes, encoding: str | None) -> str:
    """Western text has an accent here and there. Other code pages would come out as nonsense."""
    foreign_runs = len(re.findall(rb"[\x80-\xff]{3,}", data))
    if encoding or foreign_runs > 2 or len(re.findall(rb"[\x80-\xff]", data)) > len(data) / 5:
        raise ValueError("its encoding is not UTF-8, UTF-16 or Windows-1252; save it as UTF-8")
    return data.decode("cp1252", errors="replace")
