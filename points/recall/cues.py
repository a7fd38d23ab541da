"""The forms of a recall point's cue. Each quotes the course, and says what is wanted after the quotation.

No form picks keywords out of the answer, since a learner can't tell from them what to say.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from weakspot.material import context, english
from weakspot.material.text import (
    END_STRONG,
    STRONG,
    bare,
    is_wordy,
    markdown,
    unemphasised,
    word_count,
)
from weakspot.points.recall import signs
from weakspot.points.recall.lines import ProseLine
from weakspot.points.recall.stems import stems_of
from weakspot.points.recall.stretches import (
    LONGEST_LABEL_WORDS,
    LONGEST_NAME_WORDS,
    Lines,
    are_names,
    fits,
    words_in,
)
from weakspot.points.recall.terms import Vocabulary, parts_of
from weakspot.trackers.markup import escape
from weakspot.trackers.model import UNDER

_TELLING_HEADING_WORDS, _LONGEST_HEADING_WORDS = 3, 14
_WORDS_OF_A_CLAIM, _FEWEST_WORDS_AFTER_A_CLAIM = range(5, 41), 20
_LONGEST_LEAD_IN_WORDS, _LONGEST_LEAD_WORDS = 30, 35
_WORDS_BEFORE_A_SUBJECT = 3
_LABEL = re.compile(r"([^:：.,;=]{2,40}?)(?:: |：| [-–—] |(?<!\)) = )")
_DEFINED = re.compile(
    r"(?!The other)(?:An? |The )?([\w -]+?) (?:\([^()]*\) )?(?:(?:is|are) (?:an?|the)|refers? to) "
)
_NAMED = re.compile(r"\b(?:called|known as|termed) (?:an? |the )?([\w -]+)(?=[,.;:]| \()")
_SPACELESS_NAMED = re.compile(r"(?:称为|叫做|这叫)“?(\w{2,8})”?[。，；]")
_SPACELESS_SUBJECT = re.compile(r"\w{2,10}?(?<![不就也还都但只总没所])(?=是|有|指)")
_ASKS_WHAT_IT_IS = re.compile(r"(?:What (?:is|are) |什么是)([^?？]{2,25})[?？]?")
_BOLD = re.compile(f"{STRONG}([^{END_STRONG}]+)")
_DEFINES = re.compile(rf"{END_STRONG}(?: \w+)?(?:[,:]| \(| is | are )")
# Such as "lec 2 notes", but not "CO2 uptake".
_FILE_NAME = re.compile(r"(?![A-Z]{2}\d\b)(?i:(?:[a-z]{0,8}[\s.]*\d[\d\s.]*)+[a-z]{0,8}|.*\.\w+)")
_BEGIN_NO_TERM = (english.FUNCTION_WORDS | {"there", "one"}) - {"a", "an", "the"}
_IN_NO_TERM = english.BE | english.CONJUNCTIONS - {"and", "or"}


class Asking(NamedTuple):
    form: str  # as `worth.py` names it
    quoted: str  # the course's words in it
    asked: str  # the cue, without the headings before it
    lines: Lines  # of its answer
    lead: ProseLine | None = None  # the sentence before the answer, if the cue quotes it

    def cue(self, path: Sequence[str]) -> str:
        """Under the headings that set it in its subject, and with how much there is to say."""
        outer = [name for name in dict.fromkeys(path[:-1]) if name != path[-1] and is_a_name(name)][-1:]
        own = [path[-1]] if is_a_name(path[-1]) else [f"“{path[-1]}”"] if _is_a_question(path[-1]) else []
        own = [] if self.names(path[-1]) else own
        says_enough = own and len(parts_of(own[0])) >= _TELLING_HEADING_WORDS
        topic = UNDER.join(own if says_enough else outer + own)
        asked = self.asked + (f" ({len(self.lines)} points)" if len(self.lines) > 1 else "")
        return f"{escape(topic)}: {asked}" if topic else asked[0].upper() + asked[1:]

    def names(self, heading: str) -> bool:
        """Whether the heading itself is what it asks about."""
        name, asked = escape(heading).casefold(), self.asked.casefold()
        return f"“{name}”" in asked or name == asked


class Surroundings(NamedTuple):
    heading: str
    is_first: bool  # under that heading, which names nothing later, such as a slide that carries on
    is_a_slide: bool
    is_news: Callable[[Lines], bool]  # whether most of some lines have no point yet
    vocabulary: Vocabulary

    def by_heading(self, lines: Lines) -> Asking | None:
        if not (self.is_first and lines and fits(lines) and self.is_news(lines)):
            return None
        carries_on = signs.connects(lines[0].text) or re.match(
            r"(?:This|These|That|Then)\b", bare(lines[0].text)
        )
        return None if carries_on else by_heading(self.heading, lines)


@lru_cache(maxsize=4096)
def is_a_name(heading: str) -> bool:
    is_plain = word_count(heading) <= _LONGEST_HEADING_WORDS and not re.search("[?？!]", heading)
    return (
        is_plain
        and not _is_a_task(heading)
        and context.names_a_topic(heading)
        and not (_FILE_NAME.fullmatch(heading) or signs.is_talk(heading) or signs.refers_back(heading))
    )


def by_heading(heading: str, lines: Lines) -> Asking | None:
    if 0 < sum(bool(line.marker) for line in lines) < signs.promised_by(heading):
        return None
    defined = _ASKS_WHAT_IT_IS.fullmatch(heading)
    said = parts_of(" ".join(bare(line.text) for line in lines)) if defined else set()
    if defined and len(lines) > 1 and not lines[0].marker and not parts_of(defined[1]) <= said:
        return None  # these sentences only work up to the answer
    if _is_a_question(heading):
        return Asking("heading", heading, escape(heading), lines)
    return Asking("heading", heading, _about(escape(heading), lines), lines) if is_a_name(heading) else None


def by_lead(lead: ProseLine, lines: Lines) -> Asking | None:
    """By the question, the name, the lead-in or the claim that the lines stand under."""
    said = signs.without_connective(lead.text)
    text = markdown(said).rstrip(":：,")
    if lead.leans or lead.words > _LONGEST_LEAD_IN_WORDS or signs.is_talk(lead.text):
        return None
    if lead.asks:
        return Asking("question", said, text, lines) if _is_a_question(said) else None
    if not lead.is_sound or not context.names_a_topic(bare(said).rstrip(":：")):
        return None
    if len(lines) < signs.promised_by(lead.text):
        return None
    if lead.leads_in and lead.words > 3:
        return Asking("lead-in", said, f"complete “{text}: …”", lines)
    if lead.words <= LONGEST_NAME_WORDS and not re.search(r"= ?\d", text):
        return Asking("name", said, _about(text.rstrip("."), lines), lines)
    return by_claim([lead, *lines])


def by_claim(lines: Lines) -> Asking | None:
    """By the first line, if it is clear by itself and the others are there to support it."""
    claim, *rest = lines
    said = _opening(claim)
    is_whole = claim.words in _WORDS_OF_A_CLAIM and not (claim.leads_in or claim.runs_on)
    is_supported = words_in(rest) >= max(_FEWEST_WORDS_AFTER_A_CLAIM, claim.words)
    is_stated = is_wordy(bare(said)) and not _is_a_task(said)
    if not (is_whole and is_supported and is_stated and _is_clear(claim, signs.ONE_MORE.sub("A ", said))):
        return None
    return Asking("claim", said, f"“{markdown(said)}” What reasons or details go with this?", rest, claim)


def may_lead(lead: ProseLine, line: ProseLine) -> bool:
    """Whether a sentence can be quoted to set the scene for a stem of the next."""
    is_fit = lead.is_sound and lead.words <= _LONGEST_LEAD_WORDS and not line.opens_a_paragraph
    return is_fit and bool(stems_of(unemphasised(line.text))) and _is_clear(lead, _opening(lead))


def by_stems(lines: Lines, lead: ProseLine | None = None) -> Iterator[Asking]:
    """By the first line up to a hinge, such as "because". The answer has that line whole."""
    if not lines:
        return
    said = unemphasised(lines[0].text if lead else _opening(lines[0]))
    before = f"{unemphasised(_opening(lead))} " if lead else ""
    more = " and explain." if len(lines) > 1 else ""
    for stem in stems_of(said):
        if lead or _is_clear(lines[0], re.sub("^(?:Because|Since|While) ", "", stem)):
            asked = f"complete “{markdown(before + stem)} …”{more}"
            yield Asking("led stem" if lead else "stem", stem, asked, lines, lead)


def by_formula(lines: Lines) -> Asking | None:
    """By the words of a sentence that ends in a formula, unless they are a step in a derivation."""
    first, said = lines[0], _opening(lines[0])
    ends_in_one = len(lines) > 1 and lines[1].kind == "maths" and (first.runs_on or first.leads_in)
    is_clear = context.stands_alone(said) and not (first.follows_on or _is_a_task(said))
    if not (ends_in_one and is_clear and first.words in _WORDS_OF_A_CLAIM):
        return None
    rest = takewhile(lambda n: lines[n - 1].runs_on, range(2, len(lines)))
    return Asking("formula", said, f"complete “{markdown(said)} …”", lines[1 : max(rest, default=1) + 1])


def by_term(form: str, term: str, lines: Lines) -> Asking | None:
    return Asking(form, term, f"explain “{markdown(term)}”.", lines) if term and _is_a_term(term) else None


def by_subject(lines: Lines) -> Asking | None:
    return by_term("subject", re.sub("^(?:The|An?) ", "", _subject_of(_opening(lines[0]))), lines)


def term_in(lines: Lines) -> str:
    """What the first sentence defines or names, or sets in bold as its subject. Empty if there is none."""
    first, said = lines[0], _opening(lines[0])
    if first.follows_on:
        return ""
    bold = [one for one in _BOLD.finditer(said) if word_count(said[: one.start()]) <= _WORDS_BEFORE_A_SUBJECT]
    is_explained = bold and (_DEFINES.match(said, bold[0].end()) or _recurs(bold[0], lines[1:]))
    found = _DEFINED.match(bare(said)) or _NAMED.search(bare(said)) or (bold[0] if is_explained else None)
    term = unemphasised(found[1]).rstrip(":：.") if found else ""
    is_a_sentence = first.runs_on or re.search(r"[.:。：]\W*$", bare(first.text))
    return term if term and is_a_sentence and _is_a_term(term) else ""


def names_given_in(line: ProseLine) -> list[str]:
    return _NAMED.findall(bare(line.text)) + _SPACELESS_NAMED.findall(bare(line.text))


def _subject_of(sentence: str) -> str:
    if not sentence.isascii() and (found := _SPACELESS_SUBJECT.match(unemphasised(sentence))):
        return found[0]
    words = unemphasised(sentence).split()
    subject = words[: english.main_verb(english.keys(words)) or 0]
    return " ".join(subject[:-1] if len(subject) > 1 and english.is_adverb(subject[-1]) else subject)


def _recurs(bold: re.Match[str], later: Lines) -> bool:
    """Some books set the first words of a paragraph in bold, whatever they are. A term comes up again."""
    words = parts_of(bare(" ".join([bold.string[bold.end() :], *(line.text for line in later)])))
    is_a_clause = english.AUXILIARIES.intersection(english.keys(bold[1].split()))
    return bool(later) and not is_a_clause and not parts_of(bold[1]).isdisjoint(words)


def by_labels(lines: Lines) -> Asking | None:
    """By what each bullet is about, if each has a label or they have a word in common."""
    labels = [label_of(line) for line in lines]
    if not all(labels) or len(set(labels)) < len(labels):
        return None
    *others, last = [f"“{markdown(label)}”" for label in labels]
    are_alike = others and set.intersection(*(parts_of(bare(line.text)) for line in lines))
    if not (are_alike or all(map(_has_a_label, lines))):
        return None
    return Asking(
        "labels",
        " ".join(labels),
        f"what is said of {', '.join(others)} and {last}?" if others else f"explain {last}.",
        lines,
    )


def label_of(line: ProseLine) -> str:
    """What stands before a bullet's colon or dash, or else its subject. Empty if that is no term."""
    if not line.marker or line.leans:
        return ""
    found = _LABEL.match(unemphasised(line.text))
    label = found[1] if found else _subject_of(line.text)
    is_numbered = re.search(r"\d$", label)  # as a step is
    return label if _is_a_term(label) and not is_numbered else ""


