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
    r"(?:^|\s)(?:types|kinds|forms|causes|effects|stages|steps|phases|parts|components|functions|features|properties"
    r"|characteristics|(?:dis)?advantages|benefits|drawbacks|limitations|assumptions|symptoms|signs|factors|uses"
    r"|principles|rules|methods|sources|classes|categories|elements|criteria|conditions|requirements|layers)\b",
    re.I,
)
_MOST_ITEMS, _LONGEST_ITEM_WORDS, _LONGEST_NAME_WORDS = 6, 16, 6


def find_outlines(document: Document, blocks: Sequence[Block], found: Sequence[Found]) -> Iterator[Found]:
    used = {point.line for point in found}
    for index, block in enumerate(blocks):
        if block.kind == "heading":
            name, context = block.heading, document.title
            items = list(
                takewhile(lambda one: one.level and one.kind == "text", blocks[index + 1 : index + 20])
            )
            if any(item.level != items[0].level for item in items) and not _LISTS.search(name):
                continue
            items = [item for item in items if item.level == items[0].level]
        elif block.kind == "text" and block.level:
            name, context, items = unemphasised(block.text).rstrip(":"), block.heading, under(blocks, index)
        else:
            continue
        if not items or cues.is_example(blocks, index) or not _is_name(name) or not all(map(_is_item, items)):
            continue
        is_list = _LISTS.search(name) and not re.search(r" (?:for|of|to|are)$", name) and len(items) > 1
        if len(items) > _MOST_ITEMS or not (is_list or used.isdisjoint(one.line for one in (block, *items))):
            continue
        on_a_slide, line = document.kind == "slides", items[0].line
        if is_list:
            cue = cues.under_heading(
                f"{markdown(name)}: which {len(items)} are there?", context * (word_count(name) < 3), ""
            )
            yield Found(cue, render(items), line)
        elif _is_description(items[0].text) and (on_a_slide or block.kind == "text"):
            yield Found(
                cues.ask_meaning(name), render(items), line, cues.term_key(name), cues.SENTENCE_STRENGTH
            )
        elif (
            block.kind == "text" and cues.names_a_topic(context) and word_count(name) <= 3 and _is_noun(name)
        ):
            yield Found(cues.ask_about(name, context), render(items), line)
        elif on_a_slide and block.kind == "heading" and len(items) > 1 and word_count(name) <= 4:
            yield Found(f"{markdown(name)}: what are the {len(items)} main points?", render(items), line)
        else:
            continue
        used.update(item.line for item in items)


def _is_name(text: str) -> bool:
    is_sentence = english.main_verb(english.keys([*bare(text).split(), "."])) or re.search(r"[?.,=]", text)
    return (
        word_count(text) <= _LONGEST_NAME_WORDS
        and not is_sentence
        and cues.names_a_topic(text)
        and cues.stands_alone(text)
    )


def _is_noun(name: str) -> bool:
    words = english.keys(bare(name).split())
    return not english.is_command(words[0]) and english.PREPOSITIONS.isdisjoint((words[0], words[-1]))


def _is_item(block: Block) -> bool:
    is_whole = not block.text.endswith((":", "?", ",")) and cues.stands_alone(block.text, loosely=True)
    return block.kind == "text" and word_count(block.text) <= _LONGEST_ITEM_WORDS and is_whole


def _is_description(text: str) -> bool:
    """As "The value of the next best choice" is: a noun with no verb."""
    words = bare(text)
    return bool(_DESCRIBES.match(words)) and english.main_verb(english.keys(words.split())) is None
