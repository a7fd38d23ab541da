"""A PDF's page, or a figure on it, as a picture."""

from contextlib import closing
from io import BytesIO
from pathlib import Path

from PIL import Image

from weakspot.material.figures.model import Figure
from weakspot.material.files import check_file
from weakspot.material.limits import CannotRead
from weakspot.material.readers.pdf.opening import opened

_LONGER_SIDE_PIXELS = 1500
_MOST_PIXELS_A_POINT = 4


def page_count(file: Path) -> int:
    check_file(file)
    with opened(file) as document:
        return len(document)


def page_picture(file: Path, number: int) -> bytes:
    """A page as a PNG file. Pages count from 1."""
    check_file(file)
    with opened(file) as document:
        if not 1 <= number <= len(document):
            raise CannotRead(f"it has no page {number}")
        with closing(document[number - 1]) as page:
            scale = _LONGER_SIDE_PIXELS / max(*page.get_size(), 1)
            with closing(page.render(scale=scale)) as bitmap:
                bitmap.to_pil().save(picture := BytesIO(), "PNG", compress_level=1)
    return picture.getvalue()


def page_region(file: Path, figure: Figure, longer_side_pixels: int) -> Image.Image:
    check_file(file)
    with opened(file) as document, closing(document[figure.place - 1]) as page:
        page.set_rotation(figure.turn)
        (width, height), region = page.get_size(), figure.region
        scale = min((longer_side_pixels - 2) / max(region.width, region.height), _MOST_PIXELS_A_POINT)
        crop = (region.left, max(height - region.bottom, 0), max(width - region.right, 0), region.top)
        with closing(page.render(scale=scale, crop=crop, rev_byteorder=True)) as bitmap:
            image: Image.Image = bitmap.to_pil()  # in RGB, which Pillow copies
    return image
