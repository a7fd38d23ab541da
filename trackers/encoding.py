"""A tracker is UTF-8, since no Windows code page holds the four signs and a guess could not be undone."""

import codecs

from weakspot.trackers.problems import Problem

_BOMS = (
    (codecs.BOM_UTF32_LE, "UTF-32"),
    (codecs.BOM_UTF32_BE, "UTF-32"),
    (codecs.BOM_UTF16_LE, "UTF-16"),
    (codecs.BOM_UTF16_BE, "UTF-16"),
)


def wide_encoding(data: bytes) -> str | None:
    """UTF-16 or UTF-32, as Python names them, if that is what the bytes are."""
    for bom, name in _BOMS:
        if data.startswith(bom):
            return name
    even, odd = data[:400:2], data[1:400:2]
    for zeros, others, name in ((odd, even, "UTF-16-LE"), (even, odd, "UTF-16-BE")):
        if zeros.count(0) > len(zeros) / 2 and others.count(0) < len(others) / 10:
            return name
    return None


def encoding_problem(data: bytes) -> Problem | None:
    fix = "save it as UTF-8"
    if name := wide_encoding(data):
        return Problem(1, f"the file is {name}, which can't be written back safely", fix)
    try:
        data.decode()
    except UnicodeDecodeError as error:
        cause = f"byte 0x{data[error.start]:02X} is not UTF-8 (the file may be Windows-1252 or Latin-1)"
        return Problem(data.count(b"\n", 0, error.start) + 1, cause, fix)
    return None
