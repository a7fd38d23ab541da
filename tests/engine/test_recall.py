"""Which lines of a row there are to tick."""

import pytest

from support import parse, row, text_of
from weakspot.engine.recall import lines_to_tick


@pytest.mark.parametrize(
    ("answer", "status", "lines"),
    [
        ("Steps:<br>1. Mix<br><br>2) Bake<br>- Cool", "recall", ["Steps:", "Mix", "Bake", "Cool"]),
        (
            "-5 is low<br>1.5 is not<br>1945. It ended",
            "recall",
            ["-5 is low", "1.5 is not", "1945. It ended"],
        ),
        ("`if x:`<br>`  - y`<br>$$a - b$$", "inferred, recall", ["`if x:`", "`  - y`", "$$a - b$$"]),
        ("<br>".join("abcdefghijk"), "recall", [*"abcdefgh", "i\nj\nk"]),
        ("One line", "recall", []),
        ("Two<br>lines", "", []),
    ],
)
def test_each_line_of_a_recall_point_is_one_to_tick_up_to_nine(answer, status, lines):
    assert lines_to_tick(parse(text_of(row(1, answer=answer, status=status))).points["P1"]) == lines
