"""The keys and types of an exercise file, as pydantic models, and what to say when one is wrong."""

from collections.abc import Mapping
from decimal import Decimal
from difflib import get_close_matches
from typing import Annotated, Any, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Discriminator,
    Field,
    StringConstraints,
    Tag,
    ValidationError,
    WrapValidator,
    model_validator,
)
from pydantic_core import ErrorDetails, PydanticCustomError

from weakspot.solver.exercise import Mistake
from weakspot.solver.line_numbers import keys_found
from weakspot.trackers.markup import printable

_Item = TypeVar("_Item")


def _or_else(cause: str, fix: str) -> WrapValidator:
    """Gives a type's errors this cause and fix, in which {key} stands for the key that has the value."""

    def validate(value: Any, handler: Any) -> Any:
        try:
            return handler(value)
        except ValidationError:
            raise PydanticCustomError("value", "wrong value", {"cause": cause, "fix": fix}) from None

    return WrapValidator(validate)


def _whole_number(counted: str, least: int, most: int) -> WrapValidator:
    return _or_else(
        f"{{key}} counts {counted}", f"give a whole number from {least} to {most}, with no quotes"
    )


def _figure_text(value: object) -> str:
    return " ".join(str(value).split()).removeprefix("=").strip()


_NotBlank = Annotated[str, StringConstraints(pattern=r"\S")]
_IN_QUOTES = _or_else("{key} must be words in quotes", 'write {key} = "…"')
_TIDIED = AfterValidator(lambda text: printable(text).strip())

Words = Annotated[_NotBlank, _IN_QUOTES, _TIDIED]
WordsOrNothing = Annotated[str, _IN_QUOTES, _TIDIED]
FigureText = Annotated[
    str,
    StringConstraints(pattern=r"\S"),
    BeforeValidator(lambda value: str(value) if type(value) in (int, Decimal) else value),
    _or_else("{key} is no figure or formula", 'write one like 1200, "5%" or "cost / life"'),
    AfterValidator(_figure_text),
]
OneOrMore = Annotated[list[_Item], BeforeValidator(lambda one: one if isinstance(one, list) else [one])]
_Alias = Annotated[
    str, _or_else("{key}'s other names must be words", 'write Bank = ["Cash at bank", "Cash"]')
]


class FormKeys(BaseModel):
    """The keys that say how a figure is rounded and written, which most tables may have."""

    model_config = ConfigDict(strict=True, extra="forbid")

    unit: WordsOrNothing | None = None
    round: Annotated[int, Field(ge=-12, le=12), _whole_number("decimal places", -12, 12)] | None = None
    figures: Annotated[int, Field(ge=1, le=15), _whole_number("digits", 1, 15)] | None = None

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, table: Any) -> Any:
        """pydantic would too, but without the keys that might have been meant."""
        keys = [field.alias or name for name, field in cls.model_fields.items()]
        if isinstance(table, dict) and cls.model_config["extra"] == "forbid":
            for key in (key for key in table if key not in keys):
                close = get_close_matches(key.lower(), keys, 1)
                fix = f"write {close[0]}" if close else f"use {', '.join(keys)}"
                raise PydanticCustomError("key", "unknown key", {"key": key, "fix": fix})
        return table


class FormulaKeys(FormKeys):
    """A given or a column that has a form of its own."""

    formula: FigureText


class SpanKeys(FormKeys):
    """A given that is drawn from a range."""

    first: FigureText = Field(alias="from")
    last: FigureText = Field(alias="to")
    step: FigureText | None = None


class StepKeys(FormKeys):
    name: Words
    ask: Words
    formula: FigureText | None = None
    also: OneOrMore[FigureText] = []
    debit: dict[str, FigureText] = {}
    credit: dict[str, FigureText] = {}
    within: FigureText | None = None
    explain: WordsOrNothing = ""


_Column = Annotated[
    FormulaKeys, BeforeValidator(lambda one: one if isinstance(one, dict) else {"formula": one})
]


class ScheduleKeys(FormKeys):
    """Its other keys are its counter, and then its columns."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, _Column] = Field(init=False)

    title: WordsOrNothing = ""


def _kind_of_given(value: object) -> str:
    if not isinstance(value, dict):
        return "<options>"
    return "<span>" if value.keys() & {"from", "to"} else "<formula>"


_Options = Annotated[
    OneOrMore[FigureText], BeforeValidator(lambda options: None if options == [] else options)
]
_Given = Annotated[
    Annotated[SpanKeys, Tag("<span>")]
    | Annotated[FormulaKeys, Tag("<formula>")]
    | Annotated[_Options, Tag("<options>")],
    Discriminator(_kind_of_given),
]


class FileKeys(FormKeys):
    title: Words
    question: Words
    given: dict[str, _Given] = {}
    require: dict[str, FigureText] = {}
    step: OneOrMore[StepKeys] = []
    schedule: OneOrMore[ScheduleKeys] = []
    accounts: dict[str, OneOrMore[_Alias]] = {}
    checks: dict[str, FigureText] = {}
    example: dict[str, FigureText] = {}


def validated(document: Mapping[str, Any]) -> FileKeys:
    """The file's TOML, with every key known and every value of its type. Raises Mistake."""
    try:
        return FileKeys.model_validate(document)
    except ValidationError as error:
        raise _mistake(error.errors()[0], document) from None


def _mistake(error: ErrorDetails, document: Mapping[str, Any]) -> Mistake:
    where, context = keys_found(document, error["loc"]), error.get("ctx", {})
    key = next((part for part in reversed(where) if isinstance(part, str)), "")
    match error["type"], error["loc"][-1:]:
        case "key", _:
            return Mistake((*where, context["key"]), f"“{context['key']}” means nothing here", context["fix"])
        case "value", _:
            return Mistake(where, context["cause"].format(key=key), context["fix"].format(key=key))
        case "missing", ["from" | "to" as end]:
            return Mistake(where, f"{key} has no “{end}”", "write { from = 10, to = 50, step = 5 }")
        case "missing", [lacking]:
            place = "" if where else " above the first [section]"
            return Mistake((*where, lacking), f"there is no {lacking}", f'write {lacking} = "…"{place}')
    return Mistake(where, f"{key} must hold lines of the form name = value", f"put them under [{where[0]}]")
