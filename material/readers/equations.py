"""An Office equation as LaTeX that means what Word or PowerPoint shows."""

import re
import unicodedata
from collections.abc import Callable
from itertools import groupby

from lxml.etree import _Element as Element

from weakspot.material.readers.office import MATHS, name_of
from weakspot.material.readers.runs import UNREAD_RUN, Run, Style
from weakspot.material.readers.symbol_fonts import PRIVATE_CODE
from weakspot.material.text import UNREAD, clean, maths

_ESCAPED = {sign: f"\\{sign}" for sign in "%$#&_{} "} | dict.fromkeys("\u2061\u2062\u2063\u2064", "")
_ESCAPED |= {"\\": r"\backslash{}", "^": r"\hat{}", "~": "∼", "ℎ": "h", "\u2003": r"\quad "}
_ESCAPED |= dict.fromkeys("\t\n\u2002\u2004\u2005", r"\ ")
ALPHABETS = {"double-struck": "mathbb", "script": "mathcal", "fraktur": "mathfrak", "bold": "mathbf"}
OPERATORS = {"∑": r"\sum", "∏": r"\prod", "∫": r"\int", "∬": r"\iint", "∭": r"\iiint", "∮": r"\oint"}
OPERATORS |= {"⋃": r"\bigcup", "⋂": r"\bigcap", "⋁": r"\bigvee", "⋀": r"\bigwedge"}
ACCENTS = {"\u0300": "grave", "\u0301": "acute", "\u0302": "hat", "\u0303": "tilde", "\u0306": "breve"}
ACCENTS |= {"\u0307": "dot", "\u0308": "ddot", "\u20db": "dddot", "\u030c": "check", "\u20d7": "vec"}
ACCENTS |= {"\u20d6": "overleftarrow", "\u20e1": "overleftrightarrow", "\u20d1": "vec"}
ACCENTS |= dict.fromkeys("\u0304\u0305¯‾", "overline") | {"⏞": "overbrace", "⏟": "underbrace"}
_FENCES = {"{": r"\{", "}": r"\}", "‖": r"\Vert ", "⌊": r"\lfloor ", "⌋": r"\rfloor ", "⌈": r"\lceil "}
_FENCES |= {"⌉": r"\rceil ", "〖": "", "〗": ""}  # the last two only group
_FENCES |= dict.fromkeys("⟨\u2329\u3008", r"\langle ") | dict.fromkeys("⟩\u232a\u3009", r"\rangle ")
MATRICES = {("(", ")"): "pmatrix", ("[", "]"): "bmatrix", ("|", "|"): "vmatrix", ("{", ""): "cases"}
FUNCTION = re.compile(r"(?:arc)?(?:sin|cos|tan)|(?:sin|cos|tan|cot)h|cot|sec|csc|ln|log|exp|lim|max|min|det")
_ONE_PIECE = re.compile(r"[^\W_]+|.|\\[A-Za-z]+(?: |\{[^{}]*\})|\([^()]*\)")
_WRAPPERS = ("oMath", "e", "num", "den", "sub", "sup", "deg", "lim", "fName", "box")
_REMOVED = ("del", "moveFrom", "Fallback")
_ON = ("", "1", "on", "true")


def equation(element: Element, shown: Callable[[Element], str]) -> Run:
    """The equation, or UNREAD. `shown` gives a run's text, which is empty if it is hidden or struck out."""
    latex = re.sub(r"^(?:\\? )+|(?:\\? )+$", "", _Equation(shown).latex(element))
    if UNREAD in latex or PRIVATE_CODE.search(latex):
        return UNREAD_RUN
    if "$" in latex:  # which would end a formula that is between single dollars
        latex = f"${latex}{'{}' if latex.endswith('$') else ''}$"
    return Run(maths(f"${latex}$") if latex else "", Style(ready=True))


