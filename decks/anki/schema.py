"""An empty collection in schema 11, which every Anki since 2.0 reads, and the note type that we fill."""

from typing import Any

NOTE_TYPE_ID = 1_767_225_600_417
FIELDS = ("Point", "Answer", "Notes", "Source")

_COLUMNS = {
    "col": "crt mod scm ver dty usn ls conf:text models:text decks:text dconf:text tags:text",
    "notes": "guid:text mid mod usn tags:text flds:text sfld csum flags data:text",
    "cards": "nid did ord mod usn type queue due ivl factor reps lapses left odue odid flags data:text",
    "revlog": "cid usn ease ivl lastIvl factor time type",
    "graves": "usn oid type",
}
_BACK = "{{FrontSide}}<hr id=answer>{{Answer}}{{#Notes}}<p class=aside>{{Notes}}</p>{{/Notes}}"
_STYLE = (
    ".card { font: 20px/1.4 sans-serif; max-width: 40em; margin: 1em auto; }\n"
    "code, pre { white-space: pre-wrap; }\n"
    "th, td { padding: 0 0.5em; text-align: start; }\n"
    ".right { text-align: right; }\n"
    ".centre { text-align: center; }\n"
    'img[alt="Uncovered picture"] { display: block; margin-top: 0.5em; }\n'
    ".aside { font-size: 75%; opacity: 0.7; }\n"
)


def tables() -> str:
    statements = []
    for table, columns in _COLUMNS.items():
        typed = (column.partition(":") for column in columns.split())
        parts = [f'"{name}" {kind or "integer"} not null' for name, _, kind in typed]
        key = [] if table == "graves" else ["id integer primary key"]
        statements.append(f"create table {table} ({', '.join(key + parts)});")
    return "\n".join(statements)


def note_type() -> dict[str, Any]:
    """Its time never moves, so that Anki keeps any styling that the learner has given it."""
    look = {"sticky": False, "rtl": False, "font": "Arial", "size": 20, "media": []}
    template = {"name": "Card", "ord": 0, "qfmt": "{{Point}}", "afmt": _BACK, "bqfmt": "", "bafmt": ""}
    return {
        "id": NOTE_TYPE_ID,
        "name": "Weakspot",
        "type": 0,
        "mod": NOTE_TYPE_ID // 1000,
        "usn": 0,
        "sortf": 0,
        "did": 1,
        "flds": [{"name": name, "ord": number, **look} for number, name in enumerate(FIELDS)],
        "tmpls": [{**template, "did": None}],
        "css": _STYLE,
        "latexPre": "",
        "latexPost": "",
        "req": [[0, "any", [0]]],
        "tags": [],
        "vers": [],
    }


def deck(deck_id: int, name: str) -> dict[str, Any]:
    counts = {f"{kind}Today": [0, 0] for kind in ("new", "rev", "lrn", "time")}
    plain = {"mod": 0, "usn": 0, "desc": "", "dyn": 0, "conf": 1, "collapsed": False}
    return {"id": deck_id, "name": name, **plain, **counts}


def deck_options() -> dict[str, Any]:
    return {
        "id": 1,
        "name": "Default",
        "mod": 0,
        "usn": 0,
        "maxTaken": 60,
        "autoplay": True,
        "timer": 0,
        "replayq": True,
        "dyn": False,
        "new": {"delays": [1, 10], "ints": [1, 4, 0], "initialFactor": 2500, "order": 1, "perDay": 20},
        "rev": {"perDay": 200, "ease4": 1.3, "ivlFct": 1, "maxIvl": 36500},
        "lapse": {"delays": [10], "mult": 0, "minInt": 1, "leechFails": 8, "leechAction": 1},
    }
