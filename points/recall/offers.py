"""The recall points that a file could give, each with how much it seems worth learning."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from weakspot.material import context
from weakspot.material.course import CourseSection
from weakspot.material.english import word_set
from weakspot.material.language import language_of, stop_words
from weakspot.material.text import EMPHASISED, bare, is_wordy, unemphasised, word_count
from weakspot.points.candidates import FilePoint
from weakspot.points.grounding import fault_in
from weakspot.points.patterns.examples import variables_in
from weakspot.points.recall.askings import Surroundings, askings_of
from weakspot.points.recall.cues import Asking, parts_of
from weakspot.points.recall.lines import ProseLine, lines_of, rendered
from weakspot.points.recall.signs import CHATS, EXPLAINS
from weakspot.points.recall.stretches import Lines, are_names, gist_of, words_in

_FEWEST_WORDS, _FEWEST_WORDS_ON_A_SLIDE, _FEWEST_WORDS_UNDER_A_TITLE = 7, 10, 20
_SLIGHT_WORDS = 30  # so that a short answer must be richer than a long one
_TAUGHT = 0.7  # of a line's words, in one point


class RecallOffer(NamedTuple):
    point: FilePoint
    section: CourseSection
    words: int
    worth: float
    is_slight: bool  # a line or two on a slide are more often a subtitle than what its title means
    briefly: "RecallOffer | None" = None  # with only its opening, for a course that has little room


def offers_of(sections: Sequence[CourseSection], taken: Sequence[FilePoint]) -> Iterator[RecallOffer]:
    """What one file's sections offer, beyond the points that patterns have taken from them."""
    reading = sections[0].file.reading
    sections = list(filter(_states_facts, sections))
    variables = variables_in(reading.blocks)
    lines = {section.id: list(lines_of(section.passages, variables)) for section in sections}
    uses = _uses([bare(line.text) for own in lines.values() for line in own if line.kind == "text"])
    cues, begun = set[str](), set[tuple[str, ...]]()
    for section in sections:
        path = (reading.title, *section.headings)
        here = _resting_on(section, taken)
        around = Surroundings(path[-1], path not in begun, _news_beside(here))
        for asking in askings_of(lines[section.id], around):
            cue, answer, place = asking.cue(path), rendered(asking.lines), asking.lines[0].place
            is_asked = cue.casefold() in cues or any(asking.asked in one.cue for one in here)
            if is_asked or not _says_enough(asking.lines, around) or fault_in(cue, answer):
                continue
            cues.add(cue.casefold())
            only_opens = bool(here) and len(asking.lines) == 1 and asking.names(path[-1])  # a table, say
            is_slight = (reading.kind == "slides" or only_opens) and _is_slight(asking, path[-1])
            point = FilePoint(cue, answer, place, place, section.topic, is_recall=True)
            offer = RecallOffer(point, section, word_count(answer), _worth(asking.lines, uses), is_slight)
            if lines_kept := gist_of(asking.lines):
                gist = rendered(lines_kept)
                brief = point._replace(cue=asking._replace(lines=lines_kept).cue(path), answer=gist)
                offer = offer._replace(briefly=offer._replace(point=brief, words=word_count(gist)))
            yield offer
        begun.add(path)


def _states_facts(section: CourseSection) -> bool:
    """What a worked example says is true of its own figures only."""
    is_an_example = any(map(context.heads_an_example, section.headings[-1:]))
    return not is_an_example and any(one.teaches and one.kind != "heading" for one in section.passages)


def _uses(sentences: Sequence[str]) -> Counter[str]:
    """In how many sentences each telling word is."""
    common = stop_words(language_of(" ".join(sentences)))
    telling = (" ".join(word for word in text.split() if word.casefold() not in common) for text in sentences)
    return Counter(part for text in telling for part in parts_of(text))


def _resting_on(section: CourseSection, points: Sequence[FilePoint]) -> list[FilePoint]:
    passages = section.passages
    start, last = passages[0].place, passages[-1].place
    end = last + passages[-1].text.count("\n")
    return [one for one in points if start <= one.place <= end or start <= one.asked_at <= last]


def _news_beside(points: Sequence[FilePoint]) -> Callable[[Lines], bool]:
    """A test of whether most of some lines are in none of these points."""
    taught = [word_set(f"{point.cue} {point.answer}") for point in points]

    def is_taught(line: ProseLine) -> bool:
        words = word_set(bare(line.text)) if taught else set()
        return any(len(words & own) >= _TAUGHT * len(words) for own in taught)

    return lambda lines: words_in([*filter(is_taught, lines)]) * 2 < words_in(lines)


def _says_enough(lines: Lines, around: Surroundings) -> bool:
    """A list of names is worth asking even if each of them has a point."""
    is_enough = len(lines) > 1 or (words_in(lines) >= _FEWEST_WORDS and is_wordy(lines[0].text))
    return are_names(lines) or (is_enough and around.is_news(lines))


def _is_slight(asking: Asking, title: str) -> bool:
    lines = asking.lines
    if asking.names(title) and title.casefold() not in bare(lines[0].text).casefold():
        return len(lines) < 3 and words_in(lines) < _FEWEST_WORDS_UNDER_A_TITLE
    return len(lines) == 1 and words_in(lines) < _FEWEST_WORDS_ON_A_SLIDE


def _worth(lines: Lines, uses: Counter[str]) -> float:
    """Worth per word. Recurring words, emphasis and reasons count for an answer, and chat against it."""
    text = " ".join(line.text for line in lines if line.kind == "text")
    recurring = sum(min(uses[part] - 1, 3) / 6 for part in parts_of(unemphasised(text)) if uses[part])
    signs = 2 * len(EXPLAINS.findall(text)) + 3 * min(len(re.findall(EMPHASISED, text)), 2)
    return (recurring + signs - 1.5 * len(CHATS.findall(text))) / (words_in(lines) + _SLIGHT_WORDS)
