"""A card: one Markdown file with a question, a `---` line and an answer."""

import re
from pathlib import Path
from typing import NamedTuple

from weakspot.material.files import MARKDOWN, check_file, read_text
from weakspot.material.limits import CannotRead
from weakspot.material.text import clean, word_count
from weakspot.trackers.fences import markdown_lines
from weakspot.trackers.front_matter import split_front_matter
from weakspot.trackers.markup import code_lines, from_cell, to_cell

OWN_CARDS = "Own cards"  # the topic of a card that was given no other

# No course code or week's name, such as acc101 or week03, has this form, and no spreadsheet takes it
# for a number.
_OWN_ID = re.compile(r"[a-f][0-9][0-9a-f]{4}")
_ANY_ID = re.compile(r"(?=.*[0-9])[a-z0-9]{6}")
_RANDOM_NAME = re.compile(r"(?=(?:.*?(?=[a-z][0-9]|[0-9][a-z]).){3})[a-z0-9]{6}")  # x7k2pq, and not l1note
_FOLDERS = {"cards", "flashcards"}
_SEPARATOR = re.compile(r" {0,3}---[ \t]*")
_HEADING = re.compile(r" {0,3}(?:#{1,6} |={3,}\s*$)")
_ASKS = re.compile(
    r"\A\W*(?:what|why|how|who|whom|whose|which|define|explain|describe|name|state|list|give|translate) "
    r"(?!of )|[?？؟][\W_]*\Z|_{3}",
    re.I,
)
_MOST_QUESTION_WORDS, _MOST_ANSWER_WORDS, _LARGEST_BYTES = 60, 250, 20_000


class Card(NamedTuple):
    """Both are Markdown, as they read back from a tracker's cells."""

    question: str
    answer: str


def card_text(question: str, answer: str) -> str:
    lines = (f"\\{line.strip()}" if _SEPARATOR.fullmatch(line) else line for line in question.split("\n"))
    return "\n".join([*lines, "---", re.sub(r"\A\s*\n", "", answer).rstrip(), ""])


def with_sides(text: str, question: str | None, answer: str | None) -> str:
    """The card with a new question or answer. Its front matter stays, as does a side that is None."""
    asked, told = sides_of(text)
    front = clean(text).split("\n")[: -len(asked) - len(told) - 1]
    question = "\n".join(asked) if question is None else question.strip()
    return "\n".join([*front, card_text(question, "\n".join(told) if answer is None else answer)])


def parse_card(text: str) -> Card:
    """Raises CannotRead with what the card lacks, and how to mend it."""
    question, answer = (stored_side(side) for side in sides_of(text))
    if not question:
        raise CannotRead("the card has no question; write one above the --- line")
    if not answer:
        raise CannotRead("the card has no answer; write one under the --- line")
    return Card(question, answer)


def card_in(file: Path) -> Card | None:
    """None for any other material. Raises CannotRead for a file that is named as a card and is none."""
    if file.suffix.lower() not in MARKDOWN:
        return None
    check_file(file)
    if not _OWN_ID.fullmatch(file.stem) and file.stat().st_size > _LARGEST_BYTES:
        return None
    text = read_text(file)
    return parse_card(text) if is_card(file, text) else None


def is_card(file: Path, text: str) -> bool:
    """Notes have rules and underlined titles too, so a file with any other name must read like a card."""
    is_own = bool(_OWN_ID.fullmatch(file.stem))
    try:
        question, answer = sides_of(text)
    except CannotRead:
        return is_own and not _HEADING.match(text)
    if is_own:
        return True
    asked, told = _prose(question), _prose(answer)
    if not asked or not "".join(answer).strip() or any(map(_HEADING.match, asked.split("\n"))):
        return False
    if not _FOLDERS.isdisjoint(folder.name.casefold() for folder in file.parents[:2]):
        return True
    titles = re.findall(r"^(.+)\n-{3,} *$", told, re.M)
    has_sections = any(map(_HEADING.match, told.split("\n"))) or any(map(_ASKS.search, titles))
    is_short = word_count(asked) <= _MOST_QUESTION_WORDS and word_count(told) <= _MOST_ANSWER_WORDS
    is_question = bool(_ASKS.search(asked) or _RANDOM_NAME.fullmatch(file.stem))
    return is_question and "\n\n" not in asked and is_short and not has_sections


def id_in_name(name: str) -> str | None:
    return stem if _ANY_ID.fullmatch(stem := Path(name).stem) else None


def random_id() -> str:
    from secrets import choice, token_hex  # ingest has no use for it

    return choice("abcdef") + choice("0123456789") + token_hex(2)


def sides_of(text: str) -> tuple[list[str], list[str]]:
    """The lines before the first `---` that is not in code, and those after it."""
    front, body = split_front_matter(clean(text))
    lines = body.split("\n")[front.closing.number if front.closing else 0 :]
    rules = [
        (line.kind, n) for n, line in enumerate(markdown_lines(lines)) if _SEPARATOR.fullmatch(line.text)
    ]
    if not rules:
        raise CannotRead("the card has no --- line; put one between the question and the answer")
    at = next((n for kind, n in rules if kind == "prose"), rules[0][1])
    return lines[:at], lines[at + 1 :]


def _prose(lines: list[str]) -> str:
    return "\n".join(line.text.rstrip() for line in markdown_lines(lines) if not line.is_fenced).strip()


def stored_side(lines: list[str]) -> str:
    """A cell can't hold a fence, or begin with spaces, so such code becomes a span a line."""
    kept, is_opening = [], True
    for line, kind, margin in markdown_lines(line.rstrip() for line in lines):
        is_opening = is_opening and (not line or (kind == "prose" and line.startswith(("    ", "\t"))))
        if is_opening:
            kept.append(code_lines(line.expandtabs(4)[4:]))
        elif kind != "fence":
            kept.append(code_lines(line.removeprefix(margin)) if kind == "code" else line)
    return from_cell(to_cell("\n".join(kept)))
