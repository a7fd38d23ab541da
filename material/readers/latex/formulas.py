"""A document's own macros, worked out in formulas that stand in another format."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from weakspot.material.limits import CannotRead
from weakspot.material.readers.latex.expansion import Expansion
from weakspot.material.readers.latex.notation import latex_of


def formula_expander(definitions: Iterable[str]) -> Callable[[str], str]:
    """Each of the definitions is some text that begins with one."""
    expansion = Expansion()
    for source in definitions:
        with suppress(CannotRead):  # the prose after it need not be LaTeX
            expansion.of(source)
    return lambda formula: latex_of(expansion.of(formula))
