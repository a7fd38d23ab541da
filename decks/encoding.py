"""A deck's bytes as text."""

import re
from contextlib import suppress

from weakspot.decks.model import Deck
from weakspot.material.files import as_text
from weakspot.material.limits import LARGEST_TEXT_MIB, MIB, CannotRead
from weakspot.material.text import clean
from weakspot.trackers.encoding import encoding_problem, wide_encoding

# French, German, Spanish, Italian, Portuguese, and the Nordic languages.
_WESTERN_ALPHABETS = ("àâæçéèêëîïôœùûüÿ", "äöüßé", "áéíóúüñ¿¡ºª", "àèéìòù", "áàâãçéêíóôõúºª", "åäöæøé")
_WESTERN_SIGNS = "\xa0«»‘’“”„–—…•€£°§²×÷"
_WORDS_SHOWN = 3


def deck_text(deck: Deck, encoding: str | None) -> str:
    if deck.file.stat().st_size > LARGEST_TEXT_MIB * MIB:
        raise CannotRead(f"it is over {LARGEST_TEXT_MIB} MiB, which is the limit; split it")
    data = deck.file.read_bytes()
    if encoding:
        try:
            return clean(data.decode(encoding))
        except (UnicodeError, LookupError):
            raise CannotRead(f"it can't be read as {encoding}; check --encoding") from None
    if wide_encoding(data) or not encoding_problem(data):
        return as_text(data)
    text = _western(data) or as_text(data)
    words = [word[:20] for word in dict.fromkeys(re.findall(r"\w+", text[:100_000])) if not word.isascii()]
    sample = f", which gave {', '.join(words[:_WORDS_SHOWN])}" if words else ""
    deck.remarks.append(f"It is not UTF-8, so its code page was guessed{sample}. To name it, use --encoding.")
    return text


def _western(data: bytes) -> str | None:
    """A list of words has too little prose for a guess by language, but its accents fit one alphabet."""
    with suppress(UnicodeDecodeError):
        text = data.decode("cp1252")
        accents = set(re.findall("[^\0-\x7f]", text.lower())) - set(_WESTERN_SIGNS)
        if "\0" not in text and any(accents <= set(alphabet) for alphabet in _WESTERN_ALPHABETS):
            return clean(text)
    return None
