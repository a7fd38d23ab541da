"""Which of the offered recall points a course gets: one for each section, and more where they are good."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from weakspot.material.course import Course, CourseSection, SectionId
from weakspot.material.text import word_count
from weakspot.points.candidates import FilePoint
from weakspot.points.grounding import fault_in
from weakspot.points.recall.offers import RecallOffer, offers_of

SHARE_OF_THE_WORDS = 0.58  # all answers together, or studying them would be reading the course again
_ALWAYS_WORDS = 400  # a course this short is asked whole
# Below this grade, half the points or more are rejected. A short course has too few to be as choosy.
_LEAST_GRADE, _LEAST_IF_SHORT = 1.55, 0.75
_FOR_A_LINE, _LINES_THAT_COUNT = 0.25, 4


def recall_points(
    course: Course, by_patterns: Mapping[str, Sequence[FilePoint]]
) -> dict[str, list[FilePoint]]:
    """The chosen points, by file. Speech adds room only for each section's best point."""
    written = [section for section in course.sections if section.file.is_written]
    written_words = _words_in(written)
    all_words = written_words + _words_in(one for one in course.sections if not one.file.is_written)
    least = _LEAST_IF_SHORT if written_words <= _ALWAYS_WORDS else _LEAST_GRADE
    offers = [
        offer
        for name, sections in groupby(written, key=lambda section: section.file.name)
        for offer in offers_of(list(sections), by_patterns[name])
        if offer.grade >= least
    ]
    best, further = _best_of_each_section(list(_apart(sorted(offers, key=_promise, reverse=True))))
    used = sum(word_count(point.answer) for points in by_patterns.values() for point in points)
    best = _shortened(best, max(SHARE_OF_THE_WORDS * all_words, _ALWAYS_WORDS) - used)
    chosen, seen = list[tuple[RecallOffer, FilePoint]](), set[str]()
    for group, words in ((best, all_words), (further, written_words)):
        room = max(SHARE_OF_THE_WORDS * words, _ALWAYS_WORDS)
        for offer in group:
            point = offer.point()
            lines, size = point.answer.split("\n"), word_count(point.answer)
            if used + size <= room and not seen.issuperset(lines):
                used += size
                seen.update(lines)
                chosen.append((offer, point))
    by_file = defaultdict[str, list[FilePoint]](list)
    for offer, point in sorted(
        chosen, key=lambda pair: (pair[1].place, pair[0].asking.lines[0].covers.start)
    ):
        by_file[offer.section.file.name].append(point)
    return by_file


def _promise(offer: RecallOffer) -> float:
    """Of two that are about as good, the one that teaches more goes first."""
    return offer.grade + _FOR_A_LINE * min(len(offer.asking.lines), _LINES_THAT_COUNT)


def _apart(ranked: Iterable[RecallOffer]) -> Iterator[RecallOffer]:
    """Those that are sound, and have neither the cue of a better one nor a line of its answer."""
    taken, asked = set[tuple[SectionId, int]](), set[tuple[str, str]]()
    for offer in ranked:
        if taken.isdisjoint(lines := offer.taken_lines()):
            point = offer.point()
            cue = (offer.section.file.name, point.cue.casefold())
            if cue not in asked and not fault_in(point.cue, point.answer):
                taken |= lines
                asked.add(cue)
                yield offer


def _shortened(offers: Sequence[RecallOffer], room: float) -> list[RecallOffer]:
    """A short point for every section is better than a long one for some. The least worthy are cut first."""
    excess, kept = sum(offer.words for offer in offers) - room, []
    for offer in reversed(offers):
        kept.append(offer.briefly() if excess > 0 else offer)
        excess -= offer.words - kept[-1].words
    return kept[::-1]


def _words_in(sections: Iterable[CourseSection]) -> int:
    return sum(word_count(passage.shown) for section in sections for passage in section.passages)


def _best_of_each_section(ranked: Sequence[RecallOffer]) -> tuple[list[RecallOffer], list[RecallOffer]]:
    """Those offers, and then the others, each in the order given."""
    best = {offer.section.id: offer for offer in reversed(ranked)}
    return (
        [offer for offer in ranked if offer is best[offer.section.id]],
        [offer for offer in ranked if offer is not best[offer.section.id]],
    )
