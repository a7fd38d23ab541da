"""What slides say in fragments: a title or a bullet that names a thing, and the lines under it."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from weakspot.material import english
from weakspot.material.blocks import Block, Document, Found, render, under
from weakspot.material.finders import cues
from weakspot.material.text import bare, markdown, unemphasised, word_count

_DESCRIBES = re.compile(r"(?:an?|the) \S+ \S+ \S", re.I)
_LISTS = re.compile(
    r"(?:^|\s)(?:types|kinds|forms|causes|effects|stages|steps|phases|parts|components|functions|features"
    r"|properties|characteristics|(?:dis)?advantages|benefits|drawbacks|limitations|assumptions|symptoms"
    r"|signs|factors|uses|principles|rules|methods|sources|classes|categories|elements|criteria|conditions"
    r"|requirements|layers)\b(?!.* (?:for|of|to|are)$)",
    re.I,
)
_MOST_ITEMS, _LONGEST_ITEM_WORDS, _LONGEST_NAME_WORDS = 6, 20, 6


def find_under_bullets(document: Document, blocks: Sequence[Block], used: set[int]) -> Iterator[Found]:
    """A line that only names a thing, with sub-bullets or, on a slide, a description after it."""
    for index, block in enumerate(blocks):
        name = unemphasised(block.text).rstrip(":")
        if block.kind != "text" or not _is_name(name) or cues.is_example(blocks, index):
            continue
        items = under(blocks, index) if block.level else []
        if not items and document.kind == "slides" and not block.marker:
            after = (one._replace(text=one.text.rstrip(":")) for one in blocks[index + 1 : index + 2])
            items = [one for one in after if not one.marker and _is_description(one.text)]
        if not _are_items(items):
            continue
        if _LISTS.search(name) and len(items) > 1:
            yield _listed(name, items, block.heading)
        elif not used.isdisjoint(one.line for one in (block, *items)):
            continue
        elif _is_description(items[0].text):
            yield _described(name, items)
        elif cues.names_a_topic(block.heading) and word_count(name) <= 3 and _is_noun(name):
            yield Found(cues.ask_about(name, block.heading), render(items), items[0].line)


def find_under_titles(document: Document, blocks: Sequence[Block], used: set[int]) -> Iterator[Found]:
    headings = [index for index, block in enumerate(blocks) if block.kind == "heading"]
    for index, following in zip(headings, [*headings[1:], None], strict=False):
        name, on_a_slide = blocks[index].heading, document.kind == "slides"
        every = list(takewhile(lambda one: one.level and one.kind == "text", blocks[index + 1 : following]))
        items = [item for item in every if item.level == every[0].level]
        if not _is_name(name) or not _are_items(items):
            continue
        # A list that goes on over the next slide, or began on the last, would be counted wrongly.
        goes_on = following is not None and name.startswith(blocks[following].heading)
        if goes_on or blocks[index].text.lower().count("cont") > name.lower().count("cont"):
            continue
        if _LISTS.search(name) and len(items) > 1:
            yield _listed(name, items, (document.title, *blocks[index].section)[-2])
        elif not on_a_slide or items != every or not used.isdisjoint(item.line for item in items):
            continue
        elif _is_description(items[0].text):
            yield _described(name, items)
        elif len(items) > 1 and word_count(name) <= 4:
            yield Found(
                f"{markdown(name)}: what are the {len(items)} main points?", render(items), items[0].line
            )


def _listed(name: str, items: Sequence[Block], context: str) -> Found:
    which = "which" if re.search(r"[2-9]", name) else f"which {len(items)}"
    cue = f"{markdown(name)}: {which} are there?"
    if word_count(name) < 3:
        cue = cues.under_heading(cue, context, "")
    return Found(cue, render(items), items[0].line)


def _described(name: str, items: Sequence[Block]) -> Found:
    return Found(
        cues.ask_meaning(name), render(items), items[0].line, cues.term_key(name), cues.SENTENCE_STRENGTH
    )


def _is_name(text: str) -> bool:
    if not 0 < word_count(text) <= _LONGEST_NAME_WORDS or re.search(r"[?!.,=]", text):
        return False
    is_sentence = english.main_verb(english.keys([*bare(text).split(), "."]))
    return not is_sentence and cues.names_a_topic(text) and cues.stands_alone(text)


def _is_noun(name: str) -> bool:
    words = english.keys(bare(name).split())
    return not english.is_command(words[0]) and english.PREPOSITIONS.isdisjoint((words[0], words[-1]))


def _are_items(blocks: Sequence[Block]) -> bool:
    return 0 < len(blocks) <= _MOST_ITEMS and all(
        block.kind == "text"
        and word_count(block.text) <= _LONGEST_ITEM_WORDS
        and not block.text.endswith((":", "?", ","))
        and cues.stands_alone(block.text, loosely=True)
        for block in blocks
    )


def _is_description(text: str) -> bool:
    """As "The value of the next best choice" is: a noun with no verb."""
    words = bare(text)
    return bool(_DESCRIBES.match(words)) and english.main_verb(english.keys(words.split())) is None
