"""What a card asks and answers, worked out from its note and its type's templates."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from html import escape
from itertools import takewhile

from weakspot.decks.anki.collection import NoteType
from weakspot.decks.cloze import gapped, joined
from weakspot.decks.html import from_html
from weakspot.decks.struck import unstruck
from weakspot.decks.text import tidy

_TAG = re.compile(r"\{\{([#^/]?)([^{}]*)\}\}")
_ANSWER_RULE = re.compile(r"<hr\s[^<>]*id=[\"']?answer[^<>]*>", re.I)
# An answer is marked against its key, so what only comments on it is kept apart.
_ASIDE = re.compile(r"(?:back )?extra(?: info)?|notes?|comments?|remarks?|sources?|mnemonic", re.I)
_NEW = "\x00"  # stands before each field that the back adds
_READING = re.compile(r" ?([^ >\[\]]+)\[(?!sound:)([^\[\]]+)\]")
_READING_FILTERS = {"furigana": r"\1(\2)", "kanji": r"\1", "kana": r"\2"}

Show = Callable[[str, list[str]], str]  # a field's text, from its name and filters


def sides(
    kind: NoteType, fields: Mapping[str, str], number: int, *, deck: Sequence[str], tags: str
) -> tuple[str, str, str]:
    """The cue, answer and notes of one card. `number` counts its note's cards from zero."""
    template = 0 if kind.is_cloze else number
    front, back = kind.templates.get(template, ("", ""))
    about = {
        "Tags": tags.strip(),
        "Type": kind.name,
        "Deck": "::".join(deck),
        "Subdeck": "".join(deck[-1:]),
        "Card": kind.template_names.get(template, ""),
    }
    about = {name: escape(text) for name, text in about.items() if name not in fields}
    card = _Rendering({f"c{number + 1}": "1", **about, **fields}, set(about), number + 1, kind.is_cloze)
    card.cue = from_html(_render(front, card.fields, card.on_front))
    rest = card.back(front, back)
    if kind.is_cloze:
        return card.cue, joined(map(from_html, card.hidden)), tidy("\n".join([rest, *card.unseen_hints()]))
    answer = rest or (card.asides.pop(0) if card.asides else "")
    return card.cue, answer, "\n".join([*card.asides, *card.unseen_hints(), *on_no_card(kind, fields)])


@dataclass
class _Rendering:
    """What one card has shown so far, which its back need not repeat."""

    fields: Mapping[str, str]
    about: set[str]  # the names that Anki fills in, such as Deck
    cloze_number: int
    is_cloze: bool
    cue: str = ""
    asked: set[tuple[str, ...]] = field(default_factory=set)  # each field's name, with its filters
    hidden: list[str] = field(default_factory=list)  # by its gaps
    typed: list[str] = field(default_factory=list)
    hints: list[str] = field(default_factory=list)
    answered: list[str] = field(default_factory=list)
    asides: list[str] = field(default_factory=list)

    def on_front(self, name: str, filters: list[str]) -> str:
        if "type" in filters or "hint" in filters:  # neither is in sight when the card is shown
            if "cloze" not in filters:
                (self.typed if "type" in filters else self.hints).append(name)
            return ""
        self.asked.add((name, *filters))
        if "cloze" not in filters:
            return _filtered(self.fields.get(name, ""), filters)
        text, words = gapped(self.fields.get(name, ""), self.cloze_number)
        self.hidden.extend(words)
        return _filtered(text, filters) if words else ""

    def on_back(self, name: str, filters: list[str]) -> str:
        text = _filtered(self.fields.get(name, ""), filters)
        if "cloze" in filters or "cloze-only" in filters or not text.strip():
            return ""
        if name in self.typed and name in self.answered:
            return ""
        # A front may hold a field out of sight, for a script to use.
        if (name, *filters) in self.asked and _letters(from_html(text)) in _letters(self.cue):
            return ""
        self.answered.append(name)
        is_aside = "hint" in filters or name in self.about or _ASIDE.fullmatch(name)
        if self.is_cloze or not is_aside:
            return _NEW + text
        self.asides += filter(None, [from_html(text)])
        return ""

    def back(self, front: str, back: str) -> str:
        """What the back adds to the front, on both sides of the rule that Anki scrolls to."""
        *above, below = _ANSWER_RULE.split(_render(back, self.fields, self.on_back))
        shown = "<div></div>".join([*(part for part in above if _NEW in part), below])
        lines = from_html(shown.replace(_NEW, "")).split("\n")
        # Only the template's own lines, before the first new field, can be a repeat of the front.
        if own := from_html(shown.partition(_NEW)[0]):
            labels = from_html(_render(front, self.fields, lambda _name, _filters: ""))
            seen = {*self.cue.split("\n"), *labels.split("\n"), ""}
            for line in takewhile(seen.__contains__, own.split("\n")):
                lines = lines[1:] if lines[:1] == [line] else lines
        # A box on the front shows its answer once the card is turned.
        typed = [from_html(self.fields.get(name, "")) for name in self.typed if name not in self.answered]
        self.answered += self.typed
        return tidy("\n".join([*typed, *lines]))

    def unseen_hints(self) -> list[str]:
        texts = (from_html(self.fields.get(name, "")) for name in self.hints if name not in self.answered)
        return list(filter(None, texts))


def _letters(markdown: str) -> str:
    return re.sub(r"[\W_]", "", unstruck(markdown))


def on_no_card(kind: NoteType, fields: Mapping[str, str]) -> list[str]:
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
