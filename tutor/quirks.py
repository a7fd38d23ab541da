"""What a model needs, learned from its server's answers, since a list of models would go stale."""

import re
import threading
from collections.abc import Container
from enum import Enum, auto

from weakspot.home.settings import Settings
from weakspot.tutor.failures import ModelFailure, ServerError


class Quirk(Enum):
    NEEDS_MAX_COMPLETION_TOKENS = auto()
    TAKES_NO_TEMPERATURE = auto()
    TAKES_NO_STRICT = auto()
    NEEDS_SOME_EFFORT = auto()
    TAKES_NO_EFFORT = auto()
    THINKS = auto()


class QuirkFound(ModelFailure):
    """A failure that the same task may not meet once the request allows for the quirk."""

    def __init__(self, cause: str, quirk: Quirk, *, tokens: int = 0) -> None:
        super().__init__(cause, tokens=tokens)
        self.quirk = quirk


_NAMES_EFFORT = r"effort|(think|reasoning) value|support thinking"
# The order matters: a server that rejects an effort of "none" is offered "low" before it is sent none at all.
_SIGNS = {
    Quirk.NEEDS_MAX_COMPLETION_TOKENS: r"max_completion_tokens",
    Quirk.TAKES_NO_TEMPERATURE: r"temperature",
    Quirk.TAKES_NO_STRICT: r"\bstrict\b",
    Quirk.NEEDS_SOME_EFFORT: _NAMES_EFFORT,
    Quirk.TAKES_NO_EFFORT: _NAMES_EFFORT,
}

_learned: dict[tuple[str, str, str], frozenset[Quirk]] = {}
_learning = threading.Lock()


def quirk_named(error: ServerError, possible: Container[Quirk]) -> Quirk | None:
    """The first of the possible quirks whose field the server objects to, or None."""
    if error.status not in (400, 422) or error.is_too_large:
        return None
    named = (quirk for quirk, sign in _SIGNS.items() if re.search(sign, error.words, re.IGNORECASE))
    return next((quirk for quirk in named if quirk in possible), None)


def known_quirks(settings: Settings) -> frozenset[Quirk]:
    return _learned.get(_model(settings), frozenset())


def learn_quirk(settings: Settings, quirk: Quirk) -> None:
    with _learning:
        _learned[_model(settings)] = known_quirks(settings) | {quirk}


def _model(settings: Settings) -> tuple[str, str, str]:
    return settings.provider, settings.address, settings.model
