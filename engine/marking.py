"""Marking by code, which decides only what it can prove and leaves the rest to a marker."""

import re

from weakspot.engine.figures import is_another_figure
from weakspot.engine.questions import Posed, choices
from weakspot.engine.words import fold
from weakspot.solver.journals import read_entry
from weakspot.solver.typed_figures import Unclear, read_figure, read_typed
from weakspot.trackers.markup import plain, spans
from weakspot.trackers.model import Result

_LETTER = re.compile(r"\(?([A-Ha-h])[.)]?")
_EXCEPTION = re.compile(r"([\w.]*(?:Error|Exception|Exit|Interrupt|Iteration))(?::.*)?")
_CODE_TOKEN = re.compile(r"""'[^']*'|"[^"]*"|[\w.]+|[-+*/=<>!&|%^~]+|\S""")
_UNIT = re.compile(r"[kmgtpnμ]i?(?:bps|bits?|bar|mol|ohms?|cal|rad|b/s|bq|sv|gy|hz|pa|ev|wh)", re.I)
_ALTERNATIVES = re.compile(r"(.+?) \((?:or (.+)|([A-Z]{2,6}))\)")
_ARTICLES = ("a", "an", "the")
_CURRENCY = "$£€¥"


def mark_by_code(question: Posed, answer: str) -> Result | None:
    """Correct for a proven match, missed for another figure or listed choice, and otherwise None."""
    answer = fold(answer).strip()
    if not answer or not question.expected.strip():
        return None
    options = choices(question.text)
    right = {letter for letter, option in options.items() if _matches(question.expected, fold(plain(option)))}
    if options and not right and (key := _LETTER.fullmatch(question.expected)):
        right = {key[1].lower()} & options.keys()
    if not right:
        if _matches(question.expected, answer):
            return "correct"
        key_text = re.sub(r"^\$(.+)\$$", r"\1", fold(plain(question.expected)).strip())
        return "missed" if not options and is_another_figure(key_text, answer) else None
    picked = {letter for letter, option in options.items() if _matches(option, answer)}
    if (letter := _LETTER.fullmatch(answer)) and letter[1].lower() in options:
        picked.add(letter[1].lower())
    if len(picked) != 1:  # such as "b" when another option's text is also "b"
        return None
    return "correct" if picked <= right else "missed"


def _matches(key: str, answer: str) -> bool:
    parts = [span for span in spans(key) if span.text.strip()]
    text = fold(plain(key)).strip()
    if all(span.kind == "code" for span in parts):
        return _same_output(text, answer) or _same_output(text, plain(answer))
    if all(span.kind == "maths" for span in parts):
        return text.strip("$ ").split() == answer.strip("$ ").split()
    if _same_amount(text, answer) or _same_entry(text, answer):
        return True
    exact = " ".join(span.text for span in parts if span.kind in ("code", "maths")).split()
    accepted = [text]
    if listed := _ALTERNATIVES.fullmatch(text.removesuffix(".")):
        main, others, abbreviation = listed.groups()
        if others:
            accepted += [main, *others.split(", or ")]
        elif _abbreviates(abbreviation, main):
            accepted += [main, abbreviation]
    return any(_same_words(one, typed, exact) for one in accepted for typed in {answer, plain(answer)})


def _abbreviates(letters: str, name: str) -> bool:
    return letters == "".join(word[0] for word in re.split(r"[\s-]+", name) if word).upper()


def _same_output(key: str, answer: str) -> bool:
    if (raised := _EXCEPTION.fullmatch(key.split("\n")[-1])) and answer in (raised[0], raised[1]):
        return True
    if _unquoted(key) == _unquoted(answer):
        return True
    # The spacing inside a list, a dictionary or a call means nothing.
    return bool(re.search(r"[(\[{]", key)) and _CODE_TOKEN.findall(key) == _CODE_TOKEN.findall(answer)


def _unquoted(text: str) -> str:
    quoted = len(text) > 1 and text[0] == text[-1] and text[0] in "'\"" and text[0] not in text[1:-1]
    return text[1:-1] if quoted else text


def _same_words(key: str, answer: str, exact: list[str]) -> bool:
    (article, wanted), (typed_article, given) = _words(key), _words(answer)
    if article == "A" and not typed_article:  # it may be a name, as in "A major"
        return False
    return len(wanted) == len(given) and all(
        one == other or _same_figure(one, other) or (one not in exact and _same_but_for_case(one, other))
        for one, other in zip(wanted, given, strict=True)
    )


def _words(text: str) -> tuple[str, list[str]]:
    """The opening article, if any, and the other words."""
    found = re.sub(r"(?<!\.)[.。]$", "", text).split()
    has_article = len(found) > 1 and found[0].lower() in _ARTICLES and found[1][:2].isalpha() and found[1][1:]
    return (found[0], found[1:]) if has_article else ("", found)


def _same_figure(key: str, answer: str) -> bool:
    if key[0] in _CURRENCY and answer[0] == key[0]:
        key, answer = key[1:], answer[1:]
    value = read_figure(key)
    return value is not None and value == read_figure(answer)


def _same_amount(key: str, answer: str) -> bool:
    """In any of the ways that a figure is typed. A sum would not show that the learner knows it."""
    if read_figure(key.strip(f"{_CURRENCY}%").removesuffix(".")) is None:
        return False
    wanted, given = set(key) & set(_CURRENCY), set(answer) & set(_CURRENCY)
    if wanted and given and wanted != given:
        return False
    try:
        return read_typed(key, sums=False) == read_typed(answer, sums=False) and "=" not in answer
    except Unclear:
        return False


def _same_entry(key: str, answer: str) -> bool:
    try:
        entry = read_entry(key)
        return len({side for side, _ in entry}) == 2 and entry == read_entry(answer)
    except Unclear:
        return False


def _same_but_for_case(key: str, answer: str) -> bool:
    """Case tells Co from CO, mRNA from MRNA and Mbps from mbps, but not Ledger from ledger."""
    word = key.strip(",;:!?()\"'")
    ordinary = word.islower() or word.isupper() or word.capitalize() == word or word.istitle()
    is_symbol = len(word) <= 3 or not ordinary or re.search(r"[\d_/=^]", word) or _UNIT.fullmatch(word)
    return not is_symbol and key.lower() == answer.lower()
