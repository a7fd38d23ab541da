"""The task of turning a course's worked examples into exercise files."""

from collections.abc import Mapping, Sequence

from pydantic import BaseModel

from weakspot.tutor.tasks import Label, Task, Text

MOST_EXERCISES = 3

_INSTRUCTIONS = """These passages are from a student's course. Turn each worked calculation whose figures \
and result they print into an exercise that can be asked with fresh figures. Give the labels of the \
passages that print its figures, and its file, in the course's language and in TOML like this:

title = "A dilution"
question = "You need {volume} mL of a {wanted} mM solution, and the stock is {stock} mM."
unit = "mL"
[given]
stock = [100, 200, 500]
wanted = { from = 5, to = 50, step = 5 }
volume = 250
[require]
"Some water is added" = "water > 0"
[[step]]
name = "stock_needed"
ask = "How much stock do you take?"
formula = "wanted * volume / stock"
round = 1
[[step]]
name = "water"
ask = "How much water do you add?"
formula = "volume - stock_needed"
[example]
stock = 200
wanted = 20
stock_needed = 25
water = 225

- [example] has the passages' own givens and results, exactly as printed. Code keeps the exercise only if \
its formulas reproduce them. A step whose result is not printed must lead to one that is.
- Formulas use the names of givens and earlier steps, + - * / ^, sqrt, ln, log, exp, abs, min, max and if. \
Neither they nor the wording may hold a result, or a figure that varies.
- The question stands without the page, and shows every given as {name}. Choose ranges in which every draw \
is realistic; [require] rules draws out. Write a percentage as "5%".
- A step may have its own `unit`, and `round` (decimal places) or `figures`. Later steps use it rounded.
- For a journal entry, a step has debit = { Bank = "cost" } and credit = { … } in place of a formula, and \
[example] has it as "Dr Bank 500; Cr Sales 500".
- Give none if no result is printed, or if the passages say that their working is wrong. Repeat none in \
`made`. If there is `refused`, give only those again, mended for their reasons."""
_REPLY_TOKENS = 1500


class WrittenExercise(BaseModel):
    passages: list[Label]
    file: Text


class WrittenExercises(BaseModel):
    exercises: list[WrittenExercise]


def exercises_task(
    passages: Mapping[str, str], made: Sequence[str], refused: Sequence[Mapping[str, str]] = ()
) -> Task[WrittenExercises]:
    """The caller proves each exercise, since that takes the passages' sources."""
    data = {"passages": passages, "made": made, "refused": refused}
    return Task(
        "writing",
        _INSTRUCTIONS,
        {name: part for name, part in data.items() if part},
        WrittenExercises,
        lambda reply: reply,
        sizes={"exercises": (0, MOST_EXERCISES)},
        reply_tokens=_REPLY_TOKENS,
    )
