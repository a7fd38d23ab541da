"""Questions and hints made from a row alone, with no model."""

import re
from typing import NamedTuple

from weakspot.engine.labels import labels_of
from weakspot.engine.words import find_phrase, word_ranges, words
from weakspot.trackers.markup import GAP, code_lines, escape, plain, spans, without_pictures

_CHOICE = re.compile(r"\(?([A-Ha-h])[.)]\s+(.+)")
_FIGURE = re.compile(r"(?<![\w.])\d+(?:[.,]\d+)*(?!\w)")
_ARTICLE = re.compile(r"^(?:an?|the)\s+", re.I)
_OFFERS = re.compile(r"\b(?:or|vs|versus)\b.*\?|^[^.?]{1,30}\bor\b[^.?]{1,30}:", re.S)
_QUERY = re.compile(
    r"(?:(?:sorry|wait|hmm+|um+|but|and|so)\W+)*"
    r"(?:wh(?:at|y|ich|o|ere|en)|how|(?:can|could|do|did) you)\b[^.?!\n]*\?+",
    re.I,
)
_NO_HINT = "The answer is too short for a hint; think back to where you read it."
_EITHER_OR = (["yes"], ["no"], ["true"], ["false"])


class Posed(NamedTuple):
    text: str
    expected: str  # the whole answer, or what the gap hides


def choices(question: str) -> dict[str, str]:
    """A multiple-choice question's options, by their letter in lower case."""
    found = {line[1].lower(): line[2] for line in map(_CHOICE.fullmatch, question.split("\n")[1:]) if line}
    return found if len(found) > 1 else {}


def pose(cue: str, answer: str) -> Posed:
    """The row's own cue or, if that would give the answer away, a gap."""
    if not gives_away(cue, answer):
        return Posed(cue, answer)
    shown, core = plain(cue), _core(answer)
    for start, end in reversed(find_phrase(core, shown)):
        shown = shown[:start] + GAP + shown[end:]
    if len(words(shown)) >= 2:
        return Posed(GAP.join(map(escape, shown.split(GAP))), answer)
    return _gap_in(answer) or _opening_of(answer)


def gives_away(cue: str, answer: str) -> bool:
    """Whether the cue states the answer. Offering it as a choice, or as code to trace, does not."""
    core = _core(answer)
    if choices(cue) or GAP[:3] in plain(cue):
        return False
    if words(plain(cue)) == words(core):
        return plain(cue).casefold().strip(" .?") == plain(answer).casefold().strip(" .") != ""
    prose = "".join(" " if span.kind in ("code", "maths") else span.text for span in spans(cue))
    if len(core) < 2 or _FIGURE.fullmatch(core) or words(core) in _EITHER_OR or _OFFERS.search(prose):
        return False
    return bool(find_phrase(core, prose))


def mentions(text: str, answer: str) -> bool:
    """Whether showing this text beside a question would hand over its answer."""
    core = _core(answer)
    return bool(find_phrase(core, text)) or (len(core) > 3 and core.casefold() in text.casefold())


def is_a_query(reply: str, question: Posed) -> bool:
    """Whether the learner asks back. "Is it the stroma?" is a guess, and some keys are questions."""
    key_as_a_query = plain(question.expected).rstrip(".") + "?"
    return bool(_QUERY.fullmatch(reply.strip())) and not _QUERY.match(key_as_a_query)


def hint_for(question: Posed) -> str:
    """A nudge that is never the whole answer."""
    if labels := labels_of(question.text, question.expected):
        named = [f"{n}. {_first_letters(one)}" for n, one in enumerate(labels, 1) if len(one) > 1]
        return f"It looks like: {', '.join(named)}" if named else _NO_HINT
    key = plain(without_pictures(question.expected)).strip()
    wrong = [
        letter for letter, option in choices(question.text).items() if words(plain(option)) != words(key)
    ]
    if len(wrong) > 1:
        return f"It is not {wrong[-1]}."
    ranges = word_ranges(key)
    if wrong or words(key) in _EITHER_OR or len(key) < 2:
        return _NO_HINT
    if len(ranges) > 4:
        return f"It begins: {escape(key[: ranges[len(ranges) // 3][1]])} …"
    return f"It looks like: {_first_letters(key)}"


def _first_letters(key: str) -> str:
    ranges = word_ranges(key)
    masked = list(key if ranges else key[0] + "·" * (len(key) - 1))
    for start, end in ranges:
        shown = 1 if end - start > 1 else 0
        masked[start + shown : end] = "·" * (end - start - shown)
    return code_lines("".join(masked))


def _core(answer: str) -> str:
    return _ARTICLE.sub("", plain(answer).strip()).rstrip(".")


def _gap_in(answer: str) -> Posed | None:
    """Hide an emphasised term, a piece of code or a figure: never a word picked for its length."""
    text = plain(answer)
    marked = [span for span in spans(answer) if span.kind != "text" and span.text.strip()]
    candidates = [(s.text, code_lines(s.text) if s.kind == "code" else s.text) for s in marked]
    for hidden, expected in candidates + [(figure, figure) for figure in _FIGURE.findall(text)]:
        parts = re.split(rf"(?<!\w){re.escape(hidden)}(?!\w)", text, flags=re.I)
        if len(parts) > 1 and len(words(" ".join(parts))) >= 2:
            return Posed(GAP.join(map(escape, parts)), expected)
    return None


def _opening_of(answer: str) -> Posed:
    text = plain(answer)
    ranges = word_ranges(text)
    cut = ranges[len(ranges) // 2][0] if len(ranges) > 1 else len(text) // 3
    return Posed(f"Complete: {escape(text[:cut])}{GAP}", escape(text[cut:]))
