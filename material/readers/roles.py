"""The part that a box plays in a book, by what its markup calls it."""

import re

from weakspot.material.blocks import Role

_ROLES: list[tuple[Role, str]] = [
    ("solution", r"solution|answer|success"),
    ("aside", r"abstract|objectives|questions|title|prereq\w*|instructor|toc|footer|checklist"),
    ("problem", r"problem|exercise|challenge|question|quiz|faq"),
    ("box", r"callout|note|spoiler|keypoints|tip|warning|info|sidebar|discussion"),
]
_SOLUTION_ID = re.compile(
    r"(?:accordion|collapse|toggle|show|hidden|sample|model|ex(?:ercise|ample)?|prob(?:lem)?|q(?:uestion)?|task"
    r"|[\W\d_])*solutions?(?:[\W_]*\d.*|[\W_]*(?:box|text|body|content))?|.*\d[a-z]?[\W_]*solutions?",
    re.I,
)
_INVITES = r"(?:show|see|view|reveal|click|tap|expand|open|check|toggle)\b"
_SOLUTION_LABEL = re.compile(
    rf"\W*(?:{_INVITES}.*|(?:(?:the|an?|model|sample|worked|suggested|possible|correct|full|short|my|our|hint"
    r"|and|exercise|problem|question|\w*\d\w*)\W+)*)(?:solution|answer)s?\b(?! [a-z]+$).*",
    re.I,
)
_CONTROL_LABEL = re.compile(rf"\W*(?:{_INVITES}.*|hints?|details|more|spoilers?|)\W*", re.I)


def role_of(attributes: str) -> Role:
    return next((role for role, names in _ROLES if re.search(rf"\b(?:{names})\b", attributes, re.I)), "")


def names_a_solution(element_id: str) -> bool:
    """As `solution-3` does, and `buffer-solution` or `resolution` does not."""
    return "solution" in element_id.lower() and bool(_SOLUTION_ID.fullmatch(element_id[:80]))


def offers_a_solution(label: str) -> bool:
    """Whether a fold's label says that an answer is inside, as "Buffer solution" does not."""
    return bool(_SOLUTION_LABEL.fullmatch(" ".join(label.split())[:80]))


def is_only_a_control(label: str) -> bool:
    """Whether a fold's label says nothing of the subject."""
    return offers_a_solution(label) or bool(_CONTROL_LABEL.fullmatch(" ".join(label.split())[:80]))
