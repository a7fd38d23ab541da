"""Plain statements with nothing emphasised, as slides and revision notes are full of."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from weakspot.material import english
from weakspot.material.blocks import Block, Document, Found
from weakspot.material.finders import cues
from weakspot.material.finders.examples import uses_variables, variables_in
from weakspot.material.finders.joints import LONGEST_ANSWER_WORDS, Statement, split
from weakspot.material.text import CODE, MATHS, bare, markdown, sentences, unemphasised, word_count

# In running text a bare verb leaves too much open: "Cells release _____" has many true endings.
_NARROWS = re.compile(
    r"\b(?:because|when|if|by|that|using|of|with|into|against|(?:used|you|us) to|(?:contain|produce|require"
    r"|measure|include|control|regulate|convert|determine|prevent|cause|store)s?|ha(?:s|ve)) $"
)
_AN_ASIDE = re.compile(r"^(?:Often|Even|Sometimes)\b|\balso \w+ $")
_RULE = re.compile(r"(?:All|Every|Only) (?!of |that |we |you |too )\S+ \S+ |(?:\S+ ){2,6}(?:always|never) ")
_WORDS_FOR_A_POINT = 120  # running text with fewer points than this gives some of its sentences
_NOTE_WORDS = 60  # in a document of paragraphs this short, each sentence was written down to be learnt


def find_statements(document: Document, blocks: Sequence[Block], taken: set[int]) -> Iterator[Found]:
    """From slides, lists and terse notes that have given nothing, and sparingly from running text."""
    variables, room, is_terse = variables_in(document.blocks), _room(blocks, taken), _is_terse(blocks)
    title = document.title if document.title.replace(" ", "").isalpha() else ""  # and no "lec2 final"
    for index, block in enumerate(blocks):
        is_free = block.kind == "text" and block.marker != ":" and block.line not in taken
        if not is_free or cues.is_example(blocks, index):
            continue
        topic, is_item = block.heading or title, document.kind == "slides" or block.marker == "-"
        for whole, line in sentences(block.text, block.line):
            if not (is_item or is_terse or room[block.section] > 0 or _RULE.match(whole)):
                continue
            sentence = re.sub(r",? (?:so|like this|for example):$", "", cues.without_lead_in(whole))
            sentence = _named_again(sentence, blocks[index - 1]) if document.kind == "slides" else sentence
            if not cues.stands_alone(sentence, loosely=is_item) or uses_variables(sentence, variables):
                continue
            if not (statement := split(sentence)) or not _is_telling(statement):
                continue
            is_wanted = not taken or not statement.is_english or _is_about(statement, topic, document.title)
            has_room = room[block.section] > 0 and is_wanted and _is_narrow(statement)
            if document.kind != "slides" and _AN_ASIDE.search(statement.before):
                continue
            is_rule = _RULE.match(statement.before) and not re.search(CODE, sentence)
            if is_item or is_terse or has_room or is_rule:
                room[block.section] -= _WORDS_FOR_A_POINT
                context = bare(cues.parent_of(blocks, index)) or topic
                cue = cues.under_heading(statement.cue, context, statement.hidden)
                yield Found(cue, markdown(statement.hidden), line, cues.sentence_key(sentence))


def _room(blocks: Sequence[Block], taken: set[int]) -> Counter[tuple[str, ...]]:
    """The words of each section that no point or example stands for yet."""
    sizes = {block.line: word_count(block.text) for block in blocks if block.kind == "text"}
    room = Counter[tuple[str, ...]]()
    for block in blocks:
        points = (block.line in taken) + (block.kind == "code")
        room[block.section] += sizes.get(block.line, 0) - points * _WORDS_FOR_A_POINT
    return room


def _is_terse(blocks: Sequence[Block]) -> bool:
    if any(block.kind in ("code", "maths") for block in blocks):
        return False
    return all(word_count(block.text) <= _NOTE_WORDS for block in blocks if block.kind == "text")


def _named_again(sentence: str, above: Block) -> str:
    """On a slide, "it" is what the title or the line above names, and "these cells" are the title's cells."""
    if re.match(r"These \W?[a-z]+s\b", sentence) and cues.names_a_topic(above.heading):
        return sentence.removeprefix("These ")
    if not (pronoun := re.match(r"(?:It|They) (?=\w+s |are |have )(?!is |was |seems )", sentence)):
        return sentence
    words = unemphasised(above.text).split()
    verb = len(words) if above.kind == "heading" else english.main_verb(english.keys(words)) or 0
    is_name = 0 < verb <= 4 and cues.names_a_topic(" ".join(words[:verb])) and above.kind != "code"
    return " ".join([*words[:verb], sentence[pronoun.end() :]]) if is_name else sentence


def _is_telling(statement: Statement) -> bool:
    """The question says what it is about, and the answer is a fact that is not in it already."""
    shown, hidden = bare(statement.before + statement.after), bare(statement.hidden)
    given, asked = english.content_words(shown), english.word_set(hidden)
    if not asked or not statement.is_english:
        return bool(given and asked)
    whole = statement.before + statement.hidden + statement.after
    return (
        len(given) >= 2
        and len(asked - set(given)) * 2 > len(asked)
        and word_count(hidden) <= LONGEST_ANSWER_WORDS
        and hidden.count("(") == hidden.count(")")
        and not hidden.startswith("(")
        and len(re.sub(MATHS, "", whole)) * 2 >= len(whole)
        and not english.is_opinion(bare(whole))
    )


def _is_about(statement: Statement, *topics: str) -> bool:
    opening = " ".join(bare(statement.before + statement.hidden).split()[:4])
    return not english.word_set(" ".join(topics)).isdisjoint(english.content_words(opening))


def _is_narrow(statement: Statement) -> bool:
    is_full = len(english.content_words(bare(statement.hidden))) > 1
    return not statement.is_english or (
        is_full and bool(statement.after or _NARROWS.search(statement.before))
    )
