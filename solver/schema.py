"""The keys and types of an exercise file, as pydantic models, and what to say when one is wrong."""

from collections.abc import Mapping
from decimal import Decimal
from difflib import get_close_matches
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, ValidationError, model_validator
from pydantic_core import ErrorDetails, PydanticCustomError

from weakspot.solver.exercise import Mistake
from weakspot.solver.line_numbers import keys_found
from weakspot.trackers.markup import printable

_Item = TypeVar("_Item")


def _figure_text(value: object) -> str:
    if type(value) not in (int, Decimal, str) or not str(value).strip():
        raise PydanticCustomError("figure", "no figure")
    return " ".join(str(value).split()).removeprefix("=").strip()


_TIDIED = AfterValidator(lambda text: printable(text).strip())
Words = Annotated[str, Field(pattern=r"\S"), _TIDIED]
WordsOrNothing = Annotated[str, _TIDIED]
FigureText = Annotated[str, BeforeValidator(_figure_text)]
OneOrMore = Annotated[list[_Item], BeforeValidator(lambda one: one if isinstance(one, list) else [one])]


class FormKeys(BaseModel, strict=True, extra="forbid"):
    """The keys that say how a figure is rounded and written, which most tables may have."""

    unit: WordsOrNothing | None = None
    round: int | None = Field(None, ge=-12, le=12)
    figures: int | None = Field(None, ge=1, le=15)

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


def _column_keys(value: object) -> object:
    return value if isinstance(value, dict) else {"formula": value}


class ScheduleKeys(FormKeys, extra="allow"):
    """Its other keys are its counter, and then its columns."""

    __pydantic_extra__: dict[str, Annotated[FormulaKeys, BeforeValidator(_column_keys)]] = Field(init=False)
    title: WordsOrNothing = ""


def _given_keys(value: object) -> SpanKeys | FormulaKeys | list[str]:
    """A given as the one kind that it looks like, so that a mistake is told in that kind's terms."""
    if isinstance(value, dict):
        return (SpanKeys if value.keys() & {"from", "to"} else FormulaKeys).model_validate(value)
    return [_figure_text(one) for one in (value if isinstance(value, list) and value else [value])]


class FileKeys(FormKeys):
    title: Words
    question: Words
    given: dict[str, Annotated[SpanKeys | FormulaKeys | list[str], BeforeValidator(_given_keys)]] = {}
    require: dict[str, FigureText] = {}
    step: OneOrMore[StepKeys] = []
    schedule: OneOrMore[ScheduleKeys] = []
    accounts: dict[str, OneOrMore[str]] = {}
    checks: dict[str, FigureText] = {}
    example: dict[str, FigureText] = {}
    rounded_example: bool = False


def validated(document: Mapping[str, Any]) -> FileKeys:
    """The file's TOML, with every key known and every value of its type. Raises Mistake."""
    try:
        return FileKeys.model_validate(document)
    except ValidationError as error:
        raise _mistake(error.errors()[0], document) from None


def _mistake(error: ErrorDetails, document: Mapping[str, Any]) -> Mistake:
    where, context = keys_found(document, error["loc"]), error.get("ctx", {})
    key = next((part for part in reversed(where) if isinstance(part, str)), "")
    match error["type"], error["loc"]:
        case "key", _:
            return Mistake((*where, context["key"]), f"“{context['key']}” means nothing here", context["fix"])
        case "missing", [*_, "from" | "to" as end]:
            cause, fix = f"{key} has no “{end}”", "write { from = 10, to = 50, step = 5 }"
        case "missing", [*_, lacking]:
            place = "" if where else " above the first [section]"
            return Mistake((*where, lacking), f"there is no {lacking}", f'write {lacking} = "…"{place}')
        case "figure", _:
            cause, fix = f"{key} is no figure or formula", 'write one like 1200, "5%" or "cost / life"'
        case "string_type", ["accounts", *_]:
            cause, fix = f"{key}'s other names must be words", 'write Bank = ["Cash at bank", "Cash"]'
        case "string_type" | "string_pattern_mismatch", _:
            cause, fix = f"{key} must be words in quotes", f'write {key} = "…"'
        case "bool_type", _:
            cause, fix = f"{key} is neither true nor false", "write true, with no quotes"
        case _, [*_, "round"]:
            cause, fix = "round counts decimal places", "give a whole number from -12 to 12, with no quotes"
        case _, [*_, "figures"]:
            cause, fix = "figures counts digits", "give a whole number from 1 to 15, with no quotes"
        case _:
            cause, fix = f"{key} must hold lines of the form name = value", f"put them under [{where[0]}]"
    return Mistake(where, cause, fix)
