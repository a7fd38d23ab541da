"""What an exercise holds, once its file has been read."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from fractions import Fraction
from typing import NamedTuple

from weakspot.solver.formulas import FormulaError, Node
from weakspot.solver.journals import Side
from weakspot.solver.rounding import PERCENT, USUAL, Rounding, is_currency, places_in, scale_of, show

Where = tuple[str | int, ...]  # the keys that lead to a place in the file
Figures = Mapping[str, Fraction]


class Mistake(Exception):
    def __init__(self, where: Where | int, cause: str, fix: str) -> None:
        """`where` may be a line's number."""
        super().__init__(cause)
        self.where, self.cause, self.fix = where, cause, fix


@contextmanager
def blaming(where: Where) -> Iterator[None]:
    """Turns a FormulaError into a Mistake at this place in the file."""
    try:
        yield
    except FormulaError as error:
        raise Mistake(where, error.cause, error.fix) from None


class Formula(NamedTuple):
    text: str
    tree: Node
    where: Where


class Form(NamedTuple):
    """How a figure is rounded and written."""

    unit: str = ""
    rounding: Rounding | None = None

    def rounded(self, value: Fraction) -> Fraction:
        return (self.rounding or USUAL).apply(value * scale_of(self.unit)) / scale_of(self.unit)

    def places_for(self, value: Fraction) -> int:
        return max((self.rounding or USUAL).places_for(value * scale_of(self.unit)), 0)

    def show(self, value: Fraction, *, bare: bool = False) -> str:
        """`bare` leaves out any unit but the % sign. Decimals are filled out to the rounding: 12.50."""
        unit = "" if bare and self.unit != PERCENT else self.unit
        if places_in(value * scale_of(self.unit)) == 0:
            return show(value, unit)
        places = self.places_for(value) if self.rounding else 0
        return show(value, unit, max(places, 2) if is_currency(self.unit) else places)


class Given(NamedTuple):
    name: str
    form: Form
    options: Sequence[Formula]  # of which one is drawn, unless there is a span
    span: tuple[Formula, Formula, Formula] | None = None  # from, to and step

    @property
    def is_drawn(self) -> bool:
        return len(self.options) != 1


class ExerciseStep(NamedTuple):
    name: str
    ask: str
    form: Form
    formula: Formula | None  # None for a journal entry
    lines: Sequence[tuple[Side, str, Formula]] = ()
    within: Formula | None = None
    explain: str = ""
    also: Sequence[Formula] = ()  # other ways to the same figure, by which a slip may be carried

    @property
    def formulas(self) -> list[Formula]:
        return [self.formula] if self.formula else [formula for _, _, formula in self.lines]


class Column(NamedTuple):
    name: str
    form: Form
    formula: Formula


class ScheduleTable(NamedTuple):
    title: str
    counter: str
    first: Formula
    last: Formula
    columns: Sequence[Column]

    @property
    def formulas(self) -> list[Formula]:
        return [self.first, self.last, *(column.formula for column in self.columns)]


class WorkedExercise(NamedTuple):
    title: str
    question: str
    givens: Sequence[Given]
    steps: Sequence[ExerciseStep]
    schedules: Sequence[ScheduleTable]
    requirements: Mapping[str, Formula]  # a draw that breaks one is made again
    checks: Mapping[str, Formula]  # a draw that breaks one shows a mistake in the file
    accounts: Mapping[str, str]  # by the key of each of their names
    example: Mapping[str, str]
    rounded_example: bool = False  # its results may have fewer digits than the steps keep

    def form_of(self, name: str) -> Form:
        if found := self.column(name):
            return found[1].form
        named: list[Given | ExerciseStep] = [*self.steps, *self.givens]
        return next((one.form for one in named if one.name == name), Form())

    def column(self, name: str) -> tuple[ScheduleTable, Column] | None:
        return next(((one, it) for one in self.schedules for it in one.columns if it.name == name), None)


def in_words(name: str) -> str:
    return name.replace("_", " ").strip()
