"""Whether a model can be used, for work that goes on without one."""

from typing import NamedTuple

from weakspot.home.errors import Refusal
from weakspot.home.settings import Settings, load_settings


class ModelAccess(NamedTuple):
    settings: Settings
    trouble: str = ""  # why the settings file can't be read


def model_access() -> ModelAccess:
    """The settings or, if their file is damaged, settings with no model and the reason."""
    try:
        return ModelAccess(load_settings())
    except Refusal as refusal:
        return ModelAccess(Settings(), refusal.message)
