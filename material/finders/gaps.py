"""Sentences with a term, a piece of code or a value that is worth a gap."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from weakspot.material import english
from weakspot.material.blocks import Found
from weakspot.material.finders import cues
from weakspot.material.text import (
    CODE,
    EMPHASISED,
    END_STRONG,
    HOLE,
    MATHS,
    START_MATHS,
    STRONG,
    bare,
    markdown,
    unemphasised,
    word_count,
)

_NOT_A_TERM = re.compile(
    r"(?:^|\b)(?:there|each|every|all|some|most|many|one|two|both|no|not|never|always|only|very|must|your"
    r"|what|how|which|who|why|if|in|for|and|or|but|result|reason|answer|idea|goal|aim|point|trick|way|thing"
    r"|difference|example|exercise|note|tip|hint|warning|important|first|second|third|last|next|main|best"
    r"|key|is|are|do|does|did|when|while|let|since|because|as|although|so|then|at|on|to|with|by|from|another"
    r"|other|any|can|will)\b",
    re.I,
)
CALLED = (
    r"\b(?:called|known as|termed|referred to as|refer to as|named|said to (?:be|have)) (?:an? |the |its )?"
)
_KIND = (
    r"(?:function|method|operator|command|keyword|statement|option|flag|module|class|word|program"
    r"|identifier|directory)"
)
_CODE_GAPS = [
    re.compile(pattern)
    for pattern in (
        rf"^(?:The (?:{_KIND} )?)?(?P<hidden>{CODE})(?: {_KIND})? (?:will [a-z]+|(?!is|has|was|as)[a-z]+s)\b",
        rf"^(?:The (?:{_KIND} )?)?(?P<hidden>{CODE})(?: {_KIND})? is an? .*\b(?:that|which|for)\b",
        rf"\b{_KIND} (?:called|named) (?P<hidden>{CODE}),? (?:that|which)\b",
        rf"\b(?:returns?|means|yields|evaluates to|defaults to|raises|using|[Uu]se) (?:the "
        rf"|an? )?(?P<hidden>{CODE})",
        rf"\b(?:is|are) (?:defined as|given by) (?P<hidden>{MATHS})\.?$",
    )
]
_NUMBER = r"\d+(?:[.,]\d+)*"
_VALUE = re.compile(
    rf"(?<![\w.\-–])(?P<hidden>[−$£€]?{_NUMBER}(?:(?:[-–]| to ){_NUMBER})?)"
    r"(?= ?%| ?°| (?:percent|per cent|times|degrees|[µμnmck]?[mgl]|mL|[kM]?(?:Hz|J|Pa)|(?:kilo|milli|micro"
    r"|nano|centi)?(?:met(?:er|re)|gram|lit(?:er|re)|second)s|bits|bytes|minutes|hours|days|weeks|months"
    r"|years|chromosomes)\b)|\b(?:[Ii]n|[Bb]y|[Ss]ince|of) (?P<year>1\d{3}|20\d\d)\b(?![-–]|\.\d)"
)
_COULD_HIDE = re.compile(rf"[{STRONG}-{START_MATHS}\d]")  # emphasis, code, maths or a figure
# Into a formula or an example.
RUNS_ON = re.compile(r"(?:[:,;]|\b(?:as|by|if|is|are|that|like|get|use|i\.e|then|running|typing)\.?)$")
_BOLD_NAME, _BOLD_SIGN = rf"{STRONG}[a-z_]+{END_STRONG}", rf"{STRONG}[^\w\s]+{END_STRONG}"
_KEYWORD = re.compile(
    rf"(?P<named>{_BOLD_NAME}|(?<=[Tt]he ){_BOLD_SIGN}) (?:operator|keyword|function|method)\b"
    rf"|\b(?:function|method) (?:called )?(?P<called>{_BOLD_NAME})"
)
_SHORTEST_TERSE_WORDS, _SHORTEST_GAP_WORDS, LONGEST_GAP_WORDS = 4, 6, 45
_MOST_MARKS_ON_A_SLIDE = 2  # more is colour-coding, not emphasis


class Slide(NamedTuple):
    title: str
    common: set[str]  # the words that the deck uses all the time


def gap_in(sentence: str, line: int, slide: Slide | None) -> Found | None:
    if not _COULD_HIDE.search(sentence):
        return None
    sentence = re.sub(r":$", ".", sentence) if word_count(sentence) >= 10 else sentence
    if (
        word_count(sentence) > LONGEST_GAP_WORDS
        or RUNS_ON.search(sentence)
        or re.search(r"[\[{].*,.*,", sentence)
    ):
        return None
    for start, end, term in _worth_hiding(sentence, slide):
        hidden, rest = sentence[start:end], sentence[:start] + HOLE + sentence[end:]
        is_terse = bool(slide or re.fullmatch(CODE, hidden))
        shortest = _SHORTEST_TERSE_WORDS if is_terse else _SHORTEST_GAP_WORDS
        if re.fullmatch(CODE, hidden) and not _is_fair_code(bare(hidden), rest):
            continue
        if word_count(sentence) < shortest or not cues.stands_alone(sentence, loosely=is_terse):
            continue
        rest = re.sub(rf"(?<={HOLE}) \((?:singular|plural|[A-Z]{{2,6}}s?\))[^()]*\)?", "", rest)
        told, shown = cues.term_key(hidden), cues.term_key(re.sub(r"[,.;:()“”\"]", " ", bare(rest)))
        if told and (f" {told} " not in f" {shown} " or told in english.PREPOSITIONS):
            cue = cues.under_heading(markdown(rest), slide.title if slide else "", hidden)
            # A slide colours a term wherever it comes, and each time says something else about it.
            key = cues.sentence_key(sentence) if slide else term and told
            only_uses_it = is_terse and start > len("The function ")
            return Found(cue, markdown(hidden), line, key, cues.GAP_STRENGTH - only_uses_it)
    return None


def _is_fair_code(hidden: str, rest: str) -> bool:
    """No file of the example's, no option of an unnamed command, and nothing that the sentence spells out."""
    words, other_code = english.word_set(hidden), " ".join(map(bare, re.findall(CODE, rest)))
    is_file = re.search(r"\w\.(?:md|txt|csv|py|c|java|html)$", hidden)
    if is_file or (hidden.startswith("--") and not other_code):
        return False
    echoed = words.intersection(english.content_words(other_code))
    return not words or (len(echoed) * 2 < len(words) and not words <= english.word_set(bare(rest)))


