"""A tracker's settings: the few YAML forms that people and Obsidian write at the top of a file."""

import re
from collections.abc import Iterable
from datetime import date
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from weakspot.trackers.dates import day_of, read_date
from weakspot.trackers.problems import Problem, Unreadable
from weakspot.trackers.scan import CONFLICT_MARKER, Line

FORMAT = 1
SCHEDULERS = ("fsrs", "doubling", "sm2")

_KEY = re.compile(r"""["']?([A-Za-z][\w -]{0,100}?)["']?\s*:(.*)""")
_QUOTED = r""""(?:[^"\\]|\\.)*"|'(?:[^']|'')*'"""
_LONGEST_LINES = 200


class Setting(NamedTuple):
    values: list[str]
    lines: list[Line]


class FrontMatter(NamedTuple):
    keys: dict[str, Setting]
    closing: Line | None


class TrackerSettings(NamedTuple):
    subject: str
    scheduler: str
    day_starts: int
    material: tuple[str, ...]
    exam: date | None = None


def read_front_matter(source: Iterable[Line]) -> FrontMatter:
    """The first block between `---` lines. Under a title it counts only if it has a `weakspot` key."""
    keys: dict[str, Setting] = {}
    current: Setting | None = None
    inside, at_top = False, True
    for line in islice(source, _LONGEST_LINES):
        text = line.text.strip()
        if CONFLICT_MARKER.match(text) or line.text.startswith("|"):
            break  # the scanner must see these
        if inside and text in ("---", "..."):
            if (at_top and keys) or "weakspot" in keys:
                return FrontMatter(keys, line)
            keys, current, at_top = {}, None, False
        elif not inside:
            inside = text == "---"
            at_top = at_top and (inside or not text)
        elif key := _KEY.match(line.text):
            current = keys[re.sub("[_ ]", "-", key[1].lower())] = Setting(_values(key[2].strip()), [line])
        elif current and text.startswith("- "):
            current.values.append(_scalar(text[2:].strip()))
            current.lines.append(line)
    return FrontMatter({}, None)


def read_settings(front: FrontMatter, path: Path) -> TrackerSettings:
    def values(key: str) -> list[str]:
        return front.keys[key].values if key in front.keys else []

    def value(key: str, default: str) -> str:
        return ", ".join(values(key)) or default

    def refuse(code: str, key: str, cause: str, fix: str) -> Unreadable:
        return Unreadable(code, path, [Problem(front.keys[key].lines[0].number, cause, fix)])

    version = value("weakspot", "1")
    if not re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", version):
        raise refuse("bad-setting", "weakspot", f"the format {version!r} is no number", "write weakspot: 1")
    if float(version) > FORMAT:
        cause = f"this tracker is in format {version}, and this Weakspot reads format {FORMAT}"
        raise refuse("newer-format", "weakspot", cause, "upgrade Weakspot")
    scheduler = value("scheduler", "fsrs").lower().replace("-", "")
    if scheduler not in SCHEDULERS:
        cause = f"there is no scheduler {value('scheduler', '')!r}"
        raise refuse("bad-setting", "scheduler", cause, "write fsrs, doubling or sm2")
    hour = re.fullmatch(r"([01]?[0-9]|2[0-3])(?::00)?", value("day-starts", "4"))
    if not hour:
        cause = f"day-starts is {value('day-starts', '')!r}"
        raise refuse("bad-setting", "day-starts", cause, "write a whole hour from 0 to 23")
    exam = read_exam(front)
    return TrackerSettings(
        subject=value("subject", path.stem),
        scheduler=scheduler,
        day_starts=int(hour[1]),
        material=tuple(values("material")) or (".",),
        exam=exam if isinstance(exam, date) else None,
    )


def read_exam(front: FrontMatter) -> date | Problem | None:
    """A date that can't be read is no reason not to study."""
    if not (setting := front.keys.get("exam")):
        return None
    try:
        when = read_date(", ".join(setting.values))
    except ValueError as error:
        return Problem(setting.lines[0].number, f"the exam date {error}", "write it as YYYY-MM-DD")
    return when and day_of(when)


def yaml_text(value: str) -> str:
    """The value, quoted if YAML would read it as anything else."""
    return value if re.fullmatch(r"[\w./][\w./ ()-]*(?<! )", value) else "'" + value.replace("'", "''") + "'"


def _values(text: str) -> list[str]:
    if listed := re.fullmatch(r"\[(.*)\]\s*(?:#.*)?", text):
        return [_scalar(item.strip()) for item in re.findall(rf"\s*({_QUOTED}|[^,\s][^,]*)", listed[1])]
    return [scalar] if (scalar := _scalar(text)) else []


def _scalar(text: str) -> str:
    if quoted := re.match(_QUOTED, text):
        inner = quoted[0][1:-1]
        return inner.replace("''", "'") if text[0] == "'" else re.sub(r'\\(["\\])', r"\1", inner)
    return re.sub(r"(?:^|\s)#.*", "", text).strip()
