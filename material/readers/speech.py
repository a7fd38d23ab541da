"""Where the sentences of speech end. Automatic captions have no punctuation to say so."""

import re
from collections.abc import Container

from weakspot.material import english
from weakspot.material.text import sentence_ends, word_count

_NEW_THOUGHT = re.compile(r"and (?:so|then|now) |(?:so(?! that| much| many)|okay|ok|all right|alright|now) ")
_OPEN_ENDED = english.DETERMINERS | english.PREPOSITIONS | english.AUXILIARIES | english.CONJUNCTIONS
_LONGEST_SENTENCE_WORDS = 40
_RUN_ON_WORDS = 200  # with no line end either; each word is weighed against all those before it
_LOOK_AHEAD_WORDS = 6


def sentence_starts(text: str, line_starts: Container[int], after_pauses: Container[int]) -> list[int]:
    """Where each sentence but the first begins. The places given are where captions' lines begin."""
    marked = {*sentence_ends(text), *(found.end() for found in re.finditer(r"[a-z]{3}[.?!]\s", text))}
    if len(marked) + text.endswith((".", "?", "!")) > word_count(text) / _LONGEST_SENTENCE_WORDS:
        return sorted(marked)
    words = list(re.finditer(r"\S+", text))
    keys = english.keys([word[0] for word in words])
    starts, first = [], 0
    for at, word in enumerate(words):
        place, so_far, ahead = word.start(), keys[first:at], keys[at : at + _LOOK_AHEAD_WORDS]
        starts_line, after_pause = place in line_starts, place in after_pauses
        is_cut = starts_line and (word[0].istitle() or len(so_far) > _LONGEST_SENTENCE_WORDS)
        if so_far and (
            place in marked
            or len(so_far) >= _RUN_ON_WORDS
            or _opens(so_far, ahead, starts_line=starts_line, after_pause=after_pause, is_cut=is_cut)
        ):
            starts.append(place)
            first = at
    return starts


def _opens(
    so_far: list[str], ahead: list[str], *, starts_line: bool, after_pause: bool, is_cut: bool
) -> bool:
    """Whether a sentence begins here: with a word such as "so", or a new subject after a whole clause."""
    if _NEW_THOUGHT.match(f"{' '.join(ahead)} "):
        return so_far[-1] not in _OPEN_ENDED - english.PREPOSITIONS
    if so_far[-1] in _OPEN_ENDED or ahead[0] in _OPEN_ENDED - english.DETERMINERS - {"if", "when", "in"}:
        return False
    has_subject = (starts_line or ahead[0] in ("a", "an", "the")) and 0 < (english.main_verb(ahead) or 0) <= 3
    if after_pause and (has_subject or len(so_far) > 8 or not "".join(ahead).isascii()):
        return True
    return is_cut or (has_subject and _is_whole(so_far))


def _is_whole(words: list[str]) -> bool:
    """Whether the words have a verb and what follows it, and wait for no second clause."""
    verb = english.main_verb(words)
    is_condition = words[0] in ("if", "when") or words[1:2] in (["if"], ["when"])
    return verb is not None and not is_condition and english.verb_end(words, verb) < len(words)
