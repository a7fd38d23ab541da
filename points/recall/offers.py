"""The recall points that a file could give, each with how good it is likely to be."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from weakspot.material import context
from weakspot.material.course import CourseSection, SectionId
from weakspot.material.english import word_set
from weakspot.material.text import bare, is_wordy
from weakspot.points.candidates import FilePoint
from weakspot.points.patterns.examples import variables_in
from weakspot.points.recall.askings import askings_of
from weakspot.points.recall.cues import Asking, Surroundings
from weakspot.points.recall.lines import ProseLine, lines_of, rendered
from weakspot.points.recall.signs import names_two_things, stops_at_the_first
from weakspot.points.recall.stretches import Lines, are_names, gist_of, words_in
from weakspot.points.recall.terms import Vocabulary
from weakspot.points.recall.worth import grade_of

_FEWEST_WORDS = 7
_TAUGHT = 0.7  # of a line's words, in one point


class RecallOffer(NamedTuple):
    asking: Asking
    section: CourseSection
    grade: float

    @property
    def words(self) -> int:
        return words_in(self.asking.lines)

    def point(self) -> FilePoint:
        lines, section = self.asking.lines, self.section
        cue = self.asking.cue((section.file.reading.title, *section.headings))
        return FilePoint(cue, rendered(lines), lines[0].place, lines[0].place, section.topic, is_recall=True)

    def taken_lines(self) -> set[tuple[SectionId, int]]:
        """No other point may have these in its answer. A list of names leaves its items free."""
        lines = [] if self.asking.form == "names" else self.asking.lines
        return {(self.section.id, number) for line in lines for number in line.covers}

    def briefly(self) -> "RecallOffer":
        """With only its opening, for a course that has little room, unless its cue asks for two things."""
        gist = [] if names_two_things(self.asking.quoted) else gist_of(self.asking.lines)
        return self._replace(asking=self.asking._replace(lines=gist)) if gist else self


def offers_of(sections: Sequence[CourseSection], taken: Sequence[FilePoint]) -> Iterator[RecallOffer]:
    """What one file's sections offer, beyond the points that patterns have taken from them."""
    reading = sections[0].file.reading
    sections = list(filter(_states_facts, sections))
    variables = variables_in(reading.blocks)
    lines = {section.id: lines_of(section.passages, variables) for section in sections}
    vocabulary = Vocabulary([line.text for own in lines.values() for line in own if line.kind == "text"])
    begun = set[tuple[str, ...]]()
    for section in sections:
        path, here = (reading.title, *section.headings), _resting_on(section, taken)
        around = Surroundings(
            path[-1], path not in begun, reading.kind == "slides", _news_beside(here), vocabulary
        )
        for asking in _unambiguous(list(askings_of(lines[section.id], around))):
            if _says_enough(asking.lines, around) and not any(asking.asked in one.cue for one in here):
                yield RecallOffer(asking, section, grade_of(asking, lines[section.id], around))
        begun.add(path)


def _unambiguous(askings: Sequence[Asking]) -> list[Asking]:
    """Without a stem that two sentences begin with, since either ending would be right."""
    stems = {(one.quoted, one.lines[0].text) for one in askings if one.form == "stem"}
    uses = Counter(stem for stem, _ in stems)
    return [one for one in askings if one.form != "stem" or uses[one.quoted] == 1]


def _states_facts(section: CourseSection) -> bool:
    """What a worked example says is true of its own figures only."""
    is_an_example = any(map(context.heads_an_example, section.headings[-1:]))
    return not is_an_example and any(one.teaches and one.kind != "heading" for one in section.passages)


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
    if stops_at_the_first(" ".join(line.text for line in lines)):
        return False
    is_enough = len(lines) > 1 or (words_in(lines) >= _FEWEST_WORDS and is_wordy(lines[0].text))
    return are_names(lines) or (is_enough and around.is_news(lines))
