"""Gather the pictures that cards show, under names of our own.

A name is the picture's checksum. So no name in a deck can lead out of the folder, two decks can't clash,
and `france.png` does not give its answer away in a terminal.
"""

import base64
import hashlib
import os
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from weakspot.decks.model import Deck, DeckCard
from weakspot.decks.obsidian.vault import VAULT
from weakspot.decks.text import CODE_SPAN, tidy
from weakspot.material.limits import LARGEST_PICTURE_MIB, LARGEST_UNPACKED_MIB, MIB, CannotRead

Fetch = Callable[[str], bytes | None]

PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg", ".avif", ".bmp", ".tif", ".tiff", ".ico")
LINK = re.compile(rf"{CODE_SPAN}|(?<!\\)!\[(?P<alt>[^\[\]\n]*)\]\((?P<target>[^()\s]+)\)")

_PLAYED = (".mp3", ".wav", ".ogg", ".oga", ".opus", ".m4a", ".aac", ".flac", ".mp4", ".webm", ".mov", ".mkv")
_INLINE_DATA = re.compile(r"data:image/(\w+)[\w+]*;base64,(.*)", re.S)
_SOUND = "sound or video"
_POINTS_AT_IT = re.compile(r"\b(?:this|these|shown|pictured?|image|figure|diagram|above|below|here)\b", re.I)
# "This is my house" is a whole card without its recording, and "Name this chord" is not.
_ASKS_ABOUT_IT = re.compile(r"\b(?:who|what|which|name|identify)\b[^.]{0,200}\b(?:this|these|hear)\b", re.I)


def carry_pictures(deck: Deck, fetch: Fetch, folder: str) -> None:
    """Point each link into the folder. A card that makes no sense without what is missing is left out."""
    store = _PictureStore(deck.pictures, fetch, folder)
    deck.cards = [new for card in deck.cards if (new := _with_pictures(card, store, deck))]


class _PictureStore:
    """Fetches each of a deck's pictures once, and keeps it under its new path."""

    def __init__(self, pictures: dict[str, bytes], fetch: Fetch, folder: str) -> None:
        self.pictures, self.fetch, self.folder = pictures, fetch, folder
        self.room = LARGEST_UNPACKED_MIB * MIB
        self.add = cache(self._add)

    def _add(self, name: str) -> tuple[str, str]:
        """The picture's new path and no cause, or else no path and the cause."""
        inline = _INLINE_DATA.match(name)
        suffix = f".{inline[1]}".lower() if inline else PurePosixPath(name).suffix.lower()
        if suffix not in PICTURES:
            return "", _SOUND if suffix in _PLAYED else "an attachment that is no picture"
        try:
            data = base64.b64decode(inline[2]) if inline else self.fetch(name)
        except (CannotRead, ValueError):
            return "", f"a picture that is damaged, or over {LARGEST_PICTURE_MIB} MiB"
        if not data:
            return "", "a picture that is not with the deck"
        self.room -= len(data)
        if self.room < 0:
            raise CannotRead(f"its pictures come to over {LARGEST_UNPACKED_MIB} MiB; import it in parts")
        path = f"{self.folder}/{hashlib.sha256(data).hexdigest()[:16]}{suffix}"
        self.pictures[path] = data
        return path, ""


def _with_pictures(card: DeckCard, store: _PictureStore, deck: Deck) -> DeckCard | None:
    """The card with its links changed, or None if it needs a missing file. The deck is told of each."""
    missing: list[tuple[str, str]] = []
    cue = _relinked(card.cue, store, missing, is_asked=True)
    is_needed = any(
        (_ASKS_ABOUT_IT if cause == _SOUND else _POINTS_AT_IT).search(cue) for _, cause in missing
    )
    answer, notes = _relinked(card.answer, store, missing), _relinked(card.notes, store, missing)
    is_needed = is_needed or bool(missing and (not cue or (card.answer and not answer)))
    for name, cause in missing:
        deck.lose(f"{card.place} ({name})", f"a card that needs {cause}" if is_needed else cause)
    return None if is_needed else card._replace(cue=cue, answer=answer, notes=notes)


def _relinked(
    text: str, store: _PictureStore, missing: list[tuple[str, str]], *, is_asked: bool = False
) -> str:
    """The text with its pictures' new paths. One that has none is taken out, and added to `missing`."""

    def link(found: re.Match[str]) -> str:
        if not found["target"] or re.match("https?://", found["target"]):
            return found[0]
        path, cause = store.add(name := unquote(found["target"]))
        if cause:
            missing.append((name[:60], cause))
        alt = "" if is_asked else found["alt"]  # never in sight in the other tool, and often the answer
        return f"![{alt}]({path})" if path else ""

    return tidy(LINK.sub(link, text)) if "![" in text else text


def from_folders(near: Path, root: Path) -> Fetch:
    """Fetches from beside the file, from the root, or by name as Obsidian does, and never from outside."""

    @cache
    def by_name() -> dict[str, Path]:
        is_vault = (root / VAULT).is_dir()
        walked = os.walk(root) if is_vault else ()
        return {name: Path(parent, name) for parent, _, names in walked for name in sorted(names)}

    def fetch(name: str) -> bytes | None:
        name = name.removeprefix("@/")
        places = [near / name, root / name, near / "collection.media" / name, near / "attachments" / name]
        for place in filter(None, [*places, by_name().get(name)]):
            if (data := read_inside(place, root)) is not None:
                return data
        return None

    return fetch


def read_inside(place: Path, root: Path) -> bytes | None:
    file = Path(os.path.realpath(place))
    # Path.is_file raises for a name that is too long.
    if not file.is_relative_to(root) or not os.path.isfile(file):  # noqa: PTH113
        return None
    if file.stat().st_size > LARGEST_PICTURE_MIB * MIB:
        raise CannotRead(f"it is over {LARGEST_PICTURE_MIB} MiB")
    return file.read_bytes()
