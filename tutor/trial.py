"""What a learner needs before relying on a model: what would be sent to it, and whether it answers."""

import time

from pydantic import BaseModel

from weakspot.home.errors import Refusal
from weakspot.home.settings import Settings
from weakspot.tutor.clients import ModelFailure
from weakspot.tutor.model import ask

WHAT_IS_SENT = "your points, the passages around them, your answers and your weak spots' notes"


class _Greeting(BaseModel):
    ready: bool


def try_model(settings: Settings) -> float:
    """The seconds that one small call takes. It carries no material."""
    began = time.monotonic()
    try:
        ask(settings, "marking", "Say that you are ready.", {}, _Greeting)
    except ModelFailure as failure:
        raise Refusal("model", f"The model can't be used: {failure}.") from None
    return time.monotonic() - began
