"""A sentence reduced to what it says, so that speech and print can be compared word for word."""

import re

from weakspot.engine.words import fold
from weakspot.material import context
from weakspot.material.english import NUMBER_WORDS
from weakspot.material.text import SPACELESS, bare
from weakspot.points.speech.claims import FILLERS

_TOKEN = re.compile(
    rf"(?:(?<![\w)])-)?(?:(?<!\w)\.)?\d+(?:[.,]\d+)*|[{SPACELESS}]|[^\W_{SPACELESS}]+|(?<=\s)-(?= ?\d)"
    r"|[^\s\w.,;:!'\"()\-—…，。、：]"
)
# Letter case matters in a unit (mg and Mg) and in a name (vitamin A, and a vitamin).
_CASED = re.compile(r"(?<=\d )[A-Za-z]*[A-Z][A-Za-z]{0,2}\b|(?<=[a-z] )A\b")
_RESPELT = {"can't": "can not", "cannot": "can not", "won't": "will not", "n't": " not", "per cent": "%"}
_SAME = {"percent": "%", "equals": "=", "plus": "+"}
_SAYS_NOTHING = frozenset(
    ["a", "an", "the", "is", "are", "that", "which", "just", "really", "actually", "simply"]
)
_SCALES = {"hundred": 100, "thousand": 1000}
_NUMBER = "|".join([*NUMBER_WORDS, *_SCALES])
_SPELT_OUT = re.compile(rf"\b(?:{_NUMBER})(?:(?:[ -]|(?<=[dt])(?<!eight) and | point )(?:{_NUMBER}))*\b")
_FEWEST_TOKENS = 3


def wording(sentence: str) -> tuple[str, ...]:
    """Equal for two sentences that differ only in articles, fillers, plurals and how figures are spelt."""
    shown = FILLERS.sub("", fold(bare(context.without_lead_in(sentence))))
    text = shown.casefold()
    for written, meant in _RESPELT.items():
        text = text.replace(written, meant)
    text = re.sub(r"'(?:s|re)\b|(?<=\ball) of\b", "", text)
    text = _SPELT_OUT.sub(lambda found: _in_figures(found[0]), re.sub(r"(?<=\d),(?=\d{3}\b)", "", text))
    tokens = [_SAME.get(token, token) for token in _TOKEN.findall(text) if token not in _SAYS_NOTHING]
    tokens = [re.sub(r"(?<=[a-z]{3})s$", "", re.sub(r"^\.", "0.", token)) for token in tokens]
    return (*tokens, *_CASED.findall(shown)) if len(tokens) >= _FEWEST_TOKENS else ()


def _in_figures(spelt: str) -> str:
    """Numbers in a row are written one after the other, as "twelve fifteen" is 1215."""
    whole, point, decimals = spelt.replace("-", " ").partition(" point ")
    parts: list[int] = []
    room = 0  # what is less than this adds to the number so far
    for word in (word for word in whole.split() if word != "and"):
        if scale := _SCALES.get(word):
            last = parts.pop() if parts else 1
            parts.append(last - last % 1000 + last % 1000 * scale)
            room = scale
            continue
        value = NUMBER_WORDS[word]
        parts.append(parts.pop() + value if value < room else value)
        room = 10 if value >= 20 else 0
    digits = "".join(str(NUMBER_WORDS.get(word, word)) for word in decimals.split())
    figure = "".join(map(str, parts))
    return f"{figure}.{digits}" if point else figure
