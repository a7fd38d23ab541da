"""The figures of a course file, and their images.

for figure in figures_of(file):
    image = image_of(file.path, figure)
"""

import zipfile
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from weakspot.material.figures.model import Figure
from weakspot.material.limits import LARGEST_PICTURE_MIB, MIB, CannotRead
from weakspot.material.reading import File

if TYPE_CHECKING:
    from PIL.Image import Image


def figures_of(file: File) -> Sequence[Figure]:
    """In the order of their places. No file is opened, and a file that is out of bounds has none."""
    return file.reading.figures


def image_of(file: Path, figure: Figure) -> "Image":
    """A figure that `figures_of` has just given, in RGB and no larger than is kept. Raises CannotRead."""
    from weakspot.material.figures.drawing import LONGER_SIDE_PIXELS, drawn, opened_picture  # and Pillow

    if not figure.layers:
        from weakspot.material.readers.pdf.pictures import page_region  # PDFium is slow to import

        return page_region(file, figure, LONGER_SIDE_PIXELS)
    return drawn(figure, lambda link: opened_picture(BytesIO(_bytes_of(file, link))))


def _bytes_of(file: Path, link: str) -> bytes:
    try:
        if file.suffix.lower() not in (".pptx", ".docx"):
            _check_size((file.parent / link).stat().st_size)
            return (file.parent / link).read_bytes()
        with zipfile.ZipFile(file) as archive:
            _check_size(archive.getinfo(link).file_size)
            return archive.read(link)
    except (OSError, KeyError, zipfile.BadZipFile) as error:
        raise CannotRead("its picture is missing or damaged") from error


def _check_size(size: int) -> None:
    if size > LARGEST_PICTURE_MIB * MIB:
        raise CannotRead(f"its picture is over {LARGEST_PICTURE_MIB} MiB, which is the limit")
