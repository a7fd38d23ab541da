"""Plain statements with nothing emphasised, as slides and revision notes are full of.

The gap takes a whole part of the sentence: its reason, its condition, its subject or what the verb leads to.
"""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from weakspot.material import english
from weakspot.material.blocks import Block, Document, Found
from weakspot.material.finders import cues
from weakspot.material.finders.examples import uses_variables, variables_in
from weakspot.material.text import CODE, HOLE, MATHS, bare, markdown, sentences, unemphasised, word_count

_HINGE = re.compile(
    r",? (?:because(?! of)|so that|except that|(?:only )?(?<!even )(?:when|if)|by(?= \w+ing\b)|using|in order to) "
)
_AFTERTHOUGHT = re.compile(
    r"(?: [-–—] |—|; |, (?:so|but|which|such as|instead|however|whereas|while|\w+ing|and (?:it|they|so|we|the))\b| so we | and (?=the (?:\w+ ){1,2}(?:is|are|can) |\w+ them\b))(?![^(]*\))"
)
_CONDITION = re.compile(
    r"(?:If|When|Whenever|For|In|At|After|Before|During|Under|Without|Prior to|With) [^,]+, (?:then )?"
)
_NARROWS = re.compile(
    r"\b(?:because|when|if|by|that|using|of|with|into|against|(?:used|you|us) to|(?:contain|produce|require|measure"
    r"|include|control|regulate|convert|determine|prevent|cause|store)s?|ha(?:s|ve)) $"
)
_RULE = re.compile(r"(?:All|Every|Only) (?!of |that |we |you |too )\S+ \S+ |(?:\S+ ){2,6}(?:always|never) ")
_NO_SUBJECT = re.compile(
    r"(?:There|One|Some|Each|Most|Many|All|That|What|How|Why|Which|Who|Where|No|Not|Nothing)$|Wh|How"
)
_ARTICLE = "(?:ein|der|die|das|un|l[aeo]|l'|l’|el|il|uma?|os?|as?|een|de|het)"
# "X is Y" in other languages.
_DEFINITION = re.compile(
    rf"(?P<subject>[^,.;:]{{2,50}}?(?: (?:ist|sind|bezeichnet|est|sont|désigne|es|son|é|são|è|sono|zijn)(?= {_ARTICLE})"
    r"|(?: [—–-])? это| [—–](?= [а-я])| является| هو| هي) |[^，。、]{1,14}?(?:是指|指的是|(?<![不但就还也都于])是|とは、?|คือ|หมายถึง))"
    r"(?P<rest>.{4,})"
)
_SHORTEST_WORDS, _LONGEST_WORDS, _LONGEST_ANSWER_WORDS = 3, 40, 16
_WORDS_FOR_A_POINT = 120  # running text with fewer points than this gives some of its sentences


class Statement(NamedTuple):
    """A sentence in three parts, of which the middle is asked for."""

    before: str
    hidden: str
    after: str = ""

    @property
    def cue(self) -> str:
        return markdown(self.before + HOLE + self.after)


def find_statements(document: Document, blocks: Sequence[Block], found: Sequence[Found]) -> Iterator[Found]:
    """From every list item and slide that has given nothing, and sparingly from running text."""
    starts, variables = [block.line for block in blocks], variables_in(document.blocks)
    givers = [blocks[at - 1] for point in found if (at := bisect_right(starts, point.line))]
    taken, room = {block.line for block in givers}, Counter[tuple[str, ...]]()
    for block in blocks:
        room[block.section] += word_count(block.text) if block.kind == "text" else 0
    for block in [*givers, *(block for block in blocks if block.kind == "code")]:
        room[block.section] -= _WORDS_FOR_A_POINT
    for index, block in enumerate(blocks):
        if (
            block.kind != "text"
            or block.marker == ":"
            or block.line in taken
            or cues.is_example(blocks, index)
        ):
            continue
        topic, is_brief = block.heading or document.title, document.kind == "slides" or block.marker == "-"
        for whole, line in sentences(block.text, block.line):
            sentence = re.sub(r",? (?:so|like this|for example):$", "", cues.without_lead_in(whole))
            sentence = _named_again(sentence, blocks[index - 1]) if document.kind == "slides" else sentence
            if not cues.stands_alone(sentence, loosely=is_brief) or uses_variables(sentence, variables):
                continue
            statement = split(sentence)
            if not statement or not _is_telling(statement):
                continue
            has_room = room[block.section] > 0 and _is_about(statement, topic, document.title)
            if is_brief or has_room or (_RULE.match(statement.before) and not re.search(CODE, sentence)):
                room[block.section] -= _WORDS_FOR_A_POINT
                cue = cues.under_heading(statement.cue, topic, statement.hidden)
                yield Found(cue, markdown(statement.hidden), line, cues.sentence_key(sentence))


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


