"""How the patterns word their cues."""

import re
from collections.abc import Sequence
from functools import lru_cache

from weakspot.material.blocks import Block
from weakspot.material.context import names_a_topic
from weakspot.material.english import word_set
from weakspot.material.text import (
    CODE,
    END_CODE,
    END_MATHS,
    MATHS,
    bare,
    markdown,
    unemphasised,
    word_count,
)
from weakspot.trackers.markup import escape

# Of the points on one term, a glossary's is the most carefully worded and a bare name the least.
NAME_STRENGTH, SENTENCE_STRENGTH, ENTRY_STRENGTH = 1, 2, 3

MEANING = re.compile(
    r"definitions?|meanings?|descriptions?|explanation|def|means|what it (?:is|means|does)", re.I
)
_ATTRIBUTE = re.compile(
    r"(?:main |key |primary )?(?:function|role|purpose|location|structure|cause|effect|symptom|treatment|unit"
    r"|symbol|formula|capital|(?:dis)?advantage|benefit|drawback|limitation|type|characteristic|feature|use"
    r"|mechanism|outcome|product|size|shape|charge|mass|value|syntax|(?:time |space )?complexity|significance"
    r"|side effect|component|stage|origin|population|normal balance)(s?)",
    re.I,
)
_STATEMENT = re.compile(r"\b(?:laws?|rule|theorem|lemma|bound|inequality|principle|identity)\b", re.I)


def named(term: str) -> str:
    """A term as a cue shows it. Code and maths stand out by themselves."""
    text = unemphasised(term)
    verbatim = re.match(f"{CODE}|{MATHS}", text) and text.endswith((END_CODE, END_MATHS))
    return markdown(term) if verbatim else f"“{markdown(term).strip('“”')}”"


def ask_meaning(term: str) -> str:
    if re.fullmatch(r"(?:1\d|20)\d\d(?:\s?[-–]\s?\d{2,4})?|\d{1,4} (?:BCE?|AD|CE)", bare(term)):
        return f"What happened in {markdown(term)}?"
    if re.match(CODE, unemphasised(term)):
        return f"What is {named(term)} for?"
    if _STATEMENT.search(term) and term[0].isupper():
        return f"What does {named(term)} state?"
    return f"What is meant by {named(term)}?"


def ask_formula(name: str) -> str:
    if _STATEMENT.search(name):
        return f"What does {named(name)} state?"
    return f"What is the formula for {named(name)}?"


def ask_attribute(thing: str, attribute: str) -> str | None:
    """A question for the function, cause and so on of a thing, if the attribute is such a word."""
    if MEANING.fullmatch(bare(attribute)):
        return ask_meaning(thing)
    if bare(attribute).lower() in ("formula", "equation"):
        return ask_formula(thing)
    if not (known := _ATTRIBUTE.fullmatch(bare(attribute))):
        return None
    return f"What {'are' if known[1] else 'is'} the {known[0].lower()} of {named(thing)}?"


def parent_of(blocks: Sequence[Block], index: int) -> str:
    """The short line or list item that an indented one stands under."""
    for above in reversed(blocks[max(index - 20, 0) : index]):
        if above.kind == "heading":
            break
        if above.level < blocks[index].level:
            name = unemphasised(above.text).rstrip(":")
            is_name = above.kind == "text" and word_count(name) <= (6 if above.marker else 4)
            is_label = re.fullmatch(r"[\W\d]*|[A-Za-z]", name)  # of a diagram
            return name if is_name and not is_label and not re.search(r"[=:]|\.$", name) else ""
    return ""


def in_context(cue: str, context: str) -> str:
    if not context:
        return cue
    return f"{escape(context)} {cue}" if context.endswith(("?", "!")) else f"{escape(context)}: {cue}"


def under_heading(cue: str, heading: str, hidden: str) -> str:
    """With the heading that the sentence stood under, unless that adds nothing or gives the answer away."""
    in_heading, in_cue = word_set(heading), word_set(cue)
    if in_heading <= in_cue or not names_a_topic(heading) or word_count(heading) > 8 or "?" in heading:
        return cue
    asked = word_set(bare(hidden)) - in_cue
    tells = len(in_heading & asked) * 2 > len(asked)
    if tells or bare(hidden).casefold() in heading.casefold().split():
        return cue
    return in_context(cue, heading.rstrip("!"))


def term_key(term: str) -> str:
    """The same for a term's singular and plural, with or without its abbreviation."""
    text = bare(term)
    if "(" in text:
        text = re.sub(r"(?<=\w)\s+\(.*\)", "", text)
    return " ".join(map(_singular, text.casefold().replace("-", " ").split()))


@lru_cache(maxsize=50_000)
def _singular(word: str) -> str:
    return re.sub(r"(?<=\w{3})(?:ies|y|ata|ae|(?:a|um|on|us|i|e)s?|s)$", "", word)
