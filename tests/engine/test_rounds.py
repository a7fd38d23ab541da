"""The order of new points: by weight and round the topics before an exam, or shuffled."""

from support import HEADER, NOW, day, due_row, new_rows, parse, row, text_of
from weakspot.engine.ahead import picks_ahead
from weakspot.engine.order import Plan

TAGGED = HEADER.replace("Memory |\n", "Memory | Tags |\n|---")


def tagged(n, tags="", **cells):
    return f"{row(n, **cells).rstrip()} {tags} |\n"


def course(*sections, exam=30):
    """Each section is its headings, and then its rows."""
    tables = (f"\n{headings}\n\n{TAGGED}{''.join(rows)}" for headings, *rows in sections)
    return f"---\nexam: {day(exam)}\n---\n# Course\n{''.join(tables)}"


def order(text, plan=None, result="correct"):
    return [
        int(pick.point[1:]) for pick in picks_ahead(parse(text), NOW, plan or Plan(20), [], result=result)
    ]


LECTURES = [("## A", *new_rows(3)), ("## B", row(4)), ("## C", *new_rows(2, first=5))]


def test_new_points_go_round_the_topics_only_while_an_exam_is_ahead():
    assert order(course(*LECTURES)) == [1, 4, 5, 2, 6, 3]
    assert order(course(*LECTURES, exam=-1)) == [1, 2, 3, 4, 5, 6]


def test_the_heaviest_go_first_and_a_row_weighs_as_its_heaviest_tag():
    first = ("## A", tagged(1, "detail"), tagged(2, "other"), tagged(3, "core"), tagged(4, "#Core"))
    second = ("## B", tagged(5, "core"), tagged(6, "detail, exam-hint"), row(7))
    assert order(course(first, second)) == [6, 3, 5, 4, 2, 7, 1]
    assert order(course(first, second, exam=-1)) == [1, 2, 3, 4, 5, 6, 7]


def test_a_heavy_point_still_waits_for_what_it_needs():
    text = course(("## A", row(1), row(2), tagged(3, "core", needs="P1")))
    assert (order(text), order(text, result="weak")) == ([1, 3, 2], [1, 2])


def test_a_topic_is_the_outermost_heading_at_which_the_rows_in_scope_differ():
    text = course(
        ("## Points\n\n### Term\n\n#### A\n\n##### One", row(1), row(2)),
        ("##### Two", row(3)),
        ("#### B", row(4), row(5)),
        ("## Inferred", row(6)),
    )
    assert order(text) == [1, 4, 6, 2, 5, 3]
    assert order(text, Plan(20, topics=["A"])) == [1, 3, 2]


def test_a_shuffle_depends_on_its_seed_alone_and_wins_over_weight():
    rows = [*new_rows(11), tagged(12, "exam-hint")]
    before_an_exam, with_none = course(("## A", *rows)), text_of(*new_rows(12))
    orders = [order(before_an_exam, Plan(20, seed=seed)) for seed in "abc"]
    assert orders == [order(with_none, Plan(20, seed=seed)) for seed in "abc"]
    assert len({*map(tuple, orders)}) == 3
    assert all(sorted(one) == [*range(1, 13)] for one in orders)


def test_a_shuffle_keeps_the_re_tests_first_and_to_a_third_and_a_point_after_its_needs():
    chain = [row(7), *(row(n, needs=f"P{n - 1}") for n in (8, 9))]
    text = text_of(*map(due_row, range(1, 7)), *chain, *new_rows(3, first=10))
    orders = [order(text, Plan(9, seed=seed)) for seed in "abcdef"]
    assert len({tuple(one[:3]) for one in orders}) > 1
    for one in orders:
        assert max(one[:3]) < 7 <= min(one[3:])
        assert [n for n in one if n in (7, 8, 9)] == [7, 8, 9]
