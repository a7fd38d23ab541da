"""Read the text off a subject's pictures, once for each.

ocr = Ocr(subject, may_run=True)
for line in ocr.lines_in(image) or ():
    print(line.text, line.box, line.confidence, line.is_sure)
"""

from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from weakspot.home.places import Subject
from weakspot.material.figures.model import Region
from weakspot.material.ocr.model import OcrLine, OcrText
from weakspot.writer.disk import replace_file

if TYPE_CHECKING:
    from PIL.Image import Image

_VERSION = 2  # raise it when what was read before should be read again


def is_installed() -> bool:
    """Whether the extra `ocr` is there. It is not imported."""
    return all(map(find_spec, ("rapidocr", "onnxruntime")))


def recognise(image: "Image") -> list[OcrLine]:
    """The text on an image, which takes seconds. It needs the extra."""
    from weakspot.material.ocr.engine import lines_on

    return lines_on(image)


def _content_of(image: "Image") -> str:
    return f"{image.size} {image.mode} {sha256(image.tobytes()).hexdigest()}"


class Ocr:
    """Unless it `may_run`, it only knows what was read before, and so is quick enough for a turn."""

    def __init__(self, subject: Subject, *, may_run: bool = False, keeps: bool = True) -> None:
        self.folder, self.keeps = subject.local / "ocr", keeps
        self.can_run = may_run and is_installed()
        self.unsaved: dict[Path, bytes] = {}

    @property
    def may_know(self) -> bool:
        """False where no picture can be read, and none has been."""
        return self.can_run or self.folder.is_dir()

    def lines_in(self, image: "Image") -> list[OcrLine] | None:
        """The lines of text on an image, or None if it was not read before and can't be read now."""
        found = self._text_on(image)
        return found.lines if found else None

    def text_of(self, content: str, draw: Callable[[], "Image"]) -> OcrText | None:
        """The same, for an image that is drawn only if need be. `content` changes whenever the image does."""
        return self._once(content, lambda: self._text_on(draw()))

    def note_part(self, image: "Image", whole: OcrText, part: Region) -> None:
        """The image shows this share of one that has been read, so it need not be read itself."""
        box = part.scaled(whole.width, whole.height)
        lines = [
            one.within(box, image.width / box.width) for one in whole.lines if box.meets(Region(*one.box))
        ]
        self._once(_content_of(image), lambda: OcrText(lines, *image.size))

    def _text_on(self, image: "Image") -> OcrText | None:
        return self._once(_content_of(image), lambda: OcrText(recognise(image), *image.size))

    def _once(self, content: str, read: Callable[[], OcrText | None]) -> OcrText | None:
        kept = self.folder / f"{sha256(ascii((_VERSION, content)).encode()).hexdigest()[:24]}.json"
        with suppress(OSError, ValueError):
            return msgspec.json.decode(self.unsaved.get(kept) or kept.read_bytes(), type=OcrText)
        if not (self.can_run and (found := read())):
            return None
        if self.keeps:  # at once, so that an ingest which is stopped goes on from where it was
            with suppress(OSError):
                self.folder.mkdir(parents=True, exist_ok=True)
                replace_file(kept, msgspec.json.encode(found), sync=False)
        else:
            self.unsaved[kept] = msgspec.json.encode(found)
        return found
