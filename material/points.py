"""All the points in one document, in the order that it teaches them."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from weakspot.engine.questions import gives_away
from weakspot.material.blocks import Block, Document, Found
from weakspot.material.english import content_words, word_set
from weakspot.material.finders import cues
from weakspot.material.finders.choices import as_point, is_unsolved
from weakspot.material.finders.commands import find_commands
from weakspot.material.finders.entries import GLOSSARY, find_entries
from weakspot.material.finders.examples import find_examples
from weakspot.material.finders.exercises import QUESTIONS, Exercise, find_exercises
from weakspot.material.finders.formulas import find_formulas
from weakspot.material.finders.outlines import find_under_bullets, find_under_titles
from weakspot.material.finders.prose import find_in_prose
from weakspot.material.finders.statements import find_statements
from weakspot.material.finders.tables import find_in_tables
from weakspot.material.finders.timelines import find_timelines
from weakspot.material.framing import NOT_COURSE_CONTENT, asserted, is_content, is_in_doubt
from weakspot.material.text import EMPHASISED, bare, word_count

_FEWEST_WORDS_TO_MISS = {"notes": 40, "slides": 15}


class NewPoint(NamedTuple):
    cue: str
    answer: str
    line: int
    section: str  # empty before the first heading
    term: str = ""
    strength: int = 0
    example: int = 0


class Extract(NamedTuple):
    title: str
    points: list[NewPoint]
    unsolved: list[int]  # the lines of exercises that have no solution
    barren: list[str]  # the sections that gave no point
    teaching: set[int]  # the lines of the blocks that state something, rather than ask or decorate


def extract(document: Document) -> Extract:
    if NOT_COURSE_CONTENT.fullmatch(document.title):
        return Extract(document.title, [], [], [], set())
    document = document._replace(blocks=[block for block in document.blocks if is_content(block)])
    exercises = _exercises(document)
    taken = {line for exercise in exercises for line in exercise.lines}
    rest = [block for block in document.blocks if block.line not in taken and block.zone.role in ("", "box")]
    teaching = asserted(rest)

    found = [*filter(None, map(as_point, exercises)), *find_examples(rest), *_taught(document, teaching)]
    kept = _one_for_each_term([point for point in found if _is_fair(point)])

    starts = [block.line for block in document.blocks]

    def block_at(line: int) -> Block:
        return document.blocks[max(bisect_right(starts, line) - 1, 0)]

    in_glossary = {point for point in kept if any(map(GLOSSARY.fullmatch, block_at(point.line).section))}
    introduced = _introductions(teaching, {point.term for point in in_glossary})

    def place(point: Found) -> int:
        return (
            introduced.get(point.term, point.line) if point in in_glossary else point.asked_at or point.line
        )

    points = _told_apart([(point, block_at(place(point))) for point in sorted(kept, key=place)])

    unsolved = [
        exercise.question[0].line for exercise in exercises if exercise.question and is_unsolved(exercise)
    ]
    fruitful = {_topic(block_at(point.line)) for point in found} | {point.section for point in points}
    barren = _barren(teaching, {*fruitful, document.title}, _FEWEST_WORDS_TO_MISS[document.kind])
    return Extract(document.title, points, sorted(unsolved), barren, {block.line for block in teaching})


def _is_fair(point: Found) -> bool:
    is_whole = point.answer and not re.search(r"\w ?[=,]$", point.answer)
    return bool(is_whole) and not gives_away(point.cue, point.answer)


def _exercises(document: Document) -> list[Exercise]:
    """A sheet's title stands for a heading. What stands under "True or false?" is no answer to that."""
    title = (document.title,) if QUESTIONS.fullmatch(document.title) else ()
    found = find_exercises([block._replace(section=block.section or title) for block in document.blocks])
    return [one for one in found if one.lines or not is_in_doubt(one.question[0].text)]


