"""PDFs that are drawn piece by piece, and what is read from them."""

from contextlib import contextmanager

from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFName, PDFString
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from course_files import passages, read_file

ROCKS = [
    ("Basalt", "Lava: rock that has flowed out"),
    ("Granite", "Magma: molten rock underground"),
    ("Shale", "Silt: grains finer than sand"),
    ("Marble", "Calcite: a carbonate of calcium"),
    ("Slate", "Cleavage: splitting along planes"),
    ("Chalk", "Flint: a hard form of silica"),
]


@contextmanager
def drawing(size=(595, 842)):
    canvas = Canvas("a.pdf", size)
    yield canvas
    canvas.save()


def write(canvas, *pieces, y=700):
    """Each piece is its text, or its text and a way to draw it. Returns the edges of each."""
    x, edges = 70, []
    for text, way in ((piece, "") if isinstance(piece, str) else piece for piece in pieces):
        size = 7 if way == "raised" else 11
        right = x + stringWidth(text, "Helvetica", size)
        canvas.saveState()
        canvas.setFont("Helvetica", size)
        canvas.setFillColorRGB(*[way == "white"] * 3, alpha=0 if way == "clear" else 1)
        canvas.drawString(x, y + 4 * (way == "raised"), text, mode=3 if way == "inkless" else None)
        canvas.setLineWidth(0.5)
        if height := {"struck": 3.2, "underlined": -1.5, "overlined": 8}.get(way):
            canvas.line(x, y + height, right, y + height)
        if way in ("covered", "highlighted"):
            canvas.setFillColorRGB(1, 1, way == "covered", alpha=1 if way == "covered" else 0.4)
            canvas.rect(x, y - 3, right - x, 13, stroke=0, fill=1)
        canvas.restoreState()
        edges.append((x, right))
        x = right
    return edges


def annotate(canvas, kind, box, text=""):
    entries = {"Type": PDFName("Annot"), "Subtype": PDFName(kind), "Rect": PDFArray(box)}
    canvas._addAnnotation(PDFDictionary(entries | {"Contents": PDFString(text)}))


def texts():
    return [text for _, text in passages("a.pdf")]


def unread():
    return sorted(set(read_file("a.pdf").unread))
