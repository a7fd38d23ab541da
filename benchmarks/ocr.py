"""Time a whole `weakspot ingest` of scanned pages against bare OCR of the same pages.

It makes its own scan, and needs the extra `ocr`. Exits with 1 if a target is missed.
"""

import argparse
import random
import shutil
import sys
import textwrap
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw, ImageFilter, ImageFont
from timing import Run, compile_sources, run

TARGET_OVER_BARE, TARGET_MIB = 1.3, 1024
WEAKSPOT = Path(sys.executable).with_name("weakspot")
NOUNS = ("membrane", "protein", "enzyme", "signal", "gradient", "channel", "nucleus", "vesicle", "receptor")
VERBS = ("carries", "controls", "depends on", "changes", "protects", "releases")
# RapidOCR as it comes, on pages drawn at the size that Weakspot draws them.
BARE = """
import sys, pypdfium2, rapidocr
engine = rapidocr.RapidOCR(params={"Global.log_level": "critical"})
for page in pypdfium2.PdfDocument(sys.argv[1]):
    engine(page.render(scale=2400 / max(page.get_size())).to_pil())
"""
# Fails if the engine, or any library that opens a picture, is so much as imported.
UNCHANGED = """
import sys
sys.modules.update(dict.fromkeys(["rapidocr.main", "cv2", "PIL", "pypdfium2"]))
from weakspot.cli.main import main
main()
"""


def scanned_page(number: int) -> Image.Image:
    """A4 at 200 dots an inch, a little skewed and blurred. One sentence in four has a figure."""
    chance, page, top = random.Random(number), Image.new("L", (1654, 2339), 240), 150

    def sentence() -> str:
        first, second, third = chance.sample(NOUNS, 3)
        ending = f" within {chance.randint(2, 90)} seconds" if chance.random() < 0.25 else ""
        return f"The {first} {chance.choice(VERBS)} the {second} of each {third}{ending}."

    for _ in range(6):
        heading = f"The {' and the '.join(chance.sample(NOUNS, 2))}"
        lines = textwrap.wrap(" ".join(sentence() for _ in range(7)), 90)
        for text, size in [(heading, 42), *((line, 31) for line in lines)]:
            ImageDraw.Draw(page).text((170, top), text, 20, ImageFont.load_default(size))
            top += round(size * 1.35)
        top += 50
    skewed = page.rotate(chance.uniform(-1, 1), Image.Resampling.BICUBIC, fillcolor=240)
    return skewed.filter(ImageFilter.GaussianBlur(0.6))


def ingest(scan: Path, home: Path) -> Run:
    shutil.rmtree(home, ignore_errors=True)
    return run(WEAKSPOT, "ingest", home / "subject.md", scan)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=3)
    parser.add_argument("--rounds", type=int, default=2)
    options = parser.parse_args()
    compile_sources()
    with TemporaryDirectory() as folder:
        scan, home = Path(folder, "scan.pdf"), Path(folder, "home")
        first, *rest = map(scanned_page, range(options.pages))
        first.save(scan, save_all=True, append_images=rest, resolution=200)
        pairs = [(run(sys.executable, "-c", BARE, scan), ingest(scan, home)) for _ in range(options.rounds)]
        rows = (home / "subject.md").read_text("utf-8").count("Read by OCR")
        again = run(sys.executable, "-c", UNCHANGED, "ingest", home / "subject.md", scan)
    bare, ours = (median(pair[side].seconds for pair in pairs) for side in (0, 1))
    bare_mib, mib = (max(pair[side].mib for pair in pairs) for side in (0, 1))
    print("| Pages | Points | Ingest | Bare OCR | Ratio | Memory | Bare OCR's memory | Again, unchanged |")
    print("|---|---|---|---|---|---|---|---|")
    print(
        f"| {options.pages} | {rows} | {ours:.1f} s | {bare:.1f} s | {ours / bare:.2f} "
        f"| {mib:.0f} MiB | {bare_mib:.0f} MiB | {again.seconds:.2f} s |"
    )
    return int(not rows or ours > TARGET_OVER_BARE * bare or mib > TARGET_MIB)


if __name__ == "__main__":
    sys.exit(main())
