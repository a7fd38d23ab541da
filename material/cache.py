"""A subject's course files, each read once and then kept in its state folder until it changes."""

import threading
import zlib
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

import msgspec

from weakspot import solver
from weakspot.home.places import Subject
from weakspot.material import reading as reading_module
from weakspot.material.files import is_named_syllabus, is_transcript
from weakspot.material.ocr.reader import Ocr
from weakspot.material.reach import Reach
from weakspot.material.reading import File, Reading, Treatment, read
from weakspot.trackers.bounds import Bounds, bounds_of
from weakspot.trackers.model import Tracker
from weakspot.trackers.sources import find_source
from weakspot.writer.disk import replace_file

_SHARE_BEFORE_OCR = 0.02  # of the time that a file takes
_saving = threading.Lock()  # two requests may have read the same file


class ReadingCache:
    """Every course file is opened here. Only files that the learner has just named need no `bounds`."""

    def __init__(
        self,
        subject: Subject,
        transcripts: Sequence[str],
        bounds: Bounds | None = None,
        ocr: Ocr | None = None,
    ) -> None:
        """Without an `ocr` that may run, pictures give only the text that was read off them before."""
        self.ocr = ocr or Ocr(subject)
        self.subject, self.transcripts, self.bounds = subject, transcripts, bounds
        self.unsaved: dict[Path, bytes] = {}
        self.used: set[Path] = set()
        self.barred: set[Path] = set()  # an earlier version may have kept their text

    def of(
        self, file: Path, *, syllabus: bool = False, tick: Callable[[float], None] = lambda _: None
    ) -> Reading:
        if self.bounds and (bar := self.bounds.bar_to(file)):
            self.barred.add(self.subject.reading_of(file))
            return Reading(cause=bar)
        try:
            treatment, status = Treatment(is_transcript(file, self.transcripts), syllabus), file.stat()
            # Not in the order that `earlier_ingests` takes for proof of an ingest.
            stamp = (
                f"{status.st_ctime_ns} {status.st_mtime_ns} {status.st_size} {treatment} {reader_version()}"
            )
            kept = self.subject.reading_of(file)
            self.used.add(kept)
            reading, reach = _load(kept, stamp), self._reach_of(file)
            if not reading or any(
                reach.state_of(Path(path)) != old for path, old in reading.rests_on.items()
            ):
                share = _SHARE_BEFORE_OCR if self.ocr.can_run else 1
                reading = read(file, treatment, lambda done: tick(share * done), self._reach_of(file))
            elif not (reading.awaits_ocr and self.ocr.can_run):
                return reading
            if reading.awaits_ocr and self.ocr.may_know:
                from weakspot.material.ocr.files import with_ocr  # it imports Pillow and PDFium

                reading = with_ocr(
                    file, reading, treatment, self.ocr, lambda done: tick(max(done, _SHARE_BEFORE_OCR))
                )
        except OSError as error:
            return Reading(cause=(error.strerror or "it can't be opened").lower())
        self.unsaved[kept] = msgspec.json.encode([stamp, reading])
        return reading

    def _reach_of(self, file: Path) -> Reach:
        """The outermost of the course's folders that holds the file."""
        if not (bounds := self.bounds):
            return Reach(file.parent)
        folder = min(filter(file.is_relative_to, bounds.folders), default=file.parent)
        return Reach(folder, lambda path: not bounds.bar_to(path))

    def save(self, *, forget_others: bool = False) -> None:
        """Keep the new readings. They only save time later, so a failure to write them is ignored."""
        with _saving, suppress(OSError):
            for kept, data in self.unsaved.items():
                kept.parent.mkdir(parents=True, exist_ok=True)
                replace_file(kept, data, sync=False)
            for other in set(self.subject.local.glob("material/*.json")) - self.used if forget_others else ():
                other.unlink()
            for kept in self.barred:
                kept.unlink(missing_ok=True)


def named_files(subject: Subject, tracker: Tracker, names: Iterable[str]) -> dict[str, File]:
    """Those of the named sources that are on disk. One that is out of bounds has a cause, and no text."""
    bounds = bounds_of(tracker)
    readings = ReadingCache(subject, setting(tracker, "transcripts"), bounds)
    paths = {name: find_source(name, bounds.folders) for name in dict.fromkeys(names)}
    files = {
        name: File(path, name, readings.of(path, syllabus=is_named_syllabus(path)))
        for name, path in paths.items()
        if path
    }
    if subject.state.is_dir():
        readings.save()
    return files


def setting(tracker: Tracker | None, key: str) -> list[str]:
    return tracker.front.values(key) if tracker else []


def _load(kept: Path, stamp: str) -> Reading | None:
    """The reading that was kept, or None if it is missing, damaged or out of date."""
    try:
        stored_stamp, reading = msgspec.json.decode(kept.read_bytes(), type=tuple[str, Reading])
    except (OSError, ValueError):
        return None
    return reading if stored_stamp == stamp else None


@cache
def reader_version() -> int:
    """A checksum of the readers' code, so that an upgrade reads every file afresh."""
    folders = (Path(str(module.__file__)).parent for module in (reading_module, solver))
    code = sorted(file for folder in folders for file in folder.rglob("*.py"))
    return zlib.crc32(b"".join(file.read_bytes() for file in code))