def _worth_hiding(sentence: str, slide: Slide | None) -> Iterator[tuple[int, int, str]]:
    """Where a term, a piece of code or a value stands. Values are no term, since many facts share one."""
    if keyword := _KEYWORD.search(sentence):
        yield *keyword.span(keyword.lastgroup or 0), ""
    marks = list(re.finditer(EMPHASISED, sentence))
    for marked in marks if len(marks) <= _MOST_MARKS_ON_A_SLIDE or not slide else ():
        term, before, after = unemphasised(marked[0]), sentence[: marked.start()], sentence[marked.end() :]
        # Italics also stress words and set off titles, so they need a sign that they name something.
        is_defined = re.search(r" (?:is|are)(?: an?)? $", before) and after.startswith(" if ")
        introduced = is_defined or re.search(f"{CALLED}$", before)
        is_label = re.match(r"\s*[:–—-]\s", after)
        is_short = is_term(term) and len(term) > 1 and word_count(term) * 2 <= word_count(sentence)
        if slide and not _names_something(term, before, slide):
            continue
        if (marked[0].startswith(STRONG) or introduced) and is_short and not is_label:
            yield marked.start(), marked.end(), term
    for pattern in _CODE_GAPS:
        if found := pattern.search(sentence):
            yield *found.span("hidden"), found["hidden"]
    values = list(_VALUE.finditer(sentence))
    is_arithmetic = len(re.findall(r"[^\W\d]{3,}", sentence)) < 3
    if (
        0 < len(values) <= 2
        and not is_arithmetic
        and not re.search(r"\b(?:[Ii]f|[Ss]ay|[Yy]ou|example)\b", sentence)
    ):
        yield *values[-1].span(values[-1].lastgroup or 0), ""


def _names_something(highlight: str, before: str, slide: Slide) -> bool:
    """A slide also colours verbs, adjectives, and the words that all of it is about."""
    words = english.content_words(highlight)
    is_verb = re.search(r"\b(?:be|is|are|to|can) $", before) and english.is_verb(highlight.lower())
    is_guessable = len(highlight.split()) == 1 and slide.common.issuperset(words)
    return not (is_verb or is_guessable or english.is_opinion(highlight) or re.search(r"\w-$", before))


def is_term(term: str) -> bool:
    return 0 < word_count(term) <= 5 and not _NOT_A_TERM.match(term) and not re.search(r"[:.!?,]$", term)
