"""Small course files for tests, and what ingest makes of them."""

from io import BytesIO
from pathlib import Path

from PIL import Image
from pptx import Presentation
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from support import read
from weakspot.home.places import find_subject
from weakspot.material import reading
from weakspot.material.cache import ReadingCache
from weakspot.material.course import read_course
from weakspot.points.coverage.lines import gives_a_figure
from weakspot.points.makers import candidates_of
from weakspot.trackers.sections import coverage_items, without_step

PICTURE = object()


def _place(name):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    return path


def notes(name, text, encoding="utf-8"):
    _place(name).write_bytes(text.encode(encoding))
    return Path(name)


def captions(name, *said):
    """WebVTT, with a cue every ten seconds."""
    times = (f"{n // 6:02}:{n % 6}" for n in range(len(said)))
    cues = (f"{time}0.000 --> {time}9.000\n{text}\n" for time, text in zip(times, said, strict=True))
    return notes(name, "\n".join(["WEBVTT\n", *cues]))


def picture():
    file = BytesIO()
    Image.new("RGB", (40, 30), "red").save(file, "PNG")
    return BytesIO(file.getvalue())


def deck(name, *slides, finish=lambda slides: None):
    """Each slide is its title and then its bullets."""
    presentation = Presentation()
    for title, *bullets in slides:
        slide = presentation.slides.add_slide(presentation.slide_layouts[1])
        slide.shapes.title.text = title
        slide.placeholders[1].text = "\n".join(bullets)
    finish(presentation.slides)
    presentation.save(_place(name))
    return Path(name)


def pdf(name, *pages, size=(595, 842), **options):
    """Each page is a list of (x, y from the top, text, font, size), of which the last two may be left out."""
    canvas = Canvas(str(_place(name)), size, **options)
    for page in pages:
        if page is PICTURE:
            canvas.drawImage(ImageReader(picture()), 50, 50, 400, 300)
        for x, y, text, *style in () if page is PICTURE else page:
            canvas.setFont(*[*style, *("Helvetica", 11)[len(style) :]])
            canvas.drawString(x, size[1] - y, text)
        canvas.showPage()
    canvas.save()
    return Path(name)


def pdf_deck(name, *slides):
    def page(title, *bullets):
        items = [(60, 140 + 40 * n, f"• {text}", "Helvetica", 16) for n, text in enumerate(bullets)]
        return [(60, 70, title, "Helvetica", 32), *items]

    return pdf(name, *(page(*slide) for slide in slides), size=(720, 540))


def read_file(path, **treatment):
    return reading.read(Path(path), reading.Treatment(**treatment))


def passages(path, **treatment):
    found = read_file(path, **treatment)
    assert not found.cause
    return [(passage.place, passage.shown) for passage in found.passages]


def course_in(*paths):
    files = [Path(path).resolve() for path in paths]
    readings = ReadingCache(find_subject("unsaved"), [])
    return read_course(readings, [Path.cwd().resolve()], files, [], None, lambda *_: None)


def candidates(*paths):
    return candidates_of(course_in(*paths))


def points(path):
    """Those of the patterns."""
    return [(one.cue, one.answer, one.sources[0].number) for one in candidates(path) if not one.is_recall]


def recalled(path):
    return [(one.cue, one.answer) for one in candidates(path) if one.is_recall]


def rows(subject="s"):
    return {point.id: (point.answer, point.source) for point in read(subject).points.values()}


def statuses(subject="s"):
    return {point.id: ", ".join(point.status) for point in read(subject).points.values()}


def coverage_lines(subject="s"):
    return [text for text, _ in coverage_items(read(subject))]


def gaps(subject="s"):
    """Without the share that is covered, the minutes of speech and the next steps."""
    return [without_step(text) for text in coverage_lines(subject) if not gives_a_figure(text)]
