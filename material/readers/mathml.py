"""MathML as LaTeX that means what a browser shows."""

import re
import unicodedata
from itertools import groupby

from lxml.html import HtmlElement

from weakspot.material.readers.equations import ACCENTS, ALPHABETS, FUNCTION, MATRICES, OPERATORS, escaped
from weakspot.material.text import UNREAD, clean, unwrapped

_GROUPS = ("math", "mrow", "mstyle", "mpadded", "mtd")
_TOKENS = ("mi", "mn", "mo", "mtext", "ms")
_BLANK = ("mphantom", "none", "maligngroup", "malignmark")
_ACCENTS = ACCENTS | {"^": "hat", "ˆ": "hat", "~": "tilde", "˜": "tilde", "→": "vec", "˙": "dot", "¨": "ddot"}
_ACCENTS |= {"ˇ": "check", "―": "overline", "_": "overline"}
_ENCLOSURES = {"box": "boxed", "roundedbox": "boxed", "radical": "sqrt", "top": "overline"}
_ENCLOSURES |= dict.fromkeys(("updiagonalstrike", "downdiagonalstrike", "horizontalstrike"), "cancel")
_ONE_PIECE = re.compile(r"[^\W_]|[\d.]+|.|\\[A-Za-z]+(?: |\{[^{}]*\})|\([^()]*\)")


def latex_of(math: HtmlElement) -> str:
    """The author's own TeX if the element has it. Empty if a part of the formula can't be read."""
    for annotation in math.iter():
        is_tex = re.search(r"(?i)(?:\b|la)tex\b", annotation.get("encoding", "TeX"))
        if _name(annotation) == "annotation" and is_tex and _is_of_the_whole(annotation, math):
            return unwrapped(clean(annotation.text or ""))
    # Alternative text may be TeX, but may as well be words for a screen reader.
    if not len(math) or "\\" in math.get("alttext", ""):
        return unwrapped(clean(math.get("alttext") or math.text or ""))
    latex = re.sub(r"^(?:\\? )+|(?:\\? )+$", "", _latex(math))
    return "" if re.search(f"[{UNREAD}\ue000-\uf8ff]", latex) else latex


def _name(element: HtmlElement) -> str:
    return str(element.tag).rpartition(":")[2]


def _is_of_the_whole(annotation: HtmlElement, math: HtmlElement) -> bool:
    return (len(math) == 1 and annotation.getparent() is math[0]) or annotation.getparent() is math


def _latex(element: HtmlElement) -> str:
    name = _name(element)
    if name in _TOKENS:
        return UNREAD if len(element) else _token(element, name)
    if name in _BLANK:
        return ""
    if (element.text or "").strip() or any((child.tail or "").strip() for child in element):
        return UNREAD
    if name == "mtable":
        return _table(element, "matrix")
    children = [child for child in element if not _name(child).startswith("annotation")]
    opens = name in _GROUPS and len(children) in (2, 3) and _name(children[0]) == "mo"
    if (opens or name == "mfenced") and (whole := _bracketed(element, children)):
        return whole
    parts = [_latex(child) for child in children]
    match name, parts:
        case "mspace", _:
            return (
                ""
                if re.match(r"-|negative|0(?![.\d])", element.get("width", "0"))
                else "\\ " + "".join(parts)
            )
        case "semantics", [shown, *_]:
            return shown
        case "msqrt", _:
            return rf"\sqrt{{{''.join(parts)}}}"
        case "mroot", [base, degree]:
            return rf"\sqrt[{degree}]{{{base}}}"
        case "mfrac", [above, below]:
            return _stack(above, below) if _has_no_bar(element) else rf"\frac{{{above}}}{{{below}}}"
        case "menclose", _ if command := _ENCLOSURES.get(element.get("notation", "")):
            return rf"\{command}{{{''.join(parts)}}}"
        case "mfenced", _:
            return _fenced(element, parts)
        case "mmultiscripts", [base, *_]:
            return _with_many_scripts(base, children[1:], parts[1:])
    return "".join(parts) if name in _GROUPS else _with_scripts(name, children, parts)


