"""What Word and PowerPoint files share: a zip to be wary of, and equations."""

import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lxml.etree import _Element as Element

from weakspot.material.limits import LARGEST_UNPACKED_MIB, LARGEST_XML_MIB, MIB, CannotRead
from weakspot.material.readers.runs import Run, Style
from weakspot.material.text import clean, maths

MATHS = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"

_COMPOUND_FILE = bytes.fromhex("d0cf11e0a1b11ae1")  # Office wraps an encrypted file in its older format
_SHAPES = {
    "f": r"\frac{{{num}}}{{{den}}}",
    "sSup": "{e}^{{{sup}}}",
    "sSub": "{e}_{{{sub}}}",
    "sSubSup": "{e}_{{{sub}}}^{{{sup}}}",
    "sPre": "{{}}_{{{sub}}}^{{{sup}}}{e}",
    "rad": r"\sqrt[{deg}]{{{e}}}",
    "nary": "{sign}_{{{sub}}}^{{{sup}}} {e}",
    "func": "{fName} {e}",
    "limLow": "{e}_{{{lim}}}",
    "limUpp": "{e}^{{{lim}}}",
    "bar": r"\overline{{{e}}}",
    "acc": "{e}{sign}",
}


@contextmanager
def package(file: Path, program: str) -> Iterator[None]:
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
        raise CannotRead(f"it is corrupt, or not a {program} file") from error


def name_of(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def equation(element: Element) -> Run:
    """An Office equation, as LaTeX."""
    latex = _latex(element).replace("[]{", "{").replace("_{}", "").replace("^{}", "").strip()
    return Run(maths(f"${latex}$") if latex else "", Style(ready=True))


def _latex(element: Element) -> str:
    def setting(name: str, default: str) -> str:
        found = element.find(f"*/{MATHS}{name}")
        return default if found is None else found.get(f"{MATHS}val", default)

    name = name_of(element)
    if name == "t":
        return clean(element.text or "")
    parts = [(name_of(child), _latex(child)) for child in element if not name_of(child).endswith("Pr")]
    texts = [text for _, text in parts]
    if name in _SHAPES:
        empty = dict.fromkeys(("e", "num", "den", "sub", "sup", "deg", "lim", "fName"), "")
        sign = setting("chr", "∫" if name == "nary" else "\u0302")
        return _SHAPES[name].format_map(empty | dict(parts) | {"sign": sign})
    if name == "d":
        return setting("begChr", "(") + setting("sepChr", "|").join(texts) + setting("endChr", ")")
    return {"mr": " & ", "m": r" \\ ", "eqArr": r" \\ "}.get(name, "").join(texts)
