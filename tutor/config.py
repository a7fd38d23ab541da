"""Change the settings file, keeping the learner's comments and order."""

from collections.abc import Mapping, Sequence

import tomlkit
from tomlkit.exceptions import TOMLKitError

from weakspot.home.settings import Settings, load_settings, settings_file, settings_from, settings_text
from weakspot.writer.disk import make_folder, replace_file

_OF_ONE_PROVIDER = ("url", "model", "key-variable")


def change_settings(changes: Mapping[str, str | Sequence[str]]) -> Settings:
    """An empty value brings back the default. A new provider does not inherit the last one's address."""
    try:
        document = tomlkit.parse(settings_text())
    except TOMLKitError:
        load_settings()  # for its refusal, which names the line
        raise
    settings_from({key: value for key, value in changes.items() if value})
    is_switch = "provider" in changes and document.get("provider", "none") not in (
        "none",
        changes["provider"],
    )
    leaving = _OF_ONE_PROVIDER if is_switch and changes["provider"] != "none" else ()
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
