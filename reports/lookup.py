"""What a subject's material says on a topic, in its own words, or that it says nothing."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from weakspot.engine.questions import choices
from weakspot.home.words import letters_in, shorten
from weakspot.material.course import Course, CourseSection
from weakspot.material.excerpts import Statement, excerpt, statements_of, with_what_it_needs
from weakspot.material.passages import Passage, around, folded, holds
from weakspot.material.reading import File
from weakspot.material.search import Hit, Ranking, Searchable, search
from weakspot.trackers.markup import GAP, plain
from weakspot.trackers.model import BY_OCR, NOT_READ, Point, Tracker
from weakspot.trackers.sources import Source, read_sources
from weakspot.tutor.briefs import statement

# What only captions say is heard, and so unverified. What is asked is part of a question, and may be false.
# What is scanned was read off a picture by OCR.
Standing = Literal["written", "heard", "asked", "scanned"]
Spoils = Callable[[str, str, str], bool]  # takes a statement, its source, and the text of its section

_WORTH: dict[Standing, float] = {"written": 1, "scanned": 0.9, "heard": 0.7, "asked": 0.3}
_STATED = ("written", "scanned")
_MOST_QUOTES, _LEAST_OF_THE_BEST = 6, 0.45
_FOR_CONTEXT = 0.3  # what any statement of a section is worth, where the best match of all is worth 1 more
_HALVED_AFTER = 1000  # letters, so that one long section leaves room for others
_USUAL_LETTERS = 1750  # what is only near may take all the room that there is
_LETTERS_AROUND_A_QUOTE, _LETTERS_BETWEEN = 25, 4


@dataclass
class Quote:
    text: str
    source: str
    heading: str = ""
    standing: Standing = "written"


class Quoted(NamedTuple):
    quotes: list[Quote]  # the best first
    withheld: int  # statements that would have been among them
    is_near: bool  # they have only part of what was asked
    is_a_name: bool  # the topic is one, and not a whole question
    unknown: Sequence[str]  # the topic's words that the material never uses
    too_long: str  # the source of a match, if none was short enough to quote


class _Quotable(NamedTuple):
    text: Searchable
    source: Callable[[int], object]  # of the statement at a place
    standing: Standing = "written"

    @property
    def heading(self) -> str:
        return shorten(self.text.heading.rpartition("\n")[2])

    @property
    def whole(self) -> str:
        return "\n".join([self.text.heading, *(one.text for one in self.text.statements)])

    def source_of(self, index: int) -> str:
        return str(self.source(self.text.statements[index].place))

    def is_secret(self, index: int, spoils: Spoils) -> bool:
        """A formula or code is withheld with the sentence that introduces it."""
        statements = self.text.statements
        is_introduced = index and statements[index].is_display and not statements[index - 1].is_display
        both = (index, index - 1) if is_introduced else (index,)
        return any(spoils(statements[n].text, self.source_of(n), self.whole) for n in both)


def quotes_on(topic: str, course: Course, tracker: Tracker, letters: int, spoils: Spoils | None) -> Quoted:
    """Excerpts of the sections and rows that best match a term or a question, in so many letters of JSON."""
    rows = [row for row in tracker.points.values() if row.askable and row.answer and not row.is_exercise]
    corrected = {
        file.source(one.place)
        for row in rows
        if "corrected" in row.status
        for file, one in _cited(row, course)
    }
    every = [one for section in course.sections for one in _of_section(section, corrected)]
    every += [_of_row(row) for row in rows if "corrected" in row.status or not _is_stated(row, course)]
    ranking = search(topic, [one.text for one in every])
    hits, is_near = _worth_quoting(ranking, every)
    found = [every[hit.number] for hit in hits]
    letters = letters if is_near else min(letters, _USUAL_LETTERS)
    quotes, withheld = [], 0
    for one, hit, chosen in zip(found, hits, _chosen(found, hits, letters), strict=True):
        safe = [n for n in chosen if not (spoils and one.is_secret(n, spoils))]
        withheld += len(chosen) - len(safe)
        if safe:
            text = excerpt(one.text.statements, safe, is_speech=one.standing == "heard")
            heading = "" if spoils and spoils(one.heading, "", one.whole) else one.heading
            source = one.source_of(max(safe, key=hit.scores.__getitem__))
            quotes.append(Quote(text, source, heading, one.standing))
    unknown = [one.word for one in ranking.terms if not (one.forms or one.relatives or one.is_common)]
    places = [one.source_of(0) for one in found]
    return Quoted(
        quotes,
        withheld,
        is_near,
        ranking.is_a_name,
        unknown,
        "" if quotes or withheld else "".join(places[:1]),
    )


def _of_section(section: CourseSection, corrected: set[Source]) -> Iterator[_Quotable]:
    """The row is the truth, so a passage whose row the learner corrected is left out."""
    file = section.file
    is_paged = file.reading.unit in ("page", "slide", "cell")
    passages = [
        one
        for one in section.passages
        if one.kind != "heading" and file.source(one.place) not in corrected
        if not (is_paged and _is_a_label(one))
    ]
    standings: dict[str, Standing] = {
        "fact": "written",
        "speech": "heard",
        "question": "asked",
        "figure": "scanned",
    }
    heading = "\n".join(section.headings[-2:]) or file.reading.title * file.is_written
    for purpose, standing in standings.items():
        alike = [one for one in passages if one.purpose == purpose]
        if standing == "written" and any(file.reading.is_a_scan(one.place) for one in alike):
            standing = "scanned"
        if statements := list(statements_of(alike, by_line=file.reading.unit == "L")):
            yield _Quotable(Searchable(heading, statements, file.name), file.source, standing)


def _is_a_label(passage: Passage) -> bool:
    """Such as a figure on a chart's axis."""
    is_loose = passage.kind == "text" and not passage.marker
    return is_loose and (len(passage.shown) <= 2 or not any(map(str.isalpha, passage.shown)))


