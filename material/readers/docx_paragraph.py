"""A Word paragraph as it is being read: its runs, its open fields, and what hangs from it."""

import re
from dataclasses import dataclass, field

from lxml.etree import _Element as Element

from weakspot.material.readers.docx_styles import Properties, W, is_on, settings
from weakspot.material.readers.runs import UNREAD_RUN, Run, as_written
from weakspot.material.readers.symbol_fonts import as_drawn

_CITES = re.compile(r"\s*(?:NOTEREF|REF|CITATION|ADDIN|HYPERLINK)\b")
_SYMBOL = re.compile(r'\s*SYMBOL\s+(\d{1,4})\b(?:.*\\f\s*"([^"]*)")?')
_NOT_STORED = {"EQ": "equations in an older format", "FORMDROPDOWN": "drop-down lists"}


@dataclass
class _WordField:
    """An instruction, which is not shown, and then its result."""

    instruction: str
    start: int  # the index of its first run
    is_at_result: bool


@dataclass
class WordParagraph:
    properties: Properties
    runs: list[Run] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    attached: list[Element] = field(default_factory=list)  # text boxes, diagrams and references to notes
    inline_pictures: list[int] = field(default_factory=list)  # indexes of runs
    fields: list[_WordField] = field(default_factory=list)  # those that are open

    @property
    def is_in_an_instruction(self) -> bool:
        return not all(one.is_at_result for one in self.fields)

    def add_hole(self, what: str) -> None:
        self.runs.append(UNREAD_RUN)
        self.unread.append(what)

    def leave_blank(self) -> None:
        """A sentence that was never filled in states nothing, though none of it went unread."""
        if re.match(r"[^.?!。？\ufffd]", as_written(self.runs).rstrip()[-1:]):
            self.runs.append(UNREAD_RUN)

    def begin_field(self, instruction: str = "", *, is_at_result: bool = False) -> None:
        self.fields.append(_WordField(instruction, len(self.runs), is_at_result))

    def follow_field(self, part: Element, *, is_shown: bool) -> None:
        step = part.get(W + "fldCharType")
        if step == "begin":
            box = settings(part.find(f"{W}ffData/{W}checkBox"))
            if is_shown and is_on(box, "checked" if "checked" in box else "default"):
                self.runs.append(Run("☑"))
            self.begin_field()
        elif not self.fields:  # it began in an earlier paragraph
            return
        elif step == "separate":
            self.fields[-1].is_at_result = True
        elif step == "end":
            self.end_field()
        elif is_shown:
            self.fields[-1].instruction += part.text or ""

    def end_field(self) -> None:
        """A link or a citation that is all raised is a mark. Some fields do not store what they show."""
        ended = self.fields.pop() if self.fields else _WordField("", 0, is_at_result=True)
        result = self.runs[ended.start :]
        if _CITES.match(ended.instruction) and all(run.style.shift == "sup" for run in result):
            del self.runs[ended.start :]
        elif not result and (sign := _SYMBOL.match(ended.instruction)):
            self.runs.append(Run(as_drawn(chr(int(sign[1])), sign[2] or "")))
        elif what := _NOT_STORED.get(re.split(r"[\s\\]", ended.instruction.strip())[0].upper()):
            self.add_hole(what)

    def finish(self) -> None:
        """A picture in the middle of a sentence is one of its words, such as a formula."""
        for at in self.inline_pictures:
            before = as_written(self.runs[:at]).rstrip()
            is_begun = len(before) > 3 and not before.endswith((".", "?", "!", "。", "？"))
            if is_begun and as_written(self.runs[at:]).strip():
                self.runs[at] = UNREAD_RUN
                self.unread.append("pictures inside sentences")
