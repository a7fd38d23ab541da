"""Running text in a form that patterns can search.

Emphasis is marked by control characters, which a source never holds by the time it gets here. Code and
maths are moved into a private-use plane, so that no pattern sees a full stop or a pronoun inside them.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate

import sentencex

from weakspot.trackers.markup import GAP, code_lines, escape, printable

STRONG, END_STRONG, STRESS, END_STRESS = "\x01\x02\x03\x04"
START_CODE, END_CODE, START_MATHS, END_MATHS = "\x05\x06\x07\x08"
REFERENCE = "\x0e"  # stands for a picture, or a link to one
UNREAD = "\ufffd"  # stands for what could not be read, so that no point is made of its sentence
HOLE = "\x0f"  # becomes a gap

CODE = f"{START_CODE}[^{END_CODE}]*{END_CODE}"
MATHS = f"{START_MATHS}[^{END_MATHS}]*{END_MATHS}"
EMPHASISED = f"[{STRONG}{STRESS}]+[^{STRONG}-{END_STRESS}]+[{END_STRONG}{END_STRESS}]+"

SPACELESS = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"  # Thai, Japanese and Chinese, for a character class

_PLANE = 0xF0000
_INVISIBLE = re.compile(r"[\f\u00ad\u200b\ufeff]|\x1b\[[\d;]*m")  # the last is a terminal's colour code
# Forms that only typesetting tells apart. NFKC on all of a text would also turn 10² into 102.
_TYPESET = re.compile("[\u00a0\u2f00-\u2fd5\ufb00-\ufdff\ufe70-\ufefc\U0001d400-\U0001d7ff]+")
_SPACELESS_LETTER = re.compile(f"[{SPACELESS}]")
_WRAPPED = re.compile(rf"(?<=[{SPACELESS}，。、])\s*\n\s*(?=[{SPACELESS}])")
_RAISED = {
    "sup": dict(zip("0123456789+-−–=()ni", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ⁿⁱ", strict=True)),
    "sub": dict(zip("0123456789+-−–=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎", strict=True)),
}
_VERBATIM = re.compile(f"({CODE}|{MATHS})")
# Those of other languages and of mathematics that end no sentence, and that the English rules don't know.
_LETTERS_AT_ONCE = 10_000  # the library's time grows with the square of a run of quotation marks
_ABBREVIATION = re.compile(
    r"\b(?:bzw|bspw|vgl|ggf|evtl|inkl|sog|engl|Abb|Abschn|Kap|Gl|Nr|Eqs?|Eqn|Thm|Sect|Chap|pág|ej)\.\s*$"
)
_KEPT_TEXTS = 16_384  # since each pattern asks for the same passages again
_MARKS = re.compile(f"[{STRONG}-{END_STRESS}{REFERENCE}]")
_BLANK = re.compile(f"{HOLE}|___+")
_ASIDE = re.compile(rf"\s*\((?:see )?(?:{REFERENCE}|(?:Fig(?:ure|\.)|Table) ?\d[\d.]*)[^()]{{0,12}}\)", re.I)


def clean(source: str) -> str:
    """Without ligatures, invisible characters and control characters, and with plain line ends."""
    if not source.isascii():
        source = source.replace("\u0338=", "≠")  # TeX draws the stroke first
        source = _TYPESET.sub(lambda found: unicodedata.normalize("NFKC", found[0]), source)
        source = unicodedata.normalize("NFC", source)
    return source if source.isprintable() else printable(_INVISIBLE.sub("", source))


def unwrapped(text: str) -> str:
    """On one line. A script without spaces gains none."""
    if "  " not in text and text.isprintable():  # so its only white space is single spaces
        return text.strip()
    return " ".join((_WRAPPED.sub("", text) if "\n" in text and not text.isascii() else text).split())


def without_asides(text: str) -> str:
    """Without "(see Figure 3)" and its like."""
    return _ASIDE.sub(lambda aside: "\n" * aside[0].count("\n"), text) if "(" in text else text


def raised(kind: str, text: str) -> str:
    """A superscript or subscript (`sup` or `sub`) in plain text."""
    if all(char in _RAISED[kind] for char in text):
        return "".join(_RAISED[kind][char] for char in text)
    if text in ("st", "nd", "rd", "th", "®", "™"):
        return text
    return ("^" if kind == "sup" else "_") + (text if text.isalnum() else f"({text})")


def code(source: str) -> str:
    return START_CODE + _mask(source) + END_CODE


def maths(source: str) -> str:
    return START_MATHS + _mask(source) + END_MATHS


def _mask(source: str) -> str:
    return "".join([chr(_PLANE + ord(char)) if char <= "\uffff" else char for char in source])


def unmask(text: str) -> str:
    """The text with its code and maths back as they were written."""
    return _VERBATIM.sub(lambda found: _unmask(found[0][1:-1]), text) if _has_verbatim(text) else text


def _has_verbatim(text: str) -> bool:
    return START_CODE in text or START_MATHS in text


def _unmask(masked: str) -> str:
    return "".join([chr(ord(char) - _PLANE) if ord(char) >= _PLANE else char for char in masked])


@lru_cache(maxsize=_KEPT_TEXTS)
def unemphasised(text: str) -> str:
    return unwrapped(text if text.isprintable() else _MARKS.sub("", text))


@lru_cache(maxsize=_KEPT_TEXTS)
def bare(text: str) -> str:
    """What a reader sees."""
    return unmask(unemphasised(text))


def markdown(text: str) -> str:
    """One line of Markdown for a tracker's cell."""
    rendered = []
    for part in _VERBATIM.split(unemphasised(text)):
        if part.startswith(START_CODE):
            rendered.append(code_lines(unmask(part)))
        elif part.startswith(START_MATHS):
            rendered.append(" ".join(unmask(part).split()))
        else:
            rendered.append(GAP.join(map(escape, _BLANK.split(part))))
    return "".join(rendered)


