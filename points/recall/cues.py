"""How a stretch is asked. Its cue must say what is wanted, and give none of the answer away."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from weakspot.material import context
from weakspot.material.english import word_set
from weakspot.material.text import bare, markdown, word_count
from weakspot.points.recall.lines import ProseLine
from weakspot.points.recall.phrases import parts_of
from weakspot.points.recall.stretches import Stretch
from weakspot.points.recall.terms import Names
from weakspot.points.recall.wording import announced_by, is_talk, refers_back, without_connective
from weakspot.trackers.markup import escape
from weakspot.trackers.model import UNDER

_MOST_HINTS, _FEWEST_WORDS_FOR_A_HINT = 5, 7
_TELLING_HEADING_WORDS, _LONGEST_HEADING_WORDS = 3, 14
_WORDS_OF_A_CLAIM, _FEWEST_WORDS_AFTER_A_CLAIM = range(6, 41), 25
_LABEL = re.compile(r"([^:：.,;]{2,30})(?:: |：)")
_FEWEST_WORDS_BY_TERMS = 35
_FILE_NAME = re.compile(r"(?i)(?:[a-z]{0,8}[\s.]*\d[\d\s.]*)+[a-z]{0,8}|.*\.\w+")


_Hints = Sequence[tuple[ProseLine, Sequence[str]]]  # each line, with what it names


class Surroundings(NamedTuple):
    path: Sequence[str]  # the document's title, and the headings
    is_first: bool  # under the last of them


class Asking(NamedTuple):
    cue: str
    lines: Sequence[ProseLine]  # of its answer


def ways_to_ask(stretch: Stretch, setting: Surroundings, names: Names) -> Iterator[Asking]:
    """The surest first: by its lead, its heading, its subject, its opening claim or its terms."""
    lines, own = stretch.lines, setting.path[-1]
    outer = [name for name in dict.fromkeys(setting.path[:-1]) if name != own and _is_a_name(name)][-1:]
    topic = [*outer, own] if _is_a_name(own) else outer
    if lead := stretch.lead:
        text = markdown(announced_by(lead.text) or without_connective(lead.text)).rstrip(":：")
        is_open = lead.leads_in and lead.words > 3 and not announced_by(lead.text)
        yield _asking(topic, text if lead.asks else f"explain “{text}{' …' if is_open else ''}”.", lines)
        return
    is_question = own.endswith(("?", "？")) and context.stands_alone(own) and len(word_set(own)) > 1
    if is_question and (stretch.is_whole or (setting.is_first and stretch.is_a_list)):
        yield _asking(outer, escape(own), lines)
    hints = list(zip(lines, names.by_line, strict=True))
    is_own_subject = bool(names.subject) and word_set(names.subject) <= word_set(own)
    is_its_list = stretch.is_a_list and (setting.is_first or bool(lines[0].marker))
    if _is_a_name(own) and (stretch.is_whole or is_its_list or is_own_subject):
        yield _about(outer, own, hints)
    elif names.subject and not lines[0].follows_on:
        yield _about(_narrowed(topic), names.subject, hints)
    claim, *rest = lines
    is_its_own = all(
        line.level > claim.level or not line.opens_a_paragraph or line.kind != "text" for line in rest
    )
    is_a_claim = claim.words in _WORDS_OF_A_CLAIM and is_its_own and not (claim.leans or claim.leads_in)
    if is_a_claim and Stretch(rest).words >= _FEWEST_WORDS_AFTER_A_CLAIM:
        quoted = markdown(without_connective(claim.text))
        covering = _covering(" ".join([*topic, quoted]), hints[1:])
        yield _asking(_narrowed(topic), f"“{quoted}” Explain this{covering}.", rest)
    if names.proper:
        yield _about(_narrowed(topic), names.proper, hints)
    if len(named := _named(" ".join(topic), hints)) > 1 and stretch.words >= _FEWEST_WORDS_BY_TERMS:
        yield _asking(_narrowed(topic), f"explain {_listed(named)}.", lines)


def _about(topic: Sequence[str], subject: str, hints: _Hints) -> Asking:
    covering = _covering(" ".join([*topic, subject]), hints)
    return _asking(topic, f"explain “{escape(subject)}”{covering}.", [line for line, _ in hints])


def _covering(said: str, hints: _Hints) -> str:
    return f", covering {_listed(named)}" if (named := _named(said, hints)) else ""


def _listed(terms: Sequence[str]) -> str:
    *others, last = [f"“{escape(term)}”" for term in terms]
    return f"{', '.join(others)} and {last}" if others else last


def _named(said: str, hints: _Hints) -> list[str]:
    """Something that each line names, so that no line comes as a surprise.

    A short line would be given away.
    """
    named: list[str] = []
    for line, terms in hints:
        taken, words = parts_of(" ".join([said, *named])), parts_of(bare(line.text))
        fair = (
            term for term in terms if taken.isdisjoint(own := parts_of(term)) and len(own) * 3 <= len(words)
        )
        if line.marker and (label := _LABEL.match(bare(line.text))):
            named += [label[1]] if parts_of(label[1]) - taken else []
        elif line.words >= _FEWEST_WORDS_FOR_A_HINT:
            named += islice(fair, 1)
    return named[:_MOST_HINTS]


def _is_a_name(heading: str) -> bool:
    is_plain = word_count(heading) <= _LONGEST_HEADING_WORDS and not re.search("[?？!]", heading)
    return (
        is_plain
        and context.names_a_topic(heading)
        and not (_FILE_NAME.fullmatch(heading) or is_talk(heading) or refers_back(heading))
    )


def _narrowed(topic: Sequence[str]) -> Sequence[str]:
    """A heading that says enough needs none above it."""
    return topic[-1:] if len(word_set("".join(topic[-1:]))) >= _TELLING_HEADING_WORDS else topic


def _asking(topic: Sequence[str], asked: str, lines: Sequence[ProseLine]) -> Asking:
    """With how much there is to say, as an exam gives its marks."""
    asked += f" ({len(lines)} points)" if len(lines) > 1 else ""
    return Asking(f"{escape(UNDER.join(topic))}: {asked}" if topic else asked[0].upper() + asked[1:], lines)
