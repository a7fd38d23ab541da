"""What each block of a document is there for: to state a fact, to ask, to be doubted, or as furniture."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from weakspot.material.blocks import Block, Document, Purpose, SourceQuestion, under, words_in
from weakspot.material.labels import ANSWERS, QUESTIONS, mentions
from weakspot.material.papers import key_in, lines_of_a_key, with_key, with_shared_passages
from weakspot.material.questions import find_questions
from weakspot.material.text import unemphasised, word_count

_FURNITURE = re.compile(
    r"(?:table of )?contents|toc|references|bibliography|(?:further|suggested|required) readings?|see also"
    r"|(?:useful |external |related )?links|licen[cs]e|acknowledge?ments?(?:\W.*)?|preface|contributors"
    r"|about the authors?|(?:learning )?(?:objectives|outcomes)|(?:course )?(?:schedule|logistics)"
    r"|announcements|admin|housekeeping|reminders|before we (?:start|begin)\W*|(?:for )?next (?:time|week)"
    r"|(?:lern)?ziele|(?:literatur|inhalts)verzeichnis|objectifs|bibliographie|objetivos|bibliografía"
    r"|.*should be able to|office hours|to-? ?do|agenda|assignments?(?: \d+)?:.*",
    re.I,
)
# Each of these is a topic in some subject, so a heading with much prose under it is no furniture.
_FURNITURE_IF_SHORT = re.compile(
    r"navigation|index|(?:\w+ )?resources|licensing|copyright(?: \w+)?|credits|attribution|contributions"
    r"|outline|contact|grading",
    re.I,
)
_LABELLED = re.compile(r"\W*(?:Q|Question|Exercise|Problem)? ?\(?(?:\d+|[a-h][.)])")
_PARAGRAPH_WORDS, _LONG_PARAGRAPH_WORDS, _MUCH_PROSE_WORDS = 15, 40, 100
_FEWEST_IN_A_PAPER, _COVER_WORDS = 3, 30
_LEGAL = re.compile(r"©|\bcopyright \(?[c\d]|all rights reserved|licen[cs]ed under|creative commons", re.I)
_UNTRUE = "(?:false|incorrect|wrong|untrue|not true|a myth)"
_POINTS_BELOW = re.compile(r"\b(?:this|these|following|here|below|statements?|claims?|arguments?)\b", re.I)
_CRITICISES = re.compile(r"\bwrong with (?!(?:the|an?|each|my|your|his|her|their|it|them)\b)\w", re.I)
_MYTHS = re.compile(
    r"\b(?:myths?|misconceptions?|true ?(?:or|/) ?false|fallac\w+|common (?:mistakes|errors)|spot the \w+"
    rf"|{_UNTRUE} (?:statements|claims|ideas)"
    rf"|(?:statements|claims|following|these)\b.*\bare (?:all )?{_UNTRUE})\b",
    re.I,
)
_DOUBTS = re.compile(rf"{_MYTHS.pattern}|\bwh(?:ich|at).*\b(?:{_UNTRUE}|true|correct)\b", re.I)
_DENIED = re.compile(
    rf"\b(?:this|that)(?: claim| idea| view)?(?: is|['’]s| was) {_UNTRUE}\b|^myth\b|[(\[]{_UNTRUE}[)\]]"
    rf"|[-–—.] {_UNTRUE}[.!]?$|[✗✘❌]",
    re.I,
)
_SIGNS_OF_DENIAL = ("false", "correct", "wrong", "true", "myth", "✗", "✘", "❌")  # each denial has one


def framed(document: Document) -> tuple[Document, list[SourceQuestion]]:
    """The document with each block's purpose, and the questions that it sets."""
    furniture = set(_furniture(document))
    content = [block for block in document.blocks if block.line not in furniture]
    questions = _questions(document.title, content)
    asking = {line for question in questions for line in question.lines}
    asking.update(_set_work(content, questions), _papers(content, questions), lines_of_a_key(content))
    doubted = {choice.line for one in questions for n, choice in enumerate(one.choices) if n not in one.right}
    doubted.update(_doubted([block for block in content if block.line not in asking]))
    purposes: dict[int, Purpose] = dict.fromkeys(asking, "question")
    purposes |= dict.fromkeys(doubted, "doubt")
    purposes |= dict.fromkeys(furniture, "furniture")
    blocks = [
        one._replace(purpose=purposes[one.line]) if one.line in purposes else one for one in document.blocks
    ]
    return document._replace(blocks=blocks), questions


def _furniture(document: Document) -> Iterator[int]:
    names = _headings_of_furniture(document)
    for block in document.blocks:
        is_small_print = block.zone.role == "aside" or (block.kind == "text" and _is_legal(block.text))
        if is_small_print or not names.isdisjoint((document.title, *block.section)):
            yield block.line
    if document.kind == "slides":
        yield from _cover(document)
        yield from _said_again(document)


def _headings_of_furniture(document: Document) -> set[str]:
    names = {document.title, *(name for block in document.blocks for name in block.section)}
    if_short, prose = set(filter(_FURNITURE_IF_SHORT.fullmatch, names)), Counter[str]()
    for block in document.blocks:
        above = if_short.intersection((document.title, *block.section))
        if above and (words := word_count(block.text)) >= _PARAGRAPH_WORDS:
            prose.update(dict.fromkeys(above, words))
    short = {name for name in if_short if prose[name] < _MUCH_PROSE_WORDS}
    return short.union(filter(_FURNITURE.fullmatch, names))