def _cited(row: Point, course: Course) -> Iterator[tuple[File, Passage]]:
    for source in read_sources(row.source):
        if source.unit and (file := course.file_named(source.file)):
            yield from ((file, one) for one in around(file.reading.passages, source.unit, source.number))


def _is_stated(row: Point, course: Course) -> bool:
    """Whether the sections that the row cites have its answer, so that quoting it would repeat them."""
    cited = {
        (file.name, one.section): CourseSection(file, one.section, 0) for file, one in _cited(row, course)
    }
    stated = (
        one.shown
        for section in cited.values()
        for one in section.passages
        if one.teaches or one.purpose == "figure"
    )
    return holds("\n".join(stated), row.answer)


def _of_row(row: Point) -> _Quotable:
    named = [
        row.source.partition("; ")[0] or row.id,
        *(one for one in row.status if one in (*NOT_READ, BY_OCR)),
    ]
    has_code = "`" in row.cue + row.answer and GAP not in row.cue and not choices(row.cue)
    text = f"{row.cue}\n{row.answer}" if has_code else statement(row)
    return _Quotable(Searchable(plain(row.topic), [Statement(text)]), lambda _: ", ".join(named))


def _worth_quoting(ranking: Ranking, every: Sequence[_Quotable]) -> tuple[list[Hit], bool]:
    """The best hits, and whether they are only near."""
    on_it, near_it = ranking.on_it, ranking.near_it
    weighed = [hit._replace(score=hit.score * _WORTH[every[hit.number].standing]) for hit in ranking.hits]
    weighed.sort(key=lambda hit: -hit.score)
    if ranking.is_a_name:
        weighed = [hit for hit in weighed if hit.share >= near_it]
    written = [hit for hit in weighed if every[hit.number].standing in _STATED][:_MOST_QUOTES]
    most = max((hit.share for hit in written), default=0)
    kept = [hit for hit in written if hit.score >= _LEAST_OF_THE_BEST * written[0].score]
    # Anything else must have more of the topic than what is written does.
    others = [
        hit for hit in weighed if every[hit.number].standing not in _STATED and hit.share > max(most, near_it)
    ]
    if most < near_it and not others:
        return [], False
    kept = sorted([*kept, *others[: 1 if kept else 2]], key=lambda hit: -hit.score)
    return kept, not any(hit.share >= on_it for hit in kept if every[hit.number].standing != "asked")


def _chosen(found: Sequence[_Quotable], hits: Sequence[Hit], letters: int) -> list[set[int]]:
    """For each section, the statements to quote: the best of the best sections, while there is room."""
    best = max((score for hit in hits for score in hit.scores), default=0) or 1
    worth = {}
    for at, hit in enumerate(hits):
        above = 0  # the letters of the section's better statements
        for n in sorted(range(len(hit.scores)), key=lambda n: -hit.scores[n]):
            worth[at, n] = hit.score * (_FOR_CONTEXT + hit.scores[n] / best) / (1 + above / _HALVED_AFTER)
            above += len(found[at].text.statements[n].text)
    chosen, seen = [set[int]() for _ in hits], set[str]()
    for at, n in sorted(worth, key=lambda pair: -worth[pair]):
        statements = found[at].text.statements
        if not chosen[at] and folded(statements[n].text) in seen:
            continue
        label = letters_in([found[at].source_of(n), found[at].heading]) + _LETTERS_AROUND_A_QUOTE
        for group in (with_what_it_needs(statements, n), {n}):
            texts = [statements[index].text for index in group - chosen[at]]
            size = sum(letters_in(text) + text.count("\n") + _LETTERS_BETWEEN for text in texts)
            size += 0 if chosen[at] else label
            if size <= letters:
                letters -= size
                chosen[at] |= group
                seen.update(map(folded, texts))
                break
    return chosen
