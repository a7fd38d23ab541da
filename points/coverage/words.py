"""Coverage in words, as the tracker, the terminal, the chat and the dashboard all give it."""

from collections.abc import Sequence
from itertools import groupby

from weakspot.material.reading import File
from weakspot.points.coverage.gaps import Cause, Coverage, Gap, Kind, Share
from weakspot.points.coverage.lines import LABELS, NEXT

HEADINGS: dict[Cause, str] = {
    "lacking": "What the material lacks",
    "unread": "What could not be read",
    "no point": "What has no point yet",
}
_BUILD = "have a model or an assistant build the subject (`weakspot build`)"
_STEPS: dict[Kind, str] = {
    "topic": "ingest notes on it",
    "spoken topic": "ingest its slides or notes",
    "slides": "ingest that lecture's slides",
    "key": "put the key beside the paper, and ingest again",
    "solution": "add the solutions, or write a card for each (`weakspot new`)",
    "file": "mend it or save it afresh, and ingest again",
    "syllabus": "list them one to a line, and ingest again",
    "pictures": "look at them, and write cards for what matters (`weakspot new`)",
    "figure": "work these from the paper itself",
    "sections": _BUILD,
    "speech": _BUILD,
}
_UNITS = {"L": "line", "page": "page", "slide": "slide", "t": "second"}
_SECTIONS_NAMED, _PLACES_NAMED = 6, 12


def share_in_words(share: Share) -> str:
    if not share.sections:
        return "not known, since there are no written course files to measure against"
    passed_over = f"; a model found nothing to learn in {share.passed_over} more" if share.passed_over else ""
    sections = "section" if share.sections == 1 else "sections"
    return (
        f"{share.covered} of {share.sections} {sections} "
        f"({share.covered * 100 // share.sections}%){passed_over}"
    )


def next_step(gap: Gap) -> str:
    return _STEPS[gap.kind]


def has_a_remark(line: str) -> bool:
    """Whether the learner has written in or after its next step."""
    _, has_step, step = line.partition(NEXT)
    return bool(has_step) and step.removesuffix(".") not in _STEPS.values()


def block_lines(coverage: Coverage) -> list[str]:
    """For the tracker's Coverage section."""
    share = [f"{LABELS['share']}: {share_in_words(coverage.share)}"] if coverage.share.sections else []
    return share + [f"{gap_in_words(gap)}{NEXT}{next_step(gap)}." for gap in coverage.gaps]


def gap_in_words(gap: Gap) -> str:
    return " ".join(f"{LABELS[gap.kind]}: {_particulars(gap)}".split("\n"))


def _particulars(gap: Gap) -> str:
    if not (file := gap.file):
        return f"{gap.amount} {'minute' if gap.amount == 1 else 'minutes'}"
    match gap.kind:
        case "topic" | "spoken topic":
            return f"{gap.names[0]} (named in {_at(file, gap.places)})"
        case "slides":
            return f"{file.name} (it has notes)" if gap.names else file.name
        case "file":
            return f"{file.name}{file.place_of_cause} ({file.reading.cause})"
        case "syllabus":
            return f"{file.name} (no topics were found in it)"
        case "pictures":
            return f"{_at(file, gap.places)} (pictures only)"
        case "sections" if gap.names:
            more = len(gap.names) - _SECTIONS_NAMED
            names = [*gap.names[:_SECTIONS_NAMED], *([f"and {more} more"] if more > 0 else [])]
            return f"{_at(file, gap.places)}, under {'; '.join(names)}"
    return _at(file, gap.places)


def _at(file: File, places: Sequence[int]) -> str:
    """As in `week2.pdf, pages 3, 7-9`."""
    runs = [
        [place for _, place in run]
        for _, run in groupby(enumerate(places), key=lambda pair: pair[1] - pair[0])
    ]
    listed = ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs[:_PLACES_NAMED])
    listed += f" and {rest} more" if (rest := sum(map(len, runs[_PLACES_NAMED:]))) else ""
    unit = "paragraph" if file.path.suffix.lower() == ".docx" else _UNITS[file.reading.unit]
    return f"{file.name}, {unit}{'s' * (len(places) > 1)} {listed}"
