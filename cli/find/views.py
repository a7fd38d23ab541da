"""The finder's lines: the matches, a rule that says which point is chosen, and its preview."""

from collections.abc import Sequence

from weakspot.app.find import matched_letters
from weakspot.cli.layout import DIM, Text, from_markdown, one_line, styled, unstyled, width_of, wrap
from weakspot.reports.search import Entry
from weakspot.trackers.dates import write_date
from weakspot.trackers.model import Point

NO_MATCH = styled("  Nothing matches.", DIM)

_MATCH = "fg:ansiyellow underline"  # the underline shows where there is no colour
_MARKS_SHOWN = 5
_MARGIN = styled("  ")


def listing(
    entries: Sequence[Entry], chosen: Entry, query: str, width: int, *, with_subjects: bool
) -> list[Text]:
    names = [one_line(styled(one.subject.name, DIM), width // 5) if with_subjects else [] for one in entries]
    lines = []
    for entry, name in zip(entries, names, strict=True):
        pointer = styled("▸ ", "fg:ansicyan bold") if entry is chosen else _MARGIN
        room = width - len(pointer) - (width_of(name) + 2 if name else 0)
        question = one_line(_marked(entry.point.cue, query, "bold" if entry is chosen else ""), room)
        gap = styled(" " * (room - width_of(question) + 2)) if name else []
        lines.append(pointer + question + gap + name)
    return lines


def rule(entry: Entry, width: int, *, above: int, below: int) -> Text:
    point = entry.point
    more = " ↑ PgUp" if above else ""
    if below > 0:
        more = f" ↓ {below} more (PgDn)"
    facts = [point.id, _state(point), point.topic, " ".join(f"#{tag}" for tag in point.tags)]
    room = max(width - len(more), 1)
    label = styled(f"─ {' · '.join(filter(None, facts))} ", DIM)[:room]
    while width_of(label) > room:
        label.pop()
    return label + styled("─" * (room - width_of(label)), DIM) + styled(more, "fg:ansiyellow")


def preview(entry: Entry, query: str, width: int, listed: Text) -> list[Text]:
    """The answer, under the question if its line in the list could not show it as it is."""
    question = _marked(entry.point.cue, query, "bold")
    answer = _marked(entry.point.answer, query) or styled("It has no answer yet.", DIM)
    parts = [answer] if unstyled(question) in unstyled(listed) else [question, answer]
    return [_MARGIN + line for part in parts for line in wrap(part, width - len(_MARGIN))]


def _marked(markdown: str, query: str, style: str = "") -> Text:
    text = from_markdown(markdown, style)
    for place in matched_letters(query, unstyled(text)):
        text[place] = (f"{text[place][0]} {_MATCH}", text[place][1])
    return text


def _state(point: Point) -> str:
    marks, due = point.schedule.marks[-_MARKS_SHOWN:], write_date(point.schedule.due)
    return point.set_aside or (f"{marks} due {due or 'now'}" if marks else "new")
