"""Finding and reading the subjects that a front end names."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from weakspot.engine.days import Now, now_at
from weakspot.home.clock import At, local_time
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject, SubjectName, find_subject, home_files, home_folder, namesake
from weakspot.trackers.cache import current_tracker
from weakspot.trackers.model import Tracker
from weakspot.trackers.problems import NoTable, Problem, Unreadable
from weakspot.trackers.read import read_tracker

Reader = Callable[[Subject], Tracker]

_LONGEST_NAME_BYTES = 200
_NOT_IN_A_NAME = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\\]")


class LoadedSubject(NamedTuple):
    subject: Subject
    tracker: Tracker

    def now(self, at: At = None) -> Now:
        """The time, with the study day that it falls on in this subject."""
        return now_at(local_time(at), self.tracker.settings.day_starts)


class Library(NamedTuple):
    subjects: list[LoadedSubject]
    unreadable: dict[Subject, str]  # with the reason for each


def load_subject(name: SubjectName) -> LoadedSubject:
    subject = find_subject(name)
    return LoadedSubject(subject, current_tracker(subject))


def load_library(name: SubjectName | None = None) -> Library:
    """The named subject, or else all in the home folder, where a damaged one stops no other."""
    return _home_library(current_tracker) if name is None else Library([load_subject(name)], {})


def nameable_library() -> Library:
    """The home folder's subjects. One whose name `subject_named` would refuse counts as unreadable."""
    return _home_library(tracker_if_nameable)


def home_trackers(
    others: Sequence[Subject] = (), *, read: Reader = read_tracker
) -> Iterator[tuple[Subject, Tracker | Unreadable]]:
    """Each subject with its tracker, or with why that can't be read. Other Markdown files are left out."""
    for subject in dict.fromkeys([*home_files(), *others]):
        try:
            yield subject, read(subject)
        except Unreadable as error:
            if not isinstance(error, NoTable) or subject.state.exists():
                yield subject, error


def _home_library(read: Reader) -> Library:
    """A tracker to which links give several names is there once."""
    library = Library([], {})
    by_file = {subject.file: (subject, tracker) for subject, tracker in home_trackers(read=read)}
    for subject, tracker in by_file.values():
        if isinstance(tracker, Tracker):
            library.subjects.append(LoadedSubject(subject, tracker))
        else:
            library.unreadable[subject] = tracker.in_both_forms
    return library


def subject_named(name: str) -> Subject:
    """The home folder's subject of this name. A path is refused, so a request can reach no other file."""
    if not _is_a_name(name):
        fix = "give a short one with no slash, and no dot at its start"
        raise Refusal("bad-name", f"{name[:60]!r} can't be a subject's name; {fix}")
    return find_subject(namesake(home_folder() / f"{name}.md"))


def absolute_subject(name: SubjectName) -> Subject:
    """The subject by its whole path, which still names it after a change of folder."""
    return find_subject(find_subject(name).path.absolute())


def home_names() -> list[str]:
    """The names in the home folder. No tracker is read."""
    return [subject.name for subject in home_files()]


def subjects_to_serve(names: Sequence[SubjectName]) -> dict[str, Subject]:
    """These subjects, each under its name or, if another has that name too, its path. Each must exist."""
    subjects = [*map(absolute_subject, names)]
    for subject in subjects:
        if not subject.file.is_file():
            current_tracker(subject)  # which refuses it by name
    taken = [one.name for one in dict.fromkeys([*home_files(), *subjects])]
    return {one.name if taken.count(one.name) == 1 else str(one.path): one for one in subjects}


def served_subject(name: str, served: Mapping[str, Subject]) -> Subject:
    """One of these, or one in the home folder. The name is never opened as a path."""
    for known, subject in {**{one.name: one for one in home_files()}, **served}.items():
        if name in (known, subject.path.name, str(subject.path)):
            return subject
    raise Refusal("no-subject", f"there is no subject {name!r} here; give a name that `status` lists")


def tracker_if_nameable(subject: Subject) -> Tracker:
    """The subject's tracker, which counts as unreadable if `subject_named` would refuse its name."""
    if not _is_a_name(subject.name):
        problem = Problem(1, "the dashboard can't use this file's name", "rename it")
        raise Unreadable("bad-name", subject.path, [problem])
    return current_tracker(subject)


def _is_a_name(name: str) -> bool:
    is_plain = name == Path(name).name and not _NOT_IN_A_NAME.search(name)
    return is_plain and name.strip()[:1] not in ("", ".") and len(name.encode()) <= _LONGEST_NAME_BYTES
