"""The recall points that a file could give, each with how much it seems worth learning."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from weakspot.material import context
from weakspot.material.course import CourseSection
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

_FEWEST_WORDS, _FEWEST_WORDS_OF_PROSE = 6, 20
_SLIGHT_WORDS = 30  # so that a short stretch must be richer than a long one
_TAUGHT = 0.7  # of a line's words, in one point


class RecallOffer(NamedTuple):
    point: FilePoint
    section: CourseSection
    words: int
    worth: float
    is_slight: bool  # a line or two on a slide are more often a subtitle than what its title means


def offers_of(sections: Sequence[CourseSection], taken: Sequence[FilePoint]) -> Iterator[RecallOffer]:
    """What one file's sections offer, beyond the points that patterns have taken from them."""
    reading = sections[0].file.reading
    sections = list(filter(_states_facts, sections))
    variables = variables_in(reading.blocks)
    lines = {section.id: list(lines_of(section.passages, variables)) for section in sections}
    prose = [line.text for own in lines.values() for line in own if line.kind == "text"]
    terms = Terms([*dict.fromkeys(name for section in sections for name in section.headings), *prose])
    cues, begun = set[str](), set[tuple[str, ...]]()
    for section in sections:
        headings = tuple(section.headings)
        for whole in _stretches(section, lines[section.id], taken):
            stretch, names = _without_filler(whole, terms)
            around = Surroundings([reading.title, *headings], is_first=headings not in begun)
            ways = ways_to_ask(stretch, around, names)
            begun.add(headings)
            fair = (one for one in ways if one.cue not in cues and not fault_in(one.cue, rendered(one.lines)))
            if asking := next(fair, None):
                cues.add(asking.cue)
                yield _offer(section, stretch, asking, terms)


def _states_facts(section: CourseSection) -> bool:
    """What a worked example says is true of its own figures only."""
    is_an_example = any(map(context.heads_an_example, section.headings[-1:]))
    return not is_an_example and any(one.teaches and one.kind != "heading" for one in section.passages)


def _offer(section: CourseSection, stretch: Stretch, asking: Asking, terms: Terms) -> RecallOffer:
    answer, place = rendered(asking.lines), asking.lines[0].place
    is_brief = not stretch.lead and len(asking.lines) < 3 and stretch.words < _FEWEST_WORDS_OF_PROSE
    return RecallOffer(
        FilePoint(asking.cue, answer, place, place, section.topic, is_recall=True),
        section,
        word_count(answer),
        _worth(stretch, terms),
        is_slight=is_brief and section.file.reading.kind == "slides",
    )


def _without_filler(stretch: Stretch, terms: Terms) -> tuple[Stretch, Names]:
    """The stretch, less any last sentences that name nothing and only round it off, and what it names."""
    lines = list(stretch.lines)
    names = terms.names_in([line.text if line.kind == "text" else "" for line in lines])
    while len(lines) > 2 and lines[-1].kind == "text" and not lines[-1].marker and not lines[-2].leads_in:
        if (
            names.by_line[len(lines) - 1]
            or lines[-2].runs_on
            or re.search(f"{CODE}|{MATHS}|[0-9]", lines[-1].text)
            or not lines[-1].text.isascii()
        ):
            break
        lines.pop()
    return stretch._replace(lines=lines), names._replace(by_line=names.by_line[: len(lines)])


def _stretches(
    section: CourseSection, lines: Sequence[ProseLine], taken: Sequence[FilePoint]
) -> Iterator[Stretch]:
    """The section's stretches that say enough which no point has yet."""
    passages = section.passages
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
        # Such as three kinds of rock, however few the words.
        is_named_list = is_terse and len(stretch.lines) > 1 and fresh == stretch.words
        if is_named_list or fresh >= (_FEWEST_WORDS if is_terse else _FEWEST_WORDS_OF_PROSE):
            yield stretch


def _worth(stretch: Stretch, terms: Terms) -> float:
    """Worth per word. Recurring terms, emphasis and reasons count for a stretch, and chat against it."""
    text = " ".join(line.text for line in stretch.lines)
    recurring = terms.recurrence_in([line.text for line in stretch.lines if line.kind == "text"])
    signs = (
        2 * len(EXPLAINS.findall(text))
        + 3 * min(len(re.findall(EMPHASISED, text)), 2)
        + 3 * bool(stretch.lead)
    )
    against = 1.5 * len(CHATS.findall(text)) + 5 * (stretch.lines[0].follows_on and not stretch.lead)
    return (recurring + signs - against) / (stretch.words + _SLIGHT_WORDS)
