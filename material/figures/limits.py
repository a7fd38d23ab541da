"""Leave out, and name, the figures of a file that are too many or too large."""

import warnings
import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import IO
from zipfile import BadZipFile

from weakspot.material.blocks import Document, Unread
from weakspot.material.figures.picture_files import PictureTooLarge, pictures_of
from weakspot.material.limits import LARGEST_PICTURE_MIB, MOST_FIGURES, MOST_MEGAPIXELS, CannotRead

FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF", "AVIF")  # Pillow would hand EPS to another program

_TOO_MANY = f"figures after the first {MOST_FIGURES}"
_TOO_LARGE = f"pictures of over {LARGEST_PICTURE_MIB} MiB or {MOST_MEGAPIXELS} million pixels"


def within_limits(file: Path, document: Document) -> Document:
    """Only the first bytes of each picture are read."""
    figures, unread = [], [Unread(_TOO_MANY, one.place) for one in document.figures[MOST_FIGURES:][:1]]
    with pictures_of(file) as opened:
        is_too_large = cache(lambda link: _is_too_large(opened, link))
        for figure in document.figures[:MOST_FIGURES]:
            if any(is_too_large(layer.link) for layer in figure.layers if layer.link):
                unread.append(Unread(_TOO_LARGE, figure.place))
            else:
                figures.append(figure)
    return document._replace(
        figures=figures, unread=[*document.unread, *unread] if unread else document.unread
    )


def _is_too_large(opened: Callable[[str], IO[bytes]], link: str) -> bool:
    from PIL import Image  # it is slow to import, and most notes have no picture

    try:
        with opened(link) as data, warnings.catch_warnings(action="ignore"):
            width, height = Image.open(data, formats=FORMATS).size
    except (PictureTooLarge, Image.DecompressionBombError):
        return True
    except (CannotRead, OSError, ValueError, BadZipFile, zlib.error):  # it is damaged, and will make no point
        return False
    return width * height > MOST_MEGAPIXELS * 10**6
