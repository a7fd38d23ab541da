"""The prose of a LaTeX file, by striking out its commands. Formulas are not compared, since macros change them."""

import re

from extractors import Piece

_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
_OPTIONS = r"(?:\[[^\[\]]*\]|<[^<>\n]*>)*"
_NO_PROSE = re.compile(
    r"\\[\\%$&#_]|%[^\n]*|\A.*?\\begin\{document\}|\$\$.*?\$\$|\$.*?\$|\\\[.*?\\\]|\\\(.*?\\\)"
    r"|\\begin\{(?P<maths>(?:equation|align|eqnarray|gather|multline)\*?)\}.*?\\end\{(?P=maths)\}"
    rf"|\\(?:(?:re)?new(?:command|environment|theorem)|setlength|begin\{{tabular\w*\}})(?:{_OPTIONS}{_GROUP})+"
    rf"|\\(?:label|\w*ref|\w*cite\w*|include\w*|input\w*|index|[hv]space|\w*color|c(?:mid)?(?:rule|line))\*?{_OPTIONS}{_GROUP}",
    re.S,
)
_DRAWN = re.compile(r"\\begin\{(\w*figure\*?|tikzpicture)\}.*?\\end\{\1\}", re.S)
_COMMAND = re.compile(rf"\\(?:begin|end)\{{[^{{}}]*\}}{_OPTIONS}|\\[a-zA-Z]+\*?{_OPTIONS}")
_ACCENT = re.compile(r"""\\["'`^~=.-]\{?(\w?)\}?""")


def latex_pieces(file):
    source = _NO_PROSE.sub(_blank, file.read_text("utf-8", "replace"))
    yield from (_piece(found, may_be_named=True) for found in _DRAWN.finditer(source))
    paragraphs = re.finditer(r"(?:.*\S.*\n?)+", _DRAWN.sub(_blank, source))
    # A command may be one that Weakspot does not know.
    yield from (_piece(found, may_be_named="\\" in found[0]) for found in paragraphs)


def _blank(found):
    return " " + "\n" * found[0].count("\n")


def _piece(found, *, may_be_named):
    first = found.string.count("\n", 0, found.start()) + 1
    text = _COMMAND.sub(" ", _ACCENT.sub(r"\1", found[0]))
    return Piece(text, range(first, first + found[0].count("\n") + 1), may_be_named)
