"""Logseq's pages: outlines in which a block tagged `#card` asks, and the blocks under it answer."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from urllib.parse import unquote

from weakspot.decks.cloze import joined
from weakspot.decks.model import Deck, DeckCard, LeftOut, check_size, is_in_range
from weakspot.decks.text import VERBATIM, from_heading, from_note, from_plain
from weakspot.material.text import clean
from weakspot.trackers.fences import markdown_lines
from weakspot.trackers.markup import GAP
from weakspot.trackers.model import SIGNS, Schedule

_BULLET = re.compile(r"(?P<indent>[ \t]*)-(?: |$)")
_PROPERTY = re.compile(r"\s*(?P<name>[\w.-]+)::(?: (?P<value>.*))?")
_CARD = re.compile(rf"{VERBATIM}|(?P<tag> ?(?:(?<!\S)#card(?![\w/-])|#?\[\[card\]\]))", re.I)
_CLOZE = re.compile(
    rf"{VERBATIM}|\{{\{{cloze (?P<hidden>(?>\$[^$\n]+\$|`[^`\n]+`|[^\n]){{1,2000}}?)\}}\}}(?!\}})"
)
_REFERENCE = re.compile(r"(?:\{\{embed )?\(\((?P<id>[0-9a-f-]{36})\)\)(?:\}\})?|\{\{embed [^{}]*\}\}")
_TRAPPINGS = re.compile(
    r"^#{1,6} |^\s*(?:#\+(?:BEGIN|END)_\w+|:LOGBOOK:|CLOCK: .*|:END:)$|(?<=\))\{:\w+ [^{}]*\}"
)
_SCORES = {"1": SIGNS["missed"], "2": SIGNS["missed"], "3": SIGNS["weak"]}
_DEEPEST = 50


@dataclass
class _Block:
    line: int
    indent: int
    parents: Sequence["_Block"]
    lines: list[str] = field(default_factory=list)
    properties: dict[str, str] = field(default_factory=dict)
    children: list["_Block"] = field(default_factory=list)
    is_card: bool = False

    @property
    def text(self) -> str:
        return "\n".join(self.lines).strip()


def is_logseq(text: str) -> bool:
    return "card" in text.lower() and any(block.is_card for block in _blocks(text)[1:])


def read_logseq(deck: Deck, text: str) -> None:
    page, *blocks = _blocks(text)
    title = page.properties.get("title") or clean(unquote(deck.file.stem)).replace("___", "/")
    by_id = {block.properties["id"]: block.text for block in blocks if "id" in block.properties}
    for block in (block for block in deck.each(blocks, len(blocks)) if block.is_card):
        with deck.reading(place := f"line {block.line}"):
            front, below = _resolved(block.text, by_id), _resolved("\n".join(_outline(block)), by_id)
            check_size(letters=len(front) + len(below))
            hidden = [found["hidden"].strip() for found in _CLOZE.finditer(front) if found["hidden"]]
            cue = from_note(_CLOZE.sub(lambda found: GAP if found["hidden"] else found[0], front))
            below = from_note(_revealed(below))
            answer, notes = (joined(map(from_note, hidden)), below) if hidden else (below, "")
            if not (cue and answer):
                deck.lose_one_sided(place, cue)
                continue
            card = DeckCard(place, cue, answer, tuple(title.split("/")), notes=notes)
            context = (from_plain(title), *filter(None, map(_first_line, block.parents[1:])))
            deck.cards.append(
                card._replace(context=context, schedule=_schedule(deck, place, block.properties))
            )


def _blocks(text: str) -> list[_Block]:
    """Every block in order, after one that stands for the page."""
    blocks, margin = [_Block(0, -1, ())], 0
    for number, (line, kind, _) in enumerate(markdown_lines(text.split("\n"), nested=True), 1):
        bullet = _BULLET.match(line) if kind != "code" else None
        if bullet or (kind == "prose" and re.match("#{1,6} ", line)):  # a heading at the top has no bullet
            indent, margin = (len(bullet["indent"].expandtabs(2)), bullet.end()) if bullet else (0, 0)
            parents = [one for one in (*blocks[-1].parents, blocks[-1]) if one.indent < indent][:_DEEPEST]
            blocks.append(_Block(number, indent, parents))
            parents[-1].children.append(blocks[-1])
            line = line[margin:]
        else:
            line = line[:margin].lstrip() + line[margin:]
        _add_line(blocks[-1], line, is_code=kind != "prose")
    return blocks


def _add_line(block: _Block, line: str, *, is_code: bool) -> None:
    if is_code:
        block.lines.append(line)
    elif found := _PROPERTY.fullmatch(line):
        block.properties[found["name"].lower()] = (found["value"] or "").strip()
    else:
        untagged = _CARD.sub(lambda found: "" if found["tag"] else found[0], line)
        block.is_card |= untagged != line
        if (words := _TRAPPINGS.sub("", untagged)).strip() or not line.strip():
            block.lines.append(words)


def _outline(block: _Block, depth: int = 0) -> Iterator[str]:
    """What is under a block, as a list. An only child needs no bullet."""
    children = [child for child in block.children if child.text or child.children]
    for child in children:
        is_listed = bool(depth or len(children) > 1) and not child.text.startswith(("```", "$$"))
        yield f"{'  ' * depth}- {child.text}" if is_listed else child.text
        yield from _outline(child, depth + 1)


def _revealed(text: str) -> str:
    return _CLOZE.sub(lambda found: found["hidden"] or found[0], text)


def _resolved(text: str, by_id: Mapping[str, str]) -> str:
    """The text with the words of each block that it refers to."""
    check_size(letters=len(text), gaps=len(_REFERENCE.findall(text)))
    text = _REFERENCE.sub(lambda found: by_id.get(found["id"], found[0]), text)
    if _REFERENCE.search(text):
        raise LeftOut("a card that shows a block of another page")
    return text


def _first_line(block: _Block) -> str:
    line = _REFERENCE.sub("", _revealed(block.text.partition("\n")[0]))
    return from_heading(line)


def _schedule(deck: Deck, place: str, properties: Mapping[str, str]) -> Schedule:
    last, due, score = (
        properties.get(f"card-{n}", "nil") for n in ("last-reviewed", "next-schedule", "last-score")
    )
    if last == "nil":
        return Schedule()
    with suppress(ValueError, OverflowError):
        then, soon = (datetime.fromisoformat(time).astimezone().date() for time in (last, due))
        if is_in_range(then) and is_in_range(soon):
            return Schedule(_SCORES.get(score, SIGNS["correct"]), then, max(then, soon))
    deck.lose(place, "a schedule that can't be read")
    return Schedule()
