"""Keep a proved exercise: its file goes beside the tracker, and its row waits to be confirmed."""

from collections.abc import Sequence
from pathlib import Path

from weakspot.home.digest import digest
from weakspot.home.places import Subject
from weakspot.material.course import CourseSection
from weakspot.material.exercises import row_of
from weakspot.material.files import EXERCISE as EXERCISE_SUFFIX
from weakspot.points.exercises.printed import figures_printed
from weakspot.points.exercises.proof import faults_in, figures_claimed
from weakspot.points.ingest.deleted import deleted_rows
from weakspot.points.ingest.settings import add_folders
from weakspot.points.keys import text_key
from weakspot.points.proposing.rows import ProposedRow, add_rows
from weakspot.solver.checks import example_sheet
from weakspot.solver.exercise import WorkedExercise
from weakspot.solver.exercise_file import read_exercise
from weakspot.trackers.model import EXERCISE, Tracker
from weakspot.trackers.read import read_tracker
from weakspot.trackers.sources import Source, material_folders, read_sources, source_name, write_sources
from weakspot.writer.disk import make_folder, replace_file
from weakspot.writer.edit import edit_tracker
from weakspot.writer.tracker_file import tracker_lock

_OPENING = "rounded_example = true  # its results are as the course prints them\n"


class Unproved(Exception):
    """An exercise is refused. Its arguments are the reasons, for its maker."""


def save_exercise(subject: Subject, written: str, cited: Sequence[CourseSection]) -> int:
    """How many proposals it made: none, if this very exercise is there already. Raises Unproved."""
    text = f"{_OPENING}{written.removeprefix(_OPENING)}\n"
    if faults := faults_in(text, [passage for section in cited for passage in section.passages]):
        raise Unproved(*faults)
    exercise, tracker = read_exercise(text), read_tracker(subject)
    (cue, answer), sources = row_of(exercise), _sources(exercise, cited)
    folder = _folder_for(subject, tracker)
    file = folder / f"{digest(text)[:12]}{EXERCISE_SUFFIX}"
    for row in (dict(tracker.points) | deleted_rows(subject, tracker)).values():
        is_asked = row.is_live and row.id in tracker.points
        if is_asked and file.name in row.source:
            return 0
        if text_key(row.cue) == text_key(cue):
            cause = "has this title" if is_asked else "had this title, and was dropped"
            raise Unproved(f"{row.id} {cause}; give it another if it is another exercise")
        if is_asked and text_key(row.answer) == text_key(answer) and sources[0] in read_sources(row.source):
            raise Unproved(f"{row.id} has these steps already")
    with tracker_lock(subject):
        make_folder(folder)
        replace_file(file, text.encode())
    folders = material_folders(edit_tracker(subject, lambda now: add_folders(now, [folder])))
    source = write_sources([Source(source_name(file, folders)), *sources])
    topic = cited[-1].topic or cited[-1].title
    return add_rows(subject, [ProposedRow(cue, answer, source)], topic, f"{EXERCISE}, proposed")


def _folder_for(subject: Subject, tracker: Tracker) -> Path:
    """Beside the tracker, as cards are. If that is within the course's folders, the state folder has it."""
    beside = (subject.file.parent / "exercises" / subject.file.stem).resolve()
    is_in_the_course = any(folder in beside.parents for folder in material_folders(tracker))
    return subject.state / "exercises" if is_in_the_course else beside


def _sources(exercise: WorkedExercise, cited: Sequence[CourseSection]) -> list[Source]:
    """In each section, the place that prints most of the example's figures."""
    figures = figures_claimed(example_sheet(exercise))

    def best_place(section: CourseSection) -> Source:
        printed = [(one.place, {it.value for it in figures_printed(one.shown)}) for one in section.passages]
        return section.file.source(max(printed, key=lambda pair: len(pair[1] & figures))[0])

    return list(dict.fromkeys(map(best_place, cited)))
