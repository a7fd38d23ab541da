"""Glossaries, and lists of terms with their meanings."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from weakspot.material import context, english
from weakspot.material.blocks import Block, Document, render, under, without, words_in
from weakspot.material.text import (
    CODE,
    END_STRONG,
    MATHS,
    SPACELESS,
    STRONG,
    bare,
    sentence_ends,
    sentences,
    unemphasised,
    word_count,
)
from weakspot.points.candidates import Found
from weakspot.points.patterns import cues
from weakspot.points.recall.lines import runs_into

GLOSSARY = re.compile(
    r"glossary|key (?:terms|words|concepts)|vocab(?:ulary)?|definitions|terms|terminology", re.I
)

_DASH = r"(?::\s+|：|\s+(?:-{1,3}|=>?|[-–—]+>|→)\s+|\s*[–—]\s+|\s+[–—](?!>)\s*)"
_MARKED = re.compile(
    rf"(?P<term>{STRONG}[^{END_STRONG}]+?)(?:[:：]\s*{END_STRONG}\s*|{END_STRONG}(?: \([^()]*\))?(?:{_DASH}"
    rf"|—|:$))|(?=(?s:.*)::)(?P<card>[^\n]+?)\s?:{{2,3}}\s+"  # the look ahead spares most lines a slow search
    rf"|\((?P<name>[A-Z][\w' ’-]+)\)\s+(?={MATHS}\.?$)"
)
_DEFINES = re.compile(r"(?:an?|the) ", re.I)
_RUN_IN = re.compile(rf"{STRONG}([^{END_STRONG}]+)\.{END_STRONG} ")
_PLAIN = re.compile(rf"(?P<term>(?:[^.,;:!?\n]|\.(?=\w)){{1,90}}?){_DASH}(?=\S)")
_LABEL = re.compile(
    r"(?:\w+ )?(?:notes?|nb|examples?|e\.g|eg|exercises?|problem|question|poll|q|a|answers?|solution|proof"
    r"|remark|hints?|tips?|warning|caution|important|remember|reminder|todo|to do|summary|source|see"
    r"|see also|step|part|option|week|day|lecture|chapter|figure|table|date|due|deadline|time|room|author"
    r"|by|e-?mail|phone|website|url|link|instructor|lecturer|professor|teacher|office|hours|course|tags?"
    r"|status|created|updated|reading|homework|input|output|usage|result|goal|key points?|takeaway|credit"
    r"|copyright|licen[cs]e|title|topic|pros|cons|(?:mon|tues|wednes|thurs|fri|satur|sun)day|previous|next"
    r"|back|home|recall|check|data|aside|let|know|hence|thus|therefore|so|then)(?: [\d.]+\w?| [A-Z])?",
    re.I,
)
# These words make a longer name a real term, as in "reaction time" or "energy source".
_LABEL_PREFIX = re.compile(
    r"(?:\w+ )(?!notes?|examples?|tips?|hours|reading|date|points?|also|do|know)[a-z]", re.I
)
_CLAUSE = re.compile(
    r"\b(?:is|are|was|were|has|have|can|will|you|we|it|this|these|that|if|when|where|there)\b", re.I
)
_NAMED_DEFINITION = re.compile(r"(?:Definition|Theorem|Lemma)[ \d.]*\((.+)\)\.?")
_FORMULA = re.compile(rf"{MATHS}\.?$|[^=\s]{{1,12}} ?= ?[^=]{{1,60}}$")
# A whole sentence that starts like this says something about the term, but does not define it.
_REMARK = re.compile(
    r"(?:[Ii]f|[Aa]lthough|[Bb]ecause|Whenever|As|Instead|Sometimes|You|We|There|More|Less"
    r"|(?:The )?(?:[Gg]reat|[Hh]igh|[Ll]ow"
    r"|[Ll]arg|[Ss]mall)er|[A-Z](?:\w+ ){1,4}(?<!that )(?<!which )(?:can|should|must|may|will)) "
)
_STATEMENT = re.compile(
    r"(?!(?:the|an?) (?:\S+ ){1,2}(?:is|are) )"  # a rule may be defined so: "the oldest stock is sold first"
    r"(?:(?!(?:that|which|wh[oe]\w*|what|how|if)\b)[\w'’-]+ ){1,3}(?:is|are|was|were) ",
    re.I,
)
# On a slide: a symbol, which means something else on the next; an order; a program's input, output or file.
_NO_TERM = re.compile(
    r"(?:^| )[a-zα-ωH](?:[₀-₉]+|_\w+|ˆ)?$|^[A-Z]$|^(?:Let|Enter|Calculate|Observe)\b|[\[{]|\d_\d"
)
_WORKING = re.compile(r"\w{1,3} = [\d.]+(?:, \w{1,3} = [\d.]+)*")  # an example's own figures
_NO_MEANING = re.compile(r"[\[{]")
_LONGEST_TERM_WORDS = 7
_LONGEST_MEANING_WORDS = 90


def find_entries(document: Document, blocks: Sequence[Block]) -> Iterator[Found]:
    plain = [_plain_entry(block) for block in blocks]
    # One "word: text" line is more likely a remark than a list of terms.
    alike = Counter((block.section, block.level) for block, entry in zip(blocks, plain, strict=True) if entry)
    glossaries = {one for one in {block.section for block in blocks} if _is_glossary(document, one)}
    for index, block in enumerate(blocks):
        following = blocks[index + 1] if index + 1 < len(blocks) else None
        in_glossary = block.section in glossaries
        if block.kind == "term" and following:
            yield from _entry(document, blocks, index, block.text, following)
        elif block.kind == "heading" and in_glossary and following and following.kind == "text":
            heads_a_list = _MARKED.match(following.text) or plain[index + 1]
            if not heads_a_list and not GLOSSARY.fullmatch(block.heading):
                yield from _entry(document, blocks, index, block.text, following)
        elif block.kind != "text" or block.marker == ":":
            continue
        elif entry := _MARKED.match(block.text):
            term = entry["term"] or entry["card"] or entry["name"]
            yield from _entry(document, blocks, index, term, without(block, _MARKED))
        elif in_glossary and (entry := _RUN_IN.match(block.text)):
            yield from _entry(document, blocks, index, entry[1], without(block, _RUN_IN))
        elif entry := plain[index]:
            meaning = without(block, _PLAIN)
            certain = in_glossary or _FORMULA.match(meaning.text) or cues.MEANING.fullmatch(entry["term"])
            if certain or alike[block.section, block.level] > 1:
                yield from _entry(document, blocks, index, entry["term"], meaning)


def _is_glossary(document: Document, section: Sequence[str]) -> bool:
    return any(GLOSSARY.fullmatch(name) for name in (document.title, *section[-2:]))


def _is_among_terms(blocks: Sequence[Block], index: int) -> bool:
    """Whether the entries around it are all of terms, so that "Mass" is one too, and no attribute."""
    here, around = blocks[index], (*blocks[max(index - 3, 0) : index], *blocks[index + 1 : index + 4])
    entries = (
        _MARKED.match(one.text) for one in around if (one.section, one.level) == (here.section, here.level)
    )
    names = [one["term"] or one["card"] or one["name"] for one in entries if one]
    return len(names) > 1 and not any(cues.ask_attribute(here.heading, name) for name in names)


def _plain_entry(block: Block) -> re.Match[str] | None:
    entry = _PLAIN.match(block.text) if block.kind == "text" else None
    if not entry or _CLAUSE.search(entry["term"]) or word_count(entry["term"]) > 5:
        return None
    term, meaning = entry["term"], block.text[entry.end() :]
    is_a_sum = "=" in entry[0] and (re.search(r"[+×÷*/−^]| - | x ", meaning) or re.search(r"\w[(\[]", term))
    is_cut_in_two = term.count("(") != term.count(")") or not re.search(rf"\w\w|[{SPACELESS}]", meaning)
    is_a_relation = re.search("[=<>≤≥]", re.sub(r"\(.*\)", "", unemphasised(term)))
    is_a_figure = re.fullmatch(r"[\d.]{1,3}", term) and ":" not in entry[0]  # then the dash is a minus
    is_working = re.search(r"\d.*[-−+×/].*\d", term) if "=" in entry[0] else _WORKING.fullmatch(meaning)
    return None if is_a_sum or is_cut_in_two or is_a_relation or is_a_figure or is_working else entry


def _entry(
    document: Document, blocks: Sequence[Block], index: int, term: str, meaning: Block
) -> Iterator[Found]:
    term = named[1] if (named := _NAMED_DEFINITION.fullmatch(unemphasised(term))) else unemphasised(term)
    if not _is_term(term) or not (parts := _whole_meaning(blocks, index, meaning)):
        return
    block, opening, is_one_part = blocks[index], parts[0].text, len(parts) == 1
    if is_one_part and (context.points_elsewhere(opening) or "?" in opening):
        return
    if document.kind == "slides" and (
        context.is_example(blocks, index)
        or context.is_admin(block.text)
        or _NO_TERM.search(term)
        or _NO_MEANING.match(bare(opening))
    ):
        return

    answer, line = render(parts), parts[0].line
    thing = cues.parent_of(blocks, index) or block.heading or document.title
    in_glossary = _is_glossary(document, block.section)
    is_certain = in_glossary or block.kind != "text" or bool(_MARKED.match(block.text))
    arrow = re.search(r"(?:→|[-–—=]>|⇒)\s*$", block.text.removesuffix(meaning.text))
    cue = cues.ask_attribute(thing, term) if not in_glossary and block.kind == "text" else None
    if cue and not (_DEFINES.match(opening) and _is_among_terms(blocks, index)):
        yield Found(cue, answer, line)
    elif _FORMULA.match(opening) and not re.match(CODE, term):
        if re.search(rf"{MATHS}|[-+−×÷*/^²(]", opening) or is_certain:
            yield Found(cues.ask_formula(term), answer, line)
    elif not in_glossary and is_one_part and _REMARK.match(opening) and not re.search(MATHS, opening):
        return
    elif is_certain or not (
        arrow
        or (document.kind == "slides" and _is_a_pairing(opening))
        or _is_no_name(term)
        or _is_a_remark(opening)
    ):
        is_a_label = not is_certain and not _DEFINES.match(answer)
        cue = cues.under_heading(cues.ask_meaning(term), bare(thing) if is_a_label else "", answer)
        yield Found(cue, answer, line, cues.term_key(term), cues.ENTRY_STRENGTH)


def _is_a_remark(meaning: str) -> bool:
    """Whole sentences after a label say something of it, or quote it, and need not define it."""
    if re.fullmatch(r'["“][A-Z].*[.!?]["”]', meaning) or _STATEMENT.match(meaning):
        return True
    return len(sentence_ends(meaning.rstrip())) > 0 and meaning[:1].isupper() and not _DEFINES.match(meaning)


def _is_no_name(term: str) -> bool:
    """The start of a sentence that a colon or a dash goes on with."""
    first, *rest = english.keys(bare(term).split())
    return bool(rest) and (
        first in english.FUNCTION_WORDS - {"a", "an", "the"} or rest[-1] in english.FUNCTION_WORDS
    )


def _is_term(text: str) -> bool:
    if not bare(text).strip() or word_count(text) > _LONGEST_TERM_WORDS or _is_label(text):
        return False
    return not text.endswith("?") and not re.search(r"\b(?:[Tt]his|[Tt]hese|[Ii]t)\b", text)


def _is_label(term: str) -> bool:
    is_longer_name = _LABEL_PREFIX.match(term) and not re.search(r"\d| [A-Z]$", term)
    return bool(_LABEL.fullmatch(term)) and not is_longer_name


def _is_a_pairing(meaning: str) -> bool:
    """A name or a list of instances, as in "Java" or "never, rarely, often", rather than a definition."""
    has_spaces = word_count(meaning) == len(meaning.split())  # or its words can't be counted this way
    return has_spaces and len(re.findall(r"\w{2,}", meaning)) <= 2 + 2 * meaning.count(",")


def _whole_meaning(blocks: Sequence[Block], index: int, meaning: Block) -> list[Block]:
    """The meaning, with the list or formula that finishes it. A long one is cut at a sentence."""
    kept: list[str] = []
    words = 0
    for sentence, _ in sentences(meaning.text, meaning.line):
        words += word_count(sentence)
        may_stop = kept and not meaning.text.endswith(":")
        if may_stop and (words > _LONGEST_MEANING_WORDS / 2 or context.points_elsewhere(sentence)):
            return [meaning._replace(text=" ".join(kept), marker="")]
        kept.append(sentence)
    parts = [meaning._replace(marker="")] if kept else []
    if blocks[index].kind == "text":
        unfinished = not kept or re.search(r"(?::|\b(?:if|as|by|that|when|are|is))$", meaning.text)
        rest = list(blocks[index + 1 : index + 2])
        if rest and rest[0].kind == "maths":
            parts += [*rest, *_rest_of_sentence(blocks, index + 1)]
        elif rest and runs_into(meaning, rest[0]) and _goes_on(blocks[index + 2 : index + 3]):
            return []  # a picture is one of its words
        elif unfinished:
            rest = under(blocks, index) or [block for block in rest if block.kind == "code"]
            parts = [*parts, *rest] if rest else []
    return parts if words_in(parts) <= _LONGEST_MEANING_WORDS else []


def _rest_of_sentence(blocks: Sequence[Block], index: int) -> Iterator[Block]:
    """The words and further formulas that finish the sentence which holds the formula at this index."""
    while index + 1 < len(blocks) and runs_into(blocks[index], blocks[index + 1]):
        index += 1
        first, *others = (sentence for sentence, _ in sentences(blocks[index].text, 0))
        yield blocks[index]._replace(text=first)
        if others:
            return


def _goes_on(blocks: Sequence[Block]) -> bool:
    return any(block.kind == "text" and not block.marker and block.text[:1].islower() for block in blocks)
