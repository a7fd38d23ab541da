"""The one way to open a PDF, since PDFium crashes if two threads use it at once."""

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import pypdfium2
from pypdfium2 import raw

from weakspot.material.limits import CannotRead

_PDFIUM = threading.Lock()


@contextmanager
def opened(file: Path) -> Iterator[Any]:
    """The document, with PDFium locked until it is closed. Keep nothing of PDFium's beyond that."""
    try:
        with _PDFIUM, closing(pypdfium2.PdfDocument(file)) as document:
            yield document
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise CannotRead("it is encrypted; save a copy without a password") from None
        raise CannotRead("it is corrupt, or not a PDF") from None
