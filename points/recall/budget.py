"""Which of the offered recall points a course gets: one for each section, and more for the richest."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from weakspot.material.course import Course, CourseSection
from weakspot.material.text import word_count
from weakspot.points.candidates import FilePoint
from weakspot.points.recall.offers import RecallOffer, offers_of

SHARE_OF_THE_WORDS = 0.56  # all answers together, or studying them would be reading the course again
_ALWAYS_WORDS = 400  # a course this short is asked whole


def recall_points(
    course: Course, by_patterns: Mapping[str, Sequence[FilePoint]]
) -> dict[str, list[FilePoint]]:
    """The chosen points, by file. Speech adds room only for each section's best point."""
    written = [section for section in course.sections if section.file.is_written]
    written_words = _words_in(written)
    all_words = written_words + _words_in(one for one in course.sections if not one.file.is_written)
    offers = [
        offer
        for name, sections in groupby(written, key=lambda section: section.file.name)
        for offer in offers_of(list(sections), by_patterns[name])
        if written_words <= _ALWAYS_WORDS or not offer.is_slight
    ]
    best, further = _best_of_each_section(offers)
    used = sum(word_count(point.answer) for points in by_patterns.values() for point in points)
    best = _shortened(best, max(SHARE_OF_THE_WORDS * all_words, _ALWAYS_WORDS) - used)
    chosen, seen = defaultdict[str, list[FilePoint]](list), set[str]()
    for group, words in ((best, all_words), (further, written_words)):
        room = max(SHARE_OF_THE_WORDS * words, _ALWAYS_WORDS)
        for offer in group:
            lines = offer.point.answer.split("\n")
            if used + offer.words <= room and not seen.issuperset(lines):
                used += offer.words
                seen.update(lines)
                chosen[offer.section.file.name].append(offer.point)
    return chosen


def _shortened(offers: Sequence[RecallOffer], room: float) -> list[RecallOffer]:
    """A short point for every section is better than a long one for some. The least worthy are cut first."""
    excess, kept = sum(offer.words for offer in offers) - room, []
    for offer in reversed(offers):
        kept.append(offer.briefly if offer.briefly and excess > 0 else offer)
        excess -= offer.words - kept[-1].words
    return kept[::-1]


def _words_in(sections: Iterable[CourseSection]) -> int:
    return sum(word_count(passage.shown) for section in sections for passage in section.passages)


def _best_of_each_section(offers: Iterable[RecallOffer]) -> tuple[list[RecallOffer], list[RecallOffer]]:
    """Those offers, and then the others, each with the worthiest first."""
    ranked = sorted(offers, key=lambda offer: -offer.worth)
    best = {offer.section.id: offer for offer in reversed(ranked)}
    return (
        [offer for offer in ranked if offer is best[offer.section.id]],
        [offer for offer in ranked if offer is not best[offer.section.id]],
    )
