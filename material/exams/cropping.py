"""Cut the prose above and below its figures from a paper's page.

The page keeps its width, since an axis's title or a legend may stand well to the side of its figure.
"""

from collections.abc import Sequence
from itertools import groupby

from PIL import Image, ImageChops

from weakspot.material.figures.model import Region

_TALLEST_LINE, _LABEL_GAP = 20, 9  # in points


def without_prose(page: Image.Image, figures: Sequence[Region], height_points: float) -> Image.Image:
    """Ink that is taller than a line stays too, since it may be a drawing or a table that was not found."""
    scale, bands = page.height / height_points, _inked_bands(page)
    kept = [
        n
        for n, (top, bottom) in enumerate(bands)
        if bottom - top > _TALLEST_LINE * scale
        or any(top < one.bottom * scale and bottom > one.top * scale for one in figures)
    ]
    if not kept:
        return page
    first, last = kept[0], kept[-1]
    while first and bands[first][0] - bands[first - 1][1] < _LABEL_GAP * scale:
        first -= 1
    while last + 1 < len(bands) and bands[last + 1][0] - bands[last][1] < _LABEL_GAP * scale:
        last += 1
    cut = Image.new("RGB", page.size, "white")
    cut.paste(page.crop((0, bands[first][0], page.width, bands[last][1])), (0, bands[first][0]))
    return cut


def _inked_bands(page: Image.Image) -> list[tuple[int, int]]:
    """The top and the bottom of each run of rows that are not blank."""
    _, is_inked = ImageChops.invert(page.convert("L")).getprojection()
    runs = (list(rows) for inked, rows in groupby(range(page.height), key=is_inked.__getitem__) if inked)
    return [(rows[0], rows[-1] + 1) for rows in runs]
