"""What Word and PowerPoint files share: a zip to be wary of, list labels, and what goes unread."""

import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lxml.etree import _Element as Element

from weakspot.material.blocks import Block, Unread
from weakspot.material.figures.model import Region
from weakspot.material.limits import LARGEST_UNPACKED_MIB, LARGEST_XML_MIB, MIB, CannotRead
from weakspot.material.readers.outline import Numbering
from weakspot.material.readers.symbol_fonts import PRIVATE_CODE

MATHS = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
R = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
OBJECTS, OLD_EQUATIONS = "embedded objects", "equations in an older format"

_COMPOUND_FILE = bytes.fromhex("d0cf11e0a1b11ae1")  # Office wraps an encrypted file in its older format
_CONTENTS = {  # by the name of an element that gives each away
    "chart": "charts",
    "contentPart": "ink drawings",
    **dict.fromkeys(("videoFile", "audioFile", "quickTimeFile", "webVideoPr"), "videos and sounds"),
    **dict.fromkeys(("object", "oleObj", "OLEObject", "control", "model3d"), OBJECTS),
}
_ROMAN = {"l": 50, "xl": 40, "x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}


@contextmanager
def package(file: Path, program: str, kind: str = "") -> Iterator[None]:
    """Refuse a file that can't be opened, or should not be, and name a failure to read it."""
    with file.open("rb") as opened:
        if opened.read(len(_COMPOUND_FILE)) == _COMPOUND_FILE:
            raise CannotRead(f"it is encrypted, or in an older format; save a plain copy from {program}")
    try:
        with zipfile.ZipFile(file) as archive:
            parts = archive.infolist()
        if any(part.flag_bits & 1 for part in parts):
            raise CannotRead("it is encrypted; save a copy without a password")
        if sum(part.file_size for part in parts) > LARGEST_UNPACKED_MIB * MIB:
            raise CannotRead(f"it unpacks to over {LARGEST_UNPACKED_MIB} MiB, which is the limit")
        xml = (part for part in parts if part.filename.endswith((".xml", ".rels")))
        if sum(part.file_size for part in xml) > LARGEST_XML_MIB * MIB:
            raise CannotRead(f"its text unpacks to over {LARGEST_XML_MIB} MiB, which is the limit")
        yield
    except CannotRead:
        raise
    except Exception as error:  # a damaged part can fail anywhere in the zip, XML and Office libraries
        raise CannotRead(f"it is corrupt, or not {kind or f'a {program}'} file") from error


def name_of(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def crop_of(picture: Element) -> Region:
    """The part of a picture that is shown."""
    cut = picture.find(".//{*}srcRect")
    left, top, right, bottom = (0 if cut is None else percentage(cut.get(side, "0")) for side in "ltrb")
    return Region(left, top, 1 - right, 1 - bottom)


def percentage(value: str) -> float:
    """As a share of 1. Office counts in thousandths of a per cent, unless it writes the sign."""
    return float(value[:-1]) / 100 if value.endswith("%") else float(value) / 100_000


def unread_content(graphic: Element) -> str:
    """What a graphic holds that is neither text nor a picture, as Coverage names it, or nothing."""
    found = next(graphic.iter(*(f"{{*}}{name}" for name in _CONTENTS)), None)
    if found is None:
        return ""
    is_equation = any(program.startswith("Equation") for program in graphic.xpath(".//@progId | .//@ProgID"))
    return OLD_EQUATIONS if is_equation else _CONTENTS[name_of(found)]


def account_for_signs(out: Numbering) -> None:
    """List the private codes that are left in the text. Those that served as bullets are gone by now."""
    for block in out.blocks:
        for line, text in ((block.line, block.text), *((row.line, "".join(row.cells)) for row in block.rows)):
            if not text.isascii() and PRIVATE_CODE.search(text):
                out.unread.append(Unread("signs in a symbol font", out.places[line - 1]))
    out.unread[:] = sorted(dict.fromkeys(out.unread), key=lambda one: one.place)


def list_item(text: str, level: int, form: str, number: int) -> Block:
    """An item of a list whose form is "bullet", "letter", "roman", "ROMAN" or "number"."""
    if text and form == "letter" and 0 < number <= 26:
        return Block("text", 0, f"{chr(ord('a') + number - 1)}. {text}", max(level, 2))
    if text and form.lower() == "roman" and level > 1 and 0 < number < 90:
        numeral = ""
        for letters, worth in _ROMAN.items():
            times, number = divmod(number, worth)
            numeral += letters * times
        return Block("text", 0, f"{numeral if form.islower() else numeral.upper()}. {text}", level)
    return Block("text", 0, text, level, "-" if form == "bullet" else str(number))
