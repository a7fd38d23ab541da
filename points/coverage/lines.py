"""The form of Weakspot's own lines of Coverage, by which they are known where the ledger is lost."""

import re

from weakspot.trackers.model import Tracker
from weakspot.trackers.sections import coverage_items, without_step

_UNREAD = "Could not be read"
LABELS = {
    "share": "Covered",
    "topic": "Not in the material",
    "spoken topic": "Only in captions",
    "slides": "Captions and no slides",
    "key": "Questions with no key, which are not asked",
    "solution": "Exercises with no solution",
    "paper": "Past questions that the material does not answer",
    "file": _UNREAD,
    "syllabus": _UNREAD,
    "pictures": _UNREAD,
    "outside": _UNREAD,
    "not agreed": _UNREAD,
    "parts": "Left unread in",
    "figure": "Questions that need their figure or page, which are not asked",
    "others": "Not read",
    "scan": _UNREAD,
    "photos": "Not read",
    "sections": "No points from",
    "sections with points": "Too few points from",
    "speech": "Speech that only a model can use",
}

_TOPICS = f"{LABELS['topic']}|{LABELS['spoken topic']}"
_FIGURES = re.compile(
    rf"{LABELS['share']}: \d+ of \d+ sections? \(\d+%\)(?:; .* more)?|{LABELS['speech']}: \d+ minutes?"
    rf"|{LABELS['others']}: \d+ (?:picture|recording|file)s? \(.*\)"
)
_ABOUT_A_FILE = re.compile(
    rf"(?:{_TOPICS}): .* \(named in (?P<syllabus>.+), \w+ \d+\)"
    rf"|(?!{_TOPICS}|{LABELS['share']}|{LABELS['speech']}|{LABELS['paper']}|{LABELS['others']})"
    rf"(?:{'|'.join(LABELS.values())}): (?P<file>.+?)"
    r"(?:, \w+ [\d, -]+(?: and \d+ more)?)?(?: \([^()]*\)|:\d+ \(.*\)|, under .*)?"
)


def gives_a_figure(line: str) -> bool:
    return bool(_FIGURES.fullmatch(without_step(line)))


def files_named(tracker: Tracker, *, with_syllabuses: bool = True) -> dict[str, str]:
    """The lines that look like our own, each with the file that it is about."""
    found = ((text, _ABOUT_A_FILE.fullmatch(without_step(text))) for text, _ in coverage_items(tracker))
    return {
        text: line["file"] or line["syllabus"]
        for text, line in found
        if line and (with_syllabuses or line["file"])
    }
