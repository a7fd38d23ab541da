"""Reading a course file, with what has a point marked, short of answering the question that is open."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from weakspot.app.corrections import session_beside, todays_session
from weakspot.app.course_pictures import WHOLE_PAGE, CoursePicture, source_of
from weakspot.app.points import PointSummary, summary_of_point
from weakspot.app.reading_passages import A_PICTURE, ReadPassage, Tables, resting_on, set_out, tables_in
from weakspot.app.subjects import load_subject
from weakspot.home.clock import At
from weakspot.home.errors import Refusal
from weakspot.home.places import Subject, SubjectName
from weakspot.material.excerpts import statements_of
from weakspot.material.figures.images import figures_of
from weakspot.material.passages import Passage
from weakspot.material.reading import File
from weakspot.points.courses import course_of, rows_by_section
from weakspot.points.diagrams.rows import shows_a_figure
from weakspot.points.file_sections import FileSection, file_meant, files_to_read, numbered, sections_in
from weakspot.reports.states import PointStatus, states
from weakspot.session.papers.sitting import require_no_sitting
from weakspot.session.spoilers import OpenSession
from weakspot.trackers.model import Tracker
from weakspot.trackers.sources import Source

_PAGE_LETTERS, _LETTERS_A_SECTION = 30_000, 700  # the second stands for its pictures and its buttons


class ReadableFile(NamedTuple):
    name: str
    title: str
    points: list[PointSummary]


class SectionHead(NamedTuple):
    number: int
    title: str  # empty if it has none, or if that would answer the open question
    is_continued: bool  # under the heading of the one before
    source: Source  # where it begins
    points: list[PointSummary]
    topic: str  # for a session that asks all its points; empty if it has none, or while a key is secret


class ReadSection(NamedTuple):
    head: SectionHead
    passages: list[ReadPassage]
    unread: list[str]  # what stands here in the file and could not be read, such as "embedded objects"
    pages: list[CoursePicture]  # of a PDF, those that are not among the passages
    is_a_whole_page: bool = False  # its one picture has all its text too


@dataclass
class OpenFile:
    """A file's contents. A section is set out only when it is asked for, since a book has hundreds."""

    subject: Subject
    file: File
    before: str  # the names of the files on either side of it in the course, if there are any
    after: str
    session: OpenSession | None  # if a question is open
    _sections: list[FileSection]
    _tracker: Tracker
    _states: dict[str, PointStatus]

    @property
    def withholds(self) -> bool:
        """Whether a key is secret. No picture is shown then, since there is no telling what one says."""
        return bool(self.session and self.session.secret)

    @property
    def leads_to_points(self) -> bool:
        """Whether a passage's points may be opened from it, which shows their keys."""
        return not self.withholds

    @cached_property
    def contents(self) -> list[SectionHead]:
        return [*map(self._head, self._sections)]

    def number_at(self, place: int) -> int:
        """That of the first section that reaches this line, page, slide or second."""
        return next((one.number for one in self._sections if one.places[-1] >= place), len(self._sections))

    def page_with(self, number: int) -> list[ReadSection]:
        """The section with those around it, in as many as are quick to draw. Pages never overlap."""
        page: list[int] = []
        letters = 0
        number = max(min(number, len(self._sections)), 1)  # the file may have got shorter
        for one in self._sections:
            if letters > _PAGE_LETTERS:
                if number in page:
                    break
                page, letters = [], 0
            page.append(one.number)
            letters += _LETTERS_A_SECTION + sum(len(passage.text) for passage in one.section.passages)
        return [*map(self.section, page)]

    def section(self, number: int) -> ReadSection:
        one = numbered(self._sections, self.file, number)
        head, passages = self.contents[number - 1], one.section.passages
        is_asked = self.session and any(self.session.keeps_secret(row.id) for row in one.rows)
        if is_asked or (self.withholds and one.section.is_only_pictures):
            return ReadSection(head, [ReadPassage("withheld", head.source.number)], [], [])
        pictures = [] if self.withholds else [*self._pictures(one)]
        points: list[list[PointSummary]] = [[] for _ in passages]
        for summary in head.points:
            on_a_picture = pictures and (shows_a_figure(summary.point.cue) or one.section.is_only_pictures)
            if on_a_picture:
                cited = summary.point.source.split("; ")
                there = (it for it in pictures if str(self.file.source(it.place)) in cited)
                next(there, pictures[0]).points.append(summary)
            for index in [] if on_a_picture else resting_on(summary.point, self.file, passages):
                points[index].append(summary)
        withheld = {n for n, passage in enumerate(passages) if self._gives_away(passage, one)}
        text = set_out(passages, points, withheld, self._tables)
        text = [it for it in text if it.points or not (pictures and it.runs == [A_PICTURE])]
        shown = sorted([*text, *pictures], key=_order)
        first, last = one.places[0], one.places[-1]
        unread = dict.fromkeys(it.what for it in self.file.reading.unread if first <= it.place <= last)
        pages = [] if self.withholds else self._pages(one)
        others = [page for page in pages if all(page != it.picture for it in pictures)]
        return ReadSection(head, shown, [*unread], others, bool(pictures) and self._is_a_whole_page(one))

    @cached_property
    def _tables(self) -> Tables:
        return tables_in(self.file)

    def _head(self, one: FileSection) -> SectionHead:
        headings = one.section.headings
        title = headings[-1] if headings else ""
        is_continued = bool(title) and one.number > 1
        is_continued = is_continued and self._sections[one.number - 2].section.headings == headings
        if title and self.session and self.session.is_answered_by(title, "", one.section.text):
            title = ""
        return SectionHead(
            one.number,
            title,
            is_continued,
            source_of(self.file, one.places[0]),
            [summary_of_point(self._tracker, self._states[row.id]) for row in one.rows],
            one.as_topic if any(row.askable for row in one.rows) and not self.withholds else "",
        )

    def _gives_away(self, passage: Passage, one: FileSection) -> bool:
        if not (session := self.session) or not session.secret:
            return False
        said, text = statements_of([passage], by_line=self.file.reading.unit == "L"), one.section.text
        return any(session.is_answered_by(it.text, str(self.file.source(it.place)), text) for it in said)

    def _pages(self, one: FileSection) -> list[CoursePicture]:
        is_a_pdf = self.file.path.suffix.lower() == ".pdf"
        return [CoursePicture(source_of(self.file, page), WHOLE_PAGE) for page in one.places if is_a_pdf]

    def _is_a_whole_page(self, one: FileSection) -> bool:
        """A PDF's slide is, unless it shares its page as in a handout, and so is a page with no text."""
        if len(self._pages(one)) != 1:
            return False
        beside = self._sections[max(one.number - 2, 0) : one.number + 1]
        is_alone = sum(other.places == one.places for other in beside) == 1
        return not one.section.passages or (self.file.reading.kind == "slides" and is_alone)

    def _pictures(self, one: FileSection) -> Iterator[ReadPassage]:
        if self._is_a_whole_page(one):
            yield ReadPassage("picture", one.places[0], picture=self._pages(one)[0])
            return
        for figure in one.section.figures:
            there = [it for it in figures_of(self.file) if it.place == figure.place]
            number = there.index(figure) + 1 if figure in there else WHOLE_PAGE
            picture = CoursePicture(source_of(self.file, figure.place), number)
            yield ReadPassage("picture", figure.place, picture=picture)


