"""The share of a course's sections that have a point, and each gap with its cause."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import Literal, NamedTuple, get_args

from weakspot.home.places import Subject, find_subject
from weakspot.material.course import Course, CourseSection, SectionId
from weakspot.material.english import word_set
from weakspot.material.figures.model import PICTURES_ONLY
from weakspot.material.figures.sections import sections_with_figures
from weakspot.material.files import PICTURE_FILES
from weakspot.material.ocr.reader import is_installed
from weakspot.material.reading import File, Reading
from weakspot.material.text import word_count
from weakspot.material.topics import missing_topics
from weakspot.points.building.record import BuildRecord
from weakspot.points.courses import rows_by_section
from weakspot.points.papers.paper import stored_papers
from weakspot.points.patterns.choices import as_point
from weakspot.trackers.bounds import Barred
from weakspot.trackers.model import Point, Tracker
from weakspot.trackers.sources import source_files

_Lacking = Literal["topic", "spoken topic", "slides", "key", "solution", "paper"]
_Unread = Literal[
    "file", "syllabus", "pictures", "parts", "figure", "outside", "not agreed", "others", "scan", "photos"
]
_NoPoint = Literal["sections", "speech"]
Kind = Literal[_Lacking, _Unread, _NoPoint]
Cause = Literal["lacking", "unread", "no point"]

CAUSES: dict[Cause, tuple[Kind, ...]] = {
    "lacking": get_args(_Lacking),
    "unread": get_args(_Unread),
    "no point": get_args(_NoPoint),
}
_BARRED: dict[str, Kind] = {Barred.OUTSIDE: "outside", Barred.NOT_AGREED: "not agreed"}
_MAIN_MATTER = 0.2  # of a section's distinct words, in the points that rest on it
_WORDS_A_MINUTE = 150


class Gap(NamedTuple):
    kind: Kind
    file: File | None = None  # None for speech and for other files, which are of the whole course
    places: Sequence[int] = ()
    names: Sequence[str] = ()  # a topic, some sections' headings, a paper's questions or other files
    amount: int = 0  # sections, or minutes
    has_points: bool = False  # the sections have some, which miss their main matter

    @property
    def cause(self) -> Cause:
        return next(cause for cause, kinds in CAUSES.items() if self.kind in kinds)


class Share(NamedTuple):
    """How many of the written sections that teach something are covered."""

    covered: int = 0
    sections: int = 0
    passed_over: int = 0  # others, in which a model found nothing to learn


class Coverage(NamedTuple):
    share: Share
    lectures: list[tuple[str, Share]]
    gaps: list[Gap]  # by their cause, in the order of CAUSES
    unbuilt: int  # the sections, speech too, that no model has been through
    unbuilt_pictures: int = 0  # those of them that are only pictures

    def unbuilt_for(self, *, sends_pictures: bool) -> int:
        """How many sections the learner's own model could build."""
        return self.unbuilt - (0 if sends_pictures else self.unbuilt_pictures)

    @property
    def speech_minutes(self) -> int:
        """The minutes of speech that only a model can make points from."""
        return sum(gap.amount for gap in self.gaps if gap.kind == "speech")


def coverage_of(course: Course, tracker: Tracker, record: BuildRecord) -> Coverage:
    every = sections_with_figures(course)
    rows = rows_by_section(course, tracker, every)
    built = {one.id for one in course.sections if record.is_built(one, rows[one.id], tracker)}
    written = [one for one in course.sections if one.file.is_written]
    covered = {one.id for one in written if _is_covered(one, rows[one.id], is_built=one.id in built)}
    empty = {one.id for one in written if one.teaches and one.id in built and not rows[one.id]}
    counted = [one for one in written if one.id in covered or (one.teaches and one.id not in empty)]

    def share(sections: Sequence[CourseSection]) -> Share:
        return Share(sum(one.id in covered for one in sections), len(sections))

    lectures = [
        (course.lecture_title(n), share(list(own)))
        for n, own in groupby(counted, key=lambda one: one.lecture)
    ]
    gaps = [
        *_lacking(course),
        *_without_pictures_asked(_in_files(course), tracker),
        *_read_in_part(course),
        *_in_papers(find_subject(tracker.path)),
        *_uncovered([one for one in counted if one.id not in covered], rows),
    ]
    if others := [*course.others, *_pictures_without_use(course, tracker)]:
        has_photos = any(name.lower().endswith(PICTURE_FILES) for name in course.others)
        gaps.append(Gap("photos" if has_photos and not is_installed() else "others", names=others))
    if unheard := [one for one in course.sections if not one.file.is_written and one.id not in built]:
        gaps.append(Gap("speech", amount=max(round(sum(map(_minutes, unheard))), 1)))
    gaps.sort(key=lambda gap: list(CAUSES).index(gap.cause))
    pictures = sum(not record.is_built(one, rows[one.id], tracker) for one in every if one.is_only_pictures)
    unbuilt = len(course.sections) - len(built) + pictures
    return Coverage(share(counted)._replace(passed_over=len(empty)), lectures, gaps, unbuilt, pictures)


