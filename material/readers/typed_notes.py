"""Footnotes that were typed by hand, whose raised marks would otherwise be read as powers."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from weakspot.material.readers.runs import UNREAD_RUN, Run, as_written

DOUBTFUL_MARKS = "raised figures that may be powers or the marks of notes"

_MARK = re.compile(r"(?:\d{1,2}|[a-z*†‡])(?:[,–-] ?\d{1,2})*")
_BRACKETED = re.compile(r"(?:\s*\[(?:[a-z]+ )?\d{1,3}(?:[,–-] ?\d{1,3})*\])+(\s*)")
_NOTE = re.compile(r"[.)]?\s+\S|[^\W\d]{3}")  # what follows a note's number, as the C of ¹⁴C does not
_PLAIN_NUMBER = re.compile(r"\[?(\d{1,2})[.)\]]?\s+[^\W\d]")
_TAKES_NO_POWER = re.compile(r"(?:[^\W\d]{4}|[.,;:!?%”’\"])$")


def drop_note_marks(paragraphs: Sequence[list[Run]], at_the_foot: Sequence[list[Run]] = ()) -> list[int]:
    """Remove each raised mark with which a note among these paragraphs opens.

    Where there is no telling the mark from a power, each that it may be becomes UNREAD, and the index of its
    paragraph is returned. A note at the foot of a slide need not have its number raised.
    """
    for runs in paragraphs:
        if any(run.style.shift for run in runs):
            _drop_bracketed(runs)
    notes = {found[1] for runs in at_the_foot if (found := _PLAIN_NUMBER.match(as_written(runs)))}
    for runs in paragraphs:
        is_raised = runs and runs[0].style.shift == "sup" and _MARK.fullmatch(runs[0].text.strip())
        after = as_written(runs[1:]) if is_raised else ""
        if after and _NOTE.match(f" {after}" if runs[0].text.endswith(" ") else after):
            notes.add(runs[0].text.strip())
            runs[0] = Run(f"[{runs[0].text.strip()}] ")
    doubtful = []
    for note in sorted(notes):
        uses = [(n, at) for n, runs in enumerate(paragraphs) for at in _uses(note, runs)]
        sure = [(n, at) for n, at in uses if takes_no_power(paragraphs[n][:at])]
        for n, at in sure or uses:
            is_mark = sure or (len(uses) == 1 and not _follows_a_symbol(paragraphs[n][:at]))
            paragraphs[n][at] = Run(" " if paragraphs[n][at].text.endswith(" ") else "")
            if not is_mark:
                paragraphs[n][at] = UNREAD_RUN
                doubtful.append(n)
    return doubtful


def takes_no_power(before: Sequence[Run]) -> bool:
    """Whether these runs end in a word or a stop, so that what is raised after them can only be a mark."""
    return bool(_TAKES_NO_POWER.search(as_written(before).rstrip()))


def _drop_bracketed(runs: list[Run]) -> None:
    """A raised [3], as text pasted from the web has, is a mark whether or not its note came with it."""
    for is_raised, group in groupby(range(len(runs)), lambda at: runs[at].style.shift == "sup"):
        own = list(group)
        if is_raised and (marks := _BRACKETED.fullmatch("".join(runs[at].text for at in own))):
            runs[own[0] : own[-1] + 1] = [Run(marks[1]), *[Run("")] * (len(own) - 1)]


def _uses(note: str, runs: Sequence[Run]) -> Iterator[int]:
    """The index of each raised run that is this note's mark, or a list of marks that opens with it."""
    for at, (text, style) in enumerate(runs):
        if at and style.shift == "sup" and re.split("[,–-]", text.strip())[0] == note:
            neighbours = (*runs[at - 1 : at], *runs[at + 1 : at + 2])
            if _MARK.fullmatch(text.strip()) and not any(run.style.shift == "sup" for run in neighbours):
                yield at


def _follows_a_symbol(before: Sequence[Run]) -> bool:
    """Such as the m of m², whose power may well share its number with a note that has no mark."""
    return bool(re.search(r"(?<![^\W\d])[^\W\d]{1,2}$", as_written(before)))
