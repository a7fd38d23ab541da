"""What each setting may be. Turns read the settings, so this uses pydantic's core, which is quick to load."""

from pydantic_core import CoreSchema
from pydantic_core.core_schema import int_schema, str_schema, tuple_variable_schema


def _in_any_case(choices: str) -> CoreSchema:
    return str_schema(pattern=f"^(?i-u:{choices})$", to_lower=True)


# Each setting's schema, and the words that finish the sentence "… must be".
SCHEMAS: dict[str, tuple[CoreSchema, str]] = {
    "provider": (_in_any_case("none|anthropic|local"), "none, anthropic or local"),
    "model": (str_schema(pattern=r"^\S*$"), "the model's name"),
    "url": (
        str_schema(pattern=r"^(?i:https?)://(?:[\w.-]+|\[[\da-fA-F:]+\])(?::\d{1,5})?(?:/[^\s?#@]*)?$"),
        "an address such as http://127.0.0.1:11434/v1, with no key in it",
    ),
    "key_variable": (
        str_schema(pattern=r"^[A-Z][A-Z0-9_]{0,60}$"),
        "the name of an environment variable, and not the key itself",
    ),
    "marking": (_in_any_case("auto|model|suggest|self"), "auto, model, suggest or self"),
    "probes": (_in_any_case("all|none|[0-9]{1,3}"), "all, none or a number of points"),
    "daily_tokens": (int_schema(ge=0, lt=10**12), "a number of tokens"),
    "marking_seconds": (int_schema(ge=1, le=999), "a number of seconds, from 1 to 999"),
    "writing_seconds": (int_schema(ge=1, le=9999), "a number of seconds, from 1 to 9999"),
    "similarity": (_in_any_case("on|off"), "on or off"),
    "pictures": (_in_any_case("on|off"), "on or off"),
    "agreed": (tuple_variable_schema(str_schema()), 'a list of hosts, such as ["api.anthropic.com"]'),
}
