"""Tell which kind of deck a file is, and read it.

Each reader is imported when it is wanted, since their libraries would add 15 MiB to the dashboard.
"""

import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from weakspot.decks import advice
from weakspot.decks.hashcards_history import DATABASE
from weakspot.decks.keys import add_keys
from weakspot.decks.model import MOST_CARDS, Deck, DeckCard, Options, wording
from weakspot.decks.obsidian.vault import VAULT
from weakspot.decks.pictures import carry_pictures, from_folders
from weakspot.decks.struck import remove_struck
from weakspot.home.encoding import decode
from weakspot.home.messages import filled_in
from weakspot.material.files import HOUSEKEEPING, MARKDOWN, checked_text, is_hidden
from weakspot.material.limits import LARGEST_TEXT_MIB, MIB, CannotRead
from weakspot.material.text import clean

DECK_KINDS = ".apkg, .xlsx, .ods, .csv, .tsv, .txt or .md"
WORKBOOKS = (".xlsx", ".xlsm", ".ods")

_PACKAGES = (".apkg", ".colpkg")
_DELIMITED = (".csv", ".tsv", ".tab", ".txt")
_OTHER_WORKBOOKS = (".xls", ".xlsb", ".numbers")
_SOUGHT = (*_PACKAGES, *WORKBOOKS, *_OTHER_WORKBOOKS, *_DELIMITED, *MARKDOWN)
_READMES = ("readme.md", "readme.txt")
_ROOT_SIGNS = (VAULT, DATABASE, "logseq/config.edn")
_WORDS_SHOWN = 3
_NO_CARDS = filled_in(
    "it holds no cards outside code blocks; write them as `Q:` and `A:` lines, as `question::answer` in a "
    "note tagged #flashcards, or as a table, or {} for notes",
    advice.INGEST_IT,
)


def deck_files(folder: Path) -> Iterator[Path]:
    """Without a licence, a readme and the like, whose prose would pass for a spreadsheet."""
    for parent, folders, names in os.walk(folder):
        # Logseq keeps older copies of its pages beside its settings.
        folders[:] = sorted(
            name for name in folders if not name.startswith(".") and "config.edn" not in names
        )
        for name in sorted(names):
            is_passed_over = is_hidden(name) or HOUSEKEEPING.fullmatch(name) or name.lower() in _READMES
            if name.lower().endswith(_SOUGHT) and not is_passed_over:
                yield Path(parent, name)


def read_deck(
    file: Path,
    options: Options,
    pictures_folder: str,
    within: Path | None = None,
    progress: Callable[[float], None] = lambda _: None,
) -> Deck:
    """The deck in a file. Raises CannotRead. `within` is the folder that was searched for it, if any."""
    deck, suffix = Deck(file, progress=progress), file.suffix.lower()
    if not file.exists():
        raise CannotRead("there is no such file; check the path")
    if not file.is_file():
        raise CannotRead("it is not a regular file")
    if suffix in _OTHER_WORKBOOKS:
        raise CannotRead(f"a {suffix} workbook is not read; save it as .xlsx")
    if suffix in _PACKAGES or suffix == ".zip":
        from weakspot.decks.anki.read import read_package

        read_package(deck, pictures_folder)
    elif suffix in (*WORKBOOKS, *_DELIMITED, *MARKDOWN, ""):
        _read_own_deck(deck, options, pictures_folder, within)
    else:
        form = "{} files are not decks; give {}, or {} for course files"
        raise CannotRead(filled_in(form, suffix, DECK_KINDS, advice.INGEST_IT))
    deck.cards = list(_without_repeats(deck))
    return deck


def _read_own_deck(deck: Deck, options: Options, pictures_folder: str, within: Path | None) -> None:
    """A deck that is no package: its cards are known by their words, and its pictures lie near it."""
    near = deck.file.parent.resolve()
    homes = (one for one in (near, *near.parents) if any((one / name).exists() for name in _ROOT_SIGNS))
    root = next(homes, within.resolve() if within else near)
    suffix = deck.file.suffix.lower()
    text = "" if suffix in WORKBOOKS else _text_of(deck, options.encoding)
    if suffix in WORKBOOKS:
        from weakspot.decks.workbooks.read import read_workbook

        read_workbook(deck, options)
    elif suffix in MARKDOWN or (suffix == ".txt" and re.match(r"\s*Q:.*\n+A:", text)):
        from weakspot.decks.markdown import read_markdown

        read_markdown(deck, text, options, root, is_named=within is None)
    else:
        from weakspot.decks.delimited import read_delimited

        read_delimited(deck, text, options)
    if not deck.cards and not deck.losses:
        raise CannotRead(_NO_CARDS if suffix in MARKDOWN else "it has a header and no rows")
    if len(deck.cards) > MOST_CARDS:
        raise CannotRead(f"it holds over {MOST_CARDS:,} cards, which is the limit; split it")
    # Before the pictures are looked for, so that a key does not depend on finding them.
    add_keys(deck)
    remove_struck(deck)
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
            raise CannotRead(
                filled_in("it can't be read as {}; {}", encoding, advice.CHECK_ENCODING)
            ) from None
        raise CannotRead(filled_in("{}, or {}", str(error), advice.USE_ENCODING)) from None
    if not decoded.is_unicode:
        words = dict.fromkeys(re.findall(r"\w{1,20}", decoded.text[:100_000]))
        shown = ", ".join([word for word in words if not word.isascii()][:_WORDS_SHOWN])
        gave = f", which gave {shown}" if shown else ""
        deck.remarks.append(
            filled_in(
                "It is not UTF-8, so its code page was guessed{}. To name it, {}.", gave, advice.USE_ENCODING
            )
        )
    return checked_text(decoded.text)


def _use(card: DeckCard) -> tuple[bool, int, bool]:
    return not card.status, len(card.reviews), bool(card.schedule.due)


def _without_repeats(deck: Deck) -> Iterator[DeckCard]:
    """The cards, each once. Of two that read alike, the one in use and studied more stays."""
    best: dict[object, DeckCard] = {}
    exported = {note.key for note in deck.exported}
    for card in deck.cards:
        words = wording(card.question), wording(card.answer), card.masks
        if (other := best.setdefault(words, card)) is not card:
            best[words], repeat = (card, other) if _use(card) > _use(other) else (other, card)
            if (card.key in exported) == (other.key in exported):  # or it is a deck beside our export of it
                deck.lose(repeat.place, "a card that repeats another")
    for card in best.values():
        topic = tuple(name for part in card.topic if (name := " ".join(part.split())))
        yield card._replace(topic=topic or (clean(deck.file.stem).replace("_", " ").strip() or "Cards",))