def _is_legal(text: str) -> bool:
    return mentions(text, "©", "right", "licen", "commons") and bool(_LEGAL.search(text))


def _cover(deck: Document) -> list[int]:
    """The lines of a first slide that has only a few names, such as the deck's title and author."""
    first = [block for block in deck.blocks if deck.place(block.line) == 1 and block.kind != "heading"]
    says_more = any(
        block.kind != "text" or block.marker == "-" or re.search("[.。:=] |[.。]$", block.text)
        for block in first
    )
    is_short = words_in(first) <= _COVER_WORDS
    is_one_of_many = deck.blocks and deck.place(deck.blocks[-1].line) > 2
    return [block.line for block in first] if is_short and is_one_of_many and not says_more else []


def _said_again(deck: Document) -> Iterator[int]:
    """The lines that the next slide repeats under the same title, with all that is nested in them."""
    slides = [list(blocks) for _, blocks in groupby(deck.blocks, key=lambda block: deck.place(block.line))]
    for slide, following in pairwise(slides):
        if slide[0].section != following[0].section:
            continue
        later = {unemphasised(one.text) for one in following if one.kind == "text" and not one.zone.role}
        for index, block in enumerate(slide):
            texts = (unemphasised(one.text) for one in (block, *under(slide, index)))
            if block.kind == "text" and later.issuperset(texts):
                yield block.line


def _questions(title: str, blocks: Sequence[Block]) -> list[SourceQuestion]:
    """A sheet's title stands for a heading. What stands under "True or false?" is no answer to that."""
    if QUESTIONS.fullmatch(title):
        found = find_questions([block._replace(section=block.section or (title,)) for block in blocks])
    else:
        found = find_questions(blocks)
    found = [one for one in found if one.is_set or not _DOUBTS.search(one.stem[0].text)]
    key = key_in([block for block in blocks if ANSWERS.fullmatch(block.heading)])
    return with_key(list(with_shared_passages(found, blocks)), key)


def _papers(blocks: Sequence[Block], questions: Sequence[SourceQuestion]) -> Iterator[int]:
    """Where much of what is under a heading is a paper's questions, the rest only sets their scene."""
    papers = [one for one in questions if one.choices or not one.answer]
    starts = {min(one.lines, default=0) for one in papers}
    lines = {line for one in papers for line in one.lines}
    for _, group in groupby(blocks, key=lambda block: block.section):
        own = list(group)
        asked_at = [n for n, block in enumerate(own) if block.line in starts]
        if len(asked_at) < _FEWEST_IN_A_PAPER:
            continue
        first = asked_at[0]
        asking = words_in([block for block in own[first:] if block.line in lines])
        if asking * 3 >= words_in(own[first:]):
            yield from (block.line for block in own[first if first > 1 else 0 :] if block.kind != "heading")


def _doubted(blocks: Sequence[Block]) -> Iterator[int]:
    """What is only quoted to be judged or denied."""
    headings = {name for block in blocks for name in block.section}
    in_doubt = {name for name in filter(_DOUBTS.search, headings) if not _heads_a_discussion(name, blocks)}
    for index, block in enumerate(blocks):
        text = unemphasised(block.text) if block.kind == "text" else ""
        if text.endswith((":", "?")) and _DOUBTS.search(text):
            yield from (one.line for one in under(blocks, index) or blocks[index + 1 : index + 2])
        denial = _DENIED.search(text) if mentions(text, *_SIGNS_OF_DENIAL) else None
        if denial or not in_doubt.isdisjoint(block.section):
            yield block.line
        if denial and index and denial.start() == 0:  # it denies the block before
            yield blocks[index - 1].line


def _heads_a_discussion(heading: str, blocks: Sequence[Block]) -> bool:
    """As "What makes an act wrong?" does over paragraphs. Over a list, it sets items to be judged."""
    if _POINTS_BELOW.search(heading) or _MYTHS.search(heading):
        return False
    if _CRITICISES.search(heading):
        return True
    own = [block for block in blocks if heading in block.section and block.kind == "text"]
    paragraphs = [one for one in own if not one.marker and word_count(one.text) >= _LONG_PARAGRAPH_WORDS]
    return words_in(paragraphs) >= max(_MUCH_PROSE_WORDS, words_in(own) / 2)


def _set_work(blocks: Sequence[Block], questions: Sequence[SourceQuestion]) -> Iterator[int]:
    """The lines that the markup or their heading shows to be questions or answers."""
    headings = {block.heading for block in blocks}
    of_work = {name for name in headings if QUESTIONS.fullmatch(name) or ANSWERS.fullmatch(name)}
    # Where nothing is asked or numbered, "Solutions" is a topic in chemistry, and "Key" one in music.
    if not any(one.is_set for one in questions) and not any(map(QUESTIONS.fullmatch, headings)):
        numbered = {one.heading for one in blocks if one.marker.isdigit() or _LABELLED.match(one.text)}
        of_work -= {name for name in headings - numbered if name.lower() in ("solutions", "key")}
    for block in blocks:
        if block.zone.role not in ("", "box") or (block.heading in of_work and not block.rows):
            yield block.line
