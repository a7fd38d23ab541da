"""A course file as plain text, for the terminal and the chat, and the words that the dashboard shares."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from weakspot.app.points import PointSummary
from weakspot.app.reading import ReadableFile, ReadSection, SectionHead
from weakspot.app.reading_passages import ReadPassage
from weakspot.app.words.sources import picture_name, place_in_file
from weakspot.home.words import count
from weakspot.trackers.markup import plain

WITHHELD = "Hidden until you have answered the open question."
WHILE_A_QUESTION_IS_OPEN = "A question is open, so the pictures, and whatever would answer it, are hidden."
NOTHING_TO_READ = "This subject has no course files to read."


class PlainPassage(NamedTuple):
    lead: str  # its indent, and its marker if it is in a list
    markdown: str  # but code is as it was written
    is_code: bool
    has_a_point: bool
    marks: str  # the points that end here


def how_well_known(summary: PointSummary) -> str:
    """Such as `new`, `learning, due` or `unverified`."""
    if not summary.point.askable:
        return summary.state.name
    known = "weak" if summary.weak_spot else summary.mastery
    return f"{known}, due" if summary.state.name == "due" else known


def tally(points: Sequence[PointSummary]) -> str:
    """Such as `3 points: 2 new, 1 learning`."""
    ranked = sorted(points, key=lambda one: one.level)
    kinds = Counter(how_well_known(one).removesuffix(", due") for one in ranked)
    if len(kinds) < 2:
        return ", ".join([count(len(points), "point"), *kinds]) if points else "no points"
    return f"{count(len(points), 'point')}: {', '.join(f'{number} {kind}' for kind, number in kinds.items())}"


def section_title(head: SectionHead) -> str:
    """Its heading, or else its place."""
    if not head.title:
        return f"From {place_in_file(head.source)}"
    return f"{head.title} (continued)" if head.is_continued else head.title


def file_line(file: ReadableFile) -> str:
    return f"{file.name}: {file.title} ({tally(file.points)})"


def contents_line(head: SectionHead) -> str:
    place = f"{place_in_file(head.source)}; " if head.title else ""
    return f"{head.number}. {section_title(head)} ({place}{tally(head.points)})"


def unread_in_words(section: ReadSection) -> str:
    return f"Not read here: {', '.join(section.unread)}." if section.unread else ""


def ending_at(passages: Sequence[ReadPassage], index: int) -> list[PointSummary]:
    """A point may rest on several passages, and is named at the last."""
    later = {one.point.id for passage in passages[index + 1 :] for one in passage.points}
    return [one for one in passages[index].points if one.point.id not in later]


def plain_passages(section: ReadSection) -> Iterator[PlainPassage]:
    """Without the heading that is the section's title."""
    for index, one in enumerate(section.passages):
        if one.kind == "heading" and section.head.title and plain(one.markdown).endswith(section.head.title):
            continue
        marker = f"{one.marker}. " if one.marker.isdigit() else f"{one.marker or ' '} "
        lead = "  " * (one.level - 1) + marker if one.level and one.kind != "heading" else ""
        marks = "; ".join(f"{it.point.id} {how_well_known(it)}" for it in ending_at(section.passages, index))
        yield PlainPassage(lead, _text_of(one), one.kind == "code", bool(one.points), marks)
    if unread := unread_in_words(section):
        yield PlainPassage("", f"({unread})", is_code=False, has_a_point=False, marks="")


def _text_of(passage: ReadPassage) -> str:
    if passage.picture:
        return f"(A picture: {picture_name(*passage.picture)})"
    if passage.kind == "table":
        return "\n".join(" | ".join(row) for row in passage.rows)
    if passage.kind == "code":
        return passage.runs[0].markdown
    return f"({WITHHELD})" if passage.kind == "withheld" else passage.markdown
