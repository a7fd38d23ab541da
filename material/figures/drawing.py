"""Open a picture within the limits, and draw a figure from its layers."""

import warnings
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import IO
from zipfile import BadZipFile

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont, ImageOps, ImageStat

from weakspot.material.figures.limits import FORMATS
from weakspot.material.figures.model import Figure, Layer, Region
from weakspot.material.limits import MOST_MEGAPIXELS, CannotRead

LONGER_SIDE_PIXELS = 1400

_FONTS = ("Arial.ttf", "arial.ttf", "LiberationSans-Regular.ttf", "DejaVuSans.ttf")
_MOST_PIXELS_A_POINT = 4
_LINE_POINTS = 1.5


def opened_picture(
    data: IO[bytes], least_pixels: int = LONGER_SIDE_PIXELS, *, as_stored: bool = False
) -> Image.Image:
    """In RGB or RGBA, and upright unless `as_stored`. One with too many pixels is not unpacked."""
    too_large = CannotRead(f"its picture has over {MOST_MEGAPIXELS} million pixels, which is the limit")
    try:
        with warnings.catch_warnings(action="ignore"):
            picture = Image.open(data, formats=FORMATS)
            if picture.width * picture.height > MOST_MEGAPIXELS * 10**6:
                raise too_large
            if picture.format == "TIFF" and getattr(picture, "n_frames", 1) > 1:
                raise CannotRead("it is a TIFF of several pages; save it as PDF")
            picture.draft("RGB", (least_pixels, least_pixels))
            upright = picture if as_stored else ImageOps.exif_transpose(picture)
            if upright.mode.startswith("I;16"):  # whose greys would all turn white
                upright = upright.convert("I").point(lambda value: value / 257).convert("L")
            return upright.convert("RGBA" if picture.has_transparency_data else "RGB")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError, EOFError, BadZipFile, zlib.error):
        raise CannotRead("its picture is damaged, or of a kind that can't be drawn") from None


def flattened(picture: Image.Image, most_pixels: int = LONGER_SIDE_PIXELS) -> Image.Image:
    """A copy in RGB, on paper, and no larger than is kept."""
    picture = picture.convert("RGBA" if picture.has_transparency_data else "RGB")
    picture.thumbnail((most_pixels, most_pixels))
    if picture.mode == "RGB":
        picture.info.clear()  # such as a comment, which would be saved with it
        return picture
    paper = Image.new("RGB", picture.size, _paper_for(picture))
    paper.paste(picture, mask=picture)
    return paper


def _paper_for(picture: Image.Image) -> str:
    """Grey if most of what stands against the clear ground is white, as in a picture for a dark page."""
    solid = picture.getchannel("A").point(lambda opacity: 255 * (opacity > 127))
    rim = ImageChops.subtract(solid, solid.filter(ImageFilter.BoxBlur(1)))
    greys = picture.convert("L").histogram(rim)
    return "#777777" if sum(greys[235:]) > 0.4 * sum(greys) else "white"


def drawn(figure: Figure, picture_at: Callable[[str], Image.Image]) -> Image.Image:
    """A picture that stands alone keeps its own size."""
    region = figure.region
    if region == Region():
        return flattened(_as_shown(picture_at(figure.layers[0].link), figure.layers[0]))
    scale = min(LONGER_SIDE_PIXELS / max(region.width, region.height), _MOST_PIXELS_A_POINT)
    image = Image.new("RGB", (round(region.width * scale) or 1, round(region.height * scale) or 1), "white")
    pen = ImageDraw.Draw(image, "RGBA")
    for layer in figure.layers:
        box = layer.box.within(region).scaled(*image.size)
        spots = [((x - region.left) * scale, (y - region.top) * scale) for x, y in layer.outline]
        if layer.link:
            _paste(image, _as_shown(picture_at(layer.link), layer), box)
        if layer.fill and len(spots) > 2:
            pen.polygon(spots, layer.fill)
        if layer.ink:
            pen.line(spots, layer.ink, round(_LINE_POINTS * scale) or 1, "curve")
        if layer.text:
            _write(image, layer.text, box)
    return image


def _as_shown(picture: Image.Image, layer: Layer) -> Image.Image:
    if layer.crop != Region():
        crop = layer.crop.cut_to(Region(-1, -1, 2, 2)).scaled(*picture.size)
        if min(crop.width, crop.height) >= 1:
            picture = picture.convert("RGBA").crop(crop)
    picture = ImageOps.mirror(picture) if layer.is_mirrored else picture
    return picture.convert("RGBA").rotate(-layer.turn, expand=True) if layer.turn else picture


def _paste(image: Image.Image, picture: Image.Image, box: Region) -> None:
    """Only the part that shows is enlarged, since a picture may reach far beyond its slide."""
    shown = box.cut_to(Region(0, 0, *image.size))
    if min(shown.width, shown.height) >= 1:
        part = shown.within(box).cut_to(Region()).scaled(*picture.size)
        picture = picture.resize((round(shown.width), round(shown.height)), box=part)
        corner = round(shown.left), round(shown.top)
        image.paste(picture, corner, picture if picture.mode == "RGBA" else None)


def _write(image: Image.Image, text: str, box: Region) -> None:
    """Never outside its box, so that a cover on the box hides it. It is black or white, whichever shows."""
    pen, size = ImageDraw.Draw(image), box.height / (text.count("\n") + 1) / 1.25
    left, top, right, bottom = pen.multiline_textbbox((0, 0), text, font_of(100), spacing=15)
    size = min(size, 96 * box.width / max(right - left, 1), 96 * box.height / max(bottom - top, 1))
    is_dark = ImageStat.Stat(image.crop(box.grown(1)).convert("L")).mean[0] < 110
    ink, halo = ("white", "black") if is_dark else ("black", "white")
    font = font_of(max(int(size), 1))
    pen.multiline_text(
        box.centre, text, ink, font, "mm", 0.15 * size, "center", stroke_width=1, stroke_fill=halo
    )


@lru_cache(maxsize=64)
def font_of(pixels: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """Pillow's own font has few letters beyond English ones."""
    for name in _FONTS:
        with suppress(OSError):
            return ImageFont.truetype(name, pixels)
    return ImageFont.load_default(pixels)
