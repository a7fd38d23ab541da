"""Time whole `weakspot ingest` processes against bare text extraction, and against ten times the material.

Ingest runs without OCR. It may take three times as long as the extraction, and besides that as long as it
takes to render the PDF figures that it keeps. All times are processor time.

It invents its own lectures, and slides with diagrams. --course adds real files, and the
manual's figures are for the three files of courses/formats, whose origins tests/outside-data.md gives.
Exits with 1 if a target is missed.
"""

import argparse
import random
import re
import shutil
import sys
from collections import Counter
from collections.abc import Callable
from functools import partial
from math import prod
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

import pypdfium2
from PIL import Image
from reportlab.pdfgen.canvas import Canvas
from timing import compile_sources, run

from weakspot.points.diagrams.store import encoded

TARGET_OVER_EXTRACTION, TARGET_FOR_TEN_TIMES = 3, 12
LECTURES, FACTS_A_LECTURE = 12, 60
VERBS = ("contains", "produces", "regulates", "depends on", "is made of", "converts")
DECKS, SLIDES_A_DIAGRAM = ((1, 120), (12, 40)), 6  # how many decks, of how many slides
WITHOUT_OCR = "import sys; sys.modules['rapidocr'] = None; from weakspot.cli.main import main; main()"
_PICTURE_ROW = re.compile(r"Uncovered picture\]\((\S+)\) \| ([^|;]+\.pdf)#page=(\d+)")


def write_course(folder: Path, lectures: int, *, reworded: bool = False) -> None:
    """Invented notes and captions, different in every lecture, so that no repeat makes matching easier."""
    folder.mkdir(exist_ok=True)
    for lecture in range(lectures):
        chance = random.Random(lecture)
        words = [
            "".join(chance.choice("bdklmnprt") + chance.choice("aeo") for _ in range(4)) for _ in range(200)
        ]
        facts = [
            f"The {words[n]} {chance.choice(VERBS)} the {' '.join(chance.sample(words, 4))}"
            for n in range(FACTS_A_LECTURE)
        ]
        ending = " of the cell" * reworded
        notes = [f"- {fact.replace('The ', 'The living ' if reworded else 'The ')}{ending}" for fact in facts]
        notes += [f"\n**{word}**: {' '.join(chance.sample(words, 6))}{ending}" for word in words[-20:]]
        said = [*facts[::3], *(f"{fact} sometimes" for fact in facts)]
        cues = (f"{n // 60:02}:{n % 60:02}.000 --> 59:00.000\n{text}.\n" for n, text in enumerate(said))
        (folder / f"week{lecture}.md").write_text("\n".join([f"# Week {lecture}", *notes]), "utf-8")
        (folder / f"week{lecture}.vtt").write_text("\n".join(["WEBVTT\n", *cues]), "utf-8")


def write_slides(file: Path, slides: int) -> None:
    """A PDF of bullets, with a drawing and eight labels on some of its slides."""
    file.parent.mkdir(exist_ok=True)
    page, chance = Canvas(str(file), (720, 540)), random.Random(file.name)

    def words(count: int) -> str:
        letters = (
            (chance.choice("bdklmnprt") + chance.choice("aeo") for _ in range(4)) for _ in range(count)
        )
        return " ".join(map("".join, letters)).capitalize()

    for slide in range(slides):
        page.setFontSize(28)
        page.drawString(40, 490, words(2))
        page.setFontSize(16)
        has_a_diagram = slide % SLIDES_A_DIAGRAM == 0
        if has_a_diagram:
            page.ellipse(250, 100 + slide / 4, 470, 400)
        for line in range(8):
            if has_a_diagram:
                x, y = (560 if line % 2 else 80), 400 - 40 * line + slide / 4
                page.drawString(x, y, words(1))
                page.line(x - 5 if line % 2 else x + 85, y + 5, 360 + (x - 320) / 4, 250)
            else:
                page.drawString(
                    40, 420 - 40 * line, f"• {words(2)} {chance.choice(VERBS)} {words(4).lower()}"
                )
        page.showPage()
    page.save()


def render_figures(course: Path, tracker: Path) -> float:
    """The seconds that PDFium and Pillow take to draw and save the tracker's pictures, at their sizes."""
    rows = _PICTURE_ROW.findall(tracker.read_text("utf-8"))
    pages: dict[tuple[str, str, str], int] = Counter(rows)
    sizes = {link: Image.open(tracker.parent / link).size for link, _, _ in pages}
    started = process_time()
    for (link, name, number), points in pages.items():
        page = pypdfium2.PdfDocument(course / name)[int(number) - 1]
        image = page.render(
            scale=(prod(sizes[link]) / prod(page.get_size())) ** 0.5, rev_byteorder=True
        ).to_pil()
        for _ in range(points + 1):
            encoded(image)
    return process_time() - started


