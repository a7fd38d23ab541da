"""Find and read the lines on an image with RapidOCR, whose models use every core."""

import threading
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy
import rapidocr
from PIL import Image
from rapidocr.utils.process_img import get_rotate_crop_image

from weakspot.material.ocr.doubts import need_a_second_reading, with_blanks, with_doubts
from weakspot.material.ocr.ink import Ink
from weakspot.material.ocr.model import OcrLine, OcrWord

_FINDING_PIXELS = 1400  # lines are found on a small copy, which bounds the memory, and read from the original
_NARROWEST_PIXELS, _MOST_LINES = 8, 400
_UPRIGHT, _LINES_TRIED = 0.93, 3  # the confidence that text seldom gets if it is upside down
_STRETCH = 1.3  # of a line, for its second reading
_BESIDE_HEIGHTS = 2

_running = threading.Lock()


class _Read(NamedTuple):
    words: list[OcrWord]
    confidence: float  # on average


def lines_on(image: Image.Image) -> list[OcrLine]:
    """The text may be turned any way."""
    if min(image.size) < _NARROWEST_PIXELS:
        return []
    image = image.convert("RGB")
    with _running:
        boxes = _boxes(image)[:_MOST_LINES]
        pixels = numpy.asarray(image)[:, :, ::-1].copy()  # the models take blue first
        turns = _quarter_turns(pixels, boxes)
        lines = [_line(pixels, numpy.roll(box, -turns, axis=0)) for box in boxes]
    return [line for line in lines if line]


@cache
def _engine() -> Any:
    """Its models are named by their paths, or it would download one that it found damaged."""
    models = Path(rapidocr.__file__).parent / "models"
    settings = {
        "Global.log_level": "critical",
        "Global.return_word_box": True,
        "Global.use_vertical_padding": False,
        "Det.model_path": str(models / "PP-OCRv6_det_small.onnx"),
        "Det.limit_type": "max",
        "Det.limit_side_len": _FINDING_PIXELS,
        "Rec.model_path": str(models / "PP-OCRv6_rec_small.onnx"),
    }
    return rapidocr.RapidOCR(params=settings)


def _boxes(image: Image.Image) -> list[Any]:
    """The corners of each line, clockwise from its top left on the image."""
    scale = min(_FINDING_PIXELS / max(image.size), 2)
    small = image.resize((max(round(image.width * scale), 32), max(round(image.height * scale), 32)))
    found = _engine()(small, use_det=True, use_cls=False, use_rec=False)
    back = numpy.array([image.width / small.width, image.height / small.height], numpy.float32)
    return [] if found.boxes is None else [numpy.float32(box) * back for box in found.boxes]


def _sides(box: Any) -> tuple[float, float]:
    return float(numpy.linalg.norm(box[1] - box[0])), float(numpy.linalg.norm(box[3] - box[0]))


def _quarter_turns(pixels: Any, boxes: list[Any]) -> int:
    """By how many the text is turned clockwise. Its longest lines decide, since a 6 upside down is a 9."""
    is_sideways = sum(_sides(box)[1] - _sides(box)[0] for box in boxes) > 0
    turned = [numpy.roll(box, -is_sideways, axis=0) for box in boxes]
    longest = sorted(turned, key=lambda box: -_sides(box)[0] / _sides(box)[1])[:_LINES_TRIED]
    crops = [get_rotate_crop_image(pixels, box) for box in longest]
    crops = [crop[:, : 10 * len(crop)] for crop in crops]
    upright = sum(_read(crop).confidence for crop in crops)
    if upright >= _UPRIGHT * len(crops) and not is_sideways:
        return 0
    return is_sideways + 2 * (sum(_read(crop[::-1, ::-1]).confidence for crop in crops) > upright)


def _line(pixels: Any, box: Any) -> OcrLine | None:
    """One that runs up or down the page, as beside a chart, is tried both ways."""
    width, height = _sides(box)
    ways = [box] if height < 1.5 * width else [numpy.roll(box, turn, axis=0) for turn in (1, -1)]
    tried = [(way, get_rotate_crop_image(pixels, way)) for way in ways]
    if width * 1.5 <= height < width * 2.5:  # a narrow letter or figure
        tried.insert(0, (box, numpy.rot90(get_rotate_crop_image(pixels, box), -1)))
    box, crop, read = max(
        ((*one, _read(one[1])) for one in tried), key=lambda one: round(one[2].confidence, 1)
    )
    words = read.words or [OcrWord("?", 0, crop.shape[1], 0)]
    if not read.words and width < 3 * height:
        return None
    again = _read(crop, _STRETCH).words if need_a_second_reading(words) else words
    ink = Ink(crop)
    along = (box[1] - box[0]) / _sides(box)[0] * (margin := _BESIDE_HEIGHTS * len(crop))
    wider = get_rotate_crop_image(pixels, numpy.float32(box + numpy.array([-along, along, along, -along])))
    words = with_blanks(with_doubts(words, again, ink), Ink(wider), margin)
    corners = [(round(float(x), 1), round(float(y), 1)) for x, y in box]
    return OcrLine(words, corners, round(ink.baseline, 1), round(ink.size, 1))


def _read(crop: Any, stretch: float = 1) -> _Read:
    stretched = cv2.resize(numpy.ascontiguousarray(crop), None, fx=stretch, fy=1)
    found = _engine().recognize_txt([stretched])
    (text,), (confidence,), (places,) = found.txts, found.scores, found.word_results
    return _Read(list(_words(text, places, crop.shape[1])), confidence) if text.strip() else _Read([], 0)


def _words(text: str, places: Any, width: int) -> Iterator[OcrWord]:
    """A word's edges are the middles of its first and last characters, until `Ink` finds the true ones."""
    columns = (column for word in places.word_cols for column in word)
    for is_space, group in groupby(zip(text, places.confs, strict=False), key=lambda one: one[0].isspace()):
        if not is_space:
            letters, confidences = zip(*group, strict=True)
            middles = [(next(columns) + 0.5) / float(places.line_txt_len) * width for _ in letters]
            yield OcrWord("".join(letters), middles[0], middles[-1], round(min(confidences), 3))
