"""Fonts that draw a sign where other fonts have a letter, as Symbol draws μ for m.

A sign that is not listed here is given its private code, of which no point is ever made.
"""

import re
from functools import lru_cache

PRIVATE_CODE = re.compile("[\ue000-\uf8ff]")

_PRIVATE_START = 0xF000  # Office stores a sign either as its byte, or as this much more
_FAMILY = re.compile(
    r"(symbol|wingdings[23]?|webdings|mtextra|marlett|monotypesorts|(?:itc)?zapfdingbats"
    r"|euclid(?:symbol|extra|math\w+)|bookshelfsymbol\d|msreferencespecialty)(?:ps)?(?:mt|regular)?"
)
# Each string holds the signs from that byte on.
_SYMBOL = {
    0x20: " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_",
    0x61: "αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼",
    0xA1: "ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…",
    0xBF: "↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑",
    0xF1: "⟩∫",
}
# Arrows and bullets come in many weights, which mean the same and which few fonts can draw.
_WINGDINGS = {
    0x4A: "☺😐☹",
    0x6C: "●○■□□□□❖❖❖❖❖☒",
    0x80: "⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿",
    0x9E: "·•▪○○○",
    0xA7: "▪□",
    0xAB: "★",
    0xD8: "➢",
    0xDF: "←→↑↓↖↗↙↘←→↑↓↖↗↙↘⇦⇨⇧⇩⇔⇕",
    0xFB: "✗✓☒☑",
}
_SIGNS = {
    "symbol": _SYMBOL,
    "euclidsymbol": _SYMBOL,
    "wingdings": _WINGDINGS,
    "wingdings2": {0x4F: "✗✓☒☑☒☒", 0x69: "⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿", 0x95: "•••●○", 0xA1: "■■□"},
    "wingdings3": {0x21: "←→↑↓↖↗↙↘", 0x31: "↔↕", 0x44: "⇄⇅", 0x66: "←→↑↓↖↗↙↘↔↕▲▼△▽◀▶◁▷"},
}


@lru_cache(maxsize=256)
def _table(font: str) -> dict[int, str]:
    """For `str.translate`. It is empty for an ordinary font."""
    family = _FAMILY.fullmatch(re.sub(r"[\s-]", "", font.lower()))
    if not family:
        return {}
    signs = {byte: chr(_PRIVATE_START + byte) for byte in range(0x21, 0x100)} | {0x20: " ", 0xA0: " "}
    for first, row in _SIGNS.get(family[1], {}).items():
        signs.update(enumerate(row, first))
    return signs | {_PRIVATE_START + byte: sign for byte, sign in signs.items()}


def is_symbol_font(font: str) -> bool:
    return bool(_table(font))


def as_drawn(text: str, font: str, private_font: str = "") -> str:
    """The text as this font shows it. A run may name a second font for its private codes."""
    if private_font and not text.isascii():
        text = PRIVATE_CODE.sub(lambda code: code[0].translate(_table(private_font)), text)
    return text.translate(table) if (table := _table(font)) else text
