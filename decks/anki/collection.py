"""A collection's note types, decks and settings: JSON in the older schema, and tables in the newer."""

import json
import sqlite3
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from typing import Any, NamedTuple

from weakspot.decks.anki.package import message_fields, text_field

_CLOZE = 1


class NoteType(NamedTuple):
    name: str
    fields: list[str]
    templates: dict[int, tuple[str, str]]  # front and back
    is_cloze: bool
    template_names: dict[int, str]


class Collection(NamedTuple):
    note_types: dict[int, NoteType]
    decks: dict[int, tuple[str, ...]]
    first_day: date  # which due days are counted from
    has_three_buttons: bool  # the first scheduler offered no Hard while a card was being learned


def connect(file: Path) -> sqlite3.Connection:
    database = sqlite3.connect(f"{file.as_uri()}?immutable=1", uri=True)
    database.text_factory = lambda data: data.decode(errors="replace")
    database.create_collation("unicase", _compare)
    database.row_factory = sqlite3.Row
    return database


def _compare(one: str, other: str) -> int:
    return (one.casefold() > other.casefold()) - (one.casefold() < other.casefold())


def read_collection(database: sqlite3.Connection) -> Collection:
    kinds = {row["name"]: row["type"] for row in database.execute("select name, type from sqlite_master")}
    if "view" in kinds.values():  # Anki makes none, and one could run for ever
        raise sqlite3.DatabaseError("it holds a view")
    col = database.execute("select crt, conf, models, decks from col").fetchone()
    if "notetypes" in kinds:
        types = _note_types(database)
        names = {row["id"]: row["name"].split("\x1f") for row in database.execute("select * from decks")}
        wanted = "select key, val from config where key in ('creationOffset', 'schedVer')"
        settings = {key: json.loads(value) for key, value in database.execute(wanted)}
    else:
        types = {int(key): _older_note_type(model) for key, model in json.loads(col["models"]).items()}
        names = {int(key): deck["name"].split("::") for key, deck in json.loads(col["decks"]).items()}
        settings = json.loads(col["conf"] or "{}")
    if (minutes_west := settings.get("creationOffset")) is None:
        created = datetime.fromtimestamp(col["crt"])
    else:
        created = datetime.fromtimestamp(col["crt"], UTC) - timedelta(minutes=minutes_west)
    decks = {key: tuple(name) for key, name in names.items()}
    return Collection(types, decks, created.date(), settings.get("schedVer", 1) == 1)


def _older_note_type(model: dict[str, Any]) -> NoteType:
    templates = {number: (one["qfmt"], one["afmt"]) for number, one in enumerate(model["tmpls"])}
    fields = [field["name"] for field in model["flds"]]
    names = {number: one.get("name", "") for number, one in enumerate(model["tmpls"])}
    return NoteType(model["name"], fields, templates, model.get("type") == _CLOZE, names)


def _note_types(database: sqlite3.Connection) -> dict[int, NoteType]:
    types = {
        row["id"]: NoteType(row["name"], [], {}, dict(message_fields(row["config"])).get(1) == _CLOZE, {})
        for row in database.execute("select id, name, config from notetypes")
    }
    for key, name in database.execute("select ntid, name from fields order by ntid, ord"):
        if key in types:
            types[key].fields.append(name)
    for key, number, name, config in database.execute("select ntid, ord, name, config from templates"):
        if key in types:
            types[key].templates[number] = (text_field(config, 1), text_field(config, 2))
            types[key].template_names[number] = name
    return types
