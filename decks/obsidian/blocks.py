"""An Obsidian note, cut into the blocks that may each hold a card."""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile
from typing import NamedTuple

from weakspot.decks.model import LONGEST_CARD_LETTERS
from weakspot.decks.obsidian.properties import IN_BRACKETS
from weakspot.decks.obsidian.vault import Syntax
from weakspot.decks.text import CODE_SPAN, VERBATIM, from_heading
from weakspot.trackers.fences import markdown_lines
from weakspot.trackers.front_matter import split_front_matter
from weakspot.trackers.model import FrontMatter

_ONLY_TAGS = re.compile(r"\s*(?:#[^\W\d][\w/-]*+\s*)+")
_DATES = re.compile(r"<!--SR:([^<>]*)-->")
_COMMENT = re.compile(rf"{CODE_SPAN}|(?P<comment><!--(?!SR:).*?(?P<end>-->|$))")
_TRAPPINGS = re.compile(r"^> *$| \^[\w-]+\s*$")  # an empty quote, and a block's ID
_HEADING = re.compile(r"(?P<level>#{1,6})\s+(?P<title>.*?)(?:\s+#+)?\s*$")
_ENDS_A_CARD = re.compile(r"\s*$|-{3,}\s*$|> *\[!sr\b")
_GAP_OR_LINK = r"\{\{c\d+::[^\n]{1,2000}?\}\}|\]\([^()\s]+\)|\[\[[^\[\]]*\]\]"
_MOST_LINES_AHEAD = 200
_WHOLE_NOTE_TAG = "review"


class NoteBlock(NamedTuple):
    line: int
    headings: tuple[str, ...]
    topic: tuple[str, ...]
    tags: tuple[str, ...]
    lines: list[tuple[str, bool]]  # each with whether it is code
    dates: list[str]

    @property
    def place(self) -> str:
        return f"line {self.line}"


def is_marked_for_review(text: str, syntax: Syntax) -> bool:
    prose = "\n".join(line.text for line in markdown_lines(text.split("\n")) if not line.is_fenced)
    tagged = f"{tags_line(split_front_matter(text)[0])}\n{prose}"
    return bool(syntax.folders is not None or _deck_tag(syntax).search(tagged) or _DATES.search(prose))


def tags_line(front: FrontMatter) -> str:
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


def blocks_of(text: str, syntax: Syntax) -> list[NoteBlock]:
    """The note's paragraphs, with each `::` line as its own, and each with the dates that follow it."""
    blocks: list[NoteBlock] = []
    headings: dict[int, str] = {}  # by level
    topic, tags, deck_tag = syntax.folders or (), list[str](), _deck_tag(syntax)
    is_open = is_answer = False
    lines = list(_headed(list(_uncommented(text)), syntax))
    questions = {one[0] for one, after in pairwise(lines) if parts_a_card(after[1], syntax)}
    for number, line, is_code, level in lines:
        own, dates = topic, None
        if not is_code:
            dates, line = _DATES.search(line), _TRAPPINGS.sub("", _unhidden(_DATES.sub("", line)))
            if tag := deck_tag.search(line):
                own, line = _topic(tag[1]), deck_tag.sub("", line).strip()
            if (tag and not line) or (not is_answer and _ONLY_TAGS.fullmatch(line)):
                tags += [name for name in re.findall(r"[\w/-]+", line) if name != _WHOLE_NOTE_TAG]
                topic, line = own, ""  # beside a card, a deck's tag is for that card alone
        if level:
            headings = {outer: title for outer, title in headings.items() if outer < level}
            is_open = is_answer = False
            if heading := _HEADING.match(line):
                headings[level], line = from_heading(heading["title"]), ""
        runs_on = is_answer and syntax.end and not dates and "[!sr" not in line
        if not is_code and ((_ENDS_A_CARD.match(line) and not runs_on) or line.strip() == syntax.end != ""):
            is_open = False
        else:
            is_alone = not (is_code or is_answer or number in questions) and bool(separator_in(line, syntax))
            if is_alone or not is_open or (not is_answer and re.match(r" {0,3}> *\[!", line)):
                blocks.append(NoteBlock(number, tuple(headings.values()), own, tuple(tags), [], []))
            blocks[-1].lines.append((line, is_code))
            is_open = not is_alone and not dates
        is_answer = is_open and (is_answer or (not is_code and parts_a_card(line, syntax)))
        if dates and blocks:
            blocks[-1].dates[:] = dates[1].strip().removeprefix("!").split("!")
    return blocks


def _headed(lines: list[tuple[int, str, bool]], syntax: Syntax) -> Iterator[tuple[int, str, bool, int]]:
    """Each line with its level as a heading, or 0. A heading that is part of a card loses its `#` signs."""
    is_answer = awaits_sign = False
    for index, (number, line, is_code) in enumerate(lines):
        if awaits_sign and not line.strip():
            continue
        level, awaits_sign = 0, False
        if not is_code and not (is_answer and syntax.end) and (heading := _HEADING.match(line)):
            ahead = ["." if code else text for _, text, code in lines[index + 1 : index + _MOST_LINES_AHEAD]]
            following = next(filter(str.strip, ahead), "")
            awaits_sign = parts_a_card(following, syntax)
            if is_answer and _goes_on(lines[index - 1][1], ahead, syntax) and not awaits_sign:
                line = heading["title"]
            else:
                has_dates = _DATES.search(line) or _DATES.match(following)
                is_card = awaits_sign or has_dates or re.search(rf"\? ?{re.escape(syntax.inline)}", line)
                level, line, is_answer = len(heading["level"]), heading["title"] if is_card else line, False
        elif not is_code:
            is_end = line.strip() == syntax.end if syntax.end else _ENDS_A_CARD.match(line)
            is_answer = parts_a_card(line, syntax) or (is_answer and not is_end and not _DATES.search(line))
        yield number, line, is_code, level


def _goes_on(before: str, ahead: list[str], syntax: Syntax) -> bool:
    """Whether an answer goes on past a heading: it has not begun yet, or its dates are still to come."""
    for line in takewhile(str.strip, ahead):
        if parts_a_card(line, syntax) or separator_in(line, syntax):
            return False
        if _DATES.search(line):
            return True
    return parts_a_card(before, syntax)


def _unhidden(line: str) -> str:
    """Without the `%%` around a whole card, which only keep it out of the note's reading view."""
    is_around = line.count("%%") == 1 or re.fullmatch(r"%%(?:(?!%%).)*%%\s*", line)
    return re.sub(r"^%%|%%\s*$", "", line) if is_around else line


def parts_a_card(line: str, syntax: Syntax) -> bool:
    return bool(line.strip()) and line.strip() in (syntax.multiline, syntax.multiline_reversed)


def separator_in(line: str, syntax: Syntax) -> re.Match[str] | None:
    signs = [sign for sign in (syntax.inline, syntax.inline_reversed) if sign and sign in line]
    if not signs:
        return None
    longest_first = "|".join(map(re.escape, sorted(signs, key=len, reverse=True)))
    found = re.finditer(
        rf"{VERBATIM}|{IN_BRACKETS}|{_GAP_OR_LINK}|(?P<sign>{longest_first})", line[:LONGEST_CARD_LETTERS]
    )
    return next((one for one in found if one["sign"]), None)
