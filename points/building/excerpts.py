"""Sections and their rows as a model reads them: briefly, and never more than a reply holds."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from weakspot.home.words import cut
from weakspot.material.course import CourseSection
from weakspot.material.passages import Passage
from weakspot.material.text import UNREAD
from weakspot.points.building.pictures import figures_by_label
from weakspot.trackers.markup import in_brief
from weakspot.trackers.model import Point
from weakspot.tutor.points import DOUBTED

_CUE_LETTERS, _CODE_LETTERS, _SECTION_LETTERS, _ROWS_LETTERS = 60, 3000, 15_000, 2000
_SCANNED = f"(read by OCR, with {UNREAD} for what was unclear)"
_IN_A_FIGURE = "(in a figure, read by OCR) "
_SHORTEST_REPEAT, _OPENING_LETTERS = 200, 30
_CAPTION_LETTERS = 150
LETTERS_A_PICTURE = 1000  # for its line, its path, and the instructions on pictures


def passages_shown(labelled: Mapping[str, CourseSection], sent_as: Mapping[str, str]) -> dict[str, str]:
    """Each section's text, by its label, with a line for the label that each of its pictures is `sent_as`.

    A heading or a long stretch that came earlier is not repeated.
    """
    shown, title, earlier = {}, None, dict[str, str]()
    for label, section in labelled.items():
        if section.file.is_written:
            is_headed = (
                not section.passages or section.passages[0].kind == "heading" or section.title == title
            )
            lines = [*([] if is_headed else [f"# {section.title}"]), *_lines(section.passages, earlier)]
            is_scanned = any(section.file.reading.is_a_scan(one.place) for one in section.passages)
            text, title = "\n".join([_SCANNED, *lines] if is_scanned else lines), section.title
            earlier = _labels_by_line(section.passages, label) | earlier
        else:
            text, title = " ".join(["(speech)", *(passage.shown for passage in section.passages)]), None
        own = [
            f"[{sent_as[name]}] {cut(one.figure.caption, _CAPTION_LETTERS)}".strip()
            for name, one in figures_by_label({label: section}).items()
            if name in sent_as
        ]
        text = cut(text, _SECTION_LETTERS - LETTERS_A_PICTURE * len(section.figures))
        shown[label] = "\n".join([text, *own]).strip()
    return shown


def rows_shown(rows: Sequence[Point], dropped: Sequence[Point]) -> str:
    """The rows' IDs and questions. Answers and recall cues are left out, since the passage has them.

    A hidden-label row is only mentioned, since no question in words should replace it.
    """
    diagrams = [row for row in rows if row.is_recall and row.shows_picture]
    rows = [row for row in rows if row not in diagrams]
    told = [f"{row.id} {cut(in_brief(row.cue), _CUE_LETTERS)}" for row in rows if not row.is_recall]
    told += [f"dropped: {cut(in_brief(row.cue), _CUE_LETTERS)}" for row in dropped]
    told += ["its diagram's labels are asked already"] if diagrams else []
    recalled = " ".join(row.id for row in rows if row.is_recall)
    return cut("; ".join([*told, *([f"recall {recalled}"] if recalled else [])]), _ROWS_LETTERS)


def _labels_by_line(passages: Sequence[Passage], label: str) -> dict[str, str]:
    """The label for each line that need not be shown again, as it stands or as a doubted line."""
    doubted = [passage._replace(purpose="doubt") for passage in passages]
    return {_line(passage): label for passage in (*passages, *doubted) if passage.kind != "heading"}


def _lines(passages: Sequence[Passage], earlier: Mapping[str, str]) -> Iterator[str]:
    """The passages as lines. A long run that `earlier` has, as in a recap, becomes a pointer to it."""
    for label, group in groupby(passages, key=lambda passage: earlier.get(_line(passage))):
        run = list(group)
        if label and sum(len(passage.shown) for passage in run) >= _SHORTEST_REPEAT:
            yield f"(as in {label}: {cut(run[0].shown, _OPENING_LETTERS)})"
        else:
            yield from map(_line, run)


def _line(passage: Passage) -> str:
    if passage.kind == "code":
        return f"```\n{cut(passage.text, _CODE_LETTERS)}\n```"
    if passage.kind == "heading":
        return f"# {passage.shown}"
    marker = f"{passage.marker}. " if passage.marker.isdigit() else "- " if passage.marker else ""
    doubt = {"doubt": DOUBTED, "figure": _IN_A_FIGURE}.get(passage.purpose, "")
    return " " * max(passage.level - 1, 0) + marker + doubt + passage.shown
