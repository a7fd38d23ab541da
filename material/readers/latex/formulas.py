"""A document's own macros, worked out in formulas that stand in another format."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from weakspot.material.readers.latex.expansion import Expansion
from weakspot.material.readers.latex.notation import latex_of
from weakspot.material.readers.latex.tokens import NeverClosed
from weakspot.material.text import UNREAD


def formula_expander(definitions: Iterable[str]) -> Callable[[str], str]:
    """Each of the definitions is some text that begins with one."""
    expansion = Expansion()
    for source in definitions:
        with suppress(NeverClosed):  # the prose after it need not be LaTeX
            expansion.of(source)

    def expanded(formula: str) -> str:
        """As it is written, if it can't be worked out."""
        try:
            latex = latex_of(expansion.of(formula))
        except NeverClosed:
            return formula
        return formula if UNREAD in latex else latex

    return expanded