def over_extraction(name: str, course: Path, home: Path, rounds: int) -> float:
    """How many times as long as the extraction an ingest takes, once the rendering is taken off."""

    def without_rendering() -> float:
        return ingest(course, home) - render_figures(course, home / "subject.md")

    ratio = compare(
        f"{name}, less its figures' rendering", without_rendering, partial(extract_text, course), rounds
    )
    kept = len(_PICTURE_ROW.findall((home / "subject.md").read_text("utf-8")))
    seconds = render_figures(course, home / "subject.md")
    print(f"| Rendering for its {kept} picture points | {seconds:.2f} s | | |")
    return ratio


def ingest(course: Path, home: Path, *, afresh: bool = True) -> float:
    if afresh:
        shutil.rmtree(home, ignore_errors=True)
    return run(sys.executable, "-c", WITHOUT_OCR, "ingest", home / "subject.md", course).processor_seconds


def extract_text(course: Path) -> float:
    return run(sys.executable, Path(__file__).with_name("extract_text.py"), course).processor_seconds


def first_ingest(scratch: Path, lectures: int) -> float:
    write_course(scratch / str(lectures), lectures)
    return ingest(scratch / str(lectures), scratch / "home")


def ingest_reworded(scratch: Path, lectures: int) -> float:
    """Every note has changed, so every row goes through matching."""
    first_ingest(scratch, lectures)
    write_course(scratch / str(lectures), lectures, reworded=True)
    return ingest(scratch / str(lectures), scratch / "home", afresh=False)


def compare(name: str, ours: Callable[[], float], base: Callable[[], float], rounds: int) -> float:
    pairs = [(base(), ours()) for _ in range(rounds + 1)][1:]  # the first round warms the caches
    theirs, mine = median(pair[0] for pair in pairs), median(pair[1] for pair in pairs)
    print(f"| {name} | {mine:.2f} s | {theirs:.2f} s | {mine / theirs:.1f} |")
    return mine / theirs


def misses_on_a_course(course: Path, scratch: Path, rounds: int) -> bool:
    """Print the rows for a real course, and return whether it misses a target."""
    home, copies = scratch / "home", scratch / "copies"
    for copy in range(10):
        shutil.copytree(course, copies / f"week{copy}")
    once = partial(ingest, course, home)
    extract = partial(extract_text, course)
    overhead = over_extraction("The course against extracting its text", course, home, rounds)
    compare("The same again, unchanged", partial(once, afresh=False), extract, rounds)
    growth = compare("Ten copies of it, against one", partial(ingest, copies, home), once, rounds)
    return overhead > TARGET_OVER_EXTRACTION or growth > TARGET_FOR_TEN_TIMES


def misses_on_invented_lectures(scratch: Path, rounds: int) -> bool:
    """Print the rows for generated material, and return whether it misses the target."""
    ways = {
        f"{LECTURES * 10} invented lectures, against {LECTURES}": first_ingest,
        "The same again, with every note reworded": ingest_reworded,
    }
    growth = [
        compare(name, partial(way, scratch, LECTURES * 10), partial(way, scratch, LECTURES), rounds)
        for name, way in ways.items()
    ]
    return max(growth) > TARGET_FOR_TEN_TIMES


def misses_on_invented_slides(scratch: Path, rounds: int) -> bool:
    """Print the rows for one long deck and for a term's decks, and return whether either is too slow."""
    ratios = []
    for decks, slides in DECKS:
        for deck in range(decks):
            write_slides(scratch / f"slides{decks}" / f"week{deck}.pdf", slides)
        name = f"{decks} × {slides} invented slides against extracting their text"
        ratios.append(over_extraction(name, scratch / f"slides{decks}", scratch / "home", rounds))
    return max(ratios) > TARGET_OVER_EXTRACTION


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--course", type=Path, help="a folder of PDF, DOCX and HTML files")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    if options.course and not options.course.is_dir():
        parser.error(f"{options.course} is no folder")
    compile_sources()
    print("| Ingest | Time | Compared with | Ratio |\n|---|---|---|---|")
    with TemporaryDirectory() as folder:
        missed = bool(options.course) and misses_on_a_course(options.course, Path(folder), options.rounds)
        missed |= misses_on_invented_slides(Path(folder), options.rounds)
        missed |= misses_on_invented_lectures(Path(folder), options.rounds)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
