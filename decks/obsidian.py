"""Notes for Obsidian's spaced-repetition plugin, with the dates that it writes under each card."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import NamedTuple

from weakspot.decks.cloze import gap, joined
from weakspot.decks.model import (
    LONGEST_CARD_LETTERS,
    MOST_GAPS,
    Deck,
    DeckCard,
    check_size,
    is_in_range,
    memory_of,
)
from weakspot.decks.text import CODE_SPAN, VERBATIM, from_note
from weakspot.decks.vault import Syntax
from weakspot.trackers.fences import markdown_lines
from weakspot.trackers.front_matter import split_front_matter
from weakspot.trackers.model import SIGNS, FrontMatter, Schedule

_ONLY_TAGS = re.compile(r"\s*(?:#[^\W\d][\w/-]*+\s*)+")
_DATES = re.compile(r"<!--SR:([^<>]*)-->")
_COMMENT = re.compile(rf"{CODE_SPAN}|(?P<comment><!--(?!SR:).*?(?P<end>-->|$))")
_TRAPPINGS = re.compile(r"^> *$| \^[\w-]+\s*$|^%%|%%\s*$")  # an empty quote, a block's ID, and hiding signs
_LEAD = re.compile(r"^\s*(?:(?:[-*+]|\d+\.)\s+(?:\[.\] )?|> *\[![\w-]+\][+-]?)")
_HIGHLIGHT = r"==(?P<marked>[^\s=][^\n]{0,2000}?)(?<!\s)==|\{\{(?P<curly>[^\n]{1,2000}?)\}\}"
_BOLD = r"\*\*(?P<bold>[^\s*][^\n]{0,2000}?)(?<!\s)\*\*"
_AFTER_A_GAP = r"(?:\^\[(?P<hint>[^\[\]]*)\])?(?:\[\^(?P<group>\d+)\])?"
_ENDS_A_CARD = re.compile(r"\s*$|#{1,6}\s|-{3,}\s*$|> *\[!sr\b")
_USUAL_END = "+++"
_WHOLE_NOTE_TAG = "review"
_NEVER_ASKED = date(2000, 1, 1)  # what the plugin writes for a sibling that has not come up yet
_NEW, _RELEARNING = "0", "3"


class _Block(NamedTuple):
    place: str
    topic: tuple[str, ...]
    tags: tuple[str, ...]
    lines: list[tuple[str, bool]]  # each with whether it is code
    dates: list[str]


def is_marked_for_review(text: str, syntax: Syntax) -> bool:
    prose = "\n".join(line.text for line in markdown_lines(text.split("\n")) if not line.is_fenced)
    tagged = f"{_tags_line(split_front_matter(text)[0])}\n{prose}"
    return bool(syntax.folders is not None or _deck_tag(syntax).search(tagged) or _DATES.search(prose))


def read_obsidian(deck: Deck, text: str, syntax: Syntax) -> None:
    front, body = split_front_matter(text)
    if "sr-due" in front.keys:
        deck.lose("front matter", "the review date of a whole note, which is no card")
    if not syntax.end and _USUAL_END in map(str.strip, text.split("\n")):
        syntax = syntax._replace(end=_USUAL_END)
    has_gaps = is_marked_for_review(text, syntax)  # in any other note a highlight is only a highlight
    for block in _blocks(_tags_line(front) + body, syntax):
        with deck.reading(block.place):
            check_size(letters=sum(len(line) for line, _ in block.lines))
            _add_cards(deck, block, _pairs(block, syntax, has_gaps=has_gaps))


def _add_cards(deck: Deck, block: _Block, pairs: list[tuple[str, str]]) -> None:
    check_size(gaps=len(pairs))
    place, topic, tags, _, dates = block
    if dates and not pairs:
        deck.lose(place, "a card in a form that is not read: use ::, a line with ?, or ==highlights==")
    for sibling, (cue, answer) in enumerate(pairs):
        if cue and answer:
            schedule = _schedule(deck, place, dates[sibling]) if sibling < len(dates) else Schedule()
            deck.cards.append(DeckCard(place, cue, answer, topic, tags, sibling=sibling, schedule=schedule))
        else:
            deck.lose_one_sided(place, cue)


def _tags_line(front: FrontMatter) -> str:
    """The front matter's tags, as they would be written in the note's body."""
    listed = " ".join([*front.values("tags"), *front.values("tag")])
    return " ".join(f"#{tag}" for tag in re.findall(r"\b[^\W\d][\w/-]*", listed))


def _deck_tag(syntax: Syntax) -> re.Pattern[str]:
    names = "|".join(map(re.escape, syntax.deck_tags))
    return re.compile(rf"(?<!\S)#(?:{names})((?:/[\w-]+)*)(?![\w-])", re.I)


def _topic(path: str) -> tuple[str, ...]:
    return tuple(name[:1].upper() + name[1:] for name in path.split("/") if name)


def _uncommented(text: str) -> Iterator[tuple[int, str, bool]]:
    """Each line that is more than a comment, with its number and whether it is code."""
    is_inside = False
    for number, (line, kind, _) in enumerate(markdown_lines(text.split("\n")), 1):
        is_code = kind != "prose"
        if is_inside or (not is_code and "<!--" in line):
            line = f"<!--{line}" if is_inside else line
            is_inside = any(one["comment"] and not one["end"] for one in _COMMENT.finditer(line))
            if not (line := _COMMENT.sub(lambda one: "" if one["comment"] else one[0], line)).strip():
                continue
        yield number, line, is_code


def _blocks(text: str, syntax: Syntax) -> list[_Block]:
    """The note's paragraphs, with each `::` line as its own, and each with the dates that follow it."""
    blocks: list[_Block] = []
    topic, tags, deck_tag = syntax.folders or (), list[str](), _deck_tag(syntax)
    is_open = is_answer = False
    for number, line, is_code in _uncommented(text):
        own, dates = topic, None
        if not is_code:
            dates, line = _DATES.search(line), _TRAPPINGS.sub("", _DATES.sub("", line))
            if tag := deck_tag.search(line):
                own, line = _topic(tag[1]), deck_tag.sub("", line).strip()
            if (tag and not line) or (not is_answer and _ONLY_TAGS.fullmatch(line)):
                tags += [name for name in re.findall(r"[\w/-]+", line) if name != _WHOLE_NOTE_TAG]
                topic, line = own, ""  # beside a card, a deck's tag is for that card alone
        runs_on = is_answer and syntax.end and not dates and "[!sr" not in line
        if not is_code and ((_ENDS_A_CARD.match(line) and not runs_on) or line.strip() == syntax.end != ""):
            is_open = False
        else:
            is_alone = not is_code and not is_answer and _separator(line, syntax) is not None
            if is_alone or not is_open:
                blocks.append(_Block(f"line {number}", own, tuple(tags), [], []))
            blocks[-1].lines.append((line, is_code))
            is_open = not is_alone and not dates
        is_answer = is_open and (is_answer or (not is_code and _parts_a_card(line, syntax)))
        if dates and blocks:
            blocks[-1].dates[:] = dates[1].strip().removeprefix("!").split("!")
    return blocks


