"""A picture as a model is sent it: large enough to read, and of a bounded size and cost."""

from io import BytesIO
from math import sqrt
from pathlib import Path

from PIL import Image

from weakspot.material.figures.drawing import flattened, opened_picture
from weakspot.material.figures.images import image_of
from weakspot.material.figures.model import Figure
from weakspot.material.limits import CannotRead

_MOST_PIXELS = 1_150_000  # about 1,600 tokens
_MOST_BYTES = 115_000  # so that six, in base 64, fit in the megabyte that a chat allows a tool's result
_ICON_PIXELS, _BANNER_RATIO = 130, 8


def figure_to_send(file: Path, figure: Figure) -> bytes | None:
    """As JPEG. None if it can't be drawn, or proves to be an icon, a banner or a blank."""
    try:
        image = _page(file, figure.place) if _is_a_page(figure) else image_of(file, figure)
    except CannotRead:
        return None
    shorter, longer = sorted(image.size)
    is_blank = image.getcolors(1) is not None
    return None if longer < _ICON_PIXELS or longer > _BANNER_RATIO * shorter or is_blank else to_send(image)


def to_send(image: Image.Image) -> bytes:
    """As JPEG. It is compressed further before it is made smaller, since small print suffers less."""
    image = flattened(image)
    scale, quality = min(sqrt(_MOST_PIXELS / (image.width * image.height)), 1), 85
    while True:
        smaller = image.resize((int(image.width * scale) or 1, int(image.height * scale) or 1))
        smaller.save(data := BytesIO(), "JPEG", quality=quality, optimize=True)
        if data.tell() <= _MOST_BYTES:
            return data.getvalue()
        scale, quality = (scale, quality - 20) if quality > 45 else (0.85 * scale, quality)


def _is_a_page(figure: Figure) -> bool:
    return figure == Figure(figure.place)


def _page(file: Path, number: int) -> Image.Image:
    from weakspot.material.readers.pdf.pictures import page_picture  # PDFium is slow to import

    return opened_picture(BytesIO(page_picture(file, number)))
