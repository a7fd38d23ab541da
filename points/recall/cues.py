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
from weakspot.points.recall.signs import announced_by, is_talk, refers_back, without_connective
from weakspot.points.recall.stretches import Stretch
from weakspot.points.recall.terms import Names
from weakspot.trackers.markup import escape
from weakspot.trackers.model import UNDER

_MOST_HINTS, _FEWEST_WORDS_FOR_A_HINT = 5, 7
_TELLING_HEADING_WORDS, _LONGEST_HEADING_WORDS = 3, 14
_WORDS_OF_A_CLAIM, _FEWEST_WORDS_AFTER_A_CLAIM = range(6, 41), 25
_LABEL = re.compile(r"([^:：.,;]{2,30})(?:: |：)")
_FILE_NAME = re.compile(r"(?i)(?:[a-z]{0,8}[\s.]*\d[\d\s.]*)+[a-z]{0,8}|.*\.\w+")


_Hints = Sequence[tuple[ProseLine, Sequence[str]]]  # each line, with what it names


class Surroundings(NamedTuple):
    path: Sequence[str]  # the document's title, and the headings
    is_first: bool  # under the last of them


class Asking(NamedTuple):
    cue: str
    lines: Sequence[ProseLine]  # of its answer


def ways_to_ask(stretch: Stretch, setting: Surroundings, names: Names) -> Iterator[Asking]:
    """Cues for a stretch, the surest first: by its lead, its heading, its subject or its opening claim.

    A mere list of its terms is no cue, since a learner can't tell from one what is wanted.
    """
    lines, own = stretch.lines, setting.path[-1]
    outer = [name for name in dict.fromkeys(setting.path[:-1]) if name != own and _is_a_name(name)][-1:]
    topic = [*outer, own] if _is_a_name(own) else outer
    if stretch.lead:
        yield _by_lead(topic, stretch.lead, lines)
        return
    is_question = own.endswith(("?", "？")) and context.stands_alone(own) and len(word_set(own)) > 1
    if is_question and (stretch.is_whole or (setting.is_first and stretch.is_a_list)):
        yield _asking(outer, escape(own), lines)
    hints = list(zip(lines, names.by_line, strict=True))
    if _is_a_name(own) and _is_about_its_heading(stretch, setting, names.subject):
        yield _about(outer, own, hints)
    elif names.subject and not lines[0].follows_on:
        yield _about(_narrowed(topic), names.subject, hints)
    if _opens_with_a_claim(lines):
        quoted = markdown(without_connective(lines[0].text))
        covering = _covering(" ".join([*topic, quoted]), hints[1:])
        yield _asking(_narrowed(topic), f"“{quoted}” Explain this{covering}.", lines[1:])


def _by_lead(topic: Sequence[str], lead: ProseLine, lines: Sequence[ProseLine]) -> Asking:
    text = markdown(announced_by(lead.text) or without_connective(lead.text)).rstrip(":：")
    is_open = lead.leads_in and lead.words > 3 and not announced_by(lead.text)
    return _asking(topic, text if lead.asks else f"explain “{text}{' …' if is_open else ''}”.", lines)


def _is_about_its_heading(stretch: Stretch, setting: Surroundings, subject: str) -> bool:
    heading = parts_of(setting.path[-1])
    if stretch.is_whole or (subject and parts_of(subject) <= heading):
        return True
    if stretch.is_a_list:
        return setting.is_first or bool(stretch.lines[0].marker)
    return setting.is_first and len(heading & parts_of(bare(stretch.lines[0].text))) * 2 >= len(heading)


def _opens_with_a_claim(lines: Sequence[ProseLine]) -> bool:
    """Whether the first line is clear by itself, and the others are there to explain it."""
    claim, *rest = lines
    is_clear = not (claim.leans or claim.leads_in)
    is_explained = Stretch(rest).words >= _FEWEST_WORDS_AFTER_A_CLAIM and all(
        line.level > claim.level or not line.opens_a_paragraph or line.kind != "text" for line in rest
    )
    return (
        claim.words in _WORDS_OF_A_CLAIM
        and is_clear
        and is_explained
        and context.stands_alone(without_connective(claim.text), loosely=True)
    )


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
