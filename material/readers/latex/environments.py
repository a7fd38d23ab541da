"""What LaTeX's environments are for, as their names tell."""

import re

from weakspot.material.blocks import Role

LISTS = re.compile(
    r"itemize|enumerate|description|(?:compact|inpara|aspara)(?:item|enum|desc)|(?:triv)?list|tasks"
    r"|questions|(?:sub)*parts|(?:onepar)?(?:choices|checkboxes)"
)
TABLES = re.compile(r"tabular[xy]?|longtable|tabu|(?:long)?tblr|NiceTabular")
FLOATS = re.compile(r"(?:margin|wrap|sub|sideways|SC)?(?:figure|table)")
DRAWINGS = re.compile(
    r"tikz\w+|(?:ps|pgf)?picture|circuitikz|forest|asy|fmffile|feynman|algorithmic|algorithm"
)
BOXES = re.compile(r"(?:alert|example)?block")
PLAIN = re.compile(r"center|flush\w+|quot\w+|verse|abstract|columns|\w*(?:small|size|large)|\w+env", re.I)
LEFT_OUT = re.compile("thebibliography|titlepage|coverpages")
# The arguments that only lay an environment out.
LAYOUT = {"minipage": "o o o m", "column": "o m", "multicols": "m", "spacing": "m", "otherlanguage": "m"}
LAYOUT |= {
    "adjustwidth": "m m",
    "overlayarea": "m m",
    "textblock": "m (",
    "beamercolorbox": "o m",
    "list": "m m",
}
LAYOUT |= {
    "wrapfigure": "o m o m",
    "wraptable": "o m o m",
    "subfigure": "o m",
    "subtable": "o m",
    "tasks": "(",
}
LAYOUT |= {
    "adjustbox": "m",
    "alignat": "m",
    "IEEEeqnarray": "m",
    "tabularx": "m",
    "tabulary": "m",
    "tabular*": "m",
}

_STATEMENTS = (
    "theorem|lemma|corollary|proposition|definition|axiom|conjecture|claim|fact|example|remark|proof"
)
_PROBLEM = re.compile(r"exercises?|problem|question|homework\w*|aufgabe|übung|exercice|ejercicio", re.I)
_SOLUTION = re.compile(r"solutions?(?:or\w+|box)?|soln?|answer|l(?:ö|oe)sung|corrigé|solución", re.I)


def title_of(name: str) -> str:
    """That of a statement which Beamer or a class provides, or nothing."""
    return name.capitalize() if re.fullmatch(f"(?:{_STATEMENTS})s?", name, re.I) else ""


def role_of(*names: str) -> Role:
    if any(map(_SOLUTION.fullmatch, names)):
        return "solution"
    return "problem" if any(map(_PROBLEM.fullmatch, names)) else ""


def keeps_its_meaning(name: str) -> bool:
    """Whether a document's own definition of it only says how it looks."""
    return bool(title_of(name) or role_of(name) or LISTS.fullmatch(name) or FLOATS.fullmatch(name))
