"""Read a Quarto or R Markdown file, with each block at its line."""

import re
from contextlib import suppress
from functools import cache
from pathlib import Path

from weakspot.material.blocks import Document
from weakspot.material.files import LATEX, MARKDOWN, check_file, read_text
from weakspot.material.limits import CannotRead
from weakspot.material.reach import Reach
from weakspot.material.readers.notebooks.containers import Rewriter
from weakspot.material.readers.notebooks.draft import Draft, DraftLine

_HIDDEN_SLIDE = re.compile(r"""^#{1,2} .*\{.*visibility=["']?hidden.*(?:\n(?!#{1,2} |---).*)*""", re.M)


def read_quarto(file: Path, reach: Reach, fallback_title: str) -> Document:
    @cache
    def has_file(name: str) -> bool:
        """It is read by itself, but its macros hold here too."""
        path = reach.folder / name[1:] if name.startswith("/") else file.parent / name
        if not (name.lower().endswith((*MARKDOWN, *LATEX)) and reach.has(path)):
            return False
        with suppress(CannotRead):
            check_file(path)
            draft.note_macros(read_text(path))
        return True

    draft = Draft()
    source = _HIDDEN_SLIDE.sub(lambda found: "\n" * found[0].count("\n"), read_text(file))
    lines = [DraftLine(text, number) for number, text in enumerate(source.split("\n"), 1)]
    Rewriter(draft, is_pandoc=True, has_file=has_file).read(lines)
    return draft.document("L", fallback_title)
