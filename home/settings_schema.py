"""What each setting may be. It is apart from `settings.py` because pydantic is slow to import."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

_AnyCase = BeforeValidator(lambda value: value.lower() if isinstance(value, str) else value)


class _SettingsFile(BaseModel):
    """Each description finishes the sentence "… must be"."""

    model_config = ConfigDict(extra="forbid")

    provider: Annotated[Literal["none", "anthropic", "local"] | None, _AnyCase] = Field(
        None, description="none, anthropic or local"
    )
    model: str | None = Field(None, pattern=r"^\S*$", description="the model's name")
    url: str | None = Field(
        None,
        pattern=r"^(?i:https?)://(?:[\w.-]+|\[[\da-fA-F:]+\])(?::\d{1,5})?(?:/[^\s?#@]*)?$",
        description="an address such as http://127.0.0.1:11434/v1, with no key in it",
    )
    key_variable: str | None = Field(
        None,
        pattern=r"^[A-Z][A-Z0-9_]{0,60}$",
        description="the name of an environment variable, and not the key itself",
    )
    marking: Annotated[Literal["auto", "model", "suggest", "self"] | None, _AnyCase] = Field(
        None, description="auto, model, suggest or self"
    )
    probes: Annotated[str | None, _AnyCase] = Field(
        None, pattern=r"^(?:all|none|[0-9]{1,3})$", description="all, none or a number of points"
    )
    daily_tokens: int | None = Field(None, ge=0, lt=10**12, description="a number of tokens")
    marking_seconds: int | None = Field(None, ge=1, le=999, description="a number of seconds, from 1 to 999")
    writing_seconds: int | None = Field(
        None, ge=1, le=9999, description="a number of seconds, from 1 to 9999"
    )
    similarity: Annotated[Literal["on", "off"] | None, _AnyCase] = Field(None, description="on or off")
    agreed: list[str] | None = Field(None, description='a list of hosts, such as ["api.anthropic.com"]')


class BadSetting(ValueError):
    """A setting that does not exist, or has a wrong value."""

    def __init__(self, key: str, wanted: str | None) -> None:
        self.key = key  # as it was written
        self.wanted = wanted  # None if there is no such setting


def validated(values: Mapping[str, Any]) -> dict[str, Any]:
    """The settings that are given, by field name and each with its type. Raises BadSetting."""
    keys = {key.replace("-", "_"): key for key in values}
    given = {name: _as_typed(values[key]) for name, key in keys.items()}
    known = _SettingsFile.model_fields
    given = {name: value for name, value in given.items() if value != "" or name not in known}
    try:
        return _SettingsFile.model_validate(given).model_dump(exclude_unset=True)
    except ValidationError as error:
        name = str(error.errors()[0]["loc"][0])
        raise BadSetting(keys[name], known[name].description if name in known else None) from None


def _as_typed(value: object) -> object:
    """A value as `weakspot config` would be given it, so that both are held to one rule."""
    if isinstance(value, bool):
        return "on" if value else "off"
    return value if isinstance(value, list) else str(value).strip()
