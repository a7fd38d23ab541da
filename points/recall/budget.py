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
from weakspot.points.recall.cues import Asking, Surroundings, ways_to_ask
from weakspot.points.recall.lines import ProseLine, lines_of, rendered
from weakspot.points.recall.signs import CHATS, EXPLAINS
from weakspot.points.recall.stretches import Stretch, stretches_of
from weakspot.points.recall.terms import Names, Terms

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
    is_slight: bool  # a line or two on a slide are more often a subtitle than what its title means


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
    if words[True] > _ALWAYS_WORDS:
        offers = [offer for offer in offers if not offer.is_slight]
    offers.sort(key=lambda offer: -offer.worth)
    best = {offer.section.id: offer for offer in reversed(offers)}
    further = [offer for offer in offers if offer is not best[offer.section.id]]
    firsts = [offer for offer in offers if offer is best[offer.section.id]]
    chosen, seen = defaultdict[str, list[FilePoint]](list), set[str]()
    for group, counted in ((firsts, words.total()), (further, words[True])):
        room = max(SHARE_OF_THE_WORDS * counted, _ALWAYS_WORDS)
        for offer in group:
            lines = offer.point.answer.split("\n")
            if used + offer.words <= room and not seen.issuperset(lines):
                used += offer.words
                seen.update(lines)
                chosen[offer.section.file.name].append(offer.point)
    return chosen


def _offers(sections: Sequence[CourseSection], taken: Sequence[FilePoint]) -> Iterator[_Offer]:
    """The recall points that one file could give."""
    reading = sections[0].file.reading
    variables = variables_in(reading.blocks)
    lines = {section.id: list(lines_of(section.passages, variables)) for section in sections}
    prose = [line.text for own in lines.values() for line in own if line.kind == "text"]
    terms = Terms([*dict.fromkeys(name for section in sections for name in section.headings), *prose])
    cues, begun = set[str](), set[tuple[str, ...]]()
    for section in sections:
        headings = tuple(section.headings)
        for whole in _stretches(section, lines[section.id], taken):
            stretch, names = _without_filler(whole, terms)
            ways = ways_to_ask(
                stretch, Surroundings([reading.title, *headings], headings not in begun), names
            )
            begun.add(headings)
            fair = (one for one in ways if one.cue not in cues and not fault_in(one.cue, rendered(one.lines)))
            if asking := next(fair, None):
                cues.add(asking.cue)
                yield _offer(section, stretch, asking, terms)


def _offer(section: CourseSection, stretch: Stretch, asking: Asking, terms: Terms) -> _Offer:
    answer, place = rendered(asking.lines), asking.lines[0].place
    is_brief = not stretch.lead and len(asking.lines) < 3 and stretch.words < _FEWEST_WORDS_OF_PROSE
    return _Offer(
        FilePoint(asking.cue, answer, place, place, section.topic, is_recall=True),
        section,
        word_count(answer),
        _worth(stretch, terms),
        is_slight=is_brief and section.file.reading.kind == "slides",
    )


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


def _stretches(
    section: CourseSection, lines: Sequence[ProseLine], taken: Sequence[FilePoint]
) -> Iterator[Stretch]:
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
        words = word_set(bare(line.text)) if taught else set()
        return any(len(words & own) >= _TAUGHT * len(words) for own in taught)

    for stretch in stretches_of(lines, is_taught):
        if stretch.lead and stretch.lead.asks and any(markdown(stretch.lead.text) in one.cue for one in here):
            continue
        is_terse = stretch.is_a_list or stretch.lead or (stretch.is_whole and is_short)
        fresh = sum(line.words for line in stretch.lines if not is_taught(line))
        is_named_list = (
            is_terse and len(stretch.lines) > 1 and fresh == stretch.words
        )  # such as three kinds of rock
        if is_named_list or fresh >= (_FEWEST_WORDS if is_terse else _FEWEST_WORDS_OF_PROSE):
            yield stretch


def _worth(stretch: Stretch, terms: Terms) -> float:
    """For each of its words: recurring terms, emphasis and reasons count for it, and chat against."""
    text = " ".join(line.text for line in stretch.lines)
    recurring = terms.recurrence_in([line.text for line in stretch.lines if line.kind == "text"])
    signs = (
        2 * len(EXPLAINS.findall(text))
        + 3 * min(len(re.findall(EMPHASISED, text)), 2)
        + 3 * bool(stretch.lead)
    )
    against = 1.5 * len(CHATS.findall(text)) + 5 * (stretch.lines[0].follows_on and not stretch.lead)
    return (recurring + signs - against) / (stretch.words + _SLIGHT_WORDS)
