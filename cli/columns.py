"""Text laid out for the terminal's width. In a pipe nothing is wrapped."""

import shutil
import sys

from weakspot.cli import layout

_WIDEST = 110
_NARROWEST_COLUMN = 28


def labelled(label: str, text: str, indent: str = "") -> str:
    wrapped = map(
        layout.unstyled, layout.wrap(layout.styled(text), max(_width() - len(label), _NARROWEST_COLUMN))
    )
    return label + f"\n{indent or ' ' * len(label)}".join(
        wrapped if sys.stdout.isatty() else text.split("\n")
    )


def side_by_side(left: str, right: str) -> str:
    """One above the other where there is no room."""
    width = (_width() - 5) // 2
    if not sys.stdout.isatty() or width < _NARROWEST_COLUMN:
        return "\n".join(labelled("  ", text.replace("\n", ": ", 1)) for text in (left, right))
    one, other = (layout.wrap(layout.styled(text), width) for text in (left, right))
    return "\n".join(f"  {layout.unstyled(line)}" for line in layout.side_by_side(one, other, width))


def _width() -> int:
    return min(shutil.get_terminal_size().columns, _WIDEST) - 1