def _has_a_label(line: ProseLine) -> bool:
    return bool(_LABEL.match(unemphasised(line.text)))


def _is_a_term(text: str) -> bool:
    words = english.keys(text.split())
    is_short = 0 < word_count(text) <= LONGEST_LABEL_WORDS and text.count("(") == text.count(")")
    return (
        is_short
        and "," not in text
        and words[0] not in _BEGIN_NO_TERM
        and _IN_NO_TERM.isdisjoint(words)
        and is_wordy(bare(text))
        and is_a_name(text)
    )


def _is_a_question(text: str) -> bool:
    """As against one that is only put to the reader, or is about what was just done."""
    is_plain = not (signs.is_talk(text) or signs.refers_back(text) or re.search(r"\b(?:you|did we)\b", text))
    return is_plain and bool(re.search(r"[?？؟]\W*$", bare(text))) and len(parts_of(text)) > 1


def _is_a_task(text: str) -> bool:
    first, second, *_ = [*text.lower().split(), "", ""]
    return english.is_command(first) and second in ("the", "a", "an", "your", "our")


@lru_cache(maxsize=64)
def _opening(line: ProseLine) -> str:
    return context.without_lead_in(signs.without_connective(line.text))


def _about(name: str, lines: Lines) -> str:
    if are_names(lines):
        return f"what is listed under “{name}”?"
    labelled = len(lines) > 1 and all(map(_has_a_label, lines)) and by_labels(lines)
    return f"under “{name}”, {labelled.asked}" if labelled else f"explain “{name}”."


def _is_clear(line: ProseLine, quoted: str) -> bool:
    return line.kind == "text" and not line.leans and context.stands_alone(quoted, loosely=True)