def _is_covered(section: CourseSection, rows: Sequence[Point], *, is_built: bool) -> bool:
    """Whether the rows that are asked hold the section's main matter.

    One definition does not cover a page of argument, unless a model found nothing else there to ask.
    """
    asked = [row for row in rows if row.askable]
    if not asked or (is_built and not any("proposed" in row.status for row in rows)):
        return bool(asked)
    own = word_set(" ".join(one.shown for one in section.passages if one.teaches and one.kind != "code"))
    in_points = word_set(" ".join(f"{row.cue} {row.answer}" for row in asked))
    return len(own & in_points) >= _MAIN_MATTER * len(own)


def _minutes(section: CourseSection) -> float:
    """How long it lasts, by its times or, in a transcript that has none, by its words."""
    reading = section.file.reading
    if reading.unit != "t":
        return word_count(section.text) / _WORDS_A_MINUTE
    _, start, end, _ = reading.sections[section.number]
    return (reading.passages[min(end, len(reading.passages) - 1)].place - reading.passages[start].place) / 60


def _lacking(course: Course) -> Iterator[Gap]:
    for syllabus in course.syllabuses:
        if not syllabus.reading.topics:
            yield Gap("syllabus", syllabus)
        for topic, is_spoken in missing_topics(syllabus.reading.topics, course.readable):
            yield Gap("spoken topic" if is_spoken else "topic", syllabus, [topic.place], [topic.name])
    # In a course that has no slides at all, notes stand in for them.
    has_decks = any(file.reading.kind == "slides" for file in course.taught)
    for lecture in course.lectures:
        kinds = {file.reading.kind for file in lecture}
        if "slides" not in kinds and (has_decks or "notes" not in kinds):
            notes = [file.name for file in lecture if file.reading.kind == "notes"]
            yield from (Gap("slides", file, names=notes) for file in lecture if not file.is_written)


def _in_files(course: Course) -> Iterator[Gap]:
    """The gaps within files. A PDF that was exported from a deck has none of its own."""
    yield from (
        Gap(_BARRED.get(cause, "scan" if file.reading.awaits_ocr else "file"), file)
        for file in course.files.values()
        if (cause := file.reading.cause) and not _has_no_text(file)
    )
    for file in (
        file for lecture in course.lectures for file in lecture if file.name not in course.repeated_pages
    ):
        places: dict[Kind, set[int]] = {
            "scan" if file.reading.awaits_ocr else "pictures": set(file.reading.pictures),
            "key": set(),
            "solution": set(),
            "figure": set(),
        }
        place = file.reading.document.place
        for question in (one for one in course.questions_in(file) if one.stem and one.is_set):
            if not question.has_key:
                places["key" if question.choices else "solution"].add(place(question.stem[0].line))
            elif question.choices and not as_point(question):
                places["figure"].add(place(question.stem[0].line))
        yield from (Gap(kind, file, sorted(own)) for kind, own in places.items() if own)


def _has_no_text(file: File) -> bool:
    """Whether it is a picture file in which OCR found no page of text."""
    is_a_picture = file.path.suffix.lower() in PICTURE_FILES
    return is_a_picture and file.reading.cause == PICTURES_ONLY and not file.reading.awaits_ocr


def _pictures_without_use(course: Course, tracker: Tracker) -> list[str]:
    names = [file.name for file in course.files.values() if _has_no_text(file)]
    cited = {name for row in tracker.points.values() for name in source_files(row.source)} if names else set()
    return [name for name in names if name not in cited]


def _read_in_part(course: Course) -> Iterator[Gap]:
    for file in (*course.readable, *course.syllabuses):
        if places := sorted({one.place for one in file.reading.unread}):
            yield Gap("parts", file, places)


def _in_papers(subject: Subject) -> Iterator[Gap]:
    """The questions that the material did not answer when their paper was last marked."""
    for paper in stored_papers(subject):
        if labels := [one.label for one in paper.questions if one.tie.is_lacking]:
            yield Gap("paper", File(Path(paper.file), paper.name, Reading()), names=labels)


def _without_pictures_asked(gaps: Iterator[Gap], tracker: Tracker) -> Iterator[Gap]:
    """A page of pictures is no gap once a point that is asked rests on it."""
    cited = {source for row in tracker.points.values() if row.askable for source in row.source.split("; ")}
    for gap in gaps:
        if not (gap.file and gap.places and gap.kind in ("pictures", "scan")):
            yield gap
        elif places := [place for place in gap.places if str(gap.file.source(place)) not in cited]:
            yield gap._replace(places=places)


def _uncovered(sections: Sequence[CourseSection], rows: Mapping[SectionId, list[Point]]) -> Iterator[Gap]:
    """For each file, those with no point, and those with too few, such as only a picture's labels."""
    groups: dict[tuple[str, bool], list[CourseSection]] = {}
    for one in sections:
        groups.setdefault((one.file.name, any(row.askable for row in rows[one.id])), []).append(one)
    for (_, has_points), own in groups.items():
        places = sorted({one.passages[0].place for one in own})
        names = list(dict.fromkeys(one.headings[-1] for one in own if one.headings))
        yield Gap("sections", own[0].file, places, names, len(own), has_points)
