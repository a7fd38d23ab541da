"""The learner's settings: the model, the agreement to send material to it, and trying it out."""

import os
import threading
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import tomlkit
from pydantic import BaseModel
from tomlkit.exceptions import TOMLKitError

from weakspot.home.errors import Refusal
from weakspot.home.messages import arising_in
from weakspot.home.settings import Settings, load_settings, settings_file, settings_from, settings_text
from weakspot.tutor import similarity
from weakspot.tutor.clients import USUAL_MODEL
from weakspot.tutor.failures import ModelFailure
from weakspot.tutor.model import ask
from weakspot.tutor.tasks import Task
from weakspot.tutor.usage import tokens_today
from weakspot.writer.disk import make_folder, replace_file

SETTING_NAMES = Settings.names()
WHAT_IS_SENT = (
    "your points, the passages around them, your answers, your weak spots' notes, past papers with "
    "their figures and, when you build a subject, the text and the pictures of its course"
)

_OF_ONE_PROVIDER = ("url", "model", "key-variable")
_writing = threading.Lock()  # the settings file has no lock of its own


class SettingsReport(NamedTuple):
    file: Path
    settings: Settings
    chosen: dict[str, str]  # by the names that a learner types
    in_effect: dict[str, str]  # the same, with what an empty value or `auto` comes to
    usual_model: str
    leaves_machine: bool  # whether material would, and so needs an agreement
    unset_variable: str | None  # that should hold the model's key, and does not
    tokens_today: int


class _Greeting(BaseModel):
    ready: bool


def current_settings() -> SettingsReport:
    return _report(load_settings())


def default_settings() -> SettingsReport:
    return _report(Settings())


def update_settings(changes: Mapping[str, str]) -> SettingsReport:
    """An empty value brings back the default. Turning similarity on downloads its model."""
    values = {name: value.strip() for name, value in changes.items()}
    if "daily-tokens" in values:
        values["daily-tokens"] = values["daily-tokens"].replace(",", "")
    if values.get("similarity") == "on":
        similarity.fetch_model()
    with _writing:
        return _report(change_settings(values))


def agree_to_send(host: str) -> SettingsReport:
    """The caller names the host, so that an agreement can't count for one that the learner never saw."""
    with _writing:
        settings = load_settings()
        if not (host or settings.host):
            raise Refusal("no-model", "there is no host to agree to; set a provider first")
        if host != settings.host:
            cause = f"the model's host is {settings.host or 'not set'}, and not {host!r}"
            raise Refusal("row-changed", arising_in(settings_file(), f"{cause}; look at the settings again"))
        if settings.needs_agreement:
            settings = change_settings({"agreed": [*settings.agreed, host]})
        return _report(settings)


def withdraw_agreement(host: str | None = None) -> SettingsReport:
    """For this host, or else for every host."""
    with _writing:
        others = [] if host is None else [one for one in load_settings().agreed if one != host]
        return _report(change_settings({"agreed": others}))


def try_model() -> float:
    """The seconds that one small call to the model takes. It carries no material."""
    settings, began = load_settings(), time.monotonic()
    try:
        ask(settings, Task("marking", "Say that you are ready.", {}, _Greeting, lambda _: None))
    except ModelFailure as failure:
        raise Refusal("model", f"The model can't be used: {failure}.") from None
    return time.monotonic() - began


def try_similarity() -> bool:
    """Whether similarity is turned on. If it is, and does not work, this is refused with the reason."""
    if is_on := load_settings().similarity == "on":
        similarity.similarity("one", "two")
    return is_on


def change_settings(changes: Mapping[str, str | Sequence[str]]) -> Settings:
    """The settings after these changes. Raises Refusal, and writes nothing, if any would be wrong.

    The learner's comments and order are kept. An empty value brings back the default. A new provider
    does not inherit the last one's address.
    """
    try:
        document = tomlkit.parse(settings_text())
    except TOMLKitError:
        load_settings()  # for its refusal, which names the line
        raise
    settings_from({key: value for key, value in changes.items() if value})
    leaving = _OF_ONE_PROVIDER if _is_switch(document, changes.get("provider")) else ()
    for key in changes:
        if key.replace("-", "_") in document.keys() - {key}:  # as someone typed it by hand
            del document[key.replace("-", "_")]
    for key in (*leaving, *(key for key, value in changes.items() if not value)):
        document.pop(key, None)
    for key, value in changes.items():
        if value:
            document[key] = int(value) if isinstance(value, str) and value.isdecimal() else value
    text = tomlkit.dumps(document)
    settings = settings_from(document.unwrap(), text)
    make_folder(settings_file().parent)
    replace_file(settings_file().resolve(), text.encode())
    return settings


def _is_switch(old: Mapping[str, object], provider: object) -> bool:
    """Whether the provider changes. An address left from before a model was turned off is a local one's."""
    was = old.get("provider", "none")
    if was == "none":
        return provider == "anthropic" and "url" in old
    return provider not in (None, "none", was)


def _report(settings: Settings) -> SettingsReport:
    chosen = {name: str(getattr(settings, name.replace("-", "_"))) for name in SETTING_NAMES}
    in_effect = chosen | {"url": settings.address, "marking": settings.marker}
    if settings.provider == "anthropic":
        in_effect["model"] = settings.model or USUAL_MODEL
        in_effect["key-variable"] = settings.key_variable or "ANTHROPIC_API_KEY"
    variable = in_effect["key-variable"] if settings.provider != "none" else ""
    return SettingsReport(
        settings_file(),
        settings,
        chosen,
        in_effect,
        usual_model=USUAL_MODEL,
        leaves_machine=settings.leaves_machine,
        unset_variable=variable if variable and not os.environ.get(variable) else None,
        tokens_today=tokens_today(),
    )
