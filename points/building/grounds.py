"""Where a model's answer comes from: the sources' own words, or its own on the strength of named passages."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from itertools import groupby, pairwise, product
from typing import NamedTuple

from weakspot.material.course import CourseSection
from weakspot.material.english import FUNCTION_WORDS, NEGATIONS, NUMBER_WORDS, word_set
from weakspot.material.exams.figures import points_at_a_figure
from weakspot.material.passages import SPAN_JOINT, Passage, folded, holds, opens_in
from weakspot.material.text import UNREAD, bare, sentences
from weakspot.points.building.pictures import SectionFigure, figures_by_label
from weakspot.points.grounding import fault_in, rests_on_a_hole
from weakspot.trackers.markup import MATHS, escape, plain
from weakspot.trackers.sources import Source
from weakspot.tutor.guards import needs_its_page
from weakspot.tutor.markup import as_cell
from weakspot.tutor.points import WrittenPoint
from weakspot.tutor.working import figures_in

_JOINT = re.compile(r"\s+(?:…|\.\.\.|\[(?:…|\.\.\.)\])\s+")
_ENUMERATORS = re.compile(r"(?m)(?:^|(?<=\s))\(?\d[.)](?=\s)")
_NEGATION = re.compile(rf"\b(?:{'|'.join(sorted(NEGATIONS))}|cannot|t)\b|[不没無无非未]")  # "t" of "isn't"
_LONGEST_QUESTION, _LONGEST_ANSWER = 900, 1500  # letters
_SHORT_WORDS = 3  # an answer to a new case may be no more than "it falls"
_SUPPORTED, _WRITTEN = 0.25, 0.6  # of an answer's words in its passages, and of those, in the written ones


class Ungrounded(Exception):
    """A point is refused. The message is the reason, for its maker."""


class GroundedPoint(NamedTuple):
    cue: str
    answer: str
    sources: Sequence[Source]
    sections: Sequence[CourseSection]
    is_inferred: bool
    is_unverified: bool
    shows: SectionFigure | None = None  # with its question
    read_from: SectionFigure | None = None


class _Quote(NamedTuple):
    text: str
    section: CourseSection
    passage: Passage


def ground(point: WrittenPoint, labelled: Mapping[str, CourseSection]) -> GroundedPoint:
    """The point with its sources. Raises Ungrounded if the passages that it cites don't bear it out."""
    figures = figures_by_label(labelled)
    labels = list(dict.fromkeys(one[:-1] if one in figures else one for one in (point.passage, *point.also)))
    if strays := [label for label in labels if label not in labelled]:
        raise Ungrounded(f"it cites {strays[0][:20] or 'no label'}, which is not among the passages")
    if len(point.question) > _LONGEST_QUESTION or len(point.answer) > _LONGEST_ANSWER:
        raise Ungrounded("it is too long for one idea; split it")
    cited = sorted((labelled[label] for label in labels), key=lambda section: not section.file.is_written)
    cue, answer = as_cell(point.question), _JOINT.sub(SPAN_JOINT, point.answer)
    if needs_its_page(point.question) or (len(point.question.split()) < 3 and point.question.isascii()):
        raise Ungrounded("its question is not clear without the page")
    if fault := fault_in(cue, as_cell(answer)):
        raise Ungrounded(fault)
    if figures and (seen := _as_seen(point, cue, as_cell(answer), cited, figures)):
        return seen
    if rests_on_a_hole(cue, as_cell(answer), [one.text for section in cited for one in section.passages]):
        raise Ungrounded(
            f"it rests on a sentence with a part that could not be read ({UNREAD}); leave it out"
        )
    # As Markdown first, and then to the letter, since a source may have asterisks of its own.
    for written in (as_cell(answer), escape(answer)):
        if quotes := _quotes(written, cited):
            _check_joints(written, cited)
            return _as_read(cue, quotes)
    if any(
        one.purpose == "doubt" and holds(one.shown, escape(answer))
        for section in cited
        for one in section.passages
    ):
        raise Ungrounded("its answer is only a choice or a myth, which nothing says is right")
    return _as_inferred(cue, as_cell(answer), cited)


def _as_seen(
    point: WrittenPoint,
    cue: str,
    answer: str,
    cited: Sequence[CourseSection],
    figures: Mapping[str, SectionFigure],
) -> GroundedPoint | None:
    """None unless the point rests on a picture. Code can't check it against that, so it is inferred."""
    if stray := next((one for one in (point.read_from, point.shows) if one and one not in figures), None):
        raise Ungrounded(f"it names {stray[:20]}, which is not among the pictures")
    named = [point.read_from, point.shows, point.passage, *point.also]
    own = [
        label
        for label, one in figures.items()
        if one.section.id == cited[0].id and one.section.is_only_pictures
    ]
    if not (label := next((one for one in (*named, *own) if one in figures), None)):
        return None
    seen, shown = figures[label], figures.get(point.shows)
    if any(re.search(rf"\b{one}\b", f"{point.question} {point.answer}") for one in figures):
        raise Ungrounded("it names a picture by its label, which the learner never sees")
    if not shown and points_at_a_figure(point.question):
        raise Ungrounded("its question speaks of a picture; name that in shows, or ask it without")
    if shown and any(holds(one.text, answer) for one in shown.figure.labels):
        raise Ungrounded("its answer is written on the picture that it shows")
    pictured = [one for one in (seen, shown) if one]
    sections = {one.id: one for one in (*(it.section for it in pictured), *cited)}
    others = (one for one in cited if all(one.id != it.section.id for it in pictured))
    sources = [one.source for one in pictured] + [_source_in(one, word_set(plain(answer))) for one in others]
    return GroundedPoint(
        cue,
        answer,
        [*dict.fromkeys(sources)],
        [*sections.values()],
        is_inferred=True,
        is_unverified=False,
        shows=shown,
        read_from=seen,
    )


