"""One request to a model: what it is told, the shape of its reply, and the checks on that reply.

A configured model and a chat assistant are given the same tasks, so their replies meet the same checks.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Generic, Literal, NamedTuple, TypeVar, cast

from pydantic import AfterValidator, BaseModel, BeforeValidator

from weakspot.trackers.markup import printable

Outcome = TypeVar("Outcome")
Later = TypeVar("Later")

Text = Annotated[str, AfterValidator(lambda text: printable(text).strip())]
# Models let the letter case of a fixed word drift.
AnyCase = BeforeValidator(lambda word: word.strip().lower() if isinstance(word, str) else word)
Label = Annotated[str, AfterValidator(lambda text: text.strip(" []").upper())]


class Example(NamedTuple):
    data: Mapping[str, Any]
    reply: Mapping[str, Any]


@dataclass(frozen=True)
class Task(Generic[Outcome]):
    job: Literal["marking", "writing"]
    instructions: str
    data: Mapping[str, Any]
    shape: type[BaseModel]
    accept: Callable[[Any], Outcome]  # of a reply in that shape
    example: Example | None = None
    # These narrow the lists and the strings of those names. Not every server enforces them.
    sizes: Mapping[str, tuple[int, int]] = field(default_factory=dict)
    labels: Mapping[str, Sequence[str]] = field(default_factory=dict)

    def then(self, act: Callable[[Outcome], Later]) -> "Task[Later]":
        return replace(cast("Task[Later]", self), accept=lambda reply: act(self.accept(reply)))

    def schema(self) -> dict[str, Any]:
        schema = self.shape.model_json_schema()
        for part in (schema, *schema.get("$defs", {}).values()):
            part["additionalProperties"] = False
            for name, one in part["properties"].items():
                if name in self.sizes:
                    one["minItems"], one["maxItems"] = self.sizes[name]
                if name in self.labels:
                    one.get("items", one)["enum"] = list(self.labels[name])
        return schema
