"""Three days of study, with a slip, a hint and a skip, that any route can be put through."""

from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from itertools import cycle
from typing import Any, get_args

from weakspot.trackers.model import Result

# A verb of `weakspot.session` and its arguments, without the subject, give the reply as JSON has it.
Call = Callable[..., dict[str, Any]]

_FIRST_EVENING = datetime(2027, 3, 1, 23, 58)  # so that the first session runs past midnight
_DAYS = (0, 1, 8)  # the last is when the first day's weak spots are re-tested
_LENGTH = 3
_PACE = timedelta(seconds=40)
_MOVES = (
    "correct",
    "missed",
    "weak",
    "correct",
    "slip",
    "easy",
    "hinted",
    "skip",
    "correct",
    "correct",
    "easy",
)
_NOTE = "Mixed up debit | credit"


def study(call: Call) -> Iterator[list[str]]:
    """Follow the script, giving for each save the arguments that should make `tracker-write` do the same."""
    moves = cycle(_MOVES)
    for day in _DAYS:
        time = _FIRST_EVENING + timedelta(day)
        reply = call("start", length=_LENGTH, review=day == _DAYS[-1], at=time.isoformat())
        while question := reply["question"]:
            move, time = next(moves), time + _PACE
            at = time.isoformat()
            if move == "skip":
                reply = call("skip", at=at)
                continue
            if move == "hinted":
                call("hint", at=at)
            if question["exercise"]:
                call("answer", words="", result="missed", at=at)
                call("undo", at=at)  # which leaves it open, with its key, like any other
            else:
                call("answer", words="an answer that code can't mark", at=at)
            if move == "slip":
                slip = call("mark", result="missed", at=at)
                call("undo", at=at)
                if slip["saved"] == "written":
                    yield [question["point"], "missed", "--at", at]
                    yield ["--undo"]
            result = move if move in get_args(Result) else "correct"
            note = _NOTE if result == "missed" else ""
            reply = call("mark", result=result, note=note, at=at)
            yield [question["point"], "weak" if move == "hinted" else result, "--at", at, "--note", note]