def split(sentence: str) -> Statement | None:
    """None for what states nothing: a question, an order or a fragment."""
    text = unemphasised(sentence).rstrip(".。!")
    if not _SHORTEST_WORDS <= word_count(text) <= _LONGEST_WORDS or re.search(
        r"[?？]|[:,…]$|\.\.$|___|: ", text
    ):
        return None
    if defined := _DEFINITION.fullmatch(text):
        return Statement(defined["subject"], defined["rest"])
    setting = found[0] if (found := _CONDITION.match(text)) else ""
    words = text[len(setting) :].split()
    keys = english.keys(words)
    verb = english.main_verb(keys)
    if (
        verb is None
        or verb > 9
        or keys[0] in ("if", "when", "to", "let", "or", "and", "everything")
        or _NO_SUBJECT.match(" ".join(words[:verb]))
    ):
        return None
    if not {"if", "when"}.isdisjoint(keys[:verb]):
        return None
    if english.is_command(keys[0]) and (
        keys[1] in english.DETERMINERS | english.PREPOSITIONS - {"of"} or verb > 3
    ):
        return None
    subject, end = " ".join(words[:verb]), english.verb_end(keys, verb)
    lead, rest = f"{setting}{' '.join(words[:end])} ", " ".join(words[end:])
    rest = _first_predicate(_AFTERTHOUGHT.split(rest)[0], keys[verb])
    if re.match(r"(?:and|or|others)\b", rest) or re.search(
        r"\b(?:there|then)\b|ly (?:as )?$", lead[len(setting) :], re.I
    ):
        return None
    if (hinge := _HINGE.search(f" {rest}")) and word_count(rest[hinge.end() - 1 :]) > 1:
        return Statement(lead + rest[: hinge.end() - 1], rest[hinge.end() - 1 :])
    if keys[verb - 1] in ("we", "you") or keys[0] in ("we", "you", "it"):
        return Statement(lead, rest) if setting and keys[0] == "it" else None
    is_named = verb <= 4 and not setting and keys[0] not in english.DETERMINERS - {"a", "an", "the"}
    describes = keys[verb] in english.BE and end == verb + 1 and len(english.content_words(rest)) >= 3
    if is_named and (
        (word_count(rest) > _LONGEST_ANSWER_WORDS and keys[verb] not in english.AUXILIARIES - english.BE)
        or (describes and len(english.content_words(subject)) == 1)
    ):
        name = re.sub("^(?:An?|The) ", "", subject)
        article = subject.removesuffix(name)
        return Statement(article, name, f" {' '.join(words[verb:end])} {rest}")
    return Statement(lead, rest)


def _first_predicate(rest: str, verb: str) -> str:
    """Of "protects the cell, gives it shape and ...", only what the first verb leads to."""
    for joint in re.finditer(r"(?:,? and|,) (\w+)(?= \w)", rest):
        agrees = joint[1].endswith("s") == verb.endswith("s")
        if (
            agrees
            and english.is_verb(joint[1])
            and re.match(r" (?:an?|the|its|their|at|to) ", rest[joint.end() :])
        ):
            return rest[: joint.start()]
    return rest


def _is_telling(statement: Statement) -> bool:
    """The question says what it is about, and the answer is a fact that is not in it already."""
    shown, hidden = bare(statement.before + statement.after), bare(statement.hidden)
    given, asked = english.content_words(shown), set(english.content_words(hidden))
    if not asked or _is_foreign(statement):
        return bool(given and asked)
    is_balanced = (
        hidden.count("(") == hidden.count(")")
        and hidden[0] != "("
        and word_count(hidden) <= _LONGEST_ANSWER_WORDS
    )
    is_new = len(asked - set(given)) * 2 > len(asked)
    is_mostly_maths = len(re.sub(MATHS, "", "".join(statement))) * 2 < len("".join(statement))
    return (
        len(given) >= 2
        and not is_mostly_maths
        and is_new
        and is_balanced
        and not english.is_opinion(f"{shown} {hidden}")
    )


def _is_about(statement: Statement, *topics: str) -> bool:
    opening = bare("".join(statement)).split()[:4]
    named = set(english.content_words(" ".join(topics))) & set(english.content_words(" ".join(opening)))
    # In running text a bare verb leaves too much open: "Cells release _____" has many true endings.
    is_narrow = statement.after or _NARROWS.search(statement.before)
    return bool(
        named and is_narrow and len(english.content_words(bare(statement.hidden))) > 1
    ) or _is_foreign(statement)


def _is_foreign(statement: Statement) -> bool:
    return bool(_DEFINITION.fullmatch("".join(statement)))