class _Equation:
    def __init__(self, shown: Callable[[Element], str]) -> None:
        self.shown = shown

    def latex(self, element: Element) -> str:
        name = name_of(element)
        if name.endswith("Pr") or name in _REMOVED:
            return ""
        if name == "r":
            return _run(element, self.shown(element))
        runs = [run for run in element.iter(MATHS + "r") if run.findtext(f".//{MATHS}t")]
        if runs and not any(map(self.shown, runs)):  # a struck fraction takes its bar with it
            return ""
        is_removed = element.find(f"*/{MATHS}ctrlPr/{{*}}del") is not None
        if name in _WRAPPERS or is_removed or not str(element.tag).startswith(MATHS):
            return "".join(map(self.latex, element))
        if name in ("m", "eqArr"):
            return self._rows(element, "matrix" if name == "m" else "aligned")
        if name == "d":
            return self._fenced(element)
        return _structure(element, {name_of(child): self.latex(child) for child in element})

    def _cells(self, element: Element) -> list[str]:
        return [self.latex(cell) for cell in element.iterfind(MATHS + "e")]

    def _rows(self, element: Element, environment: str) -> str:
        rows = [" & ".join(self._cells(row)) for row in element.iterfind(MATHS + "mr")]
        # In an array of equations, & lines them up and # sets a number apart.
        rows += [row.replace(r"\&", "&").replace(r"\#", r"\qquad ") for row in self._cells(element)]
        if len(rows) == 1 and environment == "aligned":
            return re.sub(r"(?<!\\)&", "", rows[0]) if r"\begin" not in rows[0] else rows[0]
        lines = r" \\ ".join(f"{{}}{row}" if row.startswith("[") else row for row in rows)
        return rf"\begin{{{environment}}} {lines} \end{{{environment}}}"

    def _fenced(self, element: Element) -> str:
        signs = (_setting(element, "begChr", "("), _setting(element, "endChr", ")"))
        inside = [part for cell in element.iterfind(MATHS + "e") for part in cell.iterchildren(MATHS + "*")]
        inside = [part for part in inside if not name_of(part).endswith("Pr")]
        only = name_of(inside[0]) if len(inside) == 1 else ""
        if only in ("m", "eqArr") and signs in MATRICES:
            return self._rows(inside[0], MATRICES[signs])
        if only == "f" and signs == ("(", ")") and _setting(inside[0], "type") == "noBar":
            return r"\binom" + "".join(f"{{{self.latex(part)}}}" for part in inside[0][-2:])
        opening, closing, between = (
            _FENCES.get(sign, sign) for sign in (*signs, _setting(element, "sepChr", "|"))
        )
        body = between.join(self._cells(element))
        if re.search(r"\\(?:frac|begin|sum|prod|int)", body) and (opening + closing).isascii():
            return rf"\left{opening or '.'}{body}\right{closing or '.'}"
        return opening + body + closing


def _structure(element: Element, parts: dict[str, str]) -> str:
    """A fraction, a root or the like, from the LaTeX of its parts."""

    def part(name: str) -> str:
        return "" if _setting(element, f"{name}Hide", "0") in _ON else parts.get(name, "")

    base, limit = part("e"), part("lim")
    scripts = "".join(f"{sign}{{{part(name)}}}" for sign, name in (("_", "sub"), ("^", "sup")) if part(name))
    match name_of(element):
        case "f":
            return _fraction(part("num"), part("den"), _setting(element, "type"))
        case "sSub" | "sSup" | "sSubSup":
            return (base if _ONE_PIECE.fullmatch(base) else f"{{{base}}}") + scripts
        case "sPre":
            return f"{{}}{scripts}{base}"
        case "rad":
            return rf"\sqrt[{part('deg')}]{{{base}}}" if part("deg") else rf"\sqrt{{{base}}}"
        case "nary":
            sign = _setting(element, "chr") or "∫"
            return f"{OPERATORS.get(sign, sign)}{scripts} {base}"
        case "func":
            return f"{part('fName').rstrip()} {base}" if base[:1].isalnum() else part("fName") + base
        case "limLow" if FUNCTION.fullmatch(base.strip("\\ ")):
            return f"{base.rstrip()}_{{{limit}}}"
        case "limLow":
            return rf"\underset{{{limit}}}{{{base}}}"
        case "limUpp":
            return rf"\overset{{{limit}}}{{{base}}}"
        case "bar":
            return rf"\{'over' if _setting(element, 'pos') == 'top' else 'under'}line{{{base}}}"
        case "acc":
            return _accented(base, _setting(element, "chr") or "\u0302", "over")
        case "groupChr":
            return _grouped(element, base)
        case "borderBox":
            lines = ("strikeH", "strikeV", "strikeBLTR", "strikeTLBR")
            is_cancelled = any(_setting(element, line, "0") in _ON for line in lines)
            return rf"\{'cancel' if is_cancelled else 'boxed'}{{{base}}}"
        case "phant":
            return base if _setting(element, "show") in _ON else ""
    return UNREAD


