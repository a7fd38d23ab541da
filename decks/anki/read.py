"""The cards of an Anki package, with their reviews and due dates."""

import json
import re
import sqlite3
from collections import defaultdict
from contextlib import closing, suppress
from datetime import date, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from weakspot.decks.anki.collection import Collection, NoteType, connect, read_collection
from weakspot.decks.anki.occlusions import has_masks, masks_on, picture_and_rest
from weakspot.decks.anki.package import AGAIN, media_of, opened, unpack_collection
from weakspot.decks.anki.templates import on_no_card, sides
from weakspot.decks.model import (
    MOST_CARDS,
    MOST_OCCLUSIONS,
    OUR_GUID,
    AnkiReview,
    Deck,
    DeckCard,
    ExportedNote,
    LeftOut,
    Review,
    check_size,
    guid_key,
    is_in_range,
    memory_of,
    wording,
)
from weakspot.decks.pictures import carry_pictures
from weakspot.decks.struck import remove_struck, unstruck
from weakspot.material.limits import CannotRead
from weakspot.trackers.model import SIGNS, Result, Schedule

_RESULTS: dict[int, Result] = {1: "missed", 2: "weak", 3: "correct", 4: "easy"}
_NEW, _SUSPENDED = 0, -1
_LEARNING, _RELEARNING, _FILTERED, _MANUAL = 0, 2, 3, 4
_LEAST_TIMESTAMP = 10**9  # a smaller due is a number of days
_PLACE_LETTERS = 40
# Studied cards first, and then new ones in the order that Anki would bring them.
_CARDS = """
select c.*, n.guid, n.mid, n.tags, n.flds from cards c join notes n on n.id = c.nid
order by case c.type when 0 then c.due else -1 end, n.id, c.ord
"""
_OCCLUSIONS = (
    "select count(*) from cards c join notes n on n.id = c.nid where instr(flds, '::image-occlusion:')"
)
# What values of the wrong type or size raise, in a database that Anki did not write.
_MALFORMED = (sqlite3.Error, ValueError, LookupError, TypeError, AttributeError, OverflowError)


class _CardLog(NamedTuple):
    every: list[AnkiReview]
    since_reset: list[Review]


def read_package(deck: Deck, pictures_folder: str) -> None:
    with opened(deck.file) as package, TemporaryDirectory() as folder:
        unpack_collection(package, file := Path(folder, "collection"))
        try:
            with closing(connect(file)) as database:
                _read_cards(deck, database)
        except _MALFORMED as error:
            raise CannotRead(f"the collection inside it is damaged ({error}); {AGAIN}") from None
        remove_struck(deck)
        carry_pictures(deck, media_of(package), pictures_folder)


def _read_cards(deck: Deck, database: sqlite3.Connection) -> None:
    collection = read_collection(database)
    (count,) = database.execute("select count(*) from cards").fetchone()
    if not count:
        raise CannotRead("the package holds no cards; in Anki, choose a deck that has some and export it")
    if count > MOST_CARDS:
        raise CannotRead(f"it holds {count:,} cards, and the limit is {MOST_CARDS:,}; export fewer decks")
    if (occlusions := database.execute(_OCCLUSIONS).fetchone()[0]) > MOST_OCCLUSIONS:
        cause = f"it holds {occlusions:,} image occlusion cards, and the limit is {MOST_OCCLUSIONS:,}"
        raise CannotRead(f"{cause}; export fewer decks")
    logs = _reviews(database, collection)
    for row in deck.each(database.execute(_CARDS), count):
        if str(row["guid"]).startswith(OUR_GUID):
            deck.exported.append(_exported(collection, row, logs[row["id"]].every))
        with deck.reading(f"note {row['nid']}"):
            _add_card(deck, collection, row, logs[row["id"]].since_reset)
    if not any(card.schedule.due for card in deck.cards):
        again = "export it with “Include scheduling information” and import that"
        deck.remarks.append(f"It holds no progress. If you have studied it in Anki, {again}.")
    deck.cards.sort(key=lambda card: [name.casefold() for name in card.topic])


