"""One request to a model: what it is told, the shape of its reply, and the checks on that reply.

A configured model and a chat assistant are given the same tasks, so their replies meet the same checks.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Generic, Literal, NamedTuple, TypeVar, cast

from pydantic import AfterValidator, BaseModel, BeforeValidator, ValidationError

from weakspot.home.errors import Refusal
from weakspot.trackers.markup import printable

Outcome = TypeVar("Outcome")
Later = TypeVar("Later")
Shape = TypeVar("Shape", bound=BaseModel)

_FAULTS_NAMED = 10

Text = Annotated[str, AfterValidator(lambda text: printable(text).strip())]
# Models let the letter case of a fixed word drift.
AnyCase = BeforeValidator(lambda word: word.strip().lower() if isinstance(word, str) else word)
Label = Annotated[str, AfterValidator(lambda text: text.strip(" []").upper())]


class Example(NamedTuple):
    data: Mapping[str, Any]
    reply: Mapping[str, Any]


@dataclass(frozen=True)
class Task(Generic[Outcome]):
    job: Literal["marking", "writing", "live"]  # the last is writing that the learner waits for
    instructions: str
    data: Mapping[str, Any]
    shape: type[BaseModel]
    accept: Callable[[Any], Outcome]  # of a reply in that shape
    example: Example | None = None
    # These narrow the lists and the strings of those names. Not every server enforces them.
    sizes: Mapping[str, tuple[int, int]] = field(default_factory=dict)
    labels: Mapping[str, Sequence[str]] = field(default_factory=dict)
    reply_tokens: int = 0  # the room for the reply, if not what is usual for the job
    pictures: Mapping[str, bytes] = field(default_factory=dict)  # as JPEG, by the labels that `data` uses
    unused: Sequence[str] = ()  # the fields of the reply that are left out of its schema

    def accept_json(self, reply: Any) -> Outcome:
        """Accept an assistant's reply, whose shape has yet to be checked."""
        return self.accept(in_shape(self.shape, reply))

    def then(self, act: Callable[[Outcome], Later]) -> "Task[Later]":
        return replace(cast("Task[Later]", self), accept=lambda reply: act(self.accept(reply)))

    def schema(self) -> dict[str, Any]:
        """The reply's JSON schema, in which a field with a default is optional."""
        schema = self.shape.model_json_schema()
        for part in _objects(schema):
            part["additionalProperties"] = False
            part["properties"] = {
                name: one for name, one in part["properties"].items() if name not in self.unused
            }
            for name, one in part["properties"].items():
                value = one.get("anyOf", [one])[0]  # of `X | None`, only X is narrowed
                if name in self.sizes:
                    value["minItems"], value["maxItems"] = self.sizes[name]
                if labels := list(self.labels.get(name, ())):
                    # A model that must give every field still needs a way to say "no label".
                    if isinstance(default := one.get("default"), str) and default not in labels:
                        labels.append(default)
                    value.get("items", value)["enum"] = labels
        return schema

    def strict_schema(self) -> dict[str, Any]:
        """The schema as servers enforce it: every field is required, and none has a default."""
        schema = self.schema()
        for part in _objects(schema):
            fields = part["properties"]
            part["required"] = list(fields)
            for name, one in fields.items():
                one.pop("default", None)
                if "$ref" in one:  # OpenAI allows nothing beside it
                    fields[name] = {"$ref": one["$ref"]}
        return schema


def in_shape(shape: type[Shape], reply: Any) -> Shape:
    """An assistant's JSON as this model, or a refusal that names what does not fit."""
    try:
        return shape.model_validate(reply)
    except ValidationError as error:
        faults = [f"{'.'.join(map(str, one['loc'])) or 'the reply'}: {one['msg']}" for one in error.errors()]
        raise Refusal(
            "bad-reply", f"the reply does not fit its schema ({'; '.join(faults[:_FAULTS_NAMED])})"
        ) from None


def _objects(schema: dict[str, Any]) -> list[dict[str, Any]]:
    return [part for part in (schema, *schema.get("$defs", {}).values()) if "properties" in part]
