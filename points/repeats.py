"""The points of a course's written material, with repeats merged."""

from collections.abc import Iterator, Mapping, Sequence

from weakspot.material.course import Course
from weakspot.material.passages import folded, is_at
from weakspot.material.reading import File
from weakspot.material.twins import Twin
from weakspot.points.candidates import Candidate, FilePoint
from weakspot.points.keys import cue_key
from weakspot.points.patterns.cues import ENTRY_STRENGTH

_PLACES_BACK = 30


def written_points(course: Course, by_file: Mapping[str, Sequence[FilePoint]]) -> list[Candidate]:
    files = course.files
    points: list[Candidate] = []
    strengths: list[int] = []
    seen: dict[object, int] = {}
    for found, point in _every_point(course, by_file):
        keys = list(_keys(found, point.lecture))
        at = next((seen[key] for key in keys if key in seen), None)
        if at is None or _are_two_senses(points[at], strengths[at], point, found.strength):
            at = len(points)
            points.append(point)
            strengths.append(found.strength)
        elif found.strength > strengths[at]:  # the better wording takes the first one's place
            first = points[at]
            stays = point._replace(title=first.title, section=first.section, lecture=first.lecture)
            points[at], strengths[at] = _merged(stays, first, files), found.strength
        else:
            points[at] = _merged(points[at], point, files)
        seen |= dict.fromkeys(keys, at)
    return _one_for_each_cue(points)


def _one_for_each_cue(points: Sequence[Candidate]) -> list[Candidate]:
    """A tracker tells like cues apart by their documents' titles, so within a document the first stays."""
    firsts: dict[tuple[str, str], Candidate] = {}
    for point in points:
        firsts.setdefault((point.title, cue_key(point.cue)), point)
    return list(firsts.values())


def _every_point(
    course: Course, by_file: Mapping[str, Sequence[FilePoint]]
) -> Iterator[tuple[FilePoint, Candidate]]:
    """Each as its file has it and as the course does."""
    exports = {twin.original.name: twin for twin in course.twins}
    for number, lecture in enumerate(course.lectures):
        for file in lecture:
            for found in by_file.get(file.name, ()):
                sources, title = (file.source(found.place),), course.titles[file.name]
                point = Candidate(found.cue, found.answer, sources, title, found.section, number)
                point = point._replace(example=found.example, is_recall=found.is_recall)
                yield found, _with_page(point, exports.get(file.name))


def _keys(point: FilePoint, lecture: int) -> Iterator[object]:
    """A term may mean something else in another lecture. A whole sentence or example can't."""
    yield folded(point.cue), folded(point.answer).rstrip(" .")
    if point.term:
        yield point.term if point.term[0] in "“(" else (point.term, lecture)


def _are_two_senses(one: Candidate, strength: int, other: Candidate, other_strength: int) -> bool:
    in_one_list = (
        strength == other_strength == ENTRY_STRENGTH and one.sources[0].file == other.sources[0].file
    )
    return in_one_list and folded(one.answer) != folded(other.answer)


def _with_page(point: Candidate, twin: Twin | None) -> Candidate:
    if not twin:
        return point
    # The PDF may lay out a table or a formula otherwise. Then it is near what comes before it.
    place = point.sources[0].number
    earlier = next((twin.pages[n] for n in range(place - 1, place - _PLACES_BACK, -1) if n in twin.pages), [])
    for page in twin.pages.get(place) or [page + step for page in earlier[:1] for step in (0, 1)]:
        if is_at(twin.pdf.reading.passages, "page", page, point.answer):
            return point.also_in(twin.pdf.source(page))
    return point


def _merged(stays: Candidate, repeat: Candidate, files: dict[str, File]) -> Candidate:
    """The repeat's sources are added only where they hold this very answer."""
    is_same = folded(stays.answer).rstrip(" .") == folded(repeat.answer).rstrip(" .")
    for source in repeat.sources:
        reading = files[source.file].reading
        if is_same or is_at(reading.passages, reading.unit, source.number, stays.answer):
            stays = stays.also_in(source)
    wordings = (repeat._replace(repeats=()), *repeat.repeats)
    known = {(one.cue, one.answer) for one in (stays, *stays.repeats)}
    return stays._replace(
        repeats=(*stays.repeats, *(one for one in wordings if (one.cue, one.answer) not in known))
    )
