import pytest

from support import AT, entry, marks, read, row, run, text_of, write
from weakspot.home.places import find_subject
from weakspot.points.check import check, fix
from weakspot.writer import save_answer


@pytest.mark.parametrize(
    ("cells", "cause", "is_error"),
    [
        ({"needs": "P9"}, "P1 needs P9, which no row has as its ID", True),
        ({"needs": "P1"}, "P1 needs itself", True),
        ({"needs": "P2"}, "these rows wait on each other: P1 needs P2 needs P1", True),
        ({"status": "merged into P9"}, "P1 is merged into P9, which leads to no row", True),
        ({"status": "retierd"}, "the status 'retierd' has no effect", False),
        ({"source": "gone.md#L1; also.md#L2"}, "the source gone.md is not on disk", False),
        ({"memory": "soon"}, "the Memory 'soon' is not stability/difficulty", False),
        ({"marks": "✓"}, "P1 has marks but no Due, so it counts as due", False),
    ],
)
def test_each_problem_has_its_line_and_its_own_sentence(cells, cause, is_error):
    _, problems = check(find_subject(write(text_of(row(1, **cells), row(2, needs="P1")))))
    assert (3, cause, is_error) in [(problem.line, problem.cause, problem.is_error) for problem in problems]


def test_all_problems_come_in_one_pass_and_only_errors_fail():
    path = write(text_of(row(1, due="1/2/2027"), row(2, answer="a|b"), row(3), row(3)))
    done = run("weakspot", "check", path)
    assert done.returncode == 1
    assert [line.split(": ")[0] for line in done.stdout.splitlines()] == [f"{path}:{n}" for n in (3, 4, 6)]
    warned = run("weakspot", "check", write(text_of(row(1), queue=[entry(5)])))
    assert (warned.returncode, "warning: the weak spot P5 has no row" in warned.stdout) == (0, True)


def test_fix_adds_columns_and_ids_and_never_makes_a_bad_row_look_good():
    path = write(
        "ID | Point\r\n---|---\r\nP1 | One?\r\n| | Two?\r\nP3 | a | b\r\n\r\n## Weak spots\r\n|ID|\r\n|-|\r\n"
    )
    assert len(fix(find_subject(path))) == 3
    assert path.read_bytes().startswith(b"ID | Point| Marks | Last | Due | Memory |\r\n")
    assert [problem.line for problem in read(path).problems] == [5]
    save_answer(path, "P4", "missed", at=AT, note="hm")
    assert (marks(path), read(path).spot("P4").note) == ({"P4": "✗"}, "hm")
