"""The zip around a collection, in each of its three generations."""

import json
import lzma
import unicodedata
import zlib
from collections.abc import Iterator
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from zstandard import ZstdDecompressor, ZstdError

from weakspot.decks.pictures import Fetch
from weakspot.material.limits import (
    LARGEST_PICTURE_MIB,
    LARGEST_TEXT_MIB,
    LARGEST_UNPACKED_MIB,
    MIB,
    CannotRead,
)

# Newest first, since a newer package also holds an older collection whose one note says to upgrade.
_COLLECTIONS = ("collection.anki21b", "collection.anki21", "collection.anki2")
_ZSTD = b"\x28\xb5\x2f\xfd"
_VARINT, _SIZED, _FIXED_SIZES = 0, 2, {1: 8, 5: 4}  # the kinds of field in a protocol buffer
_DAMAGE = (BadZipFile, ZstdError, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError)
AGAIN = "export or download it again"


def opened(file: Path) -> ZipFile:
    try:
        return ZipFile(file)
    except _DAMAGE:
        raise CannotRead(f"it is not an Anki package, or it was cut short; {AGAIN}") from None


def unpack_collection(package: ZipFile, target: Path) -> None:
    name = next((name for name in _COLLECTIONS if name in package.namelist()), None)
    if not name:
        raise CannotRead("it is a zip file with no Anki collection in it; export the deck as .apkg")
    with target.open("wb") as file:
        file.writelines(_chunks(package, name, LARGEST_UNPACKED_MIB))


def media_of(package: ZipFile) -> Fetch:
    members = set(package.namelist())
    try:
        listing = b"".join(_chunks(package, "media", LARGEST_TEXT_MIB)) if "media" in members else b""
        if listing.lstrip(b" ").startswith(b"{"):
            numbers = {str(name): number for number, name in json.loads(listing).items()}
        else:
            entries = (entry for _, entry in message_fields(listing) if isinstance(entry, bytes))
            numbers = {text_field(entry, 1): str(number) for number, entry in enumerate(entries)}
    except (CannotRead, ValueError):  # the cards are still good, and each missing picture is listed
        numbers = {}
    numbers = {unicodedata.normalize("NFC", name): number for name, number in numbers.items()}

    def fetch(name: str) -> bytes | None:
        member = numbers.get(unicodedata.normalize("NFC", name), "")
        return b"".join(_chunks(package, member, LARGEST_PICTURE_MIB)) if member in members else None

    return fetch


def _chunks(package: ZipFile, name: str, limit_mib: int) -> Iterator[bytes]:
    """A file of the package in pieces, counted as they come, since a zstd frame need not state its size."""
    too_large = CannotRead(f"{name} unpacks to over {limit_mib} MiB, which is the limit; export fewer decks")
    if package.getinfo(name).file_size > limit_mib * MIB:
        raise too_large
    try:
        with package.open(name) as member:
            is_packed = member.read(len(_ZSTD)) == _ZSTD
            member.seek(0)
            stream = ZstdDecompressor().stream_reader(member) if is_packed else member
            size = 0
            while chunk := stream.read(MIB):
                if (size := size + len(chunk)) > limit_mib * MIB:
                    raise too_large
                yield chunk
    except _DAMAGE:
        raise CannotRead(f"{name} inside it is damaged; {AGAIN}") from None


def message_fields(message: bytes) -> Iterator[tuple[int, int | bytes]]:
    """The numbered fields of a protocol buffer. Raises ValueError if it is none."""
    position = 0

    def varint() -> int:
        nonlocal position
        value = 0
        for index, byte in enumerate(message[position : position + 10]):
            value |= (byte & 0x7F) << 7 * index
            if byte < 0x80:
                position += index + 1
                return value
        raise ValueError("a number is cut short")

    while position < len(message):
        number, kind = divmod(varint(), 8)
        if kind == _VARINT:
            yield number, varint()
        else:
            size = varint() if kind == _SIZED else _FIXED_SIZES.get(kind, 4)
            position += size
            yield number, message[position - size : position]


def text_field(message: bytes, number: int) -> str:
    value = dict(message_fields(message)).get(number)
    return value.decode(errors="replace") if isinstance(value, bytes) else ""
