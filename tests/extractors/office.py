"""The text of Word and PowerPoint files, by a plain walk of their XML."""

import posixpath
import re
from xml.etree import ElementTree
from zipfile import ZipFile

from extractors import Piece

_OFF = ("0", "false", "noStrike")
_NOT_SHOWN = {"del", "moveFrom", "Fallback"}
_OBJECTS = {"drawing", "pict", "object", "oMath"}
_FURNITURE = {"sldNum", "dt", "ftr", "hdr"}


def docx_pieces(file):
    """Without headers and footers. Weakspot counts paragraphs in its own way, so there are no places."""
    with ZipFile(file) as archive:
        for name in archive.namelist():
            if part := re.fullmatch(
                r"word/(?:(document|footnotes|endnotes)|comments|diagrams/data\d*|charts/chart\d*)\.xml", name
            ):
                yield from _paragraphs(_xml(archive, name), None, is_object=not part[1])


def pptx_pieces(file):
    """Without hidden slides, and without the dates, numbers and footers of the others."""
    with ZipFile(file) as archive:
        slides = _related(archive, "ppt/presentation.xml")
        listed = (one for one in _xml(archive, "ppt/presentation.xml").iter() if _name(one) == "sldId")
        names = [slides[key] for one in listed for key in one.attrib.values() if key in slides]
        for number, name in enumerate(names, 1):
            slide, places = _xml(archive, name), range(number, number + 1)
            if slide.get("show") in _OFF:
                continue
            yield from _paragraphs(slide, places, is_object=False)
            for other in _related(archive, name).values():
                if part := re.match(r"ppt/(?:(notesSlides)/|comments/|diagrams/data|charts/chart)", other):
                    yield from _paragraphs(_xml(archive, other), places, is_object=not part[1])


def _xml(archive, name):
    return ElementTree.fromstring(archive.read(name))


def _related(archive, name):
    folder, own = posixpath.split(name)
    links = _xml(archive, f"{folder}/_rels/{own}.rels")
    return {one.get("Id"): posixpath.normpath(posixpath.join(folder, one.get("Target"))) for one in links}


def _name(element):
    return element.tag.rpartition("}")[2]


def _paragraphs(root, places, *, is_object):
    """A piece for each paragraph, and one for each object within a paragraph."""
    pieces = []

    def text_of(element, is_object):
        name = _name(element)
        if name in _NOT_SHOWN or (name in ("r", "sp") and _is_left_out(element)):
            return ""
        if name == "t":
            return element.text or ""
        is_object = is_object or name in _OBJECTS
        text = "".join(text_of(inner, is_object) for inner in element)
        if name == "p" or name in _OBJECTS:
            pieces.append(Piece(text, places, is_object))
            return " "
        return " " if name in ("br", "cr", "tab", "noBreakHyphen") else text

    text_of(root, is_object)
    return pieces


def _is_left_out(element):
    """Whether it is a run that is struck out or hidden, or a slide's furniture."""
    for one in (inner for own in element if _name(own) in ("rPr", "nvSpPr") for inner in own.iter()):
        is_on = not any(value in _OFF for value in one.attrib.values())
        if _name(one) in ("strike", "dstrike", "vanish") and is_on:
            return True
        if one.get("strike", "0") not in _OFF or (_name(one) == "ph" and one.get("type") in _FURNITURE):
            return True
    return False
