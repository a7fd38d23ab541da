"""How cards are written in an Obsidian vault, by the settings of its spaced-repetition plugin."""

import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

VAULT = ".obsidian"

_SETTINGS = Path(VAULT, "plugins", "obsidian-spaced-repetition", "data.json")
_SIGNS = {
    "inline": "singleLineCardSeparator",
    "inline_reversed": "singleLineReversedCardSeparator",
    "multiline": "multilineCardSeparator",
    "multiline_reversed": "multilineReversedCardSeparator",
    "end": "multilineCardEndMarker",
}


class Syntax(NamedTuple):
    inline: str = "::"
    inline_reversed: str = ":::"
    multiline: str = "?"
    multiline_reversed: str = "??"
    end: str = ""  # with none, a blank line ends a card
    deck_tags: tuple[str, ...] = ("flashcards",)
    bold_is_a_gap: bool = False
    folders: tuple[str, ...] | None = None  # the note's own, where folders are the decks


def syntax_of(note: Path, root: Path) -> Syntax:
    """How cards are written in this note: by the plugin's settings, or else by its defaults."""
    with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
        said = json.loads((root / _SETTINGS).read_bytes())["settings"]
        tags = (tag.strip("# ") for tag in said.get("flashcardTags", ()))
        has_bold = said.get("convertBoldTextToClozes") or "**" in "".join(said.get("clozePatterns") or ())
        folders = note.parent.resolve().relative_to(root).parts
        return Syntax(
            **{name: said[key].strip() for name, key in _SIGNS.items() if key in said},
            deck_tags=(*filter(None, tags), *Syntax().deck_tags),
            bold_is_a_gap=bool(has_bold),
            folders=folders if said.get("convertFoldersToDecks") else None,
        )
    return Syntax()
