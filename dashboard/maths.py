"""LaTeX as MathML, cut down to the elements and attributes that only draw."""

import re
import unicodedata
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise
from xml.etree import ElementTree

from latex2mathml.converter import convert_to_element

from weakspot.trackers.markup import GAP
from weakspot.trackers.rendering import Element, Node

_TAGS = {"mrow", "mi", "mn", "mo", "mtext", "mspace", "mstyle", "mpadded", "mphantom", "menclose"}
_TAGS |= {"mfrac", "msqrt", "mroot", "msub", "msup", "msubsup", "munder", "mover", "munderover"}
_TAGS |= {"mtable", "mtr", "mtd"}
_ATTRIBUTES = {"displaystyle", "scriptlevel", "mathvariant", "linethickness", "notation"}
_ATTRIBUTES |= {"accent", "accentunder", "fence", "form", "largeop", "movablelimits", "stretchy"}
_ATTRIBUTES |= {"minsize", "maxsize", "lspace", "rspace", "width", "columnalign"}
_FUNCTIONS = re.compile(r"(?:arc)?(?:sin|cos|tan|cot|sec|csc)h?|ln|lg|log|exp|arg|deg|dim|ker|hom")
_RELATIONS = set("=≈≡≠<>≤≥⇒⇔⟹⟺")
# The tag decides the space around a sign.
_MISTAGGED = dict.fromkeys([*"∼:⟹⟺⟂", "⟂⟂"], "mo") | dict.fromkeys("∞∅.", "mi")
# Browsers draw these styles only from Unicode's own letters. Bold is left to the page's styles.
_ALPHABETS = {"script": "SCRIPT", "bold-script": "BOLD SCRIPT", "double-struck": "DOUBLE-STRUCK"}
_ALPHABETS |= {"fraktur": "FRAKTUR", "sans-serif": "SANS-SERIF", "monospace": "MONOSPACE"}
_NEGATED = "negated"  # a tag of our own, which becomes a class
_DEEPEST = 30
_SHORT, _LONGEST = 36, 4000  # letters of LaTeX
_DEFINES_A_MACRO = re.compile(r"\\(?:[egx]?def|let|(?:re)?new(?:command|environment))(?![A-Za-z])")
# The converter makes a table only of `align`, and numbers the rows unless it has a star.
_ALIGNED = re.compile(r"\\(begin|end)\{(?:align|aligned|eqnarray|gather|gathered)\*?\}")
# Two signs pushed together, by spaces that browsers ignore. Few fonts have Unicode's one sign for them.
_INDEPENDENT = re.compile(r"\\perp(?:\s*\\!)+\s*\\perp(?![A-Za-z])")
_ENTITY = re.compile(r"&#x([0-9A-Fa-f]{1,5});")


@lru_cache(maxsize=2048)
def maths(latex: str, *, is_block: bool = False) -> Element:
    """A formula that can't be converted is shown as it was written."""
    as_written = Element("code", {"class": "latex", "dir": "ltr"}, [latex.strip()])
    if len(latex) > _LONGEST or _DEFINES_A_MACRO.search(latex):  # a macro can expand without limit
        return as_written
    prepared = _ALIGNED.sub(r"\\\1{align*}", latex).replace(GAP, rf"\text{{{GAP}}}")
    prepared = _INDEPENDENT.sub("⫫", prepared)
    try:
        (row,) = convert_to_element(prepared, display="block" if is_block else "inline")
        _bracket_arguments(row, prepared)
        _strike_negations(row)
        parts = [*map(_cleaned, row)]
    except Exception:  # its dozen errors share no base, and bad input also brings IndexError and others
        return as_written
    style = {"displaystyle": "true"} if is_block else {}
    pieces = [
        Element("math", style, piece) for piece in (_at_relations(parts) if len(latex) > _SHORT else [parts])
    ]
    return Element("span", {"class": "formula displayed" if is_block else "formula", "dir": "ltr"}, pieces)


