"""Rewrite Markdown so that each paragraph stays whole, and starts on the line where it did."""

import re

CODE_SPAN = r"(?<!`)(?P<ticks>`+)(?!`)(?:[^\n]|\n(?!\n)){1,600}?(?<!`)(?P=ticks)(?!`)"

_PARAGRAPH_END = re.compile(r"\n(?=[ \t]*(?:\n|```|~~~|#|[-+*] |\d+[.)] |[QA]\d*:|:::))")


class SameLines:
    """Text that is being put together. Line ends taken out of a paragraph are put back at its end."""

    def __init__(self) -> None:
        self.parts: list[str] = []
        self.owed = 0  # line ends
        self.is_line_blank = True

    def keep(self, text: str) -> None:
        if self.owed and self.is_line_blank:  # no paragraph runs through what was taken out
            self._repay()
        elif self.owed and (end := _PARAGRAPH_END.search(text)):
            self._add(text[: end.start()])
            self._repay()
            text = text[end.start() :]
        self._add(text)

    def replace(self, old: str, new: str) -> None:
        self._add(new)
        self.owed += old.count("\n") - new.count("\n")

    def start_line(self) -> None:
        """Take back the indent that was last added."""
        self.parts[-1:] = [part.rstrip(" \t") for part in self.parts[-1:]]
        self._repay()

    def text(self) -> str:
        self._repay()
        return "".join(self.parts)

    def _add(self, text: str) -> None:
        if text:
            self.parts.append(text)
            _, line_end, last = text.rpartition("\n")
            self.is_line_blank = not last.strip() and (bool(line_end) or self.is_line_blank)

    def _repay(self) -> None:
        self._add("\n" * self.owed)
        self.owed = min(self.owed, 0)
