"""Notes for Obsidian's spaced-repetition plugin, with the dates that it writes under each card."""

import re
from collections.abc import Sequence

from weakspot.decks.keys import key_of_words
from weakspot.decks.model import Deck, DeckCard, LeftOut, check_size
from weakspot.decks.obsidian.blocks import (
    NoteBlock,
    blocks_of,
    is_marked_for_review,
    parts_a_card,
    separator_in,
    tags_line,
)
from weakspot.decks.obsidian.callouts import UNCLEAR, Callout, callouts_in
from weakspot.decks.obsidian.dates import schedule_of
from weakspot.decks.obsidian.highlights import Pair, former_gaps_in, gaps_in
from weakspot.decks.obsidian.properties import PROPERTY, properties_among
from weakspot.decks.obsidian.vault import Syntax
from weakspot.decks.struck import ALL_STRUCK, unstruck
from weakspot.decks.text import from_note, from_plain, with_struck_marked
from weakspot.material.text import clean
from weakspot.trackers.fences import markdown_lines
from weakspot.trackers.front_matter import split_front_matter

_LEAD = re.compile(r"^\s*(?:(?:[-*+]|\d+\.)\s+(?:\[.\] )?|> *\[![\w-]+\][+-]?)")
_USUAL_END = "+++"


def read_obsidian(deck: Deck, text: str, syntax: Syntax) -> None:
    front, body = split_front_matter(text)
    if "sr-due" in front.keys:
        deck.lose("front matter", "the review date of a whole note, which is no card")
    if not syntax.end and _USUAL_END in map(str.strip, text.split("\n")):
        syntax = syntax._replace(end=_USUAL_END)
    has_gaps = is_marked_for_review(text, syntax)  # in any other note a highlight is only a highlight
    blocks = blocks_of(tags_line(front) + body, syntax)
    callouts = _callouts(text, blocks, syntax)
    called_out = {line for callout in callouts.values() if callout.back for line in callout.lines}
    others = [block for block in blocks if block.line not in called_out]
    inline = [(line, bool(one.dates)) for one in others if separator_in(line := _only_line(one), syntax)]
    has_other_forms = any(_has_another_form(block, syntax) for block in blocks)
    properties = properties_among(inline, may_all_be_cards=has_gaps and not has_other_forms)
    for block in deck.each(blocks, len(blocks)):
        with deck.reading(block.place):
            check_size(letters=sum(len(line) for line, _ in block.lines))
            if block.line not in called_out:
                if _only_line(block) in properties and not block.dates:
                    raise LeftOut(PROPERTY)
                pairs, former = _pairs(block, syntax, has_gaps=has_gaps)
                _add_cards(deck, block, pairs, former)
                if pairs:
                    continue
            if block.line in callouts:
                _add_callout(deck, block, callouts[block.line])
    _list_headings_in_doubt(deck, body, {block.line for block in blocks}, syntax)


def _list_headings_in_doubt(deck: Deck, body: str, read: set[int], syntax: Syntax) -> None:
    """A heading with `::` in it may be a card, or may only name something such as `std::vector`."""
    for number, (line, kind, _) in enumerate(markdown_lines(body.split("\n")), 1):
        is_unread_heading = kind == "prose" and number not in read and re.match("#{1,6} ", line)
        if is_unread_heading and separator_in(line, syntax):
            deck.lose(f"line {number}", "a heading that may be a card; if it is one, take out its # signs")


def read_callouts(deck: Deck, text: str, syntax: Syntax) -> None:
    """Add the question callouts alone, of a note whose other cards are not Obsidian's."""
    blocks = blocks_of(text, syntax) if "[!" in text else []
    callouts = _callouts(text, blocks, syntax)
    for block in (block for block in blocks if block.line in callouts):
        with deck.reading(block.place):
            _add_callout(deck, block, callouts[block.line])


def _callouts(text: str, blocks: Sequence[NoteBlock], syntax: Syntax) -> dict[int, Callout]:
    """The question callouts by their first lines, but for those that only frame a card of the plugin's."""
    framed = {block.line for block in blocks if block.dates}
    framed |= {
        block.line for block in blocks if "[!" in (line := _only_line(block)) and separator_in(line, syntax)
    }
    return {one.lines[0]: one for one in callouts_in(text) if framed.isdisjoint(one.lines)}


def _add_callout(deck: Deck, block: NoteBlock, callout: Callout) -> None:
    check_size(letters=len(callout.front) + len(callout.back))
    if not (callout.front.strip() and callout.back.strip()):
        raise LeftOut(UNCLEAR)
    _add_cards(deck, block, [(from_note(callout.front), from_note(callout.back))], [])


def _has_another_form(block: NoteBlock, syntax: Syntax) -> bool:
    """Whether it looks like a card that is written without `::`."""
    return any(
        parts_a_card(line, syntax) or re.search(r"==\S|\{\{", line)
        for line, is_code in block.lines
        if not is_code
    )


def _add_cards(deck: Deck, block: NoteBlock, pairs: list[Pair], former: list[Pair]) -> None:
    check_size(gaps=len(pairs))
    place, dates = block.place, block.dates
    if dates and not pairs:
        deck.lose(place, "a card in a form that is not read: use ::, a line with ?, or ==highlights==")
    context = (from_plain(clean(deck.file.stem)), *block.headings)
    # Version 0.1 also made a card of the signs inside an address, so the lists are paired by their answers.
    gone = [pair for pair in former if pair not in pairs]
    for sibling, (cue, answer) in enumerate(pairs):
        if not (cue and answer):
            deck.lose_one_sided(place, cue)
            continue
        card = DeckCard(place, cue, answer, block.topic, block.tags, sibling=sibling, context=context)
        if was := next((pair for pair in gone if pair[1] in answer or answer in pair[1]), None):
            gone.remove(was)
            card = card._replace(former_key=key_of_words(*was))
        if sibling < len(dates):
            card = card._replace(schedule=schedule_of(deck, place, dates[sibling]))
        deck.cards.append(card)


def _only_line(block: NoteBlock) -> str:
    (line, is_code), *others = block.lines
    return "" if is_code or others else line


def _pairs(block: NoteBlock, syntax: Syntax, *, has_gaps: bool) -> tuple[list[Pair], list[Pair]]:
    """The block's questions with their answers, and those that version 0.1 made of its gaps."""
    lines = [line for line, _ in block.lines]
    signs = (n for n, (line, is_code) in enumerate(block.lines) if not is_code and parts_a_card(line, syntax))
    if (at := next(signs, None)) is not None:
        front, back = "\n".join(lines[:at]), "\n".join(lines[at + 1 :])
        is_reversed = lines[at].strip() == syntax.multiline_reversed
    elif not block.lines[0][1] and (sign := separator_in(lines[0], syntax)):
        if not separator_in(unstruck(with_struck_marked(lines[0])), syntax):
            raise LeftOut(ALL_STRUCK)
        front, back = _LEAD.sub("", lines[0][: sign.start()]), lines[0][sign.end() :]
        is_reversed = sign[0] == syntax.inline_reversed
    elif has_gaps:
        text = "\n".join(lines)
        # Where the settings are not to hand, dates that are left over show that bold words were asked.
        with_bold = syntax.bold_is_a_gap or (
            len(gaps_in(text, with_bold=False)) < len(block.dates) <= len(gaps_in(text, with_bold=True))
        )
        return gaps_in(text, with_bold=with_bold), former_gaps_in(text, with_bold=with_bold)
    else:
        return [], []
    cue, answer = from_note(front), from_note(back)
    return [(cue, answer), (answer, cue)] if is_reversed else [(cue, answer)], []
