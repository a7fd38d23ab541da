"""The gaps of an Obsidian note, which stand in `==`, in `{{ }}` or in bold."""

import re
from collections.abc import Iterator

from weakspot.decks.cloze import gap, joined
from weakspot.decks.model import MOST_GAPS
from weakspot.decks.text import VERBATIM, from_note

# No sign opens or closes a gap inside code, maths, a link or a tag.
_OPAQUE = re.compile(
    rf"{VERBATIM}|(?:\[[^\[\]\n]*)?\]\([^()\s]+\)|<[a-z]+[ :][^<>\n]{{1,500}}>|(?<!==)\bhttps?://[^\s{{}}]+"
)
_WIKI_LINK = re.compile(r"(?<!!)\[\[[^\[\]\n]+\]\]")
_LINKED_EQUALS = "\x01"  # since such a link loses its brackets before gaps are looked for
_HIGHLIGHT = (
    r"==(?P<marked>[^\s=][^\n]{0,2000}?)(?<!\s)=="
    r"|\{\{(?P<curly>(?:[^{}\n]|\{(?:[^{}\n]|\{[^{}\n]*\})*\}){1,2000}+|[^\n]{1,2000}?)\}\}"
)
_FIRST_CLOSER = r"==(?P<marked>[^\s=][^\n]{0,2000}?)(?<!\s)==|\{\{(?P<curly>[^\n]{1,2000}?)\}\}"
_BOLD = r"|\*\*(?P<bold>[^\s*][^\n]{0,2000}?)(?<!\s)\*\*"
_AFTER_A_GAP = r"(?:\^\[(?P<hint>[^\[\]]*)\])?(?:\[\^(?P<group>\d+)\])?"
_ANKI_NUMBER = re.compile(r"c(\d{1,3})::(.*?)(?:::(.*))?")

Pair = tuple[str, str]


def gaps_in(note: str, *, with_bold: bool) -> list[Pair]:
    """A question and its answer for each highlight, or for each number where they are numbered."""
    text = from_note(_WIKI_LINK.sub(lambda link: link[0].replace("=", _LINKED_EQUALS), note))
    masked = _OPAQUE.sub(lambda found: "." * len(found[0]), text)
    signs = _HIGHLIGHT + (_BOLD if with_bold else "")
    text = text.replace(_LINKED_EQUALS, "=")
    return list(_pairs(text, re.finditer(f"(?:{signs}){_AFTER_A_GAP}", masked), reads_anki=True))


def former_gaps_in(note: str, *, with_bold: bool) -> list[Pair]:
    """As version 0.1 read them, since its rows are known by these words: a gap ended at the first `}}`."""
    text, signs = from_note(note), _FIRST_CLOSER + (_BOLD if with_bold else "")
    return list(_pairs(text, re.finditer(f"{VERBATIM}|(?:{signs}){_AFTER_A_GAP}", text), reads_anki=False))


def _pairs(text: str, matches: Iterator[re.Match[str]], *, reads_anki: bool) -> Iterator[Pair]:
    deletions = []
    for found in matches:
        kind = next((name for name in ("marked", "curly", "bold") if found.groupdict().get(name)), None)
        if not kind:
            continue
        parts = text[slice(*found.span(kind))].split(";;")
        if reads_anki and (numbered := _ANKI_NUMBER.fullmatch(parts[0])):
            parts = list(numbered.groups(""))
        number = parts.pop(0) if len(parts) > 1 and parts[0].isdecimal() else found["group"]
        group = (0, int(number[:9])) if number else (1, found.start())
        deletions.append((found, group, parts[0], "".join(parts[1:]) or text[slice(*found.span("hint"))]))
    for asked in sorted({group for _, group, _, _ in deletions})[: MOST_GAPS + 1]:
        shown, position = "", 0
        for found, group, words, hint in deletions:
            shown += text[position : found.start()] + (gap(hint) if group == asked else words)
            position = found.end()
        yield shown + text[position:], joined(words for _, group, words, _ in deletions if group == asked)