def _fraction(above: str, below: str, kind: str) -> str:
    if kind == "noBar":
        return rf"\begin{{matrix}} {above} \\ {below} \end{{matrix}}"
    if kind == "lin" and _ONE_PIECE.fullmatch(above) and _ONE_PIECE.fullmatch(below):
        return f"{above}/{below}"
    return rf"\frac{{{above}}}{{{below}}}"


def _accented(base: str, sign: str, side: str) -> str:
    if sign in ACCENTS:
        return rf"\{ACCENTS[sign]}{{{base}}}"
    if sign == "\u033f":
        return rf"\overline{{\overline{{{base}}}}}"
    return UNREAD if unicodedata.combining(sign[0]) else rf"\{side}set{{{escaped(sign)}}}{{{base}}}"


def _grouped(element: Element, base: str) -> str:
    """A brace over or under its base, or an arrow that stays on the line and has the base as its label."""
    sign, is_on_top = _setting(element, "chr") or "⏟", _setting(element, "pos") == "top"
    if sign not in ACCENTS and is_on_top != (_setting(element, "vertJc") == "bot"):
        return rf"\{'under' if is_on_top else 'over'}set{{{base}}}{{{escaped(sign)}}}"
    return _accented(base, sign, "over" if is_on_top else "under")


def _run(run: Element, text: str) -> str:
    if not text:
        return ""
    style, plain = _setting(run, "sty"), clean(text)
    is_upright = style == "p" or next(run.iterancestors(MATHS + "fName"), None) is not None
    if is_upright and FUNCTION.fullmatch(plain):
        return f"\\{plain} "
    if _setting(run, "nor", "0") in _ON and not re.search(r"[%$#&_{}\\^~]", plain):
        return rf"\text{{{plain}}}"
    usual = ALPHABETS.get(_setting(run, "scr")) or ("mathbf" if style in ("b", "bi") else "")
    usual = usual or ("mathrm" if is_upright or _setting(run, "nor", "0") in _ON else "")
    pieces = []
    for alphabet, letters in groupby(text, lambda letter: _alphabet(letter, usual)):
        piece = escaped("".join(letters))
        pieces.append(rf"\{alphabet}{{{piece}}}" if alphabet else piece)
    return "".join(pieces)


def _alphabet(letter: str, usual: str) -> str:
    """The command that draws this letter. PowerPoint says it by the letter's code, and Word by its run."""
    if letter >= "\U0001d400":
        name = unicodedata.name(letter, "").lower()
        return next((command for word, command in ALPHABETS.items() if word in name), "")
    if usual == "mathbf" and letter.isalpha() and not letter.isascii():  # a vector with a Greek name
        return "boldsymbol"
    is_drawn_so = letter.isalpha() or (letter.isdigit() and usual == "mathbb")
    return usual if letter.isascii() and is_drawn_so else ""


def escaped(text: str) -> str:
    return "".join(_ESCAPED.get(sign, sign) for sign in clean(text))


def _setting(element: Element, name: str, default: str = "") -> str:
    """One of the element's own properties. One that is only switched on has an empty value."""
    found = element.find(f"{MATHS}{name_of(element)}Pr/{MATHS}{name}")
    return default if found is None else found.get(MATHS + "val", "")
