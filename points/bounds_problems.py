"""What a tracker names and may not have opened. Warnings all, since study goes on without it."""

from collections.abc import Iterator
from urllib.parse import unquote

from weakspot.home.places import Subject
from weakspot.trackers.bounds import Barred, awaiting_agreement, bounds_of
from weakspot.trackers.markup import pictures
from weakspot.trackers.model import Tracker
from weakspot.trackers.notes import notes_of
from weakspot.trackers.problems import Problem, warning
from weakspot.trackers.sources import find_source, picture_folders, source_files, without_card_keys

_MOVE_IT = "if it is the course's, copy it to a `material` folder, and to no hidden one"


def bounds_problems(subject: Subject, tracker: Tracker) -> Iterator[Problem]:
    """A folder that waits for agreement is named once, in place of its files."""
    bounds, waiting = bounds_of(tracker), awaiting_agreement(tracker)
    for folder in waiting:
        line = _line_of(tracker, "material" if folder in bounds.folders else "syllabus")
        cause = f"{folder} is outside the tracker's folder, and is not read until you agree"
        yield warning(line, cause, f"run `weakspot allow {subject.argument}`")
    for_pictures = picture_folders(tracker)
    for (kind, name), line in _files_named(tracker).items():
        file = find_source(name, for_pictures if kind == "picture" else bounds.folders)
        bar = file and bounds.bar_to(file)
        if bar is Barred.OUTSIDE:
            yield warning(line, f"the {kind} {name} is not read, because {bar}", _MOVE_IT)
        elif bar and not waiting:
            fix = f"run `weakspot allow {subject.argument}`"
            yield warning(line, f"the {kind} {name} is not read, because {bar}", fix)


def _files_named(tracker: Tracker) -> dict[tuple[str, str], int]:
    """The first line that names each file, by its kind and its name. An imported deck is not read again."""
    lines = {("syllabus", name): _line_of(tracker, "syllabus") for name in tracker.front.values("syllabus")}
    for row in tracker.points.values():
        cited = "; ".join(part for part in row.source.split("; ") if without_card_keys(part) == part)
        for name in source_files(cited):
            lines.setdefault(("source", name), row.line.number)
        for link in pictures(f"{row.cue}\n{row.answer}\n{notes_of(row)}") if "![" in row.line.text else ():
            lines.setdefault(("picture", unquote(link)), row.line.number)
    return lines


def _line_of(tracker: Tracker, key: str) -> int:
    setting = tracker.front.keys.get(key)
    return setting.lines[0].number if setting else 1
