"""Which stretches of a course become points. Each section gets one, and the richest get more."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from weakspot.material import context
from weakspot.material.course import Course, CourseSection
from weakspot.material.english import word_set
from weakspot.material.text import CODE, EMPHASISED, MATHS, bare, markdown, word_count
from weakspot.points.candidates import FilePoint
from weakspot.points.grounding import fault_in
from weakspot.points.patterns.examples import variables_in
from weakspot.points.recall.cues import Surroundings, ways_to_ask
from weakspot.points.recall.lines import ProseLine, lines_of, rendered
from weakspot.points.recall.stretches import Stretch, stretches_of
from weakspot.points.recall.terms import Names, Terms
from weakspot.points.recall.wording import CHATS, EXPLAINS

SHARE_OF_THE_WORDS = 0.56  # all answers together, or studying them would be reading the course again
_ALWAYS_WORDS = 400  # a course this short is asked whole
_FEWEST_WORDS, _FEWEST_WORDS_OF_PROSE = 6, 20
_SLIGHT_WORDS = 30  # so that a short stretch must be richer than a long one
_TAUGHT = 0.7  # of a line's words, in one point


class _Offer(NamedTuple):
    point: FilePoint
    section: CourseSection
    words: int
    worth: float


def recall_points(
    course: Course, by_patterns: Mapping[str, Sequence[FilePoint]]
) -> dict[str, list[FilePoint]]:
    """By file. Speech adds room for each section's first point, and none for further ones."""
    offers: list[_Offer] = []
    written = (section for section in course.sections if section.file.is_written)
    for name, sections in groupby(written, key=lambda section: section.file.name):
        offers += _offers(list(sections), by_patterns[name])
    words = Counter[bool]()
    for section in course.sections:
        words[section.file.is_written] += sum(word_count(passage.shown) for passage in section.passages)
    used = sum(word_count(point.answer) for points in by_patterns.values() for point in points)
    best = {offer.section.id: offer for offer in sorted(offers, key=lambda offer: offer.worth)}
    chosen, seen = defaultdict[str, list[FilePoint]](list), set[str]()
    for offer in sorted(offers, key=lambda offer: (best[offer.section.id] is not offer, -offer.worth)):
        room = SHARE_OF_THE_WORDS * (words.total() if best[offer.section.id] is offer else words[True])
        if used + offer.words <= max(room, _ALWAYS_WORDS) and not seen.issuperset(
            lines := offer.point.answer.split("\n")
        ):
            used += offer.words
            seen.update(lines)
            chosen[offer.section.file.name].append(offer.point)
    return chosen


def _offers(sections: Sequence[CourseSection], taken: Sequence[FilePoint]) -> Iterator[_Offer]:
    """Of one file."""
    reading = sections[0].file.reading
    prose = [one.text for section in sections for one in section.passages if one.kind in ("text", "heading")]
    terms, variables = Terms(prose), variables_in(reading.blocks)
    uses = Counter(word for text in prose for word in word_set(text))
    found = [(section, stretch) for section in sections for stretch in _stretches(section, taken, variables)]
    cues, begun = set[str](), set[tuple[str, ...]]()
    for section, whole in found:
        stretch, names = _without_filler(whole, terms)
        headings = tuple(section.headings)
        setting = Surroundings([reading.title, *headings], headings not in begun)
        begun.add(headings)
        for cue, lines in ways_to_ask(stretch, setting, names):
            if cue not in cues and not fault_in(cue, answer := rendered(lines)):
                cues.add(cue)
                point = FilePoint(cue, answer, lines[0].place, lines[0].place, section.topic, is_recall=True)
                yield _Offer(point, section, word_count(answer), _worth(stretch, uses))
                break


def _without_filler(stretch: Stretch, terms: Terms) -> tuple[Stretch, Names]:
    """A last sentence that names nothing only rounds its paragraph off."""
    lines = list(stretch.lines)
    names = terms.names_in([line.text if line.kind == "text" else "" for line in lines])
    while len(lines) > 2 and lines[-1].kind == "text" and not lines[-1].marker and not lines[-2].leads_in:
        if (
            names.by_line[len(lines) - 1]
            or re.search(f"{CODE}|{MATHS}|[0-9]", lines[-1].text)
            or not lines[-1].text.isascii()
        ):
            break
        lines.pop()
    return stretch._replace(lines=lines), names._replace(by_line=names.by_line[: len(lines)])


def _stretches(section: CourseSection, taken: Sequence[FilePoint], variables: set[str]) -> Iterator[Stretch]:
    """What a worked example says is true of its own figures only."""
    passages = section.passages
    if any(map(context.heads_an_example, section.headings[-1:])):
        return
    is_short = sum(word_count(passage.shown) for passage in passages) <= _FEWEST_WORDS_OF_PROSE
    here = [
        one
        for one in taken
        if passages[0].place <= one.place <= passages[-1].place + passages[-1].text.count("\n")
        or passages[0].place <= one.asked_at <= passages[-1].place
    ]
    taught = [word_set(f"{point.cue} {point.answer}") for point in here]

    def is_taught(line: ProseLine) -> bool:
        words = word_set(bare(line.text))
        return any(len(words & own) >= _TAUGHT * len(words) for own in taught)

    for stretch in stretches_of(list(lines_of(passages, variables)), is_taught):
        if stretch.lead and stretch.lead.asks and any(markdown(stretch.lead.text) in one.cue for one in here):
            continue
        is_terse = stretch.is_a_list or stretch.lead or (stretch.is_whole and is_short)
        fresh = sum(line.words for line in stretch.lines if not is_taught(line))
        is_named_list = (
            is_terse and len(stretch.lines) > 1 and fresh == stretch.words
        )  # such as three kinds of rock
        if is_named_list or fresh >= (_FEWEST_WORDS if is_terse else _FEWEST_WORDS_OF_PROSE):
            yield stretch


def _worth(stretch: Stretch, uses: Counter[str]) -> float:
    """For each of its words: recurring terms, emphasis and reasons count for it, and chat against."""
    text = " ".join(line.text for line in stretch.lines)
    recurring = sum(
        min(uses[word] - 1, 3) / 3 for word in word_set(text) if len(word) > 4 or not word.isascii()
    )
    signs = (
        2 * len(EXPLAINS.findall(text))
        + 3 * min(len(re.findall(EMPHASISED, text)), 2)
        + 3 * bool(stretch.lead)
    )
    against = 1.5 * len(CHATS.findall(text)) + 5 * (stretch.lines[0].follows_on and not stretch.lead)
    return (recurring + signs - against) / (stretch.words + _SLIGHT_WORDS)
