"""A PDF's page as a picture."""

from contextlib import closing
from io import BytesIO
from pathlib import Path

from weakspot.material.files import check_file
from weakspot.material.limits import CannotRead
from weakspot.material.readers.pdf.opening import opened

_LONGER_SIDE_PIXELS = 1500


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
