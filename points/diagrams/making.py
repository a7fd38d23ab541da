"""The points of a course's labelled diagrams. What each figure gave is kept, so none is drawn twice."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple, TypeVar

import msgspec

from weakspot.home.places import Subject
from weakspot.material.cache import reader_version
from weakspot.material.context import names_a_topic
from weakspot.material.course import Course, Progress
from weakspot.material.figures.images import figures_of, image_of
from weakspot.material.figures.model import Figure
from weakspot.material.figures.picture_files import file_holding
from weakspot.material.limits import MIB, CannotRead
from weakspot.material.ocr.reader import Ocr
from weakspot.material.readers import title_of
from weakspot.material.reading import File
from weakspot.points.candidates import Candidate
from weakspot.points.diagrams.names import written_names
from weakspot.points.diagrams.rows import labels_in
from weakspot.points.diagrams.store import store_pictures
from weakspot.trackers.markup import pictures
from weakspot.writer.disk import replace_file

Wording = tuple[str, str]  # a cue and an answer
Item = TypeVar("Item")

_HELD_MIB = 64  # of pictures that wait for their rows. The rest are drawn again
_SMALLEST_PIXELS = 160
_VAGUE = re.compile(
    r"\b(?:it|they|this|these)\b(?<!(?-i:IT))|^(?:diagram|figure|illustration|image|picture)s?[\W\d]*$", re.I
)


class _CourseFigure(NamedTuple):
    file: File
    figure: Figure
    lecture: int

    @property
    def headings(self) -> Sequence[str]:
        reading, place = self.file.reading, self.figure.place
        before = [one for one in reading.passages if one.place <= place]
        if not before or (reading.kind == "slides" and before[-1].place != place):
            return ()
        here = [one for one in before if one.place == place]
        if reading.kind == "notes" and reading.unit == "page" and here:
            after = self.figure.after
            before = [one for one in here if after and after in one.shown][:1] or here[:1]
        return reading.sections[before[-1].section].headings

    @property
    def titles(self) -> list[str]:
        """Its headings, the nearest first, and then its file's own title."""
        own = self.file.reading.title
        return [*reversed(self.headings), *([own] if own != title_of(self.file.path) else [])]

    @property
    def title(self) -> str:
        """The nearest heading that says what the figure is about, as "How it works" does not."""
        apt = (one for one in self.titles if names_a_topic(one.removesuffix("s")) and not _VAGUE.search(one))
        return next(apt, "")


