"""Find the LaTeX formulas that are typed into Markdown or a web page."""

import re
from collections.abc import Callable

from weakspot.material.text import maths
from weakspot.trackers.markup import MATHS

_SPAN_LIMIT = "{1,4000}?"  # so that an opener with no closer can't make a search quadratic
# What Pandoc would not take for a formula, though it can be nothing else: H$_2$O, or $ x + \alpha $. It holds
# a TeX command and no two words running, which keeps out prices and a shell's variables.
_PLAINLY_TEX = (
    r"\$(?:[_^](?:\w|\{[^$`{}\s]{1,20}\})"
    r"|(?![^$]{0,200}?(?<![\\\w])[A-Za-z]{2,},?\s+[A-Za-z]{2,}|\d|[A-Z_]{2})(?=[^$]{0,200}?\\[A-Za-z]{2})"
    r"(?:[^$`\n]|\n(?!\s*(?:\n|[>*#|-] ))){1,200}(?<!\\)(?!(?<=\s)\$\w))\$(?!\$)"
)

MATHS_REWRITES: list[tuple[str, Callable[[str], str]]] = [
    (rf"\$\$(?s:.{_SPAN_LIMIT})\$\$|{MATHS}", maths),
    (rf"(?<![\w$\\]){_PLAINLY_TEX}(?!\d)", lambda text: maths(f"${text[1:-1].strip()}$")),
    (rf"(?<![$\\]){_PLAINLY_TEX}", lambda text: maths(rf"\({text[1:-1].strip()}\)")),  # it touches a word
    (r"\\\((?=[^\n]*?[\\^_=])[^\n]+?\\\)", lambda text: maths(f"${text[2:-2].strip()}$")),
    (rf"^[ \t]*\\\[(?s:.{_SPAN_LIMIT})\\\][ \t]*$", lambda text: maths(f"$${text.strip()[2:-2]}$$")),
    (
        rf"\\begin\{{(?P<env>(?:equation|align|gather)\*?)\}}(?s:.{_SPAN_LIMIT})\\end\{{(?P=env)\}}",
        lambda text: maths(f"$${text}$$"),
    ),
]
# Outside Markdown, a backslash before a bracket is no escape.
_BRACKETED_MATHS: list[tuple[str, Callable[[str], str]]] = [
    (rf"\\\((?s:.{_SPAN_LIMIT})\\\)", lambda text: maths(f"${text[2:-2].strip()}$")),
    (rf"(?<!\\)\\\[(?s:.{_SPAN_LIMIT})\\\]", lambda text: maths(f"$${text[2:-2]}$$")),
]


def with_maths(text: str) -> str:
    """Text from another format, with the LaTeX that it holds set apart."""
    for pattern, change in (*_BRACKETED_MATHS, *MATHS_REWRITES) if "$" in text or "\\" in text else ():
        for found in reversed(list(re.finditer(pattern, text, re.M))):
            text = text[: found.start()] + change(found[0]) + text[found.end() :]
    return text