def _check_joints(answer: str, cited: Sequence[CourseSection]) -> None:
    """Two spans of one sentence may not have a "not" left out between them."""
    if SPAN_JOINT not in answer:
        return
    spans = [folded(plain(span)) for span in answer.split(SPAN_JOINT)]
    passages = (one for section in cited for one in section.passages)
    texts = [folded(bare(sentence)) for one in passages for sentence, _ in sentences(one.text, 0)]
    for (before, after), text in product(pairwise(spans), texts):
        left_out = re.search(f"{re.escape(before)}(.*?){re.escape(after.rstrip(' .'))}", text)
        if left_out and _NEGATION.search(left_out[1]):
            raise Ungrounded("it leaves out a negation between two pieces of one sentence")


def _quotes(answer: str, sections: Sequence[CourseSection]) -> list[list[_Quote]] | None:
    """For each span, where each of its lines is. None unless all are found."""
    spans = []
    for span in answer.split(SPAN_JOINT):
        lines = [_quote(line, sections) for line in span.split("\n") if line.strip()]
        if not lines or not all(lines):
            return None
        spans.append([line for line in lines if line])
    return spans


def _quote(line: str, sections: Sequence[CourseSection]) -> _Quote | None:
    for section in sections:
        passages = [one for one in section.passages if one.purpose != "doubt"]
        for at, passage in enumerate(passages):
            if opens_in(passage.shown, line) and holds("\n".join(one.shown for one in passages[at:]), line):
                return _Quote(line, section, passage)
    return None


def _as_read(cue: str, spans: Sequence[Sequence[_Quote]]) -> GroundedPoint:
    """A point in its sources' words. Lines from another section, or out of order, start a new span."""
    parts: list[list[_Quote]] = []
    for span in spans:
        for _, group in groupby(span, key=lambda quote: quote.section.id):
            own = list(group)
            is_in_order = all(quote.passage.place >= own[0].passage.place for quote in own)
            parts += [own] if is_in_order else [[quote] for quote in own]
    answer = SPAN_JOINT.join("\n".join(quote.text for quote in part) for part in parts)
    firsts = {part[0].section.id: part[0] for part in reversed(parts)}
    cited = [part[0] for part in parts if firsts[part[0].section.id] is part[0]]
    sources = list(dict.fromkeys(quote.section.file.source(quote.passage.place) for quote in cited))
    sections = [quote.section for quote in cited]
    is_unverified = not all(section.file.is_written for section in sections)
    return GroundedPoint(cue, answer, sources, sections, is_inferred=False, is_unverified=is_unverified)


def _as_inferred(cue: str, answer: str, cited: Sequence[CourseSection]) -> GroundedPoint:
    text = " ".join(f"{section.title} {section.text}" for section in cited)
    words, given = word_set(plain(answer)), word_set(text)
    whole = words | word_set(plain(cue))
    is_answer_adrift = len(words & given) < _SUPPORTED * (len(words) - _SHORT_WORDS)
    if is_answer_adrift or len(whole & given) < _SUPPORTED * len(whole):
        raise Ungrounded("it shares too few words with the passages that it cites; keep closer to them")
    stated = _figures(_ENUMERATORS.sub("", re.sub(MATHS, "", answer)))
    if new := stated - _figures(f"{text} {cue}", spelt=True):
        raise Ungrounded(
            f"the figure {min(new)} is neither in its question nor in the passages that it cites"
        )
    _check_spelt_figures(plain(answer), f"{text} {cue}")
    in_print = word_set(" ".join(f"{one.title} {one.text}" for one in cited if one.file.is_written))
    is_unverified = not in_print or len(words & in_print) < _WRITTEN * len(words & given)
    sources = [_source_in(section, words) for section in cited]
    return GroundedPoint(
        cue, answer, list(dict.fromkeys(sources)), cited, is_inferred=True, is_unverified=is_unverified
    )


def _check_spelt_figures(answer: str, text: str) -> None:
    """An answer may count what a passage only lists, but may not count what it counts otherwise."""
    theirs = _counts(text)
    for figure, thing in _counts(answer) - theirs:
        if any(thing == other for _, other in theirs):
            raise Ungrounded(f"the passages that it cites have another figure than {figure} before “{thing}”")


def _counts(text: str) -> set[tuple[str, str]]:
    """Each whole number above one, with the word after it."""
    words = re.findall(r"[\w.,]*\w", text.lower())
    pairs = ((str(NUMBER_WORDS.get(word, word)), thing) for word, thing in pairwise(words))
    return {(n, thing) for n, thing in pairs if n.isdigit() and n != "1" and thing not in FUNCTION_WORDS}


def _source_in(section: CourseSection, words: set[str]) -> Source:
    """The place of the passage that has most of the words."""
    closest = max(section.passages, key=lambda one: len(words & word_set(one.shown)), default=None)
    return section.file.source((closest or section.figures[0]).place)


def _figures(text: str, *, spelt: bool = False) -> set[str]:
    """The text's figures, raised and lowered ones too. With `spelt`, also those that are written in words."""
    flat = unicodedata.normalize("NFKC", re.sub("[⁰¹²³⁴-⁹₀-₉]+", r" \g<0>", text))
    in_words = {str(NUMBER_WORDS[word]) for word in NUMBER_WORDS.keys() & re.findall("[a-z]+", flat.lower())}
    return figures_in(flat) | (in_words if spelt else set())