class Diagrams:
    """Those of one course. Nothing is written until `store` and `save` are called."""

    def __init__(self, subject: Subject, course: Course, ocr: Ocr, progress: Progress) -> None:
        self.subject, self.course, self.ocr = subject, course, ocr
        self.kept_in = subject.local / "material" / "diagrams" / "points.json"
        self.before: dict[str, list[Wording]] = {}
        with suppress(OSError, ValueError):
            self.before = msgspec.json.decode(self.kept_in.read_bytes(), type=dict[str, list[Wording]])
        self.now: dict[str, list[Wording]] = {}
        self.held: dict[str, bytes] = {}
        self.makers: dict[str, Callable[[], object]] = {}  # by the link of each picture
        self.points = list(self._points(progress))

    def store(self, tracker_data: bytes) -> None:
        """Write the pictures that this text shows, and no others."""
        for link, make in self.makers.items():
            if link.encode() in tracker_data and not (self.subject.file.parent / link).exists():
                if link not in self.held:
                    self.held.clear()
                    make()
                store_pictures(self.subject, {link: self.held[link]} if link in self.held else {})

    def save(self) -> None:
        """It only saves time later, so a failure is ignored."""
        if self.now != self.before:
            with suppress(OSError):
                self.kept_in.parent.mkdir(parents=True, exist_ok=True)
                replace_file(self.kept_in, msgspec.json.encode(self.now), sync=False)

    def _points(self, progress: Progress) -> Iterator[Candidate]:
        figures = self._worth_drawing()
        made = []
        for done, placed in enumerate(figures):
            if (key := self._key(placed)) in self.before:
                self.now[key] = self.before[key]
            elif key not in self.now:
                progress(done / len(figures), f"the figures of {placed.file.path.name}")
                self.now[key] = self._make(placed)
            made.append(
                ((placed, self.now[key]), {one for _, answer in self.now[key] for one in labels_in(answer)})
            )
        if self.now.keys() - self.before.keys():
            progress(1, "")
        for placed, wordings in _without_repeats([pair for pair in made if pair[1]]):
            title = self.course.titles.get(placed.file.name) or placed.file.reading.title or "Pictures"
            for cue, answer in wordings:
                self.makers |= dict.fromkeys(pictures(cue + answer), partial(self._make, placed))
                source, section = placed.file.source(placed.figure.place), "".join(placed.headings[:1])
                yield Candidate(cue, answer, (source,), title, section, placed.lecture, is_recall=True)

    def _worth_drawing(self) -> list[_CourseFigure]:
        """Those with names in real text and, if OCR can run, those with pixels that may hold some."""
        lectures = {file.name: n for n, files in enumerate(self.course.lectures) for file in files}
        every = [
            _CourseFigure(file, figure, lectures.get(file.name, len(self.course.lectures)))
            for file in self.course.files.values()
            for figure in figures_of(file)
            if figure.is_whole and figure.place not in self.course.repeated_pages.get(file.name, ())
        ]
        named = [(n, names) for n, one in enumerate(every) if (names := written_names(one.figure))]
        chosen, repeats = set(_without_repeats(named)), dict(named)
        return [
            one for n, one in enumerate(every) if n in chosen or (n not in repeats and self._is_read(one))
        ]

    def _is_read(self, placed: _CourseFigure) -> bool:
        return self.ocr.can_run and sum(box.area for box in placed.figure.pictures) > 0.15

    def _key(self, placed: _CourseFigure) -> str:
        """It changes with anything that the figure's points rest on."""
        file, figure, _ = placed
        holder = file_holding(file.path, figure.layers[-1].link) if figure.layers else file.path
        is_linked, state = holder != file.path, ""
        with suppress(OSError):
            status = holder.stat()
            state = f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
        # As it is once its reading has been kept, where a whole number may have become a fraction.
        own = msgspec.convert(msgspec.to_builtins(figure._replace(place=0) if is_linked else figure), Figure)
        parts = (_version(), self.subject.pictures.name, str(file.path), state, own, placed.titles)
        return sha256(repr((*parts, self._is_read(placed))).encode()).hexdigest()[:24]

    def _make(self, placed: _CourseFigure) -> list[Wording]:
        # Pillow is slow to import, and most ingests draw nothing.
        from weakspot.points.diagrams.choosing import covered_pictures
        from weakspot.points.diagrams.covers import cells_for

        try:
            image = image_of(placed.file.path, placed.figure)
        except CannotRead:
            return []
        if max(image.size) < _SMALLEST_PIXELS:
            return []
        read = self.ocr.lines_in(image) if self._is_read(placed) else None
        wordings, has_room = [], sum(map(len, self.held.values())) < _HELD_MIB * MIB
        title, shown = placed.title, b""
        covered = covered_pictures(placed.figure, image, read or (), placed.titles)
        for number, picture in enumerate(covered, 1):
            part = f"part {number} of {len(covered)}" if len(covered) > 1 else ""
            cue, answer, files = cells_for(self.subject, picture._replace(title=title), shown, part)
            shown = files[pictures(answer)[0]]
            self.held |= files if has_room else {}
            wordings.append((cue, answer))
        return wordings


def _without_repeats(items: Sequence[tuple[Item, Collection[str]]]) -> list[Item]:
    """Of figures with much the same names, as when a slide is built up in steps, the fullest stays."""
    kept: dict[int, set[str]] = {}
    for number in sorted(range(len(items)), key=lambda n: -len(items[n][1])):
        names = set(items[number][1])
        if all(len(names & other) < 0.85 * len(names) for other in kept.values()):
            kept[number] = names
    return [items[number][0] for number in sorted(kept)]


@cache
def _version() -> str:
    """Changes with the code that finds, chooses and paints."""
    code = b"".join(file.read_bytes() for file in sorted(Path(__file__).parent.glob("*.py")))
    return f"{reader_version()} {sha256(code).hexdigest()}"
