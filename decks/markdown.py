"""Tell whose cards a Markdown file holds, and read them."""

from pathlib import Path

from weakspot.decks import advice
from weakspot.decks.checklists import checklist_in
from weakspot.decks.hashcards import add_history, is_hashcards, read_hashcards
from weakspot.decks.hashcards_history import DATABASE
from weakspot.decks.legends import LEGEND_TITLE
from weakspot.decks.logseq import is_logseq, read_logseq
from weakspot.decks.model import Deck, Options
from weakspot.decks.obsidian.blocks import is_marked_for_review
from weakspot.decks.obsidian.read import read_callouts, read_obsidian
from weakspot.decks.obsidian.vault import syntax_of
from weakspot.decks.tables import is_about_study, read_tables
from weakspot.home.messages import filled_in
from weakspot.trackers.front_matter import split_front_matter
from weakspot.trackers.scan import Outline, lines, scan


def read_markdown(deck: Deck, text: str, options: Options, root: Path, *, is_named: bool) -> None:
    """`is_named` is whether the learner named this very file, and not its folder."""
    syntax = syntax_of(deck.file, root)
    is_marked = is_marked_for_review(text, syntax)
    if not options.columns and not is_marked and is_logseq(text):
        read_logseq(deck, text)
        return
    if not options.columns and is_marked:
        read_obsidian(deck, text, syntax)
    if not options.columns and not deck.cards and is_hashcards(text):
        read_hashcards(deck, text)
        if (root / DATABASE).is_file():
            add_history(deck, root / DATABASE)
        if deck.cards:
            return
    outline = scan(lines(split_front_matter(text)[1].encode()))
    is_a_record = any(is_about_study(table, options) for table in outline.tables)
    # In a folder of notes, most `::` are Dataview fields, most tables are no cards and most ticks are chores.
    if is_named and not is_marked and not deck.losses and not is_a_record:
        read_obsidian(deck, text, syntax)
    if deck.cards:
        _list_the_rest(deck, outline, options)
        return
    checklist = list(checklist_in(outline)) if is_named or is_a_record else []
    read_tables(deck, outline.tables, options, has_checklist=bool(checklist))
    if is_a_record and not is_marked:
        read_callouts(deck, text, syntax)
    for item in checklist:
        if item.topic and LEGEND_TITLE.fullmatch(item.topic[-1]):
            deck.lose(item.place, "a checklist's legend")
        else:
            deck.cards.append(item)
    if checklist:
        deck.remarks.append("A checklist's items came in as topics. Write their answers in the tracker.")


def _list_the_rest(deck: Deck, outline: Outline, options: Options) -> None:
    """In a note of cards, a table or a checklist is more often part of a card, or of the prose."""
    words = "\n".join(f"{card.cue}\n{card.answer}" for card in deck.cards)
    places = {card.place for card in deck.cards}
    for item in checklist_in(outline):
        if item.place not in places and item.cue not in words:
            deck.lose(item.place, "a checklist's item in a note of cards; import it from a file of its own")
    for table in outline.tables:
        if is_about_study(table, options) and " ".join(table.header.text.strip(" |").split()) not in words:
            cause = filled_in("a table in a note of cards; import it {}", advice.WITH_QUESTION_COLUMN)
            deck.lose(f"line {table.header.number}", cause)
