"""Messages that were written for the terminal, as a page says them."""

import re

_OPTIONS = {
    r"--header": "“First row”",
    r"--column point=NAME": "“Question column”",
    r"--column answer=NAME": "“Answer column”",
    r"--dates(?: dmy or --dates mdy| [dmy]{3})": "“Dates”",
    r"--encoding": "“Encoding”",
    r"--between-sides": "“Between sides”",
    r"--between-cards": "“Between cards”",
}


def with_option_labels(message: str) -> str:
    """The options of `weakspot import` become the labels of their fields."""
    labelled = message
    for option, label in _OPTIONS.items():
        labelled = re.sub(rf"(?<= ){option}\b", label, labelled)
    return message if labelled == message else f"{labelled.removesuffix('.')} (under Import options)."
