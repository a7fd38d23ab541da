"""A theorem or a definition that the markup sets apart, in any format."""

import re
from collections.abc import Sequence

from weakspot.material.blocks import Block, Zone
from weakspot.material.text import EMPHASISED, UNREAD, bare, unemphasised

_DEFINITION = re.compile(r"d[eé]f(?:n|i\w*)?", re.I)
_STATED = re.compile(
    r"th[eé]or[eè]me?|teorema|thm|satz|lemm[ae]|lema?|[ck]oroll?a\w+|cor|propos\w+|prop|axiom\w?|postulate|law"
    r"|principle|rule|property|conjecture",
    re.I,
)


def is_stated(kind: str) -> bool:
    """Whether a learner is to know such a thing by its name, as they are not an example or a remark."""
    return bool(_DEFINITION.fullmatch(kind) or _STATED.fullmatch(kind))


def as_statement(kind: str, name: str, body: Sequence[Block], line: int) -> list[Block]:
    """A term in a box, with all the body nested under it. Nothing if it has no name to be asked by.

    A definition without a name takes that of the one term which it stresses.
    """
    is_definition = bool(_DEFINITION.fullmatch(kind))
    stressed = {unemphasised(term) for block in body for term in re.findall(EMPHASISED, block.text)}
    if not name and is_definition and len(stressed) == 1:
        name = stressed.pop()
    is_named = re.search(r"[^\W\d]{2}", re.sub(r"\[.*\]", "", bare(name))) and UNREAD not in name
    if not (body and is_named and is_stated(kind)) or any(
        block.zone.role not in ("", "box") for block in body
    ):
        return []
    zone, level = Zone("box", line), body[0].level - bool(body[0].marker and body[0].level)
    title = f"{'Definition' if is_definition else kind.capitalize()} ({name})"
    term = Block("term", line, title, level, zone=zone, section=body[0].section)
    return [term, *(block._replace(level=block.level + 1, zone=zone) for block in body)]
