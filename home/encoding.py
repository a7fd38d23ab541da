"""Bytes as text, for every file or stream that a person wrote. A tracker alone must be UTF-8."""

import re
from typing import NamedTuple

# What Notepad, Excel and PowerShell save, around the world.
_OTHER_ENCODINGS = (
    *("utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "gb18030", "cp932", "cp949"),
)
# Signs inside a word, as Polish "żółty" has when it is read as Western: "¿ó³ty".
_NOT_WESTERN = re.compile(rb"[A-Za-z\xc0-\xff][\xa1-\xac\xae-\xb3\xb6\xb8-\xbf]+[A-Za-z\xc0-\xff]")


class Decoded(NamedTuple):
    text: str  # with no byte order mark, and with \n for each line end
    encoding: str  # as Python names it

    @property
    def is_unicode(self) -> bool:
        return self.encoding.startswith("utf")


def decode(data: bytes) -> Decoded:
    """The text of these bytes. Raises UnicodeError, with the cause and the fix, if they are not text."""
    encoding = "utf-8" if _is_utf_8(data) else _detected(data)
    text = data.decode(encoding, errors="replace").removeprefix("\ufeff")
    return Decoded(re.sub(r"\r\n?", "\n", text), encoding)


def _is_utf_8(data: bytes) -> bool:
    """True also where a stray byte is among many sound ones.

    No detector is asked this: one takes "7×8" for Korean, and another "MZ twins" for a program.
    """
    text = data.decode(errors="replace")
    strays = text.count("\ufffd") - data.count("\ufffd".encode())
    not_ascii = len(text) - len(text.encode("ascii", errors="ignore"))
    return "\0" not in text and strays * 5 <= not_ascii


def _detected(data: bytes) -> str:
    import chardet  # slow to load, and seldom needed

    guesses = chardet.detect_all(
        data, ignore_threshold=True, include_encodings=_OTHER_ENCODINGS, compat_names=False
    )
    # A few accents fit many code pages, and the Western one is by far the commonest.
    odds: dict[str | None, float] = {"cp1252": 0.5 if _NOT_WESTERN.search(data) else 1.5}
    best = max(guesses, key=lambda guess: guess["confidence"] * odds.get(guess["encoding"], 1))
    if not best["encoding"]:
        raise UnicodeError("it is not text")
    return best["encoding"]
