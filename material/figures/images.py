"""The figures of a course file, and their images.

for figure in figures_of(file):
    image = image_of(file.path, figure)
"""

from collections.abc import Sequence
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from weakspot.material.figures.model import Figure
from weakspot.material.figures.picture_files import file_holding, pictures_of
from weakspot.material.files import LATEX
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

    # PowerPoint and TeX pass over the turn that a camera notes, and have one of their own for it.
    is_turned_here = file.suffix.lower() == ".pptx" or (
        file.suffix.lower() in LATEX and bool(figure.layers[0].turn)
    )

    def picture_at(link: str) -> "Image":
        if link.lower().endswith(".pdf"):  # as LaTeX's figures often are
            from weakspot.material.readers.pdf.pictures import page_picture

            return opened_picture(BytesIO(page_picture(file_holding(file, link), 1)))
        with opened(link) as data:
            return opened_picture(data, as_stored=is_turned_here)

    with pictures_of(file) as opened:
        return drawn(figure, picture_at)
