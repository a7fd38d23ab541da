"""Coverage in words, as the tracker, the terminal, the chat and the dashboard all give it."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from weakspot.home.words import at_most, count, some_of
from weakspot.material.other_files import kind_of
from weakspot.material.reading import File
from weakspot.points.coverage.gaps import Coverage, Gap, Kind, Share
from weakspot.points.coverage.lines import LABELS
from weakspot.trackers.sections import NEXT
from weakspot.trackers.sources import unit_name

_TO_READ_PICTURES = "run `weakspot install ocr` to have the text in pictures read"

_SECTIONS_NAMED, _PLACES_NAMED, _FILES_NAMED = 6, 12, 5


class Remedy(NamedTuple):
    """What closes a kind of gap. Commands and buttons are both worded from this."""

    # {add} and {add_again} stand for the front end's way of adding a file.
    advice: str
    needs: Literal["files", "a build", "nothing"]
    command: str = ""  # that does it in a terminal, where ingest does not


_BUILD = Remedy("have a model or an assistant build the subject", "a build", "build")

REMEDIES: dict[Kind, Remedy] = {
    "topic": Remedy("{add} notes on it", "files"),
    "spoken topic": Remedy("{add} its slides or notes", "files"),
    "slides": Remedy("{add} that lecture's slides", "files"),
    "key": Remedy("put the key beside the paper, and {add_again}", "files"),
    "solution": Remedy("add the solutions, or write a card for each", "files", "new"),
    "paper": Remedy("{add} notes on what they ask, and sit the paper again", "files"),
    "file": Remedy("mend it or save it afresh, and {add_again}", "files"),
    "syllabus": Remedy("list them one to a line, and {add_again}", "files"),
    "pictures": Remedy("look at them, and write cards for what matters", "files", "new"),
    "parts": Remedy("look at these places, and write cards for what matters", "files", "new"),
    "figure": Remedy("work these from the paper itself", "nothing"),
    "outside": Remedy("put a copy of it, and not a link, in the course's folder, and {add_again}", "files"),
    "not agreed": Remedy("agree to its folder, if that holds your course", "nothing", "allow"),
    "others": Remedy("{add} what matters in them as text, captions or PDF", "files"),
    "scan": Remedy(f"{_TO_READ_PICTURES}, and {{add_again}}", "files"),
    "photos": Remedy(f"{_TO_READ_PICTURES}, or {{add}} what matters as text, captions or PDF", "files"),
    "sections": _BUILD,
    "speech": _BUILD,
}


def share_in_words(share: Share) -> str:
    if not share.sections:
        return "not known, since there are no written course files to measure against"
    passed_over = f"; a model found nothing to learn in {share.passed_over} more" if share.passed_over else ""
    percent = share.covered * 100 // share.sections
    return f"{share.covered} of {count(share.sections, 'section')} ({percent}%){passed_over}"


def command_step(kind: Kind) -> str:
    """What to do about such a gap, for the tracker and the terminal."""
    remedy = REMEDIES[kind]
    advice = remedy.advice.format(add="ingest", add_again="ingest again")
    return f"{advice} (`weakspot {remedy.command}`)" if remedy.command else advice


def cause_and_fix(file: File) -> str:
    """Why a file could not be read and, where OCR would read it, how to get that."""
    return f"{file.reading.cause}; {_TO_READ_PICTURES}" if file.reading.awaits_ocr else file.reading.cause


def has_a_remark(line: str) -> bool:
    """Whether the learner has written in or after its next step."""
    _, has_step, step = line.partition(NEXT)
    return bool(has_step) and step.removesuffix(".") not in map(command_step, REMEDIES)


def block_lines(coverage: Coverage) -> list[str]:
    """The lines that Weakspot keeps in the tracker's Coverage section."""
    share = [f"{LABELS['share']}: {share_in_words(coverage.share)}"] if coverage.share.sections else []
    return share + [f"{gap_in_words(gap)}{NEXT}{command_step(gap.kind)}." for gap in coverage.gaps]


def gap_in_words(gap: Gap) -> str:
    label = LABELS["sections with points" if gap.has_points else gap.kind]
    return " ".join(f"{label}: {_particulars(gap)}".split("\n"))


def _particulars(gap: Gap) -> str:
    if gap.kind in ("others", "photos"):
        return "; ".join(_others_by_kind(gap.names))
    if not (file := gap.file):
        return count(gap.amount, "minute")
    match gap.kind:
        case "topic" | "spoken topic":
            return f"{gap.names[0]} (named in {_at(file, gap.places)})"
        case "slides":
            return f"{file.name} (it has notes)" if gap.names else file.name
        case "file" | "outside" | "not agreed":
            return f"{file.name}{file.place_of_cause} ({file.reading.cause})"
        case "syllabus":
            return f"{file.name} (no topics were found in it)"
        case "paper":
            return f"{file.name}, question{'s' if len(gap.names) > 1 else ''} {', '.join(gap.names)}"
        case "scan" if file.reading.cause:
            return f"{file.name} ({file.reading.cause})"
        case "pictures" | "scan":
            return f"{_at(file, gap.places)} (pictures only)"
        case "parts":
            return f"{file.name} ({'; '.join(_unread_by_kind(file))})"
        case "sections" if gap.names:
            return f"{_at(file, gap.places)}, under {'; '.join(at_most(gap.names, _SECTIONS_NAMED))}"
    return _at(file, gap.places)


def _others_by_kind(names: Sequence[str]) -> Iterator[str]:
    for kind in ("recording", "picture", "file"):
        if own := [name for name in names if kind_of(name) == kind]:
            yield f"{count(len(own), kind)} ({some_of(own, _FILES_NAMED)})"


def _unread_by_kind(file: File) -> Iterator[str]:
    for what, own in groupby(sorted(set(file.reading.unread)), key=lambda one: one.what):
        yield f"{what}: {_places(file, [one.place for one in own])}"


def _at(file: File, places: Sequence[int]) -> str:
    return f"{file.name}, {_places(file, places)}"


def _places(file: File, places: Sequence[int]) -> str:
    """As in `pages 3, 7-9`."""
    runs = [
        [place for _, place in run]
        for _, run in groupby(enumerate(places), key=lambda pair: pair[1] - pair[0])
    ]
    listed = ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs[:_PLACES_NAMED])
    listed += f" and {rest} more" if (rest := sum(map(len, runs[_PLACES_NAMED:]))) else ""
    unit = unit_name(file.name, file.reading.unit)
    return f"{unit}{'s' if len(places) > 1 else ''} {listed}"