def _taught(document: Document, blocks: Sequence[Block]) -> list[Found]:
    """The surest finders go first, and each later one takes what they left."""
    found: list[Found] = []
    for finder in (find_entries, find_in_tables, find_formulas, find_commands):
        found += finder(document, blocks)
    for finder in (find_timelines, find_in_prose):
        used = {point.line for point in found}
        found += finder(document, [block for block in blocks if block.line not in used])
    found += find_under_bullets(document, blocks, _used(blocks, found))
    found += find_statements(document, blocks, _used(blocks, found))
    found += find_under_titles(document, blocks, _used(blocks, found))
    return _general(blocks, found) if document.kind == "slides" else found


def _used(blocks: Sequence[Block], found: Sequence[Found]) -> set[int]:
    """The lines of the blocks that the answers come from. An answer of several lines has a block for each."""
    starts = [block.line for block in blocks]
    ends = ((bisect_right(starts, point.line), point.answer.count("\n")) for point in found)
    return {line for end, more in ends for line in starts[max(end - 1, 0) : end + more]}


def _general(blocks: Sequence[Block], found: Sequence[Found]) -> list[Found]:
    """An example runs on over slides with other titles. The words that it brought in give those away."""
    from_example: dict[str, bool] = {}
    for index, block in enumerate(blocks):
        is_example = cues.is_example(blocks, index)
        for word in content_words(bare(block.text)) if block.kind != "code" else ():
            from_example.setdefault(word, is_example)

    def is_general(point: Found) -> bool:
        words = word_set(f"{point.cue} {point.answer}")
        return sum(from_example.get(word, False) for word in words) < max(3, len(words) / 2)

    return list(filter(is_general, found))


def _topic(block: Block) -> str:
    return block.section[0] if block.section else ""


def _one_for_each_term(found: Sequence[Found]) -> list[Found]:
    """Entries that a list itself sets apart all stay, since one word may mean two things."""
    best: dict[str, Found] = {}
    for point in sorted(found, key=lambda point: (-point.strength, point.line)):
        best.setdefault(point.term.replace(" ", ""), point)
    return [
        p
        for p in found
        if not p.term or p is best[p.term.replace(" ", "")] or p.strength == cues.ENTRY_STRENGTH
    ]


def _introductions(blocks: Sequence[Block], terms: set[str]) -> dict[str, int]:
    """The line where the text first stresses or names each term, which is where its glossary point goes."""
    prose = [block for block in blocks if block.kind in ("text", "heading")]
    prose = [block for block in prose if not any(map(GLOSSARY.fullmatch, block.section))]
    lines: dict[str, int] = {}
    for block in prose:
        for term in re.findall(EMPHASISED, block.text):
            lines.setdefault(cues.term_key(term), block.line)
    wanted = terms - {""} - lines.keys()
    for block in prose:
        if not wanted:
            break
        words = cues.term_key(re.sub(r"[^\w\s]", " ", bare(block.text)))
        phrases = {term for term in wanted if f" {term} " in f" {words} "}
        lines |= dict.fromkeys(phrases, block.line)
        wanted -= phrases
    return lines


def _told_apart(placed: Sequence[tuple[Found, Block]]) -> list[NewPoint]:
    """Drop repeats, and name the section where one cue has different answers."""
    distinct = {(point.cue, point.answer): (point, block) for point, block in reversed(placed)}
    answers = Counter(cue.casefold() for cue, _ in distinct)
    under = Counter(
        (cue.casefold(), name) for (cue, _), (_, block) in distinct.items() for name in set(block.section)
    )
    points: dict[str, NewPoint] = {}
    for point, block in placed:
        if distinct[point.cue, point.answer][0] is point:
            key = point.cue.casefold()
            telling = (
                name
                for name in reversed(block.section)
                if under[key, name] == 1 and name.casefold() not in key
            )
            context = next(telling, block.heading) if answers[key] > 1 else ""
            cue = cues.in_context(point.cue, context)
            new = NewPoint(
                cue, point.answer, point.line, _topic(block), point.term, point.strength, point.example
            )
            points.setdefault(cue, new)
    return list(points.values())


def _barren(blocks: Sequence[Block], fruitful: set[str], fewest_words: int) -> list[str]:
    words = Counter[str]()
    for block in blocks:
        words[_topic(block)] += word_count(block.text)
    return [
        name
        for name, count in words.items()
        if name not in fruitful and count >= fewest_words and cues.names_a_topic(name)
    ]
