"""Tell which kind of deck a file is, and read it."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from weakspot.decks.anki.read import read_package
from weakspot.decks.delimited import read_delimited
from weakspot.decks.hashcards import add_history, is_hashcards, read_hashcards
from weakspot.decks.hashcards_history import DATABASE
from weakspot.decks.model import MOST_CARDS, Deck, DeckCard, Options, digest, wording
from weakspot.decks.obsidian import is_marked_for_review, read_obsidian
from weakspot.decks.pictures import carry_pictures, from_folders
from weakspot.decks.tables import find_tables, is_about_study, read_tables
from weakspot.decks.vault import VAULT, syntax_of
from weakspot.home.encoding import decode
from weakspot.material.files import HOUSEKEEPING, MARKDOWN, checked_text, is_hidden
from weakspot.material.limits import LARGEST_TEXT_MIB, MIB, CannotRead
from weakspot.material.text import clean

_PACKAGES = (".apkg", ".colpkg")
_DELIMITED = (".csv", ".tsv", ".tab", ".txt")
_SPREADSHEETS = (".xlsx", ".xls", ".xlsm", ".ods", ".numbers")
_READMES = ("readme.md", "readme.txt")
_WORDS_SHOWN = 3
_NO_CARDS = (
    "it holds no cards outside code blocks; write them as `Q:` and `A:` lines, as `question::answer` in a "
    "note tagged #flashcards, or as a table, or use `weakspot ingest` for notes"
)


def deck_files(folder: Path) -> Iterator[Path]:
    """Without a licence, a readme and the like, whose prose would pass for a spreadsheet."""
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(names):
            is_passed_over = is_hidden(name) or HOUSEKEEPING.fullmatch(name) or name.lower() in _READMES
            if name.lower().endswith((*_PACKAGES, *_DELIMITED, *MARKDOWN)) and not is_passed_over:
                yield Path(parent, name)


def read_deck(file: Path, options: Options, pictures_folder: str, within: Path | None = None) -> Deck:
    """The deck in a file. Raises CannotRead. `within` is the folder that was searched for it, if any."""
    deck, suffix = Deck(file), file.suffix.lower()
    if not file.exists():
        raise CannotRead("there is no such file; check the path")
    if not file.is_file():
        raise CannotRead("it is not a regular file")
    if suffix in _SPREADSHEETS:
        raise CannotRead("a workbook is not read; save the sheet as CSV")
    if suffix in _PACKAGES or suffix == ".zip":
        read_package(deck, pictures_folder)
    elif suffix in (*_DELIMITED, *MARKDOWN, ""):
        _read_text_deck(deck, options, pictures_folder, within)
    else:
        kinds = "give .apkg, .csv, .tsv, .txt or .md, or use `weakspot ingest` for course files"
        raise CannotRead(f"{suffix} files are not decks; {kinds}")
    deck.cards = list(_without_repeats(deck))
    return deck


def _read_text_deck(deck: Deck, options: Options, pictures_folder: str, within: Path | None) -> None:
    text, near = _text_of(deck, options.encoding), deck.file.parent.resolve()
    homes = (one for one in (near, *near.parents) if any((one / n).exists() for n in (VAULT, DATABASE)))
    root = next(homes, within.resolve() if within else near)
    suffix = deck.file.suffix.lower()
    if suffix in MARKDOWN or (suffix == ".txt" and re.match(r"\s*Q:.*\n+A:", text)):
        _read_markdown(deck, text, options, root, is_named=within is None)
    else:
        read_delimited(deck, text, options)
    if not deck.cards and not deck.losses:
        raise CannotRead(_NO_CARDS if suffix in MARKDOWN else "it has a header and no rows")
    if len(deck.cards) > MOST_CARDS:
        raise CannotRead(f"it holds over {MOST_CARDS:,} cards, which is the limit; split it")
    # Before the pictures are looked for, so that a key does not depend on finding them.
    deck.cards = [
        card._replace(key=card.key or digest(wording(card.cue), wording(card.answer))) for card in deck.cards
    ]
    carry_pictures(deck, from_folders(near, root), pictures_folder)


def _text_of(deck: Deck, encoding: str | None) -> str:
    """The file's text. If a code page had to be assumed, the deck gets a remark that shows the result."""
    if deck.file.stat().st_size > LARGEST_TEXT_MIB * MIB:
        raise CannotRead(f"it is over {LARGEST_TEXT_MIB} MiB, which is the limit; split it")
    data = deck.file.read_bytes()
    try:
        if encoding:
            return clean(data.decode(encoding))
        decoded = decode(data)
    except (UnicodeError, LookupError) as error:
        if encoding:
            raise CannotRead(f"it can't be read as {encoding}; check --encoding") from None
        raise CannotRead(f"{error}, or use --encoding") from None
    if not decoded.is_unicode:
        words = dict.fromkeys(re.findall(r"\w{1,20}", decoded.text[:100_000]))
        shown = ", ".join([word for word in words if not word.isascii()][:_WORDS_SHOWN])
        gave = f", which gave {shown}" if shown else ""
        deck.suggest(f"It is not UTF-8, so its code page was guessed{gave}. To name it, use --encoding.")
    return checked_text(decoded.text)


def _read_markdown(deck: Deck, text: str, options: Options, root: Path, *, is_named: bool) -> None:
    syntax = syntax_of(deck.file, root)
    if not options.columns and is_marked_for_review(text, syntax):
        read_obsidian(deck, text, syntax)
    if not options.columns and not deck.cards and is_hashcards(text):
        read_hashcards(deck, text)
        if (root / DATABASE).is_file():
            add_history(deck, root / DATABASE)
    if deck.cards:
        return
    tables = find_tables(text)
    # In a folder of notes, most `::` are Dataview fields and most tables are no cards.
    if is_named and not deck.losses and not any(is_about_study(table, options) for table in tables):
        read_obsidian(deck, text, syntax)
    if not deck.cards:
        read_tables(deck, tables, options)


def _use(card: DeckCard) -> tuple[bool, int, bool]:
    return not card.status, len(card.reviews), bool(card.schedule.due)


def _without_repeats(deck: Deck) -> Iterator[DeckCard]:
    """The cards, each once. Of two that read alike, the one in use and studied more stays."""
    best: dict[tuple[str, str], DeckCard] = {}
    for card in deck.cards:
        words = wording(card.cue), wording(card.answer)
        if (other := best.setdefault(words, card)) is not card:
            best[words], repeat = (card, other) if _use(card) > _use(other) else (other, card)
            deck.lose(repeat.place, "a card that repeats another")
    for card in best.values():
        topic = tuple(name for part in card.topic if (name := " ".join(part.split())))
        yield card._replace(topic=topic or (clean(deck.file.stem).replace("_", " ").strip() or "Cards",))
