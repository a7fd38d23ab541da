"""Read a subject's whole course: the files just given, and those that it knows from before."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from weakspot.material.blocks import SourceQuestion
from weakspot.material.cache import ReadingCache
from weakspot.material.english import word_set
from weakspot.material.figures.model import Figure
from weakspot.material.files import is_named_syllabus
from weakspot.material.lectures import lectures_of
from weakspot.material.papers import is_key_to, with_key
from weakspot.material.passages import Passage, around, folded
from weakspot.material.reading import File
from weakspot.material.text import bare
from weakspot.material.twins import Twin, find_twins
from weakspot.trackers.sources import Source, find_source, source_name

SectionId = tuple[str, int]  # its file's name, and its number there
Progress = Callable[[float, str], None]  # the share that is done, and the file being read


class CourseSection(NamedTuple):
    """A section, with its file and the number of its lecture."""

    file: File
    number: int  # within its file
    lecture: int
    figures: Sequence[Figure] = ()  # only where `sections_with_figures` gives it

    @property
    def is_only_pictures(self) -> bool:
        """Whether it has figures, and at most a heading besides."""
        return bool(self.figures) and all(one.kind == "heading" for one in self.passages)

    @property
    def id(self) -> SectionId:
        return self.file.name, self.number

    @property
    def headings(self) -> Sequence[str]:
        return self.file.reading.sections[self.number].headings

    @property
    def topic(self) -> str:
        """The heading that its points go under in a tracker."""
        return "".join(self.headings[:1])

    @property
    def teaches(self) -> bool:
        return self.file.reading.sections[self.number].teaches

    @property
    def passages(self) -> list[Passage]:
        """Without its furniture."""
        _, start, end, _ = self.file.reading.sections[self.number]
        return [one for one in self.file.reading.passages[start:end] if one.purpose != "furniture"]

    @property
    def title(self) -> str:
        return self.headings[-1] if self.headings else self.file.reading.title

    @property
    def text(self) -> str:
        return "\n".join(passage.shown for passage in self.passages)


@dataclass
class Course:
    files: dict[str, File]  # by name, with those that could not be read
    syllabuses: list[File]
    given: set[str]  # only these add points
    folders: Sequence[Path]
    others: Sequence[str] = ()  # the names of the files beside these that are of no format that is read

    def file_named(self, name: str) -> File | None:
        """One file may go by two names, once a folder above it has been added to the material."""
        path = None if name in self.files else find_source(name, self.folders)
        return self._by_path.get(Path(os.path.normpath(path))) if path else self.files.get(name)

    def section_at(self, source: Source, text: str) -> SectionId | None:
        """A page may hold several sections. Then it is the one that has most of this text's words."""
        file = self.file_named(source.file) if source.unit else None
        if not file or not (near := around(file.reading.passages, file.reading.unit, source.number)):
            return None
        if near[0].section == near[-1].section or file.reading.unit == "L":
            return file.name, near[-1].section
        wanted = word_set(text)
        return file.name, max(near, key=lambda one: len(wanted & word_set(one.shown))).section

    @cached_property
    def _by_path(self) -> dict[Path, File]:
        return {file.path: file for file in self.files.values()}

    @cached_property
    def readable(self) -> list[File]:
        return [file for file in self.files.values() if not file.reading.cause]

    @cached_property
    def taught(self) -> list[File]:
        """Cards belong to no lecture, and each is a point of its own, whatever else says the same."""
        return [file for file in self.readable if not file.is_card]

    @cached_property
    def lectures(self) -> list[list[File]]:
        return lectures_of(self.taught)

    @cached_property
    def twins(self) -> list[Twin]:
        return list(find_twins(self.taught))

    @cached_property
    def repeated_pages(self) -> dict[str, set[int]]:
        return {twin.pdf.name: twin.repeated for twin in self.twins}

    @cached_property
    def sections(self) -> list[CourseSection]:
        """Those with more than a heading, in the course's order. An exported PDF's repeat its original's."""
        every = (
            CourseSection(file, number, lecture)
            for lecture, files in enumerate(self.lectures)
            for file in files
            for number in range(len(file.reading.sections))
        )
        return [
            section
            for section in every
            if any(
                one.kind != "heading" and one.place not in self.repeated_pages.get(section.file.name, ())
                for one in section.passages
            )
        ]

    @cached_property
    def titles(self) -> dict[str, str]:
        """A heading for each file that no other lecture has. A deck and its PDF share one."""
        files = [(n, file) for n, lecture in enumerate(self.lectures) for file in lecture if file.is_written]
        firsts = {(file.reading.title, file.reading.kind, n): file for n, file in reversed(files)}
        uses, alike = Counter(key[0] for key in firsts), Counter(key[:2] for key in firsts)

        def title(lecture: int, file: File) -> str:
            own, kind = file.reading.title, file.reading.kind
            if not file.is_written:
                return f"{self.lectures[lecture][0].reading.title} (captions)"
            if alike[own, kind] > 1:
                return f"{own} ({firsts[own, kind, lecture].name})"
            return f"{own} (slides)" if uses[own] > 1 and kind == "slides" else own

        return {file.name: title(n, file) for n, lecture in enumerate(self.lectures) for file in lecture}

    def lecture_title(self, lecture: int) -> str:
        """That of its first file, with those of any others of its format, such as a week's notes."""
        first, *rest = self.lectures[lecture]
        alike = [file for file in rest if file.path.suffix == first.path.suffix and file.is_written]
        titles = [*dict.fromkeys(self.titles[file.name] for file in (first, *alike))]
        return "; ".join(titles[:2]) + (f"; and {len(titles) - 2} more" if len(titles) > 2 else "")

    def questions_in(self, file: File) -> Iterator[SourceQuestion]:
        """With any key that a file of its own gives. One that such a file repeats is left to that file."""
        questions = file.reading.questions
        keys = [other for other in self.taught if questions and _is_key_to(other, file)]
        with_questions = [other for other in self.taught if keys and other.reading.questions]
        papers = [paper for key in keys for paper in with_questions if _is_key_to(key, paper)]
        if len(papers) == 1:  # or there is no telling which key is whose
            questions = with_key(questions, keys[0].reading.key)
        repeated = {_wording(one) for key in keys for one in key.reading.questions}
        official = [one for key in keys for one in key.reading.questions if one.right]
        return (
            one
            for one in questions
            if (one.has_key or _wording(one) not in repeated)
            and not any(_overrules(other, one) for other in official)
        )


