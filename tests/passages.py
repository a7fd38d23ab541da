"""Recall points for tests: a short one, and one as long as they come."""

from support import row

CUE = "Sampling: explain “Random sample”."
LINES = ["Each member has the same chance.", "Draws are independent.", "Its error falls as $\\sqrt{n}$."]
LONG_LINES = [
    "A random sample gives every member of the population the same chance of being chosen.",
    "Each draw is independent, so picking one member tells you nothing about the next one.",
    "It needs a sampling frame, which is a complete list of the whole population.",
    "Chance alone decides, and so the researcher's own preferences cannot bias the selection.",
    "The standard error of its mean falls with the square root of its size.",
    "Small subgroups may still be missed entirely, unless the sample is stratified beforehand.",
    "Non-response brings the bias back again.",
]


def recall_row(n=1, lines=LINES, **cells):
    answer = "<br>".join(f"- {line}" for line in lines)
    return row(n, **{"cue": CUE, "answer": answer, "status": "recall"} | cells)
