"""A new tracker, and the front matter that says where its material is and what its files are."""

from collections.abc import Sequence
from pathlib import Path

from weakspot.home.places import Subject
from weakspot.points.ingest.placement import topic_name
from weakspot.trackers.front_matter import FORMAT, yaml_text
from weakspot.trackers.markup import escape, printable
from weakspot.trackers.model import Tracker
from weakspot.trackers.scan import lines
from weakspot.trackers.sections import POINTS
from weakspot.trackers.sources import folder_setting, material_folders
from weakspot.trackers.splice import Splice
from weakspot.writer import splices


def title_of(subject: Subject) -> str:
    return printable(subject.name[:1].upper() + subject.name[1:]).replace("\n", " ")


def new_tracker(subject: Subject, folders: Sequence[Path], first_topic: Sequence[str]) -> str:
    name = title_of(subject)
    front = [f"weakspot: {FORMAT}", f"subject: {yaml_text(name)}", "scheduler: fsrs"]
    front += setting_lines("material", [folder_setting(folder, subject.file.parent) for folder in folders])
    body = [f"# {escape(topic_name(name))}", "", f"## {POINTS}", "", *first_topic]
    return "\n".join(["---", *front, "---", *body, ""])


def setting_lines(key: str, values: Sequence[str]) -> list[str]:
    if len(values) == 1:
        return [f"{key}: {yaml_text(values[0])}"]
    return [f"{key}:", *(f"  - {yaml_text(value)}" for value in values)]


def set_setting(tracker: Tracker, key: str, values: Sequence[str]) -> list[Splice]:
    setting = tracker.front.keys.get(key)
    if not values or (setting and setting.values == values):
        return []
    text, end = setting_lines(key, values), splices.line_end(tracker.data, 0)
    if setting:
        return [Splice(setting.lines[0].start, setting.lines[-1].end, end.join(text).encode())]
    if not tracker.front.closing:
        text = ["---", f"weakspot: {FORMAT}", *text, "---"]
    start = (tracker.front.closing or next(lines(tracker.data))).start
    return [Splice(start, start, "".join(line + end for line in text).encode())]


def add_folders(tracker: Tracker, wanted: Sequence[Path]) -> list[Splice]:
    known = material_folders(tracker)
    missing = [folder for folder in wanted if not any(map(folder.is_relative_to, known))]
    added = [folder_setting(folder, tracker.path.resolve().parent) for folder in missing]
    return set_setting(tracker, "material", [*tracker.settings.material, *added]) if added else []
