"""The ways in which a paragraph could be asked. They overlap, and the worthiest are chosen later."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise

from weakspot.material.text import bare
from weakspot.points.recall import cues
from weakspot.points.recall.cues import Asking, Surroundings
from weakspot.points.recall.lines import ProseLine
from weakspot.points.recall.signs import COUNTS_OFF, connects, promised_by
from weakspot.points.recall.stretches import Lines, opening_of, usable
from weakspot.points.recall.terms import Vocabulary, parts_of

_WORDS_OF_A_QUESTION = range(6, 41)
_LINES_REFERRED_TO, _MOST_LINES = 2, 9


def askings_of_prose(lines: Lines, around: Surroundings) -> Iterator[Asking]:
    for at, line in enumerate(lines):
        if line.asks:
            yield from filter(None, [_by_question(lines[at:])])
        if not line.is_sound:
            continue
        found = _by_later_name(lines, at, around) if line.leans else _by_opening(lines[at:], around)
        yield from filter(None, found)
        if at and line.kind == "text" and cues.may_lead(lines[at - 1], line):
            yield from cues.by_stems(_least_of(_opening_anyway(lines[at:])), lead=lines[at - 1])
        around = around._replace(is_first=False)


def _by_question(lines: Lines) -> Asking | None:
    question = lines[0]
    is_plain = (
        question.words in _WORDS_OF_A_QUESTION and not question.follows_on and question.text.count(",") < 2
    )
    answer = opening_of([question._replace(is_sound=True), *lines[1:]])[1:]
    return cues.by_lead(question, answer) if is_plain and answer and not connects(answer[0].text) else None


def _by_opening(lines: Lines, around: Surroundings) -> Iterator[Asking | None]:
    """Up to the next sentence that brings in a term. Of "three kinds", all are asked or none."""
    first, is_a_set = lines[0], promised_by(lines[0].text)
    near = range(2, min(len(lines), _MOST_LINES))
    afresh = (n for n in near if not is_a_set and lines[n].is_sound and cues.term_in(lines[n : n + 1]))
    own = lines[: next(afresh, len(lines))]
    told = opening_of(own)
    if told[:1] != [first]:
        return
    if is_a_set and any(line.is_sound or not line.opens_a_paragraph for line in own[len(told) :][:1]):
        is_listed = re.search(r"[:：]|分为|包括", first.text) and not first.leads_in
        yield from cues.by_stems([first]) if is_listed and _lists_as_many(first.text, is_a_set) else ()
        return
    is_announced = first.leads_in and len(told) > 2 and not first.marker and not told[1].marker
    yield from _in_every_form(told, around)
    yield cues.by_lead(first, told[1:]) if is_announced and _ends_a_paragraph(told, lines) else None


def _in_every_form(told: Lines, around: Surroundings) -> Iterator[Asking | None]:
    """Each form takes as many of the lines as its cue can be said to ask for."""
    first = told[0]
    named, said = parts_of(around.heading), parts_of(bare(first.text))
    tight = _on_one_subject(told, around.vocabulary)
    yield around.by_heading(told) if len(named & said) * 2 > len(named) else None
    yield labelled._replace(lines=told) if (labelled := cues.by_labels([first])) else None
    yield cues.by_formula(told) if named & said else None
    yield cues.by_term("term", cues.term_in(tight), tight) or cues.by_subject(tight)
    # A claim further in is seldom what the rest of its paragraph is about.
    if first.opens_a_paragraph or promised_by(first.text):
        yield cues.by_claim(tight) or cues.by_claim(told)
    least = _least_of(tight)
    yield from cues.by_stems(least)
    yield from cues.by_stems(tight) if len(tight) > len(least) else ()
    yield from (cues.by_term("term", name, least) for name in cues.names_given_in(first))
    yield from (cues.by_term("marked", term, tight) for term in around.vocabulary.marked_in(first.text))


def _ends_a_paragraph(opening: Lines, lines: Lines) -> bool:
    return all(line.opens_a_paragraph for line in lines[len(opening) :][:1])


def _lists_as_many(sentence: str, count: int) -> bool:
    listed = re.split(r"[:：]|分为|包括", sentence, maxsplit=1)[-1]
    return len(re.split(r"[,;，；、和与及]| and | or ", listed)) >= count


def _by_later_name(lines: Lines, at: int, around: Surroundings) -> Iterator[Asking | None]:
    """As for "This is called X": the answer begins with what the sentence refers to."""
    named = [("term", name) for name in cues.names_given_in(lines[at])]
    named += [("marked", term) for term in around.vocabulary.marked_in(lines[at].text)]
    earlier = (n for n in range(at - 1, max(at - 1 - _LINES_REFERRED_TO, -1), -1) if not lines[n].leans)
    start = next(earlier, None)
    told = opening_of(lines[start:]) if named and start is not None else []
    if lines[at] in told:
        yield from (cues.by_term(f"later {form}", term, told) for form, term in named)


def _opening_anyway(lines: Lines) -> Lines:
    """The opening, though its first line leans on another, which the cue is to quote."""
    return opening_of([lines[0]._replace(leans=False), *lines[1:]])


def _least_of(lines: Lines) -> Lines:
    """The first line, with what leans on it."""
    return _while_tied(lines, lambda line: line.leans)


def _on_one_subject(lines: Lines, vocabulary: Vocabulary) -> Lines:
    """Up to a line that neither follows on nor has a telling word in common with the first."""
    said = vocabulary.telling(lines[0].text)
    return _while_tied(lines, lambda line: line.follows_on or bool(said & vocabulary.telling(line.text)))


def _while_tied(lines: Lines, is_tied: Callable[[ProseLine], bool]) -> Lines:
    """What a line announces is kept whole, whatever it says, as the steps of an argument must be."""
    for n, (above, line) in enumerate(pairwise(lines), 1):
        if above.leads_in:
            break
        is_another = COUNTS_OFF.match(line.text) and not lines[0].text.startswith("First")
        is_needed = line.marker or above.runs_on or n <= promised_by(lines[0].text)
        if not is_needed and (is_another or not is_tied(line)):
            return usable(lines[:n]) or lines
    return lines
