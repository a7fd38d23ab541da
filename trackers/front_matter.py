"""The YAML block at the top of a Markdown file, and the settings that a tracker keeps in it."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date
from itertools import islice
from pathlib import Path

import yaml

from weakspot.trackers.dates import day_of, read_date
from weakspot.trackers.model import FrontMatter, Setting, TrackerSettings
from weakspot.trackers.problems import Problem, Unreadable
from weakspot.trackers.scan import CONFLICT_MARKER, Line, lines

FORMAT = 1
SCHEDULERS = {"fsrs": "FSRS", "doubling": "Doubling gaps", "sm2": "SM-2"}  # with their names on a screen

_KEY = re.compile(r"""["']?(?P<name>[A-Za-z][\w -]{0,100}?)["']?\s*:""")
_MOST_LINES = 1000


class _Loader(yaml.BaseLoader):
    """Reads every value as text, so that `no` and `04:00` stay so, and takes "C:\\notes" for no escape."""

    ESCAPE_REPLACEMENTS = {'"': '"', "\\": "\\"}  # type: ignore[misc]  # noqa: RUF012
    ESCAPE_CODES = {}  # type: ignore[misc]  # noqa: RUF012


def read_front_matter(source: Iterable[Line]) -> FrontMatter:
    """The first block between `---` lines. Under a title it counts only if it has a `weakspot` key."""
    entries: dict[str, list[Line]] = {}  # each key's lines, up to the next key
    entry: list[Line] = []
    inside, at_top = False, True
    for line in islice(source, _MOST_LINES):
        text = line.text.strip()
        if CONFLICT_MARKER.match(text) or line.text.startswith("|"):
            break  # the scanner must see these
        if not inside:
            inside = text == "---"
            at_top = at_top and (inside or not text)
        elif text in ("---", "..."):
            if (at_top and entries) or "weakspot" in entries:
                return FrontMatter({key: _setting(entry) for key, entry in entries.items()}, line)
            entries, at_top = {}, False
        elif key := _KEY.match(line.text):
            entry = entries[re.sub("[_ ]", "-", key["name"].lower())] = [line]
        else:
            entry.append(line)
    return FrontMatter({}, None)


def split_front_matter(text: str) -> tuple[FrontMatter, str]:
    """A text's front matter, and the text with those lines blank, so that the others keep their numbers."""
    data = text.encode()
    front = read_front_matter(lines(data))
    if not front.closing:
        return front, text
    return front, "\n" * (front.closing.number - 1) + data[front.closing.end :].decode()


def _setting(entry: Sequence[Line]) -> Setting:
    """One key, read as YAML by itself, so that a slip in it does not cost the others."""
    text = "\n".join(line.text for line in entry)
    try:
        root = yaml.compose(text, _Loader)
    except (yaml.YAMLError, RecursionError):
        return _as_typed(entry)
    if not isinstance(root, yaml.MappingNode) or re.match(r"[^:]*:\s*[!&]", text):  # no tags or anchors
        return _as_typed(entry)
    value = root.value[0][1]
    is_list = isinstance(value, yaml.SequenceNode)
    items = value.value if is_list else [value]
    if not all(isinstance(item, yaml.ScalarNode) for item in items):
        return _as_typed(entry)
    last = items[-1] if is_list and not value.flow_style else value  # a block list ends past its comments
    line_count = text[: last.end_mark.index].rstrip().count("\n") + 1
    values = (" ".join(item.value.split()) if item.style in ("|", ">") else item.value for item in items)
    return Setting(list(filter(None, values)), list(entry[:line_count]))


def _as_typed(entry: Sequence[Line]) -> Setting:
    """What a person meant by lines that YAML refuses, such as `subject: Law: part 1` or `- *.vtt`."""
    items = [line for line in entry[1:] if line.text.strip().startswith("- ")]
    first = entry[0].text.partition(":")[2]
    listed = re.fullmatch(r"\s*\[(.*)\]\s*(?:#.*)?", first)
    values = []
    for text in [*(listed[1].split(",") if listed else [first]), *(line.text.strip()[2:] for line in items)]:
        quoted = re.match(r"""\s*(["'])(.*)\1""", text)
        values.append(quoted[2] if quoted else re.sub(r"(?:^|\s)#.*", "", text).strip())
    return Setting(list(filter(None, values)), [entry[0], *items])


def yaml_text(value: str) -> str:
    """The value as it is written after a key: in quotes, unless YAML takes it for words or a date."""
    if re.fullmatch(r"[\w./][\w./ ()-]*(?<! )", value):
        with suppress(ValueError):  # for a date that does not exist
            if isinstance(yaml.safe_load(f"key: {value}")["key"], str | date):
                return value
    return "'" + value.replace("'", "''") + "'"


def read_settings(front: FrontMatter, path: Path) -> TrackerSettings:
    """Raises Unreadable for a setting that studying can't do without."""

    def value(key: str, default: str) -> str:
        return ", ".join(front.values(key)) or default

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
        *others, last = SCHEDULERS
        cause = f"there is no scheduler {value('scheduler', '')!r}"
        raise refuse("bad-setting", "scheduler", cause, f"write {', '.join(others)} or {last}")
    hour = re.fullmatch(r"([01]?[0-9]|2[0-3])(?::00)?", value("day-starts", "4"))
    if not hour:
        cause = f"day-starts is {value('day-starts', '')!r}"
        raise refuse("bad-setting", "day-starts", cause, "write a whole hour from 0 to 23")
    exam = read_exam(front)
    return TrackerSettings(
        subject=value("subject", path.stem),
        scheduler=scheduler,
        day_starts=int(hour[1]),
        material=tuple(front.values("material")) or (".",),
        exam=exam if isinstance(exam, date) else None,
    )


def read_exam(front: FrontMatter) -> date | Problem | None:
    """The exam's day, or else its problem: a date that can't be read is no reason not to study."""
    if not (setting := front.keys.get("exam")):
        return None
    try:
        when = read_date(", ".join(setting.values))
    except ValueError as error:
        return Problem(setting.lines[0].number, f"the exam date {error}", "write it as YYYY-MM-DD")
    return when and day_of(when)
