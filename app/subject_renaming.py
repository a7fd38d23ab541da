"""Giving a subject another name."""

import json
import shutil
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from weakspot.app.subject_folders import at_rest, folders_of, mentions_of, moved, own_folders, require_a_file
from weakspot.app.subjects import subject_named
from weakspot.home.devices import ANY_DEVICE
from weakspot.home.errors import Refusal
from weakspot.home.messages import about_file
from weakspot.home.places import Subject, SubjectName, find_subject, namesake
from weakspot.points.ingest.ledger import take_ledger_over
from weakspot.points.ingest.placement import topic_name
from weakspot.points.ingest.settings import set_setting, title_of
from weakspot.trackers.markup import escape
from weakspot.trackers.model import Tracker
from weakspot.trackers.read import read_tracker
from weakspot.trackers.scan import lines
from weakspot.trackers.splice import Splice
from weakspot.writer.disk import replace_file
from weakspot.writer.edit import edit_tracker
from weakspot.writer.joining import git
from weakspot.writer.shared_records import record_files
from weakspot.writer.tracker_file import tracker_lock

_NOT_IN_A_LINK = '"|#;\t\n'


def rename_subject(name: SubjectName, new_name: str) -> Subject:
    """Rename the tracker, its title and its folders. Returns the subject under its new name."""
    require_a_file(old := find_subject(name))
    read_tracker(old)  # which refuses one that is damaged
    new = _successor(old, new_name.strip().removesuffix(".md"))
    with at_rest(old):
        places = folders_of(new)
        pairs = [(one, places[job]) for job, one in own_folders(old).items() if one != places[job]]
        _make_room(new, pairs)
        paths = {_from_tracker(old, before): _from_tracker(old, after) for before, after in pairs}
        with moved([pair for pair in pairs if pair[0] != old.state]):
            edit_tracker(old, *(partial(step, old, new) for step in _TITLING), *_relinking(paths))
        with tracker_lock(old):
            take_ledger_over(old)
            others = {*old.state.glob("history-*"), *old.state.glob("*.json")}
            others.update(old.state.glob(f"{ANY_DEVICE}/**/*"))
            others -= {old.history, old.ledger, *old.local.rglob("*")}  # a device writes only its own files
            for file in {*old.state.rglob("*.json"), *old.state.rglob("*.jsonl")} - others:
                _relink_state(file, paths)
    # With the locks let go, since Windows moves no folder that holds an open file.
    with moved([(old.state, new.state), (old.file, new.file)]):
        git.follow_rename(old, new)
        return new


def _successor(old: Subject, name: str) -> Subject:
    subject_named(name)  # which refuses what can't be a name
    if sign := next((one for one in name if one in _NOT_IN_A_LINK), None):
        raise Refusal("bad-name", f"a subject can't be renamed to a name with {sign!r}; leave that out")
    new = Subject(old.path.with_name(f"{name}.md"), old.file.with_name(f"{name}.md"))
    if (there := namesake(new.file)).exists() and not there.samefile(old.file):
        raise Refusal("name-taken", f"there is a subject {there.stem!r} already; choose another name")
    return new


def _make_room(new: Subject, pairs: list[tuple[Path, Path]]) -> None:
    """Refuses if a folder is in the way, unless it has only the locks that a call by that name left."""
    for before, after in pairs:
        if after.exists() and not after.samefile(before):
            if after != new.state or any(one.stat().st_size for one in after.rglob("*") if one.is_file()):
                fix = "choose another name, or move that away"
                raise Refusal(
                    "name-taken", about_file(after, f"an earlier subject of this name left this; {fix}")
                )
            shutil.rmtree(after)


def _from_tracker(subject: Subject, folder: Path) -> str:
    return folder.relative_to(subject.file.parent).as_posix()


def _keep_export_name(old: Subject, _new: Subject, tracker: Tracker) -> list[Splice]:
    """Anki knows an exported note by the title that the subject had."""
    if tracker.front.values("exported-as") or not record_files(old, "exported"):
        return []
    return set_setting(tracker, "exported-as", [tracker.settings.subject])


def _set_heading(_old: Subject, new: Subject, tracker: Tracker) -> list[Splice]:
    before, after = (f"# {escape(topic_name(one))}" for one in (tracker.settings.subject, title_of(new)))
    line = next((one for one in lines(tracker.data) if one.text.startswith("# ")), None)
    return [Splice(line.start, line.end, after.encode())] if line and line.text == before else []


def _set_title(_old: Subject, new: Subject, tracker: Tracker) -> list[Splice]:
    return set_setting(tracker, "subject", [title_of(new)]) if tracker.front.values("subject") else []


_TITLING = (_keep_export_name, _set_heading, _set_title)


def _relinking(paths: Mapping[str, str]) -> list[partial[list[Splice]]]:
    return [partial(_relink_material, paths), *(partial(_relink_rows, *pair) for pair in paths.items())]


def _relink_material(paths: Mapping[str, str], tracker: Tracker) -> list[Splice]:
    def followed(folder: str) -> str:
        before = next((one for one in paths if Path(folder).is_relative_to(one)), None)
        return (paths[before] / Path(folder).relative_to(before)).as_posix() if before else folder

    return set_setting(tracker, "material", [*map(followed, tracker.front.values("material"))])


def _relink_rows(before: str, after: str, tracker: Tracker) -> list[Splice]:
    start = tracker.front.closing.end if tracker.front.closing else 0
    found = mentions_of(before).finditer(tracker.data, start)
    return [Splice(one.start(), one.end(), after.encode()) for one in found]


def _relink_state(file: Path, paths: Mapping[str, str]) -> None:
    """Undo compares a row with its copy here, so the copy must name the new folders too."""
    data = relinked = file.read_bytes()
    for before, after in paths.items():
        for form in dict.fromkeys([before, json.dumps(before)[1:-1]]):
            relinked = after.encode().join(mentions_of(form).split(relinked))
    if relinked != data:
        # No line gets shorter, since an answer records how far into the history to begin a search.
        padded = (
            new.ljust(len(old)) for old, new in zip(data.split(b"\n"), relinked.split(b"\n"), strict=True)
        )
        replace_file(file, b"\n".join(padded))