def _is_key_to(key: File, paper: File) -> bool:
    last = max(map(int, key.reading.key), default=0)
    its_last = max((int(one.number) for one in paper.reading.questions if one.number), default=0)
    return is_key_to(key.path, paper.path, ends_alike=last in (0, its_last))


def _overrules(official: SourceQuestion, marked: SourceQuestion) -> bool:
    """The marks on a paper may be a student's own."""
    if not marked.right or _wording(official) != _wording(marked):
        return False
    ours, theirs = ([folded(bare(choice.text)) for choice in one.choices] for one in (official, marked))
    return ours == theirs and list(official.right) != list(marked.right)


def _wording(question: SourceQuestion) -> str:
    return folded(bare(" ".join(block.text for block in question.stem)))[:80]


def read_course(
    readings: ReadingCache,
    folders: Sequence[Path],
    given: Sequence[Path],
    known: Sequence[Path],
    syllabus: Path | None,
    progress: Progress,
) -> Course:
    """A file whose name says that it is a syllabus is one too."""
    every = [*known, *given, *([syllabus] if syllabus else [])]
    paths = list(dict.fromkeys(Path(os.path.normpath(path)) for path in every))
    course, wanted = Course({}, [], set(), folders), set(given)
    for done, path in enumerate(paths):

        def tick(share: float, done: int = done, path: Path = path) -> None:
            progress((done + share) / len(paths), path.name)

        tick(0)
        is_syllabus = path == syllabus or is_named_syllabus(path)
        file = File(path, source_name(path, folders), readings.of(path, syllabus=is_syllabus, tick=tick))
        if is_syllabus and not file.reading.cause:
            course.syllabuses.append(file)
        elif not file.reading.is_tracker:
            course.files[file.name] = file
            if path in wanted:
                course.given.add(file.name)
    progress(1, "")
    return course