def _bracket_arguments(row: ElementTree.Element, latex: str) -> None:
    """Braces draw nothing, so an unknown `\\norm{x + y}` would read as norm x + y."""
    for parent in list(row.iter()):
        follows_macro = False
        for child in parent:
            if follows_macro and child.tag == "mrow" and len(child):
                opening, closing = (ElementTree.Element("mo", stretchy="false") for _ in "()")
                opening.text, closing.text = "(", ")"
                child[:] = [opening, *child, closing]
            else:
                follows_macro = _is_unknown_macro(child) and f"{child.text}{{" in latex


def _strike_negations(row: ElementTree.Element) -> None:
    """The converter writes `\\not` as a slash that few fonts have, so we strike the sign through."""
    for parent in list(row.iter()):
        drawn = [child for child in parent if child.tag != "mspace"]
        for slash, negated in pairwise(drawn):
            is_slash = slash.tag == "mpadded" and slash.findtext("mtext") == "&#x029F8;"
            if is_slash or slash.text == r"\centernot":
                sign = unicodedata.normalize("NFC", _ENTITY.sub(_character, negated.text or "") + "\u0338")
                struck = ElementTree.Element(_NEGATED)
                if negated.text and len(sign) == 1:
                    negated.text = sign
                else:
                    struck.append(negated)
                    parent[list(parent).index(negated)] = struck
                parent.remove(slash)


def _in_alphabet(letter: str, alphabet: str) -> str:
    """The letter or digit in that style. A few of them were in Unicode first, under shorter names."""
    name = unicodedata.name(letter, "").removeprefix("LATIN ").replace("LETTER ", "")
    for styled in (f"MATHEMATICAL {alphabet}", alphabet.replace("FRAKTUR", "BLACK-LETTER")):
        with suppress(KeyError):
            return unicodedata.lookup(f"{styled} {name}")
    return letter


def _is_unknown_macro(element: ElementTree.Element) -> bool:
    return element.tag == "mi" and bool(re.fullmatch(r"\\[A-Za-z]+", element.text or ""))


def _at_relations(parts: list[Element]) -> list[list[Element]]:
    """A browser never breaks a formula, so it is cut where TeX would, and can then wrap on a phone."""
    pieces: list[list[Element]] = [[]]
    depth = 0
    for part in parts:
        sign = part.children[0] if part.tag == "mo" and part.children else ""
        depth += (sign in ("(", "[", "{")) - (sign in (")", "]", "}"))
        if depth <= 0 and pieces[-1] and isinstance(sign, str) and sign in _RELATIONS:
            pieces.append([Element("mi", {}, [])])  # so that the sign keeps the space before it
        pieces[-1].append(part)
    return pieces


def _cleaned(element: ElementTree.Element, depth: int = 0) -> Element:
    if depth > _DEEPEST:
        raise ValueError("nested too deeply to be sent as JSON")
    attributes = {name: value for name, value in element.attrib.items() if name in _ATTRIBUTES}
    if element.tag == _NEGATED:
        attributes["class"] = _NEGATED
    written = element.text or ""
    text = _ENTITY.sub(_character, written).replace("⫫", "⟂⟂")
    if _is_unknown_macro(element):
        # Courses use macros that they never define. `\E[X]` reads best as E[X].
        return Element("mi", {"class": "macro", "mathvariant": "normal"}, [text[1:]])
    if (element.tag, text) == ("mi", "~"):  # from `\sim`
        text = "∼"
    if alphabet := _ALPHABETS.get(attributes.get("mathvariant", "")):
        del attributes["mathvariant"]
        text = "".join(_in_alphabet(letter, alphabet) for letter in text)
    if element.tag == "mi" and _FUNCTIONS.fullmatch(text):
        attributes["class"] = "function"
    elif element.tag == "mi" and text != written and text.isascii() and text.isalpha():  # from `\mathrm`
        attributes.setdefault("mathvariant", "normal")
    children: list[Node] = [text] if text else [_cleaned(child, depth + 1) for child in element]
    tag = _MISTAGGED.get(text, element.tag) if element.tag in ("mi", "mo") else element.tag
    return Element(tag if tag in _TAGS else "mrow", attributes, children)


def _character(entity: re.Match[str]) -> str:
    code = int(entity[1], 16)
    return entity[0] if 0xD800 <= code <= 0xDFFF else chr(code)
