"""Points in running text: sentences that define a term, and sentences worth a gap."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from weakspot.material import english
from weakspot.material.blocks import Block, Document, Found, render, under
from weakspot.material.finders import cues
from weakspot.material.finders.examples import uses_variables, variables_in
from weakspot.material.text import (
    CODE,
    EMPHASISED,
    HOLE,
    MATHS,
    STRONG,
    bare,
    markdown,
    sentences,
    unemphasised,
    word_count,
)

_DEFINES = re.compile(
    rf"(?P<article>An? |The (?:term |word )?)?(?:(?P<marked>{EMPHASISED})"
    rf"|(?P<plain>[\w'’-]+(?: [\w'’-]+){{0,2}}?))(?: \([^()]*\)| {MATHS})? (?P<verb>(?:is|are) defined as"
    rf"|refers? to|means|denotes|describes|is|are) "
    r"(?P<meaning>.+)"
)
_NOUN_PHRASE = re.compile(
    r"(?:an?|the|any|one of the) (?!(?:very|good|great|bit|little|lot|same|only|most) )"
)
_PLURAL_PHRASE = re.compile(
    r"the |(?!(?:\w+(?:ed|ly)|not|also|often|like|so|in|on|at|made|found|more|very|always)\b)"
    r"(?:[\w-]+,? ){0,4}?\w+[^us]s,? (?:that|which|of|in|with|for|to|between|where|responsible|\w+(?:ed"
    r"|ing)|found|made) "
)
_NARROWED = re.compile(r"\b(?:that|which|where|whose|when|used|composed|consisting|containing|made)\b")
_MEASURE = re.compile(
    r"the (?:process|study|set|number|amount|measure|rate|ratio|ability|sum|cost|difference)\b"
)
_NOT_A_TERM = re.compile(
    r"(?:^|\b)(?:there|each|every|all|some|most|many|one|two|both|no|not|never|always|only|very|must|your"
    r"|what|how|which|who|why|if|in|for|and|or|but|result|reason|answer|idea|goal|aim|point|trick|way|thing"
    r"|difference|example|exercise|note|tip|hint|warning|important|first|second|third|last|next|main|best"
    r"|key|is|are|do|does|did|when|while|let|since|because|as|although|so|then|at|on|to|with|by|from|another"
    r"|other|any|can|will)\b",
    re.I,
)
_CALLED = (
    r"\b(?:called|known as|termed|referred to as|refer to as|named|said to (?:be|have)) (?:an? |the |its )?"
)
_IS_CALLED = re.compile(
    r"(?P<thing>(?:An?|The|Each) [^,;:()]{8,110}?) (?P<verb>is|are) (?:called|known as|termed) "
    r"(?P<name>(?:an? |the )?[a-zA-Z-]+(?: [a-zA-Z-]+){0,2})(?: \([^()]*\))?\.$"
)
_THIS_IS_CALLED = re.compile(
    rf"(?P<lead>Th(?:is|ese) (?:[\w-]+ ){{0,4}}?(?:is|are) (?:often |also |sometimes )?{_CALLED})"
    rf"(?P<name>{EMPHASISED}|[“\"][\w -]{{3,30}}[”\"]|[\w-]+(?: [\w-]+){{0,2}}(?=\.$))"
)
_KIND = r"(?:function|method|operator|command|keyword|statement|option|flag|module|class|word|program)"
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
_COULD_HIDE = re.compile(r"[\x01-\x07\d]")  # emphasis, code, maths or a figure
_RUNS_ON = re.compile(
    r"(?:[:,;]|\b(?:as|by|if|is|are|that|like|get|use|i\.e|then|running|typing)\.?)$"
)  # into a formula or an example
_COUNTED_LIST = re.compile(r"\b(?:two|three|four|five|six|seven|eight|[2-8]) [a-z].*:$|\b(?:are|includes?):$")
_KEYWORD = re.compile(
    rf"(?P<named>{STRONG}[a-z_]+\x02|(?<=[Tt]he ){STRONG}[^\w\s]+\x02) (?:operator|keyword|function|method)\b"
    rf"|\b(?:function|method) (?:called )?(?P<called>{STRONG}[a-z_]+\x02)"
)
_SHORTEST_TERSE_WORDS, _SHORTEST_GAP_WORDS, _LONGEST_GAP_WORDS = 4, 6, 45
_MOST_USES_OF_A_HIGHLIGHT = 5
_MOST_MARKS_ON_A_SLIDE = 2  # more is colour-coding, not emphasis
_MOST_GAPS_A_PARAGRAPH = 3


class _Slide(NamedTuple):
    title: str
    common: set[str]  # the words that the deck uses all the time


def find_in_prose(document: Document, blocks: Sequence[Block]) -> Iterator[Found]:
    variables, is_deck = variables_in(document.blocks), document.kind == "slides"
    uses = Counter(
        english.content_words(" ".join(block.text for block in blocks if is_deck and block.kind == "text"))
    )
    common = {word for word, count in uses.items() if count > _MOST_USES_OF_A_HIGHLIGHT}
    for index, block in enumerate(blocks):
        if block.kind != "text" or block.marker == ":" or cues.is_example(blocks, index):
            continue
        if index and blocks[index - 1].kind in ("maths", "code") and block.text[:1].islower():
            continue  # the rest of a sentence that began above
        gaps, slide = (
            0,
            _Slide(bare(cues.parent_of(blocks, index)) or block.heading, common) if is_deck else None,
        )
        for (before, _), (whole, line) in pairwise([("", 0), *sentences(block.text, block.line)]):
            sentence = cues.without_lead_in(whole)
            if sentence.rstrip('\x02\x04"”)').endswith("?") or uses_variables(sentence, variables):
                continue
            if listed := _list_after(sentence, under(blocks, index)):
                yield listed
            elif (
                found := _definition(sentence, line, block.heading or document.title, slide)
                or _name_for(sentence, line)
            ) or (found := _name_for_the_last(cues.without_lead_in(before), sentence, line, variables)):
                yield found
            elif gaps < _MOST_GAPS_A_PARAGRAPH and (found := _gap(sentence, line, slide)):
                gaps += 1
                yield found


def _definition(sentence: str, line: int, heading: str, slide: _Slide | None) -> Found | None:
    if not (found := _DEFINES.fullmatch(sentence)):
        return None
    term, meaning = unemphasised(found["marked"] or found["plain"]), found["meaning"].rstrip(":")
    words = unemphasised(meaning)
    if word_count(meaning) < 4 or word_count(meaning) > 60 or not re.search(r"[.!\w\x06\x08]$", words):
        return None
    if (
        not _is_term(term)
        or not cues.stands_alone(term)
        or cues.points_elsewhere(meaning)
        or _RUNS_ON.search(sentence)
    ):
        return None
    if found["verb"] == "is" and not _NOUN_PHRASE.match(words):
        return None
    if found["verb"] == "are" and not _PLURAL_PHRASE.match(words):
        return None
    if found["plain"]:
        # Most plain "X is Y" sentences are remarks. These kinds define.
        explicit = found["verb"].startswith(("refer", "is defined", "are defined"))
        classified = found["verb"] in ("is", "are") and (
            cues.term_key(term) == cues.term_key(heading)
            or (
                re.match("an? ", words)
                and (_NARROWED.search(words) or (slide and found["article"] != "The "))
            )
            or (_MEASURE.match(words) and (found["article"] != "The " or "\x07" in sentence))
        )
        if not (explicit or classified) or not cues.stands_alone(sentence.partition(",")[0]):
            return None
    cue = cues.in_context(cues.ask_meaning(term), heading if len(term) < 3 else "")  # a symbol
    return Found(cue, markdown(meaning), line, cues.term_key(term), cues.SENTENCE_STRENGTH)


def _is_term(term: str) -> bool:
    return 0 < word_count(term) <= 5 and not _NOT_A_TERM.match(term) and not re.search(r"[:.!?,]$", term)


def _name_for(sentence: str, line: int) -> Found | None:
    found = _IS_CALLED.match(sentence)
    if not found or not cues.stands_alone(sentence) or word_count(found["thing"]) < 4:
        return None
    if re.search(r"\b(?:and|or|when|if|with|by|on|from|to|in)\b", found["name"]):
        return None
    cue = f"What {found['verb']} {markdown(found['thing'][0].lower() + found['thing'][1:])} called?"
    term = cues.term_key(re.sub(r"^(?:an?|the) ", "", found["name"]))
    return Found(cue, found["name"], line, term, cues.GAP_STRENGTH)


def _name_for_the_last(described: str, sentence: str, line: int, variables: set[str]) -> Found | None:
    """A description and then "This is called ...", which stand alone together."""
    found = _THIS_IS_CALLED.match(sentence)
    if (
        not found
        or word_count(described) not in range(8, _LONGEST_GAP_WORDS)
        or described.endswith(("?", ":"))
    ):
        return None
    name = unemphasised(found["name"]).strip('“”"')
    is_told = set(english.content_words(name)) <= set(
        english.content_words(bare(described + " " + found["lead"]))
    )
    if is_told or not cues.stands_alone(described, loosely=True) or uses_variables(described, variables):
        return None
    cue = markdown(f"{described} {found['lead']}{HOLE}.")
    return Found(cue, markdown(name), line, cues.term_key(name), cues.GAP_STRENGTH)


def _gap(sentence: str, line: int, slide: _Slide | None) -> Found | None:
    if not _COULD_HIDE.search(sentence):
        return None
    sentence = re.sub(r":$", ".", sentence) if word_count(sentence) >= 10 else sentence
    if (
        word_count(sentence) > _LONGEST_GAP_WORDS
        or _RUNS_ON.search(sentence)
        or re.search(r"[\[{].*,.*,", sentence)
    ):
        return None
    for start, end, term in _worth_hiding(sentence, slide):
        hidden, rest = sentence[start:end], sentence[:start] + HOLE + sentence[end:]
        is_terse = bool(slide or re.fullmatch(CODE, hidden))
        shortest = _SHORTEST_TERSE_WORDS if is_terse else _SHORTEST_GAP_WORDS
        if re.search(r"\w\.(?:md|txt|csv|py|c|java|html)$", bare(hidden)):  # one of the example's files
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


def _worth_hiding(sentence: str, slide: _Slide | None) -> Iterator[tuple[int, int, str]]:
    """Where a term, a piece of code or a value stands. Values are no term, since many facts share one."""
    if keyword := _KEYWORD.search(sentence):
        yield *keyword.span(keyword.lastgroup or 0), ""
    marks = list(re.finditer(EMPHASISED, sentence))
    for marked in marks if len(marks) <= _MOST_MARKS_ON_A_SLIDE or not slide else ():
        term = unemphasised(marked[0])
        # Italics also stress words and set off titles, so they need a sign that they name something.
        is_defined = re.search(r" (?:is|are)(?: an?)? $", sentence[: marked.start()]) and sentence[
            marked.end() :
        ].startswith(" if ")
        introduced = is_defined or re.search(f"{_CALLED}$", sentence[: marked.start()])
        is_label = re.match(r"\s*[:–—-]\s", sentence[marked.end() :])
        is_term = _is_term(term) and len(term) > 1 and word_count(term) * 2 <= word_count(sentence)
        if slide and not _names_something(term, sentence[: marked.start()], slide):
            continue
        if (marked[0].startswith(STRONG) or introduced) and is_term and not is_label:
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


def _names_something(highlight: str, before: str, slide: _Slide) -> bool:
    """A slide also colours verbs, adjectives, and the words that all of it is about."""
    words = english.content_words(highlight)
    is_verb = re.search(r"\b(?:be|is|are|to|can) $", before) and english.is_verb(highlight.lower())
    is_guessable = len(highlight.split()) == 1 and slide.common.issuperset(words)
    return not (is_verb or is_guessable or english.is_opinion(highlight) or re.search(r"\w-$", before))


def _list_after(sentence: str, items: Sequence[Block]) -> Found | None:
    if (
        not _COUNTED_LIST.search(unemphasised(sentence))
        or not 2 <= len(items) <= 8
        or word_count(sentence) < 4
    ):
        return None
    if not cues.stands_alone(sentence) or any(
        item.kind != "text" or word_count(item.text) > 12 for item in items
    ):
        return None
    return Found(markdown(f"{sentence} {HOLE}"), render(items), items[0].line)
