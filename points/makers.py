"""All the points that code makes of a course: patterns first, recall for what they leave, then speech."""

from collections.abc import Sequence

from weakspot.material.course import Course
from weakspot.material.reading import File
from weakspot.points.candidates import Candidate, FilePoint
from weakspot.points.order import in_order, with_diagrams
from weakspot.points.patterns.document import pattern_points
from weakspot.points.recall.budget import recall_points
from weakspot.points.repeats import written_points
from weakspot.points.speech.spoken import with_spoken


def candidates_of(course: Course, diagrams: Sequence[Candidate] = ()) -> list[Candidate]:
    """In the order of the course, with the learner's own cards last."""
    by_file = {file.name: _by_patterns(course, file) for file in course.taught if file.is_written}
    for name, recalled in recall_points(course, by_file).items():
        by_file[name] = sorted(by_file[name] + recalled, key=lambda point: point.asked_at)
    cards = [
        Candidate(*file.reading.card, (file.source(1),), file.reading.title, is_card=True)
        for file in course.readable
        if file.is_card and file.reading.card
    ]
    return in_order(with_diagrams(with_spoken(course, written_points(course, by_file)), diagrams)) + cards


def _by_patterns(course: Course, file: File) -> list[FilePoint]:
    """Without those on the pages of an exported PDF that repeat its original."""
    if exercise := file.reading.card:
        return [FilePoint(*exercise, place=1, asked_at=1, section="")]
    repeated = course.repeated_pages.get(file.name, ())
    found = pattern_points(file.reading.document, course.questions_in(file))
    return [point for point in found if point.place not in repeated]
