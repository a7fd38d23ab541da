"""Where a plain sentence comes apart into a question and its answer.

The gap takes a whole part of the sentence: its reason, its condition, its subject or what the verb leads to.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from weakspot.material import english
from weakspot.material.text import HOLE, markdown, unemphasised, word_count

LONGEST_ANSWER_WORDS = 16

_HINGE = re.compile(
    r",? (?:because(?! of)|so that|except that|(?:only )?(?<!even )(?:when|if)|by(?= \w+ing\b)|using"
    r"|in order to) "
)
_AFTERTHOUGHT = re.compile(
    r"(?: [-–—] |—|; |, (?:so|but|which|such as|instead|however|whereas|while|\w+ing"
    r"|and (?:it|they|so|we|the))\b| so we | and (?=the (?:\w+ ){1,2}(?:is|are|can) |\w+ them\b))(?![^(]*\))"
)
_SETTING = re.compile(
    r"(?:If|When|Whenever|For|In|At|On|By|After|Before|During|Under|Without|Prior to|With) [^,]+, (?:then )?"
)
_NO_STATEMENT = re.compile(r"[?？]|[:,…]$|\.\.$|___|: ")
_NO_SUBJECT = re.compile(
    r"(?:one|some|each|most|many|all|that|no|not|nothing)$|(?:wh(?:at|y|ich|o|ere)|how|to|just|unless|let|or|and|everything)\b"
    r"|.*\b(?:if|when|there|then)\b"
)
_ARTICLE = "(?:ein|der|die|das|un|l[aeo]|l'|l’|el|il|uma?|os?|as?|een|de|het)"
# "X is Y" in other languages.
_DEFINITION = re.compile(
    r"(?P<subject>[^,.;:]{2,50}?(?: (?:ist|sind|bezeichnet|est|sont|désigne|es|son|é|são|è|sono|zijn)"
    rf"(?= {_ARTICLE})|(?: [—–-])? это| [—–](?= [а-я])| является| هو| هي) "
    r"|[^，。、]{1,14}?(?:是指|指的是|(?<![不但就还也都于这那])是|とは(?!限)、?|คือ|หมายถึง))(?P<rest>.{4,})"
)
_SHORTEST_WORDS, _LONGEST_WORDS, _LONGEST_SUBJECT_WORDS, _LONGEST_NAME_WORDS = 3, 40, 9, 4


class Statement(NamedTuple):
    """A sentence in three parts, of which the middle is asked for."""

    before: str
    hidden: str
    after: str = ""
    is_english: bool = True

    @property
    def cue(self) -> str:
        return markdown(self.before + HOLE + self.after)


def split(sentence: str) -> Statement | None:
    """None for what states nothing: a question, an order or a fragment."""
    text = unemphasised(sentence).rstrip(".。!")
    if not _SHORTEST_WORDS <= word_count(text) <= _LONGEST_WORDS or _NO_STATEMENT.search(text):
        return None
    if defined := _DEFINITION.fullmatch(text):
        return Statement(defined["subject"], defined["rest"], is_english=False)
    claim, because, reason = _AFTERTHOUGHT.split(text)[0].partition(" because ")
    if word_count(claim) > 2 and word_count(reason) > 1 and not reason.startswith("of "):
        return Statement(claim + because, reason)
    setting = found[0] if (found := _SETTING.match(text)) else ""
    words = text[len(setting) :].split()
    keys = english.keys(words)
    verb = english.main_verb(keys)
    return _at_the_verb(setting, words, keys, verb) if verb and _is_a_subject(keys[:verb], keys[1]) else None


def _is_a_subject(keys: Sequence[str], second: str) -> bool:
    takes_an_object = second in english.DETERMINERS | english.PREPOSITIONS - {"of"}
    is_order = english.is_command(keys[0]) and (takes_an_object or len(keys) > 3) and second != "of"
    return len(keys) <= _LONGEST_SUBJECT_WORDS and not is_order and not _NO_SUBJECT.match(" ".join(keys))


def _at_the_verb(setting: str, words: Sequence[str], keys: Sequence[str], verb: int) -> Statement | None:
    end = english.verb_end(keys, verb)
    subject, verbs = " ".join(words[:verb]), " ".join(words[verb:end])
    lead = f"{setting}{subject} {verbs} "
    rest = _first_predicate(_AFTERTHOUGHT.split(" ".join(words[end:]))[0], keys[verb])
    if re.match(r"(?:and|or|others)\b", rest) or re.search(r"\bthen\b|ly(?: as)?$", verbs):
        return None
    if (hinge := _HINGE.search(f" {rest}")) and word_count(rest[hinge.end() - 1 :]) > 1:
        return Statement(lead + rest[: hinge.end() - 1], rest[hinge.end() - 1 :])
    if keys[verb - 1] in ("we", "you") or keys[0] in ("we", "you", "it"):
        return Statement(lead, rest) if setting and keys[0] == "it" else None

    # "Stomata are _____" has many true endings, and a long one can't be recalled. Then the name is asked for.
    name = re.sub("^(?:An?|The) ", "", subject)
    is_name = (
        verb <= _LONGEST_NAME_WORDS and not setting and name.lower().split()[0] not in english.DETERMINERS
    )
    in_name, in_rest = english.content_words(name), english.content_words(rest)
    describes = verbs in english.BE and len(in_name) < 2 and len(in_rest) > 2
    is_long = word_count(rest) > LONGEST_ANSWER_WORDS and keys[verb] not in english.AUXILIARIES - english.BE
    if is_name and (describes or is_long):
        return Statement(subject.removesuffix(name), name, f" {verbs} {rest}")
    return Statement(lead, rest)


def _first_predicate(rest: str, verb: str) -> str:
    """Of "protects the cell, gives it shape and ...", only what the first verb leads to."""
    for joint in re.finditer(r"(?:,? and|,) (\w+)(?= (?:an?|the|its?|their|at|to) )", rest):
        if joint[1].endswith("s") == verb.endswith("s") and english.is_verb(joint[1]):
            return rest[: joint.start()]
    return rest
