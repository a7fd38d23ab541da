"""A session in its file: JSON, with every value under its field's name.

pydantic would do this, but importing it takes as long as all the rest of a turn.
"""

import json
from dataclasses import is_dataclass
from datetime import date
from types import UnionType
from typing import Any, Union, get_args, get_origin

from weakspot.home.errors import Refusal
from weakspot.home.messages import arising_in
from weakspot.home.places import Subject
from weakspot.session import format_1
from weakspot.session.state import Session
from weakspot.trackers.dates import read_date, write_date
from weakspot.writer.disk import replace_file
from weakspot.writer.records import Record, from_fields

_FORMAT = 2


def store(subject: Subject, session: Session) -> None:
    text = json.dumps({"format": _FORMAT, **_to_json(session)}, ensure_ascii=False)
    replace_file(subject.session, text.encode(errors="replace"))


def load(subject: Subject) -> Session | None:
    """The subject's latest session, open or ended. None if it has had none."""
    try:
        fields = json.loads(subject.session.read_bytes())
        if (version := fields.pop("format")) == 1:
            fields = format_1.upgraded(fields)
        elif version != _FORMAT:
            raise Refusal(
                "newer-format", arising_in(subject.session, "a newer Weakspot wrote this; upgrade", 1)
            )
        session: Session = _from_json(Session, fields)
    except FileNotFoundError:
        return None
    except (ValueError, LookupError, TypeError, AttributeError):
        cause = "the open session can't be read, though every saved answer is safe"
        raise Refusal(
            "damaged-session", arising_in(subject.session, f"{cause}; start a new one", 1)
        ) from None
    return session


def _to_json(value: Any) -> Any:
    if value is None or isinstance(value, str | int | dict):
        return value
    if isinstance(value, date):
        return write_date(value)
    if _has_fields(type(value)):
        return {name: _to_json(getattr(value, name)) for name in type(value).__annotations__}
    return [_to_json(item) for item in value]


def _from_json(kind: Any, value: Any) -> Any:
    """The value as the type that its field is annotated with."""
    if get_origin(kind) in (Union, UnionType):  # which is always `X | None`
        return None if value is None else _from_json(get_args(kind)[0], value)
    if kind is date:
        return read_date(value)
    if kind is Record:
        return from_fields(value)
    if _has_fields(kind):
        return kind(**{name: _from_json(kind.__annotations__[name], one) for name, one in value.items()})
    if isinstance(value, list):
        items = [_from_json(get_args(kind)[0], item) for item in value]
        return tuple(items) if get_origin(kind) is tuple else items
    return value


def _has_fields(kind: Any) -> bool:
    """Whether it is a dataclass or a named tuple."""
    return is_dataclass(kind) or hasattr(kind, "_fields")
