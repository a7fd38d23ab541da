"""Points in running text: sentences that define or name something."""

import re
from collections.abc import Iterator, Sequence

from weakspot.material import context, english
from weakspot.material.blocks import Block, Document
from weakspot.material.text import (
    EMPHASISED,
    END_CODE,
    END_MATHS,
    MATHS,
    START_MATHS,
    bare,
    markdown,
    sentences,
    unemphasised,
    word_count,
)
from weakspot.points.candidates import Found
from weakspot.points.patterns import cues
from weakspot.points.patterns.examples import uses_variables, variables_in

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
_NOT_A_TERM = re.compile(
    r"(?:there|each|every|all|some|most|many|one|two|both|no|not|only|your|what|how|which|who|why|if|when"
    r"|while|since|because|although|another|other|any|first|second|third|last|next|main|key|example|note)\b",
    re.I,
)
# Into a formula or an example.
_RUNS_ON = re.compile(r"(?:[:,;]|\b(?:as|by|if|is|are|that|like|i\.e|then)\.?)$")


def find_in_prose(document: Document, blocks: Sequence[Block]) -> Iterator[Found]:
    variables, is_terse = variables_in(document.blocks), document.kind == "slides"
    for index, block in enumerate(blocks):
        if block.kind != "text" or block.marker == ":":
            continue
        if index and blocks[index - 1].kind in ("maths", "code") and block.text[:1].islower():
            continue  # the rest of a sentence that began above
        heading = block.heading or document.title
        said = list(sentences(block.text, block.line))
        for whole, line in said:
            sentence = context.without_lead_in(whole)
            found = _definition(sentence, line, heading, is_terse=is_terse) or _name_for(sentence, line)
            if len(said) > 1 and whole == said[0][0] and _only_introduces(sentence, heading):
                continue
            if not found or bare(sentence).rstrip('"”)').endswith("?"):
                continue
            if not uses_variables(sentence, variables) and not context.is_example(blocks, index):
                yield found


def _only_introduces(sentence: str, heading: str) -> bool:
    """Whether it says only what kind of thing its heading is, so that the rest is the better answer."""
    found = _DEFINES.fullmatch(sentence)
    if not (found and found["plain"] and cues.term_key(found["plain"]) == cues.term_key(heading)):
        return False
    return bool(re.match("an? ", found["meaning"])) and not _NARROWED.search(found["meaning"])


def _is_term(term: str) -> bool:
    first = term.casefold().partition(" ")[0]
    is_a_phrase = first in english.PREPOSITIONS | english.CONJUNCTIONS | english.AUXILIARIES
    return (
        word_count(term) <= 5
        and " - " not in term
        and not (is_a_phrase or _NOT_A_TERM.match(term) or re.search(r"[:.!?,]$", term))
    )


def _definition(sentence: str, line: int, heading: str, *, is_terse: bool) -> Found | None:
    if not (found := _DEFINES.fullmatch(sentence)):
        return None
    term, meaning = unemphasised(found["marked"] or found["plain"]), found["meaning"].rstrip(":")
    words = unemphasised(meaning)
    is_whole = re.search(rf"[.!\w{END_CODE}{END_MATHS}]$", words) and not _RUNS_ON.search(sentence)
    if not is_whole or not 4 <= word_count(meaning) <= 60:
        return None
    if not _is_term(term) or not context.stands_alone(term) or context.points_elsewhere(meaning):
        return None
    if found["verb"] == "is" and not _NOUN_PHRASE.match(words):
        return None
    if found["verb"] == "are" and not _PLURAL_PHRASE.match(words):
        return None
    if found["plain"] and not (
        _defines(found, heading, is_terse=is_terse) and context.stands_alone(sentence.partition(",")[0])
    ):
        return None
    cue = cues.in_context(cues.ask_meaning(term), heading if len(term) < 3 else "")  # a symbol
    return Found(cue, markdown(meaning), line, cues.term_key(term), cues.SENTENCE_STRENGTH)


def _defines(found: re.Match[str], heading: str, *, is_terse: bool) -> bool:
    """Whether an "X is Y" whose X is not emphasised defines X. Most such sentences are only remarks."""
    if found["verb"] not in ("is", "are"):
        return found["verb"].startswith(("refer", "is defined", "are defined"))
    if cues.term_key(found["plain"]) == cues.term_key(heading):
        return True
    meaning, is_general = unemphasised(found["meaning"].rstrip(":")), found["article"] != "The "
    if re.match("an? ", meaning):
        return is_general and (is_terse or bool(found["article"] and _NARROWED.search(meaning)))
    return bool(_MEASURE.match(meaning)) and (is_general or START_MATHS in found.string)


def _name_for(sentence: str, line: int) -> Found | None:
    found = _IS_CALLED.match(sentence)
    if not found or not context.stands_alone(sentence) or word_count(found["thing"]) < 4:
        return None
    if re.search(r"\b(?:and|or|when|if|with|by|on|from|to|in)\b", found["name"]):
        return None
    cue = f"What {found['verb']} {markdown(found['thing'][0].lower() + found['thing'][1:])} called?"
    term = cues.term_key(re.sub(r"^(?:an?|the) ", "", found["name"]))
    return Found(cue, found["name"], line, term, cues.NAME_STRENGTH)
