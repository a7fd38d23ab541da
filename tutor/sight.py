"""Whether the configured model can see pictures.

Servers refuse a picture in many ways, and some drop it and let the model guess. So the model is shown one.
"""

from io import BytesIO

from PIL import Image
from pydantic import BaseModel

from weakspot.home.settings import Settings
from weakspot.tutor.failures import ModelFailure
from weakspot.tutor.model import ask
from weakspot.tutor.tasks import Task, Text

_STRIPES = {"yellow": "#ffe600", "black": "#000000", "green": "#00a000"}
_STRIPE_PIXELS = 112
_INSTRUCTIONS = "Name the colour of each stripe in the picture, from left to right, in one English word each."


class _Stripes(BaseModel):
    colours: list[Text]


def can_see(settings: Settings) -> bool:
    """It takes one small call, with no material. Raises ModelFailure if waiting would help."""

    def is_right(reply: _Stripes) -> bool:
        return len(reply.colours) == len(_STRIPES) and all(
            colour in said.lower() for colour, said in zip(_STRIPES, reply.colours, strict=True)
        )

    task = Task("writing", _INSTRUCTIONS, {}, _Stripes, is_right, reply_tokens=100, pictures=_card())
    try:
        return ask(settings, task)
    except ModelFailure as failure:
        if failure.retry_seconds is not None:
            raise
        return False  # if the picture was not the cause, the next call fails too, and says why


def _card() -> dict[str, bytes]:
    image = Image.new("RGB", (len(_STRIPES) * _STRIPE_PIXELS, 2 * _STRIPE_PIXELS))
    for n, colour in enumerate(_STRIPES.values()):
        image.paste(colour, (n * _STRIPE_PIXELS, 0, (n + 1) * _STRIPE_PIXELS, image.height))
    image.save(data := BytesIO(), "JPEG")
    return {"The picture": data.getvalue()}