def _add_card(deck: Deck, collection: Collection, row: sqlite3.Row, reviews: list[Review]) -> None:
    if not (kind := collection.note_types.get(row["mid"])):
        raise LeftOut("a note whose type is not in the package")
    fields = _fields(kind, row)
    topic = collection.decks.get(row["odid"] or row["did"], ())  # a filtered deck only borrows it
    masks = masks_on(fields, row["ord"]) if has_masks(fields) else ()
    if masks:
        answer, rest = picture_and_rest(kind, fields)
        cue, _, notes = sides(kind, rest, row["ord"], deck=topic, tags=row["tags"])
        notes = "\n".join(filter(None, [notes, *on_no_card(kind, rest)]))
    elif kind.name.startswith("Image Occlusion Enhanced"):
        raise LeftOut("a card of the add-on Image Occlusion Enhanced, whose masks can't be shown")
    else:
        cue, answer, notes = sides(kind, fields, row["ord"], deck=topic, tags=row["tags"])
    place = _opening_of(cue) or f"note {row['nid']}"
    if not ((cue or masks) and answer):
        deck.lose_one_sided(place, cue)
        return
    if _only_repeats(cue, answer):
        deck.lose(place, "a card whose answer differs from its choices only by colour")
        return
    card = DeckCard(
        place,
        cue,
        answer,
        topic=() if topic == ("Default",) else topic,
        tags=tuple(row["tags"].split()),
        notes=notes,
        key=guid_key(row["guid"], row["ord"]),
        sibling=row["ord"],
        reviews=() if row["type"] == _NEW else tuple(reviews),
        schedule=_schedule(deck, place, collection, row),
        status=("retired",) if row["queue"] == _SUSPENDED else (),
        masks=masks,
    )
    deck.cards.append(card)


def _only_repeats(cue: str, answer: str) -> bool:
    """Whether the answer is the question's own list of choices, with none of them picked out."""
    return "\n" in answer and f"\n{cue}".endswith(f"\n{answer}")


def _opening_of(cue: str) -> str:
    words = wording(re.sub(r"!\[[^\[\]]*\]\([^()]*\)", "", unstruck(cue)))
    return words and (f"“{words[:_PLACE_LETTERS]}…”" if len(words) > _PLACE_LETTERS else f"“{words}”")


def _reviews(database: sqlite3.Connection, collection: Collection) -> dict[int, _CardLog]:
    logs: dict[int, _CardLog] = defaultdict(lambda: _CardLog([], []))
    for when, card, button, kind, factor, taken in database.execute(
        "select id, cid, ease, type, factor, time from revlog order by id"
    ):
        if kind == _MANUAL and not factor:  # the card was reset
            logs[card].since_reset.clear()
        elif button in _RESULTS and kind < _MANUAL and (kind != _FILTERED or factor):  # a cram moves no date
            if collection.has_three_buttons and kind in (_LEARNING, _RELEARNING) and button in (2, 3):
                button += 1
            logs[card].since_reset.append(Review(datetime.fromtimestamp(when / 1000), _RESULTS[button]))
            logs[card].every.append(AnkiReview(when, _RESULTS[button], max(round(taken / 1000), 0)))
    return logs


def _exported(collection: Collection, row: sqlite3.Row, reviews: list[AnkiReview]) -> ExportedNote:
    cue = answer = ""
    with suppress(LeftOut, KeyError):
        kind = collection.note_types[row["mid"]]
        cue, answer, _ = sides(kind, _fields(kind, row), 0, deck=(), tags=row["tags"])
    return ExportedNote(row["guid"], cue, answer, tuple(reviews))


def _fields(kind: NoteType, row: sqlite3.Row) -> dict[str, str]:
    check_size(letters=len(re.sub(r"base64,[\w+/=]+", "", row["flds"])))
    return dict(zip(kind.fields, row["flds"].split("\x1f"), strict=False))


def _schedule(deck: Deck, place: str, collection: Collection, row: sqlite3.Row) -> Schedule:
    if row["type"] == _NEW:
        return Schedule()
    number, memory = row["odue"] if row["odid"] and row["odue"] else row["due"], None
    with suppress(ValueError, LookupError, TypeError):  # only a card scheduled by FSRS has these
        data = json.loads(row["data"])
        memory = memory_of(data["s"], data["d"])
    with suppress(OverflowError, ValueError):
        if number >= _LEAST_TIMESTAMP:
            soon = datetime.fromtimestamp(number)
            return Schedule(last=soon.date(), due=soon, memory=memory)
        due: date = collection.first_day + timedelta(number)
        last = due - timedelta(max(row["ivl"], 1))
        if is_in_range(last) and is_in_range(due):
            return Schedule(last=last, due=due, memory=memory)
    deck.lose(place, "a due date that is out of range")
    return Schedule(SIGNS["correct"], memory=memory)
