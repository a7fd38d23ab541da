"""A run of a cell's text, as its font shows it."""

from typing import NamedTuple

from weakspot.decks.struck import struck
from weakspot.material.readers.symbol_fonts import PRIVATE_CODE, as_drawn, is_symbol_font
from weakspot.material.text import UNREAD, clean, raised


class RunLook(NamedTuple):
    is_struck: bool = False
    shift: str = ""  # `sup` or `sub`
    font: str = ""


def shown_run(text: str, look: RunLook) -> str:
    if is_symbol_font(look.font):
        text = PRIVATE_CODE.sub(UNREAD, as_drawn(text, look.font))
    text = clean(text)
    if look.shift and (core := text.strip()):
        text = text.replace(core, raised(look.shift, core))
    return struck(text) if look.is_struck else text
