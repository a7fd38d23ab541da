"""A web page's bytes as text."""

from contextlib import suppress

from weakspot.home.encoding import decode
from weakspot.material.files import checked_text
from weakspot.material.limits import CannotRead

_READ_AS = {
    "iso-8859-1": "cp1252",
    "latin1": "cp1252",
    "gb2312": "gb18030",
    "shift_jis": "cp932",
}  # by browsers


def page_text(data: bytes) -> str:
    """Unicode is believed over what the page declares, since an editor changes only the bytes."""
    try:
        text, encoding = decode(data)
    except UnicodeError as error:
        raise CannotRead(str(error)) from None
    if not encoding.startswith("utf"):
        from bs4.dammit import EncodingDetector  # slow to import, and seldom needed

        declared = EncodingDetector.find_declared_encoding(data, is_html=True) or encoding
        with suppress(LookupError, ValueError):
            codec = encoding if declared.startswith("utf") else _READ_AS.get(declared, declared)
            text = data.decode(codec)
    return checked_text(text)
