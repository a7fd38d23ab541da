"""Formulas that have a name."""

import re
from collections.abc import Iterator, Sequence

from weakspot.material import context
from weakspot.material.blocks import Block, Document
from weakspot.material.text import (
    END_STRONG,
    MATHS,
    STRONG,
    bare,
    last_sentence,
    markdown,
    unemphasised,
    word_count,
)
from weakspot.points.candidates import Found
from weakspot.points.patterns import cues
from weakspot.points.recall.lines import is_a_fragment

_IN_WORDS = re.compile(
    r"(?P<name>[^\W\d][\w'’ ()%-]{1,50}?) [=≈≡] (?P<sum>(?=.{,90}$)[^=]*(?:[+×÷*/−–^]| - "
    r"| x )[^=]*?[^=⇒→ .])\.?"
)
_IN_SYMBOLS = re.compile(r"\S{1,10} [=≡] [^.]{0,80}[^.=⇒→]")
_CLAUSE = re.compile(
    r"\b(?:is|are|if|so|then|where|let|when|since|that|we|with|for|usually|hence|thus)\b", re.I
)
_STRONG = re.compile(f"{STRONG}([^{STRONG}{END_STRONG}]+){END_STRONG}")
_INTRODUCES = re.compile(r"(?:\b(?:as|by|is|are|that|states|formula|equation)|i\.e\.,?|:):?$")
_FOR_A_SYMBOL = re.compile(r"\$\$(?P<symbol>[^=&$]{1,30})=[^$]+\$\$")
_LONGEST_LEAD_WORDS = 20
# Words that are stressed and name nothing: they open as no name does, or they hold a verb's helper.
_A_PHRASE = re.compile(r"(?:from|to|for|in|at|with|no|not|only|solve)\s|.*\b(?:can|must|will|should)\b")
_NOT_A_NAME = re.compile(
    r"examples?|proofs?|derivation|properties|summary|notes?|formulas?|introduction", re.I
)


def find_formulas(document: Document, blocks: Sequence[Block]) -> Iterator[Found]:
    headings_used = set()
    for index, block in enumerate(blocks):
        may_equate = block.kind == "text" and any(sign in block.text for sign in "=≈≡")
        in_words = may_equate and _IN_WORDS.fullmatch(unemphasised(block.text))
        in_symbols = may_equate and _IN_SYMBOLS.fullmatch(block.text)
        if not (in_words or in_symbols or block.kind == "maths") or _is_unfit(document, blocks, index):
            continue
        before = blocks[index - 1] if index and blocks[index - 1].section == block.section else None
        if in_words and _is_name(in_words["name"]) and re.search(r"[^\W\d]", in_words["sum"]):
            yield Found(cues.ask_formula(in_words["name"]), markdown(in_words["sum"]), block.line)
        elif in_symbols or block.kind == "maths":
            title = document.title if index <= 1 else ""
            heading = "" if block.section in headings_used else block.heading or title
            headings_used.add(block.section)
            if before and document.kind == "slides" and _is_a_title(before):
                heading, before = bare(before.text), None
            cue = _cue(before, heading, block.text.partition(" ")[0] if in_symbols else "")
            if cue := cue or (before and _cue_by_symbol(before, block)):
                yield Found(cue, markdown(block.text), block.line)


def _cue_by_symbol(before: Block, formula: Block) -> str | None:
    """In any language: a sentence names a quantity and its symbol, and ends in the equation for it."""
    equation = _FOR_A_SYMBOL.fullmatch(bare(formula.text))
    if before.kind != "text" or not equation:
        return None
    lead, symbol = unemphasised(last_sentence(before.text)).rstrip(":"), equation["symbol"].strip()
    names_it = re.search(rf"[^\W\d]{{4}} \$ ?{re.escape(symbol)} ?\$(?: \w+){{,3}}$", bare(lead))
    if not names_it or word_count(lead) > _LONGEST_LEAD_WORDS or not context.stands_alone(lead, loosely=True):
        return None
    return cues.in_context(f"Complete with the equation: “{markdown(lead)} …”", formula.heading)


def _is_unfit(document: Document, blocks: Sequence[Block], index: int) -> bool:
    """Whether the formula is a worked example's, needs its page, or may be only a piece of the whole."""
    neighbours = [*blocks[max(index - 1, 0) : index], *blocks[index + 1 : index + 2]]
    return (
        (document.kind == "slides" and context.is_example(blocks, index))
        or (blocks[index].kind == "text" and context.points_elsewhere(blocks[index].text))
        or (document.unit == "page" and any(map(is_a_fragment, neighbours)))
    )


def _is_name(text: str) -> bool:
    """Words, rather than a symbol or the start of a sentence."""
    has_a_word = bool(re.search(r"[^\W\d]{3}|[A-Z]{2}", text))
    leads_to_a_symbol = re.search(r"\w{3} \w+ [A-Za-z]$", text)
    is_a_clause = _CLAUSE.search(text) or leads_to_a_symbol
    return has_a_word and len(text.split()) <= 6 and "_" not in text and not is_a_clause


def _is_a_title(block: Block) -> bool:
    """Whether it is the title of a box on a slide."""
    is_a_line = block.kind == "text" and not block.marker
    return is_a_line and bool(re.fullmatch(r"[A-Z][\w'’ -]{4,40}", bare(block.text)))


def _cue(before: Block | None, heading: str, symbol: str) -> str | None:
    """From the sentence that leads into the formula or, for a section's first, from its heading.

    A slide may open by recalling an earlier formula, so the symbol is asked for where it is known.
    """
    is_a_name = not _NOT_A_NAME.fullmatch(heading) and context.stands_alone(heading)
    heading = heading if is_a_name and len(heading.split()) <= 6 else ""
    if not before or before.kind == "heading":
        if heading and symbol:
            return cues.in_context(cues.ask_formula(symbol), heading)
        return cues.ask_formula(heading) if heading else None
    if before.kind != "text" or re.match(r"\W*(?:Example|Proof)", before.text):
        return None
    lead = context.without_lead_in(last_sentence(before.text))
    names = [name.rstrip(":") for name in _STRONG.findall(lead)]
    if re.match(rf"{STRONG}[^{END_STRONG}]+(?::{END_STRONG}.|{END_STRONG}(?: \(.*\))?:.)", before.text):
        return None  # a term and its meaning, of which the formula is a part
    introduces = _INTRODUCES.search(lead)
    if names and (introduces or unemphasised(lead).rstrip(":") == names[0]):
        is_a_phrase = _A_PHRASE.match(names[0])
        is_no_name = is_a_phrase or _NOT_A_NAME.fullmatch(names[0]) or re.search(MATHS, names[0])
        return None if is_no_name else cues.ask_formula(names[0])
    if heading and introduces and cues.term_key(heading) in cues.term_key(bare(lead).rstrip(":")):
        return cues.ask_formula(heading)
    return None
