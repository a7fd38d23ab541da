"""Course files with labelled diagrams, drawn for the tests."""

from io import BytesIO

from PIL import Image, ImageDraw, ImageFont
from pptx import Presentation
from pptx.enum.shapes import MSO_SHAPE
from pptx.util import Pt
from reportlab.pdfgen.canvas import Canvas

PARTS = ["Petal", "Sepal", "Anther", "Ovary"]


def _label_places(names):
    """Each name with where it begins and where its line begins, on two sides of a drawing, from the top."""
    for n, name in enumerate(names):
        y = 170 + n // 2 * 45
        yield name, (470 if n % 2 else 70), (465 if n % 2 else 120), y


def flower_page(page, names=PARTS, title="Parts of a flower", remark=""):
    page.setFont("Helvetica-Bold", 24)
    page.drawString(40, 440, title)
    page.ellipse(220, 110, 400, 340)
    page.circle(310, 230, 40)
    page.setFont("Helvetica", 13)
    for name, x, start, y in _label_places(names):
        for n, line in enumerate(name.split("\n")):
            page.drawString(x, 480 - y - 15 * n, line)
        page.line(start, 484 - y, 310 + (start - 310) / 3, 230)
    page.drawString(240, 125, remark)
    page.drawString(250, 92, "© 2001 A Press")
    page.drawString(600, 20, "7")


def pdf(path, *pages):
    """Each page is a function that draws on it."""
    canvas = Canvas(str(path), (640, 480), invariant=True)
    for draw in pages:
        draw(canvas)
        canvas.showPage()
    canvas.save()
    return path


def flower_picture(names=()):
    """The picture, and each name with its box."""
    image, boxes = Image.new("RGB", (640, 480), "white"), []
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(16)
    pen.ellipse((220, 140, 400, 370), "pink", "black", 2)
    for name, x, start, y in _label_places(names):
        pen.text((x, y), name, "black", font)
        pen.line((start, y + 8, 310 + (start - 310) / 3, 250), "black", 2)
        boxes.append((name, pen.textbbox((x, y), name, font)))
    return image, boxes


def deck(path, *slides):
    """Each slide is a title, and a function that is given its shapes."""
    slideshow = Presentation()
    for title, fill in slides:
        shapes = slideshow.slides.add_slide(slideshow.slide_layouts[5]).shapes
        shapes.title.text = title
        fill(shapes)
    slideshow.save(path)
    return path


def flower_slide(shapes, names=PARTS, *, has_lines=True):
    flower_picture()[0].crop((210, 130, 410, 380)).save(data := BytesIO(), "PNG")
    shapes.add_picture(data, *map(Pt, (210, 130, 200, 250)))
    for n, (name, x, start, y) in enumerate(_label_places(names)):
        corner = (x, y) if has_lines else (410, 200 + 45 * n)
        shapes.add_textbox(*map(Pt, (*corner, 90, 30))).text_frame.text = name
        if has_lines:
            shapes.add_connector(1, *map(Pt, (start, y + 14, 310, 250)))


def callouts_slide(shapes):
    shapes.add_shape(MSO_SHAPE.OVAL, *map(Pt, (220, 140, 180, 230)))
    for name, x, start, y in _label_places(["Crust", "Mantle", "Core"]):
        callout = shapes.add_shape(MSO_SHAPE.RECTANGULAR_CALLOUT, *map(Pt, (x, y, 90, 30)))
        callout.text, callout.adjustments[0], callout.adjustments[1] = name, (310 - start) / 90, 1.5


def steps_slide(shapes, names, *, has_arrows=True):
    for n, name in enumerate(names):
        shapes.add_shape(MSO_SHAPE.ROUNDED_RECTANGLE, *map(Pt, (30 + 175 * n, 250, 125, 70))).text = name
        if n and has_arrows:
            shapes.add_shape(MSO_SHAPE.RIGHT_ARROW, *map(Pt, (175 * n - 15, 272, 40, 26)))
