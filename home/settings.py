"""The learner's settings. Every turn reads them, so this uses the standard library alone."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from weakspot.home.encoding import decode
from weakspot.home.errors import Refusal
from weakspot.home.places import home_folder

_ADDRESS = r"https?://(?P<host>[\w.-]+|\[[\da-fA-F:]+\])(?::\d{1,5})?(?:/[^\s?#@]*)?"
_THIS_MACHINE = re.compile(r"localhost|127(?:\.\d{1,3}){3}|\[::1\]")
_USUAL_ADDRESS = {"anthropic": "https://api.anthropic.com", "local": "http://127.0.0.1:8080/v1"}
# For each setting, the form of its value, and how to say that.
FORMS = {
    "provider": ("none|anthropic|local", "none, anthropic or local"),
    "model": (r"\S*", "the model's name"),
    "url": (f"|{_ADDRESS}", "an address such as http://127.0.0.1:11434/v1, with no key in it"),
    "key-variable": (r"|[A-Z][A-Z0-9_]{0,60}", "the name of an environment variable, and not the key itself"),
    "marking": ("auto|model|suggest|self", "auto, model, suggest or self"),
    "probes": (r"all|none|[0-9]{1,3}", "all, none or a number of points"),
    "daily-tokens": (r"[0-9]{1,12}", "a number of tokens"),
    "marking-seconds": (r"[1-9][0-9]{0,2}", "a number of seconds, from 1 to 999"),
    "writing-seconds": (r"[1-9][0-9]{0,3}", "a number of seconds, from 1 to 9999"),
    "similarity": ("on|off", "on or off"),
}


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

    @property
    def address(self) -> str:
        return (self.url or _USUAL_ADDRESS.get(self.provider, "")).rstrip("/")

    @property
    def host(self) -> str:
        return found["host"].lower() if (found := re.fullmatch(_ADDRESS, self.address)) else ""

    @property
    def is_on_this_machine(self) -> bool:
        return bool(_THIS_MACHINE.fullmatch(self.host))

    @property
    def needs_agreement(self) -> bool:
        """Anthropic's models are never on this machine, so a loopback address for them is a relay."""
        stays_here = self.provider == "local" and self.is_on_this_machine
        return self.provider != "none" and not stays_here and self.host not in self.agreed

    @property
    def has_model(self) -> bool:
        return self.provider != "none" and not self.needs_agreement

    @property
    def marker(self) -> str:
        """`model`, `suggest` or `self`. Small models pass wrong answers, so a local one only suggests."""
        if not self.has_model:
            return "self"
        return self.marking if self.marking != "auto" else "suggest" if self.provider == "local" else "model"

    def probes_another(self, probed: int) -> bool:
        return self.probes == "all" or (self.probes != "none" and probed < int(self.probes))


def settings_file() -> Path:
    return home_folder() / "settings.toml"


def settings_text() -> str:
    try:
        return decode(settings_file().read_bytes()).text.replace("\xa0", " ")  # as pasted from a web page
    except (FileNotFoundError, NotADirectoryError):
        return ""
    except (OSError, UnicodeError) as error:
        cause = error.strerror if isinstance(error, OSError) else "it is not UTF-8"
        raise Refusal(
            "bad-setting", f"{settings_file()}:1: can't be read ({cause}); mend or delete it"
        ) from None


def load_settings() -> Settings:
    if not (text := settings_text()):
        return Settings()
    import tomllib

    try:
        return settings_from(tomllib.loads(text), text)
    except (ValueError, RecursionError) as error:  # an endless number or nesting is no TOMLDecodeError
        line = found[1] if (found := re.search(r"line (\d+)", str(error))) else 1
        cause = f"this is not TOML ({str(error).partition(' (at')[0].lower()})"
        raise Refusal(
            "bad-setting", f'{settings_file()}:{line}: {cause}; write lines like probes = "all"'
        ) from None


def settings_from(values: Mapping[str, Any], text: str = "") -> Settings:
    """A wrong value is never repeated in the message, since it may be a key."""
    fields: dict[str, Any] = {}
    for key, value in values.items():
        name = key.replace("-", "_")
        form, wanted = FORMS.get(key.replace("_", "-"), ("", ""))
        written = ("on" if value else "off") if isinstance(value, bool) else str(value)
        if key == "agreed" and isinstance(value, list):
            fields[key] = tuple(map(str, value))
        elif form and not written:
            continue  # as `weakspot config` has it, an empty value is the default
        elif form and (found := re.fullmatch(form, written) or re.fullmatch(form, written.strip().lower())):
            fields[name] = type(Settings._field_defaults[name])(found[0])
        else:
            line = next(
                (n for n, line in enumerate(text.split("\n"), 1) if line.strip(' \t"[').startswith(key)), 0
            )
            cause = (
                f"{key} must be {wanted}"
                if form
                else f"there is no setting {key}; there are {', '.join(FORMS)}"
            )
            raise Refusal("bad-setting", f"{settings_file()}:{line}: {cause}" if line else cause)
    return Settings(**fields)
