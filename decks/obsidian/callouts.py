"""Obsidian's question callouts, such as `> [!question]- Why?` with its answer folded away below."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from weakspot.trackers.fences import markdown_lines

UNCLEAR = "a callout whose answer can't be told; write `> [!question]- The question`, with the answer below"

_QUESTION = re.compile(r" {0,3}> *\[!(?:question|faq|help|(?:flash)?card)(?:\|[^\]]*)?\]([+-]?)(.*)", re.I)
_ANSWER = re.compile(r"[ >]*\[!(?:answer|solution|success|check|done)\][+-]?(.*)", re.I)
_QUOTE = re.compile(r" {0,3}> ?")
_ONLY_A_LABEL = re.compile(r"\W*(?:question|q|exercise|problem|(?:show )?answer|solution)?[\W\d]*", re.I)


class Callout(NamedTuple):
    lines: range  # by their numbers
    front: str  # both are empty if its answer can't be told from its question
    back: str


def callouts_in(text: str) -> Iterator[Callout]:
    lines = ["." if line.is_fenced else line.text for line in markdown_lines(text.split("\n"))]
    for start, line in enumerate(lines):
        if opener := _QUESTION.match(line):
            end = _end_of_quote(lines, start)
            body = [_QUOTE.sub("", line, 1) for line in lines[start + 1 : end]]
            after = end + (end < len(lines) and not lines[end].strip())
            if after < len(lines) and _ANSWER.match(lines[after]) and not any(map(_ANSWER.match, body)):
                end = _end_of_quote(lines, after)
                body += lines[after:end]
            sides = _sides(_unless_a_label(opener[2]), body, is_folded=opener[1] == "-")
            yield Callout(range(start + 1, end + 1), *sides)


def _end_of_quote(lines: list[str], start: int) -> int:
    ends = (
        n for n in range(start + 1, len(lines)) if not _QUOTE.match(lines[n]) or _QUESTION.match(lines[n])
    )
    return next(ends, len(lines))


def _sides(title: str, body: list[str], *, is_folded: bool) -> tuple[str, str]:
    """What is in plain sight under a question may be more of it, so only what is set apart is its answer."""
    for number, line in enumerate(body):
        front, rest = "\n".join([title, *body[:number]]), body[number + 1 :]
        if answer := _ANSWER.match(line):
            rest = [re.sub(f"^{_QUOTE.pattern}", "", line) for line in rest]
            return front, "\n".join([_unless_a_label(answer[1]), *rest])
        if line.strip() == "?":
            return front, "\n".join(rest)
    return (title, "\n".join(body)) if is_folded and title else ("", "")


def _unless_a_label(title: str) -> str:
    is_label = _ONLY_A_LABEL.fullmatch(title) and re.search("[A-Za-z]", title)
    return "" if is_label else title.strip()
