"""The points of a course's written material, with repeats merged."""

from collections import Counter
from collections.abc import Iterator, Sequence

from weakspot.material.course.model import CoursePoint, File
from weakspot.material.course.twins import Twin
from weakspot.material.finders.cues import ENTRY_STRENGTH
from weakspot.material.passages import folded, is_at
from weakspot.material.points import NewPoint

_PLACES_BACK = 30


def _titles(lectures: Sequence[Sequence[File]]) -> dict[str, str]:
    """A heading for each written file that no other has."""
    files = [(n, file) for n, lecture in enumerate(lectures) for file in lecture if file.reading.points]
    # A deck and its PDF share one.
    firsts = {(file.reading.title, file.reading.kind, n): file for n, file in reversed(files)}
    uses, alike = Counter(key[0] for key in firsts), Counter(key[:2] for key in firsts)

    def title(lecture: int, file: File) -> str:
        own, kind = file.reading.title, file.reading.kind
        if alike[own, kind] > 1:
            return f"{own} ({firsts[own, kind, lecture].name})"
        return f"{own} (slides)" if uses[own] > 1 and kind == "slides" else own

    return {file.name: title(lecture, file) for lecture, file in files}


def written_points(lectures: Sequence[Sequence[File]], twins: Sequence[Twin]) -> list[CoursePoint]:
    files = {file.name: file for lecture in lectures for file in lecture}
    points: list[CoursePoint] = []
    strengths: list[int] = []
    seen: dict[object, int] = {}
    for found, point in _every_point(lectures, twins):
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
    return points


def _every_point(
    lectures: Sequence[Sequence[File]], twins: Sequence[Twin]
) -> Iterator[tuple[NewPoint, CoursePoint]]:
    """Each as it was found and as the course has it, but for those on a PDF's repeated pages."""
    titles = _titles(lectures)
    repeated = {twin.pdf.name: twin.repeated for twin in twins}
    exports = {twin.original.name: twin for twin in twins}
    for number, lecture in enumerate(lectures):
        for file in lecture:
            for found in file.reading.points:
                if found.line not in repeated.get(file.name, ()):
                    sources, title = (file.source(found.line),), titles[file.name]
                    point = CoursePoint(found.cue, found.answer, sources, title, found.section, number)
                    yield found, _with_page(point._replace(example=found.example), exports.get(file.name))


def _keys(point: NewPoint, lecture: int) -> Iterator[object]:
    """A term may mean something else in another lecture. A whole sentence or example can't."""
    yield folded(point.cue), folded(point.answer).rstrip(" .")
    if point.term:
        yield point.term if point.term[0] in "“(" else (point.term, lecture)


def _are_two_senses(one: CoursePoint, strength: int, other: CoursePoint, other_strength: int) -> bool:
    in_one_list = (
        strength == other_strength == ENTRY_STRENGTH and one.sources[0].file == other.sources[0].file
    )
    return in_one_list and folded(one.answer) != folded(other.answer)


def _with_page(point: CoursePoint, twin: Twin | None) -> CoursePoint:
    if not twin:
        return point
    # The PDF may lay out a table or a formula otherwise. Then it is near what comes before it.
    place = point.sources[0].number
    earlier = next((twin.pages[n] for n in range(place - 1, place - _PLACES_BACK, -1) if n in twin.pages), [])
    for page in twin.pages.get(place) or [page + step for page in earlier[:1] for step in (0, 1)]:
        if is_at(twin.pdf.reading.passages, "page", page, point.answer):
            return point.also_in(twin.pdf.source(page))
    return point


def _merged(stays: CoursePoint, repeat: CoursePoint, files: dict[str, File]) -> CoursePoint:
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
