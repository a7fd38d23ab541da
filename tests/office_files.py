"""Word and PowerPoint files that are built from pieces of XML, for what the libraries can't write."""

from pathlib import Path

import docx
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from pptx import Presentation
from pptx.opc.package import Part as SlidePart
from pptx.opc.packuri import PackURI as SlidePartName
from pptx.oxml import parse_xml as parse_slide_xml

from course_files import read_file

_OFFICE = "http://schemas.openxmlformats.org/"
_LINKS = f"{_OFFICE}officeDocument/2006/relationships"
_SPACES = {
    "w": f"{_OFFICE}wordprocessingml/2006/main",
    "wp": f"{_OFFICE}drawingml/2006/wordprocessingDrawing",
    "m": f"{_OFFICE}officeDocument/2006/math",
    "a": f"{_OFFICE}drawingml/2006/main",
    "c": f"{_OFFICE}drawingml/2006/chart",
    "dgm": f"{_OFFICE}drawingml/2006/diagram",
    "p": f"{_OFFICE}presentationml/2006/main",
    "mc": f"{_OFFICE}markup-compatibility/2006",
    "r": _LINKS,
    "o": "urn:schemas-microsoft-com:office:office",
    "a14": "http://schemas.microsoft.com/office/drawing/2010/main",
}


def wrapped(tag, xml):
    spaces = " ".join(f'xmlns:{prefix}="{name}"' for prefix, name in _SPACES.items())
    return f"<{tag} {spaces}>{xml}</{tag}>"


def elements(xml, parse=parse_xml):
    return list(parse(wrapped("all", xml)))


def run(text, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*pieces, settings=""):
    """A piece that is not XML is a plain run."""
    runs = "".join(piece if piece.startswith("<") else run(piece) for piece in pieces)
    return f"<w:p><w:pPr>{settings}</w:pPr>{runs}</w:p>"


def word_file(*body, styles="", numbering="", parts=()):
    """`parts` has the XML of further parts by their kinds, each of which is also its link's id."""
    document = docx.Document()
    document.element.body[:0] = elements("".join(body))
    document.styles.element[:] = elements(styles)  # the usual ones take long to save and to read
    document.part.numbering_part.element[:] = elements(numbering)
    for kind, xml in dict(parts).items():
        part = Part(PackURI(f"/word/{kind}.xml"), "application/xml", xml.encode(), document.part.package)
        document.part.rels.add_relationship(f"{_LINKS}/{kind}", part, kind)
    document.save("a.docx")
    return Path("a.docx")


def drawn(text, attributes="", look=""):
    return f"<a:r><a:rPr {attributes}>{look}</a:rPr><a:t>{text}</a:t></a:r>"


def line(*pieces):
    return "<a:p>" + "".join(piece if piece.startswith("<") else drawn(piece) for piece in pieces) + "</a:p>"


def placed(x, y, width=20, height=8, names=("off", "ext")):
    """In hundredths of a slide."""
    corner, size = names
    return (
        f'<a:{corner} x="{x * 91440}" y="{y * 68580}"/><a:{size} cx="{width * 91440}" cy="{height * 68580}"/>'
    )


def shape(*lines, at=None, placeholder=None, attributes=""):
    role = "" if placeholder is None else f'<p:ph idx="{placeholder}"/>'
    return (
        f'<p:sp><p:nvSpPr><p:cNvPr id="9" name="" {attributes}/><p:cNvSpPr/><p:nvPr>{role}</p:nvPr></p:nvSpPr>'
        f"<p:spPr>{f'<a:xfrm>{placed(*at)}</a:xfrm>' if at else ''}</p:spPr><p:txBody><a:bodyPr/>"
        f"{''.join(one if one.startswith('<a:p>') else line(one) for one in lines)}</p:txBody></p:sp>"
    )


def graphic(xml, at=(10, 60)):
    data = f"<a:graphic><a:graphicData>{xml}</a:graphicData></a:graphic>"
    return f"<p:graphicFrame><p:xfrm>{placed(*at)}</p:xfrm>{data}</p:graphicFrame>"


def slide_file(*shapes, layout=1, diagram=""):
    """One slide, which has the title "Rocks". The layout is one of PowerPoint's own."""
    presentation = Presentation()
    slide = presentation.slides.add_slide(presentation.slide_layouts[layout])
    slide.shapes.title.text = "Rocks"
    for empty in list(slide.placeholders)[1:]:
        slide.element.cSld.spTree.remove(empty.element)
    xml = "".join(shapes)
    if diagram:
        part = SlidePart(
            SlidePartName("/ppt/data.xml"), "application/xml", slide.part.package, diagram.encode()
        )
        xml = xml.replace("diagramData", slide.part.relate_to(part, f"{_LINKS}/diagramData"))
    slide.element.cSld.spTree.extend(elements(xml, parse_slide_xml))
    presentation.save("a.pptx")
    return Path("a.pptx")


def said(file):
    """All that is read, but for a slide's title."""
    found = read_file(file)
    assert not found.cause
    return [passage.shown for passage in found.passages if passage.shown != "Rocks"]


def unread(file):
    return [tuple(one) for one in read_file(file).unread]
