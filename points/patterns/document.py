"""All that the patterns find in one document, in the order that it teaches them."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

from weakspot.material import context
from weakspot.material.blocks import Block, Document, SourceQuestion
from weakspot.material.english import content_words, word_set
from weakspot.material.text import EMPHASISED, bare
from weakspot.points.candidates import FilePoint, Found
from weakspot.points.grounding import YEAR, fault_in, rests_on_a_hole
from weakspot.points.patterns import cues
from weakspot.points.patterns.choices import as_point
from weakspot.points.patterns.commands import find_commands
from weakspot.points.patterns.entries import GLOSSARY, find_entries
from weakspot.points.patterns.examples import find_examples
from weakspot.points.patterns.formulas import find_formulas
from weakspot.points.patterns.prose import find_in_prose
from weakspot.points.patterns.statements import find_statements, lines_of_statements
from weakspot.points.patterns.tables import find_in_tables
from weakspot.points.patterns.timelines import find_timelines

_PUNCTUATION = re.compile(r"[^\w\s]")


def pattern_points(document: Document, questions: Iterable[SourceQuestion]) -> list[FilePoint]:
    facts = [block for block in document.blocks if block.purpose == "fact"]
    found = [*filter(None, map(as_point, questions)), *find_examples(facts), *_taught(document, facts)]
    starts = [block.line for block in document.blocks]

    def block_at(line: int) -> Block:
        return document.blocks[max(bisect_right(starts, line) - 1, 0)]

    def is_sound(point: Found) -> bool:
        cue, answer = point.cue, point.answer
        return not fault_in(cue, answer) and not rests_on_a_hole(cue, answer, [block_at(point.line).text])

    kept = _one_for_each_term(list(filter(is_sound, found)))
    in_glossary = {point for point in kept if any(map(GLOSSARY.fullmatch, block_at(point.line).section))}
    introduced = _introductions(facts, {point.term for point in in_glossary})

    placed = []
    for point in kept:
        line = (
            introduced.get(point.term, point.line) if point in in_glossary else point.asked_at or point.line
        )
        placed.append((point._replace(asked_at=line), block_at(line)))
    return _told_apart(document, sorted(placed, key=lambda pair: pair[0].asked_at))


def _taught(document: Document, blocks: Sequence[Block]) -> list[Found]:
    """The surest patterns go first, and each later one takes what they left."""
    stated, whole = list(find_statements(blocks)), lines_of_statements(blocks)
    blocks = [block for block in blocks if block.line not in whole]
    found = [*_telling(list(find_entries(document, blocks))), *find_in_tables(document, blocks)]
    found += [*_once(find_formulas(document, blocks)), *find_commands(blocks)]
    found += find_timelines(_unused(blocks, found))
    found += find_in_prose(document, _unused(blocks, found))
    found = [point for point in found if point.is_dated or not YEAR.fullmatch(point.answer)]
    return stated + (_general(blocks, found) if document.kind == "slides" else found)


def _telling(entries: Sequence[Found]) -> list[Found]:
    """Without neighbours that share a meaning, such as "a constant", which then defines neither."""

    def gist(entry: Found) -> str:
        return entry.answer.partition(" (")[0].casefold()

    alike = [pair for pair in pairwise(entries) if gist(pair[0]) == gist(pair[1])]
    vague = {
        one for first, second in alike if first.term != second.term for one in (first, second) if one.term
    }
    return [entry for entry in entries if entry not in vague]


def _once(formulas: Iterable[Found]) -> list[Found]:
    """A later slide that opens by recalling a formula has a title about something else."""
    return list({one.answer: one for one in reversed(list(formulas))}.values())


def _unused(blocks: Sequence[Block], found: Sequence[Found]) -> list[Block]:
    used = {point.line for point in found}
    return [block for block in blocks if block.line not in used]


def _general(blocks: Sequence[Block], found: Sequence[Found]) -> list[Found]:
    """The points that are not about a worked example, which may run on over slides with other titles.

    The words that the example brought in give those slides away.
    """
    from_example: dict[str, bool] = {}
    for index, block in enumerate(blocks):
        is_example = context.is_example(blocks, index)
        for word in content_words(bare(block.text)) if block.kind != "code" else ():
            from_example.setdefault(word, is_example)

    def is_general(point: Found) -> bool:
        words = word_set(f"{point.cue} {point.answer}")
        return sum(from_example.get(word, False) for word in words) < max(3, len(words) / 2)

    return list(filter(is_general, found))


def _one_for_each_term(found: Sequence[Found]) -> list[Found]:
    """The strongest point on each term, and all of a list's entries, since a word may mean two things."""
    best: dict[str, Found] = {}
    for point in sorted(found, key=lambda point: (-point.strength, point.line)):
        best.setdefault(point.term.replace(" ", ""), point)
    return [
        point
        for point in found
        if not point.term
        or point.strength == cues.ENTRY_STRENGTH
        or point is best[point.term.replace(" ", "")]
    ]


def _introductions(blocks: Sequence[Block], terms: set[str]) -> dict[str, int]:
    """The line where the text first stresses or names each term, which is where its glossary point goes."""
    if not terms:
        return {}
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
        words = f" {cues.term_key(_PUNCTUATION.sub(' ', bare(block.text)))} "
        phrases = {term for term in wanted if f" {term} " in words}
        lines |= dict.fromkeys(phrases, block.line)
        wanted -= phrases
    return lines


def _told_apart(document: Document, placed: Sequence[tuple[Found, Block]]) -> list[FilePoint]:
    """Drop repeats, and name the section where one cue has different answers."""
    distinct = {(point.cue, point.answer): (point, block) for point, block in reversed(placed)}
    answers = Counter(cue.casefold() for cue, _ in distinct)
    under = Counter(
        (cue.casefold(), name) for (cue, _), (_, block) in distinct.items() for name in set(block.section)
    )
    points: dict[str, FilePoint] = {}
    for point, block in placed:
        if distinct[point.cue, point.answer][0] is not point:
            continue
        cue, key = point.cue, point.cue.casefold()
        if answers[key] > 1:
            unsaid = [name for name in reversed(block.section) if name.casefold() not in key]
            telling = (name for name in unsaid if under[key, name] == 1)
            cue = cues.in_context(cue, next(telling, block.heading if block.heading in unsaid else ""))
        place, asked_at = document.place(point.line), document.place(point.asked_at)
        topic = "".join(block.section[:1])
        new = FilePoint(cue, point.answer, place, asked_at, topic, point.term, point.strength, point.example)
        points.setdefault(cue, new)
    return list(points.values())
