"""Bytes as text, for every file or stream that a person wrote. A tracker alone must be UTF-8."""

import locale
import re
import sys
from typing import NamedTuple

# What "ANSI" means when Notepad or Excel saves a file on this computer. Elsewhere, the commonest one.
CODE_PAGE = locale.getencoding() if sys.platform == "win32" else "cp1252"


class Decoded(NamedTuple):
    text: str  # with no byte order mark, and with \n for each line end
    encoding: str  # as Python names it

    @property
    def is_unicode(self) -> bool:
        return self.encoding.startswith(("ascii", "utf"))


def decode(data: bytes) -> Decoded:
    """The text of UTF-8, of UTF-16 or UTF-32 with a byte order mark, or else of the usual code page.

    Raises UnicodeError, with the cause and the fix, if it is none of them.
    """
    from charset_normalizer import from_bytes  # here, since a turn often has nothing to decode

    # With no sample to score, the first encoding that fits wins. Scoring misreads short texts:
    # it takes "7×8" in UTF-8 for Korean, and half of all Western word lists for something else.
    match = from_bytes(
        data,
        cp_isolation=["ascii", "utf_8", "utf_16", "utf_32", CODE_PAGE],
        steps=1,
        chunk_size=0,
        preemptive_behaviour=False,
    ).best()
    if match is None:
        raise UnicodeError("its encoding can't be told; save it as UTF-8")
    return Decoded(re.sub(r"\r\n?", "\n", str(match)), match.encoding)
