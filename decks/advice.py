"""Which option to set, where a deck is misread. A page has a labelled field for each flag."""

from weakspot.home.messages import Message


def _advice(with_flags: str, with_labels: str) -> Message:
    return Message(with_flags, f"{with_labels} (under Import options)")


USE_HEADER = _advice("use --header", "use “First row”")
USE_ENCODING = _advice("use --encoding", "use “Encoding”")
CHECK_ENCODING = _advice("check --encoding", "check “Encoding”")
USE_ANSWER_COLUMN = _advice("use --column answer=NAME", "use “Answer column”")
WITH_QUESTION_COLUMN = _advice("with --column point=NAME", "with “Question column”")
WITH_DATES = _advice("with --dates dmy or --dates mdy", "with “Dates”")
USE_SIDES = _advice("use --between-sides", "use “Between sides”")
USE_BOTH_SEPARATORS = _advice(
    "use --between-cards and --between-sides", "use “Between cards” and “Between sides”"
)
USE_A_LINE_EACH = _advice("use --between-cards newline", "write newline in “Between cards”")
NAME_SEPARATORS = _advice(
    "name what parts its cards, as in --between-cards ';', and their sides, as in --between-sides tab",
    "name what parts its cards in “Between cards”, and their sides in “Between sides”",
)
INGEST_IT = Message("use `weakspot ingest`", "use an ordinary upload")
