"""A tracker is UTF-8, since no Windows code page holds the four signs and a guess could not be undone."""

from codecs import BOM_UTF8
from contextlib import suppress
from io import BytesIO
from pathlib import Path

from weakspot.home.encoding import decode
from weakspot.trackers.problems import START_AFRESH, Problem, Unreadable


def check_bytes(data: bytes, path: Path) -> None:
    """Raises Unreadable if the bytes are empty, are not UTF-8, or hold a zero byte."""
    if not data.removeprefix(BOM_UTF8).strip(b" \t\r\n\0"):
        raise Unreadable("empty", path, [Problem(1, "the file is empty", START_AFRESH)])
    stream = BytesIO(data)
    try:
        for line in stream:  # all at once, it would take three times the file's size in memory
            line.decode()
    except UnicodeDecodeError as error:
        bad_byte = stream.tell() - len(error.object) + error.start
        problem = Problem(_line_at(data, bad_byte), _why_not_utf_8(data, bad_byte), "save it as UTF-8")
        raise Unreadable("encoding", path, [problem]) from None
    if (zero := data.find(0)) >= 0:
        problem = Problem(
            _line_at(data, zero), "the file holds zero bytes", "delete them, or save it as UTF-8"
        )
        raise Unreadable("damaged", path, [problem])


def _why_not_utf_8(data: bytes, bad_byte: int) -> str:
    with suppress(UnicodeError):
        if (name := decode(data).encoding.upper()).startswith(("UTF-16", "UTF-32")):
            return f"the file is {name}, which can't be written back safely"
    return f"byte 0x{data[bad_byte]:02X} is not UTF-8 (the file may be Windows-1252, Latin-1 or UTF-16)"


def _line_at(data: bytes, position: int) -> int:
    return data.count(b"\n", 0, position) + 1
