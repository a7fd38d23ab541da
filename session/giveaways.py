"""Whether one sentence of the material would answer a question that is open."""

import re
from collections.abc import Sequence

from weakspot.engine.questions import choices, mentions
from weakspot.material.english import word_set
from weakspot.material.passages import SPAN_JOINT, folded, holds
from weakspot.session.state import OpenQuestion
from weakspot.trackers.markup import FORMULA, plain
from weakspot.trackers.model import Point

_WORDS_OF_A_NAME = 2  # a longer answer can't turn up by chance
_BESIDE_THE_QUESTION, _ELSEWHERE = 0.4, 0.6  # the share of a key's words that gives it away
_RESTATED = 0.7  # of the question's words
_SIGNS_IN_A_RUN = 6
_PARTS = re.compile(rf"\n|{SPAN_JOINT}|(?<=[.;!?])\s+|(?<=[。；])")


def answers(sentence: str, source: str, section: str, asked: OpenQuestion, row: Point | None) -> bool:
    """It does if it has the key or a part of it, word for word or in other words, or restates the question.

    A key of a word or two may be anywhere, so it counts only in a section on the question's matter.
    """
    said, about, around = _words(sentence), _words(_stem_of(asked.posed.text)), _words(section)
    is_at_source = bool(source) and source in asked.source.split("; ")
    is_on_it = is_at_source or 3 * len(about & around) >= len(about)

    def gives(key: str) -> bool:
        telling = _words(plain(key)) - about
        shared = len(telling & said)
        if len(telling) <= _WORDS_OF_A_NAME:
            has_enough = shared == len(telling) or 2 * len(about & said) >= len(about)
            return is_on_it and (_has(sentence, key) or (shared > 0 and has_enough))
        is_part_of_it = is_on_it and len(said) > _WORDS_OF_A_NAME and holds(plain(key), sentence)
        needed = _BESIDE_THE_QUESTION if is_at_source or about & said else _ELSEWHERE
        return _has(sentence, key) or is_part_of_it or shared >= max(2, needed * len(telling))

    restates_it = is_on_it and len(about) > _WORDS_OF_A_NAME and len(about & said) >= _RESTATED * len(about)
    # A key such as "false" is not in its source's words, so there is no telling which sentence gives it.
    expected = word_set(plain(asked.posed.expected))
    is_untraced = is_at_source and 2 * len(expected & word_set(section)) <= len(expected)
    keys = _keys(asked, row)
    formulas = (
        _runs(found[0]) - _runs(asked.posed.text) for key in keys for found in re.finditer(FORMULA, key)
    )
    has_a_formula = any(2 * len(runs & _runs(sentence)) > len(runs) for runs in formulas)
    return restates_it or is_untraced or has_a_formula or any(map(gives, keys))


def _words(text: str) -> set[str]:
    """Without its maths, since most formulas of a course share their letters."""
    return word_set(re.sub(FORMULA, " ", text))


def _runs(text: str) -> set[tuple[str, ...]]:
    """Each run of a few signs, by which a formula is known inside a longer one."""
    signs = [sign for sign in folded(text).split() if sign not in "$\\{}&"]
    return {tuple(signs[at : at + _SIGNS_IN_A_RUN]) for at in range(len(signs) - _SIGNS_IN_A_RUN + 1)}


def _stem_of(question: str) -> str:
    """Without its choices, if it has any."""
    lines = plain(question).split("\n")
    return "\n".join(lines[: len(lines) - len(choices(question))])


def _keys(asked: OpenQuestion, row: Point | None) -> Sequence[str]:
    """Each whole key and each of its sentences, with the source's words that a model's criteria rest on."""
    whole = [asked.posed.expected, *(text for one in asked.marked_by for text in (one.says, one.quote))]
    if row and asked.posed.expected not in row.answer:  # a gap hides only a part of its row
        whole.append(row.answer)
    parts = (part for key in whole for part in _PARTS.split(key) if any(map(str.isalpha, part)))
    return list(dict.fromkeys(filter(None, [*whole, *parts])))


def _has(sentence: str, key: str) -> bool:
    return mentions(plain(sentence), key) or holds(sentence, key)