def colon_after(label: str) -> str:
    """Nothing for a label that is empty, or ends in a sign of its own."""
    return "" if bare(label)[-1:] in ("", "?", ":") else ":"


def unnumbered(heading: str) -> str:
    return re.sub(
        r"^(?:\d{1,2}(?:\.\d+)+\.?|\d{1,2}[.):]|[IVX]+\.)\s+|^(?:[一二三四五六七八九十\d]+[、．]|（[一二三四五六七八九十\d]+）)",
        "",
        heading,
    )


@lru_cache(maxsize=_KEPT_TEXTS)
def word_count(text: str) -> int:
    """Two characters of a script without spaces count as a word."""
    return len(text.split()) + (0 if text.isascii() else len(_SPACELESS_LETTER.findall(text)) // 2)


@lru_cache(maxsize=_KEPT_TEXTS)
def is_wordy(text: str) -> bool:
    """Whether it is mostly words, as a chart's figures and a formula's pieces are not."""
    signs = _VERBATIM.sub("word", unemphasised(text)).replace(" ", "")
    return len("".join(re.findall(r"[^\W\d_]{2,}", signs))) * 2 > len(signs)


@lru_cache(maxsize=_KEPT_TEXTS)
def sentence_ends(text: str) -> tuple[int, ...]:
    """Where each sentence but the last ends. The English rules know the full stops of other scripts too."""
    spaced, ends, start = text.replace(END_STRONG, " ").replace(END_STRESS, " "), list[int](), 0
    while True:
        found = sentencex.segment("en", spaced[start : start + _LETTERS_AT_ONCE])
        own = [start + length for length in accumulate(map(len, found[:-1]))]
        ends += [end for end, one in zip(own, found, strict=False) if not _ABBREVIATION.search(one[-12:])]
        if start + _LETTERS_AT_ONCE >= len(spaced):
            return tuple(ends)
        start = own[-1] if own else start + _LETTERS_AT_ONCE


def last_sentence(text: str) -> str:
    found = [sentence for sentence, _ in sentences(text, 0)]
    return found[-1] if found else ""


def sentences(text: str, line: int) -> Iterator[tuple[str, int]]:
    """Each sentence on one line, with the number of the line where it starts."""
    start = 0
    for end in [*sentence_ends(text), len(text)]:
        if sentence := unwrapped(text[start:end]):
            yield sentence, line
        line += text.count("\n", start, end)
        start = end
