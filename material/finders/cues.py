"""How cues are worded, and whether a sentence can be understood away from its page."""

import re
from collections.abc import Sequence
from functools import lru_cache

from weakspot.material.blocks import Block
from weakspot.material.english import content_words, word_set
from weakspot.material.text import (
    CODE,
    END_CODE,
    END_MATHS,
    MATHS,
    REFERENCE,
    bare,
    markdown,
    unemphasised,
    word_count,
)
from weakspot.trackers.markup import GAP, escape

# Of the points on one term, a glossary's is the most carefully worded and a gap the least.
GAP_STRENGTH, SENTENCE_STRENGTH, ENTRY_STRENGTH = 1, 2, 3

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
_LEAD_IN = re.compile(
    r"(?:(?:However|Thus|Therefore|Hence|Also|Typically|Generally|Formally|Finally|Additionally|Similarly"
    r"|Alternatively|Intuitively|Fortunately|Importantly|Furthermore|Moreover|Of course|In (?:general|short"
    r"|fact|addition|particular|other words)|For (?:example|instance|now)),|(?:Note|Notice|Recall"
    r"|Remember) that|(?:Note|Definition|Remember):)\s+"
)
_POINTS_ELSEWHERE = re.compile(
    rf"{REFERENCE}|https?:|www\.|\b(?:the (?:above|following|latter|former)|as follows"
    r"|the (?:previous|preceding) (?:section|chapter|example|exercise|lecture|step|paragraph|page)s?"
    r"|(?:above|below|earlier|later|shortly)(?=[,.:;)]|$)|(?:as|shown|discussed|described"
    r"|mentioned) (?:above|below)|(?:figure|fig\.|table|chapter|section|exercise|page|slide|lecture"
    r"|equation) \(?\d|(?:the|this|next|last) (?:figure|diagram|picture|image|chapter|lecture|lesson"
    r"|episode|video)s?)(?!\w)",
    re.I,
)
_LEANS = re.compile(
    r"\b(?:[Tt]h(?:is|ese|ose)|^(?:\S+ ){0,2}[Ii]t|[Hh]ere|[Nn]ow|[Oo]ur|I|[Mm]y|[Ll]et['’]s|[Ss]uppose"
    r"|[Ii]magine|[Cc]onsider|[Ww]e(?: (?:will|have|had|saw|see|want|did|\w+ed)|['’]\w+)|[Yy]ou(?: might"
    r"| should)|again|it (?:appears|seems)|same way|such an?|[Tt]he (?:(?:first|second|third|last"
    r"|next) )?(?:statement|program|example|code|error|result|script|loop|reason|problem|output"
    r"|documentation|others?)\b(?! of))\b"
)
_LEANS_A_LITTLE = re.compile(
    r"\b(?:[Ii]t|us|[Ww]e(?! (?:call|say|define|denote|refer))|[Yy]ou(?: will|['’]ll))\b"
)
_ADMIN = re.compile(
    r"\b(?:homework|problem sets?|office hours|midterms?|(?:the|final) exam|examinable|quiz(?:zes)?|(?:next"
    r"|last) (?:week|time)|(?:is|are) due (?:on|by|in|next)|the (?:course|class|slides|syllabus)\b(?! of)"
    r"|textbooks?|please|click|welcome|thanks?|attendance|today|klausur\w*|tutorium)\b",
    re.I,
)
_EXAMPLE_LINE = re.compile(r"\W*(?:Examples?|Proof|Let)\b(?! of )|\W*Examples of .*:$")
_EXAMPLE = re.compile(
    r"^(?:worked )?examples?\b(?! of)|: example$|^(?:case study|demo|activity|exercise|try it|your turn"
    r"|poll)\b",
    re.I,
)
_SAYS_NOTHING = re.compile(
    r"(?:\w+ )?(?:summary|recap|conclusions?|introduction|overview|outline|agenda|review|notes?|today|basics"
    r"|questions\W*|key (?:points|ideas|takeaways)|takeaways|thank you\W*)|summing up|take[ -]home.*"
    r"|definition|(?:lecture|week|chapter|slide)\W*\d*",
    re.I,
)
_LEANING_START = re.compile(
    r"(?:And|But|So|Or|Then|Instead|Otherwise|Yet|Still|Also|Another|Other|Such|Both|Either|Each time|That"
    r"|Since|Because|While|Unlike|Like|As|First|Second|Third|Next|Again|One (?:possibility|way|such)|Some of"
    r"|An? (?:second|third|further)|The typical case|An? (?:more|better|simpler))\b|(?:\S+ ){0,4}?(?:[Hh]e"
    r"|[Ss]he|[Tt]hey|[Tt]hem)\b|(?:(?:In|On|At|By|For|With|After|Before|During|Of|If|When) )?(?:[Hh]is"
    r"|[Hh]er|[Tt]heir|[Ii]ts)\b"
)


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


