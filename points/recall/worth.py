"""How good a recall point is likely to be, judged by its form and its wording.

The grade runs from 0 for a point that a student would reject, through 2 for one that they would accept, to 3
for one that is likely to be examined. `docs/developers/quality.md` says how the weights were fitted.
"""

import re

from weakspot.material.text import EMPHASISED, START_CODE, START_MATHS, bare, unemphasised
from weakspot.points.recall import cues, signs
from weakspot.points.recall.cues import Asking, Surroundings
from weakspot.points.recall.stretches import Lines, words_in

_BY_FORM = {
    "names": 1.8,
    "formula": 1.74,
    "later term": 1.52,
    "question": 1.32,
    "name": 1.18,
    "later marked": 1.14,
    "lead-in": 1.14,
    "term": 1.12,
    "claim": 0.94,
    "section": 0.93,
    "led stem": 0.92,
    "labels": 0.84,
    "heading": 0.83,
    "marked": 0.72,
    "subject": 0.58,
    "stem": 0.54,
}
_WEIGHTS = {
    "share of its words that the cue leaves": 0.65,
    "share of its section": 0.64,
    "length of the first line": 0.47,
    "answer defines the term": 0.47,
    "telling words in the stem": 0.37,
    "cue has code or maths": 0.31,
    "stem reports a view": 0.27,
    "long words": 0.26,
    "lines that share a word with the cue": 0.23,
    "emphasis": 0.23,
    "heading names a topic": 0.22,
    "stem ends in a sign": 0.2,
    "telling words after the stem": 0.14,
    "opens a paragraph": 0.07,
    "term comes late": -0.17,
    "follows on": -0.19,
    "is one line": -0.3,
    "talk nearby": -0.33,
    "figure after the stem": -0.42,
    "chat": -0.42,
    "cue has no telling word": -0.46,
    "is slight": -0.63,
}
_LONG_WORD_LETTERS, _USUAL_SHARE_OF_LONG_WORDS = 9, 0.14
_LATE_LETTERS, _NEARBY_LINES = 40, 2
_FEWEST_WORDS_ON_A_SLIDE, _FEWEST_WORDS_UNDER_A_TITLE = 10, 20


def grade_of(asking: Asking, section: Lines, around: Surroundings) -> float:
    traits = traits_of(asking, section, around)
    return _BY_FORM[asking.form] + sum(_WEIGHTS[name] * value for name, value in traits.items())


def traits_of(asking: Asking, section: Lines, around: Surroundings) -> dict[str, float]:
    """Each from 0 to 1."""
    return (
        _of_the_place(asking, section, around) | _of_the_cue(asking, around) | _of_the_answer(asking, around)
    )


def _of_the_place(asking: Asking, section: Lines, around: Surroundings) -> dict[str, float]:
    lines, first = asking.lines, asking.lead or asking.lines[0]
    start, stop = lines[0].covers.start, lines[-1].covers.stop
    nearby = section[max(start - _NEARBY_LINES, 0) : stop + _NEARBY_LINES]
    return {
        "share of its section": min(words_in(lines) / max(words_in(section), 1), 1),
        "talk nearby": sum(not line.is_sound for line in nearby) / len(nearby),
        "opens a paragraph": first.opens_a_paragraph,
        "follows on": signs.connects(first.text) or bool(signs.POINTS_BACK.search(first.text)),
        "heading names a topic": cues.is_a_name(around.heading),
    }


def _of_the_cue(asking: Asking, around: Surroundings) -> dict[str, float]:
    telling = around.vocabulary.telling
    asked, first = telling(asking.quoted), asking.lines[0].text
    traits = {
        "cue has no telling word": not asked,
        "cue has code or maths": START_CODE in asking.quoted or START_MATHS in asking.quoted,
        "lines that share a word with the cue": (
            sum(bool(asked & telling(line.text)) for line in asking.lines) / len(asking.lines)
        ),
    }
    if asking.form.endswith("stem"):
        rest = unemphasised(first).partition(asking.quoted[1:])[2]
        return traits | {
            "telling words in the stem": min(len(asked) / 5, 1),
            "telling words after the stem": min(len(telling(rest) - asked) / 8, 1),
            "share of its words that the cue leaves": len(rest) / (len(asking.asked) + len(rest)),
            "figure after the stem": bool(re.search(r"\d", rest)),
            "stem reports a view": asking.quoted.endswith(" that"),
            "stem ends in a sign": asking.quoted[-1] in ":：>→⇒",
        }
    before, term, after = unemphasised(first).casefold().partition(unemphasised(asking.quoted).casefold())
    return traits | {
        "answer defines the term": bool(term) and signs.defines(before, after),
        "term comes late": bool(term) and len(before) > _LATE_LETTERS,
    }


def _of_the_answer(asking: Asking, around: Surroundings) -> dict[str, float]:
    lines = asking.lines
    text = " ".join(line.text for line in lines if line.kind == "text")
    words = unemphasised(text).split()
    long_words = sum(len(word) >= _LONG_WORD_LETTERS for word in words) / max(len(words), 1)
    if around.vocabulary.language != "en":  # where compounds and endings make plain words long too
        long_words = _USUAL_SHARE_OF_LONG_WORDS
    return {
        "is one line": len(lines) == 1,
        "is slight": around.is_a_slide and _is_slight(asking, around.heading),
        "length of the first line": min((asking.lead or lines[0]).words / 40, 1),
        "long words": min(2.5 * long_words, 1),
        "emphasis": bool(re.search(EMPHASISED, lines[0].text)),
        "chat": min(len(signs.CHATS.findall(text)) / 3, 1),
    }


def _is_slight(asking: Asking, title: str) -> bool:
    """A line or two on a slide are more often a subtitle than what its title means."""
    lines = asking.lines
    if asking.names(title) and title.casefold() not in bare(lines[0].text).casefold():
        return len(lines) < 3 and words_in(lines) < _FEWEST_WORDS_UNDER_A_TITLE
    return len(lines) == 1 and words_in(lines) < _FEWEST_WORDS_ON_A_SLIDE
