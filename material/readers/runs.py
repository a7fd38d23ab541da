"""Runs of styled text, as PDF and Office files hold them, turned into searchable text."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from weakspot.material.text import (
    END_MATHS,
    END_STRESS,
    END_STRONG,
    MATHS,
    REFERENCE,
    STRESS,
    STRONG,
    UNREAD,
    clean,
    code,
    raised,
)

_MONOSPACED = re.compile(
    r"mono(?!type)|courier|consol|menlo|monaco|code|typewriter|cmtt|sftt|txtt|nimbusmon|cascadia", re.I
)
_MARKS = re.compile(f"{REFERENCE}|{MATHS}")
_CALL = re.compile(rf"(?<![\w.]){STRONG}?([A-Za-z_][\w.]*){END_STRONG}?\(\){END_STRONG}?")
_SPLIT_WORD = re.compile(
    rf"(?<=[A-Za-z]){STRONG}(.*?){END_STRONG}|{STRONG}([^{END_STRONG}]*[A-Za-z]){END_STRONG}(?=[a-z])"
)


class Style(NamedTuple):
    bold: bool = False
    italic: bool = False
    mono: bool = False
    colour: str = ""
    shift: Literal["", "sup", "sub"] = ""
    ready: bool = False  # the text is marked up already, as maths is


class Run(NamedTuple):
    text: str
    style: Style = Style()


PICTURE = Run(REFERENCE, Style(ready=True))
UNREAD_RUN = Run(UNREAD, Style(ready=True))


def add_formula(runs: list[Run], formula: Run) -> None:
    """With a space before it where its dollar would otherwise be taken for money."""
    if formula.text:
        last = runs[-1].text[-1:] if runs else ""
        is_joined = last == END_MATHS or (last.isascii() and last.isalnum())
        runs += [Run(" "), formula] if is_joined else [formula]


def is_monospaced(font: str) -> bool:
    return bool(_MONOSPACED.search(font))


def is_code(runs: Sequence[Run]) -> bool:
    mono = sum([len(run.text.strip()) for run in runs if run.style.mono])
    return mono > 0 and mono > 0.9 * sum([len(run.text.strip()) for run in runs])


def as_written(runs: Iterable[Run]) -> str:
    return clean(_MARKS.sub("", "".join([run.text for run in runs])))


def as_heading(runs: Iterable[Run]) -> str:
    """Without emphasis and pictures, but with its formulas and powers."""
    plain = [Run(text, Style(shift=style.shift, ready=style.ready)) for text, style in runs]
    parts = groupby((run for run in plain if run != PICTURE), lambda run: _look(run.style, None)[0])
    return "".join(_joined(kind, group) for kind, group in parts)


def usual_colour(runs: Iterable[Run]) -> str:
    letters = Counter[str]()
    for text, style in runs:
        letters[style.colour] += 0 if style.mono else len(text)
    return max(letters, key=letters.__getitem__, default="")


def marked_up(runs: Sequence[Run], colour: str = "") -> str:
    """The runs as searchable text, in which bold words and those in an unusual colour are strong."""
    has_usual_colour = any(style.colour == colour and re.search(r"\w", text) for text, style in runs)
    usual = colour if has_usual_colour else None
    parts = groupby([run for run in runs if run.text], lambda run: _look(run.style, usual))
    text = "".join([_joined(kind, group) for (kind, _), group in parts])
    if STRONG in text:
        text = re.sub(f"{END_STRONG}( *){STRONG}", r"\1", text)
        text = _SPLIT_WORD.sub(lambda found: found[1] or found[2] or "", text)
    return _CALL.sub(_as_code, text) if "()" in text else text


def _look(style: Style, usual_colour: str | None) -> tuple[str, str]:
    """How text in this style is marked, and the colour that makes it strong, if one does."""
    if style.ready:
        return "ready", ""
    if style.shift or style.mono:
        return style.shift or "code", ""
    if usual_colour not in (None, style.colour):
        return "strong", style.colour
    if style.bold:
        return "strong", ""
    return "stress" if style.italic else "", ""


def _joined(kind: str, runs: Iterable[Run]) -> str:
    text = "".join([run.text for run in runs])
    return text if kind == "ready" else _marked(kind, clean(text))


def _marked(kind: str, text: str) -> str:
    core = text.strip(" \t\n,;" if kind in ("strong", "stress") else None)
    if not kind or not core:
        return text
    before, _, after = text.partition(core)
    if kind == "code":
        return before + code(core) + after
    if kind in ("sup", "sub"):
        return raised(kind, core) + after
    start, end = (STRONG, END_STRONG) if kind == "strong" else (STRESS, END_STRESS)
    return before + "\n".join(start + line + end for line in core.split("\n")) + after


def _as_code(call: re.Match[str]) -> str:
    """A call such as `find()` as code, unless it is only a part of what is emphasised."""
    return code(f"{call[1]}()") if call[0].count(STRONG) == call[0].count(END_STRONG) else call[0]
