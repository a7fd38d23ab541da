"""Notes for Obsidian's spaced-repetition plugin, with the dates that it writes under each card."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

from weakspot.material.decks.cloze import gap, joined
from weakspot.material.decks.model import LONGEST_CARD_LETTERS, TOO_LONG, Card, Deck
from weakspot.material.decks.text import CODE_SPAN, VERBATIM, fenced, from_note
from weakspot.trackers.model import Schedule

_DECK_TAG = re.compile(r"(?<!\S)#flashcards((?:/[\w-]+)*)(?![\w-])", re.I)
_DECK_IN_FRONT_MATTER = re.compile(r"(?<![\w/])#?flashcards((?:/[\w-]+)*)(?![\w-])", re.I)
_FRONT_MATTER = re.compile(r"\A---\n.*?\n---[ \t]*(?=\n|\Z)", re.S)
_DATES = re.compile(r"<!--SR:([^<>]*)-->")
_SEPARATOR = re.compile(rf"{VERBATIM}|(?P<colons>:::?)")
_HIGHLIGHT = re.compile(
    rf"{CODE_SPAN}|(?:==(?P<marked>[^\s=][^\n]{{0,2000}}?)(?<!\s)==|\{{\{{(?P<curly>[^\n]{{1,2000}}?)\}}\}})"
    r"(?:\^\[(?P<hint>[^\[\]]*)\])?(?:\[\^(?P<group>\d+)\])?"
)
_ENDS_A_CARD = re.compile(r"\s*$|#{1,6}\s|-{3,}\s*$|> *\[!sr\b")
_NEVER_ASKED = date(2000, 1, 1)  # what the plugin writes for a sibling that has not come up yet


class _Block(NamedTuple):
    line: int
    topic: tuple[str, ...]
    lines: list[tuple[str, bool]]  # each with whether it is code
    dates: list[str]


def is_marked_for_review(text: str) -> bool:
    prose = "\n".join(line for line, is_code in fenced(text.split("\n")) if not is_code)
    front = _FRONT_MATTER.match(text)
    return bool(
        _DECK_TAG.search(prose) or _DATES.search(prose) or (front and _DECK_IN_FRONT_MATTER.search(front[0]))
    )


def read_obsidian(deck: Deck, text: str) -> None:
    front = found[0] if (found := _FRONT_MATTER.match(text)) else ""
    if re.search(r"^sr-due:", front, re.M):
        deck.lose("its front matter", "the review date of a whole note, which is no card")
    named = _DECK_IN_FRONT_MATTER.search(front)
    body = "\n" * front.count("\n") + text[len(front) :]
    has_gaps = is_marked_for_review(text)  # in any other note a highlight is only a highlight
    for block in _blocks(body, _topic(named[1]) if named else ()):
        place = f"line {block.line}"
        if sum(len(line) for line, _ in block.lines) > LONGEST_CARD_LETTERS:
            deck.lose(place, TOO_LONG)
            continue
        pairs = _pairs(block, has_gaps=has_gaps)
        if block.dates and not pairs:
            deck.lose(place, "a card in a form that is not read: use ::, a line with ?, or ==highlights==")
        for sibling, (cue, answer) in enumerate(pairs):
            if not (cue and answer):
                deck.lose(place, f"a card with no {'answer' if cue else 'question'}")
                continue
            schedule = (
                _schedule(deck, place, block.dates[sibling]) if sibling < len(block.dates) else Schedule()
            )
            deck.cards.append(Card(place, cue, answer, block.topic, sibling=sibling, schedule=schedule))


def _topic(path: str) -> tuple[str, ...]:
    return tuple(name[:1].upper() + name[1:] for name in path.split("/") if name)


def _blocks(text: str, topic: tuple[str, ...]) -> list[_Block]:
    """Paragraphs, but a line with `::` stands alone. Dates belong to the block before them."""
    blocks: list[_Block] = []
    is_open = False
    for number, (line, is_code) in enumerate(fenced(text.split("\n")), 1):
        own, dates = topic, None
        if not is_code:
            dates, line = _DATES.search(line), re.sub(r"^> *$| \^[\w-]+\s*$", "", _DATES.sub("", line))
            if tag := _DECK_TAG.search(line):
                own, line = _topic(tag[1]), _DECK_TAG.sub("", line).strip()
                if not re.sub(r"#[\w/-]+", "", line).strip():  # beside a card, it is for that card alone
                    topic, line = own, ""
        if not is_code and _ENDS_A_CARD.match(line):
            is_open = False
        else:
            is_answer = is_open and any(one.strip() in ("?", "??") for one, _ in blocks[-1].lines[:200])
            is_alone = not is_code and not is_answer and _colons(line) is not None
            if is_alone or not is_open:
                blocks.append(_Block(number, own, [], []))
            blocks[-1].lines.append((line, is_code))
            is_open = not is_alone and not dates
        if dates and blocks:
            blocks[-1].dates[:] = dates[1].strip().removeprefix("!").split("!")
    return blocks


def _colons(line: str) -> re.Match[str] | None:
    found = _SEPARATOR.finditer(line[:LONGEST_CARD_LETTERS]) if "::" in line else ()
    return next((one for one in found if one["colons"]), None)


def _pairs(block: _Block, *, has_gaps: bool) -> list[tuple[str, str]]:
    lines = [line for line, _ in block.lines]
    signs = (
        n for n, (line, is_code) in enumerate(block.lines) if not is_code and line.strip() in ("?", "??")
    )
    if (at := next(signs, None)) is not None:
        front, back, is_reversed = "\n".join(lines[:at]), "\n".join(lines[at + 1 :]), "??" in lines[at]
    elif not block.lines[0][1] and (colons := _colons(lines[0])):
        front = re.sub(r"^\s*(?:[-*+]|\d+\.)\s+", "", lines[0][: colons.start()])
        back, is_reversed = lines[0][colons.end() :], colons[0] == ":::"
    else:
        return list(_gaps(from_note("\n".join(lines)))) if has_gaps else []
    cue, answer = from_note(front), from_note(back)
    return [(cue, answer), (answer, cue)][: 1 + is_reversed]


def _gaps(text: str) -> Iterator[tuple[str, str]]:
    """A card for each highlight, or for each number where they are numbered."""
    deletions = []
    for found in _HIGHLIGHT.finditer(text):
        if inside := found["marked"] or found["curly"]:
            parts = inside.split(";;")
            number = parts.pop(0) if len(parts) > 1 and parts[0].isdecimal() else found["group"]
            group = (0, int(number[:9])) if number else (1, found.start())
            deletions.append((found, group, parts[0], "".join(parts[1:]) or found["hint"] or ""))
    for asked in sorted({group for _, group, _, _ in deletions}):
        shown, position = "", 0
        for found, group, words, hint in deletions:
            shown += text[position : found.start()] + (gap(hint) if group == asked else words)
            position = found.end()
        yield shown + text[position:], joined([words for _, group, words, _ in deletions if group == asked])


def _schedule(deck: Deck, place: str, entry: str) -> Schedule:
    with suppress(ValueError, OverflowError):
        day, interval, *_ = entry.split(",")
        due = date.fromisoformat(day.strip())
        last = due - timedelta(max(round(float(interval)), 1))
        if last.year >= 1971 and due.year < 3000:
            return Schedule() if due == _NEVER_ASKED else Schedule(last=last, due=due)
    deck.lose(f"{place} ({entry[:30]})", "a schedule that can't be read")
    return Schedule()