def _token(element: HtmlElement, name: str) -> str:
    written = " ".join((element.text or "").split())
    text, variant = clean(written), element.get("mathvariant", "")
    if name in ("mtext", "ms"):
        spaced = re.sub(r"\s+", " ", clean(element.text or "")) if name == "mtext" else f'"{text}"'
        pieces = groupby(spaced, lambda sign: sign == " " or escaped(sign) == sign)
        return "".join(
            rf"\text{{{''.join(run)}}}" if plain else escaped("".join(run)) for plain, run in pieces
        )
    if text in OPERATORS or FUNCTION.fullmatch(text):
        return OPERATORS.get(text, f"\\{text}") + " "
    if len(written) == 1 and written >= "\U0001d400":
        variant = unicodedata.name(written, "").lower()
    alphabet = next((command for word, command in ALPHABETS.items() if word in variant), "")
    if not alphabet and text.isascii() and text.isalpha() and (len(text) > 1 or variant == "normal"):
        alphabet = "mathrm"
    return rf"\{alphabet}{{{escaped(text)}}}" if alphabet else escaped(text)


def _with_scripts(name: str, children: list[HtmlElement], parts: list[str]) -> str:
    match name, parts:
        case "msub", [base, below]:
            return _scripted(base, below, "")
        case "msup", [base, above]:
            return _scripted(base, "", above)
        case "msubsup", [base, below, above]:
            return _scripted(base, below, above)
        case "mover", [base, _] if (sign := children[1].text_content().strip()) in _ACCENTS:
            return rf"\{_ACCENTS[sign]}{{{base}}}"
        case "munder", [base, _] if (sign := children[1].text_content().strip()) in _ACCENTS:
            command = _ACCENTS[sign].replace("overline", "underline")
            return rf"\{command}{{{base}}}" if "under" in command else _with_limits(base, parts[1], "")
        case "mover", [base, above]:
            return _with_limits(base, "", above)
        case "munder", [base, below]:
            return _with_limits(base, below, "")
        case "munderover", [base, below, above]:
            return _with_limits(base, below, above)
    return UNREAD


def _scripted(base: str, below: str, above: str) -> str:
    scripts = "".join(f"{sign}{{{script}}}" for sign, script in (("_", below), ("^", above)) if script)
    return (base.rstrip() if _ONE_PIECE.fullmatch(base) and base != "\\ " else f"{{{base}}}") + scripts


def _with_limits(base: str, below: str, above: str) -> str:
    if re.fullmatch(r"\\[a-z]+ ", base):  # such as a sum or a limit
        return _scripted(base, below, above) + " "
    base = rf"\underset{{{below}}}{{{base}}}" if below else base
    return rf"\overset{{{above}}}{{{base}}}" if above else base


def _with_many_scripts(base: str, children: list[HtmlElement], parts: list[str]) -> str:
    """Pairs of scripts after the base, and then pairs before it, as an isotope has."""
    names = [_name(child) for child in children]
    at = names.index("mprescripts") if "mprescripts" in names else len(names)
    after, before = parts[:at], parts[at + 1 :]
    if len(after) not in (0, 2) or len(before) not in (0, 2):
        return UNREAD
    return (_scripted("", *before) if before else "") + (_scripted(base, *after) if any(after) else base)


def _has_no_bar(fraction: HtmlElement) -> bool:
    return bool(re.fullmatch(r"0(?:\.0*)?[a-z%]*", fraction.get("linethickness", "")))


def _stack(above: str, below: str) -> str:
    return rf"\begin{{matrix}} {above} \\ {below} \end{{matrix}}"


def _bracketed(element: HtmlElement, children: list[HtmlElement]) -> str:
    """A matrix, a set of cases or a binomial coefficient, if that is what the brackets make."""
    if _name(element) == "mfenced":
        signs, inside = (element.get("open", "("), element.get("close", ")")), children
    else:
        closing = children[2].text_content().strip() if len(children) == 3 else ""
        signs, inside = (children[0].text_content().strip(), closing), children[1:2]
    if len(inside) == 1 and _name(inside[0]) == "mtable" and signs in MATRICES:
        return _table(inside[0], MATRICES[signs])
    if len(inside) == 1 and _has_no_bar(inside[0]) and signs == ("(", ")") and len(inside[0]) == 2:
        return r"\binom" + "".join(f"{{{_latex(part)}}}" for part in inside[0])
    return ""


def _fenced(element: HtmlElement, parts: list[str]) -> str:
    signs = "".join(element.get("separators", ",").split())
    body = "".join(escaped(signs[:n][-1:]) + part for n, part in enumerate(parts))
    return escaped(element.get("open", "(")) + body + escaped(element.get("close", ")"))


def _table(table: HtmlElement, environment: str) -> str:
    if any(_name(row) not in ("mtr", "mlabeledtr") for row in table):
        return UNREAD
    rows = [" & ".join(map(_latex, row[_name(row) == "mlabeledtr" :])) for row in table]
    lines = r" \\ ".join(f"{{}}{row}" if row.startswith("[") else row for row in rows)
    return rf"\begin{{{environment}}} {lines} \end{{{environment}}}"