def _parts_a_card(line: str, syntax: Syntax) -> bool:
    return bool(line.strip()) and line.strip() in (syntax.multiline, syntax.multiline_reversed)


def _separator(line: str, syntax: Syntax) -> re.Match[str] | None:
    signs = [sign for sign in (syntax.inline, syntax.inline_reversed) if sign and sign in line]
    if not signs:
        return None
    longest_first = "|".join(map(re.escape, sorted(signs, key=len, reverse=True)))
    found = re.finditer(rf"{VERBATIM}|(?P<sign>{longest_first})", line[:LONGEST_CARD_LETTERS])
    return next((one for one in found if one["sign"]), None)


def _pairs(block: _Block, syntax: Syntax, *, has_gaps: bool) -> list[tuple[str, str]]:
    lines = [line for line, _ in block.lines]
    signs = (
        n for n, (line, is_code) in enumerate(block.lines) if not is_code and _parts_a_card(line, syntax)
    )
    if (at := next(signs, None)) is not None:
        front, back = "\n".join(lines[:at]), "\n".join(lines[at + 1 :])
        is_reversed = lines[at].strip() == syntax.multiline_reversed
    elif not block.lines[0][1] and (sign := _separator(lines[0], syntax)):
        front, back = _LEAD.sub("", lines[0][: sign.start()]), lines[0][sign.end() :]
        is_reversed = sign[0] == syntax.inline_reversed
    elif has_gaps:
        text = from_note("\n".join(lines))
        pairs = list(_gaps(text, with_bold=syntax.bold_is_a_gap))
        # Where the settings are not to hand, dates that are left over show that bold words were asked.
        with_bold = list(_gaps(text, with_bold=True)) if len(block.dates) > len(pairs) else []
        return with_bold if len(with_bold) >= len(block.dates) > len(pairs) else pairs
    else:
        return []
    cue, answer = from_note(front), from_note(back)
    return [(cue, answer), (answer, cue)] if is_reversed else [(cue, answer)]


def _gaps(text: str, *, with_bold: bool) -> Iterator[tuple[str, str]]:
    """A card for each highlight, or for each number where they are numbered."""
    deletions = []
    signs = f"{_HIGHLIGHT}|{_BOLD}" if with_bold else _HIGHLIGHT
    for found in re.finditer(f"{VERBATIM}|(?:{signs}){_AFTER_A_GAP}", text):
        if inside := found["marked"] or found["curly"] or found.groupdict().get("bold"):
            parts = inside.split(";;")
            number = parts.pop(0) if len(parts) > 1 and parts[0].isdecimal() else found["group"]
            group = (0, int(number[:9])) if number else (1, found.start())
            deletions.append((found, group, parts[0], "".join(parts[1:]) or found["hint"] or ""))
    for asked in sorted({group for _, group, _, _ in deletions})[: MOST_GAPS + 1]:
        shown, position = "", 0
        for found, group, words, hint in deletions:
            shown += text[position : found.start()] + (gap(hint) if group == asked else words)
            position = found.end()
        yield shown + text[position:], joined(words for _, group, words, _ in deletions if group == asked)


def _schedule(deck: Deck, place: str, entry: str) -> Schedule:
    with suppress(ValueError, OverflowError):
        fields = [field.strip() for field in entry.split(",")]
        schedule = _under_fsrs(*fields[1:]) if fields[0] == "fsrs" else _under_sm2(*fields)
        if all(is_in_range(day) for day in (schedule.last, schedule.due) if day):
            return schedule
    deck.lose(f"{place} ({entry[:30]})", "a schedule that can't be read")
    return Schedule()


def _under_sm2(*fields: str) -> Schedule:
    day, interval, *_ = fields
    if (due := date.fromisoformat(day)) == _NEVER_ASKED:
        return Schedule()
    return Schedule(last=due - timedelta(max(round(float(interval)), 1)), due=due)


def _under_fsrs(*fields: str) -> Schedule:
    due, _interval, stability, difficulty, state, _reviews, _lapses, _steps, last, *_ = fields
    if state == _NEW or last == "-":
        return Schedule()
    then, soon = (datetime.fromisoformat(time).astimezone().replace(tzinfo=None) for time in (last, due))
    mark = SIGNS["missed" if state == _RELEARNING else "correct"]
    return Schedule(mark, then.date(), soon, memory_of(float(stability), float(difficulty)))
