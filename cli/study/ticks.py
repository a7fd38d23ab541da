"""The boxes beside a recall point's lines, as the learner has them so far."""

import re

from weakspot.cli.study.screen import Action
from weakspot.session.reply import Key

BOXES = {"met": "[✓]", "missing": "[ ]", "contradicted": "[✗]"}

_TYPED = re.compile(r"(all|none|0|[1-9][\d\s,-]*)(?:\s+(.*))?", re.I)


def first_ticks(key: Key) -> list[str]:
    """A finding for each line: as the key has it, or else `missing`."""
    return key.first_ticks or ["missing"] * len(key.criteria)


def toggle(findings: list[str], pressed: str) -> None:
    """Tick the line of this number, or every line for `a`. If they are all ticked already, untick them."""
    lines = range(len(findings)) if pressed == "a" else [int(pressed) - 1]
    finding = "missing" if all(findings[line] == "met" for line in lines) else "met"
    for line in lines:
        findings[line] = finding


def typed_ticks(text: str, lines: int) -> Action | None:
    """From `1 3`, `1,3`, `13`, `1-3`, `all` or `none`, and then any note. None if it is not that."""
    if not (found := _TYPED.fullmatch(text.strip())):
        return None
    listed = {"all": f"1-{lines}", "none": "", "0": ""}.get(found[1].lower(), found[1])
    runs = re.findall(r"(\d)(?:\s*-\s*(\d))?", listed)
    if not all(1 <= int(first) <= int(last or first) <= lines for first, last in runs):
        return None
    had = {number for first, last in runs for number in range(int(first), int(last or first) + 1)}
    findings = ["met" if number in had else "missing" for number in range(1, lines + 1)]
    return Action("ticks", found[2] or "", findings)
