"""What has been added to a page: typed notes, the values of a form, and a reviewer's marks."""

import ctypes
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from pypdfium2 import raw

from weakspot.material.readers.pdf.geometry import Box, View
from weakspot.material.readers.pdf.words import Word
from weakspot.material.readers.runs import Style
from weakspot.material.text import UNREAD, clean

_NOT_READ = {
    raw.FPDF_ANNOT_INK: "handwriting",
    raw.FPDF_ANNOT_STAMP: "stamps",
    raw.FPDF_ANNOT_CARET: "comments",
    raw.FPDF_ANNOT_REDACT: "hidden text",
    raw.FPDF_ANNOT_FILEATTACHMENT: "attached files",
    **dict.fromkeys(
        (raw.FPDF_ANNOT_SOUND, raw.FPDF_ANNOT_MOVIE, raw.FPDF_ANNOT_SCREEN, raw.FPDF_ANNOT_RICHMEDIA),
        "sound and video",
    ),
}
_UNSEEN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW
_PASSWORD = 1 << 13
_BLANK = re.compile(r"[_…]{2,}|\.{4,}")
_USUAL_SIZE = 11.0


class Typed(NamedTuple):
    box: Box
    text: str
    is_field: bool


class Annotations:
    """Those of one page."""

    def __init__(self, page: Any, view: View) -> None:
        self.view, self.form = view, page.formenv
        self.typed: list[Typed] = []
        self.links: list[Box] = []
        self.strikes: list[Box] = []
        self.holes: list[Box] = []  # where the text has been changed in a way that can't be read
        self.unread: set[str] = set()
        for index in range(raw.FPDFPage_GetAnnotCount(page.raw)):
            if annotation := raw.FPDFPage_GetAnnot(page.raw, index):
                self._add(annotation)
                raw.FPDFPage_CloseAnnot(annotation)
        if self.unread or any(not one.is_field for one in self.typed):  # which may replace what is struck
            self.strikes, self.holes = [], self.holes + self.strikes

    def _add(self, annotation: Any) -> None:
        kind, edges = raw.FPDFAnnot_GetSubtype(annotation), raw.FS_RECTF()
        if raw.FPDFAnnot_GetFlags(annotation) & _UNSEEN or kind == raw.FPDF_ANNOT_POPUP:
            return
        raw.FPDFAnnot_GetRect(annotation, edges)
        box = self.view.box(edges.left, edges.bottom, edges.right, edges.top)
        if kind == raw.FPDF_ANNOT_LINK:
            self.links.append(box)
        elif kind == raw.FPDF_ANNOT_WIDGET:
            self._add_field(annotation, box)
        elif (text := _entry(annotation, b"Contents")) and kind == raw.FPDF_ANNOT_FREETEXT:
            self.typed.append(Typed(box, text, is_field=False))
        elif text or kind in (*_NOT_READ, raw.FPDF_ANNOT_FREETEXT):
            self.unread.add(_NOT_READ.get(kind, "comments"))
        if kind == raw.FPDF_ANNOT_STRIKEOUT:
            lines = self._lines(annotation) or [box]
            self.strikes += [Box(line.left, line.middle, line.width, 0) for line in lines]
        elif kind in (raw.FPDF_ANNOT_CARET, raw.FPDF_ANNOT_REDACT):
            self.holes += self._lines(annotation) or [box]

    def _add_field(self, annotation: Any, box: Box) -> None:
        """Only the form knows what a field inherits, and a page that was copied may have lost its form."""
        if self.form:
            value = _string(raw.FPDFAnnot_GetFormFieldValue, self.form, annotation)
            is_text = raw.FPDFAnnot_GetFormFieldType(self.form, annotation) == raw.FPDF_FORMFIELD_TEXTFIELD
            is_text = is_text and not raw.FPDFAnnot_GetFormFieldFlags(self.form, annotation) & _PASSWORD
        else:
            value, is_text = _entry(annotation, b"V"), _entry(annotation, b"FT") == "Tx"
        if value and is_text:
            self.typed.append(Typed(box, value, is_field=True))
        elif value not in ("", "Off"):
            self.unread.add("ticks and choices in forms")

    def _lines(self, annotation: Any) -> list[Box]:
        """A box for each line of text that it marks."""
        boxes, corners = [], raw.FS_QUADPOINTSF()
        for index in range(raw.FPDFAnnot_CountAttachmentPoints(annotation)):
            raw.FPDFAnnot_GetAttachmentPoints(annotation, index, corners)
            xs, ys = ([getattr(corners, f"{axis}{n}") for n in "1234"] for axis in "xy")
            boxes.append(self.view.box(min(xs), min(ys), max(xs), max(ys)))
        return boxes


def _entry(annotation: Any, key: bytes) -> str:
    return _string(raw.FPDFAnnot_GetStringValue, annotation, key)


def _string(getter: Any, *arguments: Any) -> str:
    size = getter(*arguments, None, 0)
    data = (ctypes.c_ushort * (size // 2 + 1))()
    getter(*arguments, data, size)
    return clean(bytes(data).decode("utf-16-le", "replace").rstrip("\0")).strip()


def filled_in(words: Sequence[Word], typed: Sequence[Typed]) -> tuple[list[Word], list[str]]:
    """The words with each entry that fills a blank in its place, and the text of those that stand apart.

    A note in the margin must not become a part of the sentence that it happens to be beside.
    """
    words, apart = list(words), []
    for box, text, is_field in sorted(typed, key=lambda one: (one.box.top, one.box.left)):
        level = [word for word in words if box.top < word.baseline - word.size / 3 < box.bottom]
        under = [word for word in level if word.left < box.right - 2 and box.left + 2 < word.right]
        blank = next((word for word in under if _BLANK.search(word.text)), None)
        label = max((word for word in level if word.right < box.left + 3), key=_right, default=None)
        is_labelled = (
            label and label.text[-1] in ":=" and not under and box.left - label.right < 8 * label.size
        )
        line = " ".join(text.split())
        if blank:
            words[words.index(blank)] = replace(blank, text=_in_blank(blank.text, line))
        elif label and (is_labelled or (is_field and box.left - label.right < 2 * label.size)):
            entry = Word(
                line, label.right + label.size / 3, box.right, label.baseline, label.size, Style(), True
            )
            words.insert(words.index(label) + 1, entry)
        elif is_field and "\n" not in text:
            size = level[0].size if level else _USUAL_SIZE
            baseline = level[0].baseline if level else min(box.middle + size / 3, box.top + 1.5 * size)
            before = [
                n for n, word in enumerate(words, 1) if (word.baseline, word.left) < (baseline, box.left)
            ]
            entry = Word(line, box.left, box.right, baseline, size, Style(), True)
            words.insert(max(before, default=0), entry)
        else:
            apart.append(text)
            for word in under:  # it may be there to correct them
                words[words.index(word)] = replace(word, text=word.text + UNREAD)
    return words, apart


def _right(word: Word) -> float:
    return word.right


def _in_blank(blank: str, entry: str) -> str:
    before, after = _BLANK.split(blank, maxsplit=1)
    return f"{before} {entry}{after}".strip()
