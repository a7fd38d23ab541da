"""The boxes beside a recall point's lines, as the learner has them so far."""

import re
from dataclasses import dataclass

from weakspot.cli.study.screen import Action
from weakspot.session.reply import Key

BOXES = {"met": "[✓]", "missing": "[ ]", "contradicted": "[✗]"}

_TYPED = re.compile(r"(all|none|0|[1-9][\d\s,-]*)(?:\s+(.*))?", re.I)


@dataclass
class Ticks:
    findings: list[str]

    @classmethod
    def of(cls, key: Key) -> "Ticks":
        """As a model found them or as they were before an undo, or else empty."""
        return cls([*key.findings] or ["missing"] * len(key.criteria))

    def toggle(self, line: int) -> None:
        self.findings[line] = "missing" if self.findings[line] == "met" else "met"

    def toggle_all(self) -> None:
        self.findings = ["missing" if set(self.findings) == {"met"} else "met"] * len(self.findings)

    def saved(self, note: str = "") -> Action:
        return Action("ticks", note, self.findings)


def typed_ticks(text: str, lines: int) -> Action | None:
    """From `1 3`, `1,3`, `13`, `1-3`, `all` or `none`, and then any note. None if it is not that."""
    if not (found := _TYPED.fullmatch(text.strip())):
        return None
    listed = {"all": f"1-{lines}", "none": "", "0": ""}.get(found[1].lower(), found[1])
    runs = re.findall(r"(\d)(?:\s*-\s*(\d))?", listed)
    if not all(1 <= int(first) <= int(last or first) <= lines for first, last in runs):
        return None
    had = {number for first, last in runs for number in range(int(first), int(last or first) + 1)}
    return Ticks(["met" if number in had else "missing" for number in range(1, lines + 1)]).saved(
        found[2] or ""
    )
