"""What a paper's questions share: a key that lists their letters, and passages that several rest on."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from weakspot.material.blocks import Block, SourceQuestion
from weakspot.material.choices import named_by
from weakspot.material.english import NUMBER_WORDS
from weakspot.material.labels import mentions
from weakspot.material.text import bare

Key = Mapping[str, str]  # from a question's number to its letters, and any words after them

_ENTRY = re.compile(
    r"(?:(?<=\s)|^)(?:Q\w* ?)?(\d{1,3})\s?[.):=–-]?\s*(?:Ans\w*:? )?"
    r"\(?([A-H](?:(?:, ?| and )[A-H]\b)*)(?=\)?[.,;]?(?:$|\s+(?:Q\w* ?)?\d)|[.)]\s|\s[-–—:(])",
    re.I,
)
_KEY_WORDS = re.compile(r"keys?|answers?|solutions?|marking|marks?|scheme|ms")
_PAPER_WORDS = re.compile(r"(?:test|exam|paper|question)s?|qp")
_KINDS_OF_PAPER = {"test", "exam"}
_GOES_ON = re.compile(r"[.)]\s|\s[-–—:(]")
_SHARED = re.compile(
    r"\b(?:next|following) (\w+) questions\b|\bquestions (\d+) ?(?:[-–]|to|through|and) ?(\d+)", re.I
)


def key_in(blocks: Sequence[Block]) -> Key:
    """Entries such as `1. B`, in a list, a line or a table.

    Empty if a number comes twice, as in two versions.
    """
    entries = [entry for block in blocks for entry in _entries(block)]
    return dict(entries) if len(dict(entries)) == len(entries) else {}


def lines_of_a_key(blocks: Sequence[Block]) -> list[int]:
    """Those that hold entries, in a document that is mostly a key."""
    body = [block for block in blocks if block.kind != "heading"]
    listing = [block for block in body if any(_entries(block))]
    return [block.line for block in listing] if len(listing) * 2 >= len(body) else []


def _entries(block: Block) -> Iterator[tuple[str, str]]:
    for line in (f"{block.marker.strip('-')} {bare(block.text)}".strip(), *_table_lines(block)):
        if not _ENTRY.match(line):
            continue
        found = list(_ENTRY.finditer(line))
        for entry, end in zip(found, [*(one.start() for one in found[1:]), len(line)], strict=False):
            rest = line[entry.end() : end].rstrip(" ,;")
            yield entry[1], entry[2] + (rest if _GOES_ON.match(rest) else "")


def _table_lines(block: Block) -> Iterator[str]:
    """The numbers run down the side, or across a row above their letters."""
    numbers: list[str] = []
    for cells in ([*map(bare, row.cells)] for row in block.rows):
        if len(cells) > 2 and all(cell.isdecimal() for cell in cells[1:] if cell) and cells[1]:
            numbers = cells
        else:
            yield from map(" ".join, zip(numbers, cells, strict=False) if numbers else [cells])


def with_key(questions: Sequence[SourceQuestion], key: Key) -> list[SourceQuestion]:
    """A key fits only if it names each numbered question once."""
    numbers = [question.number for question in questions if question.choices and question.number]
    if len(set(numbers)) < len(numbers) or not key.keys() >= set(numbers):
        return list(questions)
    return [_with_entry(one, key[one.number]) if one.choices and one.number else one for one in questions]


def _with_entry(question: SourceQuestion, entry: str) -> SourceQuestion:
    """Where the paper marks another choice, there is no telling which of the two is right."""
    named = named_by(entry, question.choices)
    is_disputed = named and question.right and list(question.right) != named
    return question._replace(right=[] if is_disputed else named or question.right)


def is_key_to(key: Path, paper: Path, *, ends_alike: bool) -> bool:
    """By their names, as `exam1.key.pdf` is to `exam1.test.pdf`.

    One such as `answers.md` names no paper. It is for the one beside it that ends at the same number.
    """
    ours, theirs = _words(key.stem), _words(paper.stem)
    if not any(map(_KEY_WORDS.fullmatch, ours)) or any(map(_KEY_WORDS.fullmatch, theirs)):
        return False
    kinds, its_kinds = _KINDS_OF_PAPER.intersection(ours), _KINDS_OF_PAPER.intersection(theirs)
    if (kinds and its_kinds and kinds.isdisjoint(its_kinds)) or _are_filed_apart(key, paper):
        return False
    is_beside = key.parent == paper.parent and kinds <= its_kinds and ends_alike
    return _telling(ours) == _telling(theirs) or (not _telling(ours) and is_beside)


def _are_filed_apart(key: Path, paper: Path) -> bool:
    """As `2022/` and `2023/` are, but not `papers/` and `keys/`."""
    ours, theirs = (
        _telling(_words(" ".join(part for part in one.parent.parts if part not in other.parent.parts)))
        for one, other in ((key, paper), (paper, key))
    )
    return bool(ours and theirs) and ours != theirs


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|\d+", name.casefold())


def _telling(words: Sequence[str]) -> list[str]:
    return [word for word in words if not (_KEY_WORDS.fullmatch(word) or _PAPER_WORDS.fullmatch(word))]


def with_shared_passages(
    questions: Sequence[SourceQuestion], blocks: Sequence[Block]
) -> Iterator[SourceQuestion]:
    """A passage "for the next two questions" goes before each of their stems."""
    ordered = sorted((one for one in questions if one.stem), key=lambda one: one.stem[0].line)
    shared: dict[int, Sequence[Block]] = {}
    for index, block in enumerate(blocks):
        if (count := questions_sharing(block)) is not None:
            later = [one for one in ordered if one.stem[0].line > block.line]
            passage = [one for one in blocks[index:] if later and one.line < later[0].stem[0].line]
            shared |= {one.stem[0].line: passage for one in later[:count]}
    for one in questions:
        passage = list(shared.get(one.stem[0].line, ())) if one.stem else []
        yield one._replace(stem=[*passage, *one.stem], lines=[*(block.line for block in passage), *one.lines])


def questions_sharing(block: Block) -> int | None:
    """How many questions the block says that it is for, or None if it does not say."""
    if block.kind == "text" and mentions(block.text, "questions") and (found := _SHARED.search(block.text)):
        return int(found[3]) - int(found[2]) + 1 if found[2] else _number(found[1])
    return None


def _number(word: str) -> int:
    return int(word) if word.isdecimal() else NUMBER_WORDS.get(word.lower(), 0)
