"""Build a tracker from notes, or bring one up to date with them."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from weakspot.home.errors import Refusal
from weakspot.home.places import Subject, SubjectName, find_subject
from weakspot.material.files import MARKDOWN, course_files, read_text
from weakspot.material.markdown import read_document
from weakspot.material.points import Extract, extract
from weakspot.subjects import coverage
from weakspot.subjects.ids import fresh_ids
from weakspot.subjects.matching import Incoming, match, same_text
from weakspot.subjects.material_folders import add_folders, folder_setting, material_lines, source_name
from weakspot.subjects.placing import empty_topic, place_rows, topic_name
from weakspot.trackers.front_matter import FORMAT, yaml_text
from weakspot.trackers.markup import escape, printable, to_cell
from weakspot.trackers.model import Point, Tracker
from weakspot.trackers.sections import POINTS
from weakspot.trackers.sources import find_source, material_folders, source_files
from weakspot.trackers.window import Splice
from weakspot.writer import splices
from weakspot.writer.edit import create_tracker, edit_tracker

_TRACKER = re.compile(r"^weakspot: *\d|^\|? *ID *\| *Point *\|.*\bMarks\b", re.M)


@dataclass
class Ingested:
    tracker: Path
    files: int = 0  # that were read
    added: int = 0
    known: int = 0
    gaps: list[str] = field(default_factory=list)
    differing: list[str] = field(default_factory=list)  # rows whose answer is not the source's


@dataclass
class _Course:
    folders: list[Path] = field(default_factory=list)
    read: dict[Path, Extract] = field(default_factory=dict)
    unread: dict[Path, str] = field(default_factory=dict)


def ingest(subject: SubjectName, paths: Iterable[str | os.PathLike[str]]) -> Ingested:
    """Add the points of these files and folders. Rows already there keep their IDs, marks and edits."""
    place, given = find_subject(subject), [Path(path) for path in paths]
    course = _read_course(place, given)
    if not place.file.exists():
        create_tracker(place, _new_tracker(place, course, given))
    report = Ingested(place.path, len(course.read))

    def add_points(tracker: Tracker) -> list[Splice]:
        folders = material_folders(tracker)
        known, new = match(tracker, _incoming(course, folders))
        report.known, report.added = len(known), len(new)
        report.differing = [
            f"{row.id} ({now.source})" for row, now in known if not same_text(row.answer, now.answer)
        ]
        moved = [_with_source(row, now) for row, now in known if _has_moved(row, now, folders)]
        return moved + place_rows(tracker, new, fresh_ids(place, tracker))

    def note_gaps(tracker: Tracker) -> list[Splice]:
        folders = material_folders(tracker)
        names = {file: source_name(file, folders) for file in (*course.read, *course.unread)}
        report.gaps = [coverage.unread(names[file], cause) for file, cause in course.unread.items()]
        report.gaps += [
            gap for file, found in course.read.items() for gap in coverage.gaps_in(names[file], found)
        ]
        return coverage.update_coverage(tracker, set(names.values()), report.gaps)

    edit_tracker(place, lambda tracker: add_folders(tracker, course.folders), add_points, note_gaps)
    return report


def _read_course(subject: Subject, paths: Sequence[Path]) -> _Course:
    course = _Course()
    for folder, file in course_files(paths):
        if file in course.read or Path(os.path.realpath(file)) == subject.file:
            continue
        try:
            text = read_text(file)
            if _TRACKER.search(text):
                continue
            title = printable(re.sub(r"[_-]+", " ", file.stem)).strip() or file.name
            course.read[file] = extract(
                read_document(text, title, plain_text=file.suffix.lower() not in MARKDOWN)
            )
        except ValueError as error:
            course.unread[file] = str(error)
        except RecursionError:
            course.unread[file] = "it is nested too deeply"
        course.folders += [] if folder in course.folders else [folder]
    if not course.read:
        causes = [f"{file}: {cause}" for file, cause in course.unread.items()]
        causes = causes or [f"{', '.join(map(str, paths))}: there are no Markdown or text notes here"]
        raise Refusal("no-material", "\n".join(causes) + "; give .md or .txt files, or a folder of them")
    return course


def _new_tracker(subject: Subject, course: _Course, paths: Sequence[Path]) -> str:
    points = _incoming(course, course.folders)
    if not points:
        fix = "write points as `term - meaning`, as `Q:` and `A:` lines, or with the term in bold"
        raise Refusal(
            "no-points", f"{', '.join(map(str, paths))}: nothing here could be made a question; {fix}"
        )
    name = printable(subject.name[:1].upper() + subject.name[1:]).replace("\n", " ")
    folders = [folder_setting(folder, subject.file.parent) for folder in course.folders]
    front = [
        f"weakspot: {FORMAT}",
        f"subject: {yaml_text(name)}",
        "scheduler: fsrs",
        *material_lines(folders),
    ]
    body = [
        f"# {escape(topic_name(name))}",
        "",
        f"## {POINTS}",
        "",
        *empty_topic(points[0].title, points[0].section),
    ]
    return "\n".join(["---", *front, "---", *body, ""])


def _incoming(course: _Course, folders: Sequence[Path]) -> list[Incoming]:
    titles = Counter(found.title for found in course.read.values() if found.points)
    incoming = []
    for file, found in course.read.items():
        name = source_name(file, folders)
        title = topic_name(found.title if titles[found.title] == 1 else f"{found.title} ({name})")
        incoming += [
            Incoming(p.cue, p.answer, name, p.line, title, topic_name(p.section)) for p in found.points
        ]
    return incoming


def _has_moved(row: Point, now: Incoming, folders: Sequence[Path]) -> bool:
    """Whether the row's one source is this point's old place, in this file or in one that is gone."""
    files = source_files(row.source)
    if len(files) != 1 or row.source == now.source:
        return False
    return files[0] == now.file or not find_source(files[0], folders)


def _with_source(row: Point, now: Incoming) -> Splice:
    return splices.rewrite(row.line, splices.fill(row.line, row.within, {"Source": to_cell(now.source)}))
