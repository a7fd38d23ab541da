"""A PDF's page as a picture."""

from contextlib import closing
from io import BytesIO
from pathlib import Path

import pypdfium2

from weakspot.material.files import check_file
from weakspot.material.limits import CannotRead
from weakspot.material.readers.pdf.words import PDFIUM

_LONGER_SIDE_PIXELS = 1500


def page_picture(file: Path, number: int) -> bytes:
    """A page as a PNG file. Pages count from 1."""
    check_file(file)
    try:
        with PDFIUM, closing(pypdfium2.PdfDocument(file)) as document:
            if not 1 <= number <= len(document):
                raise CannotRead(f"it has no page {number}")
            with closing(document[number - 1]) as page:
                scale = _LONGER_SIDE_PIXELS / max(*page.get_size(), 1)
                with closing(page.render(scale=scale)) as bitmap:
                    bitmap.to_pil().save(picture := BytesIO(), "PNG", compress_level=1)
    except pypdfium2.PdfiumError:
        raise CannotRead("it is corrupt, encrypted, or not a PDF") from None
    return picture.getvalue()