def readable_files(name: SubjectName, *, at: At = None) -> list[ReadableFile]:
    """In the course's order, each with the points that rest on it."""
    subject, tracker = loaded = load_subject(name)
    course, state_of = course_of(subject, tracker), states(tracker, loaded.now(at))
    resting, found = rows_by_section(course, tracker), []
    for file in files_to_read(course):
        ids = dict.fromkeys(row.id for one in sections_in(course, file, tracker, resting) for row in one.rows)
        points = [summary_of_point(tracker, state_of[one]) for one in ids]
        found.append(ReadableFile(file.name, course.titles.get(file.name, file.path.stem), points))
    return found


def open_file(name: SubjectName, file: str, *, at: At = None) -> OpenFile:
    """Refuses while a mock or a past paper is being sat. It changes nothing."""
    subject, tracker = loaded = load_subject(name)
    require_no_sitting(subject)
    if (stored := todays_session(subject, at)) and stored.holds_back and not stored.ended:
        fix = "finish it or end it first"
        raise Refusal("in-session", f"a mock exam is being sat, and reading could spoil it; {fix}")
    course = course_of(subject, tracker)
    found = file_meant(course, file)
    names = ["", *(one.name for one in files_to_read(course)), ""]
    before, after = (names[names.index(found.name) + step] for step in (-1, 1))
    sections = sections_in(course, found, tracker, rows_by_section(course, tracker))
    session, state_of = session_beside(subject, at), states(tracker, loaded.now(at))
    return OpenFile(subject, found, before, after, session, sections, tracker, state_of)


def _order(passage: ReadPassage) -> tuple[int, int]:
    """A picture follows the text at its place."""
    return passage.place, passage.kind == "picture"
