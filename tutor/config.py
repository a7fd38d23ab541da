"""Change the settings file, keeping the learner's comments and order."""

from collections.abc import Mapping, Sequence

import tomlkit
from tomlkit.exceptions import TOMLKitError

from weakspot.home.settings import Settings, load_settings, settings_file, settings_from, settings_text
from weakspot.writer.disk import make_folder, replace_file

_OF_ONE_PROVIDER = ("url", "model", "key-variable")


def change_settings(changes: Mapping[str, str | Sequence[str]]) -> Settings:
    """The settings after these changes. Raises Refusal, and writes nothing, if any would be wrong.

    An empty value brings back the default. A new provider does not inherit the last one's address.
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