def ask_about(thing: str, heading: str) -> str:
    what = "What" if heading.endswith(("?", "!")) else "what"
    return in_context(f"{what} should you know about {named(thing)}?", heading)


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


def without_lead_in(sentence: str) -> str:
    if not (lead_in := _LEAD_IN.match(sentence)):
        return sentence
    rest = sentence[lead_in.end() :]
    return rest[:1].upper() + rest[1:] if re.match(r"[a-z]+\b", rest) else rest


def points_elsewhere(text: str) -> bool:
    return bool(_POINTS_ELSEWHERE.search(" ".join(text.split())))


def stands_alone(sentence: str, *, loosely: bool = False) -> bool:
    """`loosely` lets a sentence say "we can", or "it" once it has named something."""
    words = unemphasised(sentence)
    leans = _LEANS.search(words) or (not loosely and _LEANS_A_LITTLE.search(words))
    return not (points_elsewhere(sentence) or leans or _LEANING_START.match(words) or _ADMIN.search(words))


def is_example(blocks: Sequence[Block], index: int) -> bool:
    """What a worked example says is true of its own figures only."""
    block = blocks[index]
    parents = (
        above
        for above in reversed(blocks[max(index - 10, 0) : index])
        if above.level < block.level and above.kind == "text"
    )
    parent = next(parents, block) if block.level > 1 else block
    return bool(
        _EXAMPLE.search(block.heading) or any(_EXAMPLE_LINE.match(one.text) for one in (block, parent))
    )


def is_admin(text: str) -> bool:
    return bool(_ADMIN.search(text))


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


def sentence_key(sentence: str) -> str:
    """In place of a term, so that a sentence which several slides repeat is asked about once."""
    return f"“{' '.join(content_words(bare(sentence)))}”"


def in_context(cue: str, context: str) -> str:
    if not context:
        return cue
    return f"{escape(context)} {cue}" if context.endswith(("?", "!")) else f"{escape(context)}: {cue}"


def under_heading(cue: str, heading: str, hidden: str) -> str:
    """With the heading that the sentence stood under, unless that adds nothing or gives the answer away."""
    in_heading, in_cue = word_set(heading), word_set(cue)
    if in_heading <= in_cue or _SAYS_NOTHING.fullmatch(heading) or word_count(heading) > 8 or "?" in heading:
        return cue
    asked = word_set(bare(hidden)) - in_cue
    tells = len(in_heading & asked) * 2 + (cue.startswith(GAP) and bool(asked)) > len(asked)
    if tells or bare(hidden).casefold() in heading.casefold().split():
        return cue
    return in_context(cue, heading.rstrip("!"))


def names_a_topic(heading: str) -> bool:
    return bool(heading) and not (_SAYS_NOTHING.fullmatch(heading) or _EXAMPLE.search(heading))


def term_key(term: str) -> str:
    """The same for a term's singular and plural, with or without its abbreviation."""
    words = re.sub(r"(?<=\w)\s+\(.*\)", "", bare(term)).casefold().replace("-", " ").split()
    return " ".join(map(_singular, words))


@lru_cache(maxsize=50_000)
def _singular(word: str) -> str:
    return re.sub(r"(?<=\w{3})(?:ies|y|ata|ae|(?:a|um|on|us|i|e)s?|s)$", "", word)
