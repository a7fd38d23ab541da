"""The topics that a syllabus names, without its dates, readings and rules."""

import re
from calendar import month_abbr
from collections.abc import Iterator
from typing import NamedTuple

from weakspot.material.blocks import Block, Document
from weakspot.material.english import content_words, keys, main_verb
from weakspot.material.text import bare, word_count

_ADMIN = re.compile(
    r"\b(?:grad(?:es?|ing)|assessment|(?:course |late |class )polic\w+|policies|office|contact|instructors?"
    r"|lecturers?|professor|staff|e-?mail|textbooks?|readings?|references|materials|prerequisites|attendance"
    r"|academic|plagiarism|accommodations?|logistics|exams?|midterms?|quiz(?:zes)?|homework|assignments? \d"
    r"|due|holiday|break|no class|revision|review|syllabus|room|credits|semester|presentations)\b|@|https?:"
    r"|\d ?%",
    re.I,
)
_TOPIC_COLUMN = re.compile(r"topics?|title|content|subject|theme|material covered", re.I)
_MONTH = rf"(?:{'|'.join(month_abbr[1:])})[a-z]*\.?"
_WHEN = re.compile(
    rf"^(?:(?:(?:weeks?|lectures?|sessions?|units?|modules?|chapters?|parts?|topics?|class|day"
    rf"|wk)\.? ?[\dIVX][\d–-]*|{_MONTH} \d+|\d+ {_MONTH}|\d[\d./-]*(?=\W))(?: \([^()]*\))?[\s:.,)|–—-]*)+",
    re.I,
)
_LISTS_TOPICS = re.compile(
    r"(?:topics?(?: \w+){0,2}:|.*\b(?:topics include|(?:we|will|course) covers?):?) ", re.I
)
_FRAMING = re.compile(
    r"^(?:and |or )?(?:(?:an? )?(?:intro(?:duction)?|overview|basics|fundamentals|more) (?:to|of|on) )?"
    r"|\s+(?:\(?(?:I{1,3}|IV|part \d|cont\w*\.?)\)?)$",
    re.I,
)
_NO_TOPIC = re.compile(
    r"(?:course |weekly |tentative |lecture )?(?:topics?|schedule|outline|contents?|overview|introduction"
    r"|description|calendar|plan|objectives|outcomes|weeks?|lectures?|summary|wrap.up|tb[ad]|etc)",
    re.I,
)


class SyllabusTopic(NamedTuple):
    name: str
    place: int


def find_topics(document: Document) -> list[SyllabusTopic]:
    topics: dict[str, SyllabusTopic] = {}
    blocks = [block for block in document.blocks if not any(map(_is_admin_section, block.section))]
    # Where lines are listed or dated, the others are the syllabus's own prose.
    is_structured = any(block.marker or block.rows or _WHEN.match(bare(block.text)) for block in blocks)
    for block in blocks:
        for text, line in _entries(block, is_structured=is_structured):
            for name in _names(text):
                topics.setdefault(name.casefold(), SyllabusTopic(name, document.place(line)))
    return list(topics.values())


def _is_admin_section(heading: str) -> bool:
    is_aims = re.search(r"objectives|outcomes|goals", heading, re.I)
    return (
        bool(is_aims or _ADMIN.search(heading))
        and not re.search(r"topic|schedule|syllabus", heading, re.I)
        and not _WHEN.match(heading)
    )


def _entries(block: Block, *, is_structured: bool) -> Iterator[tuple[str, int]]:
    if block.rows:
        header = [bare(cell) for cell in block.rows[0].cells]
        named = [n for n, name in enumerate(header) if _TOPIC_COLUMN.search(name)]
        column = named[0] if named else min(1, len(header) - 1)
        if named or any(_WHEN.match(f"{bare(row.cells[0])} ") for row in block.rows):
            yield from (
                (bare(cell), row.line) for row in block.rows[1:] for cell in row.cells[column : column + 1]
            )
        return
    lines = [block.text] if block.marker else block.text.split("\n")
    for line, text in enumerate(map(bare, lines), block.line):
        if listed := _LISTS_TOPICS.match(text):
            yield text[listed.end() :], line
        elif block.marker or _WHEN.match(text) or not is_structured:
            yield text, line


def _names(entry: str) -> Iterator[str]:
    entry = re.sub(r"\([^()]*\)", "", _WHEN.sub("", entry))
    if ":" in entry and _ADMIN.search(entry.partition(":")[0]):
        return
    for part in re.split(r"[,;:，、；：]|\.(?:\s|$)| [-–—] ", entry):
        name = _FRAMING.sub("", part.strip()).strip()
        is_sentence = word_count(name) > 7 or (word_count(name) > 4 and main_verb(keys(name.split())))
        has_letters = re.search(r"[^\W\d]", "".join(content_words(name)))
        is_no_topic = _ADMIN.search(name) or _NO_TOPIC.fullmatch(name) or _WHEN.fullmatch(name)
        if has_letters and not is_sentence and not is_no_topic:
            yield name
