"""Points in running text: sentences that define or name something, lead into a list, or are worth a gap."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from weakspot.material import english
from weakspot.material.blocks import Block, Document, Found, render, under
from weakspot.material.finders import cues
from weakspot.material.finders.examples import uses_variables, variables_in
from weakspot.material.finders.gaps import CALLED, LONGEST_GAP_WORDS, RUNS_ON, Slide, gap_in, is_term
from weakspot.material.text import (
    EMPHASISED,
    END_CODE,
    END_MATHS,
    END_STRESS,
    END_STRONG,
    HOLE,
    MATHS,
    START_MATHS,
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
_IS_CALLED = re.compile(
    r"(?P<thing>(?:An?|The|Each) [^,;:()]{8,110}?) (?P<verb>is|are) (?:called|known as|termed) "
    r"(?P<name>(?:an? |the )?[a-zA-Z-]+(?: [a-zA-Z-]+){0,2})(?: \([^()]*\))?\.$"
)
_THIS_IS_CALLED = re.compile(
    rf"(?P<lead>Th(?:is|ese) (?:[\w-]+ ){{0,4}}?(?:is|are) (?:often |also |sometimes )?{CALLED})"
    rf"(?P<name>{EMPHASISED}|[“\"][\w -]{{3,30}}[”\"]|[\w-]+(?: [\w-]+){{0,2}}(?=\.$))"
)
_MOST_GAPS_A_PARAGRAPH = 3
_MOST_USES_OF_A_HIGHLIGHT = 5
_COUNTED_LIST = re.compile(r"\b(?:two|three|four|five|six|seven|eight|[2-8]) [a-z].*:$|\b(?:are|includes?):$")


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
        slide = Slide(bare(cues.parent_of(blocks, index)) or block.heading, common) if is_deck else None
        gaps = 0
        for (before, _), (whole, line) in pairwise([("", 0), *sentences(block.text, block.line)]):
            sentence = cues.without_lead_in(whole)
            if sentence.rstrip(f'{END_STRONG}{END_STRESS}"”)').endswith("?") or uses_variables(
                sentence, variables
            ):
                continue
            if found := (
                _list_after(sentence, under(blocks, index))
                or _definition(sentence, line, block.heading or document.title, slide)
                or _name_for(sentence, line)
                or _name_for_the_last(cues.without_lead_in(before), sentence, line, variables)
            ):
                yield found
            elif gaps < _MOST_GAPS_A_PARAGRAPH and (found := gap_in(sentence, line, slide)):
                gaps += 1
                yield found


def _definition(sentence: str, line: int, heading: str, slide: Slide | None) -> Found | None:
    if not (found := _DEFINES.fullmatch(sentence)):
        return None
    term, meaning = unemphasised(found["marked"] or found["plain"]), found["meaning"].rstrip(":")
    words = unemphasised(meaning)
    is_whole = re.search(rf"[.!\w{END_CODE}{END_MATHS}]$", words) and not RUNS_ON.search(sentence)
    if not is_whole or not 4 <= word_count(meaning) <= 60:
        return None
    if not is_term(term) or not cues.stands_alone(term) or cues.points_elsewhere(meaning):
        return None
    if found["verb"] == "is" and not _NOUN_PHRASE.match(words):
        return None
    if found["verb"] == "are" and not _PLURAL_PHRASE.match(words):
        return None
    if found["plain"]:
        # Most plain "X is Y" sentences are remarks. These kinds define.
        explicit = found["verb"].startswith(("refer", "is defined", "are defined"))
        is_general = found["article"] != "The "
        classified = found["verb"] in ("is", "are") and (
            cues.term_key(term) == cues.term_key(heading)
            or (re.match("an? ", words) and (_NARROWED.search(words) or (slide and is_general)))
            or (_MEASURE.match(words) and (is_general or START_MATHS in sentence))
        )
        if not (explicit or classified) or not cues.stands_alone(sentence.partition(",")[0]):
            return None
    cue = cues.in_context(cues.ask_meaning(term), heading if len(term) < 3 else "")  # a symbol
    return Found(cue, markdown(meaning), line, cues.term_key(term), cues.SENTENCE_STRENGTH)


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
    if not found or not 8 <= word_count(described) < LONGEST_GAP_WORDS or described.endswith(("?", ":")):
        return None
    name = unemphasised(found["name"]).strip('“”"')
    is_told = english.word_set(name) <= english.word_set(bare(described + " " + found["lead"]))
    if is_told or not cues.stands_alone(described, loosely=True) or uses_variables(described, variables):
        return None
    cue = markdown(f"{described} {found['lead']}{HOLE}.")
    return Found(cue, markdown(name), line, cues.term_key(name), cues.GAP_STRENGTH)


def _list_after(sentence: str, items: Sequence[Block]) -> Found | None:
    if not 2 <= len(items) <= 8 or any(item.kind != "text" or word_count(item.text) > 12 for item in items):
        return None
    leads_in = word_count(sentence) >= 4 and _COUNTED_LIST.search(unemphasised(sentence))
    if not leads_in or not cues.stands_alone(sentence):
        return None
    return Found(markdown(f"{sentence} {HOLE}"), render(items), items[0].line)
