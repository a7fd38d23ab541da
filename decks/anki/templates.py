"""What a card asks and answers, worked out from its note and its type's templates."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from itertools import dropwhile

from weakspot.decks.anki.collection import NoteType
from weakspot.decks.cloze import gapped, joined
from weakspot.decks.html import from_html
from weakspot.decks.text import tidy

_TAG = re.compile(r"\{\{([#^/]?)([^{}]*)\}\}")
_ANSWER_RULE = re.compile(r"<hr\s[^<>]*id=[\"']?answer[^<>]*>", re.I)
# An answer is marked against its key, so what only comments on it is kept apart.
_ASIDE = re.compile(r"(?:back )?extra(?: info)?|notes?|comments?|remarks?|sources?|mnemonic", re.I)
_READING = re.compile(r" ?([^ >\[\]]+)\[(?!sound:)([^\[\]]+)\]")
_READING_FILTERS = {"furigana": r"\1(\2)", "kanji": r"\1", "kana": r"\2"}

Show = Callable[[str, list[str]], str]  # a field's text, from its name and filters


def sides(kind: NoteType, fields: Mapping[str, str], number: int) -> tuple[str, str, str]:
    """The cue, answer and notes of one card. `number` counts its note's cards from zero."""
    front, back = kind.templates.get(0 if kind.is_cloze else number, ("", ""))
    hidden: list[str] = []
    typed: list[str] = []
    asides: list[str] = []
    asked: set[tuple[str, ...]] = set()

    def on_front(name: str, filters: list[str]) -> str:
        if "type" in filters:
            typed.append(name)
        if "type" in filters or "hint" in filters:  # neither is in sight when the card is shown
            return ""
        asked.add((name, *filters))
        if "cloze" not in filters:
            return _filtered(fields.get(name, ""), filters)
        text, words = gapped(fields.get(name, ""), number + 1)
        hidden.extend(words)
        return _filtered(text, filters) if words else ""

    def on_back(name: str, filters: list[str]) -> str:
        if (name, *filters) in asked or "cloze" in filters:
            return ""
        text = _filtered(fields.get(name, ""), filters)
        if kind.is_cloze or not _ASIDE.fullmatch(name):
            return text
        asides.append(from_html(text))
        return ""

    cue = from_html(_render(front, fields, on_front))
    rest = from_html(_render(_ANSWER_RULE.split(back)[-1], fields, on_back))
    if kind.is_cloze:
        return cue, joined(map(from_html, hidden)), _without_lines_of(cue, rest)
    if not rest and typed:  # its box is on the front, which the back repeats
        rest = from_html(fields.get(typed[0], ""))
    answer = _without_lines_of(cue, rest) or rest or (asides.pop(0) if asides else "")
    return cue, answer, "\n".join(filter(None, [*asides, *_on_no_card(kind, fields)]))


def _on_no_card(kind: NoteType, fields: Mapping[str, str]) -> list[str]:
    """The fields that no template shows, each under its name."""
    used = _field_names("".join(side for pair in kind.templates.values() for side in pair))
    return [
        f"{name}: {text}" for name, raw in fields.items() if name not in used and (text := from_html(raw))
    ]


@lru_cache(maxsize=64)  # every card of a type has the same templates
def _field_names(templates: str) -> frozenset[str]:
    return frozenset(tag[2].rpartition(":")[2].strip() for tag in _TAG.finditer(templates))


def _render(template: str, fields: Mapping[str, str], show: Show) -> str:
    parts, position = [], 0
    sections: list[bool] = []
    for tag in _TAG.finditer(template):
        *filters, name = (part.strip() for part in tag[2].split(":"))
        if all(sections):
            parts.append(template[position : tag.start()])
            is_spoken = any(one.startswith("tts") for one in filters)
            parts.append("" if tag[1] or is_spoken else show(name, filters))
        if tag[1] == "/":
            sections = sections[:-1]
        elif tag[1]:
            is_filled = bool(re.sub(r"</?(?:br|div) ?/?>|\s", "", fields.get(name, "")))
            sections.append(is_filled == (tag[1] == "#"))
        position = tag.end()
    return "".join([*parts, template[position:]])


def _filtered(text: str, filters: list[str]) -> str:
    for name in reversed(filters):
        if name in _READING_FILTERS:
            text = _READING.sub(_READING_FILTERS[name], text.replace("&nbsp;", " "))
        elif name == "text":
            text = re.sub(r"<[^<>]*>", "", text)
    return text


def _without_lines_of(cue: str, back: str) -> str:
    """The back of a card, without the opening lines that repeat its front."""
    seen = set(cue.split("\n"))
    return tidy("\n".join(dropwhile(lambda line: line in seen, back.split("\n"))))
