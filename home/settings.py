"""The learner's settings, from settings.toml in the home folder."""

import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from weakspot.home.encoding import decode
from weakspot.home.errors import Refusal
from weakspot.home.messages import about_file
from weakspot.home.places import home_folder

_HOST = re.compile(r"://(\[[^\]]*\]|[^:/]*)")
_THIS_MACHINE = re.compile(r"localhost|127(?:\.\d{1,3}){3}|\[::1\]")
_USUAL_ADDRESS = {"anthropic": "https://api.anthropic.com", "local": "http://127.0.0.1:8080/v1"}


class Settings(NamedTuple):
    provider: str = "none"
    model: str = ""
    url: str = ""
    key_variable: str = ""
    marking: str = "auto"
    probes: str = "3"
    daily_tokens: int = 300_000
    marking_seconds: int = 20
    writing_seconds: int = 300
    similarity: str = "off"
    agreed: tuple[str, ...] = ()  # the hosts that material may be sent to
    pictures: str = "on"

    @classmethod
    def names(cls) -> tuple[str, ...]:
        """The settings that a learner may give a value, as the file spells them."""
        return tuple(name.replace("_", "-") for name in cls._fields if name != "agreed")

    @property
    def address(self) -> str:
        return (self.url or _USUAL_ADDRESS.get(self.provider, "")).rstrip("/")

    @property
    def host(self) -> str:
        return found[1].lower() if (found := _HOST.search(self.address)) else ""

    @property
    def is_on_this_machine(self) -> bool:
        return bool(_THIS_MACHINE.fullmatch(self.host))

    @property
    def needs_agreement(self) -> bool:
        """Whether material would go to a host that the learner has not agreed to."""
        return self.leaves_machine and self.host not in self.agreed

    @property
    def leaves_machine(self) -> bool:
        """Whether material that the model is sent would."""
        # Anthropic's models are never on this machine, so a loopback address for them is a relay.
        stays_here = self.provider == "local" and self.is_on_this_machine
        return self.provider != "none" and not stays_here

    @property
    def sends_pictures(self) -> bool:
        return self.has_model and self.pictures == "on"

    @property
    def has_model(self) -> bool:
        return self.provider != "none" and not self.needs_agreement

    @property
    def marker(self) -> str:
        """Who marks an answer: `model`, `suggest` or `self`."""
        if not self.has_model:
            return "self"
        if self.marking != "auto":
            return self.marking
        return "suggest" if self.provider == "local" else "model"  # small models pass wrong answers

    def probes_another(self, probed: int) -> bool:
        """Whether a session that has probed so many points may probe one more."""
        return self.probes == "all" or (self.probes != "none" and probed < int(self.probes))


def settings_file() -> Path:
    return home_folder() / "settings.toml"


def settings_text() -> str:
    """The text of the settings file, or nothing if there is none."""
    try:
        return decode(settings_file().read_bytes()).text.replace("\xa0", " ")  # as pasted from a web page
    except (FileNotFoundError, NotADirectoryError):
        return ""
    except (OSError, UnicodeError) as error:
        cause = error.strerror if isinstance(error, OSError) else "it is not UTF-8"
        raise Refusal(
            "bad-setting", about_file(settings_file(), f"can't be read ({cause}); mend or delete it", 1)
        ) from None


def load_settings() -> Settings:
    """The settings. Raises Refusal with the line of a mistake."""
    if not (text := settings_text()):
        return Settings()
    try:
        values = tomllib.loads(text)
    except (ValueError, RecursionError) as error:  # an endless number or nesting is no TOMLDecodeError
        line = int(found[1]) if (found := re.search(r"line (\d+)", str(error))) else 1
        cause = f"this is not TOML ({str(error).partition(' (at')[0].lower()})"
        fix = 'write lines like probes = "all"'
        raise Refusal("bad-setting", about_file(settings_file(), f"{cause}; {fix}", line)) from None
    return settings_from(values, text)


def settings_from(values: Mapping[str, object], text: str = "") -> Settings:
    """The settings with these values, which came from this text if from a file. Raises Refusal."""
    from pydantic_core import SchemaValidator, ValidationError  # here, since many learners have no settings

    from weakspot.home.settings_schema import SCHEMAS

    fields = {}
    for key, value in values.items():
        if (name := key.replace("-", "_")) not in SCHEMAS:
            raise _refusal(key, f"there is no setting {key}; there are {', '.join(Settings.names())}", text)
        schema, wanted = SCHEMAS[name]
        try:
            if (typed := _as_typed(value)) != "":  # an empty value stands for the default
                fields[name] = SchemaValidator(schema).validate_python(typed)
        except ValidationError:  # the value is never repeated, since it may be a key
            raise _refusal(key, f"{key} must be {wanted}", text) from None
    return Settings(**fields)


def _as_typed(value: object) -> object:
    """A value as `weakspot config` would be given it, so that both are held to one rule."""
    if isinstance(value, bool):
        return "on" if value else "off"
    return value if isinstance(value, list) else str(value).strip()


def _refusal(key: str, cause: str, text: str) -> Refusal:
    """A refusal that names the key's line, if the text has one."""
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip(' \t"[').startswith(key):
            return Refusal("bad-setting", about_file(settings_file(), cause, number))
    return Refusal("bad-setting", cause)


def usable_settings() -> tuple[Settings, str]:
    """For work that goes on without a model: if the file is damaged, settings with none, and the reason."""
    try:
        return load_settings(), ""
    except Refusal as refusal:
        return Settings(), refusal.in_both_forms
