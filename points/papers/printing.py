"""A paper's blocks as text and pictures. The pictures are kept in the state folder."""

import re
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from io import BytesIO
from pathlib import Path

from weakspot.home.errors import Refusal
from weakspot.home.messages import arising_in
from weakspot.home.places import Subject
from weakspot.material.blocks import Block, render
from weakspot.material.exams.figures import Figures
from weakspot.material.exams.marks import without_marks
from weakspot.material.exams.tidying import is_drawn
from weakspot.material.figures.drawing import opened_picture
from weakspot.material.figures.sections import MOST_FIGURES
from weakspot.material.figures.sending import to_send
from weakspot.material.limits import CannotRead
from weakspot.material.reading import File
from weakspot.material.text import bare
from weakspot.points.papers.paper import PaperKey, PaperQuestion, Printed
from weakspot.writer.disk import make_folder, replace_file

_MOST_SCANNED_PAGES, _FULL_LINE_LETTERS = 20, 50
_PICTURE_NAME = re.compile(r"[0-9a-f]{20}\.png")


def picture_path(subject: Subject, name: str) -> Path:
    """A picture is named by its bytes, so nobody can ask for one that they have not been shown."""
    path = subject.papers / "pictures" / name
    # A state folder may have come from someone else, with links in it.
    if not (_PICTURE_NAME.fullmatch(name) and path.is_file() and path.resolve() == path):
        raise Refusal(
            "no-file",
            arising_in(subject.path, f"no paper has the picture {name[:40]!r}; take the paper again"),
        )
    return path


def figures_to_send(subject: Subject, question: PaperQuestion) -> list[bytes]:
    """A question's figures as a model is sent them. Empty unless all can be had, and they are few enough."""
    own = [one for one in (*question.scene, question.asked) if not one.is_general]
    names = dict.fromkeys(name for one in own for name in one.figures)
    if len(names) <= MOST_FIGURES and not any(one.lacks_figure for one in own):
        with suppress(Refusal, CannotRead, OSError):
            files = (BytesIO(picture_path(subject, name).read_bytes()) for name in names)
            return [to_send(opened_picture(file)) for file in files]
    return []


class Printer:
    """Turns one file's blocks into text and pictures. The hidden pages show answers."""

    def __init__(
        self, subject: Subject, file: File, hidden: Sequence[int] = (), *, crops: bool = False
    ) -> None:
        self.crops = crops  # a mark scheme's pages are kept whole, since the learner marks by them
        self.folder, self.file, self.figures = subject.papers / "pictures", file, Figures(file)
        self.hidden, self.pages = set(hidden), dict[tuple[int, bool], str]()

    def printed(self, blocks: Sequence[Block], beside: Sequence[Block] = ()) -> Printed:
        """`beside` are blocks whose figures go with these, though their text does not."""
        text, every = self.text(blocks), [*blocks, *beside]
        numbers = self.figures.pages_of(every)
        pages = [] if self.hidden.intersection(numbers) else [*map(self._page, numbers)]
        if not self.figures.are_needed_by(every):
            return Printed(text, pages=pages)
        if pages:
            cropped = [
                self._page(n, cropped=self.crops and self.figures.can_be_cropped(every, n)) for n in numbers
            ]
            return Printed(text, cropped, pages if cropped != pages else ())
        found = [] if self.figures.is_pdf else [*map(self._kept, self.figures.embedded_in(every) or ())]
        return Printed(text, found, lacks_figure=not found)

    def text(self, blocks: Sequence[Block]) -> str:
        kept: list[Block] = []
        for block in (without_marks(one) for one in blocks if not is_drawn(one)):
            if kept and self.figures.is_pdf and _runs_on(kept[-1], block):
                kept[-1] = kept[-1]._replace(text=f"{kept[-1].text} {block.text}")
            elif block.rows or re.search(r"[^\s._…]", bare(block.text)):  # as a line to write on is not
                kept.append(block)
        return render(kept)

    def place(self, line: int) -> str:
        return str(self.file.source(self.file.reading.document.place(line)))

    def scan(self) -> PaperKey:
        pages: list[str] = []
        with suppress(CannotRead):  # after its last page
            pages.extend(map(self._page, range(1, _MOST_SCANNED_PAGES + 1)))
        return PaperKey(Printed("", pages), self.file.name)

    def _page(self, number: int, *, cropped: bool = False) -> str:
        if (number, cropped) not in self.pages:
            self.pages[number, cropped] = self._kept(self.figures.page(number, cropped=cropped))
        return self.pages[number, cropped]

    def _kept(self, picture: bytes) -> str:
        make_folder(self.folder)
        replace_file(self.folder / (name := f"{sha256(picture).hexdigest()[:20]}.png"), picture, sync=False)
        return name


def _runs_on(above: Block, block: Block) -> bool:
    """Whether a PDF's line was broken by its margin."""
    text = bare(above.text)
    is_open = (
        above.kind == block.kind == "text"
        and not block.marker
        and not re.match(r"\(?\w+[.)]", bare(block.text))
    )
    return is_open and len(text) > _FULL_LINE_LETTERS and text[-1].isalpha()
